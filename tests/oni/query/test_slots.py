import pytest

from oni.encoding.code_pages import CP1252, PAIRED_UTF8
from oni.encoding.releases import RELEASES
from oni.fonts.model import Font, FontKind, Glyph
from oni.query.slots import Remark, Slots


def slots(kind, codes, release=RELEASES["us"], **fields):
    glyphs = {code: Glyph(code, 2, 1, 1, 0, 1, b"\0", 0, 1) for code in codes}
    return Slots(Font("a", glyphs, 8, kind=kind, **fields), release, CP1252)


@pytest.mark.parametrize(
    ("kind", "unreached"),
    [
        (FontKind.ONI, [0, *range(0x80, 0xFF)]),
        (FontKind.FNT, [0, 0x0A]),
        (FontKind.GAF, list(range(0x20))),
    ],
)
def test_each_format_has_slots_that_no_text_reaches(kind, unreached):
    assert [code for code in range(256) if not slots(kind, []).reaches(code)] == unreached


def test_under_utf8_a_single_high_byte_is_mac_roman():
    paired = slots(FontKind.ONI, [], RELEASES["us"]._replace(encoding=PAIRED_UTF8))
    assert (paired.character(0x8E), paired.character(0xC3A9)) == ("é", "é")


def test_a_slot_gets_the_first_remark_that_applies():
    gaf = slots(FontKind.GAF, b"\t AB", bad_glyphs={0x42: "cut off"})
    assert list(map(gaf.remark, b"\t ABC")) == [
        Remark.UNREACHED,
        Remark.ONLY_AN_ADVANCE,
        Remark.NO_PALETTE,
        Remark.UNREADABLE,
        Remark.EMPTY,
    ]


def test_a_sample_never_draws_a_gafs_space_and_falls_back_on_the_fonts_own_glyphs():
    gaf = slots(FontKind.GAF, b"\t AB")
    assert [(x.advance, x.bitmap) for x in gaf.sample(b"B A")] == [(2, b"\0"), (2, b""), (2, b"\0")]
    assert bytes(x.code for x in gaf.sample(b"xyz")) == b"AB"
