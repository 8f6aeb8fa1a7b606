"""Panes that once went stale, and ways back that were once lost."""

import re
from zlib import crc32

from oni import DEMO
from tests.support import FAULTY, MODS, PC
from tests.tui.driving import inspector
from tests.writer import console, subtitles, write_oni

PO = MODS / "translations/de.po"


async def test_a_live_box_that_is_closed_in_a_burst_gives_up_the_focus():
    async with inspector(DEMO) as screen:
        await screen.write("tHi\x1bj")
        assert screen.focus == "Levels"
        await screen.write("q")
        assert screen.app._exit


async def test_the_hashes_follow_a_lists_cursor():
    async with inspector(PC, size=(120, 40)) as screen:
        await screen.press("c")
        await screen.press("down")
        await screen.press("down")
        assert screen.pane("Hashes").startswith("check 2c4a2a72")


async def test_the_live_box_changes_the_release_as_r_does(tmp_path):
    po = tmp_path / "ru.po"
    po.write_text(re.sub('Willkommen[^"]*', "Да", PO.read_text("utf-8")), "utf-8")
    options = {"game": PC, "release": "europe", "at": "SUBTmessages/xwelcome", "size": (120, 40)}
    async with inspector(po, **options) as screen:
        assert "Mac Roman" in screen.pane("Text ")
        await screen.press("t")
        await screen.press(*["down"] * 4, "pageup")
        await screen.press("escape")
        assert "release russia" in screen.lines[0]
        assert "Mac Roman" not in screen.words
        assert "Да" in screen.pane("Texts")


async def test_a_closed_live_box_gives_the_coverage_back_to_the_mod():
    options = {"game": PC, "at": "level0/TSFFTahoma/10.1", "size": (120, 40)}
    async with inspector(FAULTY, **options) as screen:
        assert "Coverage of the mod's texts" in screen.text
        await screen.press("t", *"abc", "tab")
        assert "Coverage of the live box" in screen.text
        await screen.press("escape")
        assert "Coverage of the mod's texts" in screen.text


async def test_a_glyphs_bytes_are_copied_and_not_their_number(pc):
    bitmap = pc.family().member(10, 1).font.glyphs[0x41].bitmap
    async with inspector(PC, at="TSFFTahoma/10.1/0x41") as screen:
        await screen.type("xyt")
        assert bytes.fromhex(screen.app.clipboard) == bitmap


async def test_an_edited_live_box_offers_the_hash_of_what_it_holds(small_game):
    async with inspector(small_game(subtitles("SUBTa", {"k": "one"})), at="SUBTa/k") as screen:
        await screen.press("t", "!", "f3")
        assert "instance" not in screen.pane("Copy")
        await screen.press("h")
        assert screen.app.clipboard == f"{crc32(b'one!'):08x}"


async def test_backspace_leads_back_through_a_search_that_another_list_replaced():
    async with inspector(PC, size=(120, 40)) as screen:
        start = screen.address
        await screen.press("/", *"lever", "enter", "u", "escape", "backspace")
        assert screen.pane("Search").startswith("lever")
        assert screen.focus == "Search"
        await screen.press("escape")
        assert (screen.address, screen.focus) == (start, "Levels")


async def test_backspace_returns_to_the_source_before():
    async with inspector(PC, at="SUBTmessages/xtip") as screen:
        await screen.answer("o", MODS / "45000Orchard")
        assert screen.focus == "Files"
        await screen.press("backspace")
        assert (screen.address, screen.focus) == ("level0/SUBTmessages/xtip", "Texts")


async def test_n_visits_errors_and_warnings_in_the_trees_order(tmp_path):
    (tmp_path / "a.oni-patch").write_text("@XML_TOOLS")
    write_oni(tmp_path / "b", console("TxtCb", ["a"] * 40))
    write_oni(tmp_path / "c", subtitles("SUBTmessages", {"k": "[q.a]"}))
    write_oni(tmp_path, console("TxtCz", ["[q.a]"]))
    async with inspector(tmp_path, game=PC, size=(120, 40)) as screen:
        assert "? 1" in screen.lines[0]
        await screen.press("home")
        seen = []
        for _ in range(8):
            await screen.press("n")
            seen.append(screen.address.partition("/")[0])
        assert list(dict.fromkeys(seen)) == ["TxtCz", "TxtCb", "SUBTmessages"]


async def test_n_visits_what_was_not_checked_if_there_is_nothing_else(tmp_path):
    (tmp_path / "a.oni-patch").write_text("@XML_TOOLS")
    write_oni(tmp_path, console("TxtCfine", ["a"]))
    async with inspector(tmp_path, game=PC) as screen:
        await screen.press("n")
        assert screen.address == "a.oni-patch"


async def test_a_po_that_cannot_be_read_again_leaves_no_verdict_in_the_list(tmp_path):
    (po := tmp_path / "de.po").write_bytes(PO.read_bytes())
    async with inspector(po, game=PC, release="europe", size=(120, 40)) as screen:
        await screen.press("p")
        assert "0 errors" in screen.focus
        po.write_bytes(PO.read_bytes() + b'\nmsgid "x')
        await screen.wait_for("cannot be read again")
        assert "0 errors" not in screen.text
        assert re.search(r"✗ unreadable .*de\.po", screen.pane("Problems"))


async def test_the_footer_has_the_keys_that_there_is_room_for():
    async with inspector(PC) as screen:
        assert screen.lines[-1].rstrip().endswith("? help  q quit")
        assert "n next problem" in screen.lines[-1]
        await screen.resize(120, 40)
        assert "y copy  x bytes  : go to" in screen.lines[-1]
        await screen.click("x bytes")
        assert screen.focus == "Fields"


async def test_the_palette_finds_an_address():
    async with inspector(PC) as screen:
        await screen.press("ctrl+p", *"sprayer", "enter")
        assert screen.address == "level0/WPgesprayer"
