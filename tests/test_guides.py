"""Each `console` block of a guide is run, in order and in an empty folder.

A line after a command must be in what it prints, with anything for `…`. A `po` block is typed into
the PO file that was last named.
"""

import re
import shlex
import shutil

import polib
import pytest

from tests.support import FACE, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
GUIDES = [page for page in PAGES if "```console" in page.read_text("utf-8")]


def type_into(path, entries):
    file = polib.pofile(path)
    for typed in polib.pofile(entries):
        file.find(typed.msgid, msgctxt=typed.msgctxt).msgstr = typed.msgstr
    file.save()


@pytest.mark.parametrize("guide", GUIDES, ids=lambda page: page.name)
def test_a_guides_commands_do_what_it_says(guide, run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(FACE, "DejaVuSans.ttf")
    po = None
    for kind, block in re.findall(r"```(console|po)\n(.*?)```", guide.read_text("utf-8"), re.S):
        if kind == "po":
            type_into(po, block)
        for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", block, re.M):
            program, *arguments = shlex.split(command)
            assert program == "oniscope"
            result = run(*arguments)
            printed = result.out + result.err
            assert result.status in ((0, 1, 3) if shown else (0,)), printed
            for line in shown.splitlines():
                assert re.search(".*".join(map(re.escape, line.split("…"))), printed), printed
            po = next((each for each in arguments if each.endswith(".po")), po)
