"""Writing each glyph as a PNG that an image editor can open."""

from io import BytesIO
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from oni.base import limits
from oni.fonts.model import INK, Font, FontKind, Glyph
from oni.fonts.palette import GREYS
from oni.ta.formats.gaf import KEY
from oni.ta.line import is_astray, reach
from oni.ta.sheets import TRANSPARENT, WHITE, ta_line
from oni.typeset.png import png

Mask = NDArray[np.bool_]
Indices = NDArray[np.uint8]


class Canvas(NamedTuple):
    """The rows above and below the baseline, which are the same in all of a font's PNGs."""

    above: int
    below: int

    @classmethod
    def of(cls, font: Font) -> Self:
        """Return a font's canvas. A GAF's has room for accents and tails, even if it has none."""
        above, below = reach(font)
        if font.kind is FontKind.GAF:
            room = font.ascent // 4
            above, below = max(above, font.ascent + room), max(below, room)
        return cls(above, below)

    @property
    def height(self) -> int:
        return self.above + self.below

    def holding(self, font: Font, glyph: Glyph) -> tuple[Mask, Indices]:
        """Return a glyph placed on the canvas: its opaque pixels, and their palette indices."""
        shape = self.height, max(1, glyph.width)
        mask, indices = np.zeros(shape, np.bool_), np.full(shape, KEY, np.uint8)
        top = max(0, self.above - (glyph.height if is_astray(font, glyph) else glyph.y))
        rows = min(glyph.height, self.height - top)
        place = slice(top, top + rows), slice(glyph.width)

        def plane(data: bytes) -> Indices:
            return np.frombuffer(data, np.uint8, rows * glyph.width).reshape(rows, glyph.width)

        mask[place] = plane(glyph.bitmap) == INK
        if glyph.colours:
            indices[place] = plane(glyph.colours)
        return mask, indices


def file_name(code: int) -> str:
    """Return the name that kbot gives a glyph's PNG. It looks like Unicode, but holds the byte."""
    return f"U+{code:04X}.png"


def glyph_pngs(font: Font, ink: int = WHITE, paper: int = TRANSPARENT) -> dict[str, bytes]:
    """Return each glyph's PNG by file name. A GAF's are indexed, and ignore `ink` and `paper`."""
    if font.kind is not FontKind.GAF:
        return {file_name(c): png(ta_line(font, bytes([c]), ink, paper)) for c in font.glyphs}
    canvas, glyphs = Canvas.of(font), font.glyphs.values()
    limits.PICTURE_PIXELS.check(canvas.height * sum(glyph.width for glyph in glyphs), font.name)
    rgb = (font.palette or GREYS).rgb
    return {file_name(g.code): _indexed(*canvas.holding(font, g), rgb) for g in glyphs}


def _indexed(mask: Mask, indices: Indices, rgb: bytes) -> bytes:
    """Return an indexed PNG, or an RGBA one if no index is free to be the transparent one.

    That is usually `KEY`, but a compressed frame can draw with `KEY` too.
    """
    drawn = set(indices[mask].tolist())
    key = next((index for index in (KEY, *range(256)) if index not in drawn), None)
    image = Image.fromarray(np.where(mask, indices, key or 0).astype(np.uint8))
    image.putpalette(rgb)
    if key is None:
        return png(np.dstack([np.asarray(image.convert("RGB")), mask * np.uint8(255)]))
    file = BytesIO()
    image.save(file, "PNG", transparency=key)
    return file.getvalue()
