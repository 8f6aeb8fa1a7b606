"""A font as BDF 2.1, which has one bit a pixel."""

import codecs
import re
from collections import Counter
from pathlib import PurePath

from oni.base import limits
from oni.base.address import name_in
from oni.encoding.code_pages import Encoding
from oni.fonts.model import CLEAR, INK, Font, FontKind, Glyph
from oni.fonts.palette import GREYS
from oni.ta.formats.gaf import SPACE
from oni.ta.line import is_astray, is_drawn

_NOTES = {
    FontKind.ONI: "a pixel is set where it is at least half covered",
    FontKind.FNT: "the pixels are exact, and the baseline is where the capitals end",
    FontKind.GAF: "the light face of each glyph is set, and its dark outline is not",
}
_BITS = bytes(ord("1" if byte < 128 else "0") for byte in range(256))
_FLAT_LETTERS, _TAILED_LETTERS = b"EFHILTZ", b"gjpqy"
_LEAST_CONTRAST = 64  # of a GAF's face against its outline
# From Python's name for a codec to X11's registry and encoding.
_CHARSETS = {
    r"cp(125\d|874|932|936|949|950)": r"microsoft-cp\1",
    r"cp(\d+)": r"ibm-cp\1",
    r"mac-(\w+)": r"apple-\1",
    r"iso8859-(\d+)": r"ISO8859-\1",
    r"ascii": "ISO646.1991-IRV",
    r"(\w+)-(\w+)": r"\1-\2",
    r"(\w+)": r"\1-0",
}


def bdf_note(font: Font) -> str:
    """Return a note for the user on what of a font is lost in BDF."""
    boxes = f"; placeholder boxes left out: {len(font.placeholders)}" if font.placeholders else ""
    return f"BDF has one bit a pixel: {_NOTES[font.kind]}{boxes}"


def bdf(font: Font, name: str, encoding: Encoding | None = None) -> bytes:
    """Return a font as a BDF file.

    The glyphs keep the font's own codes, and `encoding` says what those stand for.
    """
    limits.BDF_ROWS.check(sum(glyph.height for glyph in font.glyphs.values()), name)
    font = _plain(font)
    glyphs, size = list(font.glyphs.values()), max(1, font.size)
    left = min((-glyph.x for glyph in glyphs), default=0)
    right = max((glyph.width - glyph.x for glyph in glyphs), default=0)
    bottom = min((glyph.y - glyph.height for glyph in glyphs), default=0)
    top = max((glyph.y for glyph in glyphs), default=0)
    registry, _, charset = _charset(encoding).partition("-")
    properties = [
        f'FAMILY_NAME "{_family(font, name)}"',
        f'CHARSET_REGISTRY "{registry}"',
        f'CHARSET_ENCODING "{charset}"',
        f"FONT_ASCENT {font.ascent}",
        f"FONT_DESCENT {font.descent}",
    ]
    lines = [
        "STARTFONT 2.1",
        f"COMMENT BDF has one bit a pixel: {_NOTES[font.kind]}",
        f"FONT {re.sub(r'[^A-Za-z0-9.]+', '_', name)}",
        f"SIZE {size} 72 72",
        f"FONTBOUNDINGBOX {right - left} {top - bottom} {left} {bottom}",
        f"STARTPROPERTIES {len(properties)}",
        *properties,
        "ENDPROPERTIES",
        f"CHARS {len(glyphs)}",
        *(line for glyph in glyphs for line in _character(glyph, size)),
        "ENDFONT\n",
    ]
    return "\n".join(lines).encode("ascii")


def _family(font: Font, address: str) -> str:
    in_family = re.search(r"(?:^|/)TSFF([^/]+)", address) if font.kind is FontKind.ONI else None
    name = name_in(in_family[1]) if in_family else PurePath(font.name).stem
    return re.sub(r"[^A-Za-z0-9. ]+", "_", name)


def _charset(encoding: Encoding | None) -> str:
    codec = codecs.lookup(encoding.codec).name if encoding else ""
    matches = ((re.fullmatch(pattern, codec), name) for pattern, name in _CHARSETS.items())
    return next((match.expand(name) for match, name in matches if match), "misc-fontspecific")


def _plain(font: Font) -> Font:
    """Return the font without damaged or placeholder glyphs, and ready for one bit a pixel."""
    left_out = {*font.bad_glyphs, *font.placeholders}
    font = font._replace(glyphs={c: g for c, g in font.glyphs.items() if c not in left_out})
    match font.kind:
        case FontKind.FNT:
            return _on_its_baseline(font)
        case FontKind.GAF:
            return _faces(font)
    return font


def _on_its_baseline(font: Font) -> Font:
    """Return a .fnt font with a guessed baseline, since the format records none.

    The guess is the row where most flat capitals end, or else most glyphs.
    """
    ends = {code: end for code, glyph in font.glyphs.items() if (end := _ink_end(glyph))}
    votes = Counter([ends[code] for code in _FLAT_LETTERS if code in ends] or ends.values())
    ascent = max(votes, key=votes.__getitem__, default=font.ascent)
    glyphs = {code: glyph._replace(y=ascent) for code, glyph in font.glyphs.items()}
    return font._replace(glyphs=glyphs, ascent=ascent, descent=font.line_height - ascent)


def _faces(font: Font) -> Font:
    """Return a GAF font with only its lighter pixels as ink.

    With their dark outlines as well, the glyphs would be blots.
    """
    kept = [g for g in font.glyphs.values() if g.code >= SPACE and not is_astray(font, g)]
    letters = [glyph for glyph in kept if chr(glyph.code).isalnum() and glyph.code < 0x80] or kept
    brightness = (font.palette or GREYS).brightness
    levels = {
        brightness[i] for g in letters for i, x in zip(g.colours, g.bitmap, strict=True) if x == INK
    }
    darkest, lightest = min(levels, default=0), max(levels, default=0)
    share = 1 / 2 if font.palette else 2 / 3  # the greys are lighter than the game's colours
    least = darkest + share * (lightest - darkest) if lightest - darkest >= _LEAST_CONTRAST else -1

    def face(glyph: Glyph) -> Glyph:
        pixels, shown = zip(glyph.bitmap, glyph.colours, strict=True), is_drawn(font, glyph)
        bitmap = bytes(x if shown and brightness[index] > least else CLEAR for x, index in pixels)
        return glyph._replace(bitmap=bitmap)

    glyphs = {glyph.code: face(glyph) for glyph in kept}
    tails = (_ink_end(glyph) - glyph.y for code, glyph in glyphs.items() if code in _TAILED_LETTERS)
    return font._replace(glyphs=glyphs, descent=max([font.descent, *tails]))


def _ink_end(glyph: Glyph) -> int:
    """Return the number of rows down to the last one that has ink."""
    return glyph.bitmap.rfind(INK) // max(1, glyph.width) + 1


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
