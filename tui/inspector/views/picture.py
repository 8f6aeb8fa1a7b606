"""A texture, the nine parts that are cut from one, or a large picture that is tiled with them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from textual.app import ComposeResult

from oni import templates
from oni.query.locate import Target
from oni.templates.pictures import BigPicture, NinePart, Texture
from tui.inspector.model.exports import Export, png_export
from tui.inspector.model.session import Session
from tui.inspector.model.viewport import Scene
from tui.inspector.views.base import InstanceView
from tui.inspector.widgets.picture import Picture

if TYPE_CHECKING:
    from oni.typeset.surface import Pixels


class PictureView(InstanceView):
    """A picture's pixels, to pan and zoom."""

    SHOWS = Texture, NinePart, BigPicture

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._pane = Picture(
            session.look, lambda: Scene(self.instance, self._pixels), checkered=True
        )
        self._pane.can_focus = True

    def compose(self) -> ComposeResult:
        yield self._pane

    def show(self, subject: Target) -> None:
        super().show(subject)
        self._pane.viewport.zoom = "best" if self.session.look.mode.is_graphic else "whole"
        self._picture = templates.read(self.instance)
        if self._picture:
            self._picture.require_readable()

    def _pixels(self) -> Pixels:
        from oni.typeset.textures import picture_pixels

        assert isinstance(self._picture, Texture | NinePart | BigPicture)
        return picture_pixels(self._picture)

    def metrics(self) -> dict[str, str]:
        if isinstance(picture := self._picture, NinePart):
            texture = picture.texture.target()
            own = {"cut from": texture.address if texture else "no texture at hand"}
            for number, (left, top, right, bottom) in picture.parts().items():
                own[f"part {number}"] = f"{right - left}x{bottom - top}@{left},{top}"
        elif isinstance(picture, BigPicture):
            due = len(picture.corners)
            found = sum(link.target() is not None for link in picture.tiles[:due])
            own = {"pixels": f"{picture.width}x{picture.height}", "tiles": f"{found} of {due}"}
        else:
            picture = self.instance.read(Texture)
            own = {"pixels": f"{picture.width}x{picture.height}", "type": picture.type_name}
            own["mip levels"] = "yes" if picture.has_mip_levels else "no"
        return own | super().metrics()

    def exports(self) -> list[Export]:
        return [png_export("picture", self._pixels)]
