"""Which instances a player is not known to see, or sees in more than one place."""

from contextlib import suppress
from dataclasses import replace

from oni.container.instance import Instance
from oni.errors import OniError
from oni.source.oni import OniSource
from oni.templates.dialogs import Dialog, Menu
from oni.templates.subtitles import TABLES, Subtitles
from oni.texts import OniText
from oni.typeset.boxes import Stage
from oni.typeset.menus import InPopup


def in_each_place(text: OniText, stage: Stage) -> list[OniText]:
    """Return a menu's entry once for each popup that names the menu, and any other text once."""
    if isinstance(text.place, InPopup):
        with suppress(OniError):  # asking for its box then says what is wrong
            return [replace(text, place=popup) for popup in text.place.popups(stage)] or [text]
    return [text]


def is_idle_menu(instance: Instance, source: OniSource) -> bool:
    """Return whether it is a menu of the game's that no popup names, which is not judged.

    A mod's menu is always judged, since it may be meant for a dialog that is not at hand.
    """
    if instance.tag == Menu.TAG and source.stack.has_game and not source.is_mod(instance.file):
        with suppress(OniError):
            return not source.stage.popups_naming(instance.name or "")
    return False


def may_be_unseen(instance: Instance, stage: Stage) -> bool:
    """Return whether it is a dialog that is not known to open, or a menu of only such dialogs."""
    with suppress(OniError):
        if instance.tag == Dialog.TAG:
            return not instance.read(Dialog).is_opened_by_game
        if instance.tag == Menu.TAG and (popups := stage.popups_naming(instance.name or "")):
            return not any(dialog.is_opened_by_game for dialog, _, _ in popups)
    return False


def is_unread_table(instance: Instance) -> bool:
    """Return whether it is a table of subtitles under a name that the game never asks for."""
    return instance.tag == Subtitles.TAG and instance.name not in TABLES
