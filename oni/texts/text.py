"""One text: its bytes, where they come from, and where the game draws them."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, Protocol

from oni.container.instance import Instance
from oni.encoding.code_pages import Encoding
from oni.encoding.releases import Release
from oni.templates.pages import Page
from oni.templates.places import Place
from oni.templates.strings import String
from oni.typeset.boxes import Box, Stage
from oni.typeset.layout import stretches


class Site(Protocol):
    """A place in the menus where one text has a box to itself. `str` gives the kind of place."""

    def box(self, stage: Stage) -> Box: ...


class PagePosition(NamedTuple):
    """Where a string is in a document. Both numbers count from 1."""

    page: int
    part: str  # main or hint
    number: int


@dataclass(slots=True, eq=False)
class Text:
    """One text of either game: its address, its bytes and where it is drawn."""

    address: str
    data: bytes
    place: Site | StrEnum | None  # None if the game never draws it
    capacity: int | None = None  # of its field, with the NUL
    key: bytes | None = None
    line: int | None = None  # in the file that people edit, if there is one

    @property
    def is_unterminated(self) -> bool:
        """Whether it fills its field, and so leaves no room for a NUL."""
        return len(self.data) == self.capacity

    @property
    def is_drawn(self) -> bool:
        return self.place not in (None, Place.UNREAD)

    def encoding(self, release: Release) -> Encoding:
        return release.encoding

    def plain(self, release: Release) -> str:
        """Return the decoded text without its colour codes."""
        if b"[" not in self.data and b"]" not in self.data:
            return release.encoding.show(self.data)
        drawn = (stretch.characters for stretch in stretches(self.data, release))
        return release.encoding.show(b"".join(self.data[c[0].offset : c[-1].end] for c in drawn))


@dataclass(slots=True, eq=False, kw_only=True)
class OniText(Text):
    """One of Oni's texts, with the instance that shows it (`owner`) and the one that stores it."""

    place: Place | Site | None = field(kw_only=False)
    owner: Instance
    holder: Instance  # the instance whose bytes, or raw data, hold it
    offset: int | None = None  # of its field in the holder's body; a table's entry has none
    page: Page | None = None
    string: String | None = None
    position: PagePosition | None = None  # of a string on a page
    part: str = ""  # of its address, below its owner

    def box(self, stage: Stage) -> Box:
        """Return the box that it is drawn in, with the font and colour that it starts in.

        A text that is never drawn gets a box for previewing.
        """
        place = self.place or Place.UNKNOWN
        box = stage.box(place) if isinstance(place, Place) else place.box(stage)
        state = box.state.under(self.page.header if self.page else None, "page")
        state = state.under(self.string.header if self.string else None, "string")
        return box if state is box.state else box._replace(state=state)
