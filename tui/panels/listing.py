"""A panel that is a list, with the selected item's details below it."""

from collections.abc import Sequence
from concurrent.futures import wait
from typing import Any, Generic, TypeVar

from tui.drawing.rows import Row, muted, row, rule
from tui.jobs import Job
from tui.keys import Key
from tui.views.base import Host, View, progress_row
from tui.widgets.scroller import Picker

T = TypeVar("T")
_PATIENCE = 1.0  # seconds that an Enter typed ahead of the results waits for them


class Listing(View, Generic[T]):
    verb = "go"
    nothing = "nothing"
    detail_rows = 0

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.cursor = Picker(lambda: len(self.items()))

    def job(self) -> Job[Any] | None:
        """The work that the items wait for."""
        return None

    def items(self) -> Sequence[T]:
        raise NotImplementedError

    def item_row(self, item: T, width: int) -> Row:
        raise NotImplementedError

    def choose(self, item: T) -> None:
        raise NotImplementedError

    def heading(self, width: int) -> list[Row]:
        return []

    def details(self, item: T, width: int, height: int) -> list[Row]:
        return []

    @property
    def selected(self) -> T | None:
        items = self.items()
        return items[self.cursor.index] if items else None

    def restart(self) -> None:
        self.cursor.index = 0

    def keys(self) -> list[Key]:
        keys = [
            Key("enter", self._enter, self.verb, self.verb),
            *self.cursor.keys(letters=not self.editor),
        ]
        return keys + (self.editor.keys() if self.editor else [])

    def _enter(self) -> None:
        if job := self.job():
            wait([job.future], _PATIENCE)
        if (item := self.selected) is not None:
            self.choose(item)

    def draw(self, width: int, height: int) -> list[Row]:
        rows, job, items = self.heading(width), self.job(), self.items()
        if job and not job.future.done():
            return [*rows, progress_row("reading", job), row(muted("Esc leaves it working"))]
        if not items:
            return [*rows, row(muted(self.nothing))]
        room = height - len(rows)
        for_list = min(len(items), max(room // 3, room - self.detail_rows))
        listed = self.cursor.draw(
            lambda index, room: self.item_row(items[index], room), width, for_list
        )
        details = self.details(items[self.cursor.index], width, room - for_list - 1)
        return [*rows, *listed, *([rule([], width), *details] if details else [])]
