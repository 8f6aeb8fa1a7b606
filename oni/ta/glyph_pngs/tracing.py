"""Turning drawings into glyphs: finding those that have changed, and their backgrounds.

The folder is usually a dump of the font that was then edited. Editors may drop transparency or
change the colour mode, so an untouched picture need not have the same pixels as its dump.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping

import numpy as np

from oni.errors import OniError, UnsupportedError, collecting
from oni.fonts.model import CLEAR, INK, Font, Glyph
from oni.fonts.palette import LUMA
from oni.ta.formats.gaf import SPACE
from oni.ta.glyph_pngs.drawings import Drawing
from oni.ta.glyph_pngs.dump import Canvas, Mask
from oni.typeset.surface import Pixels

Colour = tuple[int, ...]

MANY = 8  # if more pictures than this share a fault, blame the image editor and not the artist
MAKE_TRANSPARENT = "make its background transparent"


class Tracer(ABC):
    """Turns the drawings for one font into glyphs, and adds what it had to guess to `notes`."""

    def __init__(self, font: Font, drawings: Mapping[int, Drawing], notes: list[str]) -> None:
        self._font = font
        self._drawings = drawings
        self._notes = notes
        self._canvas = Canvas.of(font)
        # The old glyphs as they would be dumped, for the drawings that still have their width.
        self._dumped = {
            code: self._canvas.holding(font, glyph)
            for code, glyph in font.glyphs.items()
            if code in drawings and drawings[code].alpha.shape[1] == max(1, glyph.width)
        }

    def changed_glyphs(self, errors: list[OniError]) -> dict[int, Glyph]:
        """Return a glyph for each drawing that is new or changed. Refused ones go to `errors`."""
        changed = {code: x for code, x in self._drawings.items() if not self._is_unchanged(code)}
        self._refuse_if_damaged(changed)
        flat = (code for code, x in self._drawings.items() if x.is_flat and code not in changed)
        backgrounds = Counter(
            background for code in flat if (background := self._old_background(code))
        )
        glyphs = {}
        for code, drawing in changed.items():
            with collecting(errors):
                mask = self._mask_of_flat(code, backgrounds) if drawing.is_flat else drawing.opaque
                glyphs[code] = self._glyph(code, mask)
        return glyphs

    @abstractmethod
    def _has_old_ink(self, code: int) -> bool:
        """Return whether a drawing has the old glyph's colours where that is opaque."""

    @abstractmethod
    def _foreground(self, background: Colour, drawing: Drawing) -> Mask:
        """Return the pixels of a drawing without transparency that are not `background`."""

    @abstractmethod
    def _glyph(self, code: int, mask: Mask) -> Glyph:
        """Return the glyph for a drawing whose opaque pixels are `mask`."""

    def _is_unchanged(self, code: int) -> bool:
        return self._has_old_shape(code) and self._has_old_ink(code)

    def _has_old_shape(self, code: int) -> bool:
        if code not in self._dumped:
            return False
        drawing, (mask, _) = self._drawings[code], self._dumped[code]
        if drawing.is_flat:
            return bool(mask.all() or self._old_background(code))
        return np.array_equal(drawing.opaque, mask)

    def _old_background(self, code: int) -> Colour | None:
        """Return the colour that a drawing has wherever the old glyph is clear, if it is one."""
        colours = count_colours(self._drawings[code].rgb[~self._dumped[code][0]])
        return next(iter(colours)) if len(colours) == 1 else None

    def _refuse_if_damaged(self, changed: Mapping[int, Drawing]) -> None:
        """Raise if so many drawings are damaged in one way that an editor must have done it."""
        blank = [x for code, x in changed.items() if code in self._dumped and _is_one_colour(x)]
        if len(blank) > MANY:
            problem = f"it and {len(blank) - 1} more are one colour all over, with no letter left"
            raise UnsupportedError.at(blank[0].path, f"{problem}; keep the background transparent")

    def _mask_of_flat(self, code: int, backgrounds: Counter[Colour]) -> Mask:
        """Return the foreground of a drawing that has no transparency.

        Its background is that of the unchanged drawings, counted in `backgrounds`, or else the
        colour of most of its edge.
        """
        drawing = self._drawings[code]
        colours = count_colours(drawing.rgb)
        background = next(
            (colour for colour, _ in backgrounds.most_common() if colour in colours), None
        )
        if background is None and len(colours) == 1:
            if code != SPACE:
                self._note(drawing, "it is one colour all over, so it becomes a solid block")
            return np.full(drawing.alpha.shape, code != SPACE)
        if background is None:
            is_edge = np.ones(drawing.alpha.shape, np.bool_)
            is_edge[1:-1, 1:-1] = False
            ((background, count),) = count_colours(drawing.rgb[is_edge]).most_common(1)
            if 2 * count <= is_edge.sum():
                problem = "no pixel is transparent, and no colour has most of its edge"
                raise UnsupportedError.at(drawing.path, f"{problem}; {MAKE_TRANSPARENT}")
        mask = self._foreground(background, drawing)
        self._note(
            drawing,
            f"no pixel is transparent, so {hex_colour(background)} is taken as the background",
        )
        return mask

    def _note(self, drawing: Drawing, note: str) -> None:
        self._notes.append(f"{drawing.path}: {note}")


class FntTracer(Tracer):
    """A tracer for a .fnt, in which every colour but the background is ink."""

    def _has_old_ink(self, code: int) -> bool:
        drawing, (mask, _) = self._drawings[code], self._dumped[code]
        if not drawing.is_flat:
            return True
        background = self._old_background(code)
        return (
            np.array_equal(self._foreground(background, drawing), mask)
            if background
            else _is_one_colour(drawing)
        )

    def _foreground(self, background: Colour, drawing: Drawing) -> Mask:
        """Return the pixels that are over half as far from `background` as the farthest."""
        distance = np.abs(drawing.rgb - np.array(background)).sum(axis=2)
        mask: Mask = 2 * distance > distance.max()
        return mask

    def _glyph(self, code: int, mask: Mask) -> Glyph:
        drawing, (height, width) = self._drawings[code], mask.shape
        if not drawing.is_flat and mask.any() and np.ptp(drawing.rgb[mask] @ LUMA) > 128:
            self._note(drawing, "a .fnt has no colours, so its light and dark pixels are all ink")
        return Glyph(
            code, width, width, height, 0, height, mask_to_bitmap(mask), 0, 0, has_origin=False
        )


def _is_one_colour(drawing: Drawing) -> bool:
    return drawing.is_flat and len(count_colours(drawing.rgb)) == 1


def count_colours(rgb: Pixels) -> Counter[Colour]:
    return Counter(map(tuple, rgb.reshape(-1, 3).tolist()))


def mask_to_bitmap(mask: Mask) -> bytes:
    """Return a mask in the form of `Glyph.bitmap`."""
    return np.where(mask, INK, CLEAR).astype(np.uint8).tobytes()


def hex_colour(colour: Colour) -> str:
    return f"#{bytes(colour).hex()}"
