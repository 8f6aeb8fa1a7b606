"""Where the menus' texts are drawn: a title in its item, an entry in its popup, a level's name."""

from contextlib import suppress
from dataclasses import dataclass

from oni.base import limits
from oni.container.links import LinkTo
from oni.errors import Remedy
from oni.templates import dialogs
from oni.templates.dialogs import LEVEL_LIST, LOAD_DIALOG, Dialog, DialogItem, ItemKind, Skin
from oni.templates.pictures import NinePart
from oni.typeset.boxes import Box, Control, Mount, Stage, item_box
from oni.typeset.ink import Rectangle
from oni.typeset.layout import Align
from oni.typeset.state import NoFontError

_DISABLED = 0xFF808080
_TITLE_GAP, _ROW_INDENT = 2, 3
_CONTROLS: dict[int, Control] = {
    ItemKind.BOX: Control.BOX_TITLE,
    ItemKind.BUTTON: Control.BUTTON,
    ItemKind.CHECKBOX: Control.CHECKBOX,
    ItemKind.POPUP: Control.POPUP,
    ItemKind.LABEL: Control.LABEL,
}
_INSETS = {Control.CHECKBOX: Skin.checkbox, Control.POPUP: Skin.popup}


@dataclass(frozen=True)
class InItem:
    """The place of a title that is drawn in its own dialog item."""

    dialog: Dialog
    number: int  # from 1
    item: DialogItem

    def __str__(self) -> str:
        return _CONTROLS[self.item.kind]

    def box(self, stage: Stage) -> Box:
        item, dialog, control = self.item, self.dialog, _CONTROLS[self.item.kind]
        box = item_box(control, item)
        if item.is_disabled:
            box = box._replace(state=box.state._replace(colour=_DISABLED))
        if control is Control.BOX_TITLE:
            return box._replace(doubt="where the game draws a box's title is not settled")
        mount = Mount(
            f"{dialog.origin.address}/{self.number}",
            Rectangle(0, 0, dialog.width, dialog.height).moved(-item.x, -item.y),
            is_middle=control is not Control.LABEL or bool(item.look & dialogs.LABEL_MIDDLE),
            may_grow=control is Control.POPUP and not item.look & dialogs.POPUP_KEEPS_SIZE,
            is_opened_by_game=dialog.is_opened_by_game,
        )
        if control in _INSETS:
            width, caveat = _art_width(stage, _INSETS[control])
            mount = mount._replace(inset=width + _TITLE_GAP, caveat=caveat)
        return box._replace(align=_align(item), mount=mount)


@dataclass(frozen=True)
class InPopup:
    """The place of a menu's entries, which any number of popups may show."""

    menu_name: str

    def __str__(self) -> str:
        return Control.POPUP

    def popups(self, stage: Stage) -> list[InItem]:
        """Return the popups that show the menu, with the one that matters most first.

        That is one in a dialog that the game opens, then one of a fixed size, then the narrowest.
        """
        found = [InItem(*each) for each in stage.popups_naming(self.menu_name)]
        limits.MENU_POPUPS.check(len(found), self.menu_name)
        return sorted(found, key=_urgency)

    def box(self, stage: Stage) -> Box:
        if popups := self.popups(stage):
            return popups[0].box(stage)
        advice = f"add the dialog that shows it, or {Remedy.LEND_GAME}"
        return stage.preview(Control.POPUP, f"no popup at hand names {self.menu_name}; {advice}")


@dataclass(frozen=True)
class InLevelList:
    """The place of a level's name: a row of the load dialog's list."""

    def __str__(self) -> str:
        return Control.LEVEL_NAME

    def box(self, stage: Stage) -> Box:
        if (item := stage.item(LOAD_DIALOG, LEVEL_LIST)) is None:
            doubt = f"the load dialog (WMDD id {LOAD_DIALOG}, item {LEVEL_LIST}) is not at hand"
            return stage.preview(Control.LEVEL_NAME, doubt)
        frame, caveat = _art_width(stage, Skin.edit_field)
        box = item_box(Control.LEVEL_NAME, item)
        with suppress(NoFontError):  # raised again when a text is laid out in the box
            box = box._replace(height=box.state.resolve()[1].line_height)
        mount = Mount("the list of levels", caveat=caveat)
        return box._replace(width=max(0, item.width - _ROW_INDENT - 2 * frame), mount=mount)

    def indent(self, stage: Stage) -> int:
        """Return the distance in pixels from the list's left edge to its rows' text."""
        return _art_width(stage, Skin.edit_field)[0] + _ROW_INDENT


def _urgency(popup: InItem) -> tuple[bool, bool, int]:
    keeps_size = popup.item.look & dialogs.POPUP_KEEPS_SIZE
    return not popup.dialog.is_opened_by_game, not keeps_size, popup.item.width


def _align(item: DialogItem) -> Align:
    look = item.look if item.kind == ItemKind.LABEL else 0
    if item.kind == ItemKind.BUTTON or look & dialogs.LABEL_CENTRED:
        return Align.CENTER
    return Align.RIGHT if look & dialogs.LABEL_RIGHT else Align.LEFT


def _art_width(stage: Stage, field: LinkTo[NinePart]) -> tuple[int, str | None]:
    """Return the width of the first part of an item's art, and a caveat if that is unknown.

    The width is 0 if the art is not at hand.
    """
    skin = stage.find(Skin.NAME)
    art = field.read(skin.read(Skin), field.offset).follow() if skin else None
    if art is None:
        absent = f"the art that {Skin.NAME} links to" if skin else Skin.NAME
        return 0, f"the real room is smaller, as {absent} is not at hand"
    left, _, right, _ = art.parts().get(0, (0, 0, 0, 0))
    return max(0, right - left), None
