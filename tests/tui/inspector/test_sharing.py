import shutil
from pathlib import Path
from zlib import crc32

import pytest

from tests.support import EXPECTED, FAULTY, PC, SUBTITLE_FILES, pixels_of
from tests.tui.driving import inspector


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


async def test_y_copies_the_address_the_text_and_each_hash():
    text = "Press [c.the green lever] to open the vents."
    async with inspector(PC, at="SUBTmessages/xtip") as screen:
        _, of_text, _, of_instance = screen.pane("Hashes").split()
        assert of_text == f"{crc32(text.encode()):08x}"
        copies = {"a": "level0/SUBTmessages/xtip", "t": text, "h": of_text, "i": of_instance}
        for key, copied in copies.items():
            await screen.press("y", key)
            assert screen.app.clipboard == copied
        await screen.press("t", "!", "f3", "t")
        assert screen.app.clipboard == text + "!"
        await screen.press("f2", "n", "ctrl+u", *"notes", "enter")
        assert f"text: {text}!" in Path("notes.txt").read_text()


async def test_e_exports_the_sheet_and_asks_before_it_replaces(tmp_path):
    target = tmp_path / "sheet.png"
    target.write_bytes(b"mine")
    keys = "e", "s", "ctrl+u", *"sheet.png", "enter"
    async with inspector(PC, at="TSFFTahoma/14.0") as screen:
        await screen.press(*keys, "enter")
        assert target.read_bytes() == b"mine"
        await screen.press(*keys, "y")
        assert (pixels_of(target) == pixels_of(EXPECTED / "pc-sheet-14-0.png")).all()


async def test_subtitles_are_offered_under_the_name_that_onisplit_needs(tmp_path):
    async with inspector(FAULTY, at="SUBTmessages") as screen:
        await screen.press("e", "s", "enter")
    name = "SUBTmessages.txt"
    assert (tmp_path / name).read_bytes() == (SUBTITLE_FILES / name).read_bytes()


async def test_an_input_is_never_replaced(tmp_path):
    async with inspector(shutil.copy(SUBTITLE_FILES / "SUBTmessages.txt", tmp_path)) as screen:
        await screen.press("e", "s", "enter")
        assert "is one of the files being read" in screen.words


async def test_a_name_from_the_game_does_not_steer_the_path(tmp_path):
    async with inspector(PC, at="TXMPsigns%2Fexit") as screen:
        await screen.press("e", "enter", "enter")
    assert [path.is_file() for path in tmp_path.iterdir()] == [True]


async def test_the_palette_runs_an_action_of_the_view():
    async with inspector(PC, at="TxtClevel_1a") as screen:
        await screen.press("ctrl+p", *"next page", "enter")
        assert "page 2 of 3" in screen.text
        await screen.press("ctrl+p", *"next page", "enter", "t", *"quit")
        assert screen.address == "level1/TxtClevel_1a/3"
        assert "quit" in screen.pane("Live box")


async def test_one_format_is_not_written_under_anothers_extension(tmp_path):
    async with inspector(PC, at="TSFFTahoma/14.0") as screen:
        await screen.press("e", "b", "ctrl+u", *"out.png", "enter")
        assert ".bdf" in screen.words
    assert list(tmp_path.iterdir()) == []


async def test_utf8_subtitles_are_converted_for_the_stated_release(tmp_path):
    (source := tmp_path / "SUBTa.txt").write_bytes("a=Café\n".encode())
    async with inspector(source, release="europe") as screen:
        await screen.press("e", "s", "ctrl+u", *"out.txt", "enter")
        assert "from UTF-8 to Mac Roman" in screen.toast
    assert (tmp_path / "out.txt").read_bytes() == b"a=Caf\x8e\r\n"


async def test_the_report_is_the_one_that_the_command_writes(run):
    async with inspector(FAULTY, game=PC) as screen:
        await screen.press("e", "r", "enter")
        assert "wrote report.html" in screen.words
    run("report", FAULTY, "--game", PC, "-o", "other.html")
    assert Path("report.html").read_bytes() == Path("other.html").read_bytes()
