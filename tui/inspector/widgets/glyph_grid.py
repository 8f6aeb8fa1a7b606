"""A font's characters, sixteen to a row, with a cursor."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from rich.cells import cell_len
from textual import events
from textual.binding import BindingType

from tui.drawing.look import Look
from tui.drawing.rows import LazyRows, Row, Span, extend, muted, row
from tui.inspector.keys import Key
from tui.inspector.widgets.rows import Rows


class GlyphGrid(Rows, can_focus=True):
    """A grid that draws each code as `cell` says, and calls `picked` when the cursor moves."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Key("left,h", "move_across(-1)"),
        Key("right,l", "move_across(1)"),
        Key("home", "move_to_end(0)"),
        Key("end", "move_to_end(-1)"),
    ]

    def __init__(
        self, look: Look, cell: Callable[[int], Span], picked: Callable[[], object]
    ) -> None:
        super().__init__(look, self._grid, "Glyphs")
        self.pinned = 1
        self.codes: list[int] = []
        self.code = 0x41
        self._cell, self._picked = cell, picked
        self._margin, self._step = 0, 1
        self._revealed: object = None

    @property
    def _numbers(self) -> list[int]:
        """The numbers of the rows that have a glyph or the cursor."""
        return sorted({code >> 4 for code in (*self.codes, self.code)})

    @property
    def rows_needed(self) -> int:
        """The height that shows every glyph, with the heading and the border."""
        return 3 + len({code >> 4 for code in self.codes})

    def pick(self, code: int) -> None:
        self.code = code
        self._reveal_code()  # now, since a run of moves is drawn only once
        self._picked()

    def action_move(self, rows: int) -> None:
        numbers = self._numbers
        index = max(0, min(numbers.index(self.code >> 4) + rows, len(numbers) - 1))
        self.pick(numbers[index] * 16 + self.code % 16)

    def action_move_across(self, step: int) -> None:
        numbers = self._numbers
        index, low = divmod(numbers.index(self.code >> 4) * 16 + self.code % 16 + step, 16)
        if 0 <= index < len(numbers):
            self.pick(numbers[index] * 16 + low)

    def action_move_to_end(self, end: int) -> None:
        self.pick(self.codes[end] if self.codes else self.code)

    def on_click(self, event: events.Click) -> None:
        x, y = self.row_at(event) or (0, 0)
        low, numbers = (x - self._margin) // self._step, self._numbers
        if 0 <= low < 16 and 1 <= y <= len(numbers):
            self.pick(numbers[y - 1] * 16 + low)

    def rewind(self) -> None:
        super().rewind()
        self._revealed = None

    def before_showing(self) -> None:
        if self._revealed != (self.code, self.room):
            self._reveal_code()

    def _reveal_code(self) -> None:
        self._revealed, index = (self.code, self.room), self._numbers.index(self.code >> 4)
        self.reveal(range(index + 1, index + 2))

    def _grid(self, width: int, height: int) -> Sequence[Row]:
        numbers = self._numbers
        digits = 3 if numbers[-1] > 0xF else 1
        is_wide = any(cell_len(self._cell(code)[0]) > 1 for code in self.codes[-16:])
        self._margin = digits + 2
        self._step = step = max(1 + is_wide, min(2 + is_wide, (width - self._margin - 1) // 16))
        has_gaps = step > 1 + is_wide
        lows = "".join(f"{low:X}".ljust(step) for low in range(16))

        def line(index: int) -> Row:
            if not index:
                return row(muted(" " * (self._margin + has_gaps) + lows.rstrip()))
            codes = range(16 * numbers[index - 1], 16 * numbers[index - 1] + 16)
            cells = list(map(self._cell, codes))
            flag = "×" if any(ink == "unreachable" for _, ink in cells) else " "
            spans = row(muted(f"{numbers[index - 1]:0{digits}X}_{flag}"))
            for code, (shown, ink) in zip(codes, cells, strict=True):
                is_on, was_on = code == self.code, code - 1 == self.code and code % 16
                gap = "[" if is_on else "]" if was_on else " "
                extend(spans, gap * has_gaps, "" if gap == " " else "cursor")
                extend(spans, shown, "cursor" if is_on else ink)
                extend(spans, " " * (step - has_gaps - cell_len(shown)), "cursor" if is_on else "")
            return [*spans, ("]", "cursor")] if self.code == codes[-1] and has_gaps else spans

        return LazyRows(1 + len(numbers), line)
