"""A build that is killed, fails or meets another loses nothing and leaves no half of a package."""

import os
import random
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from oni import OniError, open_oni
from oni.packaging import swapping
from oni.packaging.destination import Destination
from oni.packaging.update import Contents
from tests.damage.samples import files_under
from tests.oni.verify.random_mods import oni_bytes
from tests.support import MODS, PC
from tests.writer import console

SEEDS = int(os.environ.get("ONISCOPE_SEEDS", 1))
OWN = {"notes/letter.txt": b"mine", "Mod_Info.cfg": b"Creator -> Me"}


def build_of(*names):
    files = {
        f"oni/common/level1_Final/TxtC{x}.oni": oni_bytes(console(x, list(names))) for x in names
    }
    return Contents({"Mod_Info.cfg": b"NameOfMod -> A", **files})


OLD, NEW = build_of("a", "b"), build_of("b", "c")


def write(path, contents):
    Destination.at(path, replace=True).write(contents)


def edited_build(folder, contents):
    write(folder, OLD)
    for name, data in OWN.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(data)
    write(folder, contents)
    return files_under(folder)


def killed_at(step, work):
    """Does work in a process that is killed at that call into the system. Returns if it was."""
    if (child := os.fork()) == 0:
        calls = iter(range(step))

        def count(frame, event, function):
            is_system = event == "c_call" and function.__module__ in ("posix", "io", "_io")
            if is_system and next(calls, None) is None:
                os.kill(os.getpid(), signal.SIGKILL)

        sys.setprofile(count)
        try:
            work()
        finally:
            sys.setprofile(None)
            os._exit(0)
    return os.WIFSIGNALED(os.waitpid(child, 0)[1])


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it needs fork")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("can_exchange", [True, False])
def test_a_build_that_is_killed_at_any_moment_loses_nothing(tmp_path, monkeypatch, can_exchange):
    if not can_exchange:
        monkeypatch.setattr(swapping, "_exchanged_at_once", lambda *_: False)
    old, new = (
        edited_build(tmp_path / "old/70000A", OLD),
        edited_build(tmp_path / "new/70000A", NEW),
    )
    rng, step, seen = random.Random(1), 0, []
    while not seen or seen[-1] != "finished":
        step += rng.randint(1, max(1, 24 // SEEDS))
        edited_build(folder := tmp_path / f"{step}/70000A", OLD)
        is_killed = killed_at(step, lambda folder=folder: write(folder, NEW))
        if not folder.exists():  # between two renames, after which the next build puts it back
            assert not can_exchange or sys.platform != "linux"
            Destination.at(folder)
        assert files_under(folder) in (old, new)
        assert [each.name for each in open_oni(folder.parent).plan.packages] == ["70000A"]
        seen.append(files_under(folder) == new if is_killed else "finished")
        write(folder, NEW)
        assert files_under(folder) == new
    assert {False, True} < set(seen)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it needs fork")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_zip_that_is_killed_is_the_old_one_or_the_new(tmp_path):
    path, versions = tmp_path / "70000A.zip", []
    for contents in NEW, OLD:
        write(path, contents)
        versions.append(path.read_bytes())
    for step in range(0, 10_000, 7):
        path.write_bytes(versions[1])
        is_killed = killed_at(step, lambda: write(path, NEW))
        assert path.read_bytes() in versions and len(open_oni(tmp_path).plan.packages) == 1
        if not is_killed:
            break


def test_a_failed_write_leaves_the_earlier_build(tmp_path, monkeypatch):
    before = edited_build(tmp_path / "70000A", OLD)

    def full(path, data):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full)
    with pytest.raises(OniError, match="no space"):
        write(tmp_path / "70000A", NEW)
    assert (files_under(tmp_path / "70000A"), os.listdir(tmp_path)) == (before, ["70000A"])


def test_two_builds_at_once_do_not_merge(tmp_path):
    wholes = []
    for name, contents in ("old", OLD), ("new", NEW):
        write(tmp_path / name, contents)
        wholes.append(files_under(tmp_path / name))
    for attempt in range(3):
        places = [Destination.at(tmp_path / str(attempt), replace=True) for _ in wholes]
        with ThreadPoolExecutor() as pool:
            list(pool.map(Destination.write, places, (OLD, NEW)))
        assert files_under(tmp_path / str(attempt)) in wholes


def test_a_build_can_go_into_the_current_folder(run, tmp_path, monkeypatch):
    (folder := tmp_path / "70000A").mkdir()
    monkeypatch.chdir(folder)
    for release in "europe", "us-utf8":
        options = "--game", PC, "--release", release, "-o", ".", "--force"
        result = run("build", MODS / "translations/de.po", *options)
        assert (result.status, "copy 70000A into" in result.out) == (0, True)
        assert "Mod_Info.cfg" in os.listdir()
