"""What the terminal sends, sorted out before Textual's parser sees it.

This is the one module that leans on Textual's private parts; a test fails if they change.
Left alone, that parser takes Esc and a key in one read for alt and that key, or drops the Esc.
"""

import re
import sys
import time
from collections.abc import Iterable
from importlib import import_module

from textual import constants, events
from textual._xterm_parser import XTermParser
from textual.message import Message

_ESCAPE, _PASTE_START, _PASTE_END = "\x1b", "\x1b[200~", "\x1b[201~"
_TOKEN = re.compile(r"[^\x1b]+|\x1b(?:\[[0-?]*[ -/]*[@-~]|[\[O][^\x1b]?)?")
_UNFINISHED = re.compile(r"\x1b(?:\[[0-?]*|O)?\Z")


class Parser(XTermParser):
    _held, _held_since = "", 0.0
    _is_in_paste = False

    def feed(self, data: str) -> Iterable[Message]:
        if not data:
            yield from super().feed(data)
            return
        data, self._held = self._held + data, ""
        if unfinished := _UNFINISHED.search(data):
            data, self._held = data[: unfinished.start()], unfinished[0]
            self._held_since = time.monotonic()
        for token in _TOKEN.findall(data):
            yield from self._take(token)

    def tick(self) -> Iterable[Message]:
        """What no more has followed was typed: Esc, and perhaps a `[`."""
        is_late = time.monotonic() - self._held_since >= constants.ESCAPE_DELAY * 0.9
        if self._held and is_late and not self._is_in_paste:
            rest, self._held = self._held[1:], ""
            yield from self._take(_ESCAPE)
            yield from super().feed(rest) if rest else ()
        yield from super().tick()

    def _take(self, token: str) -> Iterable[Message]:
        if token == _ESCAPE and not self._is_in_paste:
            return [events.Key("escape", _ESCAPE)]
        if token in (_PASTE_START, _PASTE_END):
            self._is_in_paste = token == _PASTE_START
        return super().feed(token)


def install() -> None:
    driver = import_module(
        f"textual.drivers.{'win32' if sys.platform == 'win32' else 'linux_driver'}"
    )
    vars(driver)["XTermParser"] = Parser
