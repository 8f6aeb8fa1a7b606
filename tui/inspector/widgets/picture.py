"""The one pane that shows pixels, with keys to pan and zoom."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from textual import events
from textual.binding import BindingType

from oni.errors import OniError
from tui.drawing.look import Look
from tui.drawing.rows import Row, row, wrap
from tui.inspector.keys import Key
from tui.inspector.model.viewport import Spot, Viewport, Zoom
from tui.inspector.widgets.rows import Rows
from tui.remedies import with_keys

if TYPE_CHECKING:
    from oni.typeset.surface import Pixels


class Scene(NamedTuple):
    subject: object  # changes when the pixels do
    pixels: Callable[[], Pixels]
    follow: Spot | None = None  # what to keep in sight


class Picture(Rows, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        Key("left,h", "pan(-1, 0)", "pan", tooltip="pan"),
        Key("right,l", "pan(1, 0)", "pan"),
        Key("up,k", "pan(0, -1)", "pan"),
        Key("down,j", "pan(0, 1)", "pan"),
        Key("+,=", "zoom_by(1)", "zoom", tooltip="zoom in"),
        Key("-", "zoom_by(-1)", "zoom", tooltip="zoom out"),
        Key("1", "zoom_to(1)", "1:1", tooltip="show one pixel as one"),
        Key("0", "zoom_to('fit')", "fit", tooltip="show the whole picture"),
    ]

    def __init__(
        self,
        look: Look,
        scene: Callable[[], Scene],
        title: str = "Pixels",
        zoom: Zoom = "fit",
        *,
        checkered: bool = False,
        framed: bool = True,
    ) -> None:
        super().__init__(look, self._blocks, title, framed=framed)
        self._scene, self._caption = scene, title
        self.viewport = Viewport(look, zoom, checkered=checkered)

    def _blocks(self, width: int, height: int) -> list[Row]:
        try:
            subject, pixels, follow = self._scene()
            rows = self.viewport.draw(subject, pixels, width, height, follow)
        except OniError as error:
            return wrap(row((f"no pixels: {with_keys(str(error))}", "muted")), width)
        self.set_title(f"{self._caption}, at {self.viewport.scale}")
        return rows

    def action_pan(self, across: int, down: int) -> None:
        self.viewport.pan(across, down)
        self.redraw()

    def action_zoom_by(self, change: int) -> None:
        self.viewport.zoom_by(change)
        self.redraw()

    def action_zoom_to(self, zoom: Zoom) -> None:
        self.viewport.zoom = zoom
        self.redraw()

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.action_pan(*((1, 0) if event.shift else (0, 1)))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.action_pan(*((-1, 0) if event.shift else (0, -1)))
