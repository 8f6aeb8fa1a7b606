"""The real app under Textual's Pilot, read as the text on its screen."""

import asyncio
import time
from contextlib import asynccontextmanager

from textual import events
from tui.app import Oniscope
from tui.session import Session
from tui.workspace import Workspace

from oni.release import DEFAULT_RELEASE, RELEASES
from oni.ta.line import WINDOWS_1252
from tui.drawing.inks import Depth
from tui.request import Request


def workspace(source, *, game=None, against=None, release=None, at=None):
    request = Request([str(path) for path in (source, against) if path], game and str(game))
    session = Session(request, RELEASES[release] if release else DEFAULT_RELEASE, WINDOWS_1252)
    return Workspace(session, at)


class Screen:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    async def press(self, *keys):
        """All in one burst, as they arrive over ssh. A key is a character or Textual's name."""
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await self.settle()

    async def type(self, text):
        await self.press(*text)

    async def settle(self):
        await self.pilot.pause()
        while self.app.workspace.session.jobs.pending:
            await asyncio.sleep(0.005)
            await self.pilot.pause()
        await self.pilot.pause()

    async def wait_for(self, text, seconds=10):
        deadline = time.monotonic() + seconds
        while text not in self.text:
            assert time.monotonic() < deadline, f"no {text!r} in\n{self.text}"
            await asyncio.sleep(0.05)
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
        return " ".join(self.text.translate(dict.fromkeys(map(ord, "┃│▐"), " ")).split())

    @property
    def address(self):
        return self.app.workspace.detail.address

    def line_with(self, text):
        return next(line for line in self.lines if text in line)

    def style_of(self, text):
        return next(each.style for strip in self.strips for each in strip if text in each.text)


@asynccontextmanager
async def inspector(source, *, size=(80, 24), depth=Depth.MANY, **options):
    app = Oniscope(workspace(source, **options), depth=depth)
    async with app.run_test(size=size) as pilot:
        screen = Screen(app, pilot)
        await screen.settle()
        yield screen
