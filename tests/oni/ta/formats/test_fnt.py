from hashlib import sha256

import pytest

from oni import DamagedError, OniError, open_ta
from oni.ta.formats.fnt import Fnt
from tests.support import TA, TA_EXPECTED, ink
from tests.writer import fnt, u16

BOX = ["###", "#.#", "###"]


def opened(path):
    return open_ta(path).the_font().stored


def pointing(data, offsets):
    """The font with some of its table's entries changed."""
    changed = bytearray(data)
    for code, offset in offsets.items():
        changed[4 + 2 * code : 6 + 2 * code] = u16(offset)
    return bytes(changed)


@pytest.mark.parametrize("name", TA_EXPECTED["fonts"])
def test_fonts_read_as_kbot_reads_them(ta_file, name):
    file = opened(ta_file(name))
    glyphs = file.font.glyphs.values()
    pixels = (bytes([g.code, g.width, *(byte == 0 for byte in g.bitmap)]) for g in glyphs)
    assert {
        "height": file.font.line_height,
        "baseline": file.baseline,
        "glyphs": len(glyphs),
        "pixels_sha256": sha256(b"".join(pixels)).hexdigest(),
    } == TA_EXPECTED["fonts"][name]


def test_bits_run_high_first_with_no_padding_between_rows():
    # Height 3, a junk byte, baseline -2, first code 0xff; its offset; width 3; 110 010 011.
    file = Fnt.open(bytes.fromhex("03 77 fe ff  0600  03 c9 80"), "made by hand")
    glyph = file.font.glyphs[0xFF]
    assert ink(glyph) == ["##.", ".#.", ".##"]
    assert (file.baseline, glyph.advance, glyph.offset, glyph.stored_bytes) == (-2, 3, 6, 2)


@pytest.mark.parametrize("name", ["byte1-set", "first32", "negative-baseline"])
def test_an_odd_header_changes_no_glyph(name):
    def shapes(path):
        return {code: ink(glyph) for code, glyph in opened(path).font.glyphs.items()}

    assert shapes(TA / f"edge/{name}.fnt") == shapes(TA / "fonts/ASCII.FNT")


@pytest.mark.parametrize(("name", "why"), [("width0", "width"), ("truncated-last-glyph", "end")])
def test_a_bad_glyph_is_skipped_and_the_rest_opens(name, why):
    font = opened(TA / f"edge/{name}.fnt").font
    ((code, fault),) = font.bad_glyphs.items()
    assert why in fault
    assert set(font.glyphs) == set(range(0x20, 0x7E)) - {code}


def test_a_width_is_unsigned():
    assert (
        max(glyph.width for glyph in opened(TA / "edge/width200.fnt").font.glyphs.values()) == 200
    )


def test_copies_of_the_unreferenced_box_are_marked():
    data = pointing(fnt({0: BOX, 0x41: ["###", "###", "#.#"], 0x80: BOX}), {0: 0})
    glyphs = Fnt.open(data, "a.fnt").font.glyphs
    assert {code: glyph.placeholder for code, glyph in glyphs.items()} == {0x41: False, 0x80: True}


def test_a_first_glyph_that_is_in_use_is_no_placeholder():
    glyphs = Fnt.open(fnt({0x41: BOX, 0x42: BOX}), "a.fnt").font.glyphs
    assert [glyph.placeholder for glyph in glyphs.values()] == [False, False]


def test_a_real_font_has_its_box_in_some_slots(ta_public):
    glyphs = opened(ta_public / "ARMFONT.FNT").font.glyphs
    boxes = [code for code, glyph in glyphs.items() if glyph.placeholder]
    assert 0x80 in boxes
    assert 5 <= len(boxes) <= 24


def test_nine_in_ten_offsets_must_hold_and_equal_ones_are_one_record():
    ten = fnt(dict.fromkeys(range(10), BOX))
    assert len(Fnt.open(pointing(ten, {0: 9}), "a.fnt").font.glyphs) == 9
    assert len(Fnt.open(pointing(ten, {1: 516, 2: 516}), "a.fnt").font.glyphs) == 10
    with pytest.raises(OniError, match="not a Total Annihilation font"):
        Fnt.open(pointing(ten, {0: 9, 1: 9}), "a.fnt")


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"\0" + fnt({0x41: BOX})[1:], "height"),
        (fnt({0x41: BOX})[:300], "table"),
        (pointing(fnt({0x41: BOX}), {0x41: 0}), "no glyph"),
        (b"", "cut off"),
    ],
    ids=["height 0", "short table", "no glyph", "empty"],
)
def test_a_font_whose_structure_does_not_hold_is_refused(data, why):
    with pytest.raises(DamagedError, match=rf"a\.fnt.*{why}"):
        Fnt.open(data, "a.fnt")


@pytest.mark.parametrize("height", b"<{B")
def test_a_sound_font_is_taken_even_if_it_starts_like_another_format(height):
    assert Fnt.open(fnt({0x41: ["#"] * height}), "a.fnt").font.line_height == height
