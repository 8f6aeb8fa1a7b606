"""What a terminal can draw, from its answers to a few queries."""

import os
import re
import sys
from contextlib import suppress
from enum import StrEnum
from struct import unpack

Cell = tuple[int, int]  # width and height in pixels
_KITTY_QUERY = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\"
REPLY = re.compile(
    r"\x1b\[\?(?P<attributes>[\d;]*)c|\x1b\[6;(?P<height>\d+);(?P<width>\d+)t"
    r"|\x1b_G(?P<kitty>[^\x1b]*)\x1b\\"
)


class Mode(StrEnum):
    """A way to draw pictures in a terminal."""

    KITTY = "kitty"
    SIXEL = "sixel"
    BLOCKS = "blocks"  # quadrants, which every font has
    SEXTANTS = "sextants"
    OCTANTS = "octants"

    @property
    def is_graphic(self) -> bool:
        return self in (Mode.KITTY, Mode.SIXEL)


def _is_multiplexed() -> bool:
    return "TMUX" in os.environ or os.environ.get("TERM", "").startswith(("tmux", "screen"))


def queries() -> str:
    """Return what to ask a terminal. tmux and screen would take kitty's query for a title.

    Every terminal answers the last one.
    """
    prints_it = (
        os.environ.get("TERM_PROGRAM") == "Apple_Terminal" or os.environ.get("TERM") == "linux"
    )
    return ("" if _is_multiplexed() or prints_it else _KITTY_QUERY) + "\x1b[16t\x1b[c"


class Abilities:
    """What a terminal has said that it can draw."""

    kitty: bool = False
    sixel: bool = False
    has_answered: bool = False
    reported_cell: Cell | None = None

    def hear(self, reply: str) -> None:
        """Take one of the terminal's replies. This may ask tmux, and so take a moment."""
        if (match := REPLY.fullmatch(reply)) is None:
            return
        if match["kitty"] is not None:
            self.kitty = self.kitty or match["kitty"].endswith(";OK")
        elif match["attributes"] is not None:
            claims = "4" in match["attributes"].split(";")[1:]
            self.sixel = claims and (not _is_multiplexed() or _tmux_client_has_sixel())
            self.has_answered = True
        elif all(cell := (int(match["width"]), int(match["height"]))):
            self.reported_cell = cell

    @property
    def cell(self) -> Cell | None:
        """The size of a cell in pixels. The pty's comes first, as xterm ignores the query."""
        if sys.platform != "win32":
            import fcntl
            import termios

            with suppress(OSError):
                rows, columns, width, height = unpack(
                    "4H", fcntl.ioctl(1, termios.TIOCGWINSZ, bytes(8))
                )
                if 0 < columns <= width and 0 < rows <= height:
                    return width // columns, height // rows
        return self.reported_cell

    @property
    def protocols(self) -> list[Mode]:
        return [Mode.KITTY] * self.kitty + [Mode.SIXEL] * self.sixel

    def mode(self, chosen: Mode | None) -> Mode:
        mode = chosen or next(iter(self.protocols), Mode.BLOCKS)
        return Mode.BLOCKS if mode.is_graphic and not self.cell else mode

    @property
    def summary(self) -> str:
        found = " and ".join(self.protocols) or "neither kitty nor sixel"
        size = "cells of {}x{} px".format(*self.cell) if self.cell else "cells of unknown size"
        return f"{found if self.has_answered else 'no answer'}; {size}"


def _tmux_client_has_sixel() -> bool:
    """Return whether the terminal behind tmux has sixel, which tmux itself always claims."""
    import subprocess

    command = ["tmux", "display", "-p", "#{client_termfeatures}"]
    with suppress(OSError, subprocess.TimeoutExpired):
        if "TMUX" in os.environ:
            done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=1)
            return b"sixel" in done.stdout
    return False
