"""What the player sees at an address that is not a page: a text, a dialog, a menu or the HUD."""

from typing import NamedTuple

from oni import templates
from oni.container.instance import Instance
from oni.container.template import Template
from oni.encoding.releases import Release
from oni.errors import NotFoundError
from oni.query.locate import target_in
from oni.templates.dialogs import Dialog, Menu
from oni.templates.strings import HudHelp
from oni.texts import OniText, texts_of
from oni.typeset.boxes import Stage
from oni.typeset.dialogs import SetDialog, set_dialog
from oni.typeset.panels import Panel, set_alone, set_hud


class Showing(NamedTuple):
    """The panels that the player sees at an address."""

    address: str
    panels: list[Panel]
    dialog: SetDialog | None = None  # if the panels have their places in one


def showing(owner: Instance, parts: list[str], stage: Stage, release: Release) -> Showing:
    """Lay out what an address names: a text in its box, a whole dialog or menu, or the HUD."""

    def alone(text: OniText) -> list[Panel]:
        return set_alone(text.data, text.box(stage), release)

    template, text = templates.read(owner), target_in(owner, parts).text
    if isinstance(template, HudHelp):
        return Showing(owner.address, [set_hud(template, stage, release)])
    if isinstance(text, OniText):
        return Showing(text.address, alone(text))
    if isinstance(template, Dialog):
        dialog = set_dialog(template, stage, release)
        return Showing(owner.address, dialog.panels, dialog)
    if not (texts := texts_of(owner)):
        raise NotFoundError(f"{owner.address} is a {owner.tag}, which has no pages or texts")
    if isinstance(template, Menu):
        return Showing(owner.address, [alone(x)[0]._replace(name=x.address) for x in texts])
    if texts[1:]:
        raise NotFoundError(f"{owner.address} has many texts; name one, as in {texts[0].address}")
    return Showing(texts[0].address, alone(texts[0]))


def shows_all_at_once(template: Template | None) -> bool:
    """Return whether all of an instance's texts are in one picture."""
    return isinstance(template, HudHelp | Dialog | Menu)
