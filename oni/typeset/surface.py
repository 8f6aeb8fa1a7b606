"""A target for drawing, which blends glyphs as the game does."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from oni.base import limits
from oni.fonts.model import Font, Glyph
from oni.typeset.blending import Terms, band_of, glyph_terms
from oni.typeset.ink import Rectangle
from oni.typeset.pixel_types import PixelType

Pixels = NDArray[np.uint8]  # rows x columns x RGBA
T = TypeVar("T", bound=np.generic)
BLACK = 0xFF000000


def rgba(argb: int) -> list[int]:
    return PixelType.ARGB8888.narrow(argb)


def require_size(width: int, height: int) -> None:
    limits.PICTURE_PIXELS.check(width * height, f"a {width}x{height} picture")


def filled(width: int, height: int, channels: list[int]) -> Pixels:
    """Return a picture of one colour. It has at least one pixel, so that it can be saved."""
    width, height = max(1, width), max(1, height)
    require_size(width, height)
    pixels = np.frombuffer(bytearray(channels) * (width * height), np.uint8)
    return pixels.reshape(height, width, len(channels))


def bitmap_of(glyph: Glyph) -> Pixels:
    return np.frombuffer(glyph.bitmap, np.uint8).reshape(glyph.height, glyph.width, 1)


def _places(
    font: Font, codes: Iterable[int], pen: int, left: int, right: int
) -> Iterator[tuple[int, Glyph]]:
    """Yield each glyph that the game draws of a run, with the x of its left edge."""
    glyphs = list(map(font.glyphs.get, codes))
    current = 0
    for _ in glyphs:
        if glyph := glyphs[current]:
            x, pen = pen - glyph.x, pen + glyph.advance
            if x > right:
                return
            if x + glyph.width < left:
                continue  # a bug of the game's: it counts a clipped character, but stays on it
            if glyph.bitmap:
                yield x, glyph
        current += 1


class Surface:
    """A picture of one pixel type that glyphs, rectangles and other pictures are drawn on."""

    def __init__(
        self,
        width: int,
        height: int,
        pixel_type: PixelType = PixelType.ARGB8888,
        background: int = BLACK,
    ) -> None:
        self.pixel_type = pixel_type
        self.channels = filled(width, height, pixel_type.narrow(background))  # each of its own bits
        self.bounds = Rectangle(0, 0, width, height)

    def _overlap(
        self, source: NDArray[T], x: int, y: int, clip: Rectangle
    ) -> tuple[Pixels, NDArray[T]]:
        """Return views of the surface and of `source` where the two meet within the clip."""
        left, top = max(x, clip.left, 0), max(y, clip.top, 0)
        right = max(left, min(x + source.shape[-2], clip.right, self.bounds.right))
        bottom = max(top, min(y + source.shape[-3], clip.bottom, self.bounds.bottom))
        inside = source[..., top - y : bottom - y, left - x : right - x, :]
        return self.channels[top:bottom, left:right], inside

    def _blend(self, terms: Terms, x: int, y: int, clip: Rectangle) -> None:
        under, inside = self._overlap(terms, x, y, clip)
        if under.size:
            blended = under * inside[0]
            blended += inside[1]
            blended >>= 8
            under[...] = blended

    def draw_glyph(
        self, glyph: Glyph, pen: int, baseline: int, colour: int, clip: Rectangle | None = None
    ) -> None:
        terms = glyph_terms(glyph, colour, self.pixel_type, 0, glyph.height)
        self._blend(terms, pen - glyph.x, baseline - glyph.y, clip or self.bounds)

    def draw_run(
        self,
        font: Font,
        codes: Iterable[int],
        pen: int,
        baseline: int,
        colour: int,
        clip: Rectangle | None = None,
    ) -> None:
        """Draw a run of characters from x = `pen`, clipping them as the game does."""
        clip, band = clip or self.bounds, band_of(font, colour, self.pixel_type)
        pieces: list[tuple[int, bytes]] = []

        def blend_pieces() -> None:
            for x, strip in band.strips(pieces):
                self._blend(strip, x, baseline - band.above, clip)
            pieces.clear()

        for x, glyph in _places(font, codes, pen, clip.left, self.bounds.right):
            if columns := band[glyph.code]:
                pieces.append((x, columns))
            else:
                blend_pieces()
                self.draw_glyph(glyph, x + glyph.x, baseline, colour, clip)
        blend_pieces()

    def fill(self, area: Rectangle, colour: int) -> None:
        left, top, right, bottom = area.within(self.bounds)
        self.channels[top:bottom, left:right] = self.pixel_type.narrow(colour)

    def outline(self, area: Rectangle, colour: int) -> None:
        left, top, right, bottom = area
        for edge in (
            {"right": left + 1},
            {"bottom": top + 1},
            {"left": right - 1},
            {"top": bottom - 1},
        ):
            self.fill(area._replace(**edge).within(area), colour)

    def paste(self, picture: Pixels, x: int, y: int) -> None:
        """Lay a picture over an ARGB8888 surface, by the picture's alpha."""
        under, over = self._overlap(picture, x, y, self.bounds)
        if under.size:
            alpha = over[..., 3:].astype(np.uint16)
            under[..., :3] = (under[..., :3] * (255 - alpha) + over[..., :3] * alpha) // 255

    def on_screen(self) -> Pixels:
        """Return an ARGB8888 surface's picture, made opaque, since a screen has no alpha."""
        pixels = self.channels.view("<u4")
        pixels |= BLACK
        return self.channels

    def to_rgba(self) -> Pixels:
        """Return the picture with each channel widened to 8 bits. A8 is white with its alpha."""
        picture = np.full((*self.channels.shape[:2], 4), 255, np.uint8)
        targets = {"R": [0], "G": [1], "B": [2], "A": [3], "I": [0, 1, 2]}
        layout = zip(self.pixel_type.letters, self.pixel_type.bits, strict=True)
        for index, (letter, bits) in enumerate(layout):
            channel = self.channels[..., index : index + 1].astype(np.uint16)
            picture[..., targets[letter]] = channel * 255 // ((1 << bits) - 1)
        return picture
