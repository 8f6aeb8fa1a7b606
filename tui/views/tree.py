"""The tree of levels, tags and instances."""

from collections.abc import Callable, Iterator, Sequence

from tui.drawing.rows import Row, muted, row, spread, words
from tui.keys import Key
from tui.outline import Node, roots
from tui.views.base import Host, View
from tui.widgets.scroller import Picker

Trail = tuple[str, ...]


class TreeView(View):
    def __init__(self, host: Host, moved: Callable[[], object]) -> None:
        super().__init__(host)
        self.title = "demo" if self.session.is_demo else self.session.source.path.resolve().name
        self._cursor = Picker(lambda: len(self._visible), moved)
        self._roots = roots(self.session)
        # Level 0 or the only folder starts open; so do archives, which hold few fonts.
        groups = [node for node in self._roots if node.opens]
        self._open: set[Trail] = {(node.key,) for node in groups[: 1 if self.session.is_oni else 8]}
        self._visible: list[tuple[Trail, Node]] = list(self._flattened((), self._roots))

    @property
    def path(self) -> Trail:
        return self._visible[self._cursor.index][0]

    @property
    def node(self) -> Node:
        return self._visible[self._cursor.index][1]

    def _flattened(self, parent: Trail, nodes: Sequence[Node]) -> Iterator[tuple[Trail, Node]]:
        for node in nodes:
            yield (path := (*parent, node.key)), node
            if path in self._open and node.opens:
                yield from self._flattened(path, node.children)

    def reload(self) -> None:
        path, self._roots = self.path, roots(self.session)
        self.reveal(path)

    def reveal(self, path: Sequence[str]) -> None:
        """Put the cursor there, or on the nearest ancestor that exists."""
        lineage = {tuple(path[:depth]) for depth in range(1, len(path) + 1)}
        self._open |= lineage - {tuple(path)}
        self._visible = list(self._flattened((), self._roots))
        found = [index for index, (own, _) in enumerate(self._visible) if own in lineage]
        self._cursor.index = found[-1] if found else 0

    def keys(self) -> list[Key]:
        return [
            Key("enter", self._enter, "open or close a group, or go into the selection", "open"),
            Key("right l", self._right, "open"),
            Key("left h", self._left, "close, or go to the parent"),
            *self._cursor.keys(),
        ]

    def _toggle(self) -> None:
        self._open ^= {self.path}
        self.reveal(self.path)

    def _enter(self) -> None:
        node = self.node
        if node.opens and (
            node.address is None or (node.is_family and self.path not in self._open)
        ):
            self._toggle()
        else:
            self.host.focus_detail()

    def _right(self) -> None:
        if not self.node.opens:
            self.host.focus_detail()
        elif self.path in self._open:
            self._cursor.move(1 if self.node.children else 0)
        else:
            self._toggle()

    def _left(self) -> None:
        if self.path in self._open and self.node.opens:
            self._toggle()
        elif len(self.path) > 1:
            self.reveal(self.path[:-1])
            self._cursor.move(0)

    def draw(self, width: int, height: int) -> list[Row]:
        return self._cursor.draw(self._row, width, height)

    def _row(self, index: int, width: int) -> Row:
        path, node = self._visible[index]
        label = node.label()
        marker = muted(("▾ " if path in self._open else "▸ ") if node.opens else "  ")
        if node.error:
            marker, label = ("✗ ", "error"), row((words(label), "error"))
        count = [] if node.count is None else [muted(f"{node.count:,}")]
        return spread([(" " * (len(path) - 1), ""), marker, *label], count, width)
