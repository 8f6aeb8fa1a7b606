"""Waiting for a program in a pseudo-terminal."""

import time
from pathlib import Path

_PATIENCE = 60


def _wants_a_core(terminal):
    """Whether its main thread runs or waits for its turn, where Linux's /proc tells it."""
    try:
        stat = Path(f"/proc/{terminal.process.pid}/stat").read_text()
    except OSError:
        return False
    return stat.rpartition(")")[2].split()[0] in "RD"


def rest(terminal, quiet=0.35):
    """Until it has neither written nor worked for so long.

    On a busy machine, silence alone does not tell.
    """
    since, used = time.monotonic(), terminal.cpu_seconds()
    deadline = since + _PATIENCE
    while time.monotonic() < since + quiet or _wants_a_core(terminal):
        assert time.monotonic() < deadline, f"no rest after {terminal.output[-2000:]!r}"
        if terminal.drain(0.02)[1] or terminal.cpu_seconds() > used + 0.015:
            since, used = time.monotonic(), terminal.cpu_seconds()


def read_until(terminal, is_done):
    deadline = time.monotonic() + _PATIENCE
    while not is_done():
        assert time.monotonic() < deadline, f"still waiting after {terminal.output[-2000:]!r}"
        terminal.drain(0.01)
