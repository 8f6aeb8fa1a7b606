"""Turning drawings into the glyphs of a GAF font, whose pixels are palette indices."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from oni.errors import OniError, Remedy, UnsupportedError
from oni.fonts.model import INK, Font, Glyph
from oni.fonts.palette import GREYS, LUMA
from oni.ta.formats.gaf import CAPITAL_I, KEY
from oni.ta.glyph_pngs.drawings import Drawing
from oni.ta.glyph_pngs.dump import Indices, Mask
from oni.ta.glyph_pngs.tracing import (
    MAKE_TRANSPARENT,
    MANY,
    Colour,
    Tracer,
    count_colours,
    hex_colour,
    mask_to_bitmap,
)
from oni.ta.line import is_astray, is_drawn
from oni.typeset.surface import Pixels

_COLOURS_NAMED = 3
_COMMON = 0.01  # a colour with this share of the font's pixels cannot be taken as background
_GREY_SLACK = 8  # editors weigh the channels differently when they make a colour grey


class GafTracer(Tracer):
    """A tracer for a GAF, which rounds each colour to the nearest that the font already uses."""

    def __init__(self, font: Font, drawings: Mapping[int, Drawing], notes: list[str]) -> None:
        super().__init__(font, drawings, notes)
        self._rounded: dict[Colour, Colour] = {}
        self._rounded_in: dict[int, Drawing] = {}

    def changed_glyphs(self, errors: list[OniError]) -> dict[int, Glyph]:
        glyphs = super().changed_glyphs(errors)
        if self._rounded:
            self._note_rounding()
        return glyphs

    def _note_rounding(self) -> None:
        """Add one note for all the rounded colours, which probably come from the same brush."""
        (first, *others), count = self._rounded_in.values(), len(self._rounded)
        where = f"here and in {len(others)} more, " * bool(others)
        shown = list(islice(self._rounded.items(), _COLOURS_NAMED))
        what = hex_colour(shown[0][0]) if count == 1 else f"each of {count} colours"
        how = "in brightness " * first.is_grey
        chosen = ", ".join(
            f"{hex_colour(new)}{f' for {hex_colour(old)}' * (count > 1)}" for old, new in shown
        )
        chosen += " and so on" * (count > len(shown))
        self._note(first, f"{where}{what} becomes the nearest {how}that the font uses: {chosen}")

    @cached_property
    def _counts(self) -> Counter[int]:
        """The number of pixels of each palette index, in the drawn glyphs that are not boxes."""
        font = self._font
        return _count_indices(
            g for g in font.glyphs.values() if is_drawn(font, g) and not g.placeholder
        )

    @cached_property
    def _used(self) -> Indices:
        """The indices that the font uses. The commonest is first, so that it wins a tie."""
        ranked = (
            self._counts.most_common() + _count_indices(self._font.glyphs.values()).most_common()
        )
        return np.array(list(dict(ranked)), np.uint8)

    @cached_property
    def _palette(self) -> Pixels:
        """The palette that the pictures were dumped with, which may not be the font's now."""
        own = (self._font.palette or GREYS).rgb
        carried = (x.palette for x in self._drawings.values() if self._keeps_indices(x))
        tables = [_table(rgb) for rgb in dict.fromkeys([own, GREYS.rgb, *carried])][:MANY]
        return max(tables, key=self._palette_score)

    def _keeps_indices(self, drawing: Drawing) -> bool:
        """Return whether a drawing's own palette seems to be still in the game's order."""
        if drawing.indices is None or len(drawing.palette) != len(GREYS.rgb):
            return False
        drawn = np.unique(drawing.indices[drawing.opaque])
        known = np.isin(drawn, self._used).sum()
        return bool(known > 1 and 4 * known >= 3 * len(drawn))

    def _palette_score(self, table: Pixels) -> tuple[int, int]:
        """Return how many drawings a palette leaves unchanged, and how many colours fit it."""
        unchanged = sum(self._matches(code, table) for code in self._dumped)
        colours = count_colours(table[self._used]).keys()
        indexed = (x for x in self._drawings.values() if x.indices is not None)
        fitting = (count_colours(x.rgb[x.opaque]).keys() & colours for x in indexed)
        return unchanged, sum(len(shared) for shared in fitting if len(shared) > 1)

    def _matches(self, code: int, table: Pixels) -> bool:
        """Return whether a drawing has its old glyph's colours under the palette `table`."""
        drawing, (mask, indices) = self._drawings[code], self._dumped[code]
        drawn, old = drawing.rgb[mask], table[indices[mask]]
        if drawing.is_grey and np.ptp(table, axis=1).any():
            return bool((np.abs(drawn[:, 0] - old @ LUMA) < _GREY_SLACK).all())
        return np.array_equal(drawn, old)

    def _has_old_ink(self, code: int) -> bool:
        return self._matches(code, self._palette)

    def _refuse_if_damaged(self, changed: Mapping[int, Drawing]) -> None:
        super()._refuse_if_damaged(changed)
        recoloured = [
            drawing
            for code, drawing in changed.items()
            if self._has_old_shape(code) and np.ptp(drawing.rgb[drawing.opaque], axis=1).any()
        ]
        if len(recoloured) > MANY and not np.ptp(self._palette, axis=1).any():
            problem = f"it and {len(recoloured) - 1} more have colours that need the palette"
            raise UnsupportedError.at(recoloured[0].path, f"{problem}; {Remedy.NAME_PALETTE}")

    def _foreground(self, background: Colour, drawing: Drawing) -> Mask:
        least = _COMMON * self._counts.total()
        common = [index for index, count in self._counts.items() if count >= least]
        if background in count_colours(self._palette[common]):
            problem = (
                f"no pixel is transparent, and the font draws with its {hex_colour(background)}"
            )
            raise UnsupportedError.at(drawing.path, f"{problem}; {MAKE_TRANSPARENT}")
        mask: Mask = np.any(drawing.rgb != background, axis=2)
        return mask

    def _glyph(self, code: int, mask: Mask) -> Glyph:
        old, indices = self._font.glyphs.get(code), self._indices(code, mask)
        top, bottom = self._rows(code, mask)
        keeps_x = old and not old.placeholder and not is_astray(self._font, old)
        x, width = old.x if old and keeps_x else 0, mask.shape[1]
        metrics = width, width, bottom - top, x, self._canvas.above - top
        colours = indices[top:bottom].tobytes()
        glyph = Glyph(code, *metrics, mask_to_bitmap(mask[top:bottom]), 0, 0, colours=colours)
        if not is_drawn(self._font, glyph):
            self._note(self._drawings[code], "the game never draws it; only its width counts")
        return glyph

    def _rows(self, code: int, mask: Mask) -> tuple[int, int]:
        """Return the range of rows to store, which is those with ink.

        The I keeps its height if it can, since the game places every glyph by that.
        """
        inked = np.flatnonzero(mask.any(axis=1)).tolist() or [self._canvas.above - 1]
        top, bottom, height = inked[0], inked[-1] + 1, self._font.ascent
        if code != CAPITAL_I:
            return top, bottom
        if bottom - top > height:
            problem = f"the I grows from {height} to {bottom - top} rows"
            self._note(self._drawings[code], f"{problem}, which moves every glyph and line down")
            return top, bottom
        top = max(0, bottom - height)
        return top, top + height

    def _indices(self, code: int, mask: Mask) -> Indices:
        """Return the palette index of each pixel, and record the colours that were rounded."""
        drawing, table, used = self._drawings[code], self._palette, self._used
        indices = np.full(mask.shape, KEY, np.uint8)
        if not mask.any():
            return indices
        if not used.size:
            raise UnsupportedError.at(drawing.path, "the font is blank, so it has no colour to use")
        colours, places = np.unique(drawing.rgb[mask], axis=0, return_inverse=True)
        nearest = _nearest(colours, table[used], by_luma=drawing.is_grey)
        indices[mask] = used[nearest][places.ravel()]
        # Several indices can have one colour, so the old one and the drawing's own come first.
        for hint in self._dumped.get(code, (None, None))[1], drawing.indices:
            if hint is not None:
                fits = mask & np.isin(hint, used) & (table[hint] == drawing.rgb).all(axis=2)
                indices[fits] = hint[fits]
        known, chosen = count_colours(table[used]), table[used[nearest]]
        for colour, instead in zip(colours.tolist(), chosen.tolist(), strict=True):
            if tuple(colour) not in known:
                self._rounded.setdefault(tuple(colour), tuple(instead))
                self._rounded_in[code] = drawing
        return indices


def _nearest(colours: Pixels, choices: Pixels, *, by_luma: bool) -> NDArray[np.intp]:
    """Return the position in `choices` of the nearest to each colour. The first wins a tie."""
    mine, theirs = colours.astype(np.int32), choices.astype(np.int32)
    if by_luma:
        mine, theirs = mine[:, :1], np.rint(theirs @ LUMA).astype(np.int32)[:, None]
    batches = np.array_split(mine, 1 + len(mine) // 4096)  # a photograph has millions of colours
    return np.concatenate(
        [((x[:, None] - theirs) ** 2).sum(axis=2).argmin(axis=1) for x in batches]
    )


def _count_indices(glyphs: Iterable[Glyph]) -> Counter[int]:
    pixels = (zip(glyph.colours, glyph.bitmap, strict=True) for glyph in glyphs)
    return Counter(index for each in pixels for index, pixel in each if pixel == INK)


def _table(rgb: bytes) -> Pixels:
    return np.frombuffer(rgb, np.uint8).reshape(-1, 3)
