"""What a glyph's pixels say about it. A solid block is evidence of nothing."""

from functools import lru_cache
from itertools import product

from oni.fonts.model import CLEAR, Font, Glyph

Points = set[tuple[int, int]]
_HALF = 128
_FAINT = bytes(range(240, 256))
_ROUND = b"oO0D"
_MOST_TWINS = 8  # slots that can rightly look alike, as O does in three alphabets
_CLEAR_AT_BOTTOM_RIGHT = b"7FPTVY"


def is_blank(glyph: Glyph) -> bool:
    return not glyph.bitmap.strip(_FAINT)


def is_inverted(glyph: Glyph, font: Font) -> bool:
    """Whether ink fills the margins. A glyph that is cropped to its ink has none to go by."""
    pixels, width = glyph.bitmap, glyph.width
    if not pixels or glyph.height <= glyph.y:
        return False
    ends = pixels[:width] + pixels[-width:]
    if sum(ends) > 0.4 * CLEAR * len(ends) or _is_solid(glyph):
        return False
    return (
        glyph.y >= font.ascent or max(ends + pixels[::width] + pixels[width - 1 :: width]) < _HALF
    )


def is_wholly_inverted(font: Font) -> bool:
    """Whether there is ink in a corner that these letters leave clear, however they are cropped."""
    glyphs = filter(None, map(font.glyphs.get, _CLEAR_AT_BOTTOM_RIGHT))
    inked = {g.bitmap for g in glyphs if g.bitmap and g.bitmap[-1] < _HALF and not _is_solid(g)}
    return len(inked) == len(_CLEAR_AT_BOTTOM_RIGHT)


def placeholder_codes(font: Font) -> frozenset[int]:
    """The slots that hold a hollow box, or one picture that stands in for many characters."""
    alike: dict[tuple[int, bytes], list[Glyph]] = {}
    for glyph in font.glyphs.values():
        alike.setdefault((glyph.width, glyph.bitmap), []).append(glyph)
    return frozenset(g.code for group in alike.values() if _are_boxes(group) for g in group)


def _are_boxes(alike: list[Glyph]) -> bool:
    if is_blank(first := alike[0]) or _is_solid(first):
        return False
    codes = {glyph.code for glyph in alike}
    if len(codes) > _MOST_TWINS:
        return min(codes) >= 0x7F or _is_frame(first)
    # One alone may be a letter of a square face, or a small O.
    return len(codes) > 1 and codes.isdisjoint(_ROUND) and _is_frame(first)


def _is_frame(glyph: Glyph) -> bool:
    ink = _ink(glyph)
    xs, ys = {x for x, _ in ink}, {y for _, y in ink}
    if len(xs) < 3 or len(ys) < 5:
        return False
    left, right, bottom, top = min(xs), max(xs), min(ys), max(ys)
    across, up = range(left, right + 1), range(bottom, top + 1)
    sides = {*product(across, (bottom, top)), *product((left, right), up)}
    hollow = set(product(across, up)) - ink
    hollow_xs, hollow_ys = {x for x, _ in hollow}, {y for _, y in hollow}
    is_one_hole = len(hollow) == len(hollow_xs) * len(hollow_ys) > 0
    return sides <= ink and is_one_hole and max(hollow_ys) - min(hollow_ys) < len(hollow_ys)


def ink_height(glyph: Glyph) -> int:
    """Above the baseline."""
    return max((y for _, y in _ink(glyph)), default=0)


@lru_cache(maxsize=4096)
def likeness(glyph: Glyph, plain: Glyph) -> float | None:
    """From 0 to 1: the ink shared with a plain letter, marks aside. None if pixels cannot tell."""
    if is_blank(glyph) or is_blank(plain) or _is_solid(glyph) or _is_solid(plain):
        return None
    rows = range(1, ink_height(plain) + 1)
    ours, theirs = _shades(glyph, rows), _shades(plain, rows)
    if not (ours and theirs):
        return 0
    aligned = min(theirs)[0] - min(ours)[0]
    shared = max(
        sum(min(shade, theirs.get((x + shift, y), 0)) for (x, y), shade in ours.items())
        for shift in range(aligned - 3, aligned + 4)
    )
    return shared / (sum(ours.values()) + sum(theirs.values()) - shared)


def _shades(glyph: Glyph, rows: range) -> dict[tuple[int, int], int]:
    return {
        (x, glyph.y - y): CLEAR - pixel
        for y, row in enumerate(glyph.rows())
        for x, pixel in enumerate(row)
        if pixel < CLEAR and glyph.y - y in rows
    }


def _is_solid(glyph: Glyph) -> bool:
    return max(glyph.bitmap) - min(glyph.bitmap) < _HALF // 2


@lru_cache(maxsize=256)
def is_accented(glyph: Glyph, plain: Glyph) -> bool:
    ink, letter = _ink(glyph), _ink(plain)
    if not (ink and letter) or _is_solid(glyph):
        return False
    top = max(y for _, y in letter)
    if max(y for _, y in ink) <= top:
        return False
    # Only the lower parts are compared, as a small font squeezes the letter under its mark.
    ours, theirs = _legs(ink, top), _legs(letter, top)
    return 2 * len(ours & theirs) > len(ours | theirs)


def _ink(glyph: Glyph) -> Points:
    """With y upwards from the baseline. A thin face may have no pixel of full ink."""
    edge = (min(glyph.bitmap, default=CLEAR) + 2 * CLEAR) // 3
    return {
        (x, glyph.y - y)
        for y, row in enumerate(glyph.rows())
        for x, pixel in enumerate(row)
        if pixel < edge
    }


def _legs(ink: Points, top: int) -> Points:
    lower = {(x, y) for x, y in ink if 3 * y <= 2 * top}
    left = min((x for x, _ in lower), default=0)
    return {(x - left, y) for x, y in lower}
