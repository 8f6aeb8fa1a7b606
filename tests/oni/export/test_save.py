import errno
import os
import shutil
from itertools import count

import pytest

from oni import OniError, open_source
from oni.export.save import ExistsError, save, save_all


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture(params=["kept", "all zero", "ever new"])
def inodes(request, monkeypatch):
    """Inode numbers as a local disk gives them, and as network drives do."""
    real, numbers = os.stat, count(1)

    def stat(*arguments, **options):
        fields, named = real(*arguments, **options).__reduce__()[1]
        number = 0 if request.param == "all zero" else next(numbers)
        return os.stat_result((fields[0], number, *fields[2:]), named)

    if request.param != "kept":
        monkeypatch.setattr(os, "stat", stat)


def test_a_file_is_replaced_and_nothing_else_is_left(tmp_path):
    (tmp_path / "a.png").write_bytes(b"old and longer")
    save(tmp_path / "a.png", b"new", replace=True)
    assert contents(tmp_path) == {"a.png": b"new"}


@pytest.mark.parametrize("before", [{}, {"a.png": b"old"}], ids=["new", "replacing"])
def test_a_failed_write_leaves_everything_as_it_was(tmp_path, monkeypatch, before):
    def full_disk(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    for name, data in before.items():
        (tmp_path / name).write_bytes(data)
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OniError, match=r"a\.png.*no space"):
        save(tmp_path / "a.png", b"new", replace=True)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("link", [os.symlink, os.link], ids=["symbolic", "hard"])
def test_an_input_is_not_written_under_another_name(tmp_path, link, inodes):
    source = tmp_path / "SUBTmessages.txt"
    source.write_bytes(b"a=1\n")
    link(source, tmp_path / "alias.txt")
    with pytest.raises(OniError, match=r"alias\.txt"):
        save(tmp_path / "alias.txt", b"new", [open_source(source)], replace=True)
    assert set(contents(tmp_path).values()) == {b"a=1\n"}


@pytest.mark.parametrize(
    "name",
    [
        "level1_Final.dat",
        "LEVEL1_FINAL.RAW",
        "a.oni",
        "totala1.hpi",
        "main.bsl",
        "Mod_Info.cfg",
        "Oni.exe",
        "mod.zip",
        "a.GAF",
    ],
)
def test_a_game_file_that_is_not_being_read_is_not_replaced_either(tmp_path, name):
    (tmp_path / name).write_bytes(b"old")
    with pytest.raises(OniError, match="only read"):
        save(tmp_path / name, b"new", replace=True)
    assert contents(tmp_path) == {name: b"old"}


@pytest.mark.parametrize("name", ["copy.txt", "other/SUBTmessages.txt"])
def test_a_copy_of_an_input_is_no_input(tmp_path, inodes, name):
    (tmp_path / "other").mkdir()
    source = tmp_path / "SUBTmessages.txt"
    source.write_bytes(b"a=1\n")
    copy = shutil.copy2(source, tmp_path / name)
    save(copy, b"new", [open_source(source)], replace=True)
    assert (source.read_bytes(), copy.read_bytes()) == (b"a=1\n", b"new")


def test_a_game_file_is_not_replaced_through_a_link(tmp_path):
    (tmp_path / "a.dat").write_bytes(b"old")
    os.symlink(tmp_path / "a.dat", tmp_path / "soft.png")
    os.link(tmp_path / "a.dat", tmp_path / "hard.png")
    with pytest.raises(OniError, match="only read"):
        save(tmp_path / "soft.png", b"new", replace=True)
    save(tmp_path / "hard.png", b"new", replace=True)
    assert contents(tmp_path) == {"a.dat": b"old", "soft.png": b"old", "hard.png": b"new"}


def test_other_content_is_kept_unless_it_may_be_replaced(tmp_path):
    (tmp_path / "a.png").write_bytes(b"old")
    with pytest.raises(ExistsError):
        save(tmp_path / "a.png", b"new")
    assert contents(tmp_path) == {"a.png": b"old"}


@pytest.mark.parametrize("replace", [False, True])
def test_the_same_content_is_left_untouched(tmp_path, replace):
    (path := tmp_path / "a.png").write_bytes(b"same")
    os.utime(path, (1000, 1000))
    save(path, b"same", replace=replace)
    assert path.stat().st_mtime == 1000


def test_a_folder_in_the_way_stops_every_file(tmp_path):
    (tmp_path / "b.png").mkdir()
    with pytest.raises(OniError, match=r"b\.png: is a directory"):
        save_all({tmp_path / "a.png": b"a", tmp_path / "b.png": b"b"}, replace=True)
    assert os.listdir(tmp_path) == ["b.png"]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="no named pipes")
def test_a_pipe_is_written_to(tmp_path):
    os.mkfifo(pipe := tmp_path / "a.png")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        save(pipe, b"new")
        assert reader.read() == b"new"
