"""Pictures of glyphs: alone, in a line, or in a sheet of 16 by 16."""

import numpy as np

from oni.fonts.model import INK, Font, FontKind, Glyph
from oni.fonts.palette import GREYS
from oni.ta.line import is_astray, is_drawn, reach
from oni.typeset.surface import Pixels, bitmap_of, filled, rgba

PAPER = 0xFFFFFFFF
WHITE, KBOT_GREY, TRANSPARENT = 0xFFFFFFFF, 0xFF222222, 0


def cell_size(font: Font, high: int = 0) -> tuple[int, int]:
    """Return the size of a sheet's cell, with its grid line or margins.

    `high` is the high byte of the codes on the sheet.
    """
    glyphs = [glyph for code, glyph in font.glyphs.items() if code >> 8 == high]
    width = max([1, *(glyph.width for glyph in glyphs)])
    height = max([1, *(glyph.height for glyph in glyphs)])
    if font.kind is FontKind.GAF:
        height = max(height, sum(reach(font)))
    extra = 1 if font.kind is FontKind.ONI else 2
    return width + extra, height + extra


def ta_sheet(font: Font, ink: int = WHITE, paper: int = KBOT_GREY) -> Pixels:
    """Return a sheet as kbot draws it: no grid, and each glyph 1 px into its cell.

    A GAF's glyphs share a baseline.
    """
    width, height = cell_size(font)
    sheet = filled(16 * width, 16 * height, rgba(paper))
    above, _ = reach(font)
    for glyph in font.glyphs.values():
        row, column = divmod(glyph.code, 16)
        top = 0 if is_astray(font, glyph) else above - glyph.y
        _stamp(sheet, column * width + 1, row * height + 1 + top, font, glyph, ink)
    return sheet


def ta_line(font: Font, data: bytes, ink: int = WHITE, paper: int = TRANSPARENT) -> Pixels:
    """Return a picture of one line, widened for any glyph that sticks out past the advances."""
    placed, pen = [], 0
    for glyph in filter(None, map(font.glyphs.get, data)):
        if is_drawn(font, glyph) and not is_astray(font, glyph):
            placed.append((pen - glyph.x, glyph))
        pen += glyph.advance
    left = min([0, *(x for x, _ in placed)])
    right = max([pen, *(x + glyph.width for x, glyph in placed)])
    above, below = reach(font)
    picture = filled(right - left, above + below, rgba(paper))
    for x, glyph in placed:
        _stamp(picture, x - left, above - glyph.y, font, glyph, ink)
    return picture


def glyph_picture(font: Font, glyph: Glyph) -> Pixels:
    """Return a glyph in black on white, or a GAF's in its colours on dark grey."""
    if font.kind is FontKind.GAF:
        picture = filled(glyph.width, glyph.height, rgba(KBOT_GREY))
        _stamp(picture, 0, 0, font, glyph, WHITE)
        return picture
    picture = filled(glyph.width, glyph.height, rgba(PAPER))
    if glyph.bitmap:
        picture[..., :3] = bitmap_of(glyph)
    return picture


def _stamp(picture: Pixels, x: int, y: int, font: Font, glyph: Glyph, ink: int) -> None:
    """Draw a glyph over the picture without blending. A GAF's own colours override `ink`."""
    colours = np.array(rgba(ink), np.uint8)
    if glyph.colours:
        palette = np.frombuffer((font.palette or GREYS).rgb, np.uint8).reshape(-1, 3)
        indices = np.frombuffer(glyph.colours, np.uint8).reshape(glyph.height, glyph.width)
        colours = np.insert(palette[indices], 3, 255, axis=2)
    target = picture[y : y + glyph.height, x : x + glyph.width]
    np.copyto(target, colours, where=bitmap_of(glyph) == INK)
