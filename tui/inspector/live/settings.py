"""The live box's settings, as a row of controls."""

from collections.abc import Callable

from textual import events

from tui.drawing.look import Look
from tui.drawing.rows import Row, muted, width_of
from tui.inspector.live.typesetter import Setting
from tui.inspector.widgets.rows import Rows


class SettingsBar(Rows):
    """The settings, of which one is chosen."""

    has_scrollbar = False

    def __init__(self, look: Look, settings: Callable[[], list[Setting]]) -> None:
        super().__init__(look, self._controls, framed=False)
        self._settings = settings
        self._chosen = 0
        self._places: list[tuple[int, range]] = []  # the row and the columns of each value

    @property
    def is_active(self) -> bool:
        return True

    def choose(self, step: int) -> None:
        self._chosen = (self._chosen + step) % len(self._settings())

    def action_change(self, step: int) -> None:
        settings = self._settings()
        settings[self._chosen % len(settings)].change(step)

    async def on_click(self, event: events.Click) -> None:
        """Its left arrow lowers a setting, and the rest of it raises it."""
        x, y = self.row_at(event) or (-1, -1)
        for index, (line, columns) in enumerate(self._places):
            if y == line and x in columns:
                self._chosen = index
                await self.app.run_action(f"change({-1 if x < columns.start + 2 else 1})", self)

    def _controls(self, width: int, height: int) -> list[Row]:
        rows: list[Row] = [[]]
        self._places = []
        for index, (name, value, _) in enumerate(self._settings()):
            control = [
                muted(f"{name} "),
                (f"‹{value}›", "cursor" if index == self._chosen else "resting"),
            ]
            if rows[-1] and width_of(rows[-1] + control) + 2 > width:
                rows.append([])
            rows[-1] += [("  " if rows[-1] else "", ""), *control]
            end = width_of(rows[-1])
            self._places.append((len(rows) - 1, range(end - width_of(control[1:]), end)))
        if len(rows) != height:
            self.styles.height = len(rows)
        return rows
