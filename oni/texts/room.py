"""How much a text can hold before lint objects."""

from contextlib import suppress
from typing import NamedTuple

from oni.encoding.releases import Release
from oni.errors import OniError
from oni.templates.places import Place
from oni.templates.strings import HudHelp
from oni.texts.text import OniText
from oni.typeset.boxes import LINE_PLACES, Box, Control, Stage
from oni.typeset.ink import Rectangle
from oni.typeset.layout import MAX_RUNS
from oni.typeset.panels import ENTRY_MARGIN, first_baseline, set_hud


class Room(NamedTuple):
    """The lines that fit in a text's place, and their width in pixels."""

    lines: int
    width: int


def room_of(text: OniText, stage: Stage, release: Release) -> Room | None:
    """Return a text's room, or None if that is not known. On a page, it is the whole part's."""
    with suppress(OniError):
        box = text.box(stage)
        font = box.state.resolve()[1]
        if box.doubt or font.line_height <= 0 or (box.mount and box.mount.may_grow):
            return None
        if box.place is Place.HUD:
            return Room(1, _width_to_edge(text, stage, release))
        if box.place in LINE_PLACES:
            return Room((box.height - ENTRY_MARGIN) // font.line_height, box.width)
        clip = _clip(box)
        if box.mount and box.place is not Control.LABEL:
            return Room(1, max(0, clip.right - max(clip.left, box.mount.inset)))
        baseline = font.ascent
        if text.page and text.position:
            baseline = first_baseline(text.page, text.owner.tag, text.position.part, stage)
        lines = 1 + (clip.height - baseline - font.descent) // font.line_height
        return Room(max(1, lines if text.page else min(lines, MAX_RUNS - 1)), clip.width)
    return None


def _clip(box: Box) -> Rectangle:
    whole = Rectangle(0, 0, box.width, box.height)
    return whole.within(box.mount.dialog) if box.mount and box.mount.dialog else whole


def _width_to_edge(text: OniText, stage: Stage, release: Release) -> int:
    """Return the distance from a label's anchor to the edge of the screen that it grows towards."""
    hud, index = text.owner.read(HudHelp), int(text.part) - 1
    screen = set_hud(hud, stage, release)
    block = screen.blocks[index]
    end = block.x + sum(line.width for line in block.layout.lines)
    return max(0, screen.box.width - block.x if index < hud.left_count else end)
