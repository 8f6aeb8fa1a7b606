"""The panes of the main screen, placed and focused as the state says."""

from textual.app import ComposeResult
from textual.geometry import Offset, Size, clamp
from textual.widget import Widget

from tui.drawing.rows import Row
from tui.inspector.docks.base import Dock
from tui.inspector.keys import Bound, bindings_of, hints
from tui.inspector.model.session import Session
from tui.inspector.model.state import Focus
from tui.inspector.screens.stacks import DockStack, ViewStack
from tui.inspector.views.base import View
from tui.inspector.widgets.containers import Panes
from tui.inspector.widgets.facts import FactsPane
from tui.inspector.widgets.tree import OutlineTree

NARROW, SHORT = 110, 34
_ROOM_FOR_THREE = 140  # columns for a tree that shows its names, the view and the facts
_TREE, _FACTS = (28, 46), (23, 32)  # the fewest and the most columns
_FACT_ROWS, _NARROW_FACT_ROWS, _CRAMPED_DOCK = 7, 6, 10


class Workbench(Panes):
    """The tree, the view with its facts, and the dock."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.outline = OutlineTree(session)
        self._views, self._docks = ViewStack(session), DockStack(session)
        self._metrics = FactsPane(session.look, lambda: self.view.metrics(), "Metrics")
        self._hashes = FactsPane(session.look, self.hashes, "Hashes")
        self._facts = Panes(self._metrics, self._hashes, id="facts")
        self._main = Panes(self._views, self._facts, id="main")
        self._body = Panes(self.outline, self._main, id="body")
        self._hints: dict[Widget, tuple[Row, bool]] = {}  # on each border, and for which theme

    def compose(self) -> ComposeResult:
        yield from (self._body, self._docks)

    @property
    def view(self) -> View:
        return self._views.view

    @property
    def dock(self) -> Dock | None:
        return self._docks.dock

    @property
    def pane_with_focus(self) -> Widget:
        """The widget that the state gives the focus to."""
        focus = self._session.state.focus
        if focus is Focus.DOCK and self.dock:
            return self.dock.default_focus
        return self.view.default_focus if focus is Focus.VIEW else self.outline

    def part_at(self, point: Offset) -> Focus | None:
        """Return the part that is at a place on the screen."""
        parts = {Focus.TREE: self.outline, Focus.VIEW: self._views, Focus.DOCK: self._docks}
        return next(
            (focus for focus, part in parts.items() if part.region.contains_point(point)), None
        )

    def hashes(self) -> dict[str, str]:
        """Return the hashes in sight. The dock's come first, and replace any of the same name."""
        own = self.dock.hashes() if self.dock else {}
        return own | self.view.hashes() | own

    async def follow_state(self, *, holds_preview: bool) -> None:
        """Show the dock and the view. With `holds_preview`, the view does not follow the list."""
        await self._docks.follow_state()
        state = self._session.state
        preview = self.dock.preview() if self.dock and state.focus is Focus.DOCK else None
        if preview != state.preview and not holds_preview:
            self._session.update(preview=preview)
        await self._views.follow_state()

    def share_out(self, room: Size) -> None:
        """Give each pane its size. On a small screen, what has the focus gets the room."""
        focus, (width, rows) = self._session.state.focus, room
        is_narrow, is_short = width < NARROW, self.app.size.height < SHORT
        is_beside = bool(self.dock and self.dock.replaces_view and focus is Focus.DOCK)
        self.set_class(is_beside, "-side-by-side")
        self._main.display = not is_beside
        if self.dock and is_beside:
            self._put_beside_tree(self.dock, room)
            return
        self._body.styles.width = "1fr"
        is_cramped, dock_rows = focus is Focus.DOCK and is_short, 0
        if self.dock and (is_cramped or not is_short):
            cramped_rows = rows if self.dock.fills_small_screens else min(rows, _CRAMPED_DOCK)
            dock_rows = cramped_rows if is_cramped else self.dock.usual_rows
        self._docks.styles.height, self._docks.display = dock_rows, dock_rows > 0
        if self.dock and dock_rows:
            self.dock.fit_panes(Size(width, dock_rows))
        self._body.display = dock_rows < rows
        self.outline.display = not is_narrow or focus is Focus.TREE
        is_stacked = is_narrow or (width < _ROOM_FOR_THREE and not is_short)
        share = width * 3 // 10 if is_stacked and not is_narrow else width // 4
        self.outline.styles.width = tree = clamp(share, *_TREE)
        is_crowded_out = is_cramped and is_narrow
        facts = self._place_facts(width, is_stacked=is_stacked, is_crowded_out=is_crowded_out)
        left = Size(width - tree * self.outline.display, rows - dock_rows) - facts
        self.view.fit_panes(left, is_entered=focus is Focus.VIEW)

    def _put_beside_tree(self, dock: Dock, room: Size) -> None:
        """Give a dock the place of the view and its facts. The tree stays if there is room."""
        tree = clamp(room.width // 5, *_TREE) if room.width >= NARROW else 0
        self._body.display = self.outline.display = tree > 0
        self._body.styles.width = self.outline.styles.width = tree
        self._docks.styles.height, self._docks.display = "1fr", True
        dock.fit_panes(room - Size(tree, 0))

    def _place_facts(self, width: int, *, is_stacked: bool, is_crowded_out: bool) -> Size:
        """Put the facts beside or under the view, and return what they take from its size."""
        for pane in self._metrics, self._hashes:
            pane.display = not (is_crowded_out or pane.is_empty)
        self._facts.display = self._metrics.display or self._hashes.display
        self._main.set_class(is_stacked, "-stacked")
        rows = _NARROW_FACT_ROWS if width < NARROW else _FACT_ROWS
        size = Size(0, rows) if is_stacked else Size(clamp(width // 6, *_FACTS), 0)
        self._facts.styles.width = size.width or "1fr"
        self._facts.styles.height = size.height or "1fr"
        return size if self._facts.display else Size(0, 0)

    def keys_here(self) -> list[Bound]:
        """Return the keys of the focused pane and what holds it. In the tree, the view's too."""
        keys = _keys_of(self.pane_with_focus)
        if self._session.state.focus is Focus.TREE:
            taken = {binding.key for _, binding in keys} | {"escape"}
            keys += (x for x in _keys_of(self.view.default_focus) if x[1].key not in taken)
        return keys

    def show_keys(self, closing: list[Bound]) -> None:
        """Write each pane's keys on its border. `closing` are those that close a dock."""
        keys, look, focus = self.keys_here(), self._session.look, self._session.state.focus
        frames: dict[Widget, list[Bound]] = {self.view.default_focus: keys}
        if self.dock and focus is Focus.DOCK:
            frames = {self.dock.frame: [*keys, *closing]}
        elif focus is Focus.TREE:
            own = [each for each in keys if each[0] is self.outline]
            frames = {self.outline: own, self.view.default_focus: [x for x in keys if x not in own]}
        wanted = {frame: (hints(bound), look.light) for frame, bound in frames.items()}
        for frame in self._hints.keys() - wanted.keys():
            frame.border_subtitle = None
        for frame, (line, _) in wanted.items():
            if self._hints.get(frame) != wanted[frame]:
                frame.border_subtitle = look.text(line) if line else None
        self._hints = wanted


def _keys_of(pane: Widget) -> list[Bound]:
    return bindings_of(
        node
        for node in pane.ancestors_with_self
        if isinstance(node, Widget) and node is not pane.screen
    )
