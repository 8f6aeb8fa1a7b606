"""The one Textual widget: it shows rows, and repaints only the cells that changed."""

from collections.abc import Callable
from itertools import takewhile

from rich.segment import Segment
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from tui.drawing.inks import style_of
from tui.drawing.rows import Row, fit, merged, padded, width_of
from tui.session import Look


class Pane(Widget):
    ALLOW_SELECT = False

    def __init__(self, draw: Callable[[int, int], list[Row]], look: Look, *, id: str) -> None:
        super().__init__(id=id)
        self._draw = draw
        self._look = look
        self._rows: list[Row] = []
        self._drawn_size: Size | None = None

    def _fresh_rows(self) -> list[Row]:
        width, height = self._drawn_size = self.size
        return [fit(line, width) for line in padded(self._draw(width, height), height)]

    def repaint(self) -> None:
        """Draw everything anew when the screen next asks, as after a change of layout."""
        self._drawn_size = None
        self.refresh()

    def update(self) -> None:
        if not self.size.area:
            self._drawn_size = None
            return
        if self._drawn_size != self.size:
            self.repaint()
            return
        before, self._rows = self._rows, self._fresh_rows()
        rows = enumerate(zip(before, self._rows, strict=True))
        if changed := [self._difference(y, old, new) for y, (old, new) in rows if old != new]:
            self.refresh(*changed)

    def _difference(self, y: int, old: Row, new: Row) -> Region:
        """Textual writes a row from the widget's left edge, so only its end can be spared."""
        ends = zip(reversed(old), reversed(new), strict=False)
        same = [span for span, _ in takewhile(lambda pair: pair[0] == pair[1], ends)]
        return Region(0, y, self.size.width - width_of(same), 1)

    def render_line(self, y: int) -> Strip:
        if self._drawn_size != self.size:
            self._rows = self._fresh_rows()
        base, look = self.rich_style, self._look
        spans = merged(self._rows[y]) if y < len(self._rows) else []
        segments = (
            Segment(text, base + style_of(ink, look.depth, look.light)) for text, ink in spans
        )
        return Strip(segments, self.size.width)
