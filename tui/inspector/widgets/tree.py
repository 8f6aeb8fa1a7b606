"""The tree of levels, tags and instances, with the marks of their problems."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import ClassVar

from textual import events
from textual.binding import BindingType

from oni.errors import OniError
from oni.templates.fonts import Family
from tui.drawing.marks import counts_row
from tui.drawing.rows import LazyRows, Row, muted, row, spread, width_of
from tui.inspector.keys import Key
from tui.inspector.model.caching import keep_last
from tui.inspector.model.navigation import ancestors
from tui.inspector.model.nodes import Node
from tui.inspector.model.outline import Trail
from tui.inspector.model.session import Session
from tui.inspector.model.state import Focus
from tui.inspector.widgets.rows import Picker

_INDENT = 2
_KEPT_ROWS = 256


class OutlineTree(Picker):
    """The expanded nodes as rows. Its cursor is the selection, and so is kept only in the state."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Key("enter", "choose", "open", tooltip="open or close a group, or go into the selection"),
        Key("right,l", "right", tooltip="open"),
        Key("left,h", "left", tooltip="close, or go to the parent"),
        Key("space,shift+space", "toggle_node"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session.look, self._rows, lambda: len(self._trails))
        self._session = session
        self._followed: object = None

    @property
    def _expanded(self) -> frozenset[Trail]:
        state = self._session.state
        return state.expanded | ancestors(state.shown.trail) if state.preview else state.expanded

    @property
    def _trails(self) -> list[Trail]:
        return self._flattened(self._session.root, self._expanded)[0]

    @keep_last
    def _flattened(
        self, root: Node, expanded: frozenset[Trail]
    ) -> tuple[list[Trail], dict[Trail, int]]:
        """Return the trail of each row, and the row of each trail."""

        def below(node: Node, trail: Trail) -> Iterator[Trail]:
            for key, child in node.children.items():
                yield (own := (*trail, key))
                if own in expanded:
                    yield from below(child, own)

        trails = list(below(root, ()))
        return trails, {trail: index for index, trail in enumerate(trails)}

    @property
    def _trail(self) -> Trail:
        return self._session.state.shown.trail

    @property
    def index(self) -> int:
        """The row of the selection, or -1 if that is not in the tree."""
        return self._flattened(self._session.root, self._expanded)[1].get(self._trail, -1)

    @index.setter
    def index(self, index: int) -> None:
        if (trail := self._trails[index]) != self._trail:
            self._session.navigator.select(self._session.selection_of(trail))
        self._followed = trail, False

    def before_showing(self) -> None:
        now = self._trail, self._session.state.preview is not None
        if self._followed != now and self.index >= 0:  # it was not the tree that moved
            self._followed = now
            self.turn_to(self.rows_of(self.index))
        super().before_showing()

    def _rows(self, width: int, height: int) -> Sequence[Row]:
        source, trails, expanded = self._session.sources[0], self._trails, self._expanded
        self.set_title("Levels" if source.oni and source.oni.levels else "Files")
        session = self._session
        problems = [session.results.problems(side).result for side in range(len(session.sources))]
        return self._kept_rows(trails, expanded, width, (problems, session.encoding, self._trail))

    @keep_last
    def _kept_rows(
        self, trails: list[Trail], expanded: frozenset[Trail], width: int, read_as: object
    ) -> Sequence[Row]:
        row_at = lru_cache(_KEPT_ROWS)(
            lambda at: self._row(trails[at], trails[at] in expanded, width)
        )
        return LazyRows(len(trails), row_at)

    def _row(self, trail: Trail, is_expanded: bool, width: int) -> Row:
        session = self._session
        if (node := session.node(trail)) is None:
            return []
        label = row(node.key)
        with suppress(OniError):
            label = node.label(session.encoding.show)
        sign = muted(("▾ " if is_expanded else "▸ ") if node.opens else "  ")
        if node.error:
            sign, label = ("✗ ", "error"), [(text, "error") for text, _ in label]
        left = [(" " * _INDENT * (len(trail) - 1), ""), sign, *label]
        count = [] if node.count is None else [muted(f"{node.count:,}")]
        has_room = width_of(left + count) < width
        marks = counts_row(session.results.counts_at(trail))
        return spread(left, marks or (count if has_room else []), width)

    def on_click(self, event: events.Click) -> None:
        """Open a group or select anything else. A second click goes into the selection."""
        event.prevent_default()
        x, y = self.row_at(event) or (0, -1)
        if (index := self.item_in(y)) is not None:
            self.move_to(index)
            if 0 <= x - _INDENT * (len(self._trail) - 1) < _INDENT and self._opens:
                self.action_toggle_node()
            elif event.chain == 1 + self._has_address:
                self.action_choose()

    @property
    def _opens(self) -> bool:
        node = self._session.node(self._trail)
        return bool(self._trail and node and node.opens)

    @property
    def _has_address(self) -> bool:
        return bool(self._session.selection_of(self._trail).address)

    @property
    def _is_expanded(self) -> bool:
        return self._trail in self._expanded

    def action_toggle_node(self) -> None:
        if self._opens:
            self._session.update(expanded=self._expanded ^ {self._trail})

    def action_choose(self) -> None:
        is_closed_family = Family.TAG in self._trail[-2:-1] and not self._is_expanded
        if self._opens and (is_closed_family or not self._has_address):
            self.action_toggle_node()
        else:
            self._session.navigator.focus_on(Focus.VIEW)

    def action_right(self) -> None:
        node = self._session.node(self._trail)
        if self._opens and not self._is_expanded:
            self.action_toggle_node()
        elif self._opens and node and node.children:
            self.action_move(1)
        else:
            self._session.navigator.focus_on(Focus.VIEW)

    def action_left(self) -> None:
        if self._is_expanded:
            self.action_toggle_node()
        elif parent := self._trail[:-1]:
            self.move_to(self._trails.index(parent))
