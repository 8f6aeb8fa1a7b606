from io import BytesIO

import numpy as np
import pytest
from PIL.BdfFontFile import BdfFontFile

from oni import Font, Glyph, open_source
from oni.export.bdf import bdf
from oni.query.locate import font_at
from tests.support import PC, TA, art, ink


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
    _, font = font_at(open_source(path), address)
    glyphs = {code: (advance, rows) for code, (advance, _, rows) in read_back(font).items()}
    assert len(glyphs) > 90
    assert glyphs == {code: (g.advance, ink(g)) for code, g in font.glyphs.items() if code < 256}
    assert bdf(font, "a").count(b"STARTCHAR") == len(font.glyphs)
