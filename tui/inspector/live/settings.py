"""The live box's settings, as one row of controls."""

from collections.abc import Callable

from textual import events

from tui.drawing.look import Look
from tui.drawing.rows import Row, muted, width_of
from tui.inspector.live.typesetter import Setting
from tui.inspector.widgets.rows import Rows

_MORE = muted("   more ›")
_GAP = "   ", ""


class SettingsBar(Rows):
    """Shows the chosen setting with as many of its neighbours as fit."""

    has_scrollbar = False

    def __init__(self, look: Look, settings: Callable[[], list[Setting]]) -> None:
        super().__init__(look, self._controls, framed=False)
        self._settings = settings
        self._chosen = 0
        self._places: dict[int, range] = {}  # the columns of each value in sight, by its index

    @property
    def is_active(self) -> bool:
        return True

    def choose(self, step: int) -> None:
        self._chosen = (self._chosen + step) % len(self._settings())

    def action_change(self, step: int) -> None:
        settings = self._settings()
        settings[self._chosen % len(settings)].change(step)

    async def on_click(self, event: events.Click) -> None:
        """Lower a setting by its left arrow, and raise it by the rest. Past them all are more."""
        for index, columns in self._places.items():
            if event.x in columns:
                self._chosen = index
                await self.app.run_action(
                    f"change({-1 if event.x < columns.start + 2 else 1})", self
                )
        if self._places and event.x > self._places[last := max(self._places)].stop:
            self.choose(last + 1 - self._chosen)

    def _controls(self, width: int, height: int) -> list[Row]:
        settings, line = self._settings(), Row()
        self._places, chosen = {}, self._chosen % len(settings)
        for index, (name, value, *_) in enumerate(settings):
            control: Row = [
                muted(f"{name} "),
                (f"‹{value}›", "cursor" if index == chosen else "resting"),
            ]
            if line and width_of([*line, _GAP, *control, _MORE]) > width:
                if index > chosen:
                    break
                line, self._places = [], {}
            line += [_GAP, *control] if line else control
            self._places[index] = range(width_of(line) - width_of(control[1:]), width_of(line))
        if hint := settings[chosen].hint:
            return [[*line, muted(f" {hint}")]]
        return [[*line, _MORE] if len(self._places) < len(settings) else line]
