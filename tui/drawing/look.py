"""How things are drawn: what the terminal can do, and what the user has chosen."""

from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from oni.encoding.code_pages import printable
from tui.drawing.inks import Depth, style_of
from tui.drawing.rows import Row, merged
from tui.graphics.abilities import Abilities, Mode


class Look:
    """The colours and the kind of pictures in use, which turn rows into styled text."""

    def __init__(self, forced: Mode | None = None) -> None:
        self.depth = Depth.MANY
        self.light = False
        self.is_asking = False  # while the terminal may soon say that it has real pixels
        self.terminal = Abilities()
        self.chosen = self.forced = forced  # in place of the best that the terminal has

    @property
    def mode(self) -> Mode:
        return self.terminal.mode(self.chosen)

    def next_mode(self) -> None:
        """Go to the next way to draw pictures. One that was asked for by name is among them."""
        graphic = [mode for mode in Mode if mode in self.terminal.protocols or mode is self.forced]
        modes = [
            *(mode for mode in graphic if self.terminal.mode(mode).is_graphic),
            *list(Mode)[2:],
        ]
        self.chosen = modes[(modes.index(self.mode) + 1) % len(modes)]

    def segments(self, line: Row, base: Style) -> list[Segment]:
        return [
            Segment(text, base + style_of(ink, self.depth, self.light))
            for text, ink in merged(line)
        ]

    def text(self, line: Row) -> Text:
        """Return a row as Rich's text. It is never read as markup, whatever brackets it holds."""
        return Text.assemble(
            *((printable(text), style_of(ink, self.depth, self.light)) for text, ink in line)
        )
