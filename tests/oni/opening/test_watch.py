import os
import time
from threading import Event

import pytest

from oni.opening import open_path
from oni.opening.watch import Watcher
from tests.support import over
from tests.writer import console, fnt, hpi, subtitles, write_level, write_oni


def watching(root, path, game=None):
    """Ages everything under `root` first, since a file system's clock may be coarse."""
    for each in root, *root.rglob("*"):
        os.utime(each, (1e9, 1e9))
    watcher = Watcher()
    watcher.cover([open_path(path, over(game))._replace(opened_ns=time.time_ns() + 10**9)])
    assert not watcher.has_changed()
    return watcher


@pytest.fixture
def messages(tmp_path):
    path = tmp_path / "SUBTmessages.txt"
    path.write_bytes(b"x=old\n")
    return path


@pytest.fixture(params=["file", "folder"])
def watcher(request, tmp_path, messages):
    return watching(tmp_path, messages if request.param == "file" else tmp_path)


def test_a_save_in_place_is_seen(watcher, messages):
    messages.write_bytes(b"x=new\n")
    assert watcher.has_changed()
    assert not watcher.has_changed()


def test_a_save_by_renaming_is_seen_even_with_the_old_size_and_time(watcher, messages):
    saved = messages.with_suffix(".tmp")
    saved.write_bytes(b"x=new\n")
    os.utime(saved, (1e9, 1e9))
    saved.replace(messages)
    assert watcher.has_changed()


def test_a_new_file_in_a_linked_folder_is_seen(tmp_path, messages, tmp_path_factory):
    mod = tmp_path_factory.mktemp("mod")
    (mod / "texts").symlink_to(tmp_path, target_is_directory=True)
    watcher = watching(tmp_path, mod)
    messages.with_name("SUBTsubtitles.txt").write_bytes(b"x=new\n")
    assert watcher.has_changed()


def test_a_removal_is_seen(watcher, messages):
    messages.unlink()
    assert watcher.has_changed()


def test_swap_files_and_pictures_are_no_change(watcher, tmp_path):
    (tmp_path / ".SUBTmessages.txt.swp").touch()
    (tmp_path / "page.png").touch()
    assert not watcher.has_changed()


@pytest.mark.parametrize("name", ["level1_Final.raw", "LEVEL1_FINAL.RAW"])
def test_a_raw_that_arrives_after_its_dat_is_seen(tmp_path, name):
    level = write_level(tmp_path, 1, [subtitles("a", {"x": "y"})])
    raw = level.with_suffix(".raw").rename(tmp_path / "download.part")
    watcher = watching(tmp_path, level)
    raw.rename(tmp_path / name)
    assert watcher.has_changed()


def test_a_new_file_in_an_empty_subfolder_is_seen(tmp_path, messages):
    (tmp_path / "level1").mkdir()
    watcher = watching(tmp_path, tmp_path)
    write_oni(tmp_path / "level1", console("a", ["a"]))
    assert watcher.has_changed()


def test_the_lending_game_is_watched_too(tmp_path, messages, small_game):
    game = small_game()
    watcher = watching(tmp_path, messages, game)
    (game / "GameDataFolder/level0_Final.dat").touch()
    assert watcher.has_changed()


def test_an_archive_is_watched(tmp_path):
    archive = tmp_path / "mod.ufo"
    archive.write_bytes(hpi({"a.fnt": fnt({0x41: ["#"]})}))
    watcher = watching(tmp_path, archive)
    archive.write_bytes(hpi({"a.fnt": fnt({0x41: ["."]})}))
    assert watcher.has_changed()


@pytest.mark.parametrize("trouble", [None, OSError("no more watches")], ids=["silent", "failing"])
def test_a_save_is_seen_where_no_event_comes(watcher, messages, monkeypatch, trouble):
    def watch(*paths, **options):
        while not trouble:
            yield set()
        raise trouble

    monkeypatch.setattr("oni.opening.watch.watch", watch)
    messages.write_bytes(b"x=new\n")
    changes = watcher.changes(Event())
    assert next(changes, "ended") is None
    messages.unlink()
    assert next(changes, "ended") is None


def test_a_file_that_arrives_between_the_listing_and_the_watch_is_seen(tmp_path, messages):
    source = open_path(tmp_path)
    write_oni(tmp_path, console("late", ["a"]))
    (watcher := Watcher()).cover([source])
    assert watcher.has_changed(())


def test_a_folder_whose_name_is_not_utf8_is_polled(tmp_path):
    try:
        (folder := tmp_path / os.fsdecode(b"m\xf6d")).mkdir()
    except OSError:
        pytest.skip("this file system has only UTF-8 names")
    (folder / "SUBTmessages.txt").write_bytes(b"x=old\n")
    changes = watching(tmp_path, folder).changes(Event())
    (folder / "SUBTmessages.txt").write_bytes(b"x=newer\n")
    assert next(changes, "ended") is None
