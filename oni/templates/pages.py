"""Pages, and the consoles, objectives and pause-screen entries that show them."""

from collections.abc import Iterator, Sequence

from oni.base.records import Array, Nested, s16, s32, u8, u16, u32
from oni.container.instance import Fact, Template
from oni.container.links import Link, LinkTo
from oni.templates.pictures import NinePart, Texture
from oni.templates.strings import FontHeader, StringArray


class Document(Template):
    """Anything that is, or leads to, a run of pages."""

    def page_list(self) -> "Sequence[Page | None]":
        """In order, with None for an empty link."""
        raise NotImplementedError

    def facts(self) -> Iterator[Fact]:
        for number, page in enumerate(self.page_list(), 1):
            if page:
                yield Fact(str(number), "page", page.header.summary)
                if page.image:
                    yield Fact(str(number), "image", page.image.name or "unnamed")


class Page(Document):
    TAG, TITLE = "IGPG", "Pages"
    header = Nested(0x00, FontHeader)
    image: LinkTo[Texture | NinePart] = LinkTo(0x10, Texture, NinePart)
    main = LinkTo(0x14, StringArray)
    hint = LinkTo(0x18, StringArray)

    def page_list(self) -> "list[Page]":
        return [self]

    @property
    def parts(self) -> dict[str, Link[StringArray]]:
        return {"main": self.main, "hint": self.hint}


class PageArray(Document):
    TAG, TITLE = "IGPA", "Page arrays"
    count = u32(0x14)
    pages = Array(0x18, LinkTo(0, Page), count)

    def page_list(self) -> list[Page | None]:
        return [link.follow() for link in self.pages]


class ManyPages(Document):
    pages: LinkTo[PageArray]

    def page_list(self) -> list[Page | None]:
        array = self.pages.follow()
        return array.page_list() if array else []


class OnePage(Document):
    page: LinkTo[Page]

    def page_list(self) -> list[Page]:
        page = self.page.follow()
        return [page] if page else []


class Console(ManyPages):
    TAG, TITLE = "TxtC", "Consoles"
    pages = LinkTo(0x00, PageArray)


class Objectives(ManyPages):
    TAG, TITLE = "OPge", "Objectives"
    level = u16(0x02)
    pages = LinkTo(0x04, PageArray)

    @property
    def number_asked_for(self) -> int:
        return self.level


class DiaryPage(OnePage):
    TAG, TITLE = "DPge", "Diary pages"
    level = s16(0x00)
    number = s16(0x02)
    teaches_move = u8(0x04)
    page = LinkTo(0x38, Page)


class HelpPage(OnePage):
    TAG, TITLE = "HPge", "Help pages"
    number = u16(0x02)
    page = LinkTo(0x04, Page)


class ItemPage(OnePage):
    TAG, TITLE = "IPge", "Item pages"
    number = s32(0x00)
    page = LinkTo(0x04, Page)

    @property
    def number_asked_for(self) -> int:
        return self.number


class WeaponClass(Template):
    """Linked to, but not read."""

    TAG = "ONWC"


class WeaponPage(OnePage):
    TAG, TITLE = "WPge", "Weapon pages"
    weapon = LinkTo(0x00, WeaponClass)
    page = LinkTo(0x04, Page)
