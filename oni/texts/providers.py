"""For each tag that holds or shows text, a function that yields its texts."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Protocol

from oni.container.instance import Instance, Template
from oni.container.links import Link, T
from oni.templates import pages
from oni.templates.pages import Document, ManyPages, OnePage, Page, PageArray
from oni.templates.strings import HudHelp, HudLabel, Name, NameArray, String, StringArray
from oni.templates.subtitles import MESSAGES, SUBTITLES, Subtitles
from oni.texts.text import OniText
from oni.typeset.boxes import Place
from oni.typeset.panels import part_places

_TABLE_PLACES = {SUBTITLES: Place.SUBTITLE, MESSAGES: Place.MESSAGE}


class Walker(Protocol):
    owner: Instance

    def follow(self, links: Sequence[Link[T]]) -> Iterator[tuple[int, T]]:
        """Each link's number from 1 and what it leads to, passing over the empty and damaged."""


def _table(table: Subtitles, walk: Walker) -> Iterator[OniText]:
    owner, address = walk.owner, walk.owner.address
    place = _TABLE_PLACES.get(owner.name or "", Place.UNREAD)
    for index, (key, text, part) in enumerate(table.entries):
        line = owner.file.line_of(owner, index)
        yield OniText(f"{address}/{part}", text, place, None, key, line, owner=owner, holder=owner)


def _document(document: Document, walk: Walker) -> Iterator[OniText]:
    address, places = walk.owner.address, part_places(walk.owner.tag)
    for page_number, page in _pages(document, walk):
        for part, link in page.parts.items():
            for _, array in walk.follow([link]):
                for number, string in walk.follow(array.strings):
                    at = f"{address}/{page_number}/{part}/{number}"
                    yield _of_string(at, walk, string, places.get(part), page)


def _pages(document: Document, walk: Walker) -> Iterator[tuple[int, Page]]:
    match document:
        case Page():
            yield 1, document
        case PageArray():
            yield from walk.follow(document.pages)
        case ManyPages():
            for _, array in walk.follow([document.pages]):
                yield from _pages(array, walk)
        case OnePage():
            yield from walk.follow([document.page])


def _hud(hud: HudHelp, walk: Walker) -> Iterator[OniText]:
    owner = walk.owner
    for number, label in enumerate(hud.labels, 1):
        address = f"{owner.address}/{number}"
        yield OniText(address, label.text, Place.HUD, HudLabel.text.size, owner=owner, holder=owner)


def _names(array: NameArray, walk: Walker) -> Iterator[OniText]:
    for number, name in walk.follow(array.names):
        yield from _name(name, walk, f"/{number}")


def _name(name: Name, walk: Walker, part: str = "") -> Iterator[OniText]:
    address = walk.owner.address + part
    yield OniText(address, name.text, None, Name.text.size, owner=walk.owner, holder=name.origin)


def _strings(array: StringArray, walk: Walker) -> Iterator[OniText]:
    for number, string in walk.follow(array.strings):
        yield _of_string(f"{walk.owner.address}/{number}", walk, string, Place.UNKNOWN)


def _string(string: String, walk: Walker) -> Iterator[OniText]:
    yield _of_string(walk.owner.address, walk, string, Place.UNKNOWN)


def _of_string(
    address: str, walk: Walker, string: String, place: Place | None, page: Page | None = None
) -> OniText:
    stored = address, string.text, place, String.text.size
    return OniText(*stored, owner=walk.owner, holder=string.origin, page=page, string=string)


# Owners come before their parts, so that a part is listed alone only if nothing shows it.
PROVIDERS: dict[type[Template], Callable[[Any, Walker], Iterator[OniText]]] = {
    Subtitles: _table,
    pages.Console: _document,
    pages.Objectives: _document,
    pages.HelpPage: _document,
    pages.DiaryPage: _document,
    pages.ItemPage: _document,
    pages.WeaponPage: _document,
    HudHelp: _hud,
    NameArray: _names,
    PageArray: _document,
    Page: _document,
    StringArray: _strings,
    String: _string,
    Name: _name,
}
TEXT_TAGS = tuple(template.TAG for template in PROVIDERS)
