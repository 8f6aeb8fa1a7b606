"""Giving the copy of a document the strings and pages that its translation asks for."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from oni.base.records import Array, Number
from oni.container.links import Link
from oni.container.write import Part
from oni.templates.pages import Page, PageArray
from oni.templates.strings import String, StringArray
from oni.texts import OniText
from oni.translation.breaks import Pages
from oni.translation.copies import InstanceCopy

_LINK_SIZE = 4

_Trail = Sequence[Link[Any]]  # to a string, of which the last three lead to a page, its part and it
_Strings = list[tuple[OniText, Part]]  # each with the original that it stands for


class Rearrangement:
    """Changes a copy, and notes where each string has come from."""

    def __init__(
        self,
        copy: InstanceCopy,
        trails: Sequence[tuple[OniText, _Trail]],
        translations: Mapping[str, Pages],
    ) -> None:
        self.origins: dict[str, str] = {}  # as in `Moves`
        self.strings: _Strings = []
        self._copy, self._translations = copy, translations
        self._new_pages: dict[int, list[Part]] = {}  # by the number of the page that they follow
        for place, group in groupby(trails, lambda pair: pair[0].part.split("/")[:2]):
            self._fill(int(place[0]), place[1], list(group))
        if any(self._new_pages.values()):
            self._insert_pages(copy.part_at(trails[0][1][:-3]))

    def _fill(self, page: int, name: str, trails: Sequence[tuple[OniText, _Trail]]) -> None:
        """Put the strings into one part of a page, and into the new pages after it."""
        first, *later = self._divided(trails)
        later, trail = list(filter(None, later)), trails[0][1]
        array, original_page = self._copy.part_at(trail[:-1]), trails[0][0].page
        if later and not (first or (original_page and original_page.image)):
            first = later.pop(0)  # a break before a page's first word would leave it empty
        _set_links(array, StringArray.count, StringArray.strings, [part for _, part in first])
        number = page + sum(len(new) for after, new in self._new_pages.items() if after < page)
        for offset, strings in enumerate([first, *later]):
            self.strings += strings
            for position, (original, _) in enumerate(strings, 1):
                self.origins[f"{number + offset}/{name}/{position}"] = original.part
        if later:
            header = self._copy.part_at(trail[:-2])
            self._new_pages[page] = [_page_like(header, array, strings) for strings in later]

    def _divided(self, trails: Sequence[tuple[OniText, _Trail]]) -> list[_Strings]:
        pages: list[_Strings] = [[]]
        for original, trail in trails:
            string = self._copy.part_at(trail)
            if (translation := self._translations.get(original.part)) is None:
                pages[-1].append((original, string))
                continue
            own, *new = ([(original, _with_text(string, x)) for x in page] for page in translation)
            pages[-1] += own
            pages += new
        return pages

    def _insert_pages(self, array: Part) -> None:
        pages: list[Part | None] = []
        for number, page in enumerate(_links(array, PageArray.count, PageArray.pages), 1):
            for each in page, *self._new_pages.get(number, ()):
                pages.append(each)
                self.origins[str(len(pages))] = str(number)
        _set_links(array, PageArray.count, PageArray.pages, pages)


def _with_text(string: Part, data: bytes) -> Part:
    copy = string.unnamed_copy()
    copy.write(String.text.offset, data.ljust(String.text.size, b"\0"))
    return copy


def _page_like(page: Part, array: Part, strings: _Strings) -> Part:
    """Return a page with another's header and these strings, but with no image and no hint."""
    new, main = page.unnamed_copy(), array.unnamed_copy()
    for link in Page.image, Page.hint:
        new.links.pop(link.offset, None)
        new.write(link.offset, bytes(_LINK_SIZE))
    _set_links(main, StringArray.count, StringArray.strings, [part for _, part in strings])
    new.links[Page.main.offset] = main
    return new


def _links(array: Part, count: Number, items: Array[Any]) -> Iterator[Part | None]:
    size = int.from_bytes((array.fields or b"")[count.offset :][: count.size], "little")
    return (array.links.get(items.offset + _LINK_SIZE * index) for index in range(size))


def _set_links(array: Part, count: Number, items: Array[Any], parts: Sequence[Part | None]) -> None:
    array.fields = (array.fields or b"")[: items.offset] + bytes(_LINK_SIZE * len(parts))
    array.write(count.offset, len(parts).to_bytes(count.size, "little"))
    array.links = {items.offset + _LINK_SIZE * at: part for at, part in enumerate(parts) if part}
