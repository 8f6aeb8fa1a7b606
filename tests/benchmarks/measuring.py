"""Timing whole processes in alternating runs, so that the machine's drift cancels out."""

import os
import subprocess
import sys
from pathlib import Path
from statistics import median

from tests.benchmarks.terminal import Terminal

ONISCOPE = [str(Path(sys.executable).with_name("oniscope"))]
FIRST_FRAME = " quit"  # the footer, which is written last


def earlier_oniscope(revision, scratch):
    """The command of another commit, which runs on the same Python and libraries."""
    if not (folder := Path(scratch, "earlier")).exists():
        folder.mkdir()
        archive = subprocess.check_output(["git", "archive", revision, "oni", "tui"])
        subprocess.run(["tar", "-xC", folder], input=archive, check=True)
        subprocess.run([sys.executable, "-m", "compileall", "-q", folder], check=True)
        (folder / "run.py").write_text("from tui.cli import script; raise SystemExit(script())")
    return [sys.executable, folder / "run.py"]


def write_apart(function, folder, amount):
    """In another process, since a child's peak memory starts from its parent's."""
    imports = f"from pathlib import Path; from tests.writer.full_game import {function}"
    call = f"{function}(Path({folder!r}), {amount})"
    subprocess.run([sys.executable, "-c", f"{imports}; {call}"], check=True)


def whole_process(command):
    """Seconds of CPU time, and peak MiB."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    assert process.returncode in (0, 1, 3), command
    memory = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return usage.ru_utime + usage.ru_stime, memory


def first_frame(command, marker=FIRST_FRAME):
    with Terminal(command) as terminal:
        terminal.wait_for(marker)
        return terminal.cpu_seconds(of_every_thread=False), terminal.memory()


def alternating(measure, commands, runs):
    """The median of each figure for each command, after one round to warm the caches."""
    rounds = [
        {name: measure(command) for name, command in commands.items()} for _ in range(runs + 1)
    ]
    return {
        name: [
            median(figures) for figures in zip(*(each[name] for each in rounds[1:]), strict=True)
        ]
        for name in commands
    }


def report(figures, yardstick):
    for name, (seconds, memory) in figures.items():
        ratio = seconds / figures[yardstick][0]
        print(f"{name:28}{1000 * seconds:7.0f} ms  {ratio:5.2f} x {yardstick}  {memory:5.1f} MiB")
