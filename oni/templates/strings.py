"""Strings and names, their arrays, and the HUD's help labels."""

from oni.base.records import Array, Chars, Nested, Record, argb, s16, u16, u32
from oni.container.instance import Template
from oni.container.links import LinkTo
from oni.templates.fonts import Family
from oni.templates.pictures import Point, Texture


class FontHeader(Record):
    family = LinkTo(0x00, Family)
    style = u32(0x04)
    colour = argb(0x08)
    size = u16(0x0C)
    flags = u16(0x0E)

    @property
    def sets(self) -> list[str]:
        """The fields that this header replaces in the text state."""
        names, flags = ("family", "style", "colour", "size"), self.flags
        return [name for bit, name in enumerate(names) if flags >> bit & 1] if flags else []

    @property
    def summary(self) -> str:
        """Only what the flags set: the other fields hold whatever the packer left."""
        shown = []
        for field in self.sets:
            value = self.family.name if field == "family" else getattr(self, field)
            shown.append(f"{field} {value:08x}" if field == "colour" else f"{field} {value}")
        return ", ".join(shown) or "inherited"


class String(Template):
    TAG, TITLE = "IGSt", "Strings"
    header = Nested(0x00, FontHeader)
    text = Chars(0x10, 384)

    @property
    def caption(self) -> bytes:
        return self.text

    @property
    def weight(self) -> int:
        return len(self.text)


class StringArray(Template):
    TAG, TITLE = "IGSA", "String arrays"
    count = u32(0x14)
    strings = Array(0x18, LinkTo(0, String), count)


class Name(Template):
    TAG, TITLE = "TStr", "Names"
    text = Chars(0x00, 128)

    @property
    def caption(self) -> bytes:
        return self.text

    @property
    def weight(self) -> int:
        return len(self.text)


class NameArray(Template):
    TAG, TITLE = "StNA", "Name arrays"
    count = u16(0x16)
    names = Array(0x18, LinkTo(0, Name), count)


class HudLabel(Record):
    text = Chars(0x00, 64)
    x = s16(0x40)
    y = s16(0x42)


class HudHelp(Template):
    TAG, TITLE = "IGHH", "HUD help"
    left_texture = LinkTo(0x1C, Texture)
    right_texture = LinkTo(0x20, Texture)
    left_offset = Nested(0x24, Point)
    right_offset = Nested(0x28, Point)
    left_count = u32(0x2C)
    right_count = u32(0x30)  # ignored by the game: the rest of the labels are on the right
    count = u32(0x34)
    labels = Array(0x38, Nested(0, HudLabel), count)
