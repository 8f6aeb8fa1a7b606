"""Glyphs drawn from TrueType and OpenType files, to match a font that lacks them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from io import BytesIO
from math import ceil
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase

from PIL import Image, ImageChops, ImageDraw, ImageFont

from oni.base import limits
from oni.base.files import read_whole
from oni.errors import UnsupportedError
from oni.fonts import shapes
from oni.fonts.model import BOLD, CLEAR, INK, ITALIC, Font, Glyph

_UNASSIGNED = "\U0010ffff"  # no face has it, so it draws as the face's own placeholder
_PROBE_PIXELS = 64
_PIXELS_A_POINT = 96 / 72
_SLANT = 0.2  # about 11 degrees
# Letters with a flat top, by which a case's height is measured, and the case's alphabet.
_SMALL, _CAPITAL = ("xzvw", ascii_lowercase), ("HETI", ascii_uppercase)


class Face:
    """A TrueType or OpenType file."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._data = read_whole(path, limits.FACE_BYTES)
        self._sizes: dict[int, ImageFont.FreeTypeFont] = {}
        with self.reading():
            self.style = (self.at(_PROBE_PIXELS).getname()[1] or "").lower()
            self._placeholder = self._fingerprint(_UNASSIGNED)

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Turn Pillow's errors into one that names the file."""
        try:
            yield
        except (OSError, ValueError, Image.DecompressionBombError) as error:
            problem = f"not a usable TrueType or OpenType font ({error})"
            raise UnsupportedError.at(self._path, problem) from None

    def at(self, pixels: int) -> ImageFont.FreeTypeFont:
        """Return the face at a size in pixels."""
        if pixels not in self._sizes:
            # The other layout engine is on some machines only, and would space letters otherwise.
            engine = ImageFont.Layout.BASIC
            self._sizes[pixels] = ImageFont.FreeTypeFont(
                BytesIO(self._data), pixels, layout_engine=engine
            )
        return self._sizes[pixels]

    def has(self, character: str) -> bool:
        with self.reading():
            fingerprint = self._fingerprint(character)
        return fingerprint != self._placeholder and (any(fingerprint[1]) or character.isspace())

    def _fingerprint(self, character: str) -> tuple[float, bytes]:
        sized = self.at(_PROBE_PIXELS)
        return sized.getlength(character), bytes(sized.getmask(character))


class Pen:
    """A face that is adjusted to match one font's heights, weight, slant and smoothing."""

    def __init__(self, face: Face, font: Font) -> None:
        self.face = face
        self._font = font
        self._thickens = font.style == BOLD and "bold" not in face.style
        is_slanted = "italic" in face.style or "oblique" in face.style
        self._slant = _SLANT if font.style == ITALIC and not is_slanted else 0
        levels = set(b"".join(glyph.bitmap for glyph in font.glyphs.values()))
        self._mode = "1" if levels == {INK, CLEAR} else "L"

    def draw(self, character: str, code: int) -> Glyph:
        """Return a character's glyph. It fills the line's height as the game's do, or more."""
        with self.face.reading():
            pixels = self._small_size if character.islower() else self._capital_size
            ink, pen, baseline = self._ink(character, pixels)
            advance = round(self.face.at(pixels).getlength(character, self._mode))
        advance += self._extra_weight(pixels) if advance else 0
        cell = pen, baseline - self._font.ascent, pen + advance, baseline + self._font.descent
        inked = ink.getbbox() or cell
        left, top = map(min, cell[:2], inked[:2])
        right, bottom = map(max, cell[2:], inked[2:])
        width, height = right - left, bottom - top
        if max(width, height) > limits.GLYPH_SIDE:
            size = f"{width}x{height} in {self._font.name}"
            raise UnsupportedError(f"U+{ord(character):04X} would be {size}, too large for a glyph")
        bitmap = ImageChops.invert(ink.crop((left, top, right, bottom))).tobytes()
        return Glyph(code, advance, width, height, pen - left, baseline - top, bitmap, 0, 0)

    def _ink(self, character: str, pixels: int) -> tuple[Image.Image, int, int]:
        """Return the character in white on black, with the x and y of its origin."""
        pen = baseline = 2 * pixels
        ink = Image.new("L", (5 * pixels, 3 * pixels))
        canvas = ImageDraw.Draw(ink)
        canvas.fontmode = self._mode
        for shift in range(1 + self._extra_weight(pixels)):
            canvas.text((pen + shift, baseline), character, 255, self.face.at(pixels), "ls")
        if self._slant:
            upright_at = baseline - pixels / 3  # so that the letter stays over its advance
            shear = 1, self._slant, -self._slant * upright_at, 0, 1, 0
            smoothing = Image.Resampling.NEAREST if self._mode == "1" else Image.Resampling.BILINEAR
            ink = ink.transform(ink.size, Image.Transform.AFFINE, shear, smoothing)
        return ink, pen, baseline

    def _extra_weight(self, pixels: int) -> int:
        return ceil(pixels / 24) if self._thickens else 0

    @cached_property
    def _capital_size(self) -> int:
        return self._fitted_size(*_CAPITAL) or self._fitted_size(*_SMALL) or self._nominal_size

    @cached_property
    def _small_size(self) -> int:
        return self._fitted_size(*_SMALL) or self._capital_size

    @property
    def _nominal_size(self) -> int:
        return min(max(1, round(self._font.size * _PIXELS_A_POINT)), limits.GLYPH_SIDE)

    def _fitted_size(self, flat_topped: str, alphabet: str) -> int | None:
        """Return the size in pixels that best matches the font's height, and then its width."""
        own = {chr(code): glyph for code, glyph in self._font.glyphs.items() if code < 0x80}
        shared = [each for each in alphabet if each in own and self.face.has(each)]
        heights = {each: shapes.ink_height(own[each]) for each in flat_topped if each in shared}
        letter = next((each for each, height in heights.items() if height > 0), None)
        if letter is None:
            return None
        width = sum(own[each].advance for each in shared)

        def height_at(pixels: int) -> int:
            return -round(self.face.at(pixels).getbbox(letter, self._mode, anchor="ls")[1])

        def misfit(pixels: int) -> tuple[int, float]:
            sized, extra = self.face.at(pixels), self._extra_weight(pixels)
            drawn = sum(sized.getlength(each, self._mode) + extra for each in shared)
            return abs(height_at(pixels) - heights[letter]), abs(drawn - width)

        guess = round(heights[letter] * _PROBE_PIXELS / max(1, height_at(_PROBE_PIXELS)))
        guess = min(guess, limits.GLYPH_SIDE)
        return min(range(max(1, guess - 3), guess + 4), key=misfit)
