"""Printing a picture straight to the terminal, for the commands."""

from rich.console import Console
from rich.text import Text

from oni.typeset.surface import Pixels
from tui.drawing.inks import Depth, style_of
from tui.drawing.pixels import flattened, half_blocks, shades


def print_picture(picture: Pixels, cell_width: int = 1) -> None:
    """At full size, in bands as wide as the terminal that are cut between cells."""
    console = Console(highlight=False)
    depth = Depth.of(console.color_system, no_colour=console.no_color)
    columns = console.width if depth.has_greys else console.width // 2
    band = max(1, columns // cell_width * cell_width or columns)
    rgb = flattened(picture)
    for left in range(0, rgb.shape[1], band):
        part = rgb[:, left : left + band]
        for line in half_blocks(part, depth) if depth.has_greys else shades(part):
            console.print(Text.assemble(*((text, style_of(ink, depth)) for text, ink in line)))
