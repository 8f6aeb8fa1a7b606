"""The real app under Textual's Pilot, read as the text on its screen."""

import asyncio
import gc
import time
from contextlib import asynccontextmanager

from textual import events
from textual._xterm_parser import XTermParser

from oni.encoding.releases import RELEASES
from tests.support import over
from tui.drawing.inks import Depth
from tui.inspector.app import Oniscope
from tui.inspector.internals import KeyParser
from tui.inspector.model.session import Session
from tui.request import Request

_FRAMES = dict.fromkeys(map(ord, "┃│▐▌"), " ")


def _key(name):
    """A character gets the name that a terminal's would: `/` is `slash`."""
    return next(iter(XTermParser().feed(name))) if len(name) == 1 else events.Key(name, None)


class Screen:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    async def send(self, *inputs):
        """All in one burst, as they arrive over ssh."""
        for each in inputs:
            self.app.post_message(each)
        await self.settle()

    async def press(self, *keys):
        """A key is a character or Textual's name."""
        await self.send(*map(_key, keys))

    async def write(self, data):
        """What a terminal sends in one write, read by the inspector's own parser."""
        parser = KeyParser()
        messages = list(parser.feed(data))
        parser._held_since = 0  # nothing follows
        await self.send(*messages, *parser.tick())

    async def type(self, text):
        await self.press(*text)

    async def answer(self, key, text):
        await self.press(key, "ctrl+u", *str(text), "enter")

    async def paste(self, text):
        await self.send(events.Paste(text))

    async def mouse(self, kinds, x, y):
        await self.send(*(kind(None, x, y, 0, 0, 1, False, False, False) for kind in kinds))

    async def click(self, text, times=1, past=0):
        x, y = self.place_of(text)
        await self.mouse([events.MouseDown, events.MouseUp] * times, x + past, y)

    async def wheel(self, text, times=1):
        await self.mouse([events.MouseScrollDown] * times, *self.place_of(text))

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        await self.settle()

    async def settle(self):
        """Until nothing is left to do. Pilot's own pause sleeps, which adds up."""
        calm = 0
        while calm < 2 and self.app.is_running and not self.app._exit:
            await self.pilot.pause(0)
            is_working = self.app.session.jobs.pending or self.app.workers or self.app._typing_pause
            pumps = self.app, *self.app.screen.walk_children(with_self=True)
            is_busy = (
                is_working
                or self.app._is_stale
                or self.app._is_unpainted
                or any(x.message_queue_size for x in pumps)
            )
            calm = 0 if is_busy else calm + 1
            await asyncio.sleep(0.005 if is_working else 0)
            while self.app.session.jobs.pending and self.app.is_running and not self.app._exit:
                if not self.app.message_queue_size:
                    self.app.session.jobs._quiet_until = 0  # no key follows to give way to
                await asyncio.sleep(0.005)  # a pause would ask every widget each time

    async def wait_for(self, text, seconds=10):
        deadline = time.monotonic() + seconds
        while text not in self.words:
            assert time.monotonic() < deadline, f"no {text!r} in\n{self.text}"
            await asyncio.sleep(0.02)
            await self.settle()

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def lines(self):
        return [strip.text for strip in self.strips]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def words(self):
        """The text with frames and line ends taken out, for sentences that wrap."""
        return " ".join(self.text.translate(_FRAMES).split())

    def pane(self, title):
        """The words in the frame whose title starts so."""
        for widget, (region, *_) in self.app.screen._compositor.visible_widgets.items():
            if f"{widget.border_title} ".startswith(title):
                inside = self.strips[region.y + 1 : region.bottom - 1]
                text = " ".join(x.crop(region.x + 1, region.right - 2).text for x in inside)
                return " ".join(text.split())
        raise AssertionError(f"no pane {title!r} in\n{self.text}")

    @property
    def toast(self):
        """What is told in place of the footer."""
        rows = self.app.main.query_one("KeyFooter").size.height
        return " ".join(" ".join(self.lines[-rows:]).split()) if self.app.session.state.news else ""

    @property
    def shows_a_picture(self):
        return any(set(x.text) & set(map(chr, range(0x2580, 0x25A0))) for x in self.strips[2:-8])

    @property
    def focus(self):
        """The title of the frame that is drawn heavy."""
        return self.line_with("┏━ ").partition("┏━ ")[2].partition(" ━")[0]

    @property
    def address(self):
        return self.app.main.workbench.view.address

    def line_with(self, text):
        return self.lines[self.place_of(text)[1]]

    def place_of(self, text):
        """Below the title bar, which repeats what is selected."""
        lines = self.lines
        places = [(x.index(text), y) for y, x in enumerate(lines) if y and text in x]
        assert places, f"no {text!r} in\n{self.text}"
        return places[0]

    def style_of(self, text):
        return next(each.style for strip in self.strips for each in strip if text in each.text)


@asynccontextmanager
async def inspector(
    source,
    *,
    size=(80, 24),
    depth=Depth.MANY,
    game=None,
    against=None,
    release=None,
    at=None,
    settled=True,
):
    paths = [str(path) for path in (source, against) if path]
    session = Session(Request(paths, over(game, release=RELEASES.get(release, release))))
    app, thresholds = Oniscope(session, at, depth=depth), gc.get_threshold()
    async with app.run_test(size=size) as pilot:
        screen = Screen(app, pilot)
        if settled:
            await screen.settle()
        yield screen
    gc.set_threshold(*thresholds)  # the app's own would slow every later test of this process
