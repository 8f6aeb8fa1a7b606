"""Splitting a string that is too long for its field into strings that draw the same lines."""

from collections.abc import Callable, Sequence
from functools import partial

from oni.drafts.problems import Cause, EncodeProblem, too_long
from oni.encoding.releases import Release
from oni.errors import NotFoundError, OniError
from oni.source.oni import OniSource
from oni.templates.fonts import Family
from oni.texts import OniText
from oni.translation.breaks import Pages
from oni.typeset.layout import MAX_RUNS, Layout, Line
from oni.typeset.state import Chosen


def fitted(
    pages: Pages, original: OniText, source: OniSource, release: Release, line: int
) -> Pages | EncodeProblem:
    """Return a translation in which each string fits its field, as `source`'s fonts lay it out."""
    if not (original.position and original.capacity) or pages == ((original.data,),):
        return pages
    room, longest = original.capacity - 1, max((x for page in pages for x in page), key=len)
    if len(longest) <= room:
        return pages
    try:
        lay_out = _typesetter(original, source, release)
        return tuple(
            tuple(x for data in page for x in split(data, room, lay_out)) for page in pages
        )
    except OniError as reason:
        text = release.encoding.decode(longest)
        problem, advice = too_long(text, len(longest), room, release, line)[1:3]
        problem += f", and it cannot be split, since {reason}"
        return EncodeProblem(Cause.TOO_LONG, problem, rf"{advice}, or break it with \n", line)


def _typesetter(
    original: OniText, source: OniSource, release: Release
) -> Callable[[bytes], Layout]:
    box = original.box(source.stage)
    state, name = box.state, box.state.family.name
    # The original's own link leads to the family as it was before any glyphs were added.
    if family := source.find(name, original.owner.file.level) if name else None:
        state = state._replace(family=Chosen(family.read(Family)))
    if doubt := release.doubt or box.doubt or state.doubt:
        raise NotFoundError(doubt)
    return partial(state.lay_out, width=box.width, release=release)


def split(data: bytes, room: int, lay_out: Callable[[bytes], Layout]) -> list[bytes]:
    """Return strings of at most `room` bytes that draw, one after another, what `data` does."""
    strings = []
    while len(data) > room:
        first, data = _first_string(lay_out(data), room, lay_out)
        strings.append(first)
    return [*strings, data]


def _first_string(
    whole: Layout, room: int, lay_out: Callable[[bytes], Layout]
) -> tuple[bytes, bytes]:
    """Return as many lines as a field holds, and the rest. A colour is closed and opened again."""
    for count in reversed(range(1, len(whole.lines))):
        lines, following = whole.lines[:count], whole.lines[count].runs[0]
        last = lines[-1].runs[-1]
        first = whole.data[: last.offset + last.length] + b"]" * bool(last.code)
        is_small = len(first) <= room and sum(len(line.runs) for line in lines) < MAX_RUNS
        # Without the text after it, the start of a long word may fit on the line above.
        if is_small and _shape(lay_out(first).lines) == _shape(lines):
            opening = f"[{following.code}.".encode() if following.code else b""
            return first, opening + whole.data[following.offset :]
    raise NotFoundError("one line of it is longer than that")


def _shape(lines: Sequence[Line]) -> list[list[tuple[int, int]]]:
    return [[(run.offset, run.length) for run in line.runs] for line in lines]
