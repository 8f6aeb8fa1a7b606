"""A font as sheets, with a frame round each glyph that a mod adds or changes."""

from functools import partial

from oni.base.spelling import counted
from oni.export.report.cards import FontCard, Painting
from oni.export.sheets import sheet_of
from oni.fonts.model import Font, code_label
from oni.ta.sheets import cell_size
from oni.typeset.surface import rgba

_ADDED, _CHANGED = 0xFF00A040, 0xFFE08000
_SIDE = 16  # cells of a sheet


def font_card(address: str, font: Font, original: Font | None) -> FontCard | None:
    """Return a font's card, or None if it is just as the game's `original`."""
    if original and original.crc == font.crc:
        return None
    old = original.glyphs if original else font.glyphs
    marks = {
        code: _CHANGED if code in old else _ADDED
        for code, glyph in font.glyphs.items()
        if original and not (code in old and old[code].crc == glyph.crc)
    }
    added, removed = sum(x == _ADDED for x in marks.values()), old.keys() - font.glyphs.keys()
    counts = {"added, in green": added, "changed, in orange": len(marks) - added}
    counts["removed"] = len(removed)
    notes = [counted(len(font.glyphs), "glyph"), *(f"{n:,} {x}" for x, n in counts.items() if n)]
    highs = sorted({code >> 8 for code in marks or font.glyphs})
    return FontCard(address, "; ".join(notes), [partial(_sheet, font, x, marks) for x in highs])


def _sheet(font: Font, high: int, marks: dict[int, int]) -> Painting:
    pixels, (width, height) = sheet_of(font, high), cell_size(font, high)
    codes = [code for code in font.glyphs if code >> 8 == high]
    for code in filter(marks.__contains__, codes):
        row, column = divmod(code & 0xFF, _SIDE)
        cell = pixels[row * height :, column * width :][: height + 1, : width + 1]
        cell[[0, -1]] = cell[:, [0, -1]] = rgba(marks[code])
    if high:  # UTF-8 fills only a quarter of such a sheet
        first, last = ((code & 0xFF) // _SIDE for code in (codes[0], codes[-1]))
        pixels = pixels[first * height : (last + 1) * height + 1]
    return Painting(pixels, f"{code_label(codes[0])} to {code_label(codes[-1])}")
