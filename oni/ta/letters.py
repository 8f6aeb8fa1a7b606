"""Whether a font draws a text's own letters. It records no code page, so its pixels must tell."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from oni.font import INK, Font, Glyph, code_label
from oni.release import Encoding
from oni.ta.line import WINDOWS_1252, Line, complaints, set_line

NO_CODE_PAGE = "a font does not record its code page"
_DOS_SLOTS = range(0x80, 0xB0)
_HIGH_MARKS = "‘’˜¨¯".encode("cp1252")  # which never reach down to the baseline
_NO_BREAK_SPACE, _INVERTED_EXCLAMATION = 0xA0, 0xA1
_PICTURES = b"\xfd\xfe\xff"  # a tile and two thumbs, in the menus' font
_LIKE_LATIN = dict(zip("аеорсхАЕОРСХ".encode("cp1251"), b"aeopcxAEOPCX", strict=True))
_ALIKE, _SAME = 0.8, 0.95
_BAR_IN_WORD = re.compile(rb"(?<=[A-Z])\xa6|\xa6(?=[A-Za-z])")
_LARGEST_COMPARED = 64 * 64

Glyphs = Mapping[int, Glyph]
Points = frozenset[tuple[int, int]]


class Drawn(NamedTuple):
    """What a slot holds."""

    letter: str
    is_sure: bool = True


class Verdict(NamedTuple):
    line: Line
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


def judge(font: Font, data: bytes, page: Encoding = WINDOWS_1252) -> Verdict:
    """Which of a line's characters are missing, boxes or other letters."""
    line = set_line(font, data)
    lost = {*line.missing, *line.placeholders}
    codes = [code for code in dict.fromkeys(line.data) if code > 0x7F and code not in lost]
    if not codes or page.codec == "ascii":  # raw bytes mean whatever they draw
        return Verdict(line, page, {}, [])
    others = _other_letters(tuple(font.glyphs.values()), page.codec)
    wrong = {code: drawn for code in codes if (drawn := others.get(code))}
    return Verdict(line, page, wrong, [code for code in codes if others.get(code, True) is None])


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
        if drawn.letter != meant or not meant:
            found[code] = drawn if is_known or (code in dos and drawn.is_sure) else None
    return found


def _character(code: int, codec: str) -> str:
    return bytes([code]).decode(codec, "ignore")


def _is_cyrillic(glyphs: Glyphs) -> bool:
    """Whether Windows-1251's look-alikes are the font's own Latin letters."""
    alike = {
        glyphs[code].bitmap + glyphs[code].colours
        for code, latin in _LIKE_LATIN.items()
        if code in glyphs and latin in glyphs and _ink(glyphs[code]) == _ink(glyphs[latin])
    }
    return len(alike) >= 3


def _dos_letters(glyphs: Glyphs) -> dict[int, Drawn]:
    """The game's fonts keep some letters where code page 437 has them. Most have a twin."""
    slots = {code: _character(code, "cp437") for code in _DOS_SLOTS if code in glyphs}
    slots |= {0xA6: "Á"} if 0xA6 in slots else {}
    found = {}
    for code, letter in slots.items():
        home = letter.encode("cp1252", "ignore")
        twin = glyphs.get(home[0]) if home and home[0] not in _DOS_SLOTS else None
        if twin and twin.looks_like(glyphs[code]) and _is_shaped(twin):
            found[code] = Drawn(letter)
    if not found:
        return {}
    if _NO_BREAK_SPACE in slots and _ink(glyphs[_NO_BREAK_SPACE]):
        found[_NO_BREAK_SPACE] = Drawn(slots[_NO_BREAK_SPACE])
    marks = [code for code in _HIGH_MARKS if code in slots]
    fallen = [code for code in marks if not _floats(glyphs[code], glyphs)]
    if len(fallen) > 1:  # the whole range is DOS, as in hattfont12, twins or not
        for code in slots.keys() - found.keys() - {_INVERTED_EXCLAMATION}:
            if code in fallen or code not in marks:
                found[code] = Drawn(slots[code], code in fallen)
        pictures = (code for code in _PICTURES if code in glyphs and glyphs[code].colours)
        found |= dict.fromkeys(pictures, Drawn("", is_sure=False))
    return found


def _floats(mark: Glyph, glyphs: Glyphs) -> bool:
    """Whether it stays above the lowest third of a small x."""
    rows = [y for _, y in _ink(glyphs[ord("x")])] if ord("x") in glyphs else []
    return not rows or all(3 * y > 2 * min(rows) + max(rows) for _, y in _ink(mark))


def _is_still_western(glyphs: Glyphs, codec: str, dos: dict[int, Drawn]) -> bool:
    """Whether slots show Windows-1252's accented letters, and none was redrawn for `codec`."""
    votes = []
    for code, glyph in glyphs.items():
        held = dos.get(code) or Drawn(_character(code, "cp1252"), is_sure=False)
        western, meant = _base(held.letter, glyphs), _base(_character(code, codec), glyphs)
        if western == meant or held.is_sure:
            continue
        as_western, as_meant = _likeness(glyph, western), _likeness(glyph, meant)
        # Where there was a letter it takes more, since a bold è is much like a c.
        if as_meant > (_SAME if western else _ALIKE) and as_western <= _ALIKE:
            return False
        if western:
            votes.append(as_western > _ALIKE)
    return sum(votes) >= max(2, len(votes) / 3)


def _base(letter: str, glyphs: Glyphs) -> Glyph | None:
    """The glyph of the plain letter under an accent."""
    parts = unicodedata.normalize("NFD", letter)
    return glyphs.get(ord(parts[0])) if parts[1:] and parts[0].isascii() else None


def _likeness(glyph: Glyph, plain: Glyph | None) -> float:
    """From 0 to 1, of the lower parts alone, as a small font squeezes a letter under its accent."""
    ink, letter = _ink(glyph), _ink(plain) if plain else None
    if not letter or ink == letter:
        return 0
    bottom, top = min(y for _, y in letter), max(y for _, y in letter)
    rows = range(bottom, bottom + 2 * (top - bottom) // 3 + 1)
    ours, theirs = (_flush_left({(x, y) for x, y in each if y in rows}) for each in (ink, letter))
    return len(ours & theirs) / len(ours | theirs)


def _is_shaped(glyph: Glyph) -> bool:
    """Blanks and solid blocks are alike, and prove nothing."""
    return len(set(glyph.bitmap)) > 1 or len(set(glyph.colours)) > 1


def _ink(glyph: Glyph) -> Points:
    """With y upwards. Of a GAF's glyph, the light face without its dark outline."""
    if len(glyph.bitmap) > _LARGEST_COMPARED:
        return frozenset()
    shades = glyph.colours or bytes(len(glyph.bitmap))
    inked = (at for at, pixel in enumerate(glyph.bitmap) if pixel == INK and shades[at] & 15 < 8)
    return _flush_left({(at % glyph.width, glyph.y - at // glyph.width) for at in inked})


def _flush_left(points: set[tuple[int, int]]) -> Points:
    left = min((x for x, _ in points), default=0)
    return frozenset((x - left, y) for x, y in points)
