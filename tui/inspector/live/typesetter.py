"""What the live box asks of a game's rules."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, Protocol

from oni.encoding.code_pages import Encoding
from tui.drawing.rows import Row
from tui.inspector.model.exports import InitialText
from tui.inspector.model.viewport import Spot

if TYPE_CHECKING:
    from oni.typeset.surface import Pixels


class Setting(NamedTuple):
    name: str
    value: str
    change: Callable[[int], object]  # by +1 or -1


class Proof(NamedTuple):
    """A text as the game sets it."""

    verdict: list[Row]  # with the remarks; it stays in sight
    lines: list[Row]
    picture: Callable[[], Pixels] | None
    subject: object = None  # changes when the picture does
    caret: Spot | None = None
    caret_row: int = 0  # among the lines


class Typesetter(Protocol):
    sample: str

    @property
    def encoding(self) -> Encoding: ...

    def take(self, initial: InitialText) -> None: ...
    def reread(self) -> None: ...
    def settings(self) -> list[Setting]: ...
    def proof(self, data: bytes, caret: int, width: int) -> Proof: ...
