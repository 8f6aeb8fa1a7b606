"""How things are drawn: what the terminal can do, and what the user has chosen."""

from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from oni.release import printable
from tui.drawing.inks import Depth, style_of
from tui.drawing.rows import Row, merged


class Look:
    def __init__(self) -> None:
        self.depth = Depth.MANY
        self.light = False
        self.pixels_only = False
        self.in_shades = False

    @property
    def pictures_in_shades(self) -> bool:
        return self.in_shades or not self.depth.has_greys

    def segments(self, line: Row, base: Style) -> list[Segment]:
        return [
            Segment(text, base + style_of(ink, self.depth, self.light))
            for text, ink in merged(line)
        ]

    def text(self, line: Row) -> Text:
        """Never markup, whatever brackets it holds."""
        return Text.assemble(
            *((printable(text), style_of(ink, self.depth, self.light)) for text, ink in line)
        )
