"""How a menu's text fits its item: whether it is cut, and whether it wraps."""

from typing import NamedTuple

from oni.typeset.boxes import Box, Control, Mount
from oni.typeset.ink import Rectangle, around, ink_by_line, past_edges
from oni.typeset.layout import Layout

_FOR_ONE_LINE = Control.BUTTON, Control.CHECKBOX, Control.POPUP


class Fit(NamedTuple):
    """How a menu's text fits its item. Rectangles are measured from the item's top left."""

    clip: Rectangle  # what the player sees of the item
    extent: Rectangle  # the item and all of the ink
    cut_lines: list[int]
    excess: dict[str, int]  # px past each edge of the clip
    wraps: bool
    verdict: str


def fit_of(layout: Layout, baseline: int, box: Box, mount: Mount) -> Fit:
    """Return how a laid-out text fits its dialog item, judged by where its ink falls."""
    item = Rectangle(0, 0, box.width, box.height)
    clip, count = item.within(mount.dialog or item), len(layout.lines)
    width, room = sum(line.width for line in layout.lines), box.width - mount.inset
    lines = ink_by_line(layout, mount.inset, baseline)
    extent = around([item, *lines.values()]) or item
    if box.place is Control.LEVEL_NAME:  # only its width is known to matter
        lines = {0: item._replace(right=width)}
    ink = around(lines.values())
    excess = ink.beyond(clip) if ink else {}
    wraps = count > 1 and box.place in _FOR_ONE_LINE
    size = f"{width} of {max(0, room)} px" + (f", on {count} lines" if count > 1 else "")
    if ink and excess:
        edge_of = "" if excess == ink.beyond(item) else " of what the dialog shows"
        verdict = f"cut: {size}, reaching {past_edges(excess)}{edge_of}"
    elif wraps:
        verdict = f"wraps: {size}"
    else:
        verdict = f"fits: {count} lines" if count > 1 else f"fits: {size}"
    cut_lines = [index for index, line in lines.items() if line.beyond(clip)]
    return Fit(clip, extent, cut_lines, excess, wraps, verdict)
