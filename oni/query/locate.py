"""What an address names, down to its last part: a font, a glyph, a page or a text."""

from collections.abc import Sequence
from functools import singledispatch
from typing import NamedTuple

from oni import templates
from oni.base.address import code_in, number_in
from oni.container.instance import Instance
from oni.errors import NotFoundError, OniError, Remedy
from oni.fonts.model import PLAIN, Font, Glyph, code_label
from oni.opening import Source
from oni.source.layers import OtherFile
from oni.ta.file import TaFile
from oni.ta.texts import TaText, ta_text_at
from oni.templates.dialogs import Dialog
from oni.templates.fonts import Family, StoredFont
from oni.templates.pages import Document, Page
from oni.templates.subtitles import Subtitles, TableEntry
from oni.texts import OniText, text_at

Subject = Instance | TaFile | OtherFile


class Target(NamedTuple):
    """What an address names: an instance or a file, and any font, glyph, page or text in it."""

    address: str  # in full
    owner: Subject  # what the address starts from
    subject: Subject  # the instance or file whose bytes hold the last part
    font: Font | None = None
    code: int | None = None
    page_number: int | None = None
    text: OniText | TaText | None = None
    line: int | None = None  # of a script
    page_part: str | None = None  # main or hint, if the address ends there

    @property
    def instance(self) -> Instance | None:
        return self.subject if isinstance(self.subject, Instance) else None

    @property
    def has_data(self) -> bool:
        return self.instance is None or self.instance.has_data

    @property
    def font_address(self) -> str:
        """The address without its glyph's code."""
        return self.address if self.code is None else self.address.rpartition("/")[0]

    @property
    def glyph(self) -> Glyph | None:
        """The glyph that the address names, if it names one. An empty or damaged slot raises."""
        if self.font is None or self.code is None:
            return None
        if self.code not in self.font.glyphs or self.code in self.font.bad_glyphs:
            why = self.font.bad_glyphs.get(self.code, "the slot is empty")
            raise NotFoundError(f"{self.address} has no glyph: {why}")
        return self.font.glyphs[self.code]

    @property
    def entries(self) -> list[TableEntry]:
        """The entries of the subject if it is a table of subtitles, and otherwise none."""
        is_subtitles = self.instance and self.has_data and self.instance.tag == Subtitles.TAG
        return self.instance.read(Subtitles).entries if self.instance and is_subtitles else []


def target_at(source: Source, address: str) -> Target:
    """Return what an address names in either game, or raise if it names nothing."""
    oni, ta = source.oni, source.ta
    if oni and not (ta and ta.may_hold(address)):
        if located := oni.other_files.locate(address):
            other_file, line = located
            return Target(
                other_file.address + (f"/{line}" if line else ""), other_file, other_file, line=line
            )
        return target_in(*oni.locate(address))
    assert ta is not None
    copy, parts = ta.locate(address)
    if copy.is_font or copy.is_gaf_font:
        return _in_font(Target(copy.address, copy, copy, copy.font), parts)
    if not parts:
        return Target(copy.address, copy, copy)
    if text := ta_text_at(ta, copy, parts):
        return Target(text.address, copy, copy, text=text)
    raise NotFoundError(f"{copy.address} has no part {'/'.join(parts)}")


def target_in(owner: Instance, parts: list[str]) -> Target:
    """Return what the remaining parts of an address name under one of Oni's instances."""
    if parts and not owner.has_data:
        owner = owner.in_use or owner
    target = Target(owner.address, owner, owner)
    if not parts and not (owner.tag == StoredFont.TAG and owner.has_data):
        return target
    return _part(templates.read(owner), owner, parts)


@singledispatch
def _part(template: object, owner: Instance, parts: list[str]) -> Target:
    """Return what parts name under an instance: a text, unless its template is registered below."""
    damage: list[OniError] = []
    if text := text_at(owner, parts, damage):
        return Target(text.address, owner, text.holder, text=text)
    if damage:
        raise damage[0]  # the part may be in what is unreadable
    raise NotFoundError(f"{owner.address} has no part {'/'.join(parts)}")


@_part.register
def _(family: Family, owner: Instance, parts: list[str]) -> Target:
    target = _member(Target(owner.address, owner, owner), family, *_size_and_style(parts[0]))
    return _in_font(target, parts[1:])


@_part.register
def _(stored: StoredFont, owner: Instance, parts: list[str]) -> Target:
    return _in_font(Target(owner.address, owner, owner, stored.font), parts)


@_part.register
def _(document: Document, owner: Instance, parts: list[str]) -> Target:
    number, page = page_at(owner, parts[0])
    target = Target(f"{owner.address}/{number}", owner, page.origin, page_number=number)
    if len(parts) == 2 and parts[1] in page.parts:
        strings, first = page.parts[parts[1]].target() or page.origin, text_at(owner, parts, [])
        return target._replace(
            address=f"{target.address}/{parts[1]}", subject=strings, text=first, page_part=parts[1]
        )
    return _part(None, owner, parts)._replace(page_number=number) if parts[1:] else target


@_part.register
def _(dialog: Dialog, owner: Instance, parts: list[str]) -> Target:
    number = None if parts[1:] else number_in(parts[0])
    if number and number <= dialog.count and not dialog.items[number - 1].has_text:
        return Target(f"{owner.address}/{number}", owner, owner)
    return _part(None, owner, parts)


def nearest(source: Source, address: str) -> str:
    """Return the longest start of an address that still exists, or all of it if none does."""
    shorter = address
    while shorter:
        try:
            target_at(source, shorter)
            return shorter
        except NotFoundError:
            shorter = shorter.rpartition("/")[0]
        except OniError:
            break
    return address


def _in_font(target: Target, parts: list[str]) -> Target:
    if parts[1:]:
        raise NotFoundError(f"{target.address} has no part {'/'.join(parts)}")
    if not parts:
        return target
    code = code_in(parts[0])
    return target._replace(address=f"{target.address}/{code_label(code)}", code=code)


def _size_and_style(part: str) -> tuple[int, int]:
    size, _, style = part.partition(".")
    numbers = number_in(size), number_in(style or "0")
    if numbers[0] is None or numbers[1] is None:
        raise NotFoundError(f"{part} is not a size and style such as 10.1")
    return numbers[0], numbers[1]


def _member(target: Target, family: Family, size: int, style: int) -> Target:
    stored = family.member(size, style)
    return Target(f"{target.address}/{size}.{style}", target.owner, stored.origin, stored.font)


def font_at(
    source: Source, address: str, size: int | None = None, style: int | None = None
) -> tuple[Target, Font]:
    """Return the target and the font at an address. In a family, `size` and `style` pick it."""
    target = target_at(source, address)
    if target.instance and target.instance.tag == Family.TAG:
        family = target.instance.read(Family)
        if size is None and style is None and len(family.members) == 1:
            ((size, style),) = family.members
        if size is None:
            advice = f"name a font, as in {target.address}/10.1, or {Remedy.CHOOSE_FONT}"
            raise NotFoundError(f"{target.address} is a family; {advice}")
        target = _member(target, family, size, style or PLAIN)
    if target.font is None:
        raise NotFoundError(f"{target.address} is not a font")
    if size not in (None, target.font.size) or style not in (None, target.font.style):
        raise NotFoundError(f"{target.font_address} is one font; {Remedy.CHOOSE_NO_FONT}")
    return target, target.font


def pages_of(owner: Instance) -> Sequence[Page | None]:
    """Return an instance's pages, with None for an empty link. Raise if its tag has no pages."""
    document = templates.read(owner)
    if not isinstance(document, Document):
        raise NotFoundError(f"{owner.address} is a {owner.tag}, which has no pages")
    return document.page_list()


def page_at(owner: Instance, part: str) -> tuple[int, Page]:
    """Return the number and the page that one part of an address names, counting from 1."""
    pages, number = pages_of(owner), number_in(part)
    if not number or number > len(pages):
        raise NotFoundError(f"{owner.address} has no page {part}; it has {len(pages)}")
    page = pages[number - 1]
    if page is None:
        raise NotFoundError(f"page {number} of {owner.address} is an empty link")
    return number, page
