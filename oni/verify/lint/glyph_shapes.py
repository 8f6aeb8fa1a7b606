"""What a glyph's pixels say about it. A solid block is evidence of nothing."""

from functools import lru_cache

from oni.font import CLEAR, Font, Glyph

Points = set[tuple[int, int]]
RUSSIAN_LETTERS = frozenset((0xA8, 0xB8, *range(0xC0, 0x100)))  # in Windows-1251
_HALF = 128
_FAINT = bytes(range(240, 256))
# Â and Á: in Mac Roman where Windows-1251 has е and з, and in Windows-1252 where it has В and Б.
_ACCENTED_A_SLOTS = (0xE5, 0xE7), (0xC2, 0xC1)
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


def is_latin(font: Font) -> bool:
    """Whether two slots of Cyrillic letters hold the font's own A with a mark above it."""
    plain = font.glyphs.get(ord("A"))
    return plain is not None and any(
        all(code in font.glyphs and _is_accented(font.glyphs[code], plain) for code in slots)
        for slots in _ACCENTED_A_SLOTS
    )


def _is_solid(glyph: Glyph) -> bool:
    return max(glyph.bitmap) - min(glyph.bitmap) < _HALF // 2


@lru_cache(maxsize=256)
def _is_accented(glyph: Glyph, plain: Glyph) -> bool:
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
