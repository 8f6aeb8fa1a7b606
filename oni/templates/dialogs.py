"""Dialogs, the menus of their popups, the art that frames their items, and the levels' names."""

from enum import IntEnum

from oni.base.records import Array, Chars, Nested, Record, argb, s16, u16, u32
from oni.container.instance import Template
from oni.container.links import LinkTo
from oni.templates.fonts import Family
from oni.templates.pictures import BigPicture, NinePart, Texture

PAUSE_DIALOG, CONSOLE_DIALOG, LOAD_DIALOG, OPTIONS_DIALOG = 70, 71, 151, 152
LEVEL_LIST = 100  # an item of the load dialog
_OPENED = {PAUSE_DIALOG, CONSOLE_DIALOG, *range(150, 157)}


class ItemKind(IntEnum):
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


class DialogItem(Record):
    title = Chars(0x000, 256)
    kind = u16(0x100)
    id = u16(0x102)
    state = u32(0x104)
    look = u32(0x108)
    x = s16(0x10C)
    y = s16(0x10E)
    width = s16(0x110)
    height = s16(0x112)
    family = LinkTo(0x114, Family)
    style = u32(0x118)  # as OniSplit and the wiki have it; OpenOni says 0x120
    colour = argb(0x11C)
    size = u16(0x122)

    @property
    def is_visible(self) -> bool:
        """When the dialog opens. The game shows and hides items as it runs."""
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
        return self._names(ItemKind.POPUP, Menu)

    @property
    def picture_names(self) -> list[str]:
        """In the order in which the game tries them."""
        return [
            name for tag in (Texture, BigPicture) if (name := self._names(ItemKind.PICTURE, tag))
        ]

    def _names(self, kind: ItemKind, template: type[Template]) -> str | None:
        if self.kind != kind or self.look & _FILLED_BY_GAME:
            return None
        return template.TAG + self.title.decode("utf-8", "surrogateescape")


class Dialog(Template):
    TAG, TITLE = "WMDD", "Dialogs"
    title = Chars(0x000, 256)
    id = u16(0x100)
    state = u32(0x104)
    look = u32(0x108)
    x = s16(0x10C)
    y = s16(0x10E)
    width = s16(0x110)
    height = s16(0x112)
    count = u32(0x114)
    items = Array(0x118, Nested(0, DialogItem), count)

    @property
    def number_asked_for(self) -> int:
        return self.id

    @property
    def is_opened(self) -> bool:
        """Whether the game is known to open it. Level 0 can hold dialogs that no player sees."""
        return self.id in _OPENED


class MenuEntry(Record):
    state = u16(0x00)
    id = u16(0x02)
    text = Chars(0x04, 64)

    @property
    def is_separator(self) -> bool:
        return bool(self.state & 1)


class Menu(Template):
    TAG, TITLE = "WMM_", "Popup menus"
    id = u16(0x12)
    title = Chars(0x14, 64)
    count = u32(0x54)
    entries = Array(0x58, Nested(0, MenuEntry), count)

    @property
    def choices(self) -> list[tuple[int, MenuEntry]]:
        """All but the separators, each with its number from 1."""
        return [(at, entry) for at, entry in enumerate(self.entries, 1) if not entry.is_separator]


class LevelName(Template):
    TAG, TITLE = "ONLD", "Level names"
    level = u16(0x00)
    next_level = u16(0x02)  # ignored by the game
    name = Chars(0x04, 64)


class Skin(Template):
    """Of its row of links, those that bear on text."""

    TAG, TITLE = "PSUI", "Dialog art"
    NAME = "PSUIpsui_oniUI"
    background = LinkTo(0x00, NinePart)
    checkbox = LinkTo(0x3C, NinePart)
    edit_field = LinkTo(0x44, NinePart)
    popup = LinkTo(0x58, NinePart)
