"""What a PO tells the translator about each text: its box, its font, its room and its uses."""

from collections.abc import Iterator
from contextlib import suppress

from oni.base.spelling import counted
from oni.encoding.code_pages import printable
from oni.encoding.releases import Release
from oni.errors import OniError
from oni.query.askers import ReferenceIndex
from oni.templates.places import Place
from oni.texts import OniText
from oni.texts.room import room_of
from oni.translation.breaks import NEW_PAGE, NEW_STRING, breaks_in

_REFERENCES_SHOWN = 5
_BREAKS = {NEW_STRING: r"\n starts a new line", NEW_PAGE: r"\f a new page"}


def comment_on(text: OniText, index: ReferenceIndex, release: Release) -> str:
    """Return the lines of a text's comment. `index` is of the source as the player gets it."""
    lines = (*_place(text, index, release), *_uses(text, index))
    return "\n".join(map(printable, lines))


def _place(text: OniText, index: ReferenceIndex, release: Release) -> Iterator[str]:
    stage, size, font = index.source.stage, "", None
    with suppress(OniError):  # without the fonts or dialogs, less is known
        box = text.box(stage)
        size = "" if box.doubt else f", {box.width} x {box.height} px"
        font = f"{box.state.family_name} {box.state.resolve()[1].name}"
    yield f"Box: {text.place}{size}"
    if font:
        yield f"Font: {font}"
    room = room_of(text, stage, release)
    is_split = text.position and room and release.has_glyphs
    limits = [f"{text.capacity - 1} bytes"] if text.capacity and not is_split else []
    if room:
        shared = ", shared with the rest of its page" if text.page else ""
        shared += ", less if it meets another label" if text.place is Place.HUD else ""
        limits.append(f"{counted(room.lines, 'line')} of {room.width} px{shared}")
    if limits:
        yield f"Room: {'; '.join(limits)}"
    if breaks := breaks_in(text):
        yield f"Breaks: {', and '.join(_BREAKS[each] for each in breaks)}"


def _uses(text: OniText, index: ReferenceIndex) -> Iterator[str]:
    owner, source = text.owner, index.source
    if owner.file not in source.stack.layer_of:  # it is the game's, and a mod may replace it
        owner = source.find(owner.name or "", owner.file.level) or owner
    sites = index.of_part(owner, text.part)
    yield from (f"Used by: {site.where}" for site in sites[:_REFERENCES_SHOWN])
    if more := sites[_REFERENCES_SHOWN:]:
        yield f"Used by: {len(more):,} more"
