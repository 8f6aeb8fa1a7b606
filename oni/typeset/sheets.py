"""Glyphs as pictures: alone, in a line, and in the sheets of the two reference tools."""

import numpy as np

from oni.font import INK, Font, FontKind, Glyph
from oni.typeset.surface import Pixels, bitmap_of, filled, rgba

_GRID, _PAPER = 0xFFC0C0C0, 0xFFFFFFFF
WHITE, KBOT_GREY, TRANSPARENT = 0xFFFFFFFF, 0xFF222222, 0


def sheet_of(font: Font, high: int = 0) -> Pixels:
    """The sheet of whichever game the font is from."""
    return oni_sheet(font, high) if font.kind is FontKind.ONI else ta_sheet(font)


def cell_size(font: Font, high: int = 0) -> tuple[int, int]:
    """In `sheet_of`, with the grid line or the margins."""
    glyphs = [glyph for code, glyph in font.glyphs.items() if code >> 8 == high]
    width = max([1, *(glyph.width for glyph in glyphs)])
    height = max([1, *(glyph.height for glyph in glyphs)])
    extra = 1 if font.kind is FontKind.ONI else 2
    return width + extra, height + extra


def oni_sheet(font: Font, high: int = 0) -> Pixels:
    """One array as OpenOni draws it: the stored greys on white, in a grid."""
    glyphs = [glyph for code, glyph in font.glyphs.items() if code >> 8 == high]
    width, height = cell_size(font, high)
    sheet = filled(16 * width + 1, 16 * height + 1, rgba(_PAPER))
    sheet[::height] = sheet[:, ::width] = rgba(_GRID)
    for glyph in glyphs:
        _cell(sheet, glyph, width, height)[..., :3] = bitmap_of(glyph)
    return sheet


def ta_sheet(font: Font, ink: int = WHITE, paper: int = KBOT_GREY) -> Pixels:
    """As kbot draws it: no grid, and each glyph 1 px into its cell."""
    width, height = cell_size(font)
    sheet = filled(16 * width, 16 * height, rgba(paper))
    for glyph in font.glyphs.values():
        _stamp(_cell(sheet, glyph, width, height), glyph, ink)
    return sheet


def ta_line(font: Font, data: bytes, ink: int = WHITE, paper: int = TRANSPARENT) -> Pixels:
    picture, pen = filled(font.width(data), font.line_height, rgba(paper)), 0
    for code in data:
        if glyph := font.glyphs.get(code):
            _stamp(picture[:, pen : pen + glyph.width], glyph, ink)
            pen += glyph.advance
    return picture


def glyph_picture(glyph: Glyph) -> Pixels:
    """The stored greys: black ink on white."""
    picture = filled(glyph.width, glyph.height, rgba(_PAPER))
    if glyph.bitmap:
        picture[..., :3] = bitmap_of(glyph)
    return picture


def _cell(sheet: Pixels, glyph: Glyph, width: int, height: int) -> Pixels:
    row, column = divmod(glyph.code & 0xFF, 16)
    return sheet[row * height + 1 :, column * width + 1 :][: glyph.height, : glyph.width]


def _stamp(target: Pixels, glyph: Glyph, ink: int) -> None:
    """A pixel is one colour or the other, each with its own straight alpha."""
    np.copyto(target, np.array(rgba(ink), np.uint8), where=bitmap_of(glyph) == INK)
