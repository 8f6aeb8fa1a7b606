"""The Textual app: its themes, its palette, and leaving the terminal as it was found."""

import asyncio
import gc
import os
import signal
import sys
import time
from collections.abc import Iterable, Mapping
from functools import partial
from threading import Timer
from typing import Any, ClassVar

from textual import work
from textual.app import SystemCommand
from textual.binding import BindingType
from textual.dom import DOMNode
from textual.geometry import Offset, Region
from textual.screen import Screen
from textual.theme import Theme

from oni.errors import OniError
from tui.drawing.inks import Depth
from tui.graphics.abilities import Mode, queries
from tui.inspector.internals import TerminalReply
from tui.inspector.keys import Key, bindings_of, shown
from tui.inspector.messages import tell
from tui.inspector.model.opening import first_selection
from tui.inspector.model.session import Session
from tui.inspector.overlay import Overlay
from tui.inspector.pacing import PacedApp
from tui.inspector.screens.main import MainScreen
from tui.inspector.widgets.picture import Picture

# A dropped connection leaves the user's terminal as it then is, so it is kept usable throughout:
# line wrap on, focus reports off, the cursor shown.
_EVERYDAY_MODES = "\x1b[?7h\x1b[?1004l\x1b[?25h"
_LEAVING_SECONDS = 1.5
_ASKING_SECONDS, _REPLY_SECONDS = 0.2, 0.5  # before blocks are drawn; before it quits unanswered


def _theme(name: str, accent: str, text: str, back: str, panel: str, *, dark: bool) -> Theme:
    footer = {"footer-background": back, "footer-key-foreground": accent}
    colours: dict[str, Any] = {
        "foreground": text,
        "background": back,
        "surface": back,
        "panel": panel,
    }
    return Theme(name, accent, accent=accent, **colours, dark=dark, variables=footer)


_DARK = _theme("oniscope-dark", "#d7af5f", "#d0d0d0", "#121212", "#303030", dark=True)
_LIGHT = _theme("oniscope-light", "#875f00", "#262626", "#eeeeee", "#d0d0d0", dark=False)


class Oniscope(PacedApp):
    TITLE = "oniscope"
    CSS_PATH = "app.tcss"
    ALLOW_SELECT = False
    NOTIFICATION_TIMEOUT = 8
    BINDINGS: ClassVar[list[BindingType]] = [Key("ctrl+c", "quit", priority=True)]

    def __init__(
        self,
        session: Session,
        at: str | None = None,
        *,
        light: bool = False,
        depth: Depth | None = None,
    ) -> None:
        # Without ansi_color, Textual turns NO_COLOR into greys, and default colours into black.
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        self.session, self._at = session, at
        self._overlay = Overlay(self, session.look, self.write)
        self._asked_at = 0.0
        self.animation_level, self.scroll_sensitivity_y = "none", 3
        session.look.light = light or not self.current_theme.dark
        session.look.depth = depth or Depth.of(self.console.color_system, no_colour=self.no_color)
        for theme in _DARK, _LIGHT:
            self.register_theme(theme)
        self._apply_theme()

    @property
    def cursor_position(self) -> Offset:
        """The terminal's own cursor is shown, and rests where it distracts least."""
        return Offset(*self.size)

    @cursor_position.setter
    def cursor_position(self, offset: Offset) -> None:
        pass

    def _apply_theme(self) -> None:
        """With few colours or none, the terminal's own background is the safest."""
        look = self.session.look
        self.theme = (
            f"{'oniscope' if look.depth.has_greys else 'ansi'}-{'light' if look.light else 'dark'}"
        )

    def action_toggle_dark(self) -> None:
        self.session.look.light ^= True
        self._apply_theme()
        self.main.forget_hints()

    def get_default_screen(self) -> Screen[None]:
        at = self._at
        first = self.session.selection_at(at) if at else first_selection(self.session)
        self.main = MainScreen(self.session, first, is_entered=at is not None)
        return self.main

    def on_mount(self) -> None:
        self.call_after_refresh(self._start)
        self.write(_EVERYDAY_MODES)
        self.session.look.is_asking = not self.is_headless
        if sys.platform != "win32" and not self.is_headless:
            loop = asyncio.get_running_loop()
            for number in signal.SIGTERM, signal.SIGHUP:
                loop.add_signal_handler(number, self._leave, number)
            loop.add_signal_handler(signal.SIGTSTP, self._stop, signal.getsignal(signal.SIGTSTP))

    async def _start(self) -> None:
        self.is_shown = True
        self.session.jobs.give_way()
        gc.freeze()  # what is loaded by now stays, and need not be searched for garbage
        gc.set_threshold(2000, 10, 100)  # a full search delays a key; each reload has its own
        gc.enable()
        # A terminal that knows no better prints a query, so the title is drawn again after it.
        self.write(f"\x1b7\x1b[H{queries()}\x1b8")
        self._asked_at = time.monotonic()
        self.set_timer(_ASKING_SECONDS, self._stop_asking)
        self.main.title_bar.refresh()
        await self.main.start()

    @work(group="replies")
    async def on_terminal_reply(self, reply: TerminalReply) -> None:
        await asyncio.to_thread(self.session.look.terminal.hear, reply.text)
        if self.session.look.terminal.has_answered:
            self._stop_asking()

    def _stop_asking(self) -> None:
        self.session.look.is_asking = False
        self.main.redraw()

    def on_picture_redrawn(self, event: Picture.Redrawn) -> None:
        self._overlay.watch(event.picture)

    def written(self, regions: list[Region]) -> None:
        self._overlay.written(regions)

    async def action_quit(self) -> None:
        """A reply that is still on its way would be typed into the shell."""
        is_due = not (self.is_headless or self.session.look.terminal.has_answered)
        wait = is_due * (self._asked_at + _REPLY_SECONDS - time.monotonic())
        if wait > 0:
            self.set_timer(wait, self.exit)
        else:
            self.exit()

    def exit(self, *arguments: Any, **options: Any) -> None:
        self._overlay.clear()
        self.session.look.chosen = Mode.BLOCKS  # so that no picture follows
        super().exit(*arguments, **options)

    def _stop(self, suspend: Any) -> None:
        self._overlay.clear()
        suspend(0, None)

    def _leave(self, number: int) -> None:
        """Restore the terminal; if it is gone, that would never finish."""
        self.exit()
        watchdog = Timer(_LEAVING_SECONDS, os._exit, [128 + number])
        watchdog.daemon = True
        watchdog.start()

    def before_key(self) -> None:
        self.session.jobs.give_way()
        self._overlay.note_key()
        if self.has_toasts:
            self.clear_notifications()

    async def run_action(
        self,
        action: Any,
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        try:
            return await super().run_action(action, default_namespace, namespaces)
        except OniError as error:
            tell(self, error)
            return True

    def action_command_palette(self) -> None:
        from tui.inspector.screens.palette import ActionPalette

        if not isinstance(self.screen, ActionPalette):
            self.push_screen(ActionPalette())

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        """The palette's entries are the bindings that have a line in the help."""
        listed = {}
        for node, binding in reversed([*self.main.keys_here(), *bindings_of([self.main])]):
            run = partial(self.run_action, binding.action, node)
            listed[binding.tooltip] = SystemCommand(
                binding.tooltip, f"key: {shown(binding.key)}", run
            )
        return [command for title, command in listed.items() if title]
