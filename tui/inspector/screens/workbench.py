"""The panes of the main screen: what is selected, which dock is open, and where the focus is."""

from __future__ import annotations

from typing import NamedTuple

from textual.app import ComposeResult
from textual.geometry import Size
from textual.reactive import Reactive
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Tree

from oni.errors import OniError
from tui.inspector.docks.base import Dock
from tui.inspector.keys import Bound, bindings_of, hints
from tui.inspector.messages import Go, Preview
from tui.inspector.model.outline import Trail
from tui.inspector.model.session import Selection, Session
from tui.inspector.pacing import when_idle
from tui.inspector.views.base import View
from tui.inspector.views.choose import failed, view_for
from tui.inspector.widgets.containers import Panes, SteadyFooter, Switcher, unscrolled
from tui.inspector.widgets.facts import FactsPane
from tui.inspector.widgets.title import TitleBar
from tui.inspector.widgets.tree import OutlineTree

NARROW, WIDE, SHORT = 110, 170, 34
_TREE, _WIDE_TREE, _FACTS, _WIDE_FACTS = 28, 40, 23, 32  # columns
_FACT_ROWS, _CRAMPED_DOCK = 6, 10


class Visit(NamedTuple):
    selection: Selection
    focus: Widget | None
    before_docks: Visit | None = None


class Workbench(Screen[None], inherit_bindings=False):
    AUTO_FOCUS = None
    virtual_size = unscrolled()
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)  # the panes repaint themselves
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (NARROW, "-usual")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (SHORT, "-tall")]  # noqa: RUF012

    def __init__(self, session: Session, first: Selection, *, is_entered: bool) -> None:
        super().__init__()
        self.session = session
        self.history: list[Visit] = []
        self.docks: list[Dock] = []  # the last is the one that shows
        self._selection, self._starts_entered = first, is_entered
        self._is_showing_other = False  # whether the view is a dock's, and not the selection's
        self._before_docks: Visit | None = None
        self._due: object = None
        self._hints: dict[Widget, object] = {}
        self._views: dict[type[View], View] = {}
        self.view = self._prepared(first)
        self.title_bar = TitleBar(session, self._title)
        self.outline = OutlineTree(session)
        self._switcher = Switcher(self.view, initial=self.view.id)
        self._metrics = FactsPane(session.look, lambda: self.view.metrics(), "Metrics")
        self._hashes = FactsPane(session.look, self.all_hashes, "Hashes")
        self._facts = Panes(self._metrics, self._hashes, id="facts")
        self._body = Panes(self.outline, Panes(self._switcher, self._facts, id="main"), id="body")
        self._dock_area = Panes(id="docks")

    def compose(self) -> ComposeResult:
        yield from (self.title_bar, self._body, self._dock_area)
        yield SteadyFooter(compact=True, show_command_palette=False)

    def on_mount(self) -> None:
        self.replant(keep_open=False)
        self.outline.reveal(self._selection.trail)
        self.focus_on(self.view.lead if self._starts_entered else self.outline)

    def replant(self, *, keep_open: bool) -> None:
        """Make the tree anew, for sources that are."""
        source = self.session.sources[0]
        self.outline.border_title = "Levels" if source.oni and source.oni.levels else "Files"
        self.outline.rebuild(keep_open=keep_open)
        for key in () if keep_open else list(self.session.root.children)[: 1 if source.oni else 8]:
            self.outline.open((key,))

    # The selection

    @property
    def selection(self) -> Selection:
        """With the address that the view's own cursor has come to."""
        is_own = self._due is None and not self._is_showing_other and self._selection.address
        return self._selection._replace(address=self.view.address) if is_own else self._selection

    def _title(self) -> str:
        node = self.session.node(self._selection.trail)
        return self.view.address or (node.name(self.session.encoding.show) if node else "")

    def all_hashes(self) -> dict[str, str]:
        return (self.dock.hashes() if self.dock else {}) | self.view.hashes()

    def _prepared(self, subject: object) -> View:
        def shown(kind: type[View], what: object) -> View:
            view = self._views.get(kind) or kind(self.session)
            view.show(what)
            return self._views.setdefault(kind, view)

        if not isinstance(subject, Selection):
            from tui.inspector.views.change import ChangeView

            return shown(ChangeView, subject)
        self.session.side = subject.side
        try:
            return shown(*view_for(self.session, subject))
        except OniError as error:
            return shown(*failed(self.session, error, subject.address))

    def select(self, subject: object) -> None:
        """Its view follows once the keys have all been taken."""
        self._due = subject
        if isinstance(subject, Selection):
            self._selection = subject
        when_idle(self, self.show_selection)

    async def show_selection(self) -> None:
        subject, self._due = self._due, None
        if subject is None:
            return
        had_focus, self._is_showing_other = self.is_entered, not isinstance(subject, Selection)
        if self.outline.trail != self._selection.trail:
            self.outline.reveal(self._selection.trail)
        self.view = view = self._prepared(subject)
        if not view.is_attached:
            await self._switcher.add_content(view)
        self._switcher.current = view.id
        self._arrange(self.focused)
        if had_focus:
            self.focus_on(view.lead)
        self.redraw()

    def on_tree_node_highlighted(self, event: Tree.NodeHighlighted[Trail]) -> None:
        if self.outline.trail != self._selection.trail or self._is_showing_other:
            self.select(self.session.selection_of(self.outline.trail))

    def on_preview(self, preview: Preview) -> None:
        if self.is_in_dock:  # a key in the same burst may have left it
            self.select(preview.subject)

    async def on_go(self, go: Go) -> None:
        await self.go(go.selection)

    async def go(self, selection: Selection) -> None:
        self.history.append(Visit(self.selection, self.focused, self._before_docks))
        self.session.look.pixels_only = False  # which would hide the text and its fault
        self._before_docks = None
        self.select(selection)
        await self.show_selection()
        self.focus_on(self.view.lead)

    async def return_to(self, visit: Visit) -> None:
        self.select(visit.selection)
        await self.show_selection()
        if self.dock and visit.focus and self.dock in visit.focus.ancestors:
            self._before_docks = visit.before_docks
            self.focus_on(self.dock.lead)
        else:
            self.focus_on(self.outline if visit.focus is self.outline else self.view.lead)

    # Docks

    @property
    def dock(self) -> Dock | None:
        return self.docks[-1] if self.docks else None

    async def open_dock(self, dock: Dock, *, over: bool = False) -> None:
        if not self.is_in_dock:
            self._before_docks = Visit(self.selection, self.focused)
        for other in self.docks:
            other.display = False
        old, self.docks = [] if over else self.docks, [*(self.docks if over else ()), dock]
        if not dock.is_attached:
            await self._dock_area.mount(dock)
        dock.display = True
        self.focus_on(dock.lead)
        for other in old:
            if other is not dock:
                self.discard(other)

    async def on_dock_open(self, event: Dock.Open) -> None:
        await self.open_dock(event.dock, over=True)

    def discard(self, dock: Dock) -> None:
        dock.display = False
        if not dock.is_kept:
            dock.remove()

    async def close_dock(self) -> None:
        """A selection that was only previewed gives way to the one from before."""
        had_focus, closed = self.is_in_dock, self.docks.pop()
        if self.dock:
            self.dock.display = True
            self.focus_on(self.dock.lead)
        elif had_focus:
            await self.return_to(self._before_docks or Visit(self._selection, self.outline))
        self.discard(closed)
        self.redraw()

    # The focus, and the room that follows from it

    @property
    def is_entered(self) -> bool:
        return self.focused is not None and self._switcher in self.focused.ancestors

    @property
    def is_typing(self) -> bool:
        return self.focused is not None and self.focused.check_consume_key("q", "q")

    @property
    def is_in_dock(self) -> bool:
        return self.focused is not None and self._dock_area in self.focused.ancestors

    def focus_on(self, widget: Widget) -> None:
        self._arrange(widget)
        self.set_focus(widget, scroll_visible=False)
        self.redraw()
        self.call_after_refresh(self._show_keys)  # how many fit is known once it is laid out

    def on_enter_view(self) -> None:
        self.focus_on(self.view.lead)

    def on_changed(self) -> None:
        if self.is_entered and self.focused is not self.view.lead:
            self.focus_on(self.view.lead)
        self.redraw()

    def on_descendant_focus(self) -> None:
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        when_idle(self, self._redraw)

    def _redraw(self) -> None:
        self._arrange(self.focused)
        for part in self.title_bar, self.view, self._metrics, self._hashes, self.dock:
            if part is not None:
                part.redraw()
        self._show_keys()

    def _arrange(self, focused: Widget | None) -> None:
        """On a small screen, what has the focus gets the room.

        All is worked out from the screen's size, so that one pass of layout is enough.
        """
        inside, (width, height) = focused.ancestors if focused else [], self.app.size
        is_narrow, is_cramped = width < NARROW, self._dock_area in inside and height < SHORT
        rows, dock_rows = height - 2, 0
        if self.dock and (is_cramped or height >= SHORT):
            cramped_rows = rows if self.dock.fills_small_screens else _CRAMPED_DOCK
            dock_rows = cramped_rows if is_cramped else self.dock.usual_rows
        self._dock_area.styles.height, self._dock_area.display = dock_rows, dock_rows > 0
        self._body.display = dock_rows < rows
        self.outline.display = not is_narrow or focused in (self.outline, None)
        self._facts.display = not (is_cramped and is_narrow)
        self.outline.styles.width = tree = _WIDE_TREE if width >= WIDE else _TREE
        facts = Size(_WIDE_FACTS if width >= WIDE else _FACTS, 0)
        facts = Size(0, _FACT_ROWS * self._facts.display) if is_narrow else facts
        self._facts.styles.width = facts.width or "1fr"
        self._facts.styles.height = facts.height or "1fr"
        room = Size(width - tree * self.outline.display, rows - dock_rows) - facts
        self.view.fit_panes(room, is_entered=self._switcher in inside)

    def keys_here(self) -> list[Bound]:
        """Of the focused pane and what holds it. From the tree, the view's own work too."""
        keys = bindings_of((self.focused or self.outline).ancestors_with_self[:-2])
        if self.focused is self.outline:
            taken = {binding.key for _, binding in keys} | {"escape"}
            of_view = bindings_of(self.view.lead.ancestors_with_self[:-2])
            keys += (each for each in of_view if each[1].key not in taken)
        return keys

    def _show_keys(self) -> None:
        keys = self.keys_here()
        frames: dict[Widget, list[Bound]] = {self.view.lead: keys}
        if self.dock and self.is_in_dock:
            frames = {self.dock.frame: [*keys, *self.dock_keys()]}
        elif self.focused is self.outline:
            own = [each for each in keys if each[0] is self.outline]
            frames = {self.outline: own, self.view.lead: [x for x in keys if x not in own]}
        for frame in {*self._hints, *frames}:
            line = hints(frames.get(frame, ()))
            if self._hints.get(frame, []) != line:
                frame.border_subtitle = self.session.look.text(line) if line else None
            self._hints[frame] = line
            if not line:
                del self._hints[frame]

    def forget_hints(self) -> None:
        """They are in the inks of the theme before."""
        self._hints = dict.fromkeys(self._hints)
        self.redraw()

    def dock_keys(self) -> list[Bound]:
        return [each for each in bindings_of([self]) if each[1].key == "escape"]
