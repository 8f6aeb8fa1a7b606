"""A line of Total Annihilation as the player reads it."""

from itertools import groupby, repeat

from oni.encoding.code_pages import Encoding
from oni.fonts.model import Font
from oni.ta.glyph_check import GlyphCheck
from oni.ta.paragraphs import STAND_IN_COLOURS, ColouredLine
from tui.drawing.rows import Ink, Paint, Row, extend, muted
from tui.drawing.text import UNDRAWN

_PLAIN = ord(" ")


def colour_ink(colour: int) -> Ink:
    """Return the ink for one of the colours of a `Paragraph`."""
    return "" if colour == _PLAIN else Paint(STAND_IN_COLOURS[colour] & 0xFFFFFF, coded=True)


def coloured(data: bytes, colours: bytes, page: Encoding) -> Row:
    """Return a text as it was written, in the colour that `colours` gives each byte."""
    runs = groupby(zip(data, colours or repeat(_PLAIN), strict=False), lambda pair: pair[1])
    return [(page.show(bytes(code for code, _ in run)), colour_ink(colour)) for colour, run in runs]


def as_drawn(verdict: GlyphCheck, colours: bytes = b"") -> Row:
    """Return a line with a mark on each character that is lost, or that comes out as another."""
    line: Row = []
    for code, colour in zip(verdict.line.data, colours or repeat(_PLAIN), strict=False):
        if code in verdict.missing or code in verdict.boxes:
            extend(line, UNDRAWN, "mark")
        elif drawn := verdict.wrong.get(code):
            extend(line, drawn.letter.strip("\xa0\xad") or UNDRAWN, "mark")
        else:
            extend(line, verdict.page.show(bytes([code])), colour_ink(colour))
    return line


def measure(line: ColouredLine, font: Font, page: Encoding) -> Row:
    """Return a line's width, with the room of a caption and what is cut off it."""
    width = font.width(line.data + line.lost)
    size = f"  {width} px" if line.room is None else f"  {width} of {line.room} px"
    return [
        (f"{size}; '{page.show(line.lost)}' is cut off", "warning") if line.lost else muted(size)
    ]
