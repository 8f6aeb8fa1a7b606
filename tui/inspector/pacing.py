"""Keys in order, and drawing only once they have all been taken.

Over ssh keys arrive in bursts. Textual hands each to whichever widget has the focus just then,
so a key can overtake the change of focus that the one before it asked for.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from inspect import isawaitable

from textual import events
from textual.dom import DOMNode
from textual.message_pump import MessagePump

from tui.inspector.internals import TerminalApp

_MOVES = "cursor_", "page_", "scroll_", "move", "pan"  # actions that need nothing drawn before them
_PATIENCE = 1.0  # for a widget that is being removed, and so never answers
_MOST_ROUNDS = 16  # a key takes a few; what goes on for longer must let the next key in


class PacedApp(TerminalApp):
    _typed = ""
    is_shown = False  # nothing else is drawn before the first frame

    def __init__(self, *, ansi_color: bool | None = None) -> None:
        super().__init__(ansi_color=ansi_color)
        self._due: dict[Callable[[], object], None] = {}

    def when_idle(self, work: Callable[[], object]) -> None:
        """Once, however often it is asked for, so that a held key builds no backlog."""
        self._due[work] = None
        self.check_idle()

    async def on_idle(self) -> None:
        if self._typed or (self._due and self.is_shown):
            with self.painting_once():
                await self._catch_up()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded:
            with self.painting_once():
                await self._press(event)
                if not self.message_queue_size:
                    await self._catch_up()
            return
        if isinstance(event, events.Paste | events.MouseDown) and not event.is_forwarded:
            await self._catch_up()
        await super().on_event(event)
        if isinstance(event, events.Paste | events.MouseUp):
            await self._settle()

    def before_key(self) -> None:
        """For a subclass."""

    async def _press(self, key: events.Key) -> None:
        self.before_key()
        if (
            key.character
            and self.focused
            and self.focused.check_consume_key(key.key, key.character)
            and key.is_printable
        ):
            self._typed += key.character  # all at once, since a paste may arrive as keys
            return
        bound = self.screen.active_bindings.get(key.key)
        if self._typed or not (bound and bound.binding.action.startswith(_MOVES)):
            await self._catch_up()
            bound = self.screen.active_bindings.get(key.key)
        if not (bound and await self.run_action(bound.binding.action, bound.node)):
            await super().on_event(key)
        await self._settle()

    async def _catch_up(self) -> None:
        if typed := self._typed:
            self._typed = ""
            one_key = events.Key(typed if typed.isalnum() else "character", typed)
            await super().on_event(events.Paste(typed) if typed[1:] else one_key)
            await self._settle()
        for _ in range(_MOST_ROUNDS):
            if not (self._due and self.screen_stack):
                return
            await self._do_what_is_due()
            if not self._due:
                await self._settle()  # what was drawn may have asked for more
        self.check_idle()

    async def _do_what_is_due(self) -> None:
        """What is asked for meanwhile waits for the next round."""
        for work in list(self._due):
            if work in self._due and self.screen_stack:
                del self._due[work]
                if isawaitable(result := work()):
                    await result

    async def _settle(self) -> None:
        """Wait until all that a key set going has been handled, from the focus up."""
        before = None
        for _ in range(_MOST_ROUNDS):
            if not self.screen_stack or before == (before := (self.screen, self.focused)):
                return
            nodes: list[DOMNode] = (self.focused or self.screen).ancestors_with_self
            for node in (*nodes[:-1], *self.screen_stack[:-1]):
                await _emptied(node)


async def _emptied(pump: MessagePump) -> None:
    reached = asyncio.Event()
    if pump.call_later(reached.set):
        with suppress(TimeoutError):
            await asyncio.wait_for(reached.wait(), _PATIENCE)


def when_idle(node: DOMNode, work: Callable[[], object]) -> None:
    if node.is_attached and isinstance(app := node.app, PacedApp):
        app.when_idle(work)
