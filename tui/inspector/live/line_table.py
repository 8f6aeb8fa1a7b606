"""The live box's table: where each line lies, which bytes it holds, and why it ends."""

from collections.abc import Sequence
from typing import NamedTuple

from tui.drawing.rows import Row, fit, muted, row, width_of, wrap

_NUMBERS = "line   x base width   bytes  "


class TableLine(NamedTuple):
    """One line of either game's text."""

    x: int
    baseline: int
    width: int
    span: range  # of its bytes
    text: Row
    endings: Sequence[str] = ("",)  # why it ends, from the fullest words to the briefest
    is_fault: bool = False


def line_table(lines: Sequence[TableLine], width: int) -> tuple[Row, list[list[Row]]]:
    """Return the heading, and the rows of each line. The text wraps before a reason is dropped."""
    longest, room = max((width_of(x.text) for x in lines), default=0), width - len(_NUMBERS) - 2
    is_full = longest + max((len(x.endings[0]) for x in lines), default=0) <= room
    endings = [each.endings[0 if is_full else -1] for each in lines]
    column = max(4, min(longest, room - max(map(len, ["ends", *endings]))))
    table = []
    for number, (line, ending) in enumerate(zip(lines, endings, strict=True), 1):
        span = f"{line.span.start}-{line.span.stop - 1}" if line.span else ""
        place = f"{line.x:4}{line.baseline:5}{line.width:6} {span:>7}  "
        rows = [[(" " * len(_NUMBERS), ""), *piece] for piece in wrap(line.text, column)]
        rows[0][:1] = [muted(f"{number:4}"), (place, "")]
        rows[-1] = fit(rows[-1], max(len(_NUMBERS) + column, width_of(rows[-1])))
        rows[-1].append((f"  {ending}", "warning" if line.is_fault else "muted"))
        table.append(rows)
    return row(muted(f"{_NUMBERS}{'text':{column}}  ends")), table
