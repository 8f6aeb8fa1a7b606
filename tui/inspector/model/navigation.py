"""Moving about: what each kind of move does to the selection, the focus and the history."""

from __future__ import annotations

from oni.opening import Source
from tui.inspector.model.outline import Trail
from tui.inspector.model.starting import first_selection, surviving
from tui.inspector.model.state import Docked, Focus, Selection, Visit
from tui.inspector.model.store import Store
from tui.request import Request

_MOST_VISITS = 100
_TA_ROOTS_EXPANDED = 8


def ancestors(trail: Trail) -> frozenset[Trail]:
    """Return the trails of the nodes that must be expanded for this one to be seen."""
    return frozenset(trail[:depth] for depth in range(1, len(trail)))


class Navigator:
    """The changes of state that take the user from one place to another."""

    def __init__(self, store: Store) -> None:
        self._store = store

    # Within a source

    def select(self, selection: Selection, **changes: object) -> None:
        """Show a selection without leaving a way back, as a move in the tree does."""
        expanded = self._store.state.expanded
        if not (above := ancestors(selection.trail)) <= expanded:
            expanded |= above
        self._store.update(
            selection=selection, cursor=None, lost=None, preview=None, expanded=expanded, **changes
        )

    def move_cursor(self, address: str | None = None, row: int = 0) -> None:
        """Note where the view's own cursor has gone."""
        here = self._store.state.here
        moved = here._replace(address=here.address if address is None else address, row=row)
        self._store.update(cursor=moved, lost=None)

    def go(self, selection: Selection) -> None:
        """Jump into the view of a selection, so that Backspace comes back."""
        history = self._with_this_visit()
        # The pixels alone would hide the text and its problems.
        self.select(selection, focus=Focus.VIEW, history=history, pixels_only=False)

    def go_to(self, address: str) -> None:
        self.go(self._store.selection_at(address))

    def _with_this_visit(self) -> tuple[Visit, ...]:
        state = self._store.state
        visit = Visit(
            state.request,
            state.here,
            state.focus,
            state.docks,
            state.focus_under_docks,
            state.live_box,
        )
        return *state.history[1 - _MOST_VISITS :], visit

    def back(self) -> None:
        """Return to where the last jump started, which may be in another source."""
        store, state = self._store, self._store.state
        *history, visit = state.history
        if not visit.request.opens_the_same(state.request):
            request = visit.request.with_options(release=state.request.options.release)
            store.update(history=tuple(history))  # a source that is gone must not bar the way
            self._start_over(request, request.open())
            store.update(live_box=visit.live_box)
        self.select(
            surviving(store, visit.selection),
            focus=visit.focus,
            docks=visit.docks,
            focus_under_docks=visit.focus_under_docks,
            history=tuple(history),
        )

    def focus_on(self, focus: Focus) -> None:
        """Move the focus. Leaving a list that way is a jump to the row that it previews."""
        self._keep_preview()
        self._store.update(focus=focus)

    def _keep_preview(self) -> None:
        state = self._store.state
        if isinstance(state.preview, Selection):
            self.select(state.preview, history=self._with_this_visit())

    # Docks

    def open_dock(self, dock: Docked, *, over: bool = False) -> None:
        """Open a dock in place of the others, or `over` them until it is closed."""
        if not over:
            self._keep_preview()
        state = self._store.state
        under = state.focus_under_docks if state.focus is Focus.DOCK else state.focus
        docks = (*state.docks, dock) if over else (dock,)
        self._store.update(docks=docks, focus=Focus.DOCK, focus_under_docks=under)

    def close_dock(self, *, with_the_rest: bool = False) -> None:
        """Close the dock that shows. What it only previewed gives way to the selection."""
        state = self._store.state
        docks = () if with_the_rest else state.docks[:-1]
        focus = state.focus_under_docks if state.focus is Focus.DOCK else state.focus
        self._store.update(docks=docks, focus=Focus.DOCK if docks else focus, preview=None)

    # Between sources

    def start(self, address: str | None = None) -> None:
        """Show the source from its beginning, or go into the view of an address."""
        store = self._store
        roots = list(store.root.children)[: 1 if store.sources[0].oni else _TA_ROOTS_EXPANDED]
        store.update(expanded=frozenset((key,) for key in roots))
        first = store.selection_at(address) if address else first_selection(store)
        self.select(first, focus=Focus.VIEW if address else Focus.TREE)

    def open(self, request: Request, sources: list[Source]) -> None:
        """Show other sources. The user's place is kept if only a game or a second one is added."""
        before, history = self._store.state.request, self._with_this_visit()
        if list(request.paths[: len(before.paths)]) == list(before.paths):
            self.reload(request, sources)
        else:
            self._start_over(request, sources)
        self._store.update(history=history)

    def _start_over(self, request: Request, sources: list[Source]) -> None:
        self.select(
            Selection(()), request=request, sources=sources, failure=None, docks=(), live_box=None
        )
        self.start()

    def reload(self, request: Request, sources: list[Source]) -> None:
        """Take the same sources as they now are, and keep the user's place as far as it is left."""
        store, state = self._store, self._store.state
        news = None if state.failure else state.news  # which said why the last attempt failed
        store.update(request=request, sources=sources, failure=None, news=news)
        wanted = state.lost or state.here
        if (found := surviving(store, wanted)).address != wanted.address:
            found = surviving(store, state.here)
        self.select(found)
        store.update(lost=wanted if found.address != wanted.address else None)
