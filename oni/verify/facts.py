"""What diff compares: an instance or a font as facts that do not depend on how it was packed."""

from collections.abc import Iterator
from typing import NamedTuple
from zlib import crc32

from oni import templates
from oni.base import limits
from oni.container.instance import Instance, Template
from oni.container.links import Link
from oni.font import Font, Glyph, code_label
from oni.templates.fonts import Family, StoredFont
from oni.templates.pages import Document
from oni.templates.pictures import Texture
from oni.templates.strings import FontHeader
from oni.templates.subtitles import Subtitles
from oni.texts import texts_of

Value = str | bytes | Glyph
# Fields that packing changes, or that are compared in another form.
_LEFT_OUT = (
    "flags",
    "count",
    "offsets",
    "raw_offset",
    "sep_offset",
    "words",
    "header",
    "text",
    "slots",
)


class Fact(NamedTuple):
    part: str  # of the address, under the instance or font
    what: str
    value: Value
    is_drawn: bool = False


def instance_facts(instance: Instance, tally: limits.Tally | None = None) -> Iterator[Fact]:
    """One `tally` for many instances limits how much they may share."""
    template, tally = templates.read(instance), tally or limits.Tally()
    if template is None:
        return
    texts = texts_of(instance, tally=tally)  # first, since it is what limits the pages
    yield from _field_facts(template)
    match template:
        case Family():
            template.require_whole()
            language = template.language
            if not language.name and (unnamed := language.follow()):
                yield from _field_facts(unnamed)
            for (size, style), stored in template.members.items():
                stored.slots(tally)  # for its limits, since families can share a font
                yield Fact(f"{size}.{style}", "font", stored.label)
                yield Fact(f"{size}.{style}", "field_0x12", str(stored.field_0x12))
                yield from font_facts(stored.font, f"{size}.{style}")
        case StoredFont():
            yield from font_facts(template.font)
        case Texture():
            size, what = template.stored_size, "bytes of textures to compare"
            tally.add(limits.FILE_TEXTURE_BYTES, size, what, instance.file.path)
            yield Fact("", "mip levels", "yes" if template.has_mip_levels else "no")
            yield Fact("", "pixels", f"crc32 {crc32(template.stored_pixels()):08x}")
        case Subtitles():
            for part, earlier in template.hidden.items():
                yield Fact(part, "hiding key", earlier.key)
        case Document():
            for number, page in enumerate(template.page_list(), 1):
                if page:
                    yield Fact(str(number), "page", _state(page.header))
                    if page.image:
                        yield Fact(str(number), "image", page.image.name or "unnamed")
    for text in texts:
        part = text.address.removeprefix(instance.address).lstrip("/")
        yield Fact(part, "text", text.data, is_drawn=text.place is not None)
        if text.string:
            yield Fact(part, "state", _state(text.string.header))


def font_facts(font: Font, part: str = "") -> Iterator[Fact]:
    yield Fact(part, "metrics", font.metrics)
    for code, glyph in font.glyphs.items():
        yield Fact(f"{part}/{code_label(code)}".lstrip("/"), "glyph", glyph)


def _field_facts(template: Template) -> Iterator[Fact]:
    for name, _, _, kind, value in template.spans():
        if any(piece.partition("[")[0] in _LEFT_OUT for piece in name.split(".")):
            continue
        if isinstance(value, Link):
            if value.name:
                yield Fact("", name, value.name)
        elif isinstance(value, int):
            yield Fact("", name, f"{value:08x}" if kind == "argb" else str(value))
        elif isinstance(value, bytes):
            yield Fact("", name, value)


def _state(header: FontHeader) -> str:
    """Only what the flags set: the other fields hold whatever the packer left."""
    shown = []
    for field in header.sets:
        value = header.family.name if field == "family" else getattr(header, field)
        shown.append(f"{field} {value:08x}" if field == "colour" else f"{field} {value}")
    return ", ".join(shown) or "inherited"
