"""The Textual app: it hands keys to the workspace and paints what the workspace then holds."""

import gc
import os
import signal
from collections.abc import Callable
from functools import partial
from threading import Event, Thread, Timer

from textual import events
from textual.app import App, ComposeResult
from textual.containers import Container
from textual.geometry import Offset
from textual.message import Message
from textual.theme import Theme

from tui import chrome
from tui.drawing.inks import Depth
from tui.drawing.rows import Row
from tui.reloading import watch
from tui.views.base import View
from tui.widgets.pane import Pane
from tui.workspace import Focus, Workspace

_NARROW, _SHORT = 100, 40
# A dropped connection leaves the user's terminal as it then is, so it is kept usable throughout:
# line wrap on, focus reports off, the cursor shown.
_EVERYDAY_MODES = "\x1b[?7h\x1b[?1004l\x1b[?25h"
_LEAVING_SECONDS = 1.5
_THEMES = {
    False: Theme("oniscope-dark", "#d7af5f", foreground="#d0d0d0", background="#121212"),
    True: Theme(
        "oniscope-light", "#875f00", foreground="#262626", background="#eeeeee", dark=False
    ),
}


class Call(Message):
    """Something for the UI thread to do, posted from another thread."""

    def __init__(self, action: Callable[[], object] = lambda: None) -> None:
        super().__init__()
        self.action = action


class Oniscope(App[None], inherit_bindings=False):
    TITLE = "oniscope"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False  # ctrl+p opens our own, whose cursor does not blink

    def __init__(
        self, workspace: Workspace, *, light: bool = False, depth: Depth | None = None
    ) -> None:
        # Without ansi_color, Textual turns NO_COLOR into greys, and default colours into black.
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        self.workspace = workspace
        look = self._look = workspace.session.look
        look.light = light or not self.current_theme.dark
        look.depth = depth or Depth.of(self.console.color_system, no_colour=self.no_color)
        for theme in _THEMES.values():
            self.register_theme(theme)
        self.theme = self._theme_name()
        workspace.clipboard = self.copy_to_clipboard
        workspace.session.jobs.wake = lambda: self.post_message(Call())
        self._arrangement: object = None
        self._is_stale = False
        self._stopped = Event()

    def _theme_name(self) -> str:
        """With few colours or none, the terminal's own background is the safest."""
        if self._look.depth.has_greys:
            return _THEMES[self._look.light].name
        return "ansi-light" if self._look.light else "ansi-dark"

    def compose(self) -> ComposeResult:
        space = self.workspace

        def pane(name: str, view: Callable[[], View | None]) -> Pane:
            def draw(width: int, height: int) -> list[Row]:
                shown = view()
                return chrome.framed_view(space, shown, width, height) if shown else []

            return Pane(draw, self._look, id=name)

        yield Pane(lambda width, _: chrome.title_rows(space, width), self._look, id="title")
        with Container(id="body"):
            yield pane("tree", lambda: space.tree)
            yield pane("detail", lambda: space.detail)
        yield pane("live", lambda: space.live)
        yield pane("panel", lambda: space.panels[-1] if space.panels else None)
        yield Pane(lambda width, _: chrome.footer_rows(space, width), self._look, id="footer")

    def on_mount(self) -> None:
        self._paint()
        self.call_after_refresh(self._start_background_work)
        if self._driver and not self.is_headless:
            self._driver.write(_EVERYDAY_MODES)
            for name in {"SIGTERM", "SIGHUP"} & set(signal.Signals.__members__):
                signal.signal(signal.Signals[name], self._leave)

    def _leave(self, number: int, _: object) -> None:
        """Restore the terminal; if it is gone, that would never finish."""
        self.post_message(Call(self.exit))
        watchdog = Timer(_LEAVING_SECONDS, os._exit, [128 + number])
        watchdog.daemon = True
        watchdog.start()

    def _start_background_work(self) -> None:
        # Many small collections, since a large one would stall a key.
        gc.freeze()
        gc.set_threshold(3000, 20, 100)
        self.workspace.start()
        arguments = self.workspace, lambda action: self.post_message(Call(action)), self._stopped
        Thread(target=watch, args=arguments, daemon=True).start()

    def on_unmount(self) -> None:
        self._stopped.set()
        self.workspace.session.jobs.forget()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            name = event.character if event.is_printable and event.character else event.key
            self._act(partial(self.workspace.press, name))
        elif isinstance(event, events.Paste):
            self._act(partial(self.workspace.paste, event.text))
        else:
            await super().on_event(event)

    def _act(self, action: Callable[[], object]) -> None:
        self.workspace.session.jobs.give_way()
        action()
        self._is_stale = True
        if self.workspace.is_done:
            self.exit()

    def on_call(self, call: Call) -> None:
        call.action()
        self._is_stale = True

    def on_resize(self) -> None:
        self._is_stale = True

    def on_idle(self) -> None:
        """Once the queue is empty, so that a held key paints only its latest state."""
        if self._is_stale and self.screen_stack and not self.workspace.is_done:
            self._is_stale = False
            self._paint()

    def _paint(self) -> None:
        space, (width, height) = self.workspace, self.size
        self.cursor_position = Offset(0, height - 1)
        classes = {
            "narrow": width < _NARROW,
            "short": height < _SHORT,
            "panel": bool(space.panels),
            "reading": space.focus is Focus.DETAIL,
            "typing": space.focus is Focus.LIVE and not space.panels,
            "live": space.live is not None and height >= _SHORT and not space.panels,
        }
        heights = {
            "title": len(chrome.title_rows(space, width)),
            "footer": len(chrome.footer_rows(space, width)),
        }
        classes["reading"] &= classes["narrow"]
        arrangement = classes, heights, self._theme_name()
        panes = list(self.screen.query(Pane))
        if arrangement == self._arrangement:
            for pane in panes:
                pane.update()
            return
        self._arrangement, self.theme = arrangement, self._theme_name()
        self.screen.set_classes(name for name, applies in classes.items() if applies)
        for pane in panes:
            if pane.id in heights:
                pane.styles.height = heights[pane.id]
            pane.repaint()
