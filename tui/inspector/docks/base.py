"""What docks under the selection, and the list that most docks are."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.geometry import Size
from textual.widget import Widget

from oni.errors import OniError
from tui.drawing.rows import LazyRows, Row, column_widths, in_columns, meter, muted, row
from tui.inspector.keys import Key
from tui.inspector.model.caching import keep_last
from tui.inspector.model.exports import Exportable
from tui.inspector.model.jobs import Job
from tui.inspector.model.session import Session
from tui.inspector.model.state import Selection
from tui.inspector.widgets.containers import Panes
from tui.inspector.widgets.rows import Picker, Rows
from tui.request import Request

if TYPE_CHECKING:
    from oni.verify.diff import Change

T = TypeVar("T")
_MEASURED = 100  # rows round the cursor, for the widths of the columns


class Dock(Exportable, Panes):
    """What opens under the view: a list, the selection's bytes, or the live box."""

    fills_small_screens = False
    replaces_view = False  # while it has the focus
    usual_rows = 14

    def __init__(self, session: Session) -> None:
        super().__init__(classes="pane")
        self.session = session
        self._title = ""
        self._sources = session.sources

    @property
    def default_focus(self) -> Widget:
        """The pane that takes the focus."""
        raise NotImplementedError

    @property
    def frame(self) -> Widget:
        """The pane whose border shows its keys."""
        return self

    @property
    def typed(self) -> str:
        """The game text that is being typed in it, if any."""
        return ""

    def set_title(self, title: str) -> None:
        if title != self._title:
            self._title, self.border_title = title, self.session.look.text(row(title))

    def fit_panes(self, room: Size) -> None:
        """Size its panes for the room that it has, with its border."""

    def job(self) -> Job[Any] | None:
        """Return the work that its content waits for, if any. Keys wait for it too."""
        return None

    def preview(self) -> Selection | Change | None:
        """Return what the view shows while this has the focus, if not the selection."""
        return None

    def follow_state(self) -> None:
        """Catch up with the state, just before it is drawn."""
        if self._sources is not self.session.sources:
            self._sources = self.session.sources
            self.reread()

    def reread(self) -> None:
        """Let go of what it holds from the sources, which have been opened again."""


class _List(Picker):
    @property
    def is_active(self) -> bool:
        """Whether the dock has the focus. The arrows move here even if a text box has that."""
        return isinstance(self.parent, Widget) and self.parent.has_focus_within


class Listing(Dock, Generic[T]):
    """A dock that lists items in columns, each of which may lead somewhere."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Key("enter", "choose", "go", tooltip="go to the selected row", priority=True),
        Key("up", "move(-1)", priority=True),
        Key("down", "move(1)", priority=True),
        Key("pageup", "move_pages(-1)", priority=True),
        Key("pagedown", "move_pages(1)", priority=True),
    ]
    nothing = "nothing"
    detail_rows = 0

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.side = session.side
        self.list = _List(
            session.look,
            self._rows,
            self._count,
            moved=self.moved,
            chosen=self._choose_by_mouse,
            framed=False,
        )

    def compose(self) -> ComposeResult:
        yield self.list
        if self.detail_rows:
            details = Rows(self.session.look, self._detail_rows, id="details", framed=False)
            details.styles.height = self.detail_rows + 1
            yield details

    @property
    def default_focus(self) -> Widget:
        return self.list

    def items(self) -> Sequence[T]:
        raise NotImplementedError

    def cells(self, item: T) -> list[Row]:
        """Return an item's row, column by column."""
        raise NotImplementedError

    def heading(self, width: int) -> list[Row]:
        """Return the rows that stay above the items."""
        return []

    def details(self, item: T, width: int) -> list[Row]:
        """Return the rows under the list, for the selected item."""
        return []

    def target(self, item: T) -> Selection | None:
        """Return what an item leads to."""
        return None

    def choose(self, item: T) -> None:
        """Do what Enter does on an item."""
        if selection := self.target(item):
            self.session.navigator.go(selection)

    def moved(self) -> None:
        """Follow a move of the cursor. This is for a subclass."""

    def at(self, address: str | None) -> Selection | None:
        return self.session.selection_at(address, self.side) if address else None

    def _count(self) -> int:
        try:
            return len(self.items())
        except OniError:
            return 0  # the list says why

    @property
    def selected(self) -> T | None:
        return self.items()[self.list.index] if self._count() else None

    def preview(self) -> Selection | Change | None:
        return None if (item := self.selected) is None else self.target(item)

    def action_move(self, rows: int) -> None:
        self.list.action_move(rows)

    def action_move_pages(self, pages: int) -> None:
        self.list.action_move_pages(pages)

    def action_choose(self) -> None:
        if (item := self.selected) is not None:
            self.choose(item)

    def _choose_by_mouse(self) -> None:
        try:
            self.action_choose()
        except OniError as error:
            self.session.notify(error)

    def _rows(self, width: int, height: int) -> Sequence[Row]:
        above, job, items = self.heading(width)[: max(1, height // 2)], self.job(), self.items()
        self.list.pinned = len(above)
        if job and not job.future.done():
            job.is_watched, percent = True, round(100 * job.fraction)
            return [*above, [muted("reading  "), *meter(percent, 100, 20), muted(f" {percent}%")]]
        if not items:
            return [*above, row(muted(self.nothing))]
        start = max(0, self.list.index // _MEASURED * _MEASURED - height)
        widths = self._widths(
            items[start : start + _MEASURED + 2 * height], width, self.session.state.request
        )

        def line(index: int) -> Row:
            at = index - len(above)
            return above[index] if at < 0 else in_columns(self.cells(items[at]), widths)

        return LazyRows(len(above) + len(items), line)

    @keep_last
    def _widths(self, sample: Sequence[T], width: int, read_as: Request) -> list[int]:
        return column_widths(map(self.cells, sample), width)

    def _detail_rows(self, width: int, height: int) -> list[Row]:
        return [] if (item := self.selected) is None else self.details(item, width)
