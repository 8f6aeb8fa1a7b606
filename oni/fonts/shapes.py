"""Judging a glyph by its pixels: is it blank, inverted, a placeholder box, or a certain letter?

No font of either game records its encoding. So a letter is recognised by comparing it with the
same font's ASCII letters: an é should look like the font's e with a mark above.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product

from oni.fonts.letters import ACCENTS_BELOW, STROKE, accent_of
from oni.fonts.model import CLEAR, Font, Glyph

# The (x, y) of each inked pixel. x is 0 at the leftmost, and y is 1 just above the baseline.
Ink = frozenset[tuple[int, int]]

_MID_GREY = 128
_FAINT = bytes(range(240, 256))
_ROUND = b"oO0D"
_MOST_IDENTICAL = 8  # slots that can rightly be identical, as O is in three alphabets
_CLEAR_AT_BOTTOM_RIGHT = b"7FPTVY"
# Characters that hang above the baseline, and those no taller than an x. Any other is tall.
_RAISED, _SHORT = "‘’“”ˆ˜¨¯ªº™", "‚„…–—‹›«»¬⌐æœ\xad"


def ink(glyph: Glyph) -> Ink:
    """Return a glyph's inked pixels."""
    # The threshold follows the darkest pixel, since a thin face may have no fully black one.
    threshold = (min(glyph.bitmap, default=CLEAR) + 2 * CLEAR) // 3
    return _flush_left(point for point, pixel in _pixels(glyph) if pixel < threshold)


def ink_height(glyph: Glyph) -> int:
    """Return how many rows above the baseline the ink reaches."""
    return max(_heights(ink(glyph)), default=0)


def is_blank(glyph: Glyph) -> bool:
    return not glyph.bitmap.strip(_FAINT)


def is_inverted(glyph: Glyph, font: Font) -> bool:
    """Return whether ink fills a glyph's margins. A glyph cropped to its ink has no margins."""
    pixels, width = glyph.bitmap, glyph.width
    if not pixels or glyph.height <= glyph.y:
        return False
    ends = pixels[:width] + pixels[-width:]
    if sum(ends) > 0.4 * CLEAR * len(ends) or _is_solid(glyph):
        return False
    border = ends + pixels[::width] + pixels[width - 1 :: width]
    return glyph.y >= font.ascent or max(border) < _MID_GREY


def is_wholly_inverted(font: Font) -> bool:
    """Return whether 7, F, P, T, V and Y all have ink in their bottom right corner.

    That corner should be clear however the glyphs are cropped.
    """
    glyphs = filter(None, map(font.glyphs.get, _CLEAR_AT_BOTTOM_RIGHT))
    inked = {g.bitmap for g in glyphs if g.bitmap and g.bitmap[-1] < _MID_GREY and not _is_solid(g)}
    return len(inked) == len(_CLEAR_AT_BOTTOM_RIGHT)


def placeholder_codes(font: Font) -> frozenset[int]:
    """Return the codes that hold a hollow box, or one picture repeated for many characters."""
    groups: dict[tuple[int, bytes], list[Glyph]] = {}
    for glyph in font.glyphs.values():
        groups.setdefault((glyph.width, glyph.bitmap), []).append(glyph)
    return frozenset(g.code for group in groups.values() if _are_boxes(group) for g in group)


def _are_boxes(identical: list[Glyph]) -> bool:
    if len(identical) == 1:  # a single box may be a letter of a square face, or a small O
        return False
    if is_blank(first := identical[0]) or _is_solid(first):
        return False
    codes = {glyph.code for glyph in identical}
    if len(codes) > _MOST_IDENTICAL:
        return min(codes) >= 0x7F or _is_hollow_box(ink(first))
    return codes.isdisjoint(_ROUND) and _is_hollow_box(ink(first))


def _is_hollow_box(shape: Ink) -> bool:
    xs, ys = {x for x, _ in shape}, _heights(shape)
    if len(xs) < 3 or len(ys) < 5:
        return False
    left, right, bottom, top = min(xs), max(xs), min(ys), max(ys)
    across, up = range(left, right + 1), range(bottom, top + 1)
    sides = {*product(across, (bottom, top)), *product((left, right), up)}
    hollow = set(product(across, up)) - shape
    hollow_xs, hollow_ys = {x for x, _ in hollow}, _heights(hollow)
    is_one_hole = len(hollow) == len(hollow_xs) * len(hollow_ys) > 0
    return sides <= shape and is_one_hole and max(hollow_ys) - min(hollow_ys) < len(hollow_ys)


# There are two measures of likeness, and neither can replace the other. `likeness` tells one
# letter from another, so it needs the whole letter and its grey levels. `lower_likeness` confirms
# the letter under an accent, so it ignores the top, which a small font squeezes to make room.


@lru_cache(maxsize=4096)
def likeness(glyph: Glyph, plain: Glyph) -> float | None:
    """Return how much of their ink a glyph and a plain letter share, from 0 to 1.

    It weighs grey levels, tries small sideways shifts, and leaves out the rows where accents go.
    The result is None if either is blank or a solid block, which says nothing about its letter.
    """
    if is_blank(glyph) or is_blank(plain) or _is_solid(glyph) or _is_solid(plain):
        return None
    rows = range(1, ink_height(plain) + 1)
    ours, theirs = _darkness(glyph, rows), _darkness(plain, rows)
    if not (ours and theirs):
        return 0
    aligned = min(theirs)[0] - min(ours)[0]
    shared = max(
        sum(min(shade, theirs.get((x + shift, y), 0)) for (x, y), shade in ours.items())
        for shift in range(aligned - 3, aligned + 4)
    )
    return shared / (sum(ours.values()) + sum(theirs.values()) - shared)


def lower_likeness(shape: Ink, plain: Ink) -> float:
    """Return how much ink a shape shares with the lower two thirds of a plain letter, from 0 to 1.

    The plain letter itself scores 0, since it has no accent.
    """
    if not plain or shape == plain:
        return 0
    rows = _lower_rows(plain)
    ours, theirs = (_flush_left(p for p in each if p[1] in rows) for each in (shape, plain))
    return len(ours & theirs) / len(ours | theirs)


@lru_cache(maxsize=256)
def has_accent_above(glyph: Glyph, plain: Glyph) -> bool:
    """Return whether a glyph is taller than a plain letter, and like it lower down."""
    shape, letter = ink(glyph), ink(plain)
    if not (shape and letter) or _is_solid(glyph):
        return False
    is_taller = max(_heights(shape)) > max(_heights(letter))
    return is_taller and lower_likeness(shape, letter) > 0.5


def added_accent(shape: Ink, plain: Ink, accent: str) -> Ink:
    """Return the ink that a shape adds to a plain letter, moved so that accents can be compared.

    It is empty unless the shape holds the whole letter, and the rest lies where `accent` belongs.
    """
    if not plain:
        return frozenset()
    rows = _lower_rows(plain)
    for shift in range(3):  # an accent can stick out to the left of its letter
        letter = {(x + shift, y) for x, y in plain}
        if not letter < shape:
            continue
        added = shape - letter
        lowest, highest = min(_heights(added)), max(_heights(added))
        if accent == STROKE:
            fits = len(added) <= len(plain) and lowest > rows.start
        elif accent in ACCENTS_BELOW:
            fits = lowest < rows.start >= highest
        else:
            fits = lowest >= rows.stop
        if fits:
            return _flush_left((x, y - lowest) for x, y in added)
    return frozenset()


def is_raised(shape: Ink, small_x: Ink) -> bool:
    """Return whether a shape stays above the lowest third of the font's x, or there is no x."""
    rows = _heights(small_x)
    return not rows or all(3 * y > 2 * min(rows) + max(rows) for y in _heights(shape))


def may_be(shape: Ink, character: str, plain: Ink | None, small_x: Ink) -> bool:
    """Return whether a shape could be a character. The test is coarse, so only False is reliable.

    `plain` is the character's base letter, if it has an accent and the font has that letter.
    """
    rows, heights = _heights(small_x), _heights(shape)
    if not (rows and heights and character):
        return not rows
    if plain is not None:
        has_accent = accent_of(character) not in ACCENTS_BELOW or min(heights) < min(rows)
        return has_accent and lower_likeness(shape, plain) > 0.5
    if character in _RAISED:
        return is_raised(shape, small_x)
    is_tall = max(heights) > max(rows) + 1
    if character in _SHORT:
        return not is_tall and min(heights) < max(rows) - 1
    return is_tall and not is_raised(shape, small_x)


def _pixels(glyph: Glyph) -> Iterable[tuple[tuple[int, int], int]]:
    """Yield the position and grey level of each pixel that is not clear."""
    for y, row in enumerate(glyph.rows()):
        yield from (((x, glyph.y - y), pixel) for x, pixel in enumerate(row) if pixel < CLEAR)


def _darkness(glyph: Glyph, rows: range) -> dict[tuple[int, int], int]:
    return {point: CLEAR - pixel for point, pixel in _pixels(glyph) if point[1] in rows}


def _is_solid(glyph: Glyph) -> bool:
    return max(glyph.bitmap) - min(glyph.bitmap) < _MID_GREY // 2


def _lower_rows(letter: Ink) -> range:
    bottom, top = min(_heights(letter)), max(_heights(letter))
    return range(bottom, bottom + 2 * (top - bottom) // 3 + 1)


def _heights(points: Iterable[tuple[int, int]]) -> set[int]:
    return {y for _, y in points}


def _flush_left(points: Iterable[tuple[int, int]]) -> Ink:
    points = list(points)
    left = min((x for x, _ in points), default=0)
    return frozenset((x - left, y) for x, y in points)
