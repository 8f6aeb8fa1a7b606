"""Drawing a picture in place, where a command's output is a terminal."""

from __future__ import annotations

import os
import select
import shutil
import sys
import time
from argparse import Namespace
from contextlib import suppress
from typing import TYPE_CHECKING

from tui.cli.output import flush, write
from tui.graphics.abilities import REPLY, Abilities, Mode, queries
from tui.graphics.kitty import kitty, picture_ids

if TYPE_CHECKING:
    from oni.typeset.surface import Pixels

_PATIENCE = 0.2
_MOST_MAGNIFIED, _MOST_PIXELS = 4, 1000  # xterm draws nothing that is larger


class PicturePrinter:
    """Asks the terminal once what it can draw."""

    def __init__(self, chosen: Mode | None) -> None:
        self._terminal, self._ids = Abilities(), picture_ids()
        if (chosen is None or chosen.is_graphic) and sys.stdout.isatty():
            _ask(self._terminal)
        self.mode = self._terminal.mode(chosen)

    def draw(self, picture: Pixels, cell_width: int = 1) -> None:
        """Draw exact pixels, in bands as wide as the terminal that are cut between cells."""
        from tui.drawing.pixels import flattened, magnified

        rgb, (columns, rows) = flattened(picture), shutil.get_terminal_size()
        if self.mode.is_graphic and (cell := self._terminal.cell):
            room = min(columns * cell[0], _MOST_PIXELS), min((rows - 2) * cell[1], _MOST_PIXELS)
            zoom = max(1, min(room[0] // rgb.shape[1], room[1] // rgb.shape[0], _MOST_MAGNIFIED))
            width, height, draw = room[0] // zoom, _MOST_PIXELS, self._pixels
        else:
            zoom, width, height, draw = 2, columns, len(rgb), self._blocks
        width = max(1, width // cell_width * cell_width or width)
        for left in range(0, rgb.shape[1], width):
            for top in range(0, len(rgb), height):
                draw(magnified(rgb[top : top + height, left : left + width], zoom))

    def _pixels(self, picture: Pixels) -> None:
        from tui.graphics.sixel import sixel

        if self.mode is Mode.KITTY:
            write(kitty(picture, next(self._ids), moves_cursor=True) + "\n")
        else:
            write(sixel(picture) + "\n")

    def _blocks(self, picture: Pixels) -> None:
        from rich.console import Console
        from rich.text import Text

        from tui.drawing.blocks import blocks
        from tui.drawing.inks import Depth, style_of

        console = Console(highlight=False)
        depth = Depth.of(console.color_system, no_colour=console.no_color)
        for line in blocks(picture, self.mode, depth):
            console.print(Text.assemble(*((text, style_of(ink, depth)) for text, ink in line)))


def printer_for_extras(options: Namespace) -> PicturePrinter | None:
    """Return a printer for a picture that comes with words, if it can be seen well."""
    if options.json or options.output or not sys.stdout.isatty():
        return None
    printer = PicturePrinter(options.graphics)
    return printer if printer.mode.is_graphic or options.graphics else None


def _ask(terminal: Abilities) -> None:
    """Ask the terminal, but not from the background, nor if keys were typed ahead."""
    if sys.platform == "win32" or not os.isatty(0):
        return
    import termios
    import tty

    with suppress(OSError):  # a terminal that does not control it cannot stop it either
        if os.tcgetpgrp(0) != os.getpgrp():
            return
    with suppress(OSError, termios.error):
        modes = termios.tcgetattr(0)
        try:
            tty.setcbreak(0, termios.TCSANOW)
            if not select.select([0], [], [], 0)[0]:
                write(queries() + "\r\x1b[K")  # erased, for a terminal that prints them
                flush()
                _listen(terminal)
        finally:
            termios.tcsetattr(0, termios.TCSANOW, modes)


def _listen(terminal: Abilities) -> None:
    heard, deadline = "", time.monotonic() + _PATIENCE
    while (
        not terminal.has_answered
        and select.select([0], [], [], max(0, deadline - time.monotonic()))[0]
    ):
        if not (more := os.read(0, 1024)):
            return
        heard += more.decode("latin-1")
        for reply in REPLY.finditer(heard):
            terminal.hear(reply[0])
        heard = REPLY.sub("", heard)
