"""From drawings to glyphs: what is background, what has changed, and in which colours."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from oni.errors import OniError, Remedy, UnsupportedError, collecting
from oni.fonts.model import CLEAR, INK, Font, Glyph
from oni.fonts.palette import GREYS, LUMA
from oni.ta.formats.gaf import CAPITAL_I, KEY, SPACE
from oni.ta.glyph_pngs.drawings import Drawing
from oni.ta.glyph_pngs.dump import Canvas, Indices, Mask
from oni.ta.line import is_astray, is_drawn
from oni.typeset.surface import Pixels

Colour = tuple[int, ...]

_MANY = 8  # pictures with one oddity, past which an editor did it and not the artist
_COLOURS_NAMED = 3
_COMMON = 0.01  # the share of a font's pixels from which a colour cannot pass for a background
_GREY_SLACK = 8  # editors weigh the channels differently when they make a colour grey
_ADVICE = "make its background transparent"


class Tracer(ABC):
    def __init__(self, font: Font, drawings: Mapping[int, Drawing], notes: list[str]) -> None:
        self._font = font
        self._drawings = drawings
        self._notes = notes
        self._canvas = Canvas.of(font)
        self._dumped = {
            code: self._canvas.holding(font, glyph)
            for code, glyph in font.glyphs.items()
            if code in drawings and drawings[code].alpha.shape[1] == max(1, glyph.width)
        }

    def changed_glyphs(self, errors: list[OniError]) -> dict[int, Glyph]:
        changed = {code: x for code, x in self._drawings.items() if not self._is_unchanged(code)}
        self._refuse_if_spoilt(changed)
        flat = (code for code, x in self._drawings.items() if x.is_flat and code not in changed)
        papers = Counter(paper for code in flat if (paper := self._old_paper(code)))
        glyphs = {}
        for code, drawing in changed.items():
            with collecting(errors):
                mask = self._on_paper(code, papers) if drawing.is_flat else _opaque(drawing)
                glyphs[code] = self._glyph(code, mask)
        return glyphs

    @abstractmethod
    def _has_old_ink(self, code: int) -> bool:
        """Whether a drawing has the old glyph's colours where that is opaque."""

    @abstractmethod
    def _apart_from(self, paper: Colour, drawing: Drawing) -> Mask: ...

    @abstractmethod
    def _glyph(self, code: int, mask: Mask) -> Glyph: ...

    def _is_unchanged(self, code: int) -> bool:
        return self._has_old_shape(code) and self._has_old_ink(code)

    def _has_old_shape(self, code: int) -> bool:
        if code not in self._dumped:
            return False
        drawing, (mask, _) = self._drawings[code], self._dumped[code]
        if drawing.is_flat:
            return bool(mask.all() or self._old_paper(code))
        return np.array_equal(_opaque(drawing), mask)

    def _old_paper(self, code: int) -> Colour | None:
        """The one colour that a drawing has wherever the old glyph is transparent."""
        colours = _colours(self._drawings[code].rgb[~self._dumped[code][0]])
        return next(iter(colours)) if len(colours) == 1 else None

    def _refuse_if_spoilt(self, changed: Mapping[int, Drawing]) -> None:
        blank = [x for code, x in changed.items() if code in self._dumped and _is_plain(x)]
        if len(blank) > _MANY:
            problem = f"it and {len(blank) - 1} more are one colour all over, with no letter left"
            raise UnsupportedError.at(blank[0].path, f"{problem}; keep the background transparent")

    def _on_paper(self, code: int, papers: Counter[Colour]) -> Mask:
        """The background is that of the unchanged pictures, or else that of most of the edge."""
        drawing = self._drawings[code]
        colours = _colours(drawing.rgb)
        paper = next((colour for colour, _ in papers.most_common() if colour in colours), None)
        if paper is None and len(colours) == 1:
            if code != SPACE:
                self._note(drawing, "it is one colour all over, so it becomes a solid block")
            return np.full(drawing.alpha.shape, code != SPACE)
        if paper is None:
            is_edge = np.ones(drawing.alpha.shape, np.bool_)
            is_edge[1:-1, 1:-1] = False
            ((paper, count),) = _colours(drawing.rgb[is_edge]).most_common(1)
            if 2 * count <= is_edge.sum():
                problem = "no pixel is transparent, and no colour has most of its edge"
                raise UnsupportedError.at(drawing.path, f"{problem}; {_ADVICE}")
        mask = self._apart_from(paper, drawing)
        self._note(drawing, f"no pixel is transparent, so {_hex(paper)} is taken as the background")
        return mask

    def _note(self, drawing: Drawing, note: str) -> None:
        self._notes.append(f"{drawing.path}: {note}")


class FntTracer(Tracer):
    """Any colour is ink."""

    def _has_old_ink(self, code: int) -> bool:
        drawing, (mask, _) = self._drawings[code], self._dumped[code]
        if not drawing.is_flat:
            return True
        paper = self._old_paper(code)
        return (
            np.array_equal(self._apart_from(paper, drawing), mask) if paper else _is_plain(drawing)
        )

    def _apart_from(self, paper: Colour, drawing: Drawing) -> Mask:
        """Soft edges are cut at half."""
        distance = np.abs(drawing.rgb - np.array(paper)).sum(axis=2)
        mask: Mask = 2 * distance > distance.max()
        return mask

    def _glyph(self, code: int, mask: Mask) -> Glyph:
        drawing, (height, width) = self._drawings[code], mask.shape
        if not drawing.is_flat and mask.any() and np.ptp(drawing.rgb[mask] @ LUMA) > 128:
            self._note(drawing, "a .fnt has no colours, so its light and dark pixels are all ink")
        return Glyph(code, width, width, height, 0, height, _bitmap(mask), 0, 0, has_origin=False)


class GafTracer(Tracer):
    """A colour becomes the nearest that the font uses."""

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
        """Once for all the pictures, since one brush has drawn them."""
        (first, *others), count = self._rounded_in.values(), len(self._rounded)
        where = f"here and in {len(others)} more, " * bool(others)
        shown = list(islice(self._rounded.items(), _COLOURS_NAMED))
        what = _hex(shown[0][0]) if count == 1 else f"each of {count} colours"
        how = "in brightness " * first.is_grey
        chosen = ", ".join(f"{_hex(new)}{f' for {_hex(old)}' * (count > 1)}" for old, new in shown)
        chosen += " and so on" * (count > len(shown))
        self._note(first, f"{where}{what} becomes the nearest {how}that the font uses: {chosen}")

    @cached_property
    def _counts(self) -> Counter[int]:
        """The pixels of each index, in all but the boxes."""
        font = self._font
        return _counted(g for g in font.glyphs.values() if is_drawn(font, g) and not g.placeholder)

    @cached_property
    def _used(self) -> Indices:
        """The commonest first, which settles a tie."""
        ranked = self._counts.most_common() + _counted(self._font.glyphs.values()).most_common()
        return np.array(list(dict(ranked)), np.uint8)

    @cached_property
    def _palette(self) -> Pixels:
        """The one that the pictures were dumped with, which need not be the one now at hand."""
        own = (self._font.palette or GREYS).rgb
        carried = (x.palette for x in self._drawings.values() if self._keeps_indices(x))
        tables = [_table(rgb) for rgb in dict.fromkeys([own, GREYS.rgb, *carried])][:_MANY]
        return max(tables, key=self._evidence)

    def _keeps_indices(self, drawing: Drawing) -> bool:
        """Whether it looks as if its palette were still in the game's order."""
        if drawing.indices is None or len(drawing.palette) != len(GREYS.rgb):
            return False
        drawn = np.unique(drawing.indices[_opaque(drawing)])
        known = np.isin(drawn, self._used).sum()
        return bool(known > 1 and 4 * known >= 3 * len(drawn))

    def _evidence(self, table: Pixels) -> tuple[int, int]:
        """How many pictures are unchanged under a palette, and how many of the rest fit it."""
        unchanged = sum(self._matches(code, table) for code in self._dumped)
        colours = _colours(table[self._used]).keys()
        indexed = (x for x in self._drawings.values() if x.indices is not None)
        fitting = (_colours(x.rgb[_opaque(x)]).keys() & colours for x in indexed)
        return unchanged, sum(len(shared) for shared in fitting if len(shared) > 1)

    def _matches(self, code: int, table: Pixels) -> bool:
        drawing, (mask, indices) = self._drawings[code], self._dumped[code]
        drawn, old = drawing.rgb[mask], table[indices[mask]]
        if drawing.is_grey and np.ptp(table, axis=1).any():
            return bool((np.abs(drawn[:, 0] - old @ LUMA) < _GREY_SLACK).all())
        return np.array_equal(drawn, old)

    def _has_old_ink(self, code: int) -> bool:
        return self._matches(code, self._palette)

    def _refuse_if_spoilt(self, changed: Mapping[int, Drawing]) -> None:
        super()._refuse_if_spoilt(changed)
        recoloured = [
            drawing
            for code, drawing in changed.items()
            if self._has_old_shape(code) and np.ptp(drawing.rgb[_opaque(drawing)], axis=1).any()
        ]
        if len(recoloured) > _MANY and not np.ptp(self._palette, axis=1).any():
            problem = f"it and {len(recoloured) - 1} more have colours that need the palette"
            raise UnsupportedError.at(recoloured[0].path, f"{problem}; {Remedy.NAME_PALETTE}")

    def _apart_from(self, paper: Colour, drawing: Drawing) -> Mask:
        least = _COMMON * self._counts.total()
        common = [index for index, count in self._counts.items() if count >= least]
        if paper in _colours(self._palette[common]):
            problem = f"no pixel is transparent, and the font draws with its {_hex(paper)}"
            raise UnsupportedError.at(drawing.path, f"{problem}; {_ADVICE}")
        mask: Mask = np.any(drawing.rgb != paper, axis=2)
        return mask

    def _glyph(self, code: int, mask: Mask) -> Glyph:
        old, indices = self._font.glyphs.get(code), self._indices(code, mask)
        top, bottom = self._rows(code, mask)
        keeps_x = old and not old.placeholder and not is_astray(self._font, old)
        x, width = old.x if old and keeps_x else 0, mask.shape[1]
        metrics = width, width, bottom - top, x, self._canvas.above - top
        colours = indices[top:bottom].tobytes()
        glyph = Glyph(code, *metrics, _bitmap(mask[top:bottom]), 0, 0, colours=colours)
        if not is_drawn(self._font, glyph):
            self._note(self._drawings[code], "the game never draws it; only its width counts")
        return glyph

    def _rows(self, code: int, mask: Mask) -> tuple[int, int]:
        """Those with ink. The I keeps its height if it can, as the whole font hangs on that."""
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
        known, chosen = _colours(table[used]), table[used[nearest]]
        for colour, instead in zip(colours.tolist(), chosen.tolist(), strict=True):
            if tuple(colour) not in known:
                self._rounded.setdefault(tuple(colour), tuple(instead))
                self._rounded_in[code] = drawing
        return indices


def _nearest(colours: Pixels, choices: Pixels, *, by_luma: bool) -> NDArray[np.intp]:
    """For each colour, the place of the first choice that is nearest."""
    mine, theirs = colours.astype(np.int32), choices.astype(np.int32)
    if by_luma:
        mine, theirs = mine[:, :1], np.rint(theirs @ LUMA).astype(np.int32)[:, None]
    batches = np.array_split(mine, 1 + len(mine) // 4096)  # a photograph has millions of colours
    return np.concatenate(
        [((x[:, None] - theirs) ** 2).sum(axis=2).argmin(axis=1) for x in batches]
    )


def _opaque(drawing: Drawing) -> Mask:
    """Soft edges are cut at half."""
    if drawing.is_flat:
        return drawing.alpha > 0
    return drawing.alpha > (int(drawing.alpha.min()) + int(drawing.alpha.max())) // 2


def _is_plain(drawing: Drawing) -> bool:
    return drawing.is_flat and len(_colours(drawing.rgb)) == 1


def _colours(rgb: Pixels) -> Counter[Colour]:
    return Counter(map(tuple, rgb.reshape(-1, 3).tolist()))


def _counted(glyphs: Iterable[Glyph]) -> Counter[int]:
    pixels = (zip(glyph.colours, glyph.bitmap, strict=True) for glyph in glyphs)
    return Counter(index for each in pixels for index, pixel in each if pixel == INK)


def _table(rgb: bytes) -> Pixels:
    return np.frombuffer(rgb, np.uint8).reshape(-1, 3)


def _bitmap(mask: Mask) -> bytes:
    return np.where(mask, INK, CLEAR).astype(np.uint8).tobytes()


def _hex(colour: Colour) -> str:
    return f"#{bytes(colour).hex()}"
