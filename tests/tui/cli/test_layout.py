import re

import pytest

from tests.support import FAULTY, LAYOUTS, PC, RUSSIAN, art, pixels_of
from tests.writer import BOLD, family, font, glyph

# The library is held to all of them; these give each option each of its values.
OPTIONS = "family", "size", "style", "align", "single_line"
ONE_OF_EACH = {(key, case[key]): case for case in LAYOUTS for key in OPTIONS}


@pytest.mark.parametrize("case", ONE_OF_EACH.values(), ids=lambda case: case.get("about", "random"))
def test_reference_layouts(run, case):
    options = [f"--{key}={case[key]}" for key in ("family", "size", "style", "width", "align")]
    options += ["--single-line"] * case["single_line"]
    result = run("layout", PC, case["hex"], "--hex", "--json", *options)
    assert (result.status, result.json) == (0, case["expect"])


def test_the_default_is_a_consoles_font_width_and_alignment(run, small_game):
    found = run("layout", small_game(), "a" * 43, "--json").json
    assert found["font"] == {"size": 10, "style": 1}
    assert [(each["x"], each["width"]) for each in found["runs"]] == [(0, 420), (0, 10)]


def test_each_line_shows_its_width_and_why_it_broke(run):
    result = run("layout", PC, "Press [c.the green lever] to open the vents.", "--width", 120)
    _, first, second, third = result.lines
    assert re.search(r" 75 px +Press \[c\.the \] +next word does not fit", first)
    assert re.search(r"108 px +\[c\.green lever\] to +next word does not fit", second)
    assert third.endswith("115 px  open the vents.")


def test_russian_takes_one_byte_a_character(run):
    result = run("layout", RUSSIAN, "Да [c.нет]", "--release", "russia", "--json")
    runs = result.json["runs"]
    assert [(each["offset"], each["length"]) for each in runs] == [(0, 3), (6, 3)]
    assert all(each["width"] > 15 for each in runs)
    assert result.err == ""


@pytest.mark.parametrize("release", ["japan", "china"])
def test_the_fit_is_unknown_where_the_glyphs_are_not_in_the_data(run, release):
    result = run("layout", PC, "温室", "--release", release, "--json")
    assert result.json["fit_unknown"]
    assert "unknown" in result.err


@pytest.mark.parametrize(
    ("text", "rule"),
    [("é!", "swallowed-character"), ("a\tb", "missing-glyph"), ("[r.a]" * 25, "too-many-runs")],
)
def test_what_would_be_lost_is_pointed_out(run, text, rule):
    result = run("layout", PC, text)
    assert result.status == 0
    assert rule in result.err


@pytest.mark.parametrize(
    ("box", "size", "font_size", "x"),
    [
        ("console", [420, 315], 10, 0),
        ("pause", [380, 260], 10, 0),
        ("hint", [380, 90], 10, 0),
        ("subtitle", [344, 120], 7, 0),
        ("cutscene", [636, 60], 7, 0),
        ("message", [344, 120], 12, 167),
    ],
)
def test_the_games_boxes_are_presets(run, small_game, box, size, font_size, x):
    found = run("layout", small_game(), "a", "--box", box, "--json").json
    assert (found["box"], found["font"]["size"], found["runs"][0]["x"]) == (size, font_size, x)


def test_a_second_entry_keeps_the_whole_texts_offsets(run, small_game):
    found = run("layout", small_game(), "a" * 505, "--box", "subtitle", "--json").json
    ((only,),) = (entry["runs"] for entry in found["later_entries"])
    assert (only["offset"], only["length"]) == (501, 4)


def test_vertical_centring(run, small_game):
    result = run("layout", small_game(), "a", "--middle", "--height", 21, "-o", "-")
    assert art([pixels_of(result.data)[:, 0, 0] > 0]) == ["....########........."]  # (21 - 12) >> 1


@pytest.mark.parametrize(
    ("pixel_type", "pixel"),
    [
        ("ARGB8888", [254, 254, 254, 254]),  # 255 x 255 >> 8
        ("argb4444", [238, 238, 238, 238]),  # 15 x 255 >> 8 is 14, shown x 17
        ("I8", [254, 254, 254, 255]),
        ("A8", [255, 255, 255, 254]),
    ],
)
def test_the_png_is_blended_in_the_pixel_type(run, small_game, pixel_type, pixel):
    result = run("layout", small_game(), "a", "--pixel-type", pixel_type, "-o", "-")
    assert pixels_of(result.data)[0, 0].tolist() == pixel
    assert "approximate" in result.err


def test_a_wide_single_line_on_the_right_shows_the_left_clip_fault(run, small_game):
    bars = {0x41 + row: glyph("####", y=4 - row) for row in range(4)}
    game = small_game(family("Tahoma", [font(10, BOLD, bars, ascent=4, descent=0, leading=0)]))
    result = run("layout", game, "ABCD", "--width=6", "--align=right", "--single-line", "-o", "-")
    assert art(pixels_of(result.data)[..., 0] > 0) == ["##....", "..####", "......", "......"]


def test_loose_files_are_measured_only_with_a_lent_font(run):
    assert "--game" in run("layout", FAULTY, "a").refusal
    found = run("layout", FAULTY, "The quick brown fox, Konoko!", "--game", PC, "--json").json
    assert found["runs"][0]["width"] == 220


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [("Ж", "Ж"), ("4 --hex", "hex"), ("a --width=-1", "--width"), ("a --family Arial", "Arial")],
)
def test_refusals(run, arguments, cause):
    assert cause in run("layout", PC, *arguments.split()).refusal
