"""The real command in a pseudo-terminal."""

import os
import re
import signal
import sys

import pytest

from tests.support import PC, run_python

termios = pytest.importorskip("termios")
from tests.benchmarks.terminal import Terminal  # noqa: E402


@pytest.mark.parametrize("ending", ["q", "t\x03", "SIGTERM", "SIGHUP"])
def test_leaving_restores_the_terminal(ending):
    with Terminal([sys.executable, "-m", "tui", PC]) as terminal:
        terminal.wait_for("Overview")
        if ending.startswith("SIG"):
            terminal.process.send_signal(signal.Signals[ending])
        else:
            terminal.send(ending)
        terminal.wait_for("\x1b[?1049l")  # back from the alternate screen
        assert terminal.process.wait(30) == 0
        modes = termios.tcgetattr(terminal.device)[3]
        assert modes & termios.ECHO and modes & termios.ICANON


def test_it_ends_when_its_terminal_is_gone():
    with Terminal([sys.executable, "-m", "tui", PC]) as terminal:
        terminal.wait_for("Overview")
        with open(os.devnull) as nothing:
            os.dup2(nothing.fileno(), terminal.screen)
        terminal.process.send_signal(signal.SIGHUP)
        assert terminal.process.wait(30) is not None


def test_nothing_is_written_while_idle():
    with Terminal([sys.executable, "-m", "tui", PC]) as terminal:
        terminal.wait_for("Overview")
        terminal.send("t")
        terminal.wait_for("Typeset")
        terminal.drain(1)
        assert terminal.drain(1)[1] == 0


@pytest.mark.parametrize(
    ("variables", "forbidden"),
    [({"NO_COLOR": "1"}, rb"\[(\d+;)*[34][0-8](;\d+)*m"), ({"TERM": "screen"}, rb"[34]8;[25];")],
    ids=["no colour", "16 colours"],
)
def test_it_uses_only_the_colours_that_the_terminal_has(variables, forbidden):
    command = [sys.executable, "-m", "tui", PC, "--at", "TSFFTahoma/10.1"]
    with Terminal(command, **variables) as terminal:
        terminal.wait_for("sheet, at 1:1")
        terminal.drain(0.3)
        assert "▓".encode() in terminal.output
        assert re.search(forbidden, terminal.output) is None


def test_without_a_terminal_it_names_the_commands():
    assert "use ls, show, text" in run_python("-m", "tui", PC).refusal


def test_bad_input_is_named_before_the_screen_opens(tmp_path):
    (tmp_path / "persist.dat").write_bytes(bytes(600))
    assert "saved game" in run_python("-m", "tui", tmp_path / "persist.dat").refusal
    assert "holds nothing at TxtCnone" in run_python("-m", "tui", PC, "--at", "TxtCnone").refusal
