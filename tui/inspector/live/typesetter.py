"""What the live box asks of a game's rules."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple, Protocol

from oni.encoding.code_pages import Encoding
from tui.drawing.rows import Ink, Row
from tui.inspector.model.exports import InitialText
from tui.inspector.model.viewport import Scene

if TYPE_CHECKING:
    from oni.typeset.surface import Pixels


class Setting(NamedTuple):
    """Something that the user can step through."""

    name: str
    value: str
    change: Callable[[int], object]  # by +1 or -1
    hint: str = ""  # shown while it is chosen


class Proof(NamedTuple):
    """A text as the game sets it."""

    summary: list[Row]  # which stays in sight above the lines
    lines: list[Row]
    problems: list[Row]
    caret_row: int = 0  # among the lines
    picture: Callable[[], Pixels] | None = None  # as the player sees it
    scene: Scene | None = None  # the same, with the cursor's place lit


class Typesetter(Protocol):
    """One game's rules for laying out a text, with the settings that the user has chosen."""

    sample: str

    @property
    def encoding(self) -> Encoding: ...

    def take(self, initial: InitialText) -> None:
        """Take the font and the box of a selected text, or a selected font."""

    def reread(self) -> None:
        """Follow the sources, which have been opened again."""

    def settings(self) -> list[Setting]:
        """Return its settings, with those that most people change first."""

    def set_width(self, pixels: int) -> None:
        """Make the box so wide, or raise if the game has no say in that."""

    def legend(self) -> list[Row]:
        """Return short notes on where lines break and how words are coloured."""

    def inks(self, typed: str) -> Iterator[tuple[range, Ink]]:
        """Yield the characters of a typed text that are colour codes or are coloured by one."""

    def proof(self, data: bytes, caret: int, width: int) -> Proof:
        """Return a text laid out, as rows of a width. `caret` is the offset of the cursor."""

    def reproductions(self, data: bytes) -> dict[str, str]:
        """Return the layout in the forms in which a porter can take it away."""
