"""The real command in a pseudo-terminal."""

import os
import re
import signal
import sys
import time
from base64 import b64decode
from threading import Thread

import pytest

from tests.benchmarks.keys import ENTER, ESCAPE
from tests.support import PC, run_python
from tests.tui.waiting import read_until, rest
from tests.writer import console, subtitles, write_oni

termios = pytest.importorskip("termios")
from tests.benchmarks.terminal import Terminal  # noqa: E402

INSPECTOR = [sys.executable, "-m", "tui", PC]
CLEAR, F3 = "\x15", "\x1bOR"
MOUSE_ON = b"\x1b[?1000h"
COPY = re.compile(rb"\x1b]52;c;([^\a]*)\a")


def falls_silent(terminal, seconds):
    """Whether it stops writing for so long, within ten times as long."""
    last_write = time.monotonic()
    deadline = last_write + 10 * seconds
    while (now := time.monotonic()) < deadline:
        time.sleep(0.02)
        if terminal.drain(0)[1]:
            last_write = time.monotonic()
        elif now - last_write >= seconds:
            return True
    return False


def copied(terminal, keys):
    """What keys, sent in one write, put on the clipboard."""
    terminal.output = b""
    terminal.send(keys)
    read_until(terminal, lambda: COPY.search(terminal.output))
    return b64decode(COPY.search(terminal.output)[1]).decode()


@pytest.mark.parametrize("ending", ["q", "t\x03", "SIGTERM", "SIGHUP"])
def test_leaving_restores_the_terminal(ending):
    with Terminal(INSPECTOR) as terminal:
        terminal.wait_for("Levels")
        if ending.startswith("SIG"):
            rest(terminal)  # idle, so that nothing else wakes it
            terminal.process.send_signal(signal.Signals[ending])
        else:
            terminal.send(ending)
        terminal.wait_for("\x1b[?1049l")  # back from the alternate screen
        assert terminal.process.wait(30) == 0
        modes = termios.tcgetattr(terminal.device)[3]
        assert modes & termios.ECHO and modes & termios.ICANON


@pytest.mark.parametrize("is_told", [True, False], ids=["by a signal", "unannounced"])
def test_it_ends_when_its_terminal_is_gone(is_told):
    with Terminal(INSPECTOR) as terminal:
        terminal.wait_for("Levels")
        with open(os.devnull) as nothing:
            os.dup2(nothing.fileno(), terminal.screen)
        if is_told:
            terminal.process.send_signal(signal.SIGHUP)
        assert terminal.process.wait(30) is not None


def test_nothing_is_written_while_idle():
    with Terminal(INSPECTOR) as terminal:
        terminal.wait_for("Levels")
        assert MOUSE_ON in terminal.output
        for keys, sign in ("t", "Live box"), (ESCAPE + "\x10", "key: "):
            terminal.send(keys)
            terminal.wait_for(sign)
            assert falls_silent(terminal, 0.7)  # a blink is 0.5 s


@pytest.mark.parametrize(
    ("variables", "forbidden"),
    [({"NO_COLOR": "1"}, rb"\[(\d+;)*[34][0-8](;\d+)*m"), ({"TERM": "screen"}, rb"[34]8;[25];")],
    ids=["no colour", "16 colours"],
)
def test_it_uses_only_the_colours_that_the_terminal_has(variables, forbidden):
    command = [*INSPECTOR, "--at", "TSFFTahoma/10.1", "--no-mouse"]
    with Terminal(command, **variables) as terminal:
        terminal.wait_for("Glyphs")
        rest(terminal)
        assert "▓".encode() in terminal.output
        assert re.search(forbidden, terminal.output) is None
        assert MOUSE_ON not in terminal.output


def test_without_a_terminal_it_names_the_commands():
    assert "use ls, show, text" in run_python("-m", "tui", PC).refusal


def test_bad_input_is_named_before_the_screen_opens(tmp_path):
    (tmp_path / "persist.dat").write_bytes(bytes(600))
    assert "saved game" in run_python("-m", "tui", tmp_path / "persist.dat").refusal
    assert "holds nothing at TxtCnone" in run_python("-m", "tui", PC, "--at", "TxtCnone").refusal


def test_keys_in_one_write_are_taken_in_order(tmp_path):
    with Terminal(INSPECTOR) as terminal:
        terminal.wait_for("Levels")
        for keys, expected in (
            (f"thello{ESCAPE}jt{F3}t", "hello"),
            (f"{ESCAPE}t{CLEAR}quit that{F3}t", "quit that"),
            (f"{ESCAPE}/green lever{ENTER}ya", "level0/SUBTmessages/xtip"),
            (f"t{ESCAPE}:TSFFTahoma/10.1/0x41{ENTER}ljya", "level0/TSFFTahoma/10.1/0x52"),
            (f"{ESCAPE}{ENTER}lya", "level0/TSFFTahoma/10.1/0x53"),
            (f"eb{CLEAR}{tmp_path}/quit{ENTER}lya", "level0/TSFFTahoma/10.1/0x54"),
            (f"\x10go to an addr{ENTER}TxtClevel_1a{ENTER}]ya", "level1/TxtClevel_1a/2"),
        ):
            assert copied(terminal, keys) == expected, keys
    assert (tmp_path / "quit.bdf").read_text().startswith("STARTFONT")


@pytest.mark.long
def test_a_paste_of_100_kb_is_cut_and_soon_over():
    text = "quit that " * 10_000
    with Terminal(INSPECTOR) as terminal:
        terminal.wait_for("Levels")
        terminal.press("t")
        for paste in f"\x1b[200~{text}\x1b[201~", text:
            terminal.output, before = b"", terminal.cpu_seconds()
            (typist := Thread(target=terminal.send, args=[CLEAR + paste], daemon=True)).start()
            while typist.is_alive():
                terminal.drain(0.05)
            assert copied(terminal, f"{F3}t") == text[:4096]
            # It takes 8 to 16 s as keys. Drawing after each key would take half an hour.
            assert not terminal.cpu_seconds() - before > 40  # where it can be told


@pytest.mark.long
@pytest.mark.skipif(sys.platform != "linux", reason="memory is read from /proc")
def test_memory_does_not_grow_with_reloads(tmp_path):
    for number in range(300):
        write_oni(tmp_path, console(f"TxtC{number}", ["Some words"] * 3))
    path = write_oni(tmp_path, subtitles("SUBTa", {"a": "start"}))
    command = [sys.executable, "-m", "tui", tmp_path, "--game", PC, "--at", "SUBTa"]
    with Terminal(command, columns=80, rows=24) as terminal:
        terminal.wait_for("start")
        rest(terminal)  # work that waits for an import would hold on to its source
        peaks = []
        for number in range(100):
            saved = subtitles("SUBTa", {"a": f"save{number}x"})
            write_oni(tmp_path, saved, file_name="draft").replace(path)
            terminal.wait_for(f"save{number}x")
            peaks.append(terminal.memory())
    assert peaks[-1] - peaks[49] < 25, peaks[::10]  # each source that stays is 1.5 MiB
