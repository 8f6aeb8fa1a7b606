import os

import pytest

from tests.support import PC, TA, pixels_of, run_python

FONT = TA / "fonts/ASCII.FNT"
WRITERS = {
    "export": ("export", PC, "TXMPpump"),
    "sheet": ("sheet", PC, "--size", 7),
    "page": ("page", PC, "TxtClevel_1a"),
    "layout": ("layout", PC, "Hello"),
    "fnt sheet": ("fnt", "sheet", FONT),
    "fnt render": ("fnt", "render", FONT, "--text", "Hello"),
}
each_writer = pytest.mark.parametrize("command", WRITERS.values(), ids=WRITERS)


@each_writer
def test_only_force_replaces_other_content(run, tmp_path, command):
    (target := tmp_path / "a.png").write_bytes(b"mine")
    assert "--force" in run(*command, "-o", target).refusal
    assert target.read_bytes() == b"mine"
    assert run(*command, "-o", target, "--force").status == 0
    assert pixels_of(target).any()
    assert run(*command, "-o", target).status == 0


@each_writer
def test_force_needs_an_output(run, command):
    assert "-o" in run(*command, "--force").refusal


def test_dump_checks_every_file_before_it_writes_any(run, tmp_path):
    (edited := tmp_path / "U+007A.png").write_bytes(b"mine")
    assert "U+007A.png" in run("fnt", "dump", FONT, "-t", tmp_path).refusal
    assert (list(tmp_path.iterdir()), edited.read_bytes()) == ([edited], b"mine")
    assert run("fnt", "dump", FONT, "-t", tmp_path, "--force").status == 0
    assert pixels_of(edited).any()


def test_force_replaces_the_demos_readme_but_no_game(run, tmp_path, small_game):
    (tmp_path / "README.txt").write_bytes(b"mine")
    assert "--force" in run("demo", tmp_path).refusal
    assert run("demo", tmp_path, "--force").status == 0
    assert "game file" in run("demo", small_game(), "--force").refusal


@pytest.mark.skipif(os.name != "posix", reason="no /dev")
def test_devices_need_no_force(run, tmp_path):
    assert run(*WRITERS["sheet"], "-o", os.devnull).status == 0
    with (tmp_path / "a.png").open("wb") as file:
        done = run_python("-m", "tui", *WRITERS["sheet"], "-o", "/dev/stdout", stdout=file)
    assert done.status == 0
    assert pixels_of(tmp_path / "a.png").any()
