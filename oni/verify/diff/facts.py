"""What diff compares: instances, fonts and texts as facts that do not depend on their packing."""

from collections.abc import Iterator
from typing import NamedTuple
from zlib import crc32

from oni import templates
from oni.base import limits
from oni.container.instance import Instance
from oni.container.links import Link
from oni.container.template import Fact, Template
from oni.fonts.model import Font
from oni.ta.file import TaFile
from oni.ta.game import ENGLISH
from oni.ta.install import TaSource
from oni.ta.load_order import fonts_of_sides
from oni.ta.texts import texts_of_file
from oni.templates.fonts import font_facts
from oni.texts import texts_of


class NamedFont(NamedTuple):
    """A font of either game, with the address under which its changes are listed."""

    address: str
    font: Font


class TaTextFile(NamedTuple):
    """A file of Total Annihilation's texts, with the source whose options say how to read it."""

    source: TaSource
    file: TaFile

    @property
    def address(self) -> str:
        return self.file.address


FactHolder = Instance | TaFile | NamedFont | TaTextFile  # a bare `TaFile` is a font


def kind_of(holder: FactHolder) -> str:
    """Return what a listing calls something that is added or removed whole."""
    if isinstance(holder, Instance):
        return holder.tag
    return "file" if isinstance(holder, TaTextFile) else "font"


def facts_of(holder: FactHolder, tally: limits.Tally) -> Iterator[Fact]:
    """Yield all that is compared. One `tally` for many instances limits how much they may share."""
    if isinstance(holder, Instance):
        return _instance_facts(holder, tally)
    return _ta_text_facts(*holder) if isinstance(holder, TaTextFile) else font_facts(holder.font)


def _ta_text_facts(source: TaSource, file: TaFile) -> Iterator[Fact]:
    if not file.game_path.text_kind:  # the sides' data, which has no texts but chooses their fonts
        fonts = fonts_of_sides(file)
        yield from (Fact("", f"font of {side}", path) for side, path in fonts.items())
        return
    if why := file.why_unreadable_screen:
        yield Fact("", "bytes", f"crc32 {crc32(file.read()):08x}; {why}")
    if file.pack:
        yield Fact("", "unicode", "shown" if file.pack.manifest.shows_unicode else "garbled")
    # What Translate.tdf makes of a screen's texts is compared there.
    language = ENGLISH if file.game_path.is_looked_up else source.options.language
    for text in texts_of_file(source, file, language):
        # Each language has a code page of its own, so no one encoding could show the bytes later.
        part = text.address.removeprefix(f"{file.address}/")
        yield Fact(part, "text", text.page.show(text.data))
        if text.phrase and text.mounting:
            yield Fact(part, "gadget", text.mounting.summary)


def _instance_facts(instance: Instance, tally: limits.Tally) -> Iterator[Fact]:
    template = templates.read(instance)
    if template is None:
        return
    texts = texts_of(instance, tally=tally)  # first, since it is what limits the pages
    template.weigh(tally)
    yield from _field_facts(template, {text.offset for text in texts if text.holder == instance})
    yield from template.facts()
    for text in texts:
        yield Fact(text.part, "text", text.data, is_drawn=text.is_drawn)
        if text.string:
            yield Fact(text.part, "state", text.string.header.summary)


def _field_facts(template: Template, text_offsets: set[int | None]) -> Iterator[Fact]:
    for name, offset, _, kind, value, is_compared in template.spans():
        if offset in text_offsets or not is_compared:
            continue
        if isinstance(value, Link):
            if value.name:
                yield Fact("", name, value.name)
        elif isinstance(value, int):
            yield Fact("", name, f"{value:08x}" if kind == "argb" else str(value))
        elif isinstance(value, bytes) and value:
            yield Fact("", name, value)
