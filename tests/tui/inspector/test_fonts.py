import re
import shutil

import pytest

from tests.support import FAULTY, PC, TA
from tests.tui.driving import inspector
from tests.writer import family, fnt, font, glyph
from tui.drawing.inks import Depth


@pytest.mark.parametrize("size", [(80, 24), (200, 60)])
async def test_from_the_tree_to_a_glyph_to_a_wrapped_coloured_line(size):
    async with inspector(PC, size=size) as screen:
        assert "TSFF Font families" in screen.text
        await screen.press("enter", *["down"] * 8, "enter", "right")
        assert screen.address == "level0/TSFFTahoma/10.1/0x42"
        assert "A[B]C" in screen.text
        assert "ascent 13" in screen.pane("Metrics")

        await screen.type("tPress [c.the green lever] to open the vents.")
        await screen.press("down", "down", *["pagedown"] * 30)
        # The case "a colour over a break" of layout.jsonl, at 120 px.
        assert re.search(r" 75 +0-12  Press the· +next word does not fit", screen.text)
        assert re.search(r" 108 +13-28  green lever to·", screen.text)
        assert re.search(r" 115 +29-43  open the vents\.", screen.text)
        cyan = next(
            each.style for strip in screen.strips for each in strip if each.text == "green lever"
        )
        assert cyan.color.get_truecolor().blue > cyan.color.get_truecolor().red


async def test_other_tags_fold_into_one_node_and_a_string_shows_its_start():
    async with inspector(PC, at="level1/4", size=(160, 70)) as screen:
        tree = screen.pane("Levels")
        assert (
            tree.rindex("TxtC Consoles") < tree.rindex("parts and other") < tree.index("4 GREENH")
        )
        assert "ONWC" not in screen.text
        assert "usedbylevel1/TxtClevel_1a" in screen.pane("Metrics").replace(" ", "")


@pytest.mark.parametrize("depth", [Depth.MANY, Depth.FEW, Depth.NONE])
async def test_a_glyph_is_drawn_in_shades_with_its_baseline_and_advance(small_game, depth):
    tee = glyph("###", ".#.", ".#.", ".#.", advance=5, y=3)
    game = small_game(family("Tahoma", [font(10, 1, {0x54: tee})]))
    async with inspector(game, at="TSFFTahoma/10.1/0x54", depth=depth) as screen:
        # Each pixel is six cells wide here.
        assert " " + "█" * 18 + " " in screen.text
        assert "▁" * 7 + "█" * 6 + "▁" * 19 in screen.text
        assert f"└{'5':─^30}┘" in screen.text


async def test_g_goes_to_a_character_or_a_code():
    async with inspector(PC, at="TSFFTahoma/10.1") as screen:
        for typed, code in ("z", "0x7A"), ("0x41", "0x41"), ("7e", "0x7E"), ("é", "0x8E"):
            await screen.answer("g", typed)
            assert screen.address.endswith(code)
            assert ("never draws it" in screen.pane("Glyph ")) == (code == "0x8E")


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
        assert 'Lines break after " " 20 The other four have no known reader' in screen.words


async def test_the_sheet_is_shown_without_colours():
    async with inspector(PC, at="TSFFTahoma/10.1", depth=Depth.NONE) as screen:
        await screen.press("v")
        assert screen.shows_a_picture


async def test_an_install_marks_the_copy_in_use():
    async with inspector(TA / "install") as screen:
        assert "Fonts/ 1 ● Ascii.fnt" in screen.pane("Files")
        assert "height 19" in screen.pane("Metrics")
        assert screen.pane("Copies").startswith(
            "● rev31.gp3:Fonts/Ascii.fnt wins; no known use ○ ccdata.ccx:fonts/ASCII.FNT hidden"
        )
        assert "mod.ufo:FONTS/ascii.fnt hidden by rev31.gp3" in screen.pane("Copies")


async def test_a_copy_of_the_placeholder_box_is_marked(ta_public):
    async with inspector(ta_public, at="SMLFONT.FNT/0x80") as screen:
        assert "only a copy of the placeholder box" in screen.pane("Glyph ")
        await screen.press("x")
        assert "height 11" in screen.pane("Fields")
        assert "glyphs[0x80].bits" in screen.text


async def test_x_starts_at_the_selected_glyph_and_home_and_end_move(small_game):
    glyphs = {0x41: glyph("####"), 0x42: glyph("#+.#"), 0x43: glyph("....")}
    game = small_game(family("Other", [font(9, 0, glyphs)]))
    async with inspector(game, at="TSFFOther/9.0/0x42") as screen:
        await screen.press("x")
        assert "glyphs[0x42].bits bytes, 4 B at 0x41c" in screen.pane("Fields")
        assert screen.style_of("00 80 ff 00").reverse
        await screen.press("x", "end")
        assert screen.address.endswith("0x43")
        await screen.press("home")
        assert screen.address.endswith("0x41")


async def test_a_glyph_of_total_annihilation_claims_no_origin():
    async with inspector(TA / "edge/no-space-A10x13.fnt") as screen:
        assert "advance 10 box 10x13" in screen.pane("Metrics")
        assert "origin" not in screen.text
        await screen.press("x")
        assert re.search(r"0000 height +13", screen.text)


async def test_screens_of_total_annihilation_use_none_of_onis_words(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # `o` lists it
    async with inspector(TA / "install", size=(120, 60)) as screen:
        for key in "", "up", "t", "p", "/", "?", ":", "o", "ctrl+p":
            await screen.press(*filter(None, [key]))
            assert not re.search(r"(?i)release|level|instance|family|\boni\b|subtitle", screen.text)
            await screen.press("escape")
        await screen.press("r")
        assert "code page cp1250" in screen.lines[0]


async def test_a_folder_may_hold_both_games(tmp_path):
    shutil.copy(FAULTY / "TxtCclean.oni", tmp_path)
    shutil.copy(TA / "fonts/ASCII.FNT", tmp_path)
    async with inspector(tmp_path, game=PC) as screen:
        assert re.search("clean.*ASCII.FNT", screen.pane("Files"))
        await screen.answer(":", "ASCII.FNT")
        await screen.press("r")
        assert "code page cp1250" in screen.lines[0]
        await screen.press("t")
        assert "never breaks" in screen.text
        await screen.press("escape", ":", *"TxtCclean", "enter", "t")
        assert "page: ✓" in screen.text


async def test_a_marked_font_is_compared_with_another_even_in_another_source(tmp_path):
    (tmp_path / "a.fnt").write_bytes(fnt({0x41: ["#."], 0x42: ["##"], 0x43: ["#"]}))
    (tmp_path / "b.fnt").write_bytes(fnt({0x41: ["#."], 0x42: ["###"]}))
    async with inspector(PC, at="TSFFTahoma/10.1", size=(120, 40)) as screen:
        await screen.press("M", ":", *"TSFFTahoma/10.0", "enter", "M")
        assert screen.focus.startswith("From level0/TSFFTahoma/10.1 to level0/TSFFTahoma/10.0")
        assert screen.address.endswith("/0x21")  # and not the space, which shows nothing
        for name in "a.fnt", "b.fnt":
            await screen.answer("o", tmp_path / name)
            await screen.press("M")
        assert screen.focus == "From a.fnt to b.fnt · 2"
        assert re.search("changed glyph 'B' b.fnt/0x42.*removed glyph 'C' a.fnt/0x43", screen.words)
        assert "glyphs: 1 removed, 1 changed, 1 unchanged" in screen.text
        assert re.search("before advance 2.*after advance 3", screen.pane("Before and after"))
        await screen.press("down", "enter")
        assert "Cannot be read" not in screen.text
