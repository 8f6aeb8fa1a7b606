"""A window on a picture, which pans and zooms."""

from __future__ import annotations

from collections.abc import Callable
from math import ceil
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from oni.typeset.surface import Pixels

# n magnifies n times and -n shrinks n times. `best` is the largest that fits, but never shrinks.
Zoom = int | Literal["best", "whole"]
Spot = tuple[int, int, int, int]  # x, y, width and height in the picture
_MOST_MAGNIFIED = 8


class Scene(NamedTuple):
    """A picture that is drawn only when it is needed, with the part that matters most."""

    subject: object  # changes when the pixels do
    pixels: Callable[[], Pixels]
    follow: Spot | None = None  # what to keep in sight
    is_small_print: bool = False  # which block characters can show only when magnified


class Viewport:
    """The part of a scene that a pane shows, and its zoom."""

    def __init__(self, zoom: Zoom = "best", *, checkered: bool = False) -> None:
        self.zoom = zoom
        self.state: object = None  # changes when what is seen does
        self._checkered = checkered
        self._subject: object = None
        self._scaled: dict[int, Pixels] = {}  # by how many times it is shrunk
        self._left = self._top = 0  # in the picture's pixels
        self._followed: Spot | None = None
        self._is_panned = False
        self._step = 1  # the zoom as last aimed
        self._room = self._seen = 1, 1  # the window's size, and how much of the picture it shows

    @property
    def scale(self) -> str:
        height, width = self._scaled[1].shape[:2]
        part = ", a part" if width > self._seen[0] or height > self._seen[1] else ""
        return (f"{self._step}:1" if self._step > 0 else f"1:{-self._step}") + part

    def pan(self, across: int, down: int) -> None:
        self._is_panned = True
        self._left += across * ceil(self._seen[0] / 3)
        self._top += down * ceil(self._seen[1] / 3)
        if self._scaled:
            self._place(self._followed)

    def zoom_by(self, change: int) -> None:
        step = (self.zoom if isinstance(self.zoom, int) else self._step) + change
        self.zoom = max(-64, min({0: -2, -1: 1}.get(step, step), _MOST_MAGNIFIED))

    def aim(self, scene: Scene, room: tuple[int, int], least: int = 1) -> None:
        """Fit a scene into a room of pixels. It is drawn only if its subject has changed."""
        from tui.drawing.pixels import flattened

        if scene.subject != self._subject or not self._scaled:
            self._scaled = {1: flattened(scene.pixels(), checkered=self._checkered)}
            self._subject, self._is_panned = scene.subject, False
            self._left = self._top = 0
        self._room, self._step = room, self._resolved(room, least)
        grow, shrink = max(1, self._step), max(1, -self._step)
        self._seen = room[0] // grow * shrink, room[1] // grow * shrink
        self._place(scene.follow)
        self.state = scene.subject, self._left, self._top, self._step, room

    def seen(self) -> Pixels:
        """Return what is in sight, as RGB that is no larger than the room."""
        from tui.drawing.pixels import magnified, shrunk

        grow, shrink = max(1, self._step), max(1, -self._step)
        if shrink not in self._scaled:
            self._scaled[shrink] = shrunk(self._scaled[1], shrink)
        part = self._scaled[shrink][self._top // shrink :, self._left // shrink :]
        part = part[: ceil(self._room[1] / grow), : ceil(self._room[0] / grow)]
        return magnified(part, grow)[: self._room[1], : self._room[0]]

    def _resolved(self, room: tuple[int, int], least: int) -> int:
        if isinstance(self.zoom, int):
            return self.zoom
        height, width = self._scaled[1].shape[:2]
        fitting = min(room[0] // width, room[1] // height, _MOST_MAGNIFIED)
        if self.zoom == "best":
            return max(fitting, least)
        return fitting or -ceil(max(width / room[0], height / room[1]))

    def _place(self, follow: Spot | None) -> None:
        if follow != self._followed:
            self._followed, self._is_panned = follow, False
        if follow and not self._is_panned:
            x, y, width, height = follow
            self._left = _edge_for(x, width, self._seen[0])
            self._top = _edge_for(y, height, self._seen[1])
        height, width = self._scaled[1].shape[:2]
        self._left = max(0, min(self._left, width - self._seen[0]))
        self._top = max(0, min(self._top, height - self._seen[1]))


def _edge_for(start: int, size: int, seen: int) -> int:
    """Return where a window must start to show a span, in long steps so that it seldom moves."""
    step = max(1, (seen - size) * 3 // 4)
    return min(start, -(-(start + size - seen) // step) * step)
