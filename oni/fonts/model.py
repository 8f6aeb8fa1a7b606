"""The font model that both games are read into."""

from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from typing import NamedTuple
from zlib import crc32

from oni.fonts.palette import Palette

PLAIN, BOLD, ITALIC, CURRENT = range(4)
STYLE_NAMES = ("plain", "bold", "italic")
INK, CLEAR = 0, 255


def size_and_style(size: int, style: int) -> str:
    return f"{size} {STYLE_NAMES[style] if 0 <= style < CURRENT else f'style {style}'}"


def code_label(code: int) -> str:
    return f"0x{code:04X}" if code > 0xFF else f"0x{code:02X}"


class Glyph(NamedTuple):
    """A bitmap whose top left is drawn at (pen - x, baseline - y)."""

    code: int
    advance: int
    width: int
    height: int
    x: int
    y: int
    bitmap: bytes  # one byte for each pixel, row by row, from INK to CLEAR
    offset: int  # where it is stored: its bitmap in a TSFT, or its record in a .fnt or a GAF
    stored_bytes: int
    placeholder: bool = False  # only a copy of the font's box for missing characters
    has_origin: bool = True  # a .fnt stores none: its glyphs just fill their line
    stray_character: int | None = None  # the code that its slot stores, if that is not `code`
    colours: bytes = b""  # in a GAF, each pixel's palette index; drawn where `bitmap` is INK

    @property
    def metrics(self) -> tuple[int, int, int, int, int]:
        return self.advance, self.width, self.height, self.x, self.y

    @property
    def summary(self) -> str:
        origin = f", origin {self.x},{self.y}" if self.has_origin else ""
        return f"advance {self.advance}, box {self.width}x{self.height}{origin}"

    @property
    def crc(self) -> int:
        """A checksum of the metrics and pixels, which does not change when a font is repacked."""
        return crc32(self.bitmap + self.colours, crc32(b"%d %d %d %d %d\n" % self.metrics))

    def looks_like(self, other: "Glyph") -> bool:
        """Return whether the two have the same size and pixels, whatever their origins."""
        has_size = (self.width, self.height) == (other.width, other.height)
        return has_size and (self.bitmap, self.colours) == (other.bitmap, other.colours)

    def rows(self) -> list[bytes]:
        return [self.bitmap[y * self.width : (y + 1) * self.width] for y in range(self.height)]


class FontKind(Enum):
    """The format that a font was read from."""

    ONI = "TSFT"  # grey levels, with an origin for each glyph
    FNT = "FNT"  # Total Annihilation's: one bit a pixel, and every glyph fills its line
    GAF = "GAF"  # Total Annihilation's menus: palette indices, with an origin for each glyph


class Font(NamedTuple):
    """A bitmap font of either game: its glyphs and its line metrics."""

    name: str
    glyphs: Mapping[int, Glyph]  # by rising code
    ascent: int
    descent: int = 0
    leading: int = 0
    size: int = 0
    style: int = PLAIN
    bad_glyphs: Mapping[int, str] = {}  # slots that could not be read, and why
    kind: FontKind = FontKind.ONI
    shift: int = 0  # in a .fnt, how many rows above the pen the glyphs start
    palette: Palette | None = None  # for a GAF, if the game's palette was found

    @property
    def line_height(self) -> int:
        return self.ascent + self.descent + self.leading

    @property
    def metrics(self) -> str:
        if self.kind is FontKind.FNT:
            return f"height {self.line_height}, baseline shift {self.shift}"
        if self.kind is FontKind.GAF:
            return f"line height {self.line_height}, baseline {self.ascent} below the pen"
        return f"ascent {self.ascent}, descent {self.descent}, leading {self.leading}"

    @property
    def crc(self) -> int:
        lines = [b"%d %d %d\n" % (self.ascent, self.descent, self.leading)]
        lines += [b"%x %08x\n" % (code, glyph.crc) for code, glyph in self.glyphs.items()]
        return crc32(b"".join(lines))

    @property
    def placeholders(self) -> list[int]:
        """The codes whose glyph is only the box for missing characters."""
        return [code for code, glyph in self.glyphs.items() if glyph.placeholder]

    def width(self, codes: Iterable[int]) -> int:
        """Return the sum of the advances. A code with no glyph takes no room."""
        return sum([glyph.advance for glyph in map(self.glyphs.get, codes) if glyph])


def best_match(
    available: Sequence[tuple[int, int]], size: int, style: int
) -> tuple[int, int] | None:
    """Return the (size, style) that Oni uses when it is asked for this one.

    It tries sizes down to 1, then up to 18. At each size it tries the style, then plain.
    """
    sizes = {candidate for candidate, _ in available}
    down = sorted((s for s in sizes if 1 <= s <= size), reverse=True)
    up = sorted(s for s in sizes if size <= s <= 18)
    tries = ((s, wanted) for s in down + up for wanted in (style, PLAIN))
    return next(filter(set(available).__contains__, tries), None)
