"""Taking new sources, after a save or when others are opened, and keeping the user's place."""

from __future__ import annotations

import gc
from dataclasses import dataclass
from typing import TYPE_CHECKING

from textual.message import Message

from oni.errors import OniError
from oni.opening import Source
from tui.inspector.messages import tell
from tui.inspector.model.opening import first_selection, surviving
from tui.inspector.model.reloading import NotWatchingError, Reloader
from tui.inspector.model.session import Selection, Session
from tui.inspector.screens.workbench import Visit, Workbench
from tui.request import Request

if TYPE_CHECKING:
    from tui.inspector.live.box import LiveBox

_TIDY_SECONDS = 0.8  # after the new verdict is out


@dataclass
class Opened(Message):
    request: Request
    sources: list[Source] | OniError
    is_reload: bool = False


class Reopening(Workbench):
    def __init__(self, session: Session, first: Selection, *, is_entered: bool) -> None:
        super().__init__(session, first, is_entered=is_entered)
        self._live: LiveBox | None = None
        self._last_fault: int | None = None
        self._reloader: Reloader | None = None
        self._stands_for: dict[str, Selection] = {}  # what one save lost, the next may bring back

    def on_unmount(self) -> None:
        if self._reloader:
            self._reloader.stop()

    def _watch(self) -> None:
        if self._reloader:
            self._reloader.stop()
        request = self.session.request

        def report(sources: list[Source] | OniError) -> None:
            self.post_message(Opened(request, sources, is_reload=True))

        self._reloader = Reloader(request, self.session.sources, report)

    def _take(self, request: Request, sources: list[Source]) -> None:
        self.post_message(Opened(request, sources))

    async def on_opened(self, opened: Opened) -> None:
        session, sources = self.session, opened.sources
        before = session.request
        if opened.is_reload and opened.request._replace(whole=before.whole) != before:
            return  # of what was open before
        if self.title_bar.is_stale:
            self.app.clear_notifications()  # which said why
        self.title_bar.is_stale = isinstance(sources, OniError)
        if isinstance(sources, OniError):
            is_final = isinstance(sources, NotWatchingError)
            tell(
                self.app, sources if is_final else OniError(f"{sources}; waiting for the next save")
            )
            self.redraw()
            return
        here, position = self.selection, self.view.position
        is_same = opened.request.paths[0] == before.paths[0] and len(sources) >= len(before.paths)
        session.take(before if opened.is_reload else opened.request, sources)
        self.set_timer(_TIDY_SECONDS, gc.collect)  # the old sources are full of cycles
        self.replant(keep_open=is_same)
        if is_same:
            await self._select_again(here, position)
        else:
            await self._start_over()
        for dock in {*self.docks, *filter(None, [self._live])}:
            dock.reread()
        if not opened.is_reload:
            self._watch()
            if opened.request.paths[1:] and opened.request.paths != before.paths:
                await self.run_action("differences")

    async def _select_again(self, here: Selection, position: int) -> None:
        wanted = self._stands_for.get(here.address, here)
        found = surviving(self.session, wanted)
        if found.address != wanted.address:
            found = surviving(self.session, here)
        self.select(found)
        await self.show_selection()
        self.outline.reveal(found.trail)
        if found.address not in (wanted.address, here.address):
            self.view.return_to(position)
        self._stands_for = {self.view.address: wanted} if wanted.address else {}

    async def _start_over(self) -> None:
        self.focus_on(self.outline)
        for dock in {*self.docks, *filter(None, [self._live])}:
            await dock.remove()
        self.docks, self.history, self._live, self._last_fault = [], [], None, None
        self.session.typed = ""
        self.refresh_bindings()
        await self.return_to(Visit(first_selection(self.session), self.outline))
