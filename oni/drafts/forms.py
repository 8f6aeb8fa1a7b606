"""The XML form of each tag: its fields in order, and where each is stored."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple


class Number(NamedTuple):
    name: str
    offset: int
    size: int
    names: Mapping[str, int] = {}
    is_flags: bool = False


class Chars(NamedTuple):
    name: str
    offset: int
    size: int


class Colour(NamedTuple):
    name: str
    offset: int


class Link(NamedTuple):
    name: str
    offset: int
    tag: str | None  # None if the name must bring its own


class Group(NamedTuple):
    name: str
    fields: tuple[Field, ...]
    constants: Mapping[int, bytes] = {}  # what OniSplit stores without being asked


class Items(NamedTuple):
    """Its count is stored in the four bytes before it, unless it has a fixed one."""

    name: str
    offset: int
    item: Field
    item_size: int
    fixed_count: int | None = None


Field = Number | Chars | Colour | Link | Group | Items

_STYLES = {"Normal": 0, "Bold": 1, "Italic": 2}
_FONT_FLAGS = {"Family": 1, "Style": 2, "Color": 4, "Size": 8}
_STATES = {"Visible": 1, "Disabled": 2, "State04": 4}
_LOOKS = {
    "ThinBorder": 1,
    "ThickBorder": 2,
    "TitleBar": 4,
    "Title": 8,
    "CloseButton": 0x10,
    "RestoreButton": 0x20,
    "MinimizeButton": 0x40,
    "Center": 0x10000,
}
_CLASSES = {
    "Desktop": 1,
    "Title": 3,
    "Button": 4,
    "Checkbox": 5,
    "Dialog": 6,
    "Textbox": 7,
    "Listbox": 8,
    "MenuBar": 9,
    "Menu": 10,
    "Image": 11,
    "Dropdown": 12,
    "ProgressBar": 13,
    "RadioButton": 14,
    "Slider": 17,
    "Label": 20,
}


def _shorts(offset: int, *names: str) -> list[Number]:
    return [Number(name, offset + 2 * index, 2) for index, name in enumerate(names)]


def _links(name: str, tag: str) -> Items:
    return Items(name, 0x18, Link("Link", 0, tag), 4)


def _font(offset: int, *rest: Number) -> Group:
    family, style = Link("Family", offset, "TSFF"), Number("Style", offset + 4, 4, _STYLES)
    return Group("Font", (family, style, Colour("Color", offset + 8), *rest))


_HEADER = _font(0, Number("Size", 0x0C, 2), Number("Flags", 0x0E, 2, _FONT_FLAGS, is_flags=True))
_BOUNDS = _shorts(0x10C, "X", "Y", "Width", "Height")
_LABEL = Group("IGHHLabels", (Chars("Text", 0, 64), *_shorts(0x40, "X", "Y")))
_CONTROL = Group(
    "WMDDControl",
    (
        Chars("Text", 0, 256),
        Number("Class", 0x100, 2, _CLASSES),
        Number("Id", 0x102, 2),
        Number("State", 0x104, 4),
        Number("Style", 0x108, 4),
        *_BOUNDS,
        _font(0x114, Number("Size", 0x122, 2)),
    ),
    {0x120: b"\1\0"},
)
_MENU_ITEM = Group(
    "WMM_MenuItem",
    (Number("Type", 0, 2, {"Separator": 1, "Option": 2}), Number("Id", 2, 2), Chars("Text", 4, 64)),
)
_GLYPH_SIZES = "Index", "Width", "GlyphWidth", "GlyphHeight", "GlyphXOrigin", "GlyphYOrigin"
_GLYPH = Group("TSGAGlyph", (*_shorts(0, *_GLYPH_SIZES), Number("GlyphBitmapOffset", 0x0C, 4)))
_LANGUAGE = "Offset_0008", "Breaking", "Offset_0088", "Offset_00C8", "Offset_0108"

FORMS: dict[str, tuple[Field, ...]] = {
    "TxtC": (Link("Pages", 0, "IGPA"),),
    "OPge": (Number("LevelNumber", 2, 2), Link("Pages", 4, "IGPA")),
    "DPge": (
        *_shorts(0, "LevelNumber", "PageNumber"),
        Number("IsLearnedMove", 4, 1),
        Link("Page", 0x38, "IGPG"),
    ),
    "HPge": (Link("Page", 4, "IGPG"),),
    "IPge": (Number("PageNumber", 0, 4), Link("Page", 4, "IGPG")),
    "WPge": (Link("WeaponClass", 0, "ONWC"), Link("Page", 4, "IGPG")),
    "IGPA": (_links("Pages", "IGPG"),),
    "IGPG": (
        _HEADER,
        Link("Image", 0x10, None),
        Link("Text1", 0x14, "IGSA"),
        Link("Text2", 0x18, "IGSA"),
    ),
    "IGSA": (_links("Strings", "IGSt"),),
    "IGSt": (_HEADER, Chars("Text", 0x10, 384)),
    "IGHH": (
        Link("LeftTexture", 0x1C, "TXMP"),
        Link("RightTexture", 0x20, "TXMP"),
        *_shorts(0x24, "LeftX", "LeftY", "RightX", "RightY"),
        Number("LeftCount", 0x2C, 4),
        Number("RightCount", 0x30, 4),
        Items("Labels", 0x38, _LABEL, 0x44),
    ),
    "WMDD": (
        Chars("Caption", 0, 256),
        Number("Id", 0x100, 2),
        Number("State", 0x104, 4, _STATES, is_flags=True),
        Number("Style", 0x108, 4, _LOOKS, is_flags=True),
        *_BOUNDS,
        Items("Controls", 0x118, _CONTROL, 0x124),
    ),
    "WMM_": (
        Number("Id", 0x12, 2),
        Chars("Text", 0x14, 64),
        Items("Items", 0x58, _MENU_ITEM, 0x44),
    ),
    "ONLD": (*_shorts(0, "LevelNumber", "NextLevelNumber"), Chars("DisplayName", 4, 64)),
    "TSFL": tuple(Chars(name, 64 * index, 64) for index, name in enumerate(_LANGUAGE)),
    "TSFF": (Link("Language", 0x10, "TSFL"), _links("Fonts", "TSFT")),
    "TSFT": (
        Number("FontSize", 6, 2),
        Number("FontStyle", 8, 4),
        *_shorts(0x0C, "AscenderHeight", "DescenderHeight", "LeadingHeight", "Offset_001A"),
        Items("Glyphs", 0x14, Link("Link", 0, "TSGA"), 4, fixed_count=256),
        Items("GlyphBitmaps", 0x418, Number("Int32", 0, 4), 4),
    ),
    "TSGA": (Items("Glyphs", 0, _GLYPH, 0x14, fixed_count=256),),
}
