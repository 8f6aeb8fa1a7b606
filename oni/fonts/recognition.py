"""Which characters a font really draws under a release. A slot does not say what it holds."""

from collections import deque
from enum import Enum
from functools import cached_property

from oni.encoding.code_pages import MAC_ROMAN, WINDOWS_1251, WINDOWS_1252, Encoding
from oni.encoding.releases import Release
from oni.errors import Remedy
from oni.fonts import shapes
from oni.fonts.letters import CYRILLIC_LOOKALIKES, base_letter
from oni.fonts.model import Font, FontKind, Glyph

# In DejaVu few wrong letters reach the first likeness, and no right one is under the other.
_ALIKE, _UNLIKE = 0.62, 0.45
_ACCENTED_A = "ÂÁ"


class Lack(Enum):
    MISSING = "missing"  # no byte, or an empty slot
    BOX = "boxes"  # a placeholder
    WRONG = "wrong"  # another character


class Lettering:
    """A glyph is taken to be right unless the font's own pixels speak against it."""

    def __init__(self, font: Font) -> None:
        self.font = font

    @classmethod
    def of(cls, font: Font) -> "Lettering":
        """One that is kept, as every text asks about the same few fonts."""
        for known in tuple(_RECENT):
            if known.font is font:
                return known
        _RECENT.appendleft(made := cls(font))
        return made

    def lack(self, character: str, release: Release) -> Lack | None:
        return self.lack_at(release.code_of(character), character, release.encoding)

    def lack_at(self, code: int | None, character: str, encoding: Encoding) -> Lack | None:
        if code is None or code not in self.font.glyphs or code in self.font.bad_glyphs:
            return Lack.MISSING
        if code in self.boxes:
            return Lack.BOX
        is_wrong = 0x80 <= code <= 0xFF and self._holds_another(code, character, encoding)
        return Lack.WRONG if is_wrong else None

    @cached_property
    def boxes(self) -> frozenset[int]:
        if self.font.kind is not FontKind.ONI:
            return frozenset(self.font.placeholders)
        return shapes.placeholder_codes(self.font)

    @cached_property
    def made_for(self) -> Encoding | None:
        """The encoding of its slots from 0x80 up, if their shapes tell."""
        for encoding in (MAC_ROMAN, WINDOWS_1252):
            if all(self._is_accented_a(code) for code in encoding.encode(_ACCENTED_A)):
                return encoding
        matches = [
            likeness > _ALIKE
            for cyrillic, latin in CYRILLIC_LOOKALIKES.items()
            if (likeness := self._likeness(WINDOWS_1251.encode(cyrillic)[0], latin)) is not None
        ]
        return WINDOWS_1251 if matches.count(True) > 2 * max(2, matches.count(False)) else None

    def is_unlike(self, code: int, character: str) -> bool:
        """Whether a slot's glyph is clearly not this Latin letter, whatever its mark."""
        likeness = self._likeness(code, base_letter(character))
        return likeness is not None and likeness < _UNLIKE

    def _holds_another(self, code: int, character: str, encoding: Encoding) -> bool:
        made_for = self.made_for
        if made_for is None or (held := made_for.decode(bytes([code]))) == character:
            return False
        # Fan fonts replace only the slots that their language needs, so each is looked at.
        as_wanted = self._likeness(code, base_letter(character))
        if as_wanted is not None and base_letter(character) != base_letter(held):
            return as_wanted < max(_ALIKE, self._likeness(code, base_letter(held)) or 0)
        sample = "АЯ" if made_for is WINDOWS_1251 else _ACCENTED_A
        is_same_kind = encoding.type(sample) == made_for.type(sample)
        return not is_same_kind and not self.is_unlike(code, held)

    def _is_accented_a(self, code: int) -> bool:
        glyph, plain = self._glyph(code), self._glyph(ord("A"))
        return bool(glyph and plain and shapes.has_accent_above(glyph, plain))

    def _likeness(self, code: int, letter: str | None) -> float | None:
        glyph, plain = self._glyph(code), self._glyph(ord(letter)) if letter else None
        return shapes.likeness(glyph, plain) if glyph and plain else None

    def _glyph(self, code: int) -> Glyph | None:
        return None if code in self.boxes else self.font.glyphs.get(code)


_RECENT: deque[Lettering] = deque(maxlen=32)


def other_font_advice(release: Release) -> str:
    """For a slot that holds the wrong thing, which no glyph that is added can mend."""
    if not release.is_one_byte:
        return "add a font that has it"
    return f"add a font made for {release.encoding.title}, or {Remedy.USE_UTF8}"
