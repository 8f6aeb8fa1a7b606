"""The Textual app: its themes, its start, and leaving the terminal as it was found."""

import asyncio
import gc
import os
import signal
import sys
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, ClassVar

from textual import events, work
from textual.binding import BindingType
from textual.dom import DOMNode
from textual.geometry import Offset, Region
from textual.screen import Screen
from textual.theme import Theme
from textual.timer import Timer

from oni.base.progress import Progress
from oni.errors import OniError
from oni.opening import Source
from tui.drawing.inks import Depth
from tui.graphics.abilities import Mode, queries
from tui.inspector.internals import TerminalReply
from tui.inspector.keys import Key
from tui.inspector.model.reloading import Reloader
from tui.inspector.model.session import Session
from tui.inspector.model.state import Focus
from tui.inspector.overlay import Overlay
from tui.inspector.pacing import PacedApp
from tui.inspector.screens.main import MainScreen

# A dropped connection leaves the user's terminal as it then is, so it is kept usable throughout:
# line wrap on, focus reports off, the cursor shown.
_EVERYDAY_MODES = "\x1b[?7h\x1b[?1004l\x1b[?25h"
_LEAVING_SECONDS = 1.5
_TYPING_SECONDS = 0.25
_TIDY_SECONDS = 0.8  # after the new verdict is out
_LEAVING_KEYS = "escape", "q", "ctrl+c"
_ASKING_SECONDS, _REPLY_SECONDS = 0.2, 0.5  # before blocks are drawn; before it quits unanswered


def _theme(name: str, accent: str, text: str, back: str, panel: str, *, dark: bool) -> Theme:
    colours: dict[str, Any] = {
        "foreground": text,
        "background": back,
        "surface": back,
        "panel": panel,
    }
    return Theme(name, accent, accent=accent, **colours, dark=dark)


_DARK = _theme("oniscope-dark", "#d7af5f", "#d0d0d0", "#121212", "#303030", dark=True)
_LIGHT = _theme("oniscope-light", "#875f00", "#262626", "#eeeeee", "#d0d0d0", dark=False)


class Oniscope(PacedApp):
    """The inspector. It starts at the address `at`, if one is given."""

    TITLE = "oniscope"
    CSS_PATH = "app.tcss"
    ALLOW_SELECT = False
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
        self.session = session
        self._overlay = Overlay(self, session.look)
        self._reloader: Reloader | None = None
        self._sources = session.sources  # whose forerunners have been freed
        self._typing_pause: Timer | None = None
        self._asked_at = 0.0
        self.animation_level = "none"
        session.navigator.start(at)
        session.look.light = light or not self.current_theme.dark
        session.look.depth = depth or Depth.of(self.console.color_system, no_colour=self.no_color)
        for theme in _DARK, _LIGHT:
            self.register_theme(theme)
        self._apply_theme()
        self.stylesheet.set_variables(self.get_css_variables())  # or the CSS is parsed twice

    def get_default_screen(self) -> Screen[None]:
        self.main = MainScreen(self.session)
        return self.main

    # Themes

    def _apply_theme(self) -> None:
        """Choose a theme. With few colours or none, the terminal's own background is safest."""
        look = self.session.look
        family = "oniscope" if look.depth.has_greys else "ansi"
        self.theme = f"{family}-{'light' if look.light else 'dark'}"

    def refresh_css(self, animate: bool = True) -> None:
        if self.is_shown:
            super().refresh_css(animate)

    def action_toggle_dark(self) -> None:
        self.session.look.light ^= True
        self._apply_theme()

    # Starting

    def on_mount(self) -> None:
        self.call_after_refresh(self.call_later, self._start)
        self.write(_EVERYDAY_MODES)
        self.session.look.is_asking = not self.is_headless
        self.app_suspend_signal.subscribe(self, lambda _: self._overlay.clear(), immediate=True)
        self.app_resume_signal.subscribe(self, self._resume, immediate=True)
        if sys.platform != "win32" and not self.is_headless:
            loop = asyncio.get_running_loop()
            for number in signal.SIGTERM, signal.SIGHUP:
                loop.add_signal_handler(number, self._leave, number)
            loop.add_signal_handler(signal.SIGTSTP, self._stop, signal.getsignal(signal.SIGTSTP))
            self._leave_if_hung_up()

    async def _start(self) -> None:
        """Begin all that would have delayed the first frame."""
        if self.is_shown:
            return
        self.is_shown, session = True, self.session
        session.on_change = self.invalidate
        session.jobs.wake = partial(self.run_in_turn, self.invalidate)
        gc.freeze()  # what is loaded by now stays, and need not be searched for garbage
        gc.set_threshold(2000, 10, 100)  # a full search delays a key; each reload has its own
        gc.enable()
        # A terminal that knows no better prints a query, so the title is drawn again after it.
        self.write(f"\x1b7\x1b[H{queries()}\x1b8")
        self._asked_at = time.monotonic()
        self.set_timer(_ASKING_SECONDS, self._stop_asking)
        self.main.title_bar.refresh()
        session.jobs.give_way()
        session.jobs.allow()
        session.results.job("imports", _import_ahead)
        if session.sources[1:]:
            await self.main.action_differences()
        self.invalidate()

    @work(group="replies")
    async def on_terminal_reply(self, reply: TerminalReply) -> None:
        await asyncio.to_thread(self.session.look.terminal.hear, reply.text)
        if self.session.look.terminal.has_answered:
            self._stop_asking()

    def _stop_asking(self) -> None:
        if self.session.look.is_asking or self.session.look.mode.is_graphic:
            self.session.look.is_asking = False
            self.invalidate()

    # Drawing

    async def arrange(self) -> None:
        self._watch_sources()
        await self.main.workbench.follow_state(holds_preview=self._typing_pause is not None)
        self.main.place_panes()

    def _watch_sources(self) -> None:
        session, reloader = self.session, self._reloader
        if not (reloader and reloader.request.opens_the_same(session.state.request)):
            if reloader:
                reloader.stop()
            self._reloader = Reloader(session, self.run_in_turn)
        if self._sources is not session.sources and session.results.problems(0).future.done():
            self._sources = session.sources
            self.set_timer(_TIDY_SECONDS, gc.collect)  # the old sources are full of cycles

    def after_paint(self) -> None:
        self._overlay.update()

    def written(self, regions: list[Region]) -> None:
        self._overlay.written(regions)

    @property
    def cursor_position(self) -> Offset:
        """Where the terminal's own cursor rests, which is where it distracts least."""
        return Offset(*self.size)

    @cursor_position.setter
    def cursor_position(self, offset: Offset) -> None:
        pass

    # Keys

    async def before_input(self) -> None:
        await self._start()  # for a key that is quicker than the first frame
        self.session.jobs.give_way()
        self._overlay.note_key()
        if self.session.state.news:
            self.session.update(news=None)

    async def before_key(self, key: events.Key, *, is_typed: bool) -> None:
        session, dock = self.session, self.main.workbench.dock
        if self._typing_pause and is_typed:
            self._typing_pause.reset()
            return
        if self._typing_pause:
            self._end_typing_pause()
        if not (dock and session.state.focus is Focus.DOCK and self.screen is self.main):
            return
        if is_typed:  # the view follows a list only after a pause, so that typing stays quick
            self._typing_pause = self.set_timer(_TYPING_SECONDS, self._end_typing_pause)
        elif key.key not in _LEAVING_KEYS and (job := dock.job()) and not job.future.done():
            with suppress(OniError):  # the list says what is wrong
                await session.jobs.wait_for(job)
            self.invalidate()

    def _end_typing_pause(self) -> None:
        if self._typing_pause:
            self._typing_pause.stop()
        self._typing_pause = None
        self.invalidate()

    def after_mouse_down(self, event: events.MouseDown) -> None:
        part = self.main.workbench.part_at(event.screen_offset)
        if self.screen is self.main and part not in (None, self.session.state.focus) and part:
            self.session.navigator.focus_on(part)

    async def run_action(
        self,
        action: Any,
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        try:
            return await super().run_action(action, default_namespace, namespaces)
        except OniError as error:
            self.session.notify(error)
            return True

    def action_command_palette(self) -> None:
        from tui.inspector.screens.palette import ActionPalette

        if not isinstance(self.screen, ActionPalette):
            self.push_screen(ActionPalette())

    # Leaving

    async def action_quit(self) -> None:
        self.main.unless_unsaved(self._quit)

    def _quit(self) -> None:
        """Quit, but wait for a reply that is on its way, which would be typed into the shell."""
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

    def on_unmount(self) -> None:
        self.session.on_change = lambda: None
        self.session.jobs.forget()
        if self._reloader:
            self._reloader.stop()

    def _stop(self, suspend: Any) -> None:
        self._overlay.clear()
        suspend(0, None)

    def _resume(self, _: object) -> None:
        self.write(_EVERYDAY_MODES)
        self.screen.refresh()
        self.invalidate()

    def _leave_if_hung_up(self) -> None:
        """Keep asking, since a parent such as `make` holds SIGHUP back and Textual then spins."""
        if os.isatty(0):
            asyncio.get_running_loop().call_later(1, self._leave_if_hung_up)
        else:
            self._leave(signal.SIGHUP)

    def _leave(self, number: int) -> None:
        """Restore the terminal, but do not wait for ever for one that is gone."""
        self.exit()
        watchdog = threading.Timer(_LEAVING_SECONDS, os._exit, [128 + number])
        watchdog.daemon = True
        watchdog.start()


def _import_ahead(source: Source, progress: Progress) -> None:
    """Import what the first keys would otherwise wait for."""
    for package in "views", "docks", "live", "screens":
        prefix = f"tui.inspector.{package}"
        for module in iter_modules(import_module(prefix).__path__, f"{prefix}."):
            progress(0, 1)
            import_module(module.name)
    for name in (
        "tui.drawing.blocks",
        "tui.drawing.pixels",
        "tui.graphics.sixel",
        "oni.typeset.draw",
    ):
        progress(0, 1)
        import_module(name)
