import pytest

from tests.support import FAULTY, MAC, PC, SPLIT, pixels_of
from tests.writer import console, item_page, tiny_family, write_game, write_oni


def parts(run, *arguments):
    result = run("page", *arguments, "--json")
    assert result.status == 0, result.err
    return result.json["parts"]


def test_a_page_that_is_too_tall(run):
    assert parts(run, FAULTY, "TxtCtoo_tall", "--game", PC) == [
        {"part": "main", "box": [420, 315], "height": 378, "overflow": 63}
    ]
    assert "63 px over" in run("page", FAULTY, "TxtCtoo_tall", "--game", PC).out


def test_a_page_that_just_fits(run):
    assert [part["overflow"] for part in parts(run, FAULTY, "TxtCjust_fits", "--game", PC)] == [0]


@pytest.mark.parametrize("source", [PC, MAC, SPLIT], ids=lambda path: path.name)
@pytest.mark.parametrize(("number", "height"), [(1, 137), (2, 73), (3, 78)])
def test_the_pages_of_a_console(run, source, number, height):
    expected = [{"part": "main", "box": [420, 315], "height": height, "overflow": 0}]
    assert parts(run, source, "TxtClevel_1a", "--page", number) == expected
    assert parts(run, source, f"TxtClevel_1a/{number}") == expected


@pytest.mark.parametrize(
    ("address", "names"),
    [
        ("HPgehelp_pg_01", ["main"]),
        ("IPgetrowel", ["main", "hint"]),
        ("WPgesprayer", ["main", "hint"]),
        ("OPgelevel_1", ["main", "hint"]),
        ("DPgelev_01_p02", ["main", "hint"]),
    ],
)
def test_only_the_parts_that_the_game_draws(run, tmp_path, address, names):
    found = parts(run, PC, address, "-o", tmp_path / "a.png")
    assert [part["part"] for part in found] == names
    assert pixels_of(tmp_path / "a.png")[..., :3].any()


def test_lines_past_the_box_are_marked(run, small_game):
    lines = run("page", small_game(console("a", ["line"] * 28)), "TxtCa").lines
    assert ["past the box" in line for line in lines[2:]] == [False] * 26 + [True] * 2


def test_a_mods_own_font_is_used_in_the_games_dialog(run, tmp_path):
    write_oni(tmp_path, tiny_family())
    write_oni(tmp_path, console("a", ["a", "b"]))
    assert parts(run, tmp_path, "TxtCa", "--game", PC)[0]["height"] == 22


def test_without_the_pause_dialog_the_fit_is_said_to_be_unknown(run, tmp_path):
    game = write_game(tmp_path, {0: [tiny_family(), item_page("a", 1, ["a"] * 40)]})
    assert parts(run, game, "IPgea")[0]["overflow"] is None
    assert "unknown" in run("page", game, "IPgea", "--json").err


def test_without_a_releases_glyphs_the_text_is_shown_and_its_fit_unknown(run, small_game):
    game = small_game(console("a", ["温室".encode("shift_jis")] * 40))
    result = run("page", game, "TxtCa", "--release", "japan")
    assert "温室" in result.out
    assert "unknown" in result.err
    assert parts(run, game, "TxtCa", "--release", "japan")[0]["overflow"] is None


def test_a_page_of_another_release_names_the_option(run, small_game):
    game = small_game(console("a", ["Привет".encode("cp1251")] * 3))
    assert run("page", game, "TxtCa").err.count("--release") == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((FAULTY, "TxtCclean"), "--game"),
        ((PC, "TxtClevel_1a", "--page", 4), "no page 4"),
        ((PC, "TxtClevel_1a", "--page", 0), "no page 0"),
        ((PC, "SUBTmessages"), "name one"),
        ((PC, "TSFFTahoma"), "no pages"),
    ],
)
def test_refusals(run, arguments, cause):
    assert cause in run("page", *arguments).refusal
