"""Rules for a dialog or the HUD's help as a whole, and which menus a player can get to see."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from oni.container.instance import Instance
from oni.errors import OniError
from oni.source.oni import OniSource
from oni.templates.dialogs import Dialog, LevelName, Menu
from oni.templates.strings import HudHelp
from oni.texts import OniText
from oni.typeset.boxes import Stage
from oni.typeset.ink import past_edges
from oni.typeset.labels import LabelFit, label_fits
from oni.typeset.menus import InPopup
from oni.typeset.panels import set_hud
from oni.verify.lint.rules import ERROR, WARNING, Fault, Rules, UnjudgedError
from oni.verify.lint.subjects import Item

MENU_TAGS = Dialog.TAG, Menu.TAG, LevelName.TAG

RULES = Rules[Item]()


@RULES.rule("missing-menu", ERROR, Dialog.TAG)
def missing_menu(item: Item) -> Iterator[Fault]:
    if not isinstance(dialog := item.template, Dialog):
        return
    file, doubt = item.instance.file, None
    for number, popup in enumerate(dialog.items, 1):
        if (name := popup.menu_name) is None or file.scope.find(name, file.level):
            continue
        if file.scope.may_yet_hold(name, file):
            doubt = doubt or file.scope.why_absent(name)
        else:
            message = f"this popup's menu {name} is missing, so the whole dialog fails to open"
            mend = "a popup's title is its menu's name: change it back, or add that menu"
            yield Fault(f"{message}; {mend}", address=f"{item.instance.address}/{number}")
    if doubt:
        raise UnjudgedError(doubt)


@RULES.rule("label-overlap", WARNING, HudHelp.TAG)
def label_overlap(item: Item) -> Iterator[Fault]:
    words, fits = _labels(item)
    for number, fit in fits.items():
        for other, pixels in fit.shared.items():
            message = f"'{words[number]}' shares {pixels} px with label {other}, '{words[other]}'"
            address = f"{item.instance.address}/{number}"
            yield Fault(f"{message}; move or shorten one", address=address, amount=pixels)


@RULES.rule("label-cut", WARNING, HudHelp.TAG)
def label_cut(item: Item) -> Iterator[Fault]:
    words, fits = _labels(item)
    for number, (excess, _) in fits.items():
        if excess:
            message = f"'{words[number]}' reaches {past_edges(excess)} of a 640x480 screen"
            address, amount = f"{item.instance.address}/{number}", sum(excess.values())
            yield Fault(f"{message}; move or shorten it", address=address, amount=amount)


def _labels(item: Item) -> tuple[dict[int, str], dict[int, LabelFit]]:
    if not (isinstance(hud := item.template, HudHelp) and hud.count):
        return {}, {}
    screen, show = set_hud(hud, item.source.stage, item.release), item.release.encoding.show
    if screen.doubt:
        raise UnjudgedError(screen.doubt)
    return {block.number: show(block.layout.data) for block in screen.blocks}, label_fits(screen)


def in_each_place(text: OniText, stage: Stage) -> list[OniText]:
    """A menu's entry once for each popup that names the menu; any other text as it is."""
    if isinstance(text.place, InPopup):
        with suppress(OniError):  # its own box then says what is wrong
            return [replace(text, place=popup) for popup in text.place.popups(stage)] or [text]
    return [text]


def is_idle_menu(instance: Instance, source: OniSource) -> bool:
    """A menu of the game's that no popup names. A mod's may be meant for a dialog not at hand."""
    if instance.tag == Menu.TAG and source.stack.has_game and not source.is_mod(instance.file):
        with suppress(OniError):
            return not source.stage.popups_naming(instance.name or "")
    return False


def may_be_unseen(instance: Instance, stage: Stage) -> bool:
    """A dialog that the game is not known to open, or a menu that only such dialogs show."""
    with suppress(OniError):
        if instance.tag == Dialog.TAG:
            return not instance.read(Dialog).is_opened
        if instance.tag == Menu.TAG and (popups := stage.popups_naming(instance.name or "")):
            return not any(dialog.is_opened for dialog, _, _ in popups)
    return False
