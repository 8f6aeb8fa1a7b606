"""What a game makes of each slot of a font: whether it draws it, and as which character."""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from oni.encoding.code_pages import MAC_ROMAN, PAIRED_UTF8, Encoding
from oni.encoding.releases import Release, code_bytes
from oni.fonts.model import Font, FontKind, Glyph
from oni.fonts.recognition import Lack, Lettering
from oni.ta.formats.gaf import SPACE
from oni.ta.line import is_astray


class Remark(Enum):
    """What is unusual about a slot. Where several apply, the first of these is the one given."""

    UNREADABLE = auto()
    EMPTY = auto()
    PLACEHOLDER = auto()  # only a copy of the box for missing characters
    UNREACHED = auto()  # no text makes the game draw it
    WRONG_LETTER = auto()  # its pixels are not the character that the encoding has there
    ONLY_AN_ADVANCE = auto()
    ASTRAY = auto()  # drawn far from the pen
    NO_PALETTE = auto()


class Slots(NamedTuple):
    """A font's slots as its game reads them: Oni by `release`, and TA in `code_page`."""

    font: Font
    release: Release
    code_page: Encoding

    @property
    def is_oni(self) -> bool:
        return self.font.kind is FontKind.ONI

    @property
    def encoding(self) -> Encoding:
        return self.release.encoding if self.is_oni else self.code_page

    @property
    def last_code(self) -> int:
        return 0xFFFF if self.is_oni else 0xFF

    def glyph(self, code: int) -> Glyph | None:
        """Return the glyph in a slot, or None if the slot is empty or cannot be read."""
        return None if code in self.font.bad_glyphs else self.font.glyphs.get(code)

    def reaches(self, code: int) -> bool:
        """Return whether any text can make the game use a slot."""
        if self.is_oni:
            return self.release.reaches(code)
        return code >= SPACE if self.font.kind is FontKind.GAF else code not in b"\0\n"

    def character(self, code: int) -> str | None:
        """Return the character that a slot stands for, if it is a printable one."""
        return _character(self.encoding, code)

    def is_placeholder(self, code: int) -> bool:
        """Return whether a slot holds only a copy of the box for missing characters."""
        return code in Lettering.of(self.font).boxes

    def is_astray(self, glyph: Glyph) -> bool:
        """Return whether a glyph of a GAF font is drawn far from the pen."""
        return self.font.kind is FontKind.GAF and is_astray(self.font, glyph)

    def remark(self, code: int) -> Remark | None:
        """Return what is unusual about a slot, if anything is."""
        if code in self.font.bad_glyphs:
            return Remark.UNREADABLE
        if (glyph := self.glyph(code)) is None:
            return Remark.EMPTY
        if self.is_placeholder(code):
            return Remark.PLACEHOLDER
        if not self.reaches(code):
            return Remark.UNREACHED
        if self._is_wrong_letter(code):
            return Remark.WRONG_LETTER
        if self.font.kind is not FontKind.GAF:
            return None
        if code == SPACE:
            return Remark.ONLY_AN_ADVANCE
        if self.is_astray(glyph):
            return Remark.ASTRAY
        return None if self.font.palette else Remark.NO_PALETTE

    def _is_wrong_letter(self, code: int) -> bool:
        if not self.is_oni:
            from oni.ta.glyph_check import check_glyphs

            return bool(check_glyphs(self.font, bytes([code]), self.encoding).wrong)
        if (character := self.character(code)) is None:
            return False
        return Lettering.of(self.font).lack_at(code, character, self.encoding) is Lack.WRONG

    def sample(self, text: bytes) -> list[Glyph]:
        """Return the glyphs of an ASCII text, or the font's first ones if it lacks a letter."""

        def usable(code: int) -> Glyph | None:
            glyph = self.glyph(code) if self.reaches(code) else None
            return None if glyph is None or self.is_astray(glyph) else glyph

        has_letters = all(usable(code) for code in text if code != SPACE)
        codes = text if has_letters else [code for code in self.font.glyphs if code > SPACE]
        glyphs = list(filter(None, map(usable, codes)))[: len(text)]
        if self.font.kind is not FontKind.GAF:
            return glyphs
        return [_blank(glyph) if glyph.code == SPACE else glyph for glyph in glyphs]


@lru_cache(maxsize=1024)  # a grid asks for the same few hundred in every font
def _character(encoding: Encoding, code: int) -> str | None:
    # No one byte from 0x80 up is UTF-8, and the game's fonts have Mac Roman there.
    is_left_over = encoding == PAIRED_UTF8 and code <= 0xFF
    shown = (MAC_ROMAN if is_left_over else encoding).show(code_bytes(code))
    return shown if len(shown) == 1 else None


def _blank(glyph: Glyph) -> Glyph:
    return glyph._replace(width=0, height=0, bitmap=b"", colours=b"")
