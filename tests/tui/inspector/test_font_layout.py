"""How the font and family views, the tree and the facts share a screen."""

import re

import pytest

from tests.support import PC, TA
from tests.tui.driving import inspector
from tests.writer import console, family, fnt, font, frame, gaf_font, glyph, language

LARGE = 200, 60


def regions(screen):
    return {x: place[0] for x, place in screen.app.screen._compositor.visible_widgets.items()}


async def test_a_large_screen_has_the_glyphs_bytes_and_a_sample(small_game):
    glyphs = {0x41: glyph("#+.", "..#", advance=4, y=2), 0x42: glyph("##", advance=2, y=1)}
    game = small_game(family("Other", [font(9, 0, glyphs)]))
    async with inspector(game, at="TSFFOther/9.0/0x41", size=LARGE) as screen:
        assert screen.pane("Bitmap") == "00 80 ff ff ff 00"
        assert screen.place_of("00 80 ff  ")[1] + 1 == screen.place_of("ff ff 00  ")[1]
        # It lacks the sample's letters, so its own stand on one baseline, an advance apart.
        x, y = screen.place_of("Sample")
        assert [line[x - 1 : x + 6] for line in screen.lines[y + 1 : y + 3]] == [
            "█▒     ",
            "  █ ██ ",
        ]
        await screen.press("right")
        assert screen.pane("Bitmap") == "00 00"


@pytest.mark.parametrize(
    ("name", "data", "values"),
    [
        ("a.fnt", fnt({0x41: ["#..", ".##"]}), "1 0 0 0 1 1"),
        ("a.gaf", gaf_font({0x41: frame("#.#")}), "42 ·· 42"),
    ],
    ids=["fnt", "gaf"],
)
async def test_a_bitmap_is_in_the_values_of_its_format(tmp_path, name, data, values):
    (tmp_path / name).write_bytes(data)
    async with inspector(tmp_path / name, size=LARGE) as screen:
        assert screen.pane("Bitmap") == values


async def test_a_small_screen_keeps_its_room_for_the_grid_and_the_glyph():
    async with inspector(PC, at="TSFFTahoma/10.1") as screen:
        assert not re.search("Sample|Bitmap", screen.text)


@pytest.mark.parametrize("size", [(120, 40), LARGE])
async def test_no_pane_moves_with_the_grids_cursor(size):
    async with inspector(PC, at="TSFFTahoma/10.1/0x57", size=size) as screen:
        before = regions(screen)
        assert "Sample" in screen.text
        assert re.search(r"stored +\d+ B .*offset +0x", screen.pane("Metrics"))
        for typed in "i", "0x7f", "0x01":
            await screen.answer("g", typed)
            assert regions(screen) == before


async def test_the_tree_shows_a_long_name_and_keeps_its_width(small_game):
    game = small_game(console("TxtCa_name_of_24_characters_", ["a"]))
    async with inspector(game, at="TxtCa_name_of_24_characters_", size=(120, 40)) as screen:
        assert "a_name_of_24_characters_" in screen.pane("Levels")
        tree = screen.app.main.workbench.outline
        before = tree.region
        await screen.press("tab", "home")
        assert tree.region == before


async def test_facts_with_nothing_to_say_take_no_room():
    async with inspector(TA / "install", size=LARGE) as screen:
        assert "Hashes" in screen.text
        await screen.press("up")
        assert ("Metrics" in screen.text, "Hashes" in screen.text) == (True, False)


async def test_a_language_says_which_string_breaks_lines(small_game):
    game = small_game(language("Own", breaking=" -"))
    async with inspector(game, at="TSFLOwn") as screen:
        said = screen.pane("Language")
        assert said.startswith('Lines break after " -" 20 2d The other four have no known reader')
        assert 'break after? ";,:./-"' in said
