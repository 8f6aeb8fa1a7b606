"""A font as BDF 2.1, which has one bit a pixel."""

import re

from oni.base import limits
from oni.font import Font, Glyph

THRESHOLD_NOTE = "BDF has one bit a pixel: a pixel is set where it is at least half covered"
_BITS = bytes(ord("1" if byte < 128 else "0") for byte in range(256))


def bdf(font: Font, name: str) -> bytes:
    """Encodings are the font's own codes, in no particular character set."""
    glyphs = [glyph for code, glyph in font.glyphs.items() if code not in font.bad_glyphs]
    limits.BDF_ROWS.check(sum(glyph.height for glyph in glyphs), name)
    left = min((-glyph.x for glyph in glyphs), default=0)
    right = max((glyph.width - glyph.x for glyph in glyphs), default=0)
    bottom = min((glyph.y - glyph.height for glyph in glyphs), default=0)
    top = max((glyph.y for glyph in glyphs), default=0)
    lines = [
        "STARTFONT 2.1",
        f"COMMENT {THRESHOLD_NOTE}",
        f"FONT {re.sub(r'[^A-Za-z0-9.]+', '_', name)}",
        f"SIZE {max(1, font.size)} 72 72",
        f"FONTBOUNDINGBOX {right - left} {top - bottom} {left} {bottom}",
        "STARTPROPERTIES 2",
        f"FONT_ASCENT {font.ascent}",
        f"FONT_DESCENT {font.descent}",
        "ENDPROPERTIES",
        f"CHARS {len(glyphs)}",
        *(line for glyph in glyphs for line in _character(glyph, max(1, font.size))),
        "ENDFONT\n",
    ]
    return "\n".join(lines).encode("ascii")


def _character(glyph: Glyph, size: int) -> list[str]:
    row_bytes, height = (glyph.width + 7) // 8, glyph.height if glyph.width else 0
    rows = (row.translate(_BITS).ljust(8 * row_bytes, b"0") for row in glyph.rows() if row)
    return [
        f"STARTCHAR char{glyph.code}",
        f"ENCODING {glyph.code}",
        f"SWIDTH {1000 * glyph.advance // size} 0",
        f"DWIDTH {glyph.advance} 0",
        f"BBX {glyph.width} {height} {-glyph.x} {glyph.y - glyph.height}",
        "BITMAP",
        *(f"{int(row, 2):0{2 * row_bytes}X}" for row in rows),
        "ENDCHAR",
    ]
