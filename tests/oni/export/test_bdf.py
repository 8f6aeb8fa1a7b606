from io import BytesIO

import numpy as np
import pytest
from PIL.BdfFontFile import BdfFontFile

from oni import RELEASES, Font, Glyph
from oni.export.bdf import bdf
from oni.opening import open_path
from oni.query.locate import font_at
from oni.ta.formats.fnt import Fnt
from tests.support import PC, TA, art, ink
from tests.writer import fnt


def read_back(font):
    """By code: the advance, the box about the pen, and the art."""
    glyphs = enumerate(BdfFontFile(BytesIO(bdf(font, "a name"))).glyph)
    return {code: (g[0][0], g[1], art(np.asarray(g[3]))) for code, g in glyphs if g}


def test_pixels_are_thresholded_at_half_and_the_origin_is_kept():
    glyph = Glyph(0x41, 12, 9, 2, -1, 5, bytes([0, 127, 128, 255, 0, 0, 0, 255, 0] * 2), 0, 18)
    assert read_back(Font("a", {0x41: glyph}, 8)) == {
        0x41: (12, (1, -5, 10, -3), ["##..###.#"] * 2)
    }


def test_a_glyph_with_no_bitmap_keeps_its_advance():
    space = Glyph(0x20, 4, 0, 0, 0, 0, b"", 0, 0)
    assert read_back(Font("a", {0x20: space}, 8))[0x20][0] == 4


@pytest.mark.parametrize(
    ("path", "address"),
    [(PC, "TSFFTahoma/14.2"), (PC, "TSFFPaired"), (TA / "fonts", "Western.FNT")],
    ids=["Oni", "two-byte", "TA"],
)
def test_pillow_reads_back_a_font_of_either_game(path, address):
    _, font = font_at(open_path(path), address)
    glyphs = {code: (advance, rows) for code, (advance, _, rows) in read_back(font).items()}
    true = {code: glyph for code, glyph in font.glyphs.items() if not glyph.placeholder}
    assert len(glyphs) > 90
    assert glyphs == {code: (g.advance, ink(g)) for code, g in true.items() if code < 256}
    assert bdf(font, "a").count(b"STARTCHAR") == len(true)


def test_a_fnt_stands_on_the_line_where_its_capitals_end():
    glyphs = {0x48: ["#", "#", "#", ".", "."], 0x67: [".", "#", "#", "#", "#"]}
    font = Fnt.open(fnt(glyphs), "a.fnt").font
    assert b"FONT_ASCENT 3\nFONT_DESCENT 2\n" in bdf(font, "a")
    assert read_back(font)[0x67][1] == (0, -3, 1, 2)


def test_an_oni_font_names_its_family_and_its_releases_charset():
    target, font = font_at(open_path(PC), "TSFFTahoma/10.1")
    named = b'FAMILY_NAME "Tahoma"\nCHARSET_REGISTRY "apple"\nCHARSET_ENCODING "roman"\n'
    assert named in bdf(font, target.font_address, RELEASES["us"].encoding)
