"""`E` and ctrl+z, which hand the terminal to another program."""

import json
import os
import shutil
import signal
import sys
from pathlib import Path

import pytest

from oni.errors import OniError
from oni.opening import open_path
from oni.query.editable import EditablePlace, editable_at
from tests.support import MODS, PC, TA, over
from tests.tui.driving import inspector
from tests.tui.waiting import read_until, rest
from tui.inspector.editing import editor_command

pytest.importorskip("termios")
from tests.benchmarks.terminal import Terminal

INSPECTOR = [sys.executable, "-m", "tui"]
LEAVE_THE_SCREEN, ENTER_THE_SCREEN = b"\x1b[?1049l", b"\x1b[?1049h"
EDITOR = f"""#!{sys.executable}
import json, pathlib, sys
pathlib.Path(sys.argv[0] + ".json").write_text(json.dumps(sys.argv[1:]))
pathlib.Path(sys.argv[-1]).write_text("a=One\\nb=Mended\\n")
"""


@pytest.fixture(autouse=True)
def no_editor(monkeypatch):
    for variable in "VISUAL", "EDITOR":
        monkeypatch.delenv(variable, raising=False)


def test_the_editor_gets_the_texts_file_and_line_and_the_verdict_follows(tmp_path):
    (folder := tmp_path / "a; touch x $(b)").mkdir()
    (path := folder / "SUBTmessages.txt").write_text("a=One\nb=Tab\there\n")
    (editor := tmp_path / "nano").write_text(EDITOR)
    editor.chmod(0o755)
    with Terminal([*INSPECTOR, path, "--game", PC], VISUAL=f"{editor} -w", EDITOR="no") as terminal:
        terminal.wait_for("✗ 1")
        terminal.send(":SUBTmessages/b\rE")
        terminal.wait_for("Mended")
    assert json.loads(editor.with_suffix(".json").read_text()) == ["-w", "+2", str(path)]


@pytest.mark.parametrize(
    ("editor", "expected"),
    [
        ("vim", ["vim", "+3"]),
        ("'/opt/my editor/emacs' -nw", ["/opt/my editor/emacs", "-nw", "+3"]),
        ("code --wait", ["code", "--wait"]),
    ],
)
def test_only_editors_that_take_a_line_get_one(monkeypatch, editor, expected):
    monkeypatch.setenv("EDITOR", editor)
    assert editor_command(EditablePlace(Path("-a"), 3)) == [*expected, os.path.abspath("-a")]


@pytest.mark.parametrize(
    ("source", "at", "why"),
    [
        (PC, "SUBTmessages/xtip", "level0_Final.dat is a binary file"),
        (MODS / "dropped-key", "SUBTmessages", "no editor is set"),
        (TA / "fonts/Western.FNT", None, "Western.FNT is a binary file"),
    ],
)
async def test_it_says_why_nothing_can_be_edited(source, at, why):
    async with inspector(source, at=at) as screen:
        await screen.press("E")
        assert why in screen.toast


def test_a_file_in_a_zip_is_not_edited(tmp_path):
    packed = shutil.make_archive(tmp_path / "45000Orchard", "zip", MODS / "45000Orchard")
    with pytest.raises(OniError, match=r"orchard.bsl is in the archive 45000Orchard.zip"):
        editable_at(open_path(packed, over(PC)), "bsl/common/EnvWarehouse/orchard.bsl")


async def test_a_translation_is_edited_at_its_entry(monkeypatch):
    commands, po = [], MODS / "translations/de-faults.po"
    monkeypatch.setenv("EDITOR", "vi")
    monkeypatch.setattr("tui.inspector.editing._run_editor", lambda _, x: commands.append(x))
    async with inspector(po, game=PC, release="europe") as screen:
        await screen.type("nEnnnE")  # an overflow, and an entry for a text that the game lacks
    assert commands == [["vi", "+10", str(po)], ["vi", "+38", str(po)]]


def test_ctrl_z_suspends_except_in_a_text_box():
    # A process group whose parent is in another session cannot be stopped, so a shell runs it.
    shell = ["bash", "-mc", '"$@"; echo stopped $?; read; fg', "bash", *INSPECTOR, PC]
    with Terminal(shell, is_controlling=True) as terminal:
        terminal.wait_for("Levels")
        terminal.send("tabc\x1a")
        rest(terminal)
        assert LEAVE_THE_SCREEN not in terminal.output
        terminal.send("\x1b\x1a")
        terminal.wait_for(f"stopped {128 + signal.SIGSTOP}")
        assert LEAVE_THE_SCREEN in terminal.output
        terminal.output = b""
        terminal.send("\n")
        terminal.wait_for("Glyphs")
        assert ENTER_THE_SCREEN in terminal.output
        terminal.send("q")
        read_until(terminal, lambda: terminal.process.poll() is not None)
