"""Strings and names, their arrays, and the HUD's help labels."""

from functools import cache

from oni.base.records import Array, Chars, Nested, Record, Xml, argb, s16, u16, u32
from oni.container.links import LinkTo
from oni.container.template import Template, Trait
from oni.templates.fonts import Family
from oni.templates.pictures import Point, Texture

XML_STYLES = {"Normal": 0, "Bold": 1, "Italic": 2}
_XML_FLAGS = {"Family": 1, "Style": 2, "Color": 4, "Size": 8}


@cache
def _fields_set_by(flags: int) -> tuple[str, ...]:
    names = "family", "style", "colour", "size"
    return tuple(name for bit, name in enumerate(names) if flags >> bit & 1)


class FontHeader(Record):
    """The font and colour that a page or a string sets. Its flags say which fields count."""

    family = LinkTo(0x00, Family, xml="Family")
    style = u32(0x04, xml=Xml("Style", XML_STYLES))
    colour = argb(0x08, xml="Color")
    size = u16(0x0C, xml="Size")
    flags = u16(0x0E, xml=Xml("Flags", _XML_FLAGS, is_flags=True))

    @property
    def sets(self) -> tuple[str, ...]:
        """The fields that this header replaces in the text state."""
        return _fields_set_by(self.flags)

    @property
    def summary(self) -> str:
        """The fields that the flags set, in words. The others hold whatever the packer left."""
        shown = []
        for field in self.sets:
            value = self.family.name if field == "family" else getattr(self, field)
            shown.append(f"{field} {value:08x}" if field == "colour" else f"{field} {value}")
        return ", ".join(shown) or "inherited"


class String(Template):
    """One string of a page, with its own font header."""

    TAG, TITLE = "IGSt", "Strings"
    TRAITS = Trait.PART | Trait.SHARED
    header = Nested(0x00, FontHeader, xml="Font", is_compared=False)
    text = Chars(0x10, 384, xml="Text")

    @property
    def caption(self) -> bytes:
        return self.text

    @property
    def weight(self) -> int:
        return len(self.text)


class StringArray(Template):
    """The strings of a page's main part or of its hint."""

    TAG, TITLE = "IGSA", "String arrays"
    TRAITS = Trait.PART | Trait.SHARED
    count = u32(0x14)
    strings = Array(0x18, LinkTo(0, String), count, xml="Strings")


class Name(Template):
    """A string for the program's own use, which is never drawn."""

    TAG, TITLE = "TStr", "Names"
    TRAITS = Trait.PART | Trait.NOT_DRAWN
    text = Chars(0x00, 128)

    @property
    def caption(self) -> bytes:
        return self.text

    @property
    def weight(self) -> int:
        return len(self.text)


class NameArray(Template):
    """A list of links to names."""

    TAG, TITLE = "StNA", "Name arrays"
    TRAITS = Trait.NOT_DRAWN
    count = u16(0x16)
    names = Array(0x18, LinkTo(0, Name), count)


class HudLabel(Record):
    """One label of the HUD's help screen, with its offset."""

    text = Chars(0x00, 64, xml="Text")
    x = s16(0x40, xml="X")
    y = s16(0x42, xml="Y")


class HudHelp(Template):
    """The help screen that labels the HUD's two gauges."""

    TAG, TITLE = "IGHH", "HUD help"
    TRAITS = Trait.ASKED_FOR_BY_NAME | Trait.ALWAYS_SHOWN
    FIXED_NAMES = ("IGHHhud_help_info",)
    GAUGES = "TXMPleft", "TXMPright"  # which the labels are placed around
    left_texture = LinkTo(0x1C, Texture, xml="LeftTexture")
    right_texture = LinkTo(0x20, Texture, xml="RightTexture")
    left_offset = Nested(0x24, Point, xml=Xml("Left", is_inline=True))
    right_offset = Nested(0x28, Point, xml=Xml("Right", is_inline=True))
    left_count = u32(0x2C, xml="LeftCount")
    # The game ignores this count, and puts all the remaining labels on the right.
    right_count = u32(0x30, xml="RightCount")
    count = u32(0x34)
    labels = Array(0x38, Nested(0, HudLabel), count, xml="Labels")

    def picture_names(self) -> list[str]:
        linked = (link.name for link in (self.left_texture, self.right_texture))
        return [*self.GAUGES, *filter(None, linked)]
