"""A level, a tag, a package or any other group: a table of what it holds."""

from collections.abc import Sequence
from contextlib import suppress
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from oni.errors import NotFoundError, OniError
from tui.drawing.marks import counts_row
from tui.drawing.rows import LazyRows, Row, column_widths, in_columns, labelled, muted, row
from tui.inspector.keys import Key
from tui.inspector.model.nodes import Group, Node
from tui.inspector.model.outline import Trail
from tui.inspector.model.session import Session
from tui.inspector.model.state import Selection
from tui.inspector.views.base import View
from tui.inspector.widgets.rows import Picker

_MEASURED = 60  # rows, for the widths of the columns


class TableView(View):
    """A row for each child of a group."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Key("enter", "open", "open", tooltip="go to the selected row", priority=True)
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._trail: Trail = ()
        self._node: Node = session.root
        self._held: list[Node] = []
        self._notes: dict[Node, Row] = {}
        self._table = Picker(
            session.look,
            self._rows,
            lambda: len(self._held),
            moved=lambda: session.navigator.move_cursor(row=self._table.index),
            chosen=self.action_open,
        )

    def compose(self) -> ComposeResult:
        yield self._table

    def show(self, subject: Selection) -> None:
        if (node := self.session.node(subject.trail)) is None:
            raise NotFoundError("there is nothing here")
        self._held, self._notes = list(node.children.values()), {}
        if node.error:
            raise node.error
        self._trail, self._node, self._table.index = subject.trail, node, subject.row
        self._table.set_title(node.name(self.session.encoding.show))

    def metrics(self) -> dict[str, str]:
        return {**self._node.facts(), "rows": f"{len(self._held):,}"}

    def action_open(self) -> None:
        if self._held:
            trail = *self._trail, self._held[self._table.index].key
            self.session.navigator.go(self.session.selection_of(trail))

    def _rows(self, width: int, height: int) -> Sequence[Row]:
        preface = self._node.preface() if isinstance(self._node, Group) else []
        column = 2 + max((len(key) for key, _ in preface), default=0)
        above = [x for key, text in preface for x in labelled(key, row(text), width, column)]
        above = [*above[: height // 2], []] if above else []
        self._table.pinned = len(above)
        sample = [[*self._cells(node), row(" " * width)] for node in self._held[:_MEASURED]]
        widths = column_widths(sample, width)

        def line(index: int) -> Row:
            if index < len(above):
                return above[index]
            node = self._held[index - len(above)]
            return in_columns([*self._cells(node), self._note(node)], widths)

        return LazyRows(len(above) + len(self._held), line) or [row(muted("empty"))]

    def _cells(self, node: Node) -> list[Row]:
        count = "" if node.count is None else f"{node.count:>6,}"
        label = row(node.key)
        with suppress(OniError):
            label = node.label(self.session.encoding.show)
        return [
            label,
            row(muted(count)),
            counts_row(self.session.results.counts_at((*self._trail, node.key))),
        ]

    def _note(self, node: Node) -> Row:
        if node not in self._notes:
            try:
                if node.error:
                    raise node.error
                self._notes[node] = row(muted(node.note(self.session.encoding.show)))
            except OniError as error:
                self._notes[node] = row((f"✗ {error.problem or error}", "error"))
        return self._notes[node]
