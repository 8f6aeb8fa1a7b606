"""A window on a picture, which pans and zooms."""

from collections.abc import Callable
from math import ceil
from typing import TYPE_CHECKING, Literal

from tui.drawing.look import Look
from tui.drawing.rows import Row

if TYPE_CHECKING:
    from oni.typeset.surface import Pixels

Zoom = int | Literal["fit", "width"]  # n magnifies n times, and -n shrinks n times
Spot = tuple[int, int, int, int]  # x, y, width and height in the picture
_MOST_MAGNIFIED, _MOST_MAGNIFIED_TO_FIT = 8, 4
_BLANK_ROWS = 3  # at the top of a line of text: the first to go when it does not fit


class Viewport:
    def __init__(self, look: Look, zoom: Zoom = "fit", *, checkered: bool = False) -> None:
        self.zoom = zoom
        self._look = look
        self._checkered = checkered
        self._subject: object = None
        self._scaled: dict[int, Pixels] = {}  # by how many times it is shrunk
        self._left = self._top = 0  # in the picture's pixels
        self._followed: Spot | None = None
        self._is_panned = False
        self._step = 1  # the zoom as last drawn
        self._seen = 1, 1  # how much of the picture that showed
        self._drawn: tuple[object, list[Row]] = None, []

    @property
    def scale(self) -> str:
        return f"{self._step}:1" if self._step > 0 else f"1:{-self._step}"

    def pan(self, across: int, down: int) -> None:
        self._is_panned = True
        self._left += across * ceil(self._seen[0] / 3)
        self._top += down * ceil(self._seen[1] / 3)

    def zoom_by(self, change: int) -> None:
        step = (self.zoom if isinstance(self.zoom, int) else self._step) + change
        self.zoom = max(-64, min({0: -2, -1: 1}.get(step, step), _MOST_MAGNIFIED))

    def draw(
        self,
        subject: object,
        picture: "Callable[[], Pixels]",
        width: int,
        height: int,
        follow: Spot | None = None,
    ) -> list[Row]:
        """`picture` is called again only when `subject` changes."""
        from tui.drawing import pixels

        if width < 2 or height < 1:
            return []
        if subject != self._subject or not self._scaled:
            self._scaled = {1: pixels.flattened(picture(), checkered=self._checkered)}
            self._subject, self._drawn = subject, (None, [])
        in_shades = self._look.pictures_in_shades
        room = (width // 2, height) if in_shades else (width, 2 * height)
        self._step = self._resolved(room)
        grow, shrink = max(1, self._step), max(1, -self._step)
        self._seen = ceil(room[0] / grow) * shrink, ceil(room[1] / grow) * shrink
        self._place(follow)
        state = self._left, self._top, self._step, room, in_shades, self._look.depth
        if state != self._drawn[0]:
            if shrink not in self._scaled:
                self._scaled[shrink] = pixels.shrunk(self._scaled[1], shrink)
            seen = self._scaled[shrink][ceil(self._top / shrink) :, ceil(self._left / shrink) :]
            seen = seen[: self._seen[1] // shrink, : self._seen[0] // shrink]
            seen = pixels.magnified(seen, grow)[: room[1], : room[0]]
            rows = pixels.shades(seen) if in_shades else pixels.half_blocks(seen, self._look.depth)
            self._drawn = state, rows
        return self._drawn[1]

    def _resolved(self, room: tuple[int, int]) -> int:
        if isinstance(self.zoom, int):
            return self.zoom
        height, width = self._scaled[1].shape[:2]
        excess = max(width / room[0], height / room[1] if self.zoom == "fit" else 0)
        return -ceil(excess) if excess > 1 else min(int(1 / excess), _MOST_MAGNIFIED_TO_FIT)

    def _place(self, follow: Spot | None) -> None:
        if follow != self._followed:
            self._followed, self._is_panned = follow, False
        if follow and not self._is_panned:
            x, y, width, height = follow
            # As far as it can go, so that the next moves repaint nothing.
            spare = max(0, self._seen[0] - width)
            if x < self._left:
                self._left = x - spare * 7 // 8
            elif x + width > self._left + self._seen[0]:
                self._left = x - spare // 8
            if y < self._top or y + height > self._top + self._seen[1]:
                self._top = y + max(0, min(height - self._seen[1], _BLANK_ROWS))
        height, width = self._scaled[1].shape[:2]
        self._left = max(0, min(self._left, width - self._seen[0]))
        self._top = max(0, min(self._top, height - self._seen[1]))
