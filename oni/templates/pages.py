"""Pages, and the consoles, objectives and pause-screen entries that show them."""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import ClassVar

from oni.base.records import Array, Nested, s16, s32, u8, u16, u32
from oni.container.links import Link, LinkTo
from oni.container.template import Fact, Template, Trait
from oni.templates.pictures import NinePart, Texture
from oni.templates.places import Place
from oni.templates.strings import FontHeader, StringArray

_PAUSE_SCREEN = MappingProxyType({"main": Place.PAUSE, "hint": Place.HINT})


class Document(Template):
    """An instance that is a page, or that leads to a sequence of pages."""

    # The parts of each page that the game draws, and where. For a page alone that is unknown.
    PLACES: ClassVar[Mapping[str, Place]] = dict.fromkeys(_PAUSE_SCREEN, Place.UNKNOWN)
    HAS_IMAGE_OVER_TEXT: ClassVar[bool] = False  # otherwise it is above it, and takes room

    def page_list(self) -> "Sequence[Page | None]":
        """Return the pages in order, with None for an empty link."""
        raise NotImplementedError

    def picture_names(self) -> list[str]:
        return [name for page in self.page_list() if page and (name := page.image.name)]

    def facts(self) -> Iterator[Fact]:
        for number, page in enumerate(self.page_list(), 1):
            if page:
                yield Fact(str(number), "page", page.header.summary)
                if page.image:
                    yield Fact(str(number), "image", page.image.name or "unnamed")


class Page(Document):
    """One page: a font header, an image, the main strings and the hint's strings."""

    TAG, TITLE = "IGPG", "Pages"
    TRAITS = Trait.PART | Trait.SHARED
    header = Nested(0x00, FontHeader, xml="Font", is_compared=False)
    image: LinkTo[Texture | NinePart] = LinkTo(0x10, Texture, NinePart, xml="Image")
    main = LinkTo(0x14, StringArray, xml="Text1")
    hint = LinkTo(0x18, StringArray, xml="Text2")

    def page_list(self) -> "list[Page]":
        return [self]

    @property
    def parts(self) -> dict[str, Link[StringArray]]:
        return {"main": self.main, "hint": self.hint}


class PageArray(Document):
    """A list of links to pages."""

    TAG, TITLE = "IGPA", "Page arrays"
    TRAITS = Trait.PART | Trait.SHARED
    count = u32(0x14)
    pages = Array(0x18, LinkTo(0, Page), count, xml="Pages")

    def page_list(self) -> list[Page | None]:
        return [link.follow() for link in self.pages]


class ManyPages(Document):
    """A document that links to an array of pages."""

    pages: LinkTo[PageArray]

    def page_list(self) -> list[Page | None]:
        array = self.pages.follow()
        return array.page_list() if array else []


class OnePage(Document):
    """A document that links to a single page."""

    page: LinkTo[Page]

    def page_list(self) -> list[Page]:
        page = self.page.follow()
        return [page] if page else []


class Console(ManyPages):
    """The pages that a console in a level shows."""

    TAG, TITLE = "TxtC", "Consoles"
    TRAITS = Trait.ASKED_FOR_BY_NAME
    PLACES = MappingProxyType({"main": Place.CONSOLE})
    pages = LinkTo(0x00, PageArray, xml="Pages")


class Objectives(ManyPages):
    """A level's objectives, one to a page."""

    TAG, TITLE = "OPge", "Objectives"
    TRAITS = Trait.NUMBERED
    PLACES = MappingProxyType({"main": Place.OBJECTIVE, "hint": Place.HINT})
    level = u16(0x02, xml="LevelNumber")
    pages = LinkTo(0x04, PageArray, xml="Pages")

    @property
    def number_asked_for(self) -> int:
        return self.level


class HelpPage(OnePage):
    """A page of help in the pause screen."""

    TAG, TITLE = "HPge", "Help pages"
    TRAITS = Trait.GATHERED | Trait.ALWAYS_SHOWN
    MOST_LOADED = 10
    PLACES = MappingProxyType({"main": Place.PAUSE})
    number = u16(0x02)
    page = LinkTo(0x04, Page, xml="Page")


class DiaryPage(OnePage):
    """A page of the diary in the pause screen, which may teach a move."""

    TAG, TITLE = "DPge", "Diary pages"
    TRAITS = Trait.GATHERED | Trait.ALWAYS_SHOWN
    MOST_LOADED = 60
    PLACES = _PAUSE_SCREEN
    HAS_IMAGE_OVER_TEXT = True
    level = s16(0x00, xml="LevelNumber")
    number = s16(0x02, xml="PageNumber")
    teaches_move = u8(0x04, xml="IsLearnedMove")
    page = LinkTo(0x38, Page, xml="Page")


class ItemPage(OnePage):
    """The pause screen's page about an item."""

    TAG, TITLE = "IPge", "Item pages"
    TRAITS = Trait.NUMBERED | Trait.ALWAYS_SHOWN
    MOST_LOADED = 10
    PLACES = _PAUSE_SCREEN
    number = s32(0x00, xml="PageNumber")
    page = LinkTo(0x04, Page, xml="Page")

    @property
    def number_asked_for(self) -> int:
        return self.number


class WeaponClass(Template):
    """A weapon, which a weapon page links to. None of its fields is read."""

    TAG = "ONWC"


class WeaponPage(OnePage):
    """The pause screen's page about a weapon."""

    TAG, TITLE = "WPge", "Weapon pages"
    TRAITS = Trait.GATHERED | Trait.ALWAYS_SHOWN
    MOST_LOADED = 15
    PLACES = _PAUSE_SCREEN
    weapon = LinkTo(0x00, WeaponClass, xml="WeaponClass")
    page = LinkTo(0x04, Page, xml="Page")
