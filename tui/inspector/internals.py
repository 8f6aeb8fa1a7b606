"""The one module that leans on Textual's private parts. A test fails if they change.

Left alone, Textual's parser takes Esc and a key in one read for alt and that key, and types out
the terminal's replies. And only its private `_display` knows which cells it has written.
"""

import re
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from rich.console import RenderableType
from textual import constants, events
from textual._compositor import ChopsUpdate
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.geometry import Region
from textual.message import Message
from textual.screen import Screen

from tui.graphics.abilities import REPLY

_ESCAPE, _PASTE_START, _PASTE_END = "\x1b", "\x1b[200~", "\x1b[201~"
_REPLY_PATIENCE = 2.0  # seconds, for the rest of a reply that has begun
_TOKEN = re.compile(r"[^\x1b]+|\x1b(?:_G[^\x1b]*\x1b\\|\[[0-?]*[ -/]*[@-~]|[\[O][^\x1b]?)?")
_UNFINISHED = re.compile(r"\x1b(?:\[[0-?]*|O|_(?:G[^\x1b]*\x1b?)?)?\Z")


@dataclass
class TerminalReply(Message):
    text: str


class KeyParser(XTermParser):
    _held, _held_since = "", 0.0
    _pasted: list[str] | None = None  # Textual loses a paste that holds an escape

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
        patience = _REPLY_PATIENCE if self._held[2:] else constants.ESCAPE_DELAY * 0.9
        is_late = time.monotonic() - self._held_since >= patience
        if self._held and is_late and self._pasted is None:
            rest, self._held = self._held[1:], ""
            if not rest[1:]:  # else it is what was left of a reply
                yield from self._take(_ESCAPE)
                yield from super().feed(rest) if rest else ()
        yield from super().tick()

    def _take(self, token: str) -> Iterable[Message]:
        if self._pasted is not None:
            if token != _PASTE_END:
                self._pasted.append(token)
                return []
            text, self._pasted = "".join(self._pasted), None
            return [events.Paste(text)]
        if token == _PASTE_START:
            self._pasted = []
            return []
        if token == _ESCAPE:
            return [events.Key("escape", _ESCAPE)]
        if REPLY.fullmatch(token):
            return [TerminalReply(token)]
        return super().feed(token)


def install() -> None:
    driver = import_module(
        f"textual.drivers.{'win32' if sys.platform == 'win32' else 'linux_driver'}"
    )
    vars(driver)["XTermParser"] = KeyParser


class TerminalApp(App[None], inherit_bindings=False):
    @property
    def has_toasts(self) -> bool:
        return bool(self._notifications)

    def write(self, text: str) -> None:
        """Straight to the terminal, in turn with what Textual writes."""
        if self._driver and not self.is_headless:
            self._driver.write(text)

    @contextmanager
    def painting_once(self) -> Iterator[None]:
        with self.batch_update():
            yield
        for screen in self.screen_stack:
            screen.check_idle()  # the end of a batch does not wake them

    def written(self, regions: list[Region]) -> None:
        """For a subclass: these cells have just been written."""

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        super()._display(screen, renderable)
        if renderable is not None and self._batch_count:
            screen.refresh()  # Textual has dropped it
        elif isinstance(renderable, ChopsUpdate):
            self.written([Region(x, y, end - x, 1) for y, x, end in renderable.spans])
        elif renderable is not None:
            self.written([self.size.region])
