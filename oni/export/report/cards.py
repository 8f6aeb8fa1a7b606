"""What the report is made of. A card is one picture, with the texts that are in it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from oni.source.packages import Platform
from oni.translation.applying import Share
from oni.typeset.surface import Pixels
from oni.verify.lint import Finding


class Painting(NamedTuple):
    """A picture, and a few words on it."""

    pixels: Pixels
    caption: str = ""


Painter = Callable[[], Painting]  # which may raise, and is called only for a card that is shown


@dataclass
class Passage:
    """One text, with the original that a mod has replaced."""

    address: str
    text: str
    original: str | None = None
    written_in: str = ""  # its file and line
    is_untranslated: bool = False
    unapplied: str = ""  # a translation that the player does not get, being fuzzy or faulty
    is_fuzzy: bool = False
    problems: list[Finding] = field(default_factory=list)


@dataclass
class Card:
    """A page, a subtitle, a dialog or the like."""

    address: str
    group: str  # its level, or its language
    kind: str
    passages: list[Passage]
    paint: Painter
    paint_original: Painter | None = None
    used_by: list[str] = field(default_factory=list)
    is_own: bool = True  # False if the mod leaves it as the game has it
    platform: Platform | None = None  # if it stands beside another platform's of its address
    twin_address: str | None = None  # by which lint names it, if it is for one platform only
    problems: list[Finding] = field(default_factory=list)  # those of no single passage

    @property
    def all_problems(self) -> list[Finding]:
        return [*self.problems, *(x for passage in self.passages for x in passage.problems)]

    def anchor(self, address: str) -> str:
        """Return the id in the page of an address within this card."""
        return f"{address}@{self.platform}" if self.platform else address


class FontCard(NamedTuple):
    """A font's sheets, on which what a mod has added or changed is marked."""

    address: str
    note: str
    sheets: list[Painter]


class GameCards(NamedTuple):
    """All that one game's part of a source gives the report."""

    cards: list[Card]
    fonts: list[FontCard]
    shares: dict[str, Share]  # by group
