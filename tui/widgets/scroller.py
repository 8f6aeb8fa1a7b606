"""A window on a long list, of which only the visible rows are ever built."""

from collections.abc import Callable, Sequence
from functools import partial

from tui.drawing.rows import Paint, Row, extend, fit
from tui.keys import Key

_FAR = 10**9


def as_cursor(line: Row, width: int) -> Row:
    """The row under the cursor. The game's own colours, and marks, stay as they are."""
    lit: Row = []
    for text, ink in fit(line, width):
        extend(lit, text, ink if isinstance(ink, Paint) or ink == "mark" else "cursor")
    return lit


class Scroller:
    def __init__(self) -> None:
        self.top = 0
        self.height = 10  # as last drawn

    def scroll(self, rows: int) -> None:
        self.top = max(0, self.top + rows)

    def reveal(self, first: int, last: int, height: int) -> None:
        """Half a window at a time, so that most keys repaint two rows and not all of them."""
        if first < self.top or last >= self.top + height:
            self.top = max(0, first - max(0, height - (last - first + 1)) // 2)

    def window(
        self, count: int, row_at: Callable[[int, int], Row], width: int, height: int
    ) -> list[Row]:
        """`row_at` takes an index and a width. A scroll bar takes the last column if needed."""
        self.height = height = max(1, height)
        self.top = max(0, min(self.top, count - height))
        if count <= height:
            return [row_at(index, width) for index in range(count)]
        size = max(1, height * height // count)
        start = round((height - size) * self.top / (count - height))
        return [
            [
                *fit(row_at(self.top + line, width - 1), width - 1),
                ("▐", "muted") if start <= line < start + size else (" ", ""),
            ]
            for line in range(height)
        ]

    def show(self, rows: Sequence[Row], width: int, height: int) -> list[Row]:
        return self.window(len(rows), lambda index, _: rows[index], width, height)

    def keys(self, *, letters: bool = True) -> list[Key]:
        return self._moves(self.scroll, letters)

    def _moves(self, move: Callable[[int], None], letters: bool) -> list[Key]:
        keys = [
            Key("up k" if letters else "up", partial(move, -1)),
            Key("down j" if letters else "down", partial(move, 1)),
            Key("pageup", partial(move, -self.height)),
            Key("pagedown", partial(move, self.height)),
        ]
        ends = (
            Key("home", partial(move, -_FAR)),
            Key("end", partial(move, _FAR)),
        )
        return [*keys, *ends] if letters else keys


class Picker(Scroller):
    """A list with a cursor."""

    def __init__(
        self, count: Callable[[], int], moved: Callable[[], object] = lambda: None
    ) -> None:
        super().__init__()
        self._count = count
        self._moved = moved
        self._wanted = 0  # kept while a list is briefly empty, as in a reload

    @property
    def index(self) -> int:
        return max(0, min(self._wanted, self._count() - 1))

    @index.setter
    def index(self, index: int) -> None:
        self._wanted = index

    def move(self, rows: int) -> None:
        self._wanted = max(0, min(self.index + rows, self._count() - 1))
        self._moved()

    def draw(self, row_at: Callable[[int, int], Row], width: int, height: int) -> list[Row]:
        cursor = self.index

        def lit_row_at(index: int, room: int) -> Row:
            line = row_at(index, room)
            return as_cursor(line, room) if index == cursor else line

        self.reveal(cursor, cursor, height)
        return self.window(self._count(), lit_row_at, width, height)

    def keys(self, *, letters: bool = True) -> list[Key]:
        return self._moves(self.move, letters)
