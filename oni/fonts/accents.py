"""What a glyph's pixels say of its letter, measured against the font's own plain letters."""

import unicodedata
from collections.abc import Mapping

from oni.fonts.model import INK, Glyph

Glyphs = Mapping[int, Glyph]
Points = frozenset[tuple[int, int]]

_LARGEST_COMPARED = 64 * 64
STROKE, _BELOW = "\u0337", "\u0326\u0327\u0328"
# Unicode does not take these apart.
_STROKED = {letter: plain + STROKE for letter, plain in zip("łŁđĐ", "lLdD", strict=True)}
_HIGH, _SHORT = "‘’“”ˆ˜¨¯ªº™", "‚„…–—‹›«»¬⌐æœ\xad"  # any other sign is tall


def ink(glyph: Glyph) -> Points:
    """With y upwards. Of a GAF's glyph, the light face without its dark outline."""
    if len(glyph.bitmap) > _LARGEST_COMPARED:
        return frozenset()
    shades = glyph.colours or bytes(len(glyph.bitmap))
    inked = (at for at, pixel in enumerate(glyph.bitmap) if pixel == INK and shades[at] & 15 < 8)
    return _flush_left({(at % glyph.width, glyph.y - at // glyph.width) for at in inked})


def accent_of(letter: str) -> str:
    return _parts(letter)[1:]


def base(letter: str, glyphs: Glyphs) -> Glyph | None:
    """The glyph of the plain letter under an accent."""
    parts = _parts(letter)
    return glyphs.get(ord(parts[0])) if parts[1:] and parts[0].isascii() else None


def likeness(glyph: Glyph, plain: Glyph | None) -> float:
    """From 0 to 1, of the lower parts alone, as a small font squeezes a letter under its accent."""
    own, letter = ink(glyph), ink(plain) if plain else None
    if not letter or own == letter:
        return 0
    rows = _lower_rows(letter)
    ours, theirs = (_flush_left({(x, y) for x, y in each if y in rows}) for each in (own, letter))
    return len(ours & theirs) / len(ours | theirs)


def accent_on(glyph: Glyph, letter: str, glyphs: Glyphs) -> Points:
    """What the glyph adds to the plain letter, if it is that with a mark where `letter` has one."""
    own, plain = ink(glyph), base(letter, glyphs)
    if not (plain and (body := ink(plain))):
        return frozenset()
    rows, accent = _lower_rows(body), accent_of(letter)
    for shift in range(3):
        moved = {(x + shift, y) for x, y in body}
        if not moved < own:
            continue
        heights = [y for _, y in own - moved]
        if accent == STROKE:
            fits = len(heights) <= len(body) and min(heights) > rows.start
        elif accent in _BELOW:
            fits = min(heights) < rows.start >= max(heights)
        else:
            fits = min(heights) >= rows.stop
        if fits:
            lowest = min(heights)
            return _flush_left({(x, y - lowest) for x, y in own - moved})
    return frozenset()


def floats(mark: Glyph, glyphs: Glyphs) -> bool:
    """Whether it stays above the lowest third of a small x."""
    rows = _rows_of_x(glyphs)
    return not rows or all(3 * y > 2 * min(rows) + max(rows) for _, y in ink(mark))


def may_be(glyph: Glyph, character: str, glyphs: Glyphs) -> bool:
    """A coarse test, which can only rule a character out."""
    rows, heights = _rows_of_x(glyphs), [y for _, y in ink(glyph)]
    if not (rows and heights and character):
        return not rows
    is_tall = max(heights) > max(rows) + 1
    if plain := base(character, glyphs):
        is_marked = accent_of(character) not in _BELOW or min(heights) < min(rows)
        return is_marked and likeness(glyph, plain) > 0.5
    if character in _HIGH:
        return floats(glyph, glyphs)
    if character in _SHORT:
        return not is_tall and min(heights) < max(rows) - 1
    return is_tall and not floats(glyph, glyphs)


def _parts(letter: str) -> str:
    return _STROKED.get(letter) or unicodedata.normalize("NFD", letter)


def _rows_of_x(glyphs: Glyphs) -> list[int]:
    return [y for _, y in ink(glyphs[ord("x")])] if ord("x") in glyphs else []


def _lower_rows(letter: Points) -> range:
    bottom, top = min(y for _, y in letter), max(y for _, y in letter)
    return range(bottom, bottom + 2 * (top - bottom) // 3 + 1)


def _flush_left(points: set[tuple[int, int]]) -> Points:
    left = min((x for x, _ in points), default=0)
    return frozenset((x - left, y) for x, y in points)
