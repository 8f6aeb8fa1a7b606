"""A line of Total Annihilation as the player reads it."""

from oni.ta.glyph_check import GlyphCheck
from tui.drawing.rows import Row, extend
from tui.drawing.text import UNDRAWN


def as_drawn(verdict: GlyphCheck) -> Row:
    """With a mark on each character that is lost, or that comes out as another."""
    line: Row = []
    for code in verdict.line.data:
        if code in verdict.missing or code in verdict.boxes:
            extend(line, UNDRAWN, "mark")
        elif drawn := verdict.wrong.get(code):
            extend(
                line,
                drawn.letter.strip("\xa0\xad") or UNDRAWN,
                "mark",
            )
        else:
            extend(line, verdict.page.show(bytes([code])), "")
    return line
