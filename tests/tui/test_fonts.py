import re

import pytest

from oni import DEMO
from tests.support import PC, TA
from tests.tui.driving import inspector
from tests.writer import family, font, glyph
from tui.drawing.inks import Depth


@pytest.mark.parametrize("size", [(80, 24), (200, 60)])
async def test_from_the_tree_to_a_glyph_to_a_wrapped_coloured_line(size):
    async with inspector(PC, size=size) as screen:
        assert "TSFF Font families" in screen.text
        await screen.press(
            "down", "down", "enter", "down", "enter", *["down"] * 8, "enter", "right"
        )
        assert screen.address == "level0/TSFFTahoma/10.1/0x42"
        assert "A[B]C" in screen.text
        assert "ascent 13, descent 4, leading 2" in screen.text

        await screen.type("tPress [c.the green lever] to open the vents.")
        await screen.press("down", *["pagedown"] * 30)
        # The case "a colour over a break" of layout.jsonl, at 120 px.
        assert re.search(r"Press the· +75 px.*next word does not fit", screen.text)
        assert re.search(r"green lever to· +108 px", screen.text)
        assert re.search(r"open the vents\. +115 px", screen.text)
        cyan = next(
            each.style for strip in screen.strips for each in strip if each.text == "green lever"
        )
        assert cyan.color.get_truecolor().blue > cyan.color.get_truecolor().red


async def test_the_demo_says_that_it_is_one():
    async with inspector(DEMO) as screen:
        assert "DEMO" in screen.lines[0]
        assert "? help" in screen.lines[-1]


async def test_other_tags_fold_into_one_node_and_a_string_shows_its_start():
    async with inspector(PC, at="level1/4", size=(160, 70)) as screen:
        assert "4 GREENHOUSE LOG, WEEK 9" in screen.text
        assert "other" in screen.text
        assert "ONWC" not in screen.text
        assert "used by level1/TxtClevel_1a" in screen.text


@pytest.mark.parametrize("depth", [Depth.MANY, Depth.FEW, Depth.NONE])
async def test_a_glyph_is_drawn_in_shades_with_its_baseline_and_advance(small_game, depth):
    tee = glyph("###", ".#.", ".#.", ".#.", advance=5, y=3)
    game = small_game(family("Tahoma", [font(10, 1, {0x54: tee})]))
    async with inspector(game, at="TSFFTahoma/10.1/0x54", depth=depth) as screen:
        assert "████████████" in screen.text
        assert "▁▁▁▁▁████▁▁▁▁▁▁▁▁▁▁▁▁▁" in screen.text
        assert "└─────────5──────────┘" in screen.text


@pytest.mark.parametrize(
    ("typed", "code"), [("z", "0x7A"), ("0x41", "0x41"), ("7e", "0x7E"), ("é", "0x8E")]
)
async def test_g_goes_to_a_character_or_a_code(typed, code):
    async with inspector(PC, at="TSFFTahoma/10.1") as screen:
        await screen.press("g", *typed, "enter")
        assert screen.address.endswith(code)
        assert ("never draws it" in screen.text) == (code == "0x8E")


async def test_the_release_decides_which_slots_are_reached():
    async with inspector(PC, at="TSFFTahoma/10.1/0x8E") as screen:
        assert "8_×" in screen.text
        await screen.press("r")
        assert "release europe" in screen.lines[0]
        assert "8_×" not in screen.text


async def test_every_array_of_a_two_byte_font_is_in_the_grid():
    async with inspector(PC, at="TSFFPaired/10.0/0x7E") as screen:
        await screen.press("down")
        assert screen.address.startswith("level2/TSFFPaired/10.0/0xC3")


async def test_a_family_shows_its_fallbacks_and_language():
    async with inspector(PC, at="TSFFTahoma", size=(160, 40)) as screen:
        assert re.search(r"10 bold +13 +4 +2 +19 +222", screen.text)
        assert "0-8→7  9→9  10-11→10  12-13→12  14-20→14" in screen.text
        assert re.search(r'breaking +" "', screen.text)


async def test_the_sheet_falls_back_to_shades_without_greys():
    async with inspector(PC, at="TSFFTahoma/10.1", depth=Depth.NONE) as screen:
        await screen.press("v")
        assert "░" in screen.text
        assert "▀" not in screen.text


async def test_an_install_marks_the_copy_in_use():
    async with inspector(TA / "install") as screen:
        assert "● Fonts/Ascii.fnt" in screen.text
        assert screen.text.count("○ ") >= 3
        await screen.press("down", "down")
        assert "height 19" in screen.text
        await screen.press("down", "down")
        assert "hidden by rev31.gp3" in screen.text


async def test_a_copy_of_the_placeholder_box_is_marked(ta_public):
    async with inspector(ta_public, at="SMLFONT.FNT/0x80") as screen:
        assert "only a copy of the font's placeholder box" in screen.text
        await screen.press("x")
        assert "height 11" in screen.line_with("header")
        assert "glyphs[0x80].bits" in screen.text


async def test_x_starts_at_the_selected_glyph_and_home_and_end_move(small_game):
    glyphs = {0x41: glyph("####"), 0x42: glyph("#+.#"), 0x43: glyph("....")}
    game = small_game(family("Other", [font(9, 0, glyphs)]))
    async with inspector(game, at="TSFFOther/9.0/0x42") as screen:
        await screen.press("x")
        assert "4 B at 0x41c" in screen.line_with("glyphs[0x42].bits")
        assert screen.style_of("00 80 ff 00").reverse
        await screen.press("x", "end")
        assert screen.address.endswith("0x43")
        await screen.press("home")
        assert screen.address.endswith("0x41")


async def test_a_glyph_of_total_annihilation_claims_no_origin():
    async with inspector(TA / "edge/no-space-A10x13.fnt") as screen:
        assert "advance 10, box 10x13" in screen.text
        assert "origin" not in screen.text
        await screen.press("x")
        assert re.search(r"0000 height +13", screen.text)
