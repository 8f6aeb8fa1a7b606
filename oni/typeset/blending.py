"""The terms with which glyphs are blended, joined into strips so that a run takes few blends."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from oni.fonts.model import Font, Glyph
from oni.typeset.pixel_types import PixelType

# Two planes of rows x columns x channels: how much of the surface stays, and the ink that is
# added. Both are in 256ths, so a pixel becomes (under * stays + ink) >> 8.
Terms = NDArray[np.uint16]

_SLACK = 1  # rows above and below a font's line, which an accent may reach
_MOST_STRIPS = 4  # more would be no quicker than blending each glyph
_WIDEST_GAP = 64
# A file may have thousands of huge glyphs, so what is kept is bounded.
_MOST_BANDS, _MOST_KEPT_GLYPHS, _MOST_KEPT_PIXELS = 48, 160, 32 * 32


def glyph_terms(glyph: Glyph, colour: int, pixel_type: PixelType, top: int, rows: int) -> Terms:
    """Return a glyph's terms, `top` rows down among `rows`. Around it, the surface stays."""
    ink, count = pixel_type.narrow(colour), pixel_type.blended
    clear = np.frombuffer(glyph.bitmap, np.uint8).reshape(glyph.height, glyph.width, 1)
    terms = _neutral(rows, glyph.width, len(ink))
    stays, added = terms[:, top : top + glyph.height, :, :count]
    stays[...] = clear
    added[...] = np.array(ink[:count], np.uint16) * (255 - clear)
    return terms


def _neutral(rows: int, columns: int, channels: int) -> Terms:
    terms = np.zeros((2, rows, columns, channels), np.uint16)
    terms[0] = 256
    return terms


def _by_column(terms: Terms) -> bytes:
    return terms.transpose(2, 0, 1, 3).tobytes()


class Band(dict[int, bytes]):
    """The terms of one font's glyphs in one colour, by code, each as high as the font's line.

    They are kept column by column, so that joining their bytes puts them side by side. A glyph
    that reaches out of the line, or is huge, has none.
    """

    def __init__(self, font: Font, colour: int, pixel_type: PixelType) -> None:
        self._font, self._colour, self._pixel_type = font, colour, pixel_type
        self.above = font.ascent + _SLACK  # rows above the baseline
        self._rows = max(1, min(self.above + font.descent + _SLACK, _MOST_KEPT_PIXELS))
        self._blank = _by_column(_neutral(self._rows, 1, len(pixel_type.bits)))

    def __missing__(self, code: int) -> bytes:
        glyph, columns = self._font.glyphs[code], b""
        top, rows = self.above - glyph.y, self._rows
        if 0 <= top <= rows - glyph.height and rows * glyph.width <= _MOST_KEPT_PIXELS:
            columns = _by_column(glyph_terms(glyph, self._colour, self._pixel_type, top, rows))
        if len(self) < _MOST_KEPT_GLYPHS:
            self[code] = columns
        return columns

    def strips(self, pieces: Sequence[tuple[int, bytes]]) -> Iterator[tuple[int, Terms]]:
        """Yield few terms that, blended in turn, do just what these pieces do. Each has its x.

        Every blend rounds, so where pieces overlap their order matters. The columns that an
        earlier piece may cover therefore wait for a later strip.
        """
        blank, size = self._blank, len(self._blank)
        for _ in range(_MOST_STRIPS):
            if not pieces:
                return
            start = end = pieces[0][0]
            joined: list[bytes] = []
            waiting = []
            for x, columns in pieces:
                if x < end:
                    waiting.append((x, columns[: (covered := (end - x) * size)]))
                    x, columns = end, columns[covered:]
                elif x > end + _WIDEST_GAP:
                    yield start, self._terms(joined)
                    joined, start = [], x
                elif x > end:
                    joined.append(blank * (x - end))
                joined.append(columns)
                end = x + len(columns) // size
            yield start, self._terms(joined)
            pieces = waiting
        yield from ((x, self._terms([columns])) for x, columns in pieces)

    def _terms(self, columns: list[bytes]) -> Terms:
        channels = len(self._pixel_type.bits)
        pixels = np.frombuffer(b"".join(columns), f"V{2 * channels}").reshape(-1, 2, self._rows)
        by_row = np.ascontiguousarray(pixels.transpose(1, 2, 0)).reshape(-1)
        return by_row.view(np.uint16).reshape(2, self._rows, -1, channels)


_bands: dict[tuple[int, int, PixelType], Band] = {}  # each keeps its font, and so its id, alive


def band_of(font: Font, colour: int, pixel_type: PixelType) -> Band:
    """Return the band of a font, which is made once for as long as it is in use."""
    if (band := _bands.get(key := (id(font), colour, pixel_type))) is None:
        if len(_bands) >= _MOST_BANDS:
            _bands.clear()
        band = _bands[key] = Band(font, colour, pixel_type)
    return band
