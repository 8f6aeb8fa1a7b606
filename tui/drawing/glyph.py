"""One glyph, large, with its baseline, origin and advance marked."""

from oni.fonts.model import CLEAR, Glyph
from oni.fonts.palette import GREYS, Palette
from tui.drawing.rows import Ink, Paint, Row, Span, beside, extend, width_of

SHADES = " ░▒▓█"
_FAINT = 32  # the least coverage that gets a shade
_BOX_DOT: Span = ("·", "rule")


class _Canvas:
    """The glyph's coverage on a grid that also takes in the origin, the advance and the baseline.

    Columns count from the pen, and rows from the baseline. A step above 1 skips pixels.
    """

    def __init__(
        self, glyph: Glyph, baseline: int, palette: Palette, *, cropped: bool, step: int = 1
    ) -> None:
        self.glyph, self.baseline, self.step = glyph, baseline, step
        self._palette = palette
        self._brightness = palette.brightness if glyph.colours else b""
        self._rows = glyph.rows()
        shown = [y for y, line in enumerate(self._rows) if not cropped or line.strip(b"\xff")]
        top, bottom = min(shown, default=baseline), max(shown, default=baseline - 1) + 1
        if -4 <= baseline <= glyph.height + 4:  # a far baseline is left to the figures
            top, bottom = min(top, baseline - 1), max(bottom, baseline)
        self.ys = range(top, bottom, step)
        xs = glyph.x, glyph.x + glyph.advance, 0, glyph.width
        self.xs = range(min(xs), max(xs), step)

    def coverage(self, x: int, y: int) -> int | None:
        """For a GAF, the brightness; but even black shows faintly."""
        if not (0 <= x < self.glyph.width and 0 <= y < self.glyph.height):
            return None
        index = self._index(x, y)
        return CLEAR - self._rows[y][x] if index is None else max(self._brightness[index], _FAINT)

    def colour(self, x: int, y: int) -> int | None:
        index = None if self.coverage(x, y) is None else self._index(x, y)
        return None if index is None else int.from_bytes(self._palette.colour(index))

    def paint(self, x: int, y: int) -> int:
        colour = self.colour(x, y)
        return (self.coverage(x, y) or 0) // 17 * 0x111111 if colour is None else colour

    def _index(self, x: int, y: int) -> int | None:
        has_colour = self.glyph.colours and self._rows[y][x] != CLEAR
        return self.glyph.colours[y * self.glyph.width + x] if has_colour else None

    def is_baseline(self, y: int, rows: int = 1) -> bool:
        return y < self.baseline <= y + rows * self.step

    def ruler(self, cells: int) -> Row:
        """From the origin to the advance, at so many cells a pixel."""
        ends = sorted((self.glyph.x, self.glyph.x + self.glyph.advance))
        start, end = ((x - self.xs.start) // self.step * cells for x in ends)
        span = str(self.glyph.advance)
        span = span.center(end - start, "─") if len(span) <= end - start else "─" * (end - start)
        return [(" " * start + f"└{span}┘", "accent")]


def _shaded(canvas: _Canvas, zoom: int, cells: int, *, greys: bool) -> list[Row]:
    rows = []
    for y in canvas.ys:
        for repeat in range(zoom):
            on_baseline = canvas.is_baseline(y) and repeat == zoom - 1
            edge: Span = ("▁", "accent") if on_baseline else (" ", "")
            line = [edge]
            for x in canvas.xs:
                coverage = canvas.coverage(x, y)
                if greys and (colour := canvas.colour(x, y)) is not None:
                    extend(line, SHADES[-1] * cells, Paint(colour, colour))
                elif level := ((coverage or 0) * (len(SHADES) - 1) + 127) // 255:
                    extend(line, SHADES[level] * cells, "title")
                elif on_baseline or coverage is None or repeat:
                    extend(line, edge[0] * cells, edge[1])
                else:
                    extend(line, _BOX_DOT[0].ljust(cells), _BOX_DOT[1])
            extend(line, *edge)
            rows.append(line)
    return [*rows, canvas.ruler(cells)]


def _half_blocks(canvas: _Canvas, *, greys: bool) -> list[Row]:
    rows = []
    for upper in canvas.ys[::2]:
        edge: Span = ("▁", "accent") if canvas.is_baseline(upper, 2) else (" ", "")
        line = [edge]
        for x in canvas.xs:
            ys = upper, upper + canvas.step
            top, bottom = (canvas.coverage(x, y) or 0 for y in ys)
            ink: Ink = Paint(canvas.paint(x, ys[0]), canvas.paint(x, ys[1])) if greys else "title"
            extend(line, "▀" if greys else " ▀▄█"[(top > 95) + 2 * (bottom > 95)], ink)
        rows.append([*line, edge])
    return [*rows, canvas.ruler(1)]


def large_glyph(
    glyph: Glyph,
    width: int,
    height: int,
    baseline: int,
    *,
    zooms: tuple[int, ...],
    greys: bool,
    palette: Palette = GREYS,
) -> list[Row]:
    """In shades at the first of `zooms` that fits, without blank rows, or narrower; else halved.

    `baseline` counts rows from the top of the bitmap. With `greys`, a GAF is in its colours.
    """
    whole, cropped = (_Canvas(glyph, baseline, palette, cropped=each) for each in (False, True))
    sizes = [(whole, zoom, 2 * zoom) for zoom in zooms] + [(cropped, 1, 2), (cropped, 1, 1)]
    for canvas, zoom, cells in sizes:
        if cells * len(canvas.xs) + 2 <= width and zoom * len(canvas.ys) + 1 <= height:
            return _shaded(canvas, zoom, cells, greys=greys)
    canvas = whole if len(whole.ys) <= 2 * (height - 1) else cropped
    step = max(
        -(-len(canvas.xs) // max(1, width - 2)), -(-len(canvas.ys) // max(1, 2 * height - 2))
    )
    if step > 1:
        canvas = _Canvas(glyph, baseline, palette, cropped=True, step=step)
        return [*_half_blocks(canvas, greys=greys), [(f"at 1:{step}", "warning")]]
    return _half_blocks(canvas, greys=greys)


def side_by_side(before: Glyph, after: Glyph, width: int = 76, height: int = 64) -> list[Row]:
    def captioned(caption: str, glyph: Glyph) -> list[Row]:
        room = width // 2 - 2, height - 1
        return [[(caption, "muted")], *large_glyph(glyph, *room, glyph.y, zooms=(1,), greys=False)]

    left = captioned("before", before)
    return beside(left, max(map(width_of, left)), captioned("after", after), gap=4)
