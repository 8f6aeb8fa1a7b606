import os
import shutil

from tests.support import PC, SUBTITLE_FILES
from tests.tui.driving import inspector


async def test_saves_show_at_once_and_keep_the_selection(tmp_path):
    path = tmp_path / "SUBTmessages.txt"
    shutil.copyfile(SUBTITLE_FILES / path.name, path)
    async with inspector(path, game=PC, at="SUBTmessages/xlong") as screen:
        await screen.wait_for("overflow")
        path.write_bytes(b"xnew=First\nxlong=Short now\n")
        await screen.wait_for("Short now")
        assert screen.address == "SUBTmessages/xlong"
        assert "overflow" not in screen.text

        path.unlink()
        await screen.wait_for("no such file")
        (tmp_path / "draft").write_bytes(b"xlong=Renamed into place\n")
        os.replace(tmp_path / "draft", path)
        await screen.wait_for("Renamed into place")
        assert "no such file" not in screen.text


async def test_a_file_cut_short_is_an_error_until_the_next_save(tmp_path):
    game = shutil.copytree(PC, tmp_path / "game")
    level = game / "GameDataFolder/level1_Final.dat"
    whole = level.read_bytes()
    async with inspector(game, at="level1/TxtClevel_1a/2", size=(120, 40)) as screen:
        level.write_bytes(whole[:3000])
        await screen.wait_for("✗ level1")
        assert "cut off" in screen.words
        level.write_bytes(whole)
        await screen.wait_for("page 2 of 3")


async def test_a_raw_file_can_arrive_after_its_dat(tmp_path):
    game = shutil.copytree(PC, tmp_path / "game")
    raw = game / "GameDataFolder/level0_Final.raw"
    raw.rename(tmp_path / "late")
    async with inspector(game, at="SUBTmessages", size=(120, 40)) as screen:
        assert "✗ messages" in screen.text
        (tmp_path / "late").rename(raw)
        await screen.wait_for("Welcome to the greenhouse.")
