"""A program in a pseudo-terminal, timed from the outside. POSIX only."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import termios
import time
from functools import partial

SIXEL = {"answers": {b"\x1b[c": b"\x1b[?62;4;22c"}, "cell": (10, 20)}
KITTY = {"answers": {b"a=q": b"\x1b_Gi=31;OK\x1b\\", b"\x1b[c": b"\x1b[?62;c"}, "cell": (10, 20)}


class Terminal:
    def __init__(
        self,
        command,
        columns=120,
        rows=40,
        answers=None,
        cell=(0, 0),
        is_controlling=False,
        **variables,
    ):
        """`answers` maps queries to replies. Job control needs `is_controlling`."""
        self.screen, self.device = pty.openpty()
        self.answers, self.cell, self._answered = answers or {}, cell, 0
        self.resize(columns, rows)
        unset = ("COLORTERM", "NO_COLOR", "COLUMNS", "LINES", "TMUX", "TERM_PROGRAM")
        environment = {key: value for key, value in os.environ.items() if key not in unset}
        self.output = b""
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            command,
            stdin=self.device,
            stdout=self.device,
            stderr=self.device,
            env={**environment, "TERM": "xterm-256color", **variables},
            start_new_session=True,
            preexec_fn=partial(fcntl.ioctl, 0, termios.TIOCSCTTY, 0) if is_controlling else None,
        )

    def resize(self, columns, rows):
        size = struct.pack("4H", rows, columns, columns * self.cell[0], rows * self.cell[1])
        fcntl.ioctl(self.device, termios.TIOCSWINSZ, size)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.screen)
        os.close(self.device)

    def _read(self, timeout):
        if not select.select([self.screen], [], [], timeout)[0]:
            return 0
        data = os.read(self.screen, 1 << 20)
        self.output += data
        for query, answer in self.answers.items():
            if (at := self.output.find(query, self._answered)) >= 0:
                self._answered = at + len(query)
                os.write(self.screen, answer)
        return len(data)

    def wait_for(self, text, timeout=30):
        """Seconds from the start until the text was written."""
        while text.encode() not in self.output:
            if not self._read(timeout):
                raise TimeoutError(f"no {text!r} in {self.output[-2000:]!r}")
        return time.perf_counter() - self.started

    def drain(self, quiet):
        """Read until there is a pause. Gives the time of the last byte and how many there were."""
        last, total = time.perf_counter(), 0
        while count := self._read(quiet):
            last, total = time.perf_counter(), total + count
        return last, total

    def send(self, keys):
        os.write(self.screen, keys.encode())

    def press(self, key, quiet=0.15):
        """The main thread's CPU seconds until it has painted, and the bytes of that."""
        start = self.cpu_seconds(of_every_thread=False)
        self.send(key)
        _, total = self.drain(quiet)
        return self.cpu_seconds(of_every_thread=False) - start, total

    def memory(self):
        """Peak resident MiB so far, where Linux's /proc tells it."""
        try:
            with open(f"/proc/{self.process.pid}/status") as status:
                return next(int(line.split()[1]) for line in status if "VmHWM" in line) / 1024
        except OSError:
            return float("nan")

    def cpu_seconds(self, *, of_every_thread=True):
        """So far, where Linux's /proc tells it. It counts the main thread's to the nanosecond."""
        try:
            if not of_every_thread:
                with open(f"/proc/{self.process.pid}/schedstat") as stat:
                    return int(stat.read().split()[0]) / 1e9
            with open(f"/proc/{self.process.pid}/stat") as stat:
                return sum(map(int, stat.read().split()[13:15])) / os.sysconf("SC_CLK_TCK")
        except OSError:
            return float("nan")
