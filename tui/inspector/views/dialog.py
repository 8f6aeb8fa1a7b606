"""A dialog's titles, over a picture of all its items in their places."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from textual.geometry import Size

from oni.encoding.releases import Release
from oni.errors import OniError
from oni.query.locate import Target
from oni.templates.dialogs import Dialog
from oni.texts import OniText
from oni.typeset.dialogs import SetDialog, SetItem, set_dialog
from oni.typeset.ink import around, ink_by_line
from oni.typeset.menus import InItem
from oni.typeset.state import NoFontError
from tui.inspector.model.caching import keep_last
from tui.inspector.model.viewport import Scene, Spot
from tui.inspector.views.texts import TextListView

if TYPE_CHECKING:
    from oni.typeset.surface import Pixels


class DialogView(TextListView):
    """The texts of a dialog, with a picture of the whole of it."""

    SHOWS = (Dialog,)
    picture_share = 1

    def show(self, subject: Target) -> None:
        super().show(subject)
        self._dialog = self.owner.read(Dialog)

    def _shown(self) -> SetDialog:
        return self._set(self._dialog, self.session.release)

    @keep_last
    def _set(self, dialog: Dialog, release: Release) -> SetDialog:
        return set_dialog(dialog, self.session.oni.stage, release)

    @property
    def _chosen(self) -> int | None:
        site = self.text and self.text.place
        return site.number if isinstance(site, InItem) else None

    def label_of(self, text: OniText) -> str:
        return f"{super().label_of(text):>2} {text.place}"

    def enclosing(self) -> list[str]:
        """Return also the popups and their entries, which have no rows for their problems."""
        popups = [at for at, item in enumerate(self._dialog.items, 1) if item.menu_name]
        addresses = [f"{self.owner.address}/{number}" for number in popups]
        with suppress(OniError):
            items = (each for each in self._shown().items if not each.item.has_text)
            addresses += (panel.name for item in items for panel in item.panels)
        return [*super().enclosing(), *dict.fromkeys(addresses)]

    def picture_size(self) -> Size:
        return Size(max(1, self._dialog.width), max(1, self._dialog.height))

    def scene(self) -> Scene:
        release = self.session.release
        if release.doubt:
            raise NoFontError(release.doubt)
        spot = _spot(self._shown().items[self._chosen - 1]) if self._chosen else None
        return Scene((self.owner, self._chosen, release), self.drawn, spot)

    def drawn(self) -> Pixels:
        from oni.typeset.draw_dialog import draw_dialog

        return draw_dialog(self._shown(), self.session.oni.colours, self._chosen)

    def metrics(self) -> dict[str, str]:
        dialog = self._dialog
        own = {"dialog id": str(dialog.id), "pixels": f"{dialog.width}x{dialog.height}"}
        own["items"] = str(dialog.count)
        with suppress(OniError):
            if cut := [str(each.number) for each in self._shown().items if each.is_cut]:
                own["cut"] = f"{'items' if cut[1:] else 'item'} {', '.join(cut)}"
        return super().metrics() | own


def _spot(shown: SetItem) -> Spot:
    """Return where an item's ink is, since in a wide item that can be far from the left edge."""
    place = shown.place
    blocks = (block for panel in shown.panels for block in panel.blocks)
    lines = (x for each in blocks for x in ink_by_line(each.layout, each.x, each.baseline).values())
    if ink := around(lines):
        place = ink.moved(place.left, place.top).within(place)
    return place.left, place.top, place.width, place.height
