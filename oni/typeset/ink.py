"""Where a layout's ink falls, worked out without drawing it. Any pixel that is not clear is ink."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from oni.fonts.model import CLEAR, Glyph
from oni.typeset.layout import Layout, Run

_AS_BINARY_DIGIT = bytes(ord("0" if byte == CLEAR else "1") for byte in range(256))


class Rectangle(NamedTuple):
    """A rectangle of pixels, which excludes its right and bottom edges."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return max(0, self.right - self.left)

    @property
    def height(self) -> int:
        return max(0, self.bottom - self.top)

    def moved(self, x: int, y: int) -> "Rectangle":
        return Rectangle(self.left + x, self.top + y, self.right + x, self.bottom + y)

    def within(self, other: "Rectangle") -> "Rectangle":
        """Return the intersection with another rectangle, which may be empty."""
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Rectangle(left, top, max(left, right), max(top, bottom))

    def beyond(self, other: "Rectangle") -> dict[str, int]:
        """Return by how many pixels it sticks out of another, for each edge where it does."""
        edges = {
            "left": other.left - self.left,
            "top": other.top - self.top,
            "right": self.right - other.right,
            "bottom": self.bottom - other.bottom,
        }
        return {edge: pixels for edge, pixels in edges.items() if pixels > 0}


def around(rectangles: Iterable[Rectangle]) -> Rectangle | None:
    """Return the bounding box of some rectangles, or None if there are none."""
    if not (edges := list(zip(*rectangles, strict=True))):
        return None
    return Rectangle(min(edges[0]), min(edges[1]), max(edges[2]), max(edges[3]))


def past_edges(excess: dict[str, int]) -> str:
    """Return the result of `Rectangle.beyond` in words."""
    return " and ".join(f"{pixels} px past the {edge} edge" for edge, pixels in excess.items())


class GlyphInk(NamedTuple):
    """A glyph's ink, with its bitmap's top left at x, y."""

    rows: dict[int, int]  # those with ink, each as bits: the lowest is the leftmost pixel
    bounds: Rectangle
    x: int = 0
    y: int = 0


@lru_cache(maxsize=4096)
def _stamp(glyph: Glyph) -> GlyphInk | None:
    digits = (row.translate(_AS_BINARY_DIGIT)[::-1] for row in glyph.rows())
    rows = {y: int(row, 2) for y, row in enumerate(digits) if b"1" in row}
    if not rows:
        return None
    left = min((bits & -bits).bit_length() for bits in rows.values()) - 1
    return GlyphInk(
        rows, Rectangle(left, min(rows), max(rows.values()).bit_length(), max(rows) + 1)
    )


def stamps(layout: Layout, runs: Iterable[Run], x: int, baseline: int) -> Iterator[GlyphInk]:
    """Yield the ink of each glyph of some runs, with the layout's first line on `baseline`."""
    font = layout.font
    for run in runs:
        pen, line = x + run.x, baseline + run.line * font.line_height
        for glyph in filter(None, map(font.glyphs.get, run.characters.codes)):
            if stamp := _stamp(glyph):
                left, top = pen - glyph.x, line - glyph.y
                yield GlyphInk(stamp.rows, stamp.bounds.moved(left, top), left, top)
            pen += glyph.advance


def ink_by_line(layout: Layout, x: int, baseline: int) -> dict[int, Rectangle]:
    """Return the bounding box of each line that has ink, by the line's index."""
    lines = (stamps(layout, line.runs, x, baseline) for line in layout.lines)
    bounds = (around(stamp.bounds for stamp in line) for line in lines)
    return {index: ink for index, ink in enumerate(bounds) if ink}
