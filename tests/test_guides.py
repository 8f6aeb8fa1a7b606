"""Each `console` block of a guide is run, in order and in an empty folder.

A line after a command must be in what it prints, with anything for `…`. A command with no such line
must succeed in silence. A `po` or `diff` block is an edit of the file that was last written, and a
`toml` block is the folder's `oniscope.toml`.
"""

import re
import shlex
import shutil
from pathlib import Path

import polib
import pytest

from tests.support import FACE, ROOT, draw_a_tilde

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
GUIDES = [page for page in PAGES if "```console" in page.read_text("utf-8")]


def type_entries(path, entries):
    file = polib.pofile(path)
    for typed in polib.pofile(entries):
        file.find(typed.msgid, msgctxt=typed.msgctxt).msgstr = typed.msgstr
    file.save()


def change_line(path, difference):
    old, new = (line[1:].encode() for line in difference.splitlines())
    assert old in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old, new))


def write_settings(_, text):
    Path("oniscope.toml").write_text(text, "utf-8")


EDITS = {"po": type_entries, "diff": change_line, "toml": write_settings}


def follow(command, shown, run):
    """Returns the file that the command wrote, if any."""
    command, _, redirected = command.partition(" > ")
    program, *arguments = shlex.split(command)
    assert program == "oniscope"
    result = run(*arguments)
    printed = result.err if redirected else result.out + result.err
    assert result.status in ((0, 1, 3) if shown else (0,)), printed
    assert shown or not printed
    for line in shown.splitlines():
        assert re.search(".*".join(map(re.escape, line.split("…"))), printed), printed
    if arguments[:2] == ["fnt", "dump"]:  # the reader now opens a picture editor
        draw_a_tilde(Path(arguments[-1]), 5)
    if redirected:
        Path(redirected).write_bytes(result.data)
        return Path(redirected)
    output = Path(arguments[arguments.index("-o") + 1]) if "-o" in arguments else None
    return output if output and output.suffix in (".po", ".txt") else None


@pytest.mark.parametrize("guide", GUIDES, ids=lambda page: page.name)
def test_a_guides_commands_do_what_it_says(guide, run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(FACE, "DejaVuSans.ttf")
    written = None
    for kind, block in re.findall(r"```(\w+)\n(.*?)```", guide.read_text("utf-8"), re.S):
        if kind in EDITS:
            EDITS[kind](written, block)
        for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", block, re.M):
            written = follow(command, shown, run) or written
