"""Font families: TSFF, TSFT, TSGA and TSFL."""

import struct
from collections import defaultdict
from typing import NamedTuple

from .instance import Instance, chars, link_array, u16, u32

PLAIN, BOLD, ITALIC = range(3)
GLYPH = struct.Struct("<HhHHhhII")
INK = {"#": 0, "+": 128, ".": 255}


class Glyph(NamedTuple):
    advance: int
    width: int
    height: int
    x: int
    y: int
    bitmap: bytes


def glyph(*rows, advance=None, x=0, y=None):
    """A glyph from art (`#` ink, `+` half, `.` clear), by default standing on the baseline."""
    width, height = len(rows[0]), len(rows)
    bitmap = bytes(INK[pixel] for row in rows for pixel in row)
    advance = width if advance is None else advance
    return Glyph(advance, width, height, x, height if y is None else y, bitmap)


BOX = glyph("####", *["#..#"] * 4, "####")  # what a face draws for a character that it lacks


def font(size, style, glyphs, *, ascent=8, descent=2, leading=2):
    """`glyphs` maps character codes, of one byte or two, to glyphs."""
    slots = defaultdict(lambda: bytearray(256 * GLYPH.size))
    bitmaps = bytearray()
    for code, (*metrics, bitmap) in sorted(glyphs.items()):
        high, low = divmod(code, 256)
        GLYPH.pack_into(slots[high], low * GLYPH.size, code, *metrics, len(bitmaps) // 4, 0)
        bitmaps += bitmap + b"\xff" * (-len(bitmap) % 4)
    arrays = {high: Instance("TSGA", None, len(data), {0: data}) for high, data in slots.items()}
    fields = {
        0x06: u16(size) + u32(style) + u16(ascent, descent, leading, descent),
        0x14: [arrays.get(high) for high in range(256)],
        0x414: u32(len(bitmaps) // 4) + bitmaps,
    }
    return Instance("TSFT", None, 0x418 + len(bitmaps), fields)


def language(name="Roman", breaking=" "):
    strings = [b"\xc9", breaking, ";,:./-", "($[´{", "!%),.?]}"]
    fields = {64 * index: chars(text, 64) for index, text in enumerate(strings)}
    return Instance("TSFL", name, 64 * len(strings), fields)


def family(name, fonts, language=language(None)):  # noqa: B008 - instances are never mutated
    return link_array("TSFF", name, fonts, {0x10: language, 0x14: u32(len(fonts))})


def block_font(size=10, style=BOLD, *, advance=10, ascent=8, descent=2, leading=2):
    """Printable ASCII as solid blocks, `advance` wide and `ascent` high; the space is clear."""
    block, space = (glyph(*[pixel * advance] * ascent) for pixel in "#.")
    glyphs = dict.fromkeys(range(0x21, 0x7F), block) | {0x20: space}
    return font(size, style, glyphs, ascent=ascent, descent=descent, leading=leading)


def tiny_family(name="Tahoma", faces=((7, PLAIN), (10, BOLD), (12, PLAIN)), **metrics):
    """Block fonts for subtitles, consoles and messages, all alike: lines are 12 px high."""
    return family(name, [block_font(size, style, **metrics) for size, style in faces])
