"""Which character each slot from 0x80 up really holds in a Total Annihilation font.

A font records no code page, so its pixels are the only evidence. It is taken to be Windows-1252
unless it is clearly Cyrillic, with two exceptions. The game's own fonts keep some letters in
their DOS slots (code page 437), and translators redraw single slots for their own code page.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from oni.encoding.code_pages import CP1252, WINDOWS_1251
from oni.fonts import shapes
from oni.fonts.letters import CYRILLIC_LOOKALIKES, STROKE, accent_of, base_letter
from oni.fonts.model import CLEAR, Glyph
from oni.fonts.shapes import Ink

Glyphs = Mapping[int, Glyph]

_WESTERN, _CYRILLIC = CP1252.codec, WINDOWS_1251.codec
_DOS_SLOTS = range(0x80, 0xB0)
_RAISED_MARKS = CP1252.encode("‘’˜¨¯")  # these never reach down to the baseline
_NO_BREAK_SPACE, _INVERTED_EXCLAMATION = 0xA0, 0xA1
_PICTURES = b"\xfd\xfe\xff"  # a tile and two thumbs, in the menus' font
_ALIKE, _SAME = 0.8, 0.95  # thresholds of `shapes.lower_likeness`
_MOST_PIXELS_COMPARED = 64 * 64  # a larger frame is no letter, and would be slow to compare


class Drawn(NamedTuple):
    """The character that a slot draws, or "" for a picture or an unknown character."""

    letter: str
    is_sure: bool = True


@lru_cache(maxsize=32)
def mismatched_slots(font_glyphs: tuple[Glyph, ...], codec: str) -> dict[int, Drawn | None]:
    """Return what each slot draws, if that is not the character that `codec` has there.

    The value is None where the slot may be right or wrong.
    """
    glyphs = {glyph.code: glyph for glyph in font_glyphs if not glyph.placeholder}
    if _is_cyrillic(glyphs):
        font_codec, dos, is_known = _CYRILLIC, {}, True
    else:
        font_codec, dos = _WESTERN, _dos_letters(glyphs)
        is_known = codec == font_codec or _is_still_western(glyphs, codec, dos)
    found: dict[int, Drawn | None] = {}
    for code in range(0x80, 0x100):
        drawn, meant = dos.get(code) or Drawn(_character(code, font_codec)), _character(code, codec)
        if not meant and codec == font_codec:  # an unassigned byte can only mean its slot
            continue
        if (drawn.letter == meant and meant) or _is_redrawn(code, drawn.letter, glyphs, codec):
            continue
        is_dos = code in dos and drawn.is_sure and _is_surely_dos(code, meant, glyphs)
        found[code] = drawn if is_known or is_dos else None
    return found


def _is_cyrillic(glyphs: Glyphs) -> bool:
    """Return whether three of Windows-1251's look-alikes are copies of the font's Latin letters."""
    copies = set()
    for cyrillic, latin in CYRILLIC_LOOKALIKES.items():
        glyph, plain = glyphs.get(WINDOWS_1251.encode(cyrillic)[0]), glyphs.get(ord(latin))
        if glyph and plain and _ink(glyph) == _ink(plain):
            copies.add(glyph.bitmap + glyph.colours)
    return len(copies) >= 3


def _is_still_western(glyphs: Glyphs, codec: str, dos: dict[int, Drawn]) -> bool:
    """Return whether the font has Windows-1252's accented letters, and none redrawn for `codec`."""
    votes = []
    for code, glyph in glyphs.items():
        held = dos.get(code) or Drawn(_character(code, _WESTERN), is_sure=False)
        letter = _character(code, codec)
        western = _base_glyph(held.letter, glyphs)
        # A stroked letter is no evidence, because a £ looks like an Ł.
        meant = None if accent_of(letter) == STROKE else _base_glyph(letter, glyphs)
        if western == meant or (held.is_sure and _is_surely_dos(code, letter, glyphs)):
            continue
        as_western = shapes.lower_likeness(_ink(glyph), _ink(western))
        as_meant = shapes.lower_likeness(_ink(glyph), _ink(meant))
        # The bar is higher where Windows-1252 has a letter too, since a bold è is much like a c.
        if as_meant > (_SAME if western else _ALIKE) and as_western <= _ALIKE:
            return False
        if western:
            votes.append(as_western > _ALIKE)
    return sum(votes) >= max(2, len(votes) / 3)


def _is_redrawn(code: int, old: str, glyphs: Glyphs, codec: str) -> bool:
    """Return whether a slot that held `old` now holds the accented letter of `codec`."""
    glyph, meant = glyphs.get(code), _character(code, codec)
    if not (glyph and (accent := _accent_in(glyph, meant, glyphs))):
        return False
    if not _accent_in(glyph, old, glyphs):
        return True
    # Only the accent tells ń from ñ, so another letter must have the very same accent.
    others = ((each, _character(each.code, codec)) for each in glyphs.values() if each.code != code)
    return any(
        _accent_in(each, letter, glyphs) == accent
        for each, letter in others
        if accent_of(letter) == accent_of(meant)
        and accent_of(_character(each.code, _WESTERN)) != accent_of(old)
    )


def _dos_letters(glyphs: Glyphs) -> dict[int, Drawn]:
    """Return the slots that hold their letter of code page 437."""
    slots = {code: _dos_letter(code) for code in _DOS_SLOTS if code in glyphs}
    found = {code: Drawn(letter) for code, letter in slots.items() if _is_duplicate(code, glyphs)}
    if not found:
        return {}
    if _NO_BREAK_SPACE in slots and _ink(glyphs[_NO_BREAK_SPACE]):
        found[_NO_BREAK_SPACE] = Drawn(slots[_NO_BREAK_SPACE])
    marks, small_x = [code for code in _RAISED_MARKS if code in slots], _small_x(glyphs)
    too_low = [code for code in marks if not shapes.is_raised(_ink(glyphs[code]), small_x)]
    if len(too_low) > 1:  # so the whole range is DOS, as in hattfont12, duplicates or not
        for code in slots.keys() - found.keys() - {_INVERTED_EXCLAMATION}:
            if code in too_low or not (code in marks or _looks_western(code, glyphs)):
                found[code] = Drawn(slots[code], is_sure=code in too_low)
        pictures = (code for code in _PICTURES if code in glyphs and glyphs[code].colours)
        found |= dict.fromkeys(pictures, Drawn("", is_sure=False))
    return found


def _dos_letter(code: int) -> str:
    return "Á" if code == 0xA6 else _character(code, "cp437")


def _is_surely_dos(code: int, meant: str, glyphs: Glyphs) -> bool:
    """Return whether the evidence that a slot holds its DOS letter also rules out `meant`.

    A glyph that is too low for a raised mark could be any letter. So for a letter, only an
    identical glyph in the DOS letter's Windows-1252 slot is proof.
    """
    return not meant.isalpha() or _is_duplicate(code, glyphs)


def _is_duplicate(code: int, glyphs: Glyphs) -> bool:
    """Return whether a slot is identical to the Windows-1252 slot of its DOS letter."""
    western = _dos_letter(code).encode(_WESTERN, "ignore")
    original = glyphs.get(western[0]) if western and western[0] not in _DOS_SLOTS else None
    return bool(original and original.looks_like(glyphs[code]) and not _is_uniform(original))


def _looks_western(code: int, glyphs: Glyphs) -> bool:
    """Return whether a slot's shape suits its Windows-1252 character and not its DOS letter."""

    def may_be(character: str) -> bool:
        base = _base_glyph(character, glyphs)
        plain = _ink(base) if base else None
        return shapes.may_be(_ink(glyphs[code]), character, plain, _small_x(glyphs))

    return may_be(_character(code, _WESTERN)) and not may_be(_dos_letter(code))


@lru_cache(maxsize=256)
def _ink(glyph: Glyph | None) -> Ink:
    """Return a glyph's ink. For a GAF that is the light face, without its dark outline."""
    if glyph is None or len(glyph.bitmap) > _MOST_PIXELS_COMPARED:
        return frozenset()
    if glyph.colours:  # palette indices come in runs of 16, each from light to dark
        pixels = zip(glyph.bitmap, glyph.colours, strict=True)
        face = bytes(pixel if index % 16 < 8 else CLEAR for pixel, index in pixels)
        glyph = glyph._replace(bitmap=face)
    return shapes.ink(glyph)


def _accent_in(glyph: Glyph, letter: str, glyphs: Glyphs) -> Ink:
    """Return the glyph's accent if the glyph could be `letter`, and otherwise no ink."""
    return shapes.added_accent(_ink(glyph), _ink(_base_glyph(letter, glyphs)), accent_of(letter))


def _base_glyph(letter: str, glyphs: Glyphs) -> Glyph | None:
    """Return the font's glyph for the base of an accented letter."""
    base = base_letter(letter) if accent_of(letter) else None
    return glyphs.get(ord(base)) if base else None


def _small_x(glyphs: Glyphs) -> Ink:
    return _ink(glyphs.get(ord("x")))


def _character(code: int, codec: str) -> str:
    return bytes([code]).decode(codec, "ignore")


def _is_uniform(glyph: Glyph) -> bool:
    """Return whether a glyph is blank or a solid block, so that a copy of it proves nothing."""
    return len(set(glyph.bitmap)) <= 1 and len(set(glyph.colours)) <= 1
