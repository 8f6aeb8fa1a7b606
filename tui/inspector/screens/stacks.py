"""The two places whose content changes: one shows a view, and the other a dock."""

from oni.base.address import is_under
from oni.encoding.releases import Release
from oni.errors import OniError
from oni.opening import Source
from tui.inspector.docks.base import Dock
from tui.inspector.model.session import Session
from tui.inspector.model.state import Selection
from tui.inspector.views.base import View
from tui.inspector.views.choose import failed, view_for
from tui.inspector.widgets.containers import Panes
from tui.inspector.widgets.rows import Rows


class ViewStack(Panes):
    """Shows the view for the selection or the preview. Each kind of view is made only once."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._views: dict[type[View], View] = {}
        self._shown = self._subject
        self._read_as = self._reading
        self.view = self._prepared(is_reload=False)
        super().__init__(self.view)

    @property
    def _subject(self) -> object:
        return self._session.state.preview or self._session.state.selection

    @property
    def _reading(self) -> tuple[list[Source], Release]:
        """What, besides its subject, decides what a view shows."""
        return self._session.sources, self._session.release

    async def follow_state(self) -> None:
        """Show what the state calls for, unless it is shown already."""
        subject, state, before = self._subject, self._session.state, self.view
        # A selection that is made anew starts anew, even if it equals the last.
        is_same = subject == self._shown if state.preview else subject is self._shown
        if is_same and self._read_as == self._reading:
            return
        is_reload = is_same or self._read_as[0] is not state.sources
        address, position = before.address, before.position
        self._shown, self._read_as = subject, self._reading
        self.view = view = self._prepared(is_reload=is_reload)
        is_gone = address != view.address and is_under(address, view.address)
        if is_reload and view is before and is_gone:
            view.return_to(position)
            self._session.update(cursor=state.here._replace(address=view.address))
        if not view.is_attached:
            await self.mount(view)
        if view is not before:
            before.display, view.display = False, True

    def _prepared(self, *, is_reload: bool) -> View:
        session, state = self._session, self._session.state

        def shown(kind: type[View], subject: object) -> View:
            view = self._views.get(kind) or kind(session)
            for pane in () if is_reload else view.walk_children(Rows):
                pane.rewind()
            view.show(subject)
            return self._views.setdefault(kind, view)

        if state.preview and not isinstance(state.preview, Selection):
            from tui.inspector.views.change import ChangeView

            return shown(ChangeView, state.preview)
        try:
            return shown(*view_for(session, state.shown))
        except OniError as error:
            return shown(*failed(session, error, state.shown.address))


class DockStack(Panes):
    """Shows the last of the open docks, and keeps those that Backspace can come back to."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session

    @property
    def dock(self) -> Dock | None:
        """The one that shows."""
        docks = self._session.state.docks
        return docks[-1] if docks and isinstance(docks[-1], Dock) else None

    async def follow_state(self) -> None:
        """Mount the dock that shows, hide the others, and remove those that nothing leads to."""
        state, shown = self._session.state, self.dock
        kept: set[object] = {state.live_box, *state.docks}
        kept.update(*((*visit.docks, visit.live_box) for visit in state.history))
        for dock in list(self.children):
            dock.display = dock is shown
            if dock not in kept:
                await dock.remove()
        if shown:
            if not shown.is_attached:
                await self.mount(shown)
            shown.follow_state()
