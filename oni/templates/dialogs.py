"""Dialogs, the menus of their popups, the art that frames their items, and the levels' names."""

from enum import IntEnum
from types import MappingProxyType

from oni.base.records import Array, Chars, Nested, Record, Xml, argb, s16, u16, u32
from oni.container.links import LinkTo
from oni.container.template import Template, Trait
from oni.templates.fonts import Family
from oni.templates.pictures import BigPicture, NinePart, Texture
from oni.templates.strings import XML_STYLES

PAUSE_DIALOG, CONSOLE_DIALOG, LOAD_DIALOG, OPTIONS_DIALOG = 70, 71, 151, 152
LEVEL_LIST = 100  # an item of the load dialog
_OPENED = {PAUSE_DIALOG, CONSOLE_DIALOG, *range(150, 157)}


class ItemKind(IntEnum):
    """The kinds of dialog item that matter for text and pictures."""

    BOX = 3
    BUTTON = 4
    CHECKBOX = 5
    LIST = 8
    PICTURE = 11
    POPUP = 12
    LABEL = 20


# The high bits of an item's look mean something else in each kind.
_SHOWS_TITLE: dict[int, int] = {
    ItemKind.BOX: 0x40000,
    ItemKind.BUTTON: 0x20000,
    ItemKind.CHECKBOX: 0x10000,
}
LABEL_CENTRED, LABEL_RIGHT, LABEL_MIDDLE, _LABEL_IS_PAGE = 0x20000, 0x40000, 0x100000, 0x800000
PICTURE_STRETCHED = POPUP_KEEPS_SIZE = 0x10000
_FILLED_BY_GAME = 0x20000  # of a popup or a picture


_XML_STATES = {"Visible": 1, "Disabled": 2, "State04": 4}
_XML_LOOKS = {
    "ThinBorder": 1,
    "ThickBorder": 2,
    "TitleBar": 4,
    "Title": 8,
    "CloseButton": 0x10,
    "RestoreButton": 0x20,
    "MinimizeButton": 0x40,
    "Center": 0x10000,
}
_XML_CLASSES = {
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


class DialogItem(Record):
    """One control of a dialog, such as a button or a label."""

    XML_CONSTANTS = MappingProxyType({0x120: b"\1\0"})
    title = Chars(0x000, 256, xml="Text")
    kind = u16(0x100, xml=Xml("Class", _XML_CLASSES))
    id = u16(0x102, xml="Id")
    state = u32(0x104, xml="State")
    look = u32(0x108, xml="Style")
    x = s16(0x10C, xml="X")
    y = s16(0x10E, xml="Y")
    width = s16(0x110, xml="Width")
    height = s16(0x112, xml="Height")
    family = LinkTo(0x114, Family, xml="Font/Family")
    # OniSplit and the wiki put the style here; OpenOni says 0x120.
    style = u32(0x118, xml=Xml("Font/Style", XML_STYLES))
    colour = argb(0x11C, xml="Font/Color")
    size = u16(0x122, xml="Font/Size")

    @property
    def is_visible(self) -> bool:
        """Whether it is shown when the dialog opens. The game may change that as it runs."""
        return bool(self.state & 1)

    @property
    def is_disabled(self) -> bool:
        return bool(self.state & 2)

    @property
    def has_text(self) -> bool:
        """Whether it has a title that is drawn."""
        if self.kind == ItemKind.LABEL:
            return bool(self.title) and not self.look & _LABEL_IS_PAGE
        return bool(self.title and self.look & _SHOWS_TITLE.get(self.kind, 0))

    @property
    def menu_name(self) -> str | None:
        """The name of the menu that a popup shows, unless the game fills it in."""
        return self._names(ItemKind.POPUP, Menu)

    @property
    def picture_names(self) -> list[str]:
        """The names that a picture item's image may have, in the order the game tries them."""
        return [
            name for tag in (Texture, BigPicture) if (name := self._names(ItemKind.PICTURE, tag))
        ]

    def _names(self, kind: ItemKind, template: type[Template]) -> str | None:
        if self.kind != kind or self.look & _FILLED_BY_GAME:
            return None
        return template.TAG + self.title.decode("utf-8", "surrogateescape")


class Dialog(Template):
    """A dialog and its items. The game finds it by its id."""

    TAG, TITLE = "WMDD", "Dialogs"
    TRAITS = Trait.SHARED | Trait.NUMBERED
    title = Chars(0x000, 256, xml="Caption")
    id = u16(0x100, xml="Id")
    state = u32(0x104, xml=Xml("State", _XML_STATES, is_flags=True))
    look = u32(0x108, xml=Xml("Style", _XML_LOOKS, is_flags=True))
    x = s16(0x10C, xml="X")
    y = s16(0x10E, xml="Y")
    width = s16(0x110, xml="Width")
    height = s16(0x112, xml="Height")
    count = u32(0x114)
    items = Array(0x118, Nested(0, DialogItem), count, xml="Controls")

    @property
    def number_asked_for(self) -> int:
        return self.id

    @property
    def is_opened_by_game(self) -> bool:
        """Whether the game is known to open it. Level 0 can hold dialogs that no player sees."""
        return self.id in _OPENED


class MenuEntry(Record):
    """One choice or separator of a popup's menu."""

    state = u16(0x00, xml=Xml("Type", {"Separator": 1, "Option": 2}))
    id = u16(0x02, xml="Id")
    text = Chars(0x04, 64, xml="Text")

    @property
    def is_separator(self) -> bool:
        return bool(self.state & 1)


class Menu(Template):
    """The entries that a popup offers."""

    TAG, TITLE = "WMM_", "Popup menus"
    TRAITS = Trait.ASKED_FOR_BY_NAME
    id = u16(0x12, xml="Id")
    title = Chars(0x14, 64, xml="Text")
    count = u32(0x54)
    entries = Array(0x58, Nested(0, MenuEntry), count, xml="Items")

    @property
    def choices(self) -> list[tuple[int, MenuEntry]]:
        """The entries other than separators, each with its number from 1."""
        return [(at, entry) for at, entry in enumerate(self.entries, 1) if not entry.is_separator]


class LevelName(Template):
    """A level's name, as the load dialog lists it."""

    TAG, TITLE = "ONLD", "Level names"
    TRAITS = Trait.GATHERED
    level = u16(0x00, xml="LevelNumber")
    next_level = u16(0x02, xml="NextLevelNumber")  # ignored by the game
    name = Chars(0x04, 64, xml="DisplayName")


class Skin(Template):
    """The links to the art of dialog items. Only those that bear on text are declared."""

    TAG, TITLE = "PSUI", "Dialog art"
    NAME = "PSUIpsui_oniUI"
    TRAITS = Trait.SHARED | Trait.ASKED_FOR_BY_NAME
    background = LinkTo(0x00, NinePart)
    checkbox = LinkTo(0x3C, NinePart)
    edit_field = LinkTo(0x44, NinePart)
    popup = LinkTo(0x58, NinePart)
