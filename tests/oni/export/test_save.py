import errno
import os

import pytest

from oni import OniError, open_source
from oni.export.save import save


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_file_is_replaced_and_nothing_else_is_left(tmp_path):
    (tmp_path / "a.png").write_bytes(b"old and longer")
    save(tmp_path / "a.png", b"new")
    assert contents(tmp_path) == {"a.png": b"new"}


@pytest.mark.parametrize("before", [{}, {"a.png": b"old"}], ids=["new", "replacing"])
def test_a_failed_write_leaves_everything_as_it_was(tmp_path, monkeypatch, before):
    def full_disk(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    for name, data in before.items():
        (tmp_path / name).write_bytes(data)
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OniError, match=r"a\.png.*no space"):
        save(tmp_path / "a.png", b"new")
    assert contents(tmp_path) == before


@pytest.mark.parametrize("link", [os.symlink, os.link], ids=["symbolic", "hard"])
def test_an_input_is_not_written_under_another_name(tmp_path, link):
    source = tmp_path / "SUBTmessages.txt"
    source.write_bytes(b"a=1\n")
    link(source, tmp_path / "alias.txt")
    with pytest.raises(OniError, match=r"alias\.txt"):
        save(tmp_path / "alias.txt", b"new", [open_source(source)])
    assert set(contents(tmp_path).values()) == {b"a=1\n"}


@pytest.mark.parametrize("name", ["level1_Final.dat", "LEVEL1_FINAL.RAW", "a.oni", "totala1.hpi"])
def test_a_game_file_that_is_not_being_read_is_not_replaced_either(tmp_path, name):
    (tmp_path / name).write_bytes(b"old")
    with pytest.raises(OniError, match="only read"):
        save(tmp_path / name, b"new")
    assert contents(tmp_path) == {name: b"old"}
