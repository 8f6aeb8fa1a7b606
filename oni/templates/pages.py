"""Pages, and the consoles, objectives and pause-screen entries that show them."""

from collections.abc import Sequence

from oni.base.records import Array, Nested, s16, s32, u8, u16, u32
from oni.container.instance import Template
from oni.container.links import Link, LinkTo
from oni.templates.pictures import NinePart, Texture
from oni.templates.strings import FontHeader, StringArray


class Document(Template):
    """Anything that is, or leads to, a run of pages."""

    def page_list(self) -> "Sequence[Page | None]":
        """In order, with None for an empty link."""
        raise NotImplementedError


class Page(Document):
    TAG = "IGPG"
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
    TAG = "IGPA"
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
    TAG = "TxtC"
    pages = LinkTo(0x00, PageArray)


class Objectives(ManyPages):
    TAG = "OPge"
    level = u16(0x02)
    pages = LinkTo(0x04, PageArray)


class DiaryPage(OnePage):
    TAG = "DPge"
    level = s16(0x00)
    number = s16(0x02)
    teaches_move = u8(0x04)
    page = LinkTo(0x38, Page)


class HelpPage(OnePage):
    TAG = "HPge"
    number = u16(0x02)
    page = LinkTo(0x04, Page)


class ItemPage(OnePage):
    TAG = "IPge"
    number = s32(0x00)
    page = LinkTo(0x04, Page)


class WeaponClass(Template):
    """Linked to, but not read."""

    TAG = "ONWC"


class WeaponPage(OnePage):
    TAG = "WPge"
    weapon = LinkTo(0x00, WeaponClass)
    page = LinkTo(0x04, Page)
