"""A texture, or the nine parts that are cut from one."""

from __future__ import annotations

from typing import TYPE_CHECKING

from oni.templates.pictures import NinePart, Texture
from tui.drawing.rows import Row, muted, row, rule
from tui.keys import Key
from tui.views.base import Export, Host, png_export
from tui.views.stored import InstanceView
from tui.widgets.viewport import Viewport

if TYPE_CHECKING:
    from oni.typeset.surface import Pixels


class PictureView(InstanceView):
    def __init__(self, host: Host, picture: Texture | NinePart) -> None:
        super().__init__(host, picture.origin)
        self._picture = picture
        self._viewport = Viewport(self.session.look, checkered=True)

    def _pixels(self) -> Pixels:
        from oni.typeset.textures import parts_apart, texture_pixels

        picture = self._picture
        return texture_pixels(picture) if isinstance(picture, Texture) else parts_apart(picture)

    def _facts(self) -> list[Row]:
        picture = self._picture
        if isinstance(picture, Texture):
            mips = "; mip levels follow" if picture.has_mip_levels else ""
            return [
                row(
                    f"{picture.width}x{picture.height}, {picture.type_name}",
                    muted(f" (type {picture.type}){mips}"),
                )
            ]
        texture, parts = picture.texture.target(), picture.parts()
        absent = f"{picture.texture.name or 'no texture'}, which is not at hand"
        rows = [
            row(muted("cut from "), (texture.address, "accent") if texture else (absent, "warning"))
        ]
        for line in range(3):
            cells: Row = []
            for number in range(line, 9, 3):
                left, top, right, bottom = parts.get(number, (0, 0, 0, 0))
                place = (
                    f"{right - left}x{bottom - top}@{left},{top}" if number in parts else "unused"
                )
                cells += [muted(f"{number} "), (place.ljust(14), "")]
            rows.append(cells)
        return rows

    def body(self, width: int, height: int) -> list[Row]:
        facts = self._facts()
        pixels = self._viewport.draw(None, self._pixels, width, height - len(facts) - 1)
        return [*facts, rule([muted(f"at {self._viewport.scale}")], width), *pixels]

    def keys(self) -> list[Key]:
        return self._viewport.keys()

    def exports(self) -> list[Export]:
        return [png_export("picture", self._pixels)]
