"""The one module that leans on Textual's private parts. A test fails if they change.

Left alone, Textual's parser takes Esc and a key in one read for alt and that key, and types out
the terminal's replies. It lays out and paints on a timer, often several times for one key. And only
its private `_display` knows which cells it has written.
"""

import asyncio
import re
import sys
import time
from collections.abc import Iterable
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
from textual.widget import Widget

from tui.graphics.abilities import REPLY

_ESCAPE, _PASTE_START, _PASTE_END = "\x1b", "\x1b[200~", "\x1b[201~"
_REPLY_PATIENCE = 2.0  # seconds, for the rest of a reply that has begun
_MOST_TURNS = 200  # of the event loop; what goes on for longer must let the next key in
_TOKEN = re.compile(r"[^\x1b]+|\x1b(?:_G[^\x1b]*\x1b\\|\[[0-?]*[ -/]*[@-~]|[\[O][^\x1b]?)?")
_UNFINISHED = re.compile(r"\x1b(?:\[[0-?]*|O|_(?:G[^\x1b]*\x1b?)?)?\Z")


@dataclass
class TerminalReply(Message):
    """What the terminal has answered to a query."""

    text: str


class KeyParser(XTermParser):
    """Splits input into keys, pastes and replies, however it was cut into reads."""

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
        """Take an unfinished sequence for typed keys once nothing more has followed it."""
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
    """Make Textual's driver read keys with `KeyParser`."""
    driver = import_module(
        f"textual.drivers.{'win32' if sys.platform == 'win32' else 'linux_driver'}"
    )
    vars(driver)["XTermParser"] = KeyParser


class PacedScreen(Screen[None], inherit_bindings=False):
    """A screen that keeps what is due to be painted while the app is in a batch of updates."""

    def _compositor_refresh(self) -> None:
        if not self.app._batch_count:
            super()._compositor_refresh()

    def _on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # nothing is styled by whether a screen is on top


class TerminalApp(App[None], inherit_bindings=False):
    """An app that can lay out and paint at a moment of its own choosing."""

    def write(self, text: str) -> None:
        """Write straight to the terminal, in turn with what Textual writes."""
        if self._driver and not self.is_headless:
            self._driver.write(text)

    @property
    def is_exiting(self) -> bool:
        return self._exit or not self.is_running

    @property
    def is_in_batch(self) -> bool:
        return self._batch_count > 0

    def begin_batch(self) -> None:
        """Paint nothing until `end_batch`. Unlike `batch_update`, this can span many events."""
        self._begin_batch()

    def end_batch(self) -> None:
        self._end_batch()

    async def settle(self) -> None:
        """Wait until the widgets have handled their messages, and those that these have caused."""
        calm = 0
        for _ in range(_MOST_TURNS):
            await asyncio.sleep(0)
            calm = 0 if any(node.message_queue_size for node in self._registry) else calm + 1
            if calm == 2:
                return

    def lay_out(self) -> bool:
        """Give the widgets their places now if any has asked for that, and return if one had."""
        due = [screen for screen in self.screen_stack if screen._layout_required]
        for screen in due:
            screen._layout_required = False
            screen._refresh_layout()
        return bool(due)

    def widgets_in_sight(self) -> list[Widget]:
        return [each for screen in self.screen_stack for each in screen._compositor.visible_widgets]

    def paint(self) -> None:
        """Write what has changed to the terminal now, and not at Textual's next tick."""
        for screen in self.screen_stack:
            screen._dirty_widgets.update(
                each for each in screen._compositor.visible_widgets if each._repaint_regions
            )
            if screen._compositor._dirty_regions and not screen._dirty_widgets:
                screen._compositor_refresh()
            screen._on_timer_update()

    def written(self, regions: list[Region]) -> None:
        """Note that these cells have just been written. This is for a subclass."""

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        super()._display(screen, renderable)
        if renderable is not None and self._batch_count:
            screen.refresh()  # Textual has dropped it
        elif isinstance(renderable, ChopsUpdate):
            self.written([Region(x, y, end - x, 1) for y, x, end in renderable.spans])
        elif renderable is not None:
            self.written([self.size.region])
