"""The inspector's loop: take an event, and then draw the whole screen from the state.

Over ssh keys arrive in bursts. Left to Textual, each would go to whichever widget has the focus
just then, and could overtake the change of focus that the one before it asked for. Here a key is
handled only once the widgets match the state, and nothing is painted until no key is waiting.
"""

from collections.abc import Callable
from dataclasses import dataclass

from textual import events
from textual.message import Message

from tui.inspector.internals import TerminalApp
from tui.inspector.widgets.line_input import TextBox
from tui.inspector.widgets.rows import Rows

# These actions only move a cursor. A run of them is drawn once, so a held key builds no backlog.
_MOVES = "move", "pan"
_MOST_PASSES = 4  # a pane may ask for another height once it knows its width


@dataclass
class RunInTurn(Message):
    """A task from another thread, which is run between two keys."""

    task: Callable[[], object]


class PacedApp(TerminalApp):
    """An app whose widgets are brought up to date after every event, all in one place."""

    is_shown = False  # whether the first frame is out; until then Textual draws by itself
    _is_stale = False  # whether the widgets may differ from the state
    _has_only_moved = False  # since they last matched it
    _is_unpainted = False
    _typed = ""  # for the text box that has the focus, all at once, as a paste may arrive as keys

    async def arrange(self) -> None:
        """Mount, show and focus the widgets that the state calls for. This is for a subclass."""

    async def before_input(self) -> None:
        """Prepare for a key, a paste or a click. This is for a subclass."""

    async def before_key(self, key: events.Key, *, is_typed: bool) -> None:
        """Prepare for a key, which `is_typed` if a text box takes it. This is for a subclass."""

    def after_paint(self) -> None:
        """Add to what has just been painted. This is for a subclass."""

    def after_mouse_down(self, event: events.MouseDown) -> None:
        """Follow a press of a mouse button. This is for a subclass."""

    def invalidate(self) -> None:
        """Have the screen drawn again once no event is waiting."""
        self._is_stale, self._has_only_moved = True, False
        self.check_idle()

    def run_in_turn(self, task: Callable[[], object]) -> None:
        """Run a task between two keys. Any thread may call this."""
        self.post_message(RunInTurn(task))

    def on_run_in_turn(self, message: RunInTurn) -> None:
        message.task()

    async def on_idle(self) -> None:
        if self.is_shown and (self._is_stale or self._is_unpainted):
            await self._catch_up()
            if not self.message_queue_size:
                self._paint()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste):
            if not event.is_forwarded:  # else no widget wanted it, and it has bubbled back
                await self._take(event)
        elif (
            isinstance(event, events.MouseEvent)
            and not event.is_forwarded
            and not isinstance(event, events.MouseMove)
        ):
            await self._take(event)
        else:
            await super().on_event(event)

    async def _take(self, event: events.Key | events.Paste | events.MouseEvent) -> None:
        self._hold_painting()
        if not isinstance(event, events.MouseUp):
            await self.before_input()
        if isinstance(event, events.Key):
            await self._press(event)
            return
        await self._catch_up()
        if isinstance(event, events.Paste):
            if isinstance(self.focused, TextBox):
                self.focused.take_text(event.text)
        else:
            await super().on_event(event)
            if isinstance(event, events.MouseDown):
                self.after_mouse_down(event)
            await self.settle()
        self._is_stale = True

    async def _press(self, key: events.Key) -> None:
        if not (self._has_only_moved or self._typed):
            await self._catch_up()
        is_typed = key.is_printable and isinstance(self.focused, TextBox)
        await self.before_key(key, is_typed=is_typed)
        if is_typed:
            self._typed += key.character or ""
            self._is_stale = True
            return
        bound = self.screen.active_bindings.get(key.key)
        is_move = bound is not None and bound.binding.action.startswith(_MOVES)
        if self._is_stale and not (is_move and self._has_only_moved and not self._typed):
            await self._catch_up()
            bound = self.screen.active_bindings.get(key.key)
        if not (bound and await self.run_action(bound.binding.action, bound.node)):
            await super().on_event(key)
        if not is_move:
            await self.settle()
        self._is_stale, self._has_only_moved = True, is_move

    def _hold_painting(self) -> None:
        if not self._is_unpainted:
            self._is_unpainted = True
            self.begin_batch()

    async def _catch_up(self) -> None:
        """Make the widgets match the state, without painting them."""
        if self.is_exiting or not self._is_stale:
            return
        self._hold_painting()
        if self._typed and isinstance(self.focused, TextBox):
            self.focused.take_text(self._typed)
            await self.settle()
        self._typed = ""
        await self.arrange()
        self._is_stale = False
        for number in range(_MOST_PASSES):
            await self.settle()
            if not self.lay_out() and number:
                break
            for widget in self.widgets_in_sight():
                if isinstance(widget, Rows):
                    widget.draw()
        self._has_only_moved = False

    def _paint(self) -> None:
        if self._is_unpainted and not self.is_exiting:
            self._is_unpainted = False
            self.end_batch()
            self.paint()
            self.after_paint()
