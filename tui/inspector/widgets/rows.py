"""Line-API panes: they build only the rows in sight, and repaint only those that changed.

A pane scrolls by itself, since Textual's scrolling takes effect only after a later layout, and
where a burst of keys ends would then depend on its timing.
"""

from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import ClassVar

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.binding import BindingType
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from oni.errors import OniError
from tui.drawing.look import Look
from tui.drawing.rows import Row, as_cursor, error_rows, fit, padded, width_of
from tui.inspector.keys import Key
from tui.inspector.widgets.containers import unscrolled
from tui.remedies import with_keys

Draw = Callable[[int, int], Sequence[Row]]  # from a width and a height; more rows than that scroll
_ROWS_A_NOTCH = 3  # of the wheel


class Rows(Widget, can_focus=False, inherit_bindings=False):
    """A pane that asks a function for its rows each time that the screen is drawn."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Key("up,k", "move(-1)"),
        Key("down,j", "move(1)"),
        Key("pageup", "move_pages(-1)"),
        Key("pagedown", "move_pages(1)"),
        Key("home", "move_pages(-1000000)"),
        Key("end", "move_pages(1000000)"),
    ]
    virtual_size = unscrolled()
    has_scrollbar = True  # in a column that is kept for it

    def __init__(
        self, look: Look, draw: Draw, title: str = "", *, id: str | None = None, framed: bool = True
    ) -> None:
        super().__init__(id=id, classes="pane" if framed else None)
        self.look = look
        self.pinned = 0  # how many of the first rows stay in sight
        self.top = 0  # how many of the rest are scrolled out of sight
        self.room = Size(0, 0)  # for the rows, when they were last drawn
        self._rows_for = draw
        self._count_of_rows = 0
        self._shown: list[Row] = []
        self._shown_for: object = None
        self._ground, self._width = Style(), 0
        self._title = ""
        self.set_title(title)

    def set_title(self, title: str) -> None:
        if title != self._title:
            self._title, self.border_title = title, self.look.text([(title, "")])

    @property
    def is_active(self) -> bool:
        """Whether its cursor is the one that keys move."""
        return self.has_focus

    # Scrolling

    def action_move(self, rows: int) -> None:
        self.scroll_by(rows)

    def action_move_pages(self, pages: int) -> None:
        self.action_move(pages * max(1, self.room.height - self.pinned))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.scroll_by(_ROWS_A_NOTCH)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.scroll_by(-_ROWS_A_NOTCH)

    def scroll_by(self, rows: int) -> None:
        self.top = max(0, min(self.top + rows, self._count_of_rows - self.room.height))

    def rewind(self) -> None:
        """Go back to the first row."""
        self.top = 0

    def reveal(self, rows: range) -> None:
        """Scroll to some rows if they are out of sight, far enough for many more keys."""
        top, height = self.top + self.pinned, self.room.height - self.pinned
        if rows.start < top or rows.stop > top + height:
            self.scroll_by(rows.start - top - max(0, height - len(rows)) // 2)

    def turn_to(self, rows: range) -> None:
        """Scroll to some rows by half panes, to the same place whatever was in sight before."""
        height = self.room.height - self.pinned
        half, beyond = max(1, height // 2), rows.stop - self.pinned - height
        self.scroll_by(min(-(-beyond // half) * half, rows.start - self.pinned) - self.top)

    def row_at(self, event: events.MouseEvent) -> tuple[int, int] | None:
        """Return the column and the row under the mouse."""
        if (offset := event.get_content_offset(self)) is None:
            return None
        return offset.x, offset.y + (self.top if offset.y >= self.pinned else 0)

    # Drawing

    def draw(self) -> None:
        """Ask for the rows again, and have those that differ repainted."""
        before, was_for = self._shown, self._shown_for
        self._fill()
        if was_for != self._shown_for:
            self.refresh()
            return
        pairs, width = enumerate(zip(before, self._shown, strict=True)), self.size.width
        if changed := [_difference(y, old, new, width) for y, (old, new) in pairs if old != new]:
            self.refresh(*changed)

    def _fill(self) -> None:
        size = self.size
        self._shown_for = size, self.look.light
        self.room = width, height = Size(max(0, size.width - self.has_scrollbar), size.height)
        try:
            shown = self._rows_in_sight(width, height) if self.room.area else []
        except OniError as error:
            self._count_of_rows, shown = 0, error_rows(with_keys(str(error)), width)
        if not self.is_active:
            shown = [[(t, "resting" if ink == "cursor" else ink) for t, ink in x] for x in shown]
        self._shown = [fit(line, width) for line in padded(shown, height)]
        for y in self._thumb():
            self._shown[y] = [*self._shown[y], ("▐", "rule")]

    def _rows_in_sight(self, width: int, height: int) -> list[Row]:
        rows = self._rows_for(width, height)
        self._count_of_rows = len(rows)
        self.scroll_by(0)
        self.before_showing()
        seen = (y + self.top * (y >= self.pinned) for y in range(min(height, len(rows))))
        return [self.dressed(index, rows[index], width) for index in seen]

    def _thumb(self) -> range:
        """Return the rows in which the scrollbar is drawn."""
        count, height = self._count_of_rows, self.room.height
        if not self.has_scrollbar or count <= height or not self.room.area:
            return range(0)
        length = max(1, height * height // count)
        start = round((height - length) * self.top / (count - height))
        return range(start, start + length)

    def before_showing(self) -> None:
        """Scroll, now that the number of rows is known. This is for a subclass."""

    def dressed(self, index: int, line: Row, width: int) -> Row:
        """Return a row as it is shown. This is for a subclass."""
        return line

    def render_lines(self, crop: Region) -> list[Strip]:
        size = self.size
        if self._shown_for != (size, self.look.light):  # as for the first frame
            self._fill()
        self._ground, self._width = self.rich_style, size.width  # both are slow to work out
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        segments = self.look.segments(self._shown[y] if y < len(self._shown) else [], self._ground)
        return Strip(Segment.adjust_line_length(segments, self._width, self._ground), self._width)


def _difference(y: int, old: Row, new: Row, width: int) -> Region:
    """Return what to repaint of a row. Textual always starts at its left edge."""
    if width_of(old) != width_of(new):
        return Region(0, y, width, 1)
    ends = zip(reversed(old), reversed(new), strict=False)
    same = [span for span, _ in takewhile(lambda pair: pair[0] == pair[1], ends)]
    return Region(0, y, width_of(new) - width_of(same), 1)


class Picker(Rows, can_focus=True):
    """Rows with a cursor on one of `count` items."""

    BINDINGS: ClassVar[list[BindingType]] = [Key("enter", "choose")]

    def __init__(
        self,
        look: Look,
        draw: Draw,
        count: Callable[[], int],
        title: str = "",
        *,
        moved: Callable[[], object] = lambda: None,
        chosen: Callable[[], object] = lambda: None,
        framed: bool = True,
    ) -> None:
        super().__init__(look, draw, title, framed=framed)
        self._count, self._moved, self._chosen = count, moved, chosen
        self._wanted = 0  # kept while a list is briefly empty, as in a reload
        self._revealed: object = None
        self._cursor = 0  # the index, when the rows were last drawn

    @property
    def index(self) -> int:
        return max(0, min(self._wanted, self._count() - 1))

    @index.setter
    def index(self, index: int) -> None:
        self._wanted, self._revealed = index, None

    def rewind(self) -> None:
        super().rewind()
        self.index = 0

    def rows_of(self, index: int) -> range:
        """Return the rows that an item takes."""
        return range(self.pinned + index, self.pinned + index + 1)

    def item_in(self, row: int) -> int | None:
        """Return the index of the item that a row belongs to, if it belongs to one."""
        return row - self.pinned if self.pinned <= row < self._count_of_rows else None

    def before_showing(self) -> None:
        # The wheel may scroll away from the cursor, until the cursor next moves.
        self._cursor = self.index if self._count() else -1
        if self._cursor >= 0 and self._revealed != (now := (self._cursor, self.room)):
            self._revealed = now
            self.reveal(self.rows_of(self._cursor))

    def dressed(self, index: int, line: Row, width: int) -> Row:
        return as_cursor(line, width) if self.item_in(index) == self._cursor else line

    def action_move(self, rows: int) -> None:
        if count := self._count():
            self.move_to(max(0, min(self.index + rows, count - 1)))

    def move_to(self, index: int) -> None:
        """Put the cursor on an item, as the user would."""
        self.index = index
        self.reveal(self.rows_of(index))  # now, since a run of moves is drawn only once
        self._moved()

    def action_choose(self) -> None:
        self._chosen()

    def on_click(self, event: events.Click) -> None:
        item = self.item_in(at[1]) if (at := self.row_at(event)) else None
        if item is not None and item < self._count():
            self.move_to(item)
            if event.chain > 1:
                self.action_choose()
