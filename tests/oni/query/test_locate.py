import pytest

from oni import NotFoundError
from oni.opening import Source, open_path
from oni.query.locate import target_at
from tests.support import TA
from tests.writer import console


@pytest.mark.parametrize(
    ("address", "full", "tag"),
    [
        ("level1/TxtClevel_1a", "level1/TxtClevel_1a", "TxtC"),
        ("TxtClevel_1a", "level1/TxtClevel_1a", "TxtC"),
        ("level1/17", "level1/17", "IGSt"),
        ("TxtClevel_1a/2", "level1/TxtClevel_1a/2", "IGPG"),
        ("TxtClevel_1a/2/main", "level1/TxtClevel_1a/2/main", "IGSA"),
        ("TxtClevel_1a/2/main/3", "level1/TxtClevel_1a/2/main/3", "IGSt"),
        ("SUBTmessages/xtip", "level0/SUBTmessages/xtip", "SUBT"),
        ("TSFFTahoma", "level0/TSFFTahoma", "TSFF"),  # placeholders do not make it ambiguous
        ("TSFFTahoma/10.1", "level0/TSFFTahoma/10.1", "TSFT"),
        ("TSFFTahoma/10.1/0x4a", "level0/TSFFTahoma/10.1/0x4A", "TSFT"),
        ("TXMPsigns%2Fexit", "level2/TXMPsigns%2Fexit", "TXMP"),
    ],
)
def test_addresses(pc, address, full, tag):
    target = target_at(Source.of(pc), address)
    assert (target.address, target.instance.tag) == (full, tag)


def test_an_address_reaches_a_text_and_a_glyph(pc):
    text = target_at(Source.of(pc), "TxtClevel_1a/2/main/3").text
    assert text.data == b"Friday: [o.seed trays] and the fern wall"
    target = target_at(Source.of(pc), "TSFFTahoma/10.1/0x41")
    assert (target.font.size, target.font.style, target.glyph.code) == (10, 1, 0x41)


def test_an_address_reaches_a_glyph_of_a_hidden_archived_font():
    target = target_at(open_path(TA / "install"), "totala1.hpi:fonts/ascii.fnt/0x41")
    assert (target.glyph.code, target.glyph.height) == (0x41, 14)


@pytest.mark.parametrize(
    "address",
    [
        "",
        "TxtCnothing",
        "level0/TxtClevel_1a",
        "level9/TxtClevel_1a",
        "level1/9999",
        "TxtClevel_1a/0",
        "TxtClevel_1a/4",
        "TxtClevel_1a/1/main/4",
        "TxtClevel_1a/1/side",
        "SUBTmessages/xti",
        "TSFFTahoma/11.1",
        "TSFFTahoma/big",
        "TSFFTahoma/10.1/A",
        "TXMPpump/1",
    ],
)
def test_an_address_that_names_nothing_is_not_found(pc, address):
    with pytest.raises(NotFoundError):
        target_at(Source.of(pc), address)


def test_a_name_in_two_levels_needs_its_level(small_game):
    source = open_path(small_game(console("a", ["zero"]), level1=[console("a", ["one"])]))
    assert target_at(source, "level1/TxtCa/1/main/1").text.data == b"one"
    with pytest.raises(NotFoundError, match="level0/TxtCa, level1/TxtCa"):
        target_at(source, "TxtCa")
