import pytest

from oni import BOLD, open_oni
from oni.verify.check import Agreement, check_lines, compare, first_departure, running_hashes
from oni.verify.streams import stream
from tests.support import EXPECTED
from tests.writer import (
    dummy,
    family,
    font,
    glyph,
    hud_help,
    name_array,
    page,
    page_array,
    string,
    string_array,
    subtitles,
    write_game,
)

FAMILY = family("A", [None, font(10, BOLD, {0x8141: glyph("#+.", advance=-4, x=1, y=2)})])


def stream_of(folder, kind, levels):
    return stream(open_oni(write_game(folder, levels)), kind)


@pytest.mark.parametrize(
    ("instance", "data", "counts"),
    [
        (
            FAMILY,
            b"3 1 TSFFA 2\n-\n10 1 8 2 2 2 1\n81\n8141 -4 3 1 1 2 0\n\0\x80\xff",
            {"families": 1, "fonts": 1, "glyphs": 1},
        ),
        (
            subtitles("a", {"k": b"\xe9 t"}),
            b"3 1 SUBTa 1\nk\t\xe9 t\n",
            {"arrays": 1, "entries": 1},
        ),
        (
            string("t", family="TSFFgone", colour=0xFF, size=9),
            b"3 1 0 0 000000ff 9 d t\n",
            {"strings": 1},
        ),
        (string("t", family=family(None, [])), b"3 1 - 0 00000000 0 1 t\n", {"strings": 1}),
        (string_array(["t", None]), b"3 1 - 2\nt\n-\n", {"arrays": 1, "strings": 2}),
        (page(["t", "u"], style=2), b"3 1 0 2 00000000 0 2 0 2 -1\n", {"pages": 1}),
        (page_array([None, page(None, [])]), b"3 1 - 2 - -1/0\n", {"arrays": 1, "pages": 2}),
        (
            hud_help([("l", 1, -2)], [], left_at=(55, 0), right_at=(-43, 7), name="a"),
            b"3 1 IGHHa 0 0 55 0 -43 7 1 0 1\nl 1 -2\n",
            {"overlays": 1, "labels": 1},
        ),
        (
            name_array("a", ["n", "unlinked"]).patched({0x1C: None}),
            b"3 1 StNAa 2\nn\n-\n",
            {"arrays": 1, "strings": 2},
        ),
    ],
    ids=lambda value: getattr(value, "tag", ""),
)
def test_the_hashed_bytes_of_each_kind(tmp_path, instance, data, counts):
    hashed = stream_of(tmp_path, instance.tag, {3: [dummy("ONWCgun"), instance]})
    assert (hashed.data, hashed.counts) == (data, counts)


def test_here_alone_a_link_prefers_its_own_files_copy(tmp_path):
    zero, one = (string(text).named("shared") for text in ("zero", "one"))
    borrowing = string_array([None]).patched({0x18: ["IGStshared"]})
    levels = {0: [zero], 1: [string_array([one])], 2: [borrowing]}
    assert stream_of(tmp_path, "IGSA", levels).data == b"1 0 - 1\none\n2 0 - 1\nzero\n"


def test_a_game_with_no_family_and_no_lines_has_dashes(tmp_path):
    lines = check_lines(open_oni(write_game(tmp_path, {0: [dummy("ONWCgun")]})))
    assert lines[8:12] == ["widths: -", "best: -", "subtitles c01_01_01: -", "messages XWELCOME: -"]


def test_the_running_hash_ends_at_the_check_lines(pc):
    steps = list(running_hashes(stream(pc, "SUBT")))
    names = [section.instance.name for section, _ in steps]
    assert names == ["SUBTmessages", "SUBTsubtitles", "SUBTbytes"]
    assert steps[-1][1] == 0x5E4F0B62


def test_the_retail_lines_are_the_cds():
    best = (EXPECTED / "pc-check.txt").read_text("utf-8").splitlines()[9]
    published = [
        "TSFF: families=1 fonts=15 glyphs=2730 hash=716a7765",
        "SUBT: arrays=2 entries=756 hash=3023d11c",
        "IGSt: strings=1213 hash=b0768056",
        "IGSA: arrays=309 strings=1213 hash=fd26ca2a",
        "IGPG: pages=212 hash=37f644de",
        "IGPA: arrays=70 pages=159 hash=0c9bee35",
        "IGHH: overlays=1 labels=13 hash=3dadba0e",
        "StNA: arrays=3 strings=327 hash=a993ace8",
        "widths: 7/1=147 7/0=123 7/2=123 14/1=289 14/0=256 14/2=999",  # the last is not published
        best,
        "subtitles c01_01_01: Griffin:  Give me another reading.",
        "messages XWELCOME: [o.Basic movement training initiated.]",
        "all: hash=85c7502f",
    ]
    assert [each.verdict for each in compare(published)] == [Agreement.EQUAL] * 13


def test_the_published_start_of_the_widths_line_is_compared_by_whole_fields():
    (widths,) = compare(["widths: 7/1=147 7/0=123 7/2=123 14/1=289 14/0=2560"])
    assert widths.verdict is Agreement.DIFFERENT


@pytest.mark.parametrize(
    ("old", "new", "address", "field"),
    [
        (b"TSFFA", b"A", "level0/TSFFA", "name"),
        (b"10 1 8 2", b"10 1 8 3", "level0/TSFFA/10.1", "descent"),
        (b" -4 ", b" 65532 ", "level0/TSFFA/10.1/0x8141", "advance"),
        (b"\x80\xff", b"\x7f\xff", "level0/TSFFA/10.1/0x8141", "bitmap byte 1"),
        (b"\x80\xff", b"\x80", "level0/TSFFA/10.1/0x8141", "bitmap byte 2"),
        (b"\x80\xff", b"\x80\xff\xff", None, ""),
    ],
)
def test_a_departure_names_its_instance_and_field(tmp_path, old, new, address, field):
    hashed = stream_of(tmp_path, "TSFF", {0: [FAMILY]})
    departure = first_departure(hashed, hashed.data.replace(old, new))
    assert (departure.address, departure.field) == (address, field)
