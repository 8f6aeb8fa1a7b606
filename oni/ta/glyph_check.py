"""Whether a font draws a text's own letters. It records no code page, so its pixels must tell."""

import re
from functools import lru_cache
from typing import NamedTuple

from oni.encoding.code_pages import CP1252, Encoding
from oni.fonts.accents import (
    STROKE,
    Glyphs,
    accent_of,
    accent_on,
    base,
    floats,
    ink,
    likeness,
    may_be,
)
from oni.fonts.model import Font, Glyph, code_label
from oni.ta.line import TaLine, complaints, set_line

NO_CODE_PAGE = "a font does not record its code page"
_DOS_SLOTS = range(0x80, 0xB0)
_HIGH_MARKS = "‘’˜¨¯".encode("cp1252")  # which never reach down to the baseline
_NO_BREAK_SPACE, _INVERTED_EXCLAMATION = 0xA0, 0xA1
_PICTURES = b"\xfd\xfe\xff"  # a tile and two thumbs, in the menus' font
_LIKE_LATIN = dict(zip("аеорсхАЕОРСХ".encode("cp1251"), b"aeopcxAEOPCX", strict=True))
_ALIKE, _SAME = 0.8, 0.95
_BAR_IN_WORD = re.compile(rb"(?<=[A-Z])\xa6|\xa6(?=[A-Za-z])")


class Drawn(NamedTuple):
    """What a slot holds."""

    letter: str
    is_sure: bool = True


class GlyphCheck(NamedTuple):
    line: TaLine
    page: Encoding
    wrong: dict[int, Drawn]  # by code, those that draw as something else
    doubted: list[int]  # codes of which the pixels tell neither way

    @property
    def missing(self) -> list[int]:
        return self.line.missing

    @property
    def boxes(self) -> list[int]:
        return self.line.placeholders

    def named(self, code: int) -> str:
        is_space = self.page.decode(bytes([code])) == "\xa0"
        name = "a no-break space" if is_space else f"'{self.page.show(bytes([code]))}'"
        return f"{name} ({code_label(code)})"

    def mistaken(self, code: int) -> str:
        letter, is_sure = self.wrong[code]
        shown = f"'{letter}'" if letter else "something else"
        return f"{self.named(code)} {'draws' if is_sure else 'probably draws'} as {shown}"

    @property
    def complaints(self) -> list[str]:
        """All that will not, or may not, look as it was typed."""
        found = complaints(self.line, self.page)
        if self.wrong:
            found.append(f"wrong letters: {', '.join(map(self.mistaken, self.wrong))}")
        if self.doubted:
            found.append(
                f"{NO_CODE_PAGE}, so {', '.join(map(self.named, self.doubted))} may be wrong"
            )
        return found


def check_glyphs(font: Font, data: bytes, page: Encoding = CP1252) -> GlyphCheck:
    """Which of a line's characters are missing, boxes or other letters."""
    line = set_line(font, data)
    lost = {*line.missing, *line.placeholders}
    codes = [code for code in dict.fromkeys(line.data) if code > 0x7F and code not in lost]
    if not codes or page.codec == "ascii":  # raw bytes mean whatever they draw
        return GlyphCheck(line, page, {}, [])
    others = _other_letters(tuple(font.glyphs.values()), page.codec)
    wrong = {code: drawn for code in codes if (drawn := others.get(code))}
    return GlyphCheck(line, page, wrong, [code for code in codes if others.get(code, True) is None])


def without_borrowed_slots(data: bytes, page: Encoding) -> bytes:
    """No word has a ¦, so one there was typed for the Á that the game's fonts keep in its slot."""
    return _BAR_IN_WORD.sub(b"", data) if page.decode(b"\xa6") == "¦" else data


@lru_cache(maxsize=32)
def _other_letters(slots: tuple[Glyph, ...], codec: str) -> dict[int, Drawn | None]:
    """The slots that do not hold the code page's character, with None for those that may not."""
    glyphs = {glyph.code: glyph for glyph in slots if not glyph.placeholder}
    if _is_cyrillic(glyphs):
        own, dos, is_known = "cp1251", {}, True
    else:
        own, dos = "cp1252", _dos_letters(glyphs)
        is_known = codec == own or _is_still_western(glyphs, codec, dos)
    found: dict[int, Drawn | None] = {}
    for code in range(0x80, 0x100):
        drawn, meant = dos.get(code) or Drawn(_character(code, own)), _character(code, codec)
        if not meant and codec == own:  # an unused byte can only mean its slot
            continue
        if (drawn.letter == meant and meant) or _is_redrawn(code, drawn.letter, glyphs, codec):
            continue
        is_told = is_known or (code in dos and drawn.is_sure and _is_proven(code, meant, glyphs))
        found[code] = drawn if is_told else None
    return found


def _is_redrawn(code: int, old: str, glyphs: Glyphs, codec: str) -> bool:
    """Whether the slot is the meant letter's plain one with a mark, and no longer `old`."""
    glyph, meant = glyphs.get(code), _character(code, codec)
    if not (glyph and (mark := accent_on(glyph, meant, glyphs))):
        return False
    if not accent_on(glyph, old, glyphs):
        return True
    # Only its mark tells ń from ñ, so another letter must wear the same one.
    others = ((each, _character(each.code, codec)) for each in glyphs.values() if each.code != code)
    return any(
        accent_on(each, letter, glyphs) == mark
        for each, letter in others
        if accent_of(letter) == accent_of(meant)
        and accent_of(_character(each.code, "cp1252")) != accent_of(old)
    )


def _is_proven(code: int, meant: str, glyphs: Glyphs) -> bool:
    """That a slot is no high mark shows nothing where a letter is meant; a twin does."""
    return not meant.isalpha() or _has_twin(code, glyphs)


def _character(code: int, codec: str) -> str:
    return bytes([code]).decode(codec, "ignore")


def _is_cyrillic(glyphs: Glyphs) -> bool:
    """Whether Windows-1251's look-alikes are the font's own Latin letters."""
    alike = {
        glyphs[code].bitmap + glyphs[code].colours
        for code, latin in _LIKE_LATIN.items()
        if code in glyphs and latin in glyphs and ink(glyphs[code]) == ink(glyphs[latin])
    }
    return len(alike) >= 3


def _dos_letters(glyphs: Glyphs) -> dict[int, Drawn]:
    """The game's fonts keep some letters where code page 437 has them. Most have a twin."""
    slots = {code: _dos_letter(code) for code in _DOS_SLOTS if code in glyphs}
    found = {code: Drawn(letter) for code, letter in slots.items() if _has_twin(code, glyphs)}
    if not found:
        return {}
    if _NO_BREAK_SPACE in slots and ink(glyphs[_NO_BREAK_SPACE]):
        found[_NO_BREAK_SPACE] = Drawn(slots[_NO_BREAK_SPACE])
    marks = [code for code in _HIGH_MARKS if code in slots]
    fallen = [code for code in marks if not floats(glyphs[code], glyphs)]
    if len(fallen) > 1:  # the whole range is DOS, as in hattfont12, twins or not
        for code in slots.keys() - found.keys() - {_INVERTED_EXCLAMATION}:
            if code in fallen or not (code in marks or _is_western_again(code, glyphs)):
                found[code] = Drawn(slots[code], code in fallen)
        pictures = (code for code in _PICTURES if code in glyphs and glyphs[code].colours)
        found |= dict.fromkeys(pictures, Drawn("", is_sure=False))
    return found


def _dos_letter(code: int) -> str:
    return "Á" if code == 0xA6 else _character(code, "cp437")


def _has_twin(code: int, glyphs: Glyphs) -> bool:
    """Whether the slot is a copy of its DOS letter's own."""
    home = _dos_letter(code).encode("cp1252", "ignore")
    twin = glyphs.get(home[0]) if home and home[0] not in _DOS_SLOTS else None
    return bool(twin and twin.looks_like(glyphs[code]) and _is_shaped(twin))


def _is_western_again(code: int, glyphs: Glyphs) -> bool:
    """Whether the slot's shape rules its DOS letter out, and suits that of Windows-1252."""
    glyph, western = glyphs[code], _character(code, "cp1252")
    return may_be(glyph, western, glyphs) and not may_be(glyph, _dos_letter(code), glyphs)


def _is_still_western(glyphs: Glyphs, codec: str, dos: dict[int, Drawn]) -> bool:
    """Whether slots show Windows-1252's accented letters, and none was redrawn for `codec`."""
    votes = []
    for code, glyph in glyphs.items():
        held = dos.get(code) or Drawn(_character(code, "cp1252"), is_sure=False)
        letter = _character(code, codec)
        western = base(held.letter, glyphs)
        meant = None if accent_of(letter) == STROKE else base(letter, glyphs)  # a £ is like an L
        if western == meant or (held.is_sure and _is_proven(code, letter, glyphs)):
            continue
        as_western, as_meant = likeness(glyph, western), likeness(glyph, meant)
        # Where there was a letter it takes more, since a bold è is much like a c.
        if as_meant > (_SAME if western else _ALIKE) and as_western <= _ALIKE:
            return False
        if western:
            votes.append(as_western > _ALIKE)
    return sum(votes) >= max(2, len(votes) / 3)


def _is_shaped(glyph: Glyph) -> bool:
    """Blanks and solid blocks are alike, and prove nothing."""
    return len(set(glyph.bitmap)) > 1 or len(set(glyph.colours)) > 1
