"""The one pane that shows pixels, with keys to pan and zoom."""

from __future__ import annotations

from collections.abc import Callable
from math import ceil
from typing import ClassVar

from textual import events
from textual.binding import BindingType
from textual.geometry import Region, Size
from textual.strip import Strip

from oni.errors import OniError
from tui.drawing.look import Look
from tui.drawing.rows import Row, row, wrap
from tui.graphics.abilities import Mode
from tui.inspector.keys import Key
from tui.inspector.model.caching import keep_last
from tui.inspector.model.viewport import Scene, Viewport, Zoom
from tui.inspector.widgets.rows import Rows
from tui.remedies import with_keys

MOST_PIXELS = 1000  # a side; xterm draws nothing that is larger


class Picture(Rows, inherit_bindings=False):
    """Shows a scene in block characters, or leaves its cells blank for the overlay's pixels."""

    has_scrollbar = False

    BINDINGS: ClassVar[list[BindingType]] = [
        Key("left,h", "pan(-1, 0)", "pan", tooltip="pan"),
        Key("right,l", "pan(1, 0)", "pan"),
        Key("up,k", "pan(0, -1)", "pan"),
        Key("down,j", "pan(0, 1)", "pan"),
        Key("+,=", "zoom_by(1)", "zoom", tooltip="zoom in"),
        Key("-", "zoom_by(-1)", "zoom", tooltip="zoom out"),
        Key("1", "zoom_to(1)", "1:1", tooltip="show one pixel as one"),
        Key("0", "zoom_to('whole')", "whole", tooltip="show the whole picture"),
    ]

    def __init__(
        self,
        look: Look,
        scene: Callable[[], Scene],
        title: str = "Pixels",
        zoom: Zoom = "best",
        *,
        checkered: bool = False,
        framed: bool = True,
        follows_typing: bool = False,
    ) -> None:
        super().__init__(look, self._cells, title, framed=framed)
        self.viewport = Viewport(zoom, checkered=checkered)
        self.follows_typing = follows_typing  # if so, it is sent without waiting for more keys
        self._scene, self._caption = scene, title
        self._has_pixels = False

    def rows_for(self, picture: Size, room: Size) -> int:
        """Return how high it should be, with its border, at the largest zoom that fits the room."""
        if not (self.look.mode.is_graphic and (cell := self.look.terminal.cell)):
            return room.height
        across = (room.width - 2) * cell[0] // max(1, picture.width)
        zoom = max(1, min(across, (room.height - 2) * cell[1] // max(1, picture.height)))
        return min(room.height, 2 + ceil(zoom * picture.height / cell[1]))

    def _cells(self, width: int, height: int) -> list[Row]:
        if self.look.is_asking:
            return []
        from tui.drawing.blocks import CELL

        mode, viewport = self.look.mode, self.viewport
        cell = (mode.is_graphic and self.look.terminal.cell) or CELL
        room = min(width * cell[0], MOST_PIXELS), min(height * cell[1], MOST_PIXELS)
        self._has_pixels = False
        try:
            scene = self._scene()
            viewport.aim(scene, room, 1 + (scene.is_small_print and not mode.is_graphic))
        except OniError as error:
            return wrap(row((f"no pixels: {with_keys(str(error))}", "muted")), width)
        self.set_title(f"{self._caption}, at {viewport.scale}")
        self._has_pixels = mode.is_graphic
        if mode.is_graphic:
            return []
        return self._blocks(viewport.state, mode)

    @keep_last
    def _blocks(self, seen: object, mode: Mode) -> list[Row]:
        from tui.drawing.blocks import blocks

        return blocks(self.viewport.seen(), mode, self.look.depth)

    @property
    def wants_overlay(self) -> bool:
        return self._has_pixels and self.look.mode.is_graphic

    def blanks(self, cells: Region) -> str:
        """Return what writes spaces over some cells, which is how a sixel is erased."""
        spaces = Strip.blank(cells.width, self.rich_style).render(self.app.console)
        return "".join(f"\x1b[{y + 1};{cells.x + 1}H{spaces}" for y in cells.line_range)

    def action_pan(self, across: int, down: int) -> None:
        self.viewport.pan(across, down)

    def action_zoom_by(self, change: int) -> None:
        self.viewport.zoom_by(change)

    def action_zoom_to(self, zoom: Zoom) -> None:
        self.viewport.zoom = zoom

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        event.prevent_default()
        self.action_pan(*((1, 0) if event.shift else (0, 1)))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        event.prevent_default()
        self.action_pan(*((-1, 0) if event.shift else (0, -1)))
