"""How Total Annihilation lays out one line: a glyph for each byte, with no gaps or colour codes."""

import os
import re
import unicodedata
from typing import NamedTuple

from oni.encoding.code_pages import Encoding, code_page
from oni.fonts.model import Font, FontKind, Glyph
from oni.ta.formats.gaf import SPACE

RAW = ("raw", "bytes")


class TaLine(NamedTuple):
    """A line as the game draws it, and the codes that will not look as they were typed."""

    data: bytes  # what is drawn
    cut: bytes  # the NUL or newline that ended the text, and all after it
    width: int
    missing: list[int]  # codes with no glyph, which take no room
    placeholders: list[int]  # codes that draw as the font's box
    skipped: list[int]  # control codes, which a GAF font passes over
    astray: list[int]  # codes that are drawn far from the line


def lay_out_line(font: Font, data: bytes) -> TaLine:
    """Lay out a text as one line."""
    is_gaf = font.kind is FontKind.GAF
    read = re.split(rb"\0" if is_gaf else rb"[\0\n]", data)[0]
    skipped = [code for code in dict.fromkeys(read) if is_gaf and code < SPACE]
    drawn = read.translate(None, bytes(skipped))
    codes = list(dict.fromkeys(drawn))
    missing = [code for code in codes if code not in font.glyphs]
    boxes = [code for code in codes if code in font.glyphs and font.glyphs[code].placeholder]
    astray = [code for code in codes if code in font.glyphs and is_astray(font, font.glyphs[code])]
    return TaLine(drawn, data[len(read) :], font.width(drawn), missing, boxes, skipped, astray)


def is_drawn(font: Font, glyph: Glyph) -> bool:
    """Return whether the game ever draws a glyph. It hides a GAF's space and control codes."""
    return font.kind is not FontKind.GAF or glyph.code > SPACE


def is_astray(font: Font, glyph: Glyph) -> bool:
    """Return whether a glyph is drawn more than two line heights from its place.

    That is so for 0x7F in hattfont12.
    """
    slack = 2 * font.line_height
    return max(abs(glyph.x), glyph.y - glyph.height, -glyph.y) > slack


def reach(font: Font) -> tuple[int, int]:
    """Return the rows needed above and below the baseline by the line and all but astray glyphs."""
    glyphs = [glyph for glyph in font.glyphs.values() if not is_astray(font, glyph)]
    above = max([font.ascent, *(glyph.y for glyph in glyphs)])
    return above, max([font.descent, *(glyph.height - glyph.y for glyph in glyphs)])


def encode_argument(text: str, page: str) -> tuple[bytes, Encoding, list[str]]:
    """Return a command-line text's bytes, their encoding, and the characters that became `?`."""
    if page.lower() in RAW:
        return os.fsencode(text), Encoding("ascii", page), []
    encoding, text = code_page(page), unicodedata.normalize("NFC", text)
    outside = [each for each in dict.fromkeys(text) if not each.encode(encoding.codec, "ignore")]
    return text.encode(encoding.codec, "replace"), encoding, outside


def complaints(line: TaLine, encoding: Encoding) -> list[str]:
    """Return a message for each way in which a line will not look as it was typed."""

    def listing(codes: list[int]) -> str:
        return ", ".join(f"'{encoding.show(bytes([code]))}' (0x{code:02X})" for code in codes)

    found = []
    if line.missing:
        found.append(f"no glyph for {listing(line.missing)}")
    if line.placeholders:
        found.append(f"only the placeholder box for {listing(line.placeholders)}")
    if line.skipped:
        found.append(f"a GAF font skips {listing(line.skipped)}")
    if line.astray:
        found.append(f"the game draws {listing(line.astray)} far from the line, so it is not shown")
    if line.cut:
        found.append(f"a NUL or newline ends the text, so '{encoding.show(line.cut)}' is lost")
    return found
