"""Line-API panes: they build only the rows in sight, and repaint only those that changed."""

from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import ClassVar

from rich.style import Style
from textual import events
from textual.binding import BindingType
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from oni.errors import OniError
from tui.drawing.look import Look
from tui.drawing.rows import Row, as_cursor, error_rows, fit, padded, width_of
from tui.inspector.keys import Key
from tui.inspector.pacing import when_idle
from tui.remedies import with_keys

Draw = Callable[[int, int], Sequence[Row]]  # from a width and a height; more rows than that scroll


class Rows(ScrollView, can_focus=False, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        Key("up,k", "move(-1)"),
        Key("down,j", "move(1)"),
        Key("pageup", "move_pages(-1)"),
        Key("pagedown", "move_pages(1)"),
        Key("home", "move_pages(-1000000)"),
        Key("end", "move_pages(1000000)"),
    ]

    def __init__(
        self, look: Look, draw: Draw, title: str = "", *, id: str | None = None, framed: bool = True
    ) -> None:
        super().__init__(id=id, classes="pane" if framed else None)
        self.look = look
        self.pinned = 0  # how many of the first rows stay in sight
        self._draw = draw
        self._shown: list[Row] = []
        self._ground = Style()
        self._shown_for: object = None
        self._title = ""
        self.set_title(title)

    def set_title(self, title: str) -> None:
        if title != self._title:
            self._title, self.border_title = title, self.look.text([(title, "")])

    @property
    def room(self) -> Size:
        return self.scrollable_content_region.size

    @property
    def is_active(self) -> bool:
        """Whether its cursor is the one that keys move."""
        return self.has_focus

    def action_move(self, rows: int) -> None:
        self._scroll_to_row(self.scroll_offset.y + rows)

    def action_move_pages(self, pages: int) -> None:
        self.action_move(pages * max(1, self.room.height - self.pinned))

    def _scroll_to_row(self, top: int) -> None:
        self.scroll_to(y=top, animate=False, immediate=True, force=True)

    def rewind(self) -> None:
        self._scroll_to_row(0)
        self.redraw()

    def reveal(self, rows: range) -> None:
        """Half a pane at a time, so that most keys repaint two rows and not all of them."""
        top, height = self.scroll_offset.y + self.pinned, self.room.height - self.pinned
        if rows.start < top or rows.stop > top + height:
            self._scroll_to_row(max(0, rows.start - self.pinned - max(0, height - len(rows)) // 2))

    def row_at(self, event: events.MouseEvent) -> tuple[int, int] | None:
        """The column and the row under the mouse."""
        if (offset := event.get_content_offset(self)) is None:
            return None
        return offset.x, offset.y + (self.scroll_offset.y if offset.y >= self.pinned else 0)

    def redraw(self) -> None:
        when_idle(self, self._repaint)

    def on_resize(self) -> None:
        self.refresh()  # forgets rows that were due at its old size, which may now be another's

    def on_focus(self) -> None:
        self.redraw()

    def on_blur(self) -> None:
        self.redraw()

    def _repaint(self) -> None:
        if not (self.is_attached and self.room.area):
            self._shown_for = None
            self.refresh()  # or Textual would bring it back with the rows that it had
            return
        before, was_for = self._shown, self._shown_for
        self._lay_out()
        if was_for != self._shown_for:
            self.refresh()
            return
        pairs = enumerate(zip(before, self._shown, strict=True))
        if changed := [self._difference(y, old, new) for y, (old, new) in pairs if old != new]:
            self.refresh(*changed)

    def _difference(self, y: int, old: Row, new: Row) -> Region:
        """Textual writes a row from the widget's left edge, so only its end can be spared."""
        ends = zip(reversed(old), reversed(new), strict=False)
        same = [span for span, _ in takewhile(lambda pair: pair[0] == pair[1], ends)]
        return Region(0, y, self.room.width - width_of(same), 1)

    def _lay_out(self) -> None:
        width, height = self.room
        try:
            rows = self._draw(width, height)
            self.virtual_size = Size(
                0, len(rows) if len(rows) > height else 0
            )  # each change costs a layout
            self.drawn(len(rows))
            top = max(0, min(self.scroll_offset.y, len(rows) - height))
            seen = (y + top * (y >= self.pinned) for y in range(min(height, len(rows))))
            shown = [self.dressed(index, rows[index], width) for index in seen]
        except OniError as error:
            shown = error_rows(with_keys(str(error)), width)
        if not self.is_active:
            shown = [[(t, "resting" if ink == "cursor" else ink) for t, ink in x] for x in shown]
        self._shown = [fit(line, width) for line in padded(shown, height)]
        self._shown_for = self.room, self.scroll_offset.y

    def drawn(self, count: int) -> None:
        """Between drawing the rows and showing them, for a subclass to scroll."""

    def dressed(self, index: int, line: Row, width: int) -> Row:
        return line

    def render_lines(self, crop: Region) -> list[Strip]:
        if self.room.area and self._shown_for != (self.room, self.scroll_offset.y):
            self._lay_out()
        self._ground = self.rich_style  # which Textual works out anew from every ancestor
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        line = self._shown[y] if y < len(self._shown) else []
        return Strip(self.look.segments(line, self._ground)).adjust_cell_length(
            self.size.width, self._ground
        )


class Picker(Rows, can_focus=True):
    """Rows with a cursor on one of `count` items."""

    BINDINGS: ClassVar[list[BindingType]] = [Key("enter", "choose")]

    class Moved(Message):
        pass

    class Chosen(Message):
        pass

    def __init__(
        self,
        look: Look,
        draw: Draw,
        count: Callable[[], int],
        title: str = "",
        *,
        id: str | None = None,
        framed: bool = True,
    ) -> None:
        super().__init__(look, draw, title, id=id, framed=framed)
        self._count = count
        self._wanted = 0  # kept while a list is briefly empty, as in a reload
        self._revealed: object = None

    @property
    def index(self) -> int:
        return max(0, min(self._wanted, self._count() - 1))

    @index.setter
    def index(self, index: int) -> None:
        self._wanted, self._revealed = index, None
        self.redraw()

    def rows_of(self, index: int) -> range:
        return range(self.pinned + index, self.pinned + index + 1)

    def item_in(self, row: int) -> int | None:
        return row - self.pinned if 0 <= row - self.pinned < self._count() else None

    def drawn(self, count: int) -> None:
        """The wheel may scroll away from the cursor, until it next moves."""
        if self._count() and self._revealed != (self.index, self.room, count):
            self._revealed = self.index, self.room, count
            self.reveal(self.rows_of(self.index))

    def dressed(self, index: int, line: Row, width: int) -> Row:
        return as_cursor(line, width) if self.item_in(index) == self.index else line

    def action_move(self, rows: int) -> None:
        self.index = max(0, min(self.index + rows, self._count() - 1))
        self.post_message(self.Moved())

    def action_choose(self) -> None:
        self.post_message(self.Chosen())

    def on_click(self, event: events.Click) -> None:
        if (at := self.row_at(event)) and (item := self.item_in(at[1])) is not None:
            self.action_move(item - self.index)
            if event.chain > 1:
                self.action_choose()
