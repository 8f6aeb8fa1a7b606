"""Laying out and drawing a text of Total Annihilation. Only a briefing wraps or has colours."""

from __future__ import annotations

import re
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from oni.base import limits
from oni.fonts.model import Font
from oni.ta.captions import Mounting
from oni.ta.formats.briefing import BOX_WIDTH, END
from oni.ta.line import lay_out_line

if TYPE_CHECKING:
    from oni.typeset.surface import Pixels

# The game's real colours depend on the player's side, and are not known.
STAND_IN_COLOURS = {
    ord(" "): 0xFFFFFFFF,
    ord("R"): 0xFFFF5F5F,
    ord("Y"): 0xFFFFFF5F,
    ord("G"): 0xFF5FD75F,
}
_PAPER, _ROOM, _CUT = 0xFF000000, 0xFF303030, 0xFF5F0000


class ColouredLine(NamedTuple):
    """The bytes of one line, and the colour of each."""

    data: bytes
    colours: bytes  # for each byte, a key of STAND_IN_COLOURS
    room: int | None = None  # in pixels, if it is a caption that can be cut
    lost: bytes = b""  # the end of it that is not drawn


def set_lines(
    font: Font, drawn: bytes, colours: bytes = b"", mounting: Mounting | None = None
) -> list[ColouredLine]:
    """Return a text's lines.

    With `colours`, as a `Paragraph` has them, it is a briefing and wraps at spaces in its box. With
    a `mounting`, it is a caption and has a line for each stage. Any other text is one line.
    """
    if mounting:
        stages = mounting.fitted(drawn, font)
        return [
            ColouredLine(x.data[: x.kept], b" " * x.kept, x.room, x.data[x.kept :]) for x in stages
        ]
    if not colours:
        data = lay_out_line(font, drawn).data
        return [ColouredLine(data, b" " * len(data))]
    drawn, colours = drawn.partition(bytes([END]))[0], colours.replace(b"\0", b"")
    starts, width = [0], 0
    for word in re.finditer(rb"([^ ]+) *| +", drawn):
        if width and width + font.width(word[1] or b"") > BOX_WIDTH:
            starts.append(word.start())
            width = 0
        width += font.width(word[0])
    spans = zip(starts, [*starts[1:], len(drawn)], strict=True)
    return [ColouredLine(drawn[start:end].rstrip(b" "), colours[start:end]) for start, end in spans]


def draw_lines(font: Font, lines: list[ColouredLine]) -> Pixels:
    """Return a picture of the lines on black. A caption's room is grey, or red if it is cut."""
    import numpy as np

    from oni.ta.sheets import ta_line
    from oni.typeset.surface import filled, rgba

    rows = []
    widest = max(max(font.width(line.data), line.room or 0) for line in lines)
    limits.PICTURE_PIXELS.check(widest * font.line_height * len(lines), font.name)
    for line in lines:
        paper = _PAPER if line.room is None else _CUT if line.lost else _ROOM
        runs = groupby(zip(line.data, line.colours, strict=False), lambda pair: pair[1])
        pieces = [
            ta_line(font, bytes(code for code, _ in run), STAND_IN_COLOURS[ink], paper)
            for ink, run in runs
        ] or [ta_line(font, b"", paper=paper)]
        if (spare := (line.room or 0) - sum(piece.shape[1] for piece in pieces)) > 0:
            pieces.append(filled(spare, pieces[0].shape[0], rgba(paper)))
        rows.append(np.hstack(pieces))
    height = rows[0].shape[0]
    picture = filled(max(each.shape[1] for each in rows), height * len(rows), rgba(_PAPER))
    for number, each in enumerate(rows):
        picture[number * height : (number + 1) * height, : each.shape[1]] = each
    return picture
