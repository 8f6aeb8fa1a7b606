"""For each tag that holds or shows text, a function that yields its texts."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Protocol, cast

from oni.base.records import Chars, Record
from oni.container.instance import Instance
from oni.container.links import Link, T
from oni.container.template import Template, Trait
from oni.templates import TEMPLATES
from oni.templates.dialogs import Dialog, DialogItem, LevelName, Menu, MenuEntry
from oni.templates.pages import Document, ManyPages, OnePage, Page, PageArray
from oni.templates.places import Place
from oni.templates.strings import HudHelp, HudLabel, Name, NameArray, String, StringArray
from oni.templates.subtitles import MESSAGES, SUBTITLES, Subtitles
from oni.texts.text import OniText, PagePosition, Site
from oni.typeset.menus import InItem, InLevelList, InPopup

_TABLE_PLACES = {SUBTITLES: Place.SUBTITLE, MESSAGES: Place.MESSAGE}


class Walker(Protocol):
    """What a provider follows links with, while it gathers the texts of `owner`."""

    owner: Instance

    def follow(self, links: Sequence[Link[T]]) -> Iterator[tuple[int, T]]:
        """Yield each link's number from 1 and its target, skipping empty and damaged links."""


Provider = Callable[[Any, Walker], Iterator[OniText]]
PROVIDERS: dict[type[Template], Provider] = {}
TEXT_TAGS: list[str] = []  # owners before parts, so a part is listed alone only if none shows it


def provider(function: Provider) -> Provider:
    """Declare that a function yields the texts of the template that its first parameter takes."""
    taken = next(iter(function.__annotations__.values()))
    PROVIDERS.update({each: function for each in TEMPLATES.values() if issubclass(each, taken)})
    TEXT_TAGS[:] = [each.TAG for each in sorted(PROVIDERS, key=lambda x: Trait.PART in x.TRAITS)]
    return function


@provider
def _table(table: Subtitles, walk: Walker) -> Iterator[OniText]:
    owner, address = walk.owner, walk.owner.address
    place = _TABLE_PLACES.get(owner.name or "", Place.UNREAD)
    for index, (key, text, part) in enumerate(table.entries):
        line = owner.file.line_of(owner, index)
        yield OniText(f"{address}/{part}", text, place, None, key, line, owner=owner, holder=owner)


@provider
def _document(document: Document, walk: Walker) -> Iterator[OniText]:
    address, places = walk.owner.address, document.PLACES
    for page_number, page in _pages(document, walk):
        for part, link in page.parts.items():
            for _, array in walk.follow([link]):
                for number, string in walk.follow(array.strings):
                    at = f"{address}/{page_number}/{part}/{number}"
                    text = _of_string(at, walk, string, places.get(part), page)
                    text.position = PagePosition(page_number, part, number)
                    yield text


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


@provider
def _hud(hud: HudHelp, walk: Walker) -> Iterator[OniText]:
    for number, label in enumerate(hud.labels, 1):
        yield _of_field(f"{walk.owner.address}/{number}", walk, label, HudLabel.text, Place.HUD)


@provider
def _dialog(dialog: Dialog, walk: Walker) -> Iterator[OniText]:
    for number, item in enumerate(dialog.items, 1):
        if item.has_text:
            site = InItem(dialog, number, item)
            yield _of_field(f"{walk.owner.address}/{number}", walk, item, DialogItem.title, site)


@provider
def _menu(menu: Menu, walk: Walker) -> Iterator[OniText]:
    site = InPopup(walk.owner.name or "")
    for number, entry in menu.choices:
        yield _of_field(f"{walk.owner.address}/{number}", walk, entry, MenuEntry.text, site)


@provider
def _level_name(level: LevelName, walk: Walker) -> Iterator[OniText]:
    yield _of_field(f"{walk.owner.address}/name", walk, level, LevelName.name, InLevelList())


@provider
def _names(array: NameArray, walk: Walker) -> Iterator[OniText]:
    for number, name in walk.follow(array.names):
        yield _of_field(f"{walk.owner.address}/{number}", walk, name, Name.text, None)


@provider
def _strings(array: StringArray, walk: Walker) -> Iterator[OniText]:
    for number, string in walk.follow(array.strings):
        yield _of_string(f"{walk.owner.address}/{number}", walk, string, Place.UNKNOWN)


@provider
def _string(string: String, walk: Walker) -> Iterator[OniText]:
    yield _of_string(walk.owner.address, walk, string, Place.UNKNOWN)


@provider
def _name(name: Name, walk: Walker) -> Iterator[OniText]:
    yield _of_field(walk.owner.address, walk, name, Name.text, None)


def _of_string(
    address: str, walk: Walker, string: String, place: Place | None, page: Page | None = None
) -> OniText:
    text = _of_field(address, walk, string, String.text, place)
    text.page, text.string = page, string
    return text


def _of_field(
    address: str, walk: Walker, record: Record, field: Chars, site: Place | Site | None
) -> OniText:
    at, holder = record.base + field.offset, cast(Instance, record.origin)
    stored = address, field.read(record, at), site, field.size
    return OniText(*stored, owner=walk.owner, holder=holder, offset=at)
