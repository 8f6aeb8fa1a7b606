import pytest
from PIL import Image

from oni import BOLD, PLAIN, open_source
from oni.encoding.code_pages import MAC_ROMAN
from oni.verify.diff import diff, shown
from tests.support import MAC, PC, SPLIT
from tests.writer import (
    console,
    console_dialog,
    dummy,
    family,
    font,
    glyph,
    hud_help,
    language,
    name_array,
    objectives,
    page,
    string,
    subtitles,
    texture,
    u32,
    write_game,
    write_oni,
)

DOT, DASH = glyph("#"), glyph("##")


def changes(a, b, **options):
    result = diff(open_source(a), open_source(b), **options)
    assert result.errors == []
    return [(change.kind, change.address, change.what) for change in result.changes]


def one_font(glyphs, *others, **metrics):
    return family("F", [font(10, BOLD, glyphs, **metrics), *others])


def dot(colour):
    return texture("t", Image.new("RGB", (1, 1), colour))


@pytest.mark.parametrize(
    ("a", "b"),
    [(PC, MAC), (PC, SPLIT), (SPLIT / "level1", PC / "GameDataFolder/level1_Final.dat")],
    ids=["mac", "split", "one level"],
)
def test_the_same_data_in_another_form_shows_nothing(a, b):
    assert changes(a, b, whole=True) == changes(b, a, whole=True) == []


def test_repacking_shows_nothing(small_game):
    lines = {"a": "1", "b": "2"}
    first = small_game(console("a", ["x"]), console("b", ["y"]), subtitles("messages", lines))
    unflagged = string("x").patched({0x04: u32(2, 0xFF123456) + bytes([9, 0, 0, 0])})
    second = small_game(
        subtitles("messages", dict(reversed(lines.items()))),
        dummy("ONWCgun"),
        console("b", ["y"]),
        console("a", [unflagged]),
        retail=False,
        mac=True,
    )
    assert changes(first, second) == []


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        pytest.param(
            subtitles("s", {"kept": "1", "edited": "2", "gone": "3"}),
            subtitles("s", {"new": "4", "kept": "1", "edited": "two"}),
            {("changed", "SUBTs/edited"), ("removed", "SUBTs/gone"), ("added", "SUBTs/new")},
            id="keys",
        ),
        pytest.param(
            subtitles("s", [("a", "1")]),
            subtitles("s", [("a", "1"), ("a", "2")]),
            {("added", "SUBTs/a/2")},
            id="repeated key",
        ),
        pytest.param(
            console("c", ["a", "b"]),
            console("c", ["a", "B", "c"]),
            {("changed", "TxtCc/1/main/2"), ("added", "TxtCc/1/main/3")},
            id="strings",
        ),
        pytest.param(
            console("c", ["a"], ["b"]),
            console("c", ["a"]),
            {("removed", "TxtCc/2"), ("removed", "TxtCc/2/main/1")},
            id="page",
        ),
        pytest.param(
            console("c", ["a"]),
            console("c", page([string("a", colour=1)], size=12)),
            {("changed", "TxtCc/1"), ("changed", "TxtCc/1/main/1")},
            id="states",
        ),
        pytest.param(
            console("c", page([], image="TXMPa")),
            console("c", page([], image="TXMPb")),
            {("changed", "TxtCc/1")},
            id="image",
        ),
        pytest.param(
            one_font({0x41: DOT}),
            family("F", [font(10, BOLD, {0x41: DOT}).patched({0x12: bytes([99, 0])})]),
            {("changed", "TSFFF/10.1")},
            id="field of unknown use",
        ),
        pytest.param(
            one_font({0x41: DOT, 0x42: DOT, 0x43: DOT, 0x45: DOT}),
            one_font({0x41: DASH, 0x43: DOT, 0x44: DOT, 0x45: DOT}),
            {
                ("changed", "TSFFF/10.1/0x41"),
                ("removed", "TSFFF/10.1/0x42"),
                ("added", "TSFFF/10.1/0x44"),
            },
            id="glyphs",
        ),
        pytest.param(
            one_font({0x41: DOT}),
            one_font({0x41: DOT}, font(7, PLAIN, {0x41: DOT}), leading=3),
            {("changed", "TSFFF/10.1"), ("added", "TSFFF/7.0")},
            id="metrics and fonts",
        ),
        pytest.param(language("l"), language("l", "-"), {("changed", "TSFLl")}, id="language"),
        pytest.param(objectives("o", 1), objectives("o", 2), {("changed", "OPgeo")}, id="level"),
        pytest.param(
            name_array("n", ["a"]), name_array("n", ["b"]), {("changed", "StNAn/1")}, id="name"
        ),
        pytest.param(dot("red"), dot("blue"), {("changed", "TXMPt")}, id="pixels"),
        pytest.param(
            console_dialog(),
            console_dialog(main=(400, 315)),
            {("changed", "WMDDtext_console")},
            id="box",
        ),
        pytest.param(
            hud_help([("a", 1, 2)], [], name="h"),
            hud_help([("b", 1, 3)], [], name="h"),
            {("changed", "IGHHh"), ("changed", "IGHHh/1")},
            id="label",
        ),
    ],
)
def test_what_changed(tmp_path, old, new, expected):
    found = changes(write_oni(tmp_path / "a", old), write_oni(tmp_path / "b", new))
    assert {(kind, address) for kind, address, _ in found} == expected


def test_two_installs_are_compared_level_by_level(tmp_path):
    a = write_game(tmp_path / "a", {1: [console("c", ["1"])], 2: [console("c", ["2"])]})
    b = write_game(tmp_path / "b", {1: [console("c", ["1"])], 2: [console("c", ["two"])]})
    assert changes(a, b) == [("changed", "level2/TxtCc/1/main/1", "text")]


def test_a_mod_removes_nothing_from_the_game(tmp_path, small_game):
    game = small_game(level1=[console("kept", ["a"]), console("edited", ["b"])])
    write_oni(tmp_path / "mod", console("edited", ["B"]))
    assert changes(game, tmp_path / "mod") == [("changed", "TxtCedited/1/main/1", "text")]
    assert ("removed", "level1/TxtCkept", "TxtC") in changes(game, tmp_path / "mod", whole=True)


def test_a_reordering_that_hides_a_key_is_a_change(tmp_path):
    lines = [("01_02_01", "long"), ("01_02", "short")]
    a = write_oni(tmp_path / "a", subtitles("subtitles", lines))
    b = write_oni(tmp_path / "b", subtitles("subtitles", lines[::-1]))
    assert [address for _, address, _ in changes(a, b)] == ["SUBTsubtitles/01_02_01"]


def test_a_glyphs_stored_character_is_compared_but_not_hashed(tmp_path):
    sound, stray = (font(10, BOLD, {0x41: DOT}) for _ in range(2))
    stray.fields[0x14][0].fields[0][0x41 * 0x14] = 0x42
    a = write_oni(tmp_path / "a", family("F", [sound]))
    b = write_oni(tmp_path / "b", family("F", [stray]))
    (change,) = diff(open_source(a), open_source(b)).changes
    assert (change.address, change.before.crc) == ("TSFFF/10.1/0x41", change.after.crc)
    assert ["character 0x42" in shown(glyph, MAC_ROMAN) for _, glyph in change.sides] == [
        False,
        True,
    ]
