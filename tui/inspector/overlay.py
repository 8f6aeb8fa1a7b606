"""Real pixels, laid over the picture panes once Textual has written their blank cells."""

from __future__ import annotations

import time
from collections.abc import Sequence
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

from textual.geometry import Region
from textual.timer import Timer

from tui.drawing.look import Look
from tui.graphics.abilities import Mode
from tui.graphics.kitty import deletion, kitty, picture_ids
from tui.inspector.internals import TerminalApp
from tui.inspector.widgets.picture import Picture

if TYPE_CHECKING:
    from oni.typeset.surface import Pixels

# A held key repeats every 30 ms or so, and only the picture that it stops on is worth sending.
_AFTER_A_KEY, _AFTER_A_REPEAT, _REPEAT = 0.04, 0.12, 0.06


class Placed(NamedTuple):
    """A picture that is on the terminal."""

    number: int
    mode: Mode
    cells: Region
    size: tuple[int, int]  # in pixels
    state: object  # None once text has been written over it
    pixels: Pixels  # of the picture with that id; a kitty patch lies over them


class Overlay:
    """Keeps the terminal's pictures in step with the panes that are in sight."""

    def __init__(self, app: TerminalApp, look: Look) -> None:
        self._app, self._look, self._write = app, look, app.write
        self._placed: dict[Picture, Placed] = {}
        self._numbers = picture_ids()
        self._last_key, self._is_repeating = 0.0, False
        self._timer: Timer | None = None

    def note_key(self) -> None:
        """Note the time of a key, to tell one that is held down."""
        now = time.monotonic()
        self._last_key, self._is_repeating = now, now - self._last_key < _REPEAT

    def written(self, regions: Sequence[Region]) -> None:
        """Note that Textual has written these cells, and so has erased any sixels there."""
        for pane, placed in list(self._placed.items()):
            # It writes a row from a widget's left edge, wherever in the widget the change is.
            reach = placed.cells.grow((0, max(0, pane.region.right - placed.cells.right), 0, 0))
            if placed.mode is Mode.SIXEL and any(reach.overlaps(each) for each in regions):
                self._placed[pane] = placed._replace(state=None)
        if regions and self._placed:
            self._update_after(0)

    def clear(self) -> None:
        for pane in list(self._placed):
            self._remove(pane)

    def update(self) -> None:
        """Send the pictures that are in sight and have changed, and remove the others."""
        if not (self._look.mode.is_graphic or self._placed) or self._app.is_in_batch:
            return
        panes = (each for each in self._app.widgets_in_sight() if isinstance(each, Picture))
        wanted = {pane: area for pane in panes if (area := self._free_area(pane))}
        for pane in self._placed.keys() - wanted.keys():
            self._remove(pane)
        for pane, area in wanted.items():
            state = pane.viewport.state, area, self._look.mode
            if pane in self._placed and self._placed[pane].state == state:
                continue
            if (wait := self._due(pane) - time.monotonic()) <= 0:
                self._place(pane, area, state)
                continue
            if self._is_repeating and not pane.follows_typing:
                self._remove(pane)  # it is no longer the selection's
            self._update_after(wait)

    def _update_after(self, seconds: float) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = self._app.set_timer(max(seconds, 0.001), self.update)

    def _due(self, pane: Picture) -> float:
        if self._is_repeating:
            return self._last_key + _AFTER_A_REPEAT
        return 0 if pane.follows_typing else self._last_key + _AFTER_A_KEY

    def _free_area(self, pane: Picture) -> Region | None:
        """Return a pane's cells, but never the screen's last row, where a sixel would scroll."""
        if not (pane.is_attached and pane.screen is self._app.screen and pane.wants_overlay):
            return None
        area = pane.content_region
        bottom = min(area.bottom, self._app.size.height - 1)
        return area._replace(height=bottom - area.y) if bottom > area.y else None

    def _place(self, pane: Picture, area: Region, state: object) -> None:
        from tui.graphics.sixel import sixel

        mode, (cell_width, cell_height) = self._look.mode, self._look.terminal.cell or (1, 1)
        pixels = pane.viewport.seen()[: area.height * cell_height, : area.width * cell_width]
        height, width = pixels.shape[:2]
        cells = Region(area.x, area.y, ceil(width / cell_width), ceil(height / cell_height))
        old = self._placed.get(pane)
        is_in_place = (
            old and old.state and (old.mode, old.cells, old.size) == (mode, cells, (width, height))
        )
        if old and is_in_place and pane.follows_typing and self._patch(old, pixels, cell_height):
            kept = old.pixels if mode is Mode.KITTY else pixels
            self._placed[pane] = old._replace(state=state, pixels=kept)
            return
        if old and old.mode is not mode:
            self._remove(pane)
        number = old.number if old else 2 * next(self._numbers)  # the next id is its patch's
        image = (
            deletion(number + 1) + kitty(pixels, number) if mode is Mode.KITTY else sixel(pixels)
        )
        # The new sixel may not cover all of the old, and wiping one that it does would flicker.
        is_covered = old is None or (old.size[0] <= width and old.size[1] <= height)
        wipe = (
            pane.blanks(old.cells.intersection(area))
            if old and mode is Mode.SIXEL and not is_covered
            else ""
        )
        self._write(f"\x1b7{wipe}\x1b[{area.y + 1};{area.x + 1}H{image}\x1b8")
        self._placed[pane] = Placed(number, mode, cells, (width, height), state, pixels)

    def _patch(self, old: Placed, pixels: Pixels, cell_height: int) -> bool:
        """Send only the rows of cells that differ, and return False if most of them do."""
        from tui.graphics.sixel import sixel

        (changed,) = (old.pixels != pixels).reshape(len(pixels), -1).any(axis=1).nonzero()
        first, last = (changed[[0, -1]] // cell_height).tolist() if changed.size else (0, 0)
        band = pixels[first * cell_height : (last + 1) * cell_height]
        if 2 * len(band) > len(pixels):
            return False
        image = kitty(band, old.number + 1) if old.mode is Mode.KITTY else sixel(band)
        self._write(f"\x1b7\x1b[{old.cells.y + first + 1};{old.cells.x + 1}H{image}\x1b8")
        return True

    def _remove(self, pane: Picture) -> None:
        if (placed := self._placed.pop(pane, None)) is None:
            return
        if placed.mode is Mode.KITTY:
            self._write(deletion(placed.number) + deletion(placed.number + 1))
        elif pane.is_attached:
            pane.refresh()
