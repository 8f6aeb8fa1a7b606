"""The tree, its tables and marks, and the keys that work everywhere."""

import re
import shutil

from oni import DEMO
from tests.support import FAULTY, MODS, PC
from tests.tui.driving import inspector
from tests.writer import console, string_array, u32, write_oni

ORCHARD = MODS / "45000Orchard"


async def test_the_first_screen_has_a_glyph_its_facts_and_the_other_levels():
    async with inspector(PC) as screen:
        assert "████" in screen.pane("Glyph ")
        assert re.search("level0.*Tahoma.*parts and other.*level1.*level2", screen.pane("Levels"))
        assert screen.pane("Metrics").startswith("code 0x41 'A' advance 10 box 10x17")
        assert re.fullmatch(r"glyph [0-9a-f]{8} font [0-9a-f]{8}", screen.pane("Hashes"))

        await screen.press("up")
        assert screen.pane("TSFF Font families") == "Tahoma 15 fonts"
        await screen.press("k")
        assert "SUBT Subtitles 2 ✗1 messages" in screen.pane("level0")
        await screen.press("tab", "j", "enter", "enter")
        assert screen.address == "level0/SUBTmessages"


async def test_the_demo_says_that_it_is_one():
    async with inspector(DEMO) as screen:
        assert "DEMO" in screen.lines[0]
        assert "? help" in screen.lines[-1]
        assert "████" in screen.pane("Glyph ")


async def test_every_moving_key_moves_in_the_tree():
    async with inspector(PC) as screen:
        for keys, title in (
            (["end"], "level2"),
            (["home"], "level0"),
            (["pagedown"], "level2"),
            (["pageup"], "level0"),
            (["h", "j"], "level1"),
            (["l", "l"], "TxtC Consoles"),
            (["left"], "level1"),
        ):
            await screen.press(*keys)
            assert screen.lines[0].startswith(f" oniscope  {title} "), keys
        for title in "level1", "Levels":
            await screen.press("tab")
            assert screen.focus == title
        dark = screen.style_of("oniscope").bgcolor
        await screen.press("T")
        assert screen.style_of("oniscope").bgcolor != dark


async def test_from_a_package_along_its_marks_to_the_page_that_overflows():
    async with inspector(ORCHARD, game=PC, size=(120, 36)) as screen:
        assert "✗ 5 ! 1" in screen.lines[0]
        assert "NameOfMod Orchard" in screen.pane("45000Orchard")
        assert "level1 1 ✗1 TxtC Consoles" in screen.pane("45000Orchard")
        await screen.press("down", "down", "down", "enter", "down", "enter", "down")
        tree = screen.pane("Files")
        assert tree.startswith("▾ 45000Orchard ✗5 !1")
        assert "level1 ✗1 ▾ TxtC Consoles ✗1 ▸ note ✗1" in tree
        assert "scripts ✗2 !1" in tree
        assert "378 of 315 px, 63 px over" in screen.text
        await screen.press("enter")
        assert screen.focus == "Lines"


async def test_n_goes_round_the_problems_and_the_files_that_cannot_be_read(tmp_path):
    write_oni(tmp_path, console("TxtCfine", ["Fine"]))
    shutil.copy(FAULTY / "TxtCtoo_tall.oni", tmp_path)
    for name in "TxtCa.oni", "TxtCb.oni":
        (tmp_path / name).write_bytes((FAULTY / "TxtCclean.oni").read_bytes()[:100])
    async with inspector(tmp_path, game=PC, at="TxtCfine") as screen:
        assert "✗ 3" in screen.lines[0]
        a, b, tall = "TxtCa.oni", "TxtCb.oni", "TxtCtoo_tall/1/main"
        for key, address in zip("nnnnNN", (tall, a, b, tall, b, a), strict=True):
            await screen.press(key)
            assert screen.address == address
        assert "cut off" in screen.pane("Cannot be read")


async def test_n_does_not_stay_on_a_table_for_each_of_its_faults():
    async with inspector(FAULTY, game=PC) as screen:
        seen = []
        for _ in range(5):
            await screen.press("n")
            seen.append(screen.address)
        assert len(set(seen)) == 5


async def test_help_lists_the_keys_of_the_view_and_closes():
    async with inspector(PC, at="TSFFTahoma/10.1") as screen:
        for opens, closes in ("?", "q"), ("f1", "escape"):
            await screen.press(opens)
            assert "go to a character" in screen.pane("Help")
            await screen.press(closes)
            assert screen.focus == "Glyphs"
            assert "Help" not in screen.text


async def test_an_address_is_completed_and_a_wrong_one_is_asked_again():
    async with inspector(PC) as screen:
        await screen.press(":", *"txtclev", "tab", "/", "tab", "tab")
        assert "level1/TxtClevel_1a/2/" in screen.pane("Address")
        await screen.press("ctrl+u", *"TxtCnone", "enter")
        assert "holds nothing at TxtCnone" in screen.pane("Address")
        await screen.press("ctrl+u", *"WPges", "tab", "enter")
        assert screen.address == "level0/WPgesprayer"


async def test_o_completes_a_path_and_lays_a_mod_over_the_open_game():
    async with inspector(PC) as screen:
        await screen.press("o", *str(MODS / "nothing"), "enter")
        assert "no such file" in screen.pane("Open")
        await screen.press("ctrl+u", *str(MODS / "45"), "tab", "enter")
        assert screen.pane("Files").startswith("▾ 45000Orchard ✗5 !1")
        await screen.answer("o", PC)
        await screen.press("o")
        assert screen.focus == "Levels"


async def test_a_damaged_instance_is_a_red_row_and_its_neighbours_open(small_game):
    broken = string_array(["a"]).named("IGSAbroken").patched({0x14: u32(9999)})
    game = small_game(broken, console("TxtCfine", ["Still here"]))
    async with inspector(game, at="IGSAbroken", size=(120, 40)) as screen:
        assert "strings needs 39,996 bytes" in screen.pane("Cannot be read")  # it may wrap
        await screen.press("tab", "down")
        colour = screen.style_of("✗ ").color.get_truecolor()
        assert colour.red > 2 * colour.green
        await screen.answer(":", "TxtCfine")
        assert "Still here" in screen.text
