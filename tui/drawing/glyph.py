"""Glyphs as characters: one in large with its metrics marked, its bitmap in hex, and a line."""

from collections.abc import Iterable
from itertools import zip_longest

from oni.fonts.model import CLEAR, FontKind, Glyph
from oni.fonts.palette import GREYS, Palette
from tui.drawing.rows import Ink, Paint, Row, Span, beside, extend, width_of

SHADES = " ░▒▓█"
_FAINT = 32  # the least coverage that gets a shade
_SOLID = 96  # the least coverage that is drawn where there are no shades
_HALVES = " ▀▄█"
_SHADE_OF = [SHADES[(coverage * (len(SHADES) - 1) + 127) // 255] for coverage in range(256)]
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
        """Return a pixel's coverage. For a GAF it is the brightness, but black shows faintly."""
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
        """Return a ruler from the origin to the advance, at so many cells a pixel."""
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
                elif (shade := _SHADE_OF[coverage or 0]) != " ":
                    extend(line, shade * cells, "title")
                elif on_baseline or coverage is None or repeat:
                    extend(line, edge[0] * cells, edge[1])
                else:
                    extend(line, _BOX_DOT[0].ljust(cells), _BOX_DOT[1])
            extend(line, *edge)
            rows.append(line)
    return [*rows, canvas.ruler(cells)]


def _half_block(top: int, bottom: int) -> str:
    return _HALVES[(top >= _SOLID) + 2 * (bottom >= _SOLID)]


def _half_blocks(canvas: _Canvas, *, greys: bool) -> list[Row]:
    rows = []
    for upper in canvas.ys[::2]:
        edge: Span = ("▁", "accent") if canvas.is_baseline(upper, 2) else (" ", "")
        line = [edge]
        for x in canvas.xs:
            ys = upper, upper + canvas.step
            top, bottom = (canvas.coverage(x, y) or 0 for y in ys)
            ink: Ink = Paint(canvas.paint(x, ys[0]), canvas.paint(x, ys[1])) if greys else "title"
            extend(line, "▀" if greys else _half_block(top, bottom), ink)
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
    """Return a glyph in shades, at the first of `zooms` that fits.

    If none does, it loses its blank rows, is then drawn narrower, and last in half blocks.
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


def bitmap_rows(glyph: Glyph, kind: FontKind, width: int) -> list[Row]:
    """Return a glyph's pixels as the values that its format has for them, a row to a row."""
    digits = 1 if kind is FontKind.FNT else 2
    gap = " " * ((digits + 1) * glyph.width - 1 <= width)
    rows = []
    for y, pixels in enumerate(glyph.rows()):
        line: Row = []
        for x, pixel in enumerate(pixels[:width]):
            if kind is FontKind.FNT:
                value = "0" if pixel == CLEAR else "1"
            elif kind is FontKind.GAF:
                value = "··" if pixel == CLEAR else f"{glyph.colours[y * glyph.width + x]:02x}"
            else:
                value = f"{pixel:02x}"
            extend(line, (gap if x else "") + value, "muted" if pixel == CLEAR else "title")
        rows.append(line)
    return rows


def joined(glyphs: Iterable[Glyph], width: int, palette: Palette = GREYS) -> list[bytes]:
    """Return the coverage, row by row, of as many glyphs as fit in a line `width` pixels wide.

    Rows without ink are left out above and below. Where glyphs overlap, the denser pixel shows.
    """
    rows: dict[int, bytearray] = {}
    pen = None
    for glyph in glyphs:
        left = max(0, -glyph.x) if pen is None else pen - glyph.x
        if left + glyph.width > width:
            break
        pen = left + glyph.x + glyph.advance
        canvas = _Canvas(glyph, glyph.y, palette, cropped=False)
        for y in range(glyph.height):
            for x in range(max(0, -left), glyph.width):
                if coverage := canvas.coverage(x, y):
                    line = rows.get(y - glyph.y) or rows.setdefault(y - glyph.y, bytearray(width))
                    line[left + x] = max(line[left + x], coverage)
    ys = range(min(rows), max(rows) + 1) if rows else ()
    return [bytes(rows.get(y, b"")).rstrip(b"\0") for y in ys]


def shaded_line(coverage: list[bytes], height: int) -> list[Row]:
    """Return what `joined` gives in shades, or else in half blocks, or no rows if neither fits."""
    if len(coverage) <= height:
        return [[(line.decode("latin-1").translate(_SHADE_OF), "title")] for line in coverage]
    if len(coverage) > 2 * height:
        return []
    pairs = zip_longest(coverage[::2], coverage[1::2], fillvalue=b"")
    columns = (zip_longest(upper, lower, fillvalue=0) for upper, lower in pairs)
    return [[("".join(_half_block(*each) for each in line), "title")] for line in columns]


def side_by_side(before: Glyph, after: Glyph, width: int = 76, height: int = 64) -> list[Row]:
    """Return two versions of a glyph beside each other, each under its caption."""

    def captioned(caption: str, glyph: Glyph) -> list[Row]:
        room = width // 2 - 2, height - 1
        return [[(caption, "muted")], *large_glyph(glyph, *room, glyph.y, zooms=(1,), greys=False)]

    left = captioned("before", before)
    return beside(left, max(map(width_of, left)), captioned("after", after), gap=4)
