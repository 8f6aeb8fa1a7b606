import re

from tests.support import EXPECTED, FAULTY, MODS, PC
from tests.tui.driving import inspector
from tests.writer import subtitles


async def test_a_row_is_previewed_and_only_enter_keeps_it():
    async with inspector(FAULTY, game=PC, at="TxtCclean", size=(120, 40)) as screen:
        await screen.press("p", "down")
        assert "never found" in screen.pane("Text ")
        assert screen.place_of("SUBTmessages/xlong")[0] == screen.place_of("SUBTmessages/XDOOR")[0]
        await screen.press("escape")
        assert (screen.address, screen.focus) == ("TxtCclean", "Lines")
        assert "Problems" not in screen.text

        await screen.press("p", "down", "enter")
        assert (screen.address, screen.focus) == ("SUBTmessages/XDOOR", "Texts")
        await screen.press("backspace")
        assert screen.focus.startswith("Problems")
        await screen.press("backspace")
        assert screen.address == "TxtCclean"


async def test_search_goes_past_500_hits_and_can_be_held_to_the_selection(small_game):
    many = subtitles("SUBTmany", {f"k{number}": "needle" for number in range(1200)})
    game = small_game(many, subtitles("SUBTone", {"only": "needle"}))
    async with inspector(game, at="SUBTone") as screen:
        await screen.type("/needle")
        assert "500 found, and more below" in screen.text
        await screen.press("tab")
        assert screen.focus == "Search in one"
        assert screen.pane("Search") == "needle 1 found level0/SUBTone/only needle"
        await screen.press("tab")
        await screen.press(*["pagedown"] * 210)
        assert "1,201 found" in screen.text


async def test_check_lines_open_into_running_hashes_that_can_be_copied():
    async with inspector(PC) as screen:
        await screen.press("c")
        assert "IGSt: strings=30 hash=2c4a2a72 not retail" in screen.words
        assert "as retail" in screen.line_with("best:")
        assert "≠" not in screen.text
        await screen.press("down", "down", "y", "h")
        assert screen.app.clipboard == "2c4a2a72"
        await screen.press("enter")
        await screen.press("end")
        assert re.search(r"2c4a2a72 +level2/7", screen.text)
        assert "Enter its lines" in screen.lines[-2]
        for keys in ["y", "h"], ["enter", "end", "y", "h"], ["tab", "y", "r"]:
            screen.app.copy_to_clipboard("")
            await screen.press(*keys)
            assert screen.app.clipboard == "2c4a2a72", keys


async def test_checks_take_a_porters_lines_and_bytes(tmp_path, run):
    lines = (EXPECTED / "pc-check.txt").read_bytes().replace(b"2c4a2a72", b"00000000")
    (tmp_path / "lines").write_bytes(lines)
    dump = run("check", PC, "--stream", "IGSt").data
    (tmp_path / "same").write_bytes(dump)
    (tmp_path / "other").write_bytes(dump.replace(b"Watering rota", b"Watering Rota"))
    async with inspector(PC, size=(120, 40)) as screen:
        await screen.press("c")
        await screen.answer("i", tmp_path / "lines")
        assert screen.text.count("≠ differs") == 1
        assert "yours IGSt: strings=30 hash=00000000" in screen.words
        await screen.answer("b", tmp_path / "other")
        assert screen.address == "level1/10"
        await screen.answer("b", tmp_path / "none")
        assert "no such file" in screen.pane("The file")
        await screen.press("ctrl+u", *str(tmp_path / "same"), "enter")
        assert "equal, byte for byte" in screen.text


async def test_against_lists_what_a_mod_changes_and_opens_what_only_it_has():
    async with inspector(PC, against=FAULTY, size=(120, 40)) as screen:
        assert re.search(r"added +text +SUBTmessages/xlong", screen.text)
        assert re.search(r"removed +text +level0/SUBTmessages/xwelcome", screen.text)
        await screen.click("SUBTmessages/xlong", times=2)
        assert re.search("AGAINST +SUBTmessages/xlong", screen.lines[0])
        assert "This message runs on" in screen.pane("Texts")
        await screen.press("d", "tab")
        assert screen.focus.startswith("Untranslated texts")
        await screen.answer("o", PC)
        assert "against" not in screen.text
        assert screen.focus == "Levels"


async def test_d_asks_for_a_source_if_none_was_named():
    async with inspector(PC) as screen:
        await screen.press("d")
        assert "--against" in screen.pane("Compare with")
        await screen.press(*str(MODS / "dropped-key"), "enter")
        assert screen.focus.startswith("Changes from pc to dropped-key")
