"""Which characters an Oni font really draws. A font does not record its encoding."""

from collections import deque
from enum import Enum
from functools import cached_property

from oni.encoding.code_pages import MAC_ROMAN, WINDOWS_1251, WINDOWS_1252, Encoding
from oni.encoding.releases import Release
from oni.errors import Remedy
from oni.fonts import shapes
from oni.fonts.letters import CYRILLIC_LOOKALIKES, base_letter
from oni.fonts.model import Font, FontKind, Glyph

# Thresholds of `shapes.likeness`. In DejaVu, few wrong letters reach the first, and no right letter
# falls under the second.
_ALIKE, _UNLIKE = 0.62, 0.45
_ACCENTED_A = "ÂÁ"


class Lack(Enum):
    """The way in which a font fails to draw a character."""

    MISSING = "missing"  # the encoding has no byte for it, or its slot is empty
    BOX = "boxes"  # its slot holds a placeholder
    WRONG = "wrong"  # its slot holds another character


class Lettering:
    """What a font's slots hold. A glyph counts as right unless its pixels show otherwise."""

    def __init__(self, font: Font) -> None:
        self.font = font

    @classmethod
    def of(cls, font: Font) -> "Lettering":
        """Return the font's `Lettering` from a cache, since every text uses the same few fonts."""
        for known in tuple(_RECENT):
            if known.font is font:
                return known
        _RECENT.appendleft(made := cls(font))
        return made

    def lack(self, character: str, release: Release) -> Lack | None:
        """Return how the font fails to draw a character under a release, or None if it draws it."""
        return self.lack_at(release.code_of(character), character, release.encoding)

    def lack_at(self, code: int | None, character: str, encoding: Encoding) -> Lack | None:
        """Return how the slot `code` fails to draw the character that `encoding` has there."""
        if code is None or code not in self.font.glyphs or code in self.font.bad_glyphs:
            return Lack.MISSING
        if code in self.boxes:
            return Lack.BOX
        is_wrong = 0x80 <= code <= 0xFF and self._holds_another(code, character, encoding)
        return Lack.WRONG if is_wrong else None

    @cached_property
    def boxes(self) -> frozenset[int]:
        """The codes that draw as a placeholder box."""
        if self.font.kind is not FontKind.ONI:
            return frozenset(self.font.placeholders)
        return shapes.placeholder_codes(self.font)

    @cached_property
    def made_for(self) -> Encoding | None:
        """The encoding of the slots from 0x80 up, if their shapes reveal it."""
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
        """Return whether a slot's glyph is clearly not this Latin letter, accents aside."""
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


# Searched by identity: a `Font` is a tuple with dicts in it, so it has no hash or weak reference.
_RECENT: deque[Lettering] = deque(maxlen=32)


def other_font_advice(release: Release) -> str:
    """Return advice for a slot that holds the wrong glyph, which adding glyphs cannot fix."""
    if not release.is_one_byte:
        return "add a font that has it"
    return f"add a font made for {release.encoding.title}, or {Remedy.USE_UTF8}"
