"""What docks under the selection, and the list that most docks are."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.message import Message
from textual.widget import Widget

from oni.errors import OniError
from tui.drawing.rows import LazyRows, Row, column_widths, in_columns, meter, muted, row
from tui.inspector.keys import Key
from tui.inspector.messages import Go, Preview
from tui.inspector.model.jobs import Job
from tui.inspector.model.session import Selection, Session
from tui.inspector.model.takeaways import Giver
from tui.inspector.widgets.containers import Panes
from tui.inspector.widgets.rows import Picker, Rows

T = TypeVar("T")
_MEASURED = 100  # rows round the cursor, for the widths of the columns


class Dock(Giver, Panes):
    is_kept = False  # whether it stays mounted, with what it holds, once it is closed
    fills_small_screens = False
    usual_rows = 14

    @dataclass
    class Open(Message):
        """Lay another dock over this one, until Esc."""

        dock: "Dock"

    def __init__(self, session: Session) -> None:
        super().__init__(classes="pane")
        self.session = session
        self._title = ""

    @property
    def lead(self) -> Widget:
        raise NotImplementedError

    @property
    def frame(self) -> Widget:
        """The one whose border shows its keys."""
        return self

    def set_title(self, title: str) -> None:
        if title != self._title:
            self._title, self.border_title = title, self.session.look.text(row(title))

    def redraw(self) -> None:
        for pane in self.query(Rows):
            pane.redraw()

    def reread(self) -> None:
        """The files have been read again."""


class _List(Picker):
    @property
    def is_active(self) -> bool:
        """A text box above it may have the focus, and still the arrows move here."""
        return isinstance(self.parent, Widget) and self.parent.has_focus_within


class Listing(Dock, Generic[T]):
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
        self.list = _List(session.look, self._rows, self._count, framed=False)
        self._previewed: object = None

    def compose(self) -> ComposeResult:
        yield self.list
        if self.detail_rows:
            details = Rows(self.session.look, self._detail_rows, id="details", framed=False)
            details.styles.height = self.detail_rows + 1
            yield details

    @property
    def lead(self) -> Widget:
        return self.list

    def job(self) -> Job[Any] | None:
        """The work that the items wait for."""
        return None

    def items(self) -> Sequence[T]:
        raise NotImplementedError

    def cells(self, item: T) -> list[Row]:
        raise NotImplementedError

    def heading(self, width: int) -> list[Row]:
        return []

    def details(self, item: T, width: int) -> list[Row]:
        return []

    def target(self, item: T) -> Selection | None:
        """What the row points at."""
        return None

    def preview_of(self, item: T) -> object:
        return self.target(item)

    async def choose(self, item: T) -> None:
        if selection := self.target(item):
            self.post_message(Go(selection))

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

    def restart(self) -> None:
        self.list.index = 0
        self.redraw()

    def redraw(self) -> None:
        super().redraw()
        self.preview()

    def preview(self) -> None:
        item = self.selected if self.has_focus_within else None
        if item is not None and item is not self._previewed and (subject := self.preview_of(item)):
            self.post_message(Preview(subject))
        self._previewed = item

    def on_picker_moved(self) -> None:
        self.redraw()

    async def on_picker_chosen(self) -> None:
        await self.run_action("choose")

    def action_move(self, rows: int) -> None:
        self.list.action_move(rows)

    def action_move_pages(self, pages: int) -> None:
        self.list.action_move_pages(pages)

    async def action_choose(self) -> None:
        if job := self.job():
            await job.finished()
        if (item := self.selected) is not None:
            await self.choose(item)

    def _rows(self, width: int, height: int) -> Sequence[Row]:
        above, job, items = self.heading(width)[: max(1, height // 2)], self.job(), self.items()
        self.list.pinned = len(above)
        if job and not job.future.done():
            percent = round(100 * job.fraction)
            return [*above, [muted("reading  "), *meter(percent, 100, 20), muted(f" {percent}%")]]
        if not items:
            return [*above, row(muted(self.nothing))]
        start = max(0, self.list.index // _MEASURED * _MEASURED - height)
        sample = items[start : start + _MEASURED + 2 * height]
        widths = column_widths(map(self.cells, sample), width)

        def line(index: int) -> Row:
            at = index - len(above)
            return above[index] if at < 0 else in_columns(self.cells(items[at]), widths)

        return LazyRows(len(above) + len(items), line)

    def _detail_rows(self, width: int, height: int) -> list[Row]:
        return [] if (item := self.selected) is None else self.details(item, width)
