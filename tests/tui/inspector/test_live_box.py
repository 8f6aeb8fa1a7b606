import re

from tests.support import PC, RUSSIAN, SUBTITLE_FILES, TA
from tests.tui.driving import inspector
from tests.writer import console


async def test_it_points_out_what_the_player_would_lose():
    async with inspector(PC) as screen:
        await screen.press("t")
        for typed, remark in (
            (r"Wait\x85what?", "Windows-1252's ellipsis"),
            (r"a\x09b", "missing-glyph"),
            ("[r.a]b" * 13, "layout stops after 24 runs"),
            ("a漢b", "'漢' (U+6F22) has no byte in Mac Roman"),
            (r"ab\x00cde", "3 bytes after it are lost"),
        ):
            await screen.press("ctrl+u", *typed)
            assert remark in screen.words


async def test_every_letter_types_and_brackets_are_not_markup():
    async with inspector(PC) as screen:
        await screen.type("tq/?[/x][b]")
        assert "┃ q/?[/x][b]" in screen.text
        assert "Esc close" in screen.lines[-2]
        await screen.press("escape")
        assert "Live box" not in screen.text
        assert screen.focus == "Levels"


async def test_pasted_control_characters_are_shown_as_escapes():
    async with inspector(PC) as screen:
        await screen.press("t")
        await screen.paste("a\x1b[2Jb\x9b2J")
        assert r"a\x1b[2Jb" in screen.text
        assert all(map(str.isprintable, screen.lines))


async def test_t_loads_a_game_string_in_its_own_font_and_keeps_edits():
    async with inspector(PC, at="TxtClevel_1a/2/main/4") as screen:
        await screen.press("t")
        assert "font ‹7 plain›" in screen.text
        await screen.press("!", "escape", "t")
        assert "┃ Small print: return the hose.!" in screen.text


async def test_settings_change_without_leaving_it():
    async with inspector(PC) as screen:
        await screen.type("tThe quick brown fox, Konoko!")
        assert re.search(r" 220 +0-27 ", screen.text)  # widths, in pc-check.txt
        await screen.press("pagedown")
        assert re.search(r" 194 +0-27 ", screen.text)
        await screen.press("down", "down", "down", "pageup")
        assert "align ‹center›" in screen.text
        await screen.press("up", "up", "pagedown")
        assert re.search(r"font ‹12 plain› +box ‹message› +width ‹344›", screen.text)
        assert "23 of 130 px" in screen.text


async def test_typing_follows_the_release():
    async with inspector(RUSSIAN, release="russia") as screen:
        await screen.type("tКот")
        assert "3 bytes" in screen.words
        assert "✗" not in screen.text


async def test_nothing_is_measured_until_a_game_is_lent():
    async with inspector(SUBTITLE_FILES / "SUBTmessages.txt") as screen:
        assert "Locked." in screen.text
        assert "the key o, or --game PATH" in screen.pane("Text ")
        await screen.press("t")
        assert "not measured" in screen.text
        assert " px" not in screen.text
        await screen.press("!", "escape")
        await screen.answer("o", PC)
        await screen.press("l")
        await screen.press("t")
        assert "[r.Locked.]!" in screen.text
        assert "23 of 130 px" in screen.text


async def test_total_annihilation_has_no_gaps_and_no_colour_codes():
    async with inspector(TA / "edge/no-space-A10x13.fnt") as screen:
        await screen.type("tA A")
        assert re.search(r" 20 +0-2 ", screen.text)
        assert "no glyph for ' ' (0x20)" in screen.text
        await screen.press("down", "pageup")
        assert "code page ‹cp1250›" in screen.text


async def test_every_line_of_a_long_text_can_be_reached():
    async with inspector(PC) as screen:
        await screen.press("t")
        words = " ".join(f"line{number:02}{'m' * 18}" for number in range(1, 23))
        await screen.paste(words)
        await screen.press("home")
        for number in range(1, 23):
            await screen.press("ctrl+right")
            assert re.search(rf" {number} +0 +\d+ +\d+ +[\d-]+  line{number:02}m+", screen.text)
            assert "22 of 24 runs" in screen.words


async def test_typing_that_t_replaced_can_be_brought_back():
    async with inspector(PC, at="SUBTmessages/xtip") as screen:
        await screen.press("t", *" Mine", "escape", "down", "t")
        assert "ctrl+z" in screen.text
        await screen.press("escape", "up", "t", "ctrl+z")
        assert "to open the vents. Mine" in screen.text
        await screen.press("ctrl+u")
        assert "Mine" not in screen.text
        await screen.press("ctrl+z")
        assert "to open the vents. Mine" in screen.text


async def test_its_help_lists_only_keys_that_work_in_it():
    async with inspector(PC, size=(80, 60)) as screen:
        await screen.press("t", "f1")
        assert "every letter types" in screen.text
        assert not re.search("h j k l|Backspace", screen.text)


async def test_a_pages_string_is_judged_with_its_whole_page_and_its_field(small_game):
    game = small_game(console("TxtCfull", ["x"] * 26))  # 10 px a line, and 2 between lines
    async with inspector(game, at="TxtCfull/1/main/1") as screen:
        await screen.press("t")
        assert "page: ✓ height 310 of 315 px" in screen.words
        assert "Esc close" in screen.lines[-2]
        await screen.type(" " + "y" * 41)
        assert "page: ✗ height 322 of 315 px, 7 px over" in screen.words
        await screen.press("ctrl+u", *"x" * 383)
        assert "its field holds" not in screen.words
        await screen.press("x")
        assert "384 bytes, but its field holds 383" in screen.words
