"""The base of each tag's class: its fields, and what the game does with its instances."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Flag, auto
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from oni.base import limits
from oni.base.records import Record
from oni.fonts.model import Glyph

if TYPE_CHECKING:
    from oni.container.instance import Instance


class Trait(Flag):
    """What the game does with the instances of a tag. Every list of tags is derived from these."""

    NONE = 0
    PART = auto()  # it is reached by a link from another instance, and usually has no name
    SHARED = auto()  # the texts of other instances can depend on it
    PICTURE = auto()
    NOT_DRAWN = auto()  # its texts are for the program, and no player sees them
    ASKED_FOR_BY_NAME = auto()  # so the letter case of its name matters
    NUMBERED = auto()  # the game takes the first instance with the `number_asked_for`
    GATHERED = auto()  # the game takes it from every file, so a second copy is shown as well
    ALWAYS_SHOWN = auto()  # the executable shows it without a script asking for it


class Fact(NamedTuple):
    """A value that diff compares, and that does not depend on how the instance was packed."""

    part: str  # of the address, under the instance or font
    what: str
    value: str | bytes | Glyph
    is_drawn: bool = False


class Template(Record):
    """The fields and traits of one tag. A subclass overrides what its fields alone do not tell."""

    TAG: ClassVar[str]
    TITLE: ClassVar[str]  # the heading of a list of its instances
    TRAITS: ClassVar[Trait] = Trait.NONE
    FIXED_NAMES: ClassVar[tuple[str, ...]] = ()  # those that the executable itself asks for
    MOST_LOADED: ClassVar[int | None] = None  # how many the game has room for at once

    origin: Instance

    @property
    def number_asked_for(self) -> int | None:
        """The number by which the game finds it, if its tag is `NUMBERED`."""
        return None

    @property
    def caption(self) -> str | bytes:
        """A label that tells an unnamed instance from others. Bytes are the game's text."""
        return ""

    @property
    def weight(self) -> int:
        """What each repeated link to it counts against the limits, in bytes of text."""
        return 4 * self.item_count()

    def picture_names(self) -> list[str]:
        """Return the names of the pictures whose size decides where its texts go."""
        return []

    def require_readable(self) -> None:
        """Raise if what the fields point at, outside the instance, cannot be read."""

    def weigh(self, tally: limits.Tally) -> None:
        """Count against the limits the data outside the instance that `facts` will read."""

    def facts(self) -> Iterator[Fact]:
        """Yield what diff compares besides its fields and texts."""
        return iter(())
