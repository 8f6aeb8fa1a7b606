"""A font of either game as a sheet of its glyphs, as that game's reference tool draws it."""

from oni.fonts.model import Font, FontKind, Glyph
from oni.ta.sheets import PAPER, cell_size, ta_sheet
from oni.typeset.surface import Pixels, bitmap_of, filled, rgba

_GRID = 0xFFC0C0C0


def sheet_of(font: Font, high: int = 0) -> Pixels:
    """Return a font's sheet of glyphs, in the manner of the game that it is from."""
    return oni_sheet(font, high) if font.kind is FontKind.ONI else ta_sheet(font)


def oni_sheet(font: Font, high: int = 0) -> Pixels:
    """Return the glyphs with one high byte as OpenOni draws them: grey on white, in a grid."""
    glyphs = [glyph for code, glyph in font.glyphs.items() if code >> 8 == high]
    width, height = cell_size(font, high)
    sheet = filled(16 * width + 1, 16 * height + 1, rgba(PAPER))
    sheet[::height] = sheet[:, ::width] = rgba(_GRID)
    for glyph in glyphs:
        _cell(sheet, glyph, width, height)[..., :3] = bitmap_of(glyph)
    return sheet


def _cell(sheet: Pixels, glyph: Glyph, width: int, height: int) -> Pixels:
    row, column = divmod(glyph.code & 0xFF, 16)
    return sheet[row * height + 1 :, column * width + 1 :][: glyph.height, : glyph.width]
