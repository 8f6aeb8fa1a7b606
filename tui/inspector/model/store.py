"""The inspector's state, the one way to change it, and what follows from it."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from oni import DEMO, Release
from oni.encoding.code_pages import Encoding
from oni.errors import NotFoundError, OniError
from oni.opening import Source
from oni.source.oni import OniSource
from tui.drawing.rows import muted, row
from tui.inspector.model.caching import keep_last
from tui.inspector.model.jobs import Jobs
from tui.inspector.model.nodes import Group, Node
from tui.inspector.model.outline import Outline, Trail
from tui.inspector.model.state import AGAINST, Selection, State
from tui.request import Request, release_of


class Store:
    """Holds the state. Every change goes through `update`, after which the screen is drawn."""

    def __init__(self, request: Request) -> None:
        sources = request.open()
        self._state = State(request, sources, sources[0].settings.ta_code_page)
        self.on_change: Callable[[], object] = lambda: None
        self.jobs = Jobs()

    @property
    def state(self) -> State:
        return self._state

    def update(self, **changes: Any) -> None:
        """Replace some fields of the state."""
        if "sources" in changes:
            self.jobs.forget()
        self._state = self._state._replace(**changes)
        self.on_change()

    def notify(self, news: str | OniError) -> None:
        """Tell the user something, until the next key."""
        self.update(news=news)

    # What is open

    @property
    def sources(self) -> list[Source]:
        return self._state.sources

    @property
    def side(self) -> int:
        """The index of the source that the view shows."""
        return self._state.shown.side

    @property
    def source(self) -> Source:
        return self.sources[self.side]

    @property
    def oni(self) -> OniSource:
        if self.source.oni is None:
            raise NotFoundError("this is for Oni's files")
        return self.source.oni

    @property
    def is_demo(self) -> bool:
        return self.sources[0].path == DEMO

    def is_ta(self, address: str) -> bool:
        """Return whether an address is Total Annihilation's. A folder may hold both games."""
        ta = self.source.ta
        return ta is not None and (not self.source.oni or ta.may_hold(address))

    # How bytes are read

    @property
    def release(self) -> Release:
        return release_of(self.sources)

    @property
    def code_page(self) -> Encoding:
        return self._state.code_page

    @property
    def encoding(self) -> Encoding:
        return self.release.encoding if self.source.oni else self.code_page

    # The tree

    @property
    def outlines(self) -> list[Outline]:
        """How each source is arranged as a tree."""
        return self._tree_of(self.sources)[0]

    @property
    def root(self) -> Node:
        """The node above the first source's nodes, and above one for the second source."""
        return self._tree_of(self.sources)[1]

    @keep_last
    def _tree_of(self, sources: list[Source]) -> tuple[list[Outline], Node]:
        outlines = list(map(Outline, sources))
        name = row(muted("against "), (sources[-1].path.resolve().name, "title"))
        against = [Group(AGAINST, name, lambda: outlines[1].roots)] if sources[1:] else []
        return outlines, Group("", [], lambda: [*outlines[0].roots, *against])

    def node(self, trail: Trail) -> Node | None:
        node: Node | None = self.root
        for key in trail:
            node = node and node.children.get(key)
        return node

    def selection_at(self, address: str, side: int | None = None) -> Selection:
        """Return the selection that shows an address, in the view's source if none is given."""
        side = self.side if side is None else side
        trail: Trail = ()
        with suppress(OniError):  # its view says what is wrong
            trail = self.outlines[side].trail(address)
        trail = (AGAINST,) * side + trail
        node = self.node(trail)
        if node is None:
            return Selection((AGAINST,) * side, address)
        return Selection(trail, "" if isinstance(node, Group) and trail[side:] else address)

    def selection_of(self, trail: Trail) -> Selection:
        node = self.node(trail)
        return Selection(trail, node.address if node else "")
