"""The tree of levels, tags and instances, with the marks of their faults."""

from contextlib import suppress
from typing import ClassVar

from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import BindingType
from textual.widgets import Tree
from textual.widgets.tree import TreeNode

from oni.errors import OniError
from tui.drawing.marks import counts_row
from tui.drawing.rows import fit, muted, row, spread
from tui.inspector.keys import Key
from tui.inspector.messages import EnterView
from tui.inspector.model.outline import Trail
from tui.inspector.model.session import Session

_TOGGLE = Style.from_meta({"toggle": True})


class OutlineTree(Tree[Trail]):
    """A node's data is its trail, so the tree holds on to nothing that a reload replaces."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Key("enter", "enter", "open", tooltip="open or close a group, or go into the selection"),
        Key("right,l", "right", tooltip="open"),
        Key("left,h", "left", tooltip="close, or go to the parent"),
        Key("up,k", "cursor_up"),
        Key("down,j", "cursor_down"),
        Key("shift+space", "toggle_node"),  # opening everything would read everything
    ]

    def __init__(self, session: Session) -> None:
        super().__init__("", (), classes="pane")
        self.show_root, self.show_guides, self.auto_expand, self.guide_depth = (
            False,
            False,
            False,
            2,
        )
        self._session = session
        self._by_trail: dict[Trail, TreeNode[Trail]] = {}

    @property
    def trail(self) -> Trail:
        return (self.cursor_node and self.cursor_node.data) or ()

    def rebuild(self, *, keep_open: bool) -> None:
        opened = [trail for trail, node in self._by_trail.items() if keep_open and node.is_expanded]
        with self.prevent(Tree.NodeHighlighted):
            self.unselect()
            self.clear()
        self._by_trail = {(): self.root}
        for trail in (), *opened:
            self.open(trail)

    def open(self, trail: Trail) -> None:
        branch, node = self._by_trail.get(trail), self._session.node(trail)
        if branch is None or node is None:
            return
        for key, child in node.children.items() if not branch.children else ():
            self._by_trail[*trail, key] = branch.add("", (*trail, key), allow_expand=child.opens)
        if not branch.is_expanded:
            with self.prevent(Tree.NodeExpanded):
                branch.expand()

    def reveal(self, trail: Trail) -> None:
        """Put the cursor there without a word to anyone."""
        for depth in range(len(trail)):
            self.open(trail[:depth])
        if trail and (branch := self._by_trail.get(trail)):
            _ = self.last_line  # numbers the lines
            with self.prevent(Tree.NodeHighlighted):
                self.move_cursor(branch)

    def relabel(self) -> None:
        self.notify_style_update()
        self.refresh()

    def on_resize(self) -> None:
        self.scroll_to_line(max(0, self.cursor_line))

    def on_tree_node_expanded(self, event: Tree.NodeExpanded[Trail]) -> None:
        self.open(event.node.data or ())

    def on_click(self, event: events.Click) -> None:
        """One click opens a group, and selects anything else; a second goes into it."""
        meta = event.style.meta
        branch = self.get_node_at_line(meta["line"]) if "line" in meta else None
        if branch and not meta.get("toggle") and event.chain == 1 + bool(self._address(branch)):
            self.move_cursor(branch)
            self.call_later(self.action_enter)

    def _address(self, branch: TreeNode[Trail]) -> str:
        return self._session.selection_of(branch.data or ()).address

    def action_enter(self) -> None:
        if (branch := self.cursor_node) is None:
            return
        is_family = branch.data is not None and "TSFF" in branch.data[-2:-1]
        if branch.allow_expand and (
            not self._address(branch) or (is_family and branch.is_collapsed)
        ):
            branch.toggle()
        else:
            self.post_message(EnterView())

    def action_right(self) -> None:
        if (branch := self.cursor_node) is None or not branch.allow_expand:
            self.post_message(EnterView())
        elif branch.is_collapsed:
            branch.expand()
        elif branch.children:
            self.action_cursor_down()
        else:
            self.post_message(EnterView())

    def action_left(self) -> None:
        if (branch := self.cursor_node) and branch.is_expanded:
            branch.collapse()
        elif branch and branch.parent is not self.root:
            self.move_cursor(branch.parent)

    def get_label_width(self, node: TreeNode[Trail]) -> int:
        return 1  # measuring each label would read each file

    def scroll_to_line(self, line: int, animate: bool = True) -> None:
        """Half a pane at a time, so that most keys repaint two rows and not all of them."""
        top, height = self.scroll_offset.y, self.scrollable_content_region.height
        if height and not top <= line < top + height:
            self.scroll_to(y=line - height // 2, animate=False, immediate=True, force=True)

    def scroll_to_node(self, node: TreeNode[Trail], animate: bool = True) -> None:
        self.scroll_to_line(node.line)

    def render_label(self, node: TreeNode[Trail], base_style: Style, style: Style) -> Text:
        trail, look = node.data or (), self._session.look
        if not trail or (own := self._session.node(trail)) is None:
            return Text()
        label, show = row(own.key), self._session.encoding.show
        with suppress(OniError):
            label = own.label(show)
        sign = muted(("▾ " if node.is_expanded else "▸ ") if node.allow_expand else "  ")
        if own.error:
            sign, label = ("✗ ", "error"), [(text, "error") for text, _ in label]
        marks = counts_row(self._session.counts_at(trail))
        count = [] if own.count is None else [muted(f"{own.count:,}")]
        width = max(4, self.scrollable_content_region.width - self.guide_depth * (len(trail) - 1))
        line = fit(spread([sign, *label], marks or count, width), width)
        if node is self.cursor_node:
            line = [(text, "cursor" if self.has_focus else "resting") for text, _ in line]
        text = look.text(line)
        if node.allow_expand:
            text.stylize(_TOGGLE, 0, 2)
        return text
