"""Families, fonts, glyph arrays and language strings."""

from collections.abc import Hashable, Iterator
from functools import cached_property
from typing import Any

from oni.base import limits
from oni.base.dependencies import memoised
from oni.base.records import Array, Chars, Nested, Record, Words, s16, u16, u32
from oni.container.links import Link, LinkTo
from oni.container.template import Fact, Template, Trait
from oni.errors import NotFoundError, OniError, collecting
from oni.fonts.model import CURRENT, Font, Glyph, best_match, code_label, size_and_style

Filled = list[tuple[int, tuple[int, ...]]]
# The fixed cost of reading an array or a font again, counted in glyphs.
_ARRAY_WORK, _FONT_WORK = 4, 64


def font_facts(font: Font, part: str = "") -> Iterator[Fact]:
    """Yield what diff compares of a font: its metrics and each glyph."""
    yield Fact(part, "metrics", font.metrics)
    for code, glyph in font.glyphs.items():
        yield Fact(f"{part}/{code_label(code)}".lstrip("/"), "glyph", glyph)


class Slot(Record):
    """One character's entry in a glyph array: its metrics, and where its bitmap is."""

    character = u16(0x00, xml="Index")
    advance = s16(0x02, xml="Width")
    width = u16(0x04, xml="GlyphWidth")
    height = u16(0x06, xml="GlyphHeight")
    x = s16(0x08, xml="GlyphXOrigin")
    y = s16(0x0A, xml="GlyphYOrigin")
    word_offset = u32(0x0C, xml="GlyphBitmapOffset")
    run_time = u32(0x10)


class GlyphArray(Template):
    """The 256 slots of the characters that share a high byte."""

    TAG, TITLE = "TSGA", "Glyph arrays"
    TRAITS = Trait.PART | Trait.SHARED
    slots = Array(0x00, Nested(0, Slot), 256, xml="Glyphs", is_compared=False)

    def item_count(self) -> int:
        return 16  # its slots are unpacked all at once, and a large family has thousands of arrays

    def filled(self) -> Iterator[tuple[int, tuple[int, ...]]]:
        """Yield the low byte and the first seven fields of each slot that is not empty."""
        for low, fields in enumerate(Slot.packing().iter_unpack(self.data[: self.SIZE])):
            if any(stored := fields[:7]):
                yield low, stored


class StoredFont(Template):
    """One size and style of a family, as it is stored. `font` gives its decoded glyphs."""

    TAG, TITLE = "TSFT", "Fonts"
    TRAITS = Trait.PART | Trait.SHARED
    size = u16(0x06, xml="FontSize")
    style = u32(0x08, xml="FontStyle")
    ascent = u16(0x0C, xml="AscenderHeight")
    descent = u16(0x0E, xml="DescenderHeight")
    leading = u16(0x10, xml="LeadingHeight")
    field_0x12 = u16(0x12, xml="Offset_001A")
    arrays = Array(0x14, LinkTo(0, GlyphArray), 256, xml="Glyphs")
    words = u32(0x414)
    bitmaps = Words(0x418, words, xml="GlyphBitmaps")

    @property
    def label(self) -> str:
        return size_and_style(self.size, self.style)

    @property
    def caption(self) -> str:
        return self.label

    def require_readable(self) -> None:
        self.glyph_arrays()

    def facts(self) -> Iterator[Fact]:
        return font_facts(self.font)

    def glyph_arrays(self, *, own_copy_first: bool = False) -> dict[int, GlyphArray]:
        """Return the font's glyph arrays by their characters' high byte."""
        linked = StoredFont.arrays.used(self)
        followed = ((high, link.follow(own_copy_first=own_copy_first)) for high, link in linked)
        return {high: array for high, array in followed if array}

    def bitmap_fault(self, width: int, height: int, word_offset: int) -> str | None:
        """Return why a slot's bitmap cannot be read, or None if it can."""
        end, available = 4 * word_offset + width * height, 4 * self.words
        if width * height and end > available:
            return f"its {width}x{height} bitmap ends at byte {end:,} of the font's {available:,}"
        if max(width, height) > limits.GLYPH_SIDE:
            return f"its {width}x{height} bitmap is past the limit of {limits.GLYPH_SIDE} a side"
        return None

    def slots(self, tally: limits.Tally, *, own_copy_first: bool = False) -> dict[int, Filled]:
        """Return the filled slots by high byte. Raise if too many arrays or pixels are shared."""
        slots, path = {}, self.origin.file.path
        again = tally.use(self, limits.REPEATED_GLYPHS, _FONT_WORK, path)
        for high, array in self.glyph_arrays(own_copy_first=own_copy_first).items():
            slots[high] = list(array.filled())
            tally.use(array, limits.REPEATED_GLYPHS, _ARRAY_WORK + len(slots[high]), path)
        tally.add(limits.REPEATED_PIXELS, self._shared_pixels(slots, again=again), path)
        return slots

    def _shared_pixels(self, slots: dict[int, Filled], *, again: bool) -> int:
        """Return how many pixels are read twice: all of them, if the font is read `again`."""
        stored = (fields for filled in slots.values() for _, fields in filled)
        extents = sorted(
            (4 * at, 4 * at + width * height) for _, _, width, height, _, _, at in stored
        )
        shared, available = 0, 4 * self.words
        reach = available if again else 0
        for start, end in extents:
            if end <= available:
                if start < reach:
                    shared += min(end, reach) - start
                reach = max(reach, end)
        return shared

    @memoised
    def font(self) -> Font:
        """The decoded font. A glyph whose bitmap cannot be read keeps only its metrics."""
        glyphs, bad_glyphs, bitmaps, pixels = {}, {}, self.bitmaps, 0
        for high, filled in self.slots(self.origin.file.tally).items():
            for low, (character, advance, width, height, x, y, word_offset) in filled:
                code, start, area = high << 8 | low, 4 * word_offset, width * height
                if problem := self.bitmap_fault(width, height, word_offset):
                    # The game still moves the pen for it.
                    bad_glyphs[code], width, height, area = problem, 0, 0, 0
                pixels += area
                limits.FONT_PIXELS.check(pixels, self.origin)
                bitmap, offset = bytes(bitmaps[start : start + area]), self.SIZE + start
                stored = advance, width, height, x, y, bitmap, offset, area
                stray = None if character == code else character
                glyphs[code] = Glyph(code, *stored, stray_character=stray)
        metrics = self.ascent, self.descent, self.leading
        return Font(self.label, glyphs, *metrics, self.size, self.style, bad_glyphs)


class Language(Template):
    """A family's special characters, such as those after which a line may break.

    Only `breaking` is known to be read by the game. The other fields' meanings are inferred.
    """

    TAG, TITLE = "TSFL", "Languages"
    TRAITS = Trait.SHARED | Trait.ASKED_FOR_BY_NAME
    ellipsis = Chars(0x000, 64, xml="Offset_0008")
    breaking = Chars(0x040, 64, xml="Breaking")
    break_after = Chars(0x080, 64, xml="Offset_0088")
    no_line_end = Chars(0x0C0, 64, xml="Offset_00C8")
    no_line_start = Chars(0x100, 64, xml="Offset_0108")


class Family(Template):
    """A font family: its fonts in several sizes and styles, and its language."""

    TAG, TITLE = "TSFF", "Font families"
    TRAITS = Trait.SHARED | Trait.ASKED_FOR_BY_NAME
    DEFAULT_NAME = "TSFFTahoma"
    FIXED_NAMES = (DEFAULT_NAME,)
    language = LinkTo(0x10, Language, xml="Language")
    count = u32(0x14)
    fonts = Array(0x18, LinkTo(0, StoredFont), count, xml="Fonts")

    @property
    def name(self) -> str:
        return (self.origin.name or "").removeprefix(self.TAG) or self.origin.address

    @property
    def font_links(self) -> list[Link[StoredFont]]:
        """The links in `fonts`. This raises if there are more than the limit."""
        limits.FAMILY_FONTS.check(self.count, self.origin)
        return self.fonts

    @cached_property
    def layouts(self) -> dict[Hashable, Any]:
        """A cache of recent layouts in this family, kept here so that it is freed with it."""
        return {}

    @memoised
    def _survey(self) -> tuple[dict[tuple[int, int], StoredFont], list[OniError]]:
        members: dict[tuple[int, int], StoredFont] = {}
        damage: list[OniError] = []
        for link in self.font_links:
            with collecting(damage):
                if stored := link.follow():
                    members.setdefault((stored.size, stored.style), stored)
        return members, damage

    @property
    def members(self) -> dict[tuple[int, int], StoredFont]:
        """The readable fonts by size and style, in order. Of duplicates, the first counts."""
        return self._survey[0]

    @property
    def damage(self) -> list[OniError]:
        """The errors from the fonts that cannot be read."""
        return self._survey[1]

    def require_whole(self) -> None:
        """Raise if a font is unreadable. Call it before an answer that the font could change."""
        if self.damage:
            raise self.damage[0]

    def require_readable(self) -> None:
        _ = self.members

    def weigh(self, tally: limits.Tally) -> None:
        self.require_whole()
        for stored in self.members.values():  # families can share a font
            stored.slots(tally)

    def facts(self) -> Iterator[Fact]:
        self.require_whole()
        if not self.language.name and (unnamed := self.language.follow()):
            yield from (
                Fact("", field.name, getattr(unnamed, field.name)) for field in unnamed.FIELDS
            )
        for (size, style), stored in self.members.items():
            yield Fact(f"{size}.{style}", "font", stored.label)
            yield Fact(f"{size}.{style}", "field_0x12", str(stored.field_0x12))
            yield from font_facts(stored.font, f"{size}.{style}")

    @memoised
    def breaking(self) -> bytes:
        """The characters after which a line may break."""
        language = self.language.follow()
        return language.breaking if language else b""

    @memoised
    def doubt(self) -> str | None:
        """Why it is unknown where its lines break, or None if that is known."""
        if self.language.name and not self.language.target():
            return f"the breaking characters are unknown: {self.language.why_absent()}"
        return None

    def exact(self, size: int, style: int, current: Font | None = None) -> Font | None:
        """Return the font of exactly this size and style, or None.

        Style 3 stands for `current`, the font that the game's text context has at the time.
        """
        if style == CURRENT and current:
            return current
        if stored := self.members.get((size, style)):
            return stored.font
        self.require_whole()
        return None

    def member(self, size: int, style: int) -> StoredFont:
        """Return the stored font of this size and style, or raise with a list of those it has."""
        if (size, style) not in self.members:
            self.require_whole()
            has = ", ".join(f"{size}.{style}" for size, style in self.members) or "none"
            wanted = size_and_style(size, style)
            raise NotFoundError(f"{self.origin.address} has no {wanted}; its fonts are {has}")
        return self.members[size, style]

    def best(self, size: int, style: int) -> Font | None:
        """Return the font that the game lays text out in when asked for this size and style."""
        if size and (stored := self.members.get((size, style))):
            return stored.font
        self.require_whole()
        match = best_match(list(self.members), size, style)
        return self.members[match].font if match else None
