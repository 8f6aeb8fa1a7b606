"""A row of the screen: spans of text, each with an ink. Text is never parsed as markup."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from rich.cells import cell_len, set_cell_size

from oni.encoding.code_pages import printable


class Paint(NamedTuple):
    """Colours from the game's data, as RGB. With no background, it is text on the game's black."""

    foreground: int
    background: int | None = None
    coded: bool = False  # set by a colour code, which must show where there is no colour


Ink = str | Paint  # a string names a role of the theme
Span = tuple[str, Ink]
Row = list[Span]
PICTURE = "picture"  # the ink of block characters where there is no colour
_GAP = 2  # between columns
# A space looks the same in all of these.
_BARE_INKS = {"", "muted", "rule", "frame", "title", "accent", "key", "good", "warning", "error"}


def row(*parts: str | Span) -> Row:
    return [(part, "") if isinstance(part, str) else part for part in parts]


def muted(text: str) -> Span:
    return text, "muted"


def words(line: Row) -> str:
    return "".join(text for text, _ in line)


def width_of(line: Row) -> int:
    return cell_len(words(_harmless(line)))


def _harmless(line: Row) -> Row:
    """Return a row with escapes for what is unprintable, except in pictures' new blocks."""
    if words(line).isprintable():
        return line
    return [(text if _is_picture(ink) else printable(text), ink) for text, ink in line]


def _is_picture(ink: Ink) -> bool:
    return ink == PICTURE or (isinstance(ink, Paint) and ink.background is not None)


def fit(line: Row, width: int) -> Row:
    """Return a row padded or cut to `width` cells, with anything unprintable as an escape."""
    line = _harmless(line)
    spare = width - cell_len(words(line))
    if spare >= 0:
        return [*line, (" " * spare, "")] if spare else line
    cut: Row = []
    room = width - 1
    for text, ink in line:
        if room > 0:
            cut.append((text if cell_len(text) <= room else set_cell_size(text, room), ink))
            room -= cell_len(text)
    return [*cut, muted("…")] if width > 0 else []


def spread(left: Row, right: Row, width: int) -> Row:
    """Return two rows at both ends of one. `right` is kept if `left` still has some room."""
    room = width - width_of(right) - 1
    return [*fit(left, room), (" ", ""), *right] if right and room >= 8 else fit(left, width)


def wrap(line: Row, width: int, indent: int = 0) -> list[Row]:
    """Return a row broken at spaces where it can be. Later rows start `indent` cells in."""
    if width_of(line) <= width:
        return [line]
    width = max(2, width)
    indent = indent if indent < width // 2 else 0
    rows: list[Row] = [[]]
    used = 0
    for text, ink in line:
        for word in re.findall(r" +|[^ ]+", printable(text)):
            size = cell_len(word)
            if used + size > width and word.isspace():
                word, size = word[: width - used], width - used
            pieces = [word] if size <= width - indent else list(word)
            for piece in pieces:
                if used + cell_len(piece) > width:
                    rows.append([(" " * indent, "")])
                    used = indent
                extend(rows[-1], piece, ink)
                used += cell_len(piece)
    return rows


def wrap_all(lines: Iterable[Row], width: int, indent: int = 0) -> list[Row]:
    return [piece for line in lines for piece in wrap(line, width, indent)]


def extend(line: Row, text: str, ink: Ink) -> None:
    """Append, merging with the last span if it has the same ink: fewer bytes reach the terminal."""
    if line and line[-1][1] == ink:
        line[-1] = line[-1][0] + text, ink
    else:
        line.append((text, ink))


def merged(line: Row) -> Row:
    """Return the same cells in fewer spans, each of which costs about 25 bytes of escapes."""
    fewer: Row = []
    for text, ink in line:
        if fewer and ink in _BARE_INKS and fewer[-1][1] in _BARE_INKS:
            if not text.strip():
                ink = fewer[-1][1]
            elif not fewer[-1][0].strip():
                fewer[-1] = fewer[-1][0], ink
        if text:
            extend(fewer, text, ink)
    return fewer


def labelled(label: str, value: Row, width: int, column: int = 8) -> list[Row]:
    return wrap([muted(label.ljust(column)), *value], width, column)


def rule(title: Row, width: int) -> Row:
    head = [("─ ", "rule"), *title, (" ", "")] if title else []
    return [*head, ("─" * (width - width_of(head)), "rule")]


def meter(amount: int, most: int, cells: int = 10) -> Row:
    filled = max(0, min(cells, round(cells * amount / max(1, most))))
    return [
        ("━" * filled, "error" if amount > most else "accent"),
        ("╌" * (cells - filled), "rule"),
    ]


def padded(rows: Sequence[Row], height: int) -> list[Row]:
    return [*rows[: max(0, height)], *([] for _ in range(height - len(rows)))]


def beside(left: Sequence[Row], left_width: int, right: Sequence[Row], gap: int = 1) -> list[Row]:
    blank: Row = []
    pairs = zip_longest(left, right, fillvalue=blank)
    return [[*fit(first, left_width), (" " * gap, ""), *second] for first, second in pairs]


def as_cursor(line: Row, width: int) -> Row:
    """Return a row as one unbroken bar, in which only marked bytes keep their own ink."""
    lit: Row = []
    for text, ink in fit(line, width):
        extend(lit, text, ink if ink == "mark" else "cursor")
    return lit


def column_widths(table: Iterable[Sequence[Row]], width: int) -> list[int]:
    """Return each column's width. The widest give way, so that the last has a third."""
    widths = [max(map(width_of, column)) for column in zip(*table, strict=True)]
    if not widths:
        return []
    *leading, last = widths
    room = width - _GAP * len(leading)
    while leading and sum(leading) + min(last, width // 3) > room and max(leading) > 1:
        leading[leading.index(max(leading))] -= 1
    return [*leading, max(0, room - sum(leading))]


def in_columns(cells: Sequence[Row], widths: Sequence[int]) -> Row:
    line: Row = []
    for cell, width in zip(cells, widths, strict=True):
        line += [*fit(cell, width), (" " * _GAP, "")] if width else []
    return line[:-1]


def error_rows(problem: object, width: int) -> list[Row]:
    return wrap(row((f"✗ {problem}", "error")), width, 2)


class LazyRows(Sequence[Row]):
    """A long list, of which only the rows that are seen are ever built."""

    def __init__(self, count: int, row_at: Callable[[int], Row]) -> None:
        self._count, self._row_at = count, row_at

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: Any) -> Any:
        at = range(self._count)[index]
        return list(map(self._row_at, at)) if isinstance(at, range) else self._row_at(at)
