"""A whole dialog: its items in their places, each with the texts or the picture that it shows."""

from collections.abc import Iterator
from typing import NamedTuple

from oni.base import limits
from oni.encoding.releases import Release
from oni.templates.dialogs import (
    LEVEL_LIST,
    LOAD_DIALOG,
    Dialog,
    DialogItem,
    ItemKind,
    LevelName,
    Menu,
)
from oni.templates.pictures import BigPicture, Texture
from oni.typeset.boxes import Box, Stage
from oni.typeset.ink import Rectangle
from oni.typeset.menus import InItem, InLevelList
from oni.typeset.panels import Panel, set_alone


class SetItem(NamedTuple):
    """A dialog's item, with its texts laid out and its picture found."""

    number: int  # from 1
    item: DialogItem
    panels: list[Panel]  # each is named by its text's address
    picture: Texture | BigPicture | None
    indent: int  # of a list's rows

    @property
    def place(self) -> Rectangle:
        return Rectangle(0, 0, self.item.width, self.item.height).moved(self.item.x, self.item.y)

    @property
    def is_cut(self) -> bool:
        return any(panel.overflow for panel in self.panels)

    @property
    def wraps(self) -> bool:
        return any(panel.wraps for panel in self.panels)


class SetDialog(NamedTuple):
    """A dialog with all of its items laid out."""

    dialog: Dialog
    items: list[SetItem]

    @property
    def panels(self) -> list[Panel]:
        return [panel for item in self.items for panel in item.panels]


def set_dialog(dialog: Dialog, stage: Stage, release: Release) -> SetDialog:
    """Lay out the texts of each item of a dialog, and find its pictures."""
    items, count = [], 0
    for number, item in enumerate(dialog.items, 1):
        texts = list(_texts(InItem(dialog, number, item), stage))
        limits.PAGE_STRINGS.check(count := count + len(texts), dialog.origin)
        panels = [set_alone(data, box, release)[0]._replace(name=at) for at, data, box in texts]
        indent = InLevelList().indent(stage) if panels and item.kind == ItemKind.LIST else 0
        items.append(SetItem(number, item, panels, _picture(item, stage), indent))
    return SetDialog(dialog, items)


def _texts(site: InItem, stage: Stage) -> Iterator[tuple[str, bytes, Box]]:
    dialog, item = site.dialog, site.item
    if item.has_text:
        yield f"{dialog.origin.address}/{site.number}", item.title, site.box(stage)
    elif item.menu_name and (menu := stage.find(item.menu_name)):
        for number, entry in menu.read(Menu).choices:
            yield f"{menu.address}/{number}", entry.text, site.box(stage)
    elif (dialog.id, item.id, item.kind) == (LOAD_DIALOG, LEVEL_LIST, ItemKind.LIST):
        levels = (each.read(LevelName) for each in stage.in_use(LevelName.TAG))
        box = InLevelList().box(stage)
        for level in sorted(levels, key=lambda each: each.level):
            yield f"{level.origin.address}/name", level.name, box


def _picture(item: DialogItem, stage: Stage) -> Texture | BigPicture | None:
    if (found := next(filter(None, map(stage.find, item.picture_names)), None)) is None:
        return None
    return found.read(Texture) if found.tag == Texture.TAG else found.read(BigPicture)
