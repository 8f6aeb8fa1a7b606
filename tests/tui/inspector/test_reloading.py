import os
import shutil

import pytest

from tests.support import PC, SUBTITLE_FILES
from tests.tui.driving import inspector
from tui.inspector.model import reloading


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(reloading, "RETRY_SECONDS", 0.02)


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
        await screen.wait_for("cannot be read again")
        assert "no such file" in screen.toast
        (tmp_path / "draft").write_bytes(b"xlong=Renamed into place\n")
        os.replace(tmp_path / "draft", path)
        await screen.wait_for("Renamed into place")
        assert "cannot be read again" not in screen.text
        assert "no such file" not in screen.toast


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


async def test_a_renamed_key_keeps_its_row_and_a_lost_one_comes_back(tmp_path):
    path = tmp_path / "SUBTmessages.txt"
    path.write_bytes(b"a=One\nb=Two\nc=Three\n")
    async with inspector(path, game=PC, at="SUBTmessages/b") as screen:
        for data, address in (
            (b"a=One\nb2=Renamed\n", "b2"),
            (b"z=Z\na=One\nb2=Moved\n", "b2"),
            (b"a=One\nb=Back\n", "b"),
        ):
            path.write_bytes(data)
            await screen.wait_for(data.rpartition(b"=")[2].decode().strip())
            assert screen.address == f"SUBTmessages/{address}"


async def test_a_missing_raw_file_is_named_and_not_the_selected_key(tmp_path, run):
    game = shutil.copytree(PC, tmp_path / "game")
    raw = game / "GameDataFolder/level0_Final.raw"
    async with inspector(game, at="SUBTmessages/xtip", size=(200, 40)) as screen:
        raw.rename(tmp_path / "away")
        await screen.wait_for("level0_Final.raw")
        assert "level0_Final.raw" in run("show", game, "SUBTmessages/xtip").refusal
        (tmp_path / "away").rename(raw)
        await screen.wait_for("the green lever")
        assert screen.address == "level0/SUBTmessages/xtip"


async def test_a_folder_may_be_deleted_and_made_again(tmp_path):
    (folder := tmp_path / "mod").mkdir()
    (folder / "SUBTa.txt").write_bytes(b"a=Before")
    async with inspector(folder, game=PC) as screen:
        shutil.rmtree(folder)
        await screen.wait_for("cannot be read again")
        folder.mkdir()
        (folder / "SUBTa.txt").write_bytes(b"a=Afterwards")
        await screen.wait_for("Afterwards")


async def test_a_save_in_place_is_seen_by_its_event(tmp_path, monkeypatch):
    monkeypatch.setattr("oni.opening.watch._FILES_A_MS", 0.0001)
    (tmp_path / "SUBTa.txt").write_bytes(b"a=One")
    (tmp_path / "SUBTb.txt").write_bytes(b"b=Two")
    async with inspector(tmp_path, game=PC) as screen:
        await screen.press("down")
        for text in "Before the watch began", "Written in place", "And again":
            (tmp_path / "SUBTb.txt").write_text(f"b={text}")
            await screen.wait_for(text)


async def test_the_screen_says_so_if_saves_can_no_longer_be_noticed(tmp_path, monkeypatch):
    def fail(*_):
        raise RuntimeError("out of luck")

    monkeypatch.setattr("oni.opening.watch.Watcher.has_changed", fail)
    (tmp_path / "SUBTa.txt").write_bytes(b"a=One")
    async with inspector(tmp_path, game=PC) as screen:
        await screen.wait_for("cannot be read again")
        assert "saves are no longer noticed (out of luck)" in screen.toast
