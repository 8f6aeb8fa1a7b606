"""What the ink of the HUD's help labels runs into: the screen's edges, and other labels."""

from collections import Counter, defaultdict
from typing import NamedTuple

from oni.base import limits
from oni.typeset.ink import GlyphInk, Rectangle, around, stamps
from oni.typeset.panels import Panel, blending_work


class LabelFit(NamedTuple):
    """How far a HUD label runs off the screen, and how much it overlaps earlier labels."""

    excess: dict[str, int]  # px past each edge of the screen
    shared: dict[int, int]  # by an earlier label's number, how many of its pixels this one has too


def label_fits(hud: Panel) -> dict[int, LabelFit]:
    """Return the fit of each of the HUD's labels by its number. Shadows do not count as ink."""
    limits.BLENDED_PIXELS.check(blending_work(hud.blocks), "the HUD's labels")
    screen = Rectangle(0, 0, hud.box.width, hud.box.height)
    taken: dict[int, list[tuple[int, int]]] = defaultdict(list)  # by row: label number, its pixels
    fits = {}
    for block in hud.blocks:
        ink = list(stamps(block.layout, block.layout.runs, block.x, block.baseline))
        shared = Counter[int]()
        for y, bits in _rows_on(screen, ink).items():
            for number, theirs in taken[y]:
                shared[number] += (bits & theirs).bit_count()
                bits &= ~theirs
            if bits:
                taken[y].append((block.number, bits))
        bounds = around(stamp.bounds for stamp in ink)
        fits[block.number] = LabelFit(bounds.beyond(screen) if bounds else {}, +shared)
    return fits


def _rows_on(screen: Rectangle, ink: list[GlyphInk]) -> dict[int, int]:
    rows: dict[int, int] = defaultdict(int)
    whole_row = (1 << screen.right) - 1
    for stamp in (each for each in ink if each.x < screen.right):
        for y, bits in stamp.rows.items():
            if 0 <= stamp.y + y < screen.bottom:
                moved = bits << stamp.x if stamp.x >= 0 else bits >> -stamp.x
                rows[stamp.y + y] |= moved & whole_row
    return rows
