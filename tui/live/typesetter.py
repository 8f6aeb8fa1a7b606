"""What the live box asks of a game's rules."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeVar

from tui.drawing.rows import Row
from tui.views.base import Seed
from tui.widgets.viewport import Spot

if TYPE_CHECKING:
    from oni.typeset.surface import Pixels

T = TypeVar("T")


class Setting(NamedTuple):
    name: str
    value: str
    change: Callable[[int], object]  # by +1 or -1


class Proof(NamedTuple):
    """A text as the game sets it."""

    remarks: list[Row]
    lines: list[Row]
    picture: Callable[[], Pixels] | None
    subject: object = None  # changes when the picture does
    caret: Spot | None = None
    caret_row: int = 0  # among the lines
    verdict_rows: int = 0  # how many of the last lines sum them up


class Typesetter(Protocol):
    sample: str

    def take(self, seed: Seed) -> None: ...
    def settings(self) -> list[Setting]: ...
    def proof(self, data: bytes, caret: int, width: int) -> Proof: ...


def stepped(options: Sequence[T], current: T, step: int) -> T:
    """The next or the previous option, round the ends."""
    if current not in options:
        return options[0] if options else current
    return options[(options.index(current) + step) % len(options)]
