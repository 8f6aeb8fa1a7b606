"""Runs the real command in a process of its own, with 1 GiB of address space."""

import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
# As `python -m tui`, but capped first where the system can do that.
CAPPED = """
import contextlib, runpy
with contextlib.suppress(ImportError, ValueError):
    import resource
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
runpy.run_module("tui", run_name="__main__")
"""
SECONDS = 20  # the aim is 2; a busy machine is slower, and an unbounded case takes minutes
FINE, FOUND, REFUSED, NOT_CHECKED = range(4)


class Case(NamedTuple):
    """A command, and how it must end."""

    command: str
    status: int
    cause: str = ""  # words of a refusal's first line
    lines: int = 0  # of a refusal


def answered(status, *commands):
    return [Case(command, status) for command in commands]


def refused(cause, *commands, lines=1):
    return [Case(command, REFUSED, cause, lines) for command in commands]


def words_of(command, **paths):
    words = command.split()
    for name, path in paths.items():
        words = [str(path) + word[len(name) :] if word.startswith(name) else word for word in words]
    return words


def run(command, **paths):
    return subprocess.run(
        [sys.executable, "-c", CAPPED, *words_of(command, **paths)],
        cwd=ROOT,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        timeout=SECONDS,
    )
