"""The eight streams of bytes that the check lines hash, as OpenOni's `onifont.py` defines them."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple

from oni.base import limits
from oni.container.instance import Instance
from oni.container.links import Link
from oni.errors import DamagedError, UnsupportedError
from oni.fonts.model import code_label
from oni.source.oni import OniSource
from oni.templates.fonts import Family, StoredFont
from oni.templates.pages import Page, PageArray
from oni.templates.strings import FontHeader, HudHelp, NameArray, String, StringArray
from oni.templates.subtitles import Subtitles

_HEADER = "family:s style colour:08x size flags:x"
_GLYPH = "character:x advance width height x y word_offset"


class StreamCounts(Counter[str]):
    """What a check line counts, with a tally of what its stream uses more than once."""

    def __init__(self) -> None:
        super().__init__()
        self.tally = limits.Tally()


@cache
def _pattern(fields: str, separator: bytes) -> bytes:
    formats = (field.partition(":")[2] or "d" for field in fields.split())
    return separator.join(b"%" + each.encode() for each in formats) + b"\n"


class StreamLine(NamedTuple):
    """One line of a stream. `fields` names its values, with `:format` for all but decimals."""

    part: str
    fields: str
    values: tuple[int | bytes, ...]
    separator: bytes = b" "
    bitmap: bytes = b""
    code: int | None = None  # of a glyph, whose part is its font

    @property
    def data(self) -> bytes:
        return _pattern(self.fields, self.separator) % self.values + self.bitmap

    @property
    def field_names(self) -> list[str]:
        return [field.partition(":")[0] for field in self.fields.split()]

    def address_in(self, instance: str) -> str:
        """Return the address of what the line describes, under an instance's address."""
        glyph = None if self.code is None else code_label(self.code)
        return "/".join(filter(None, [instance, self.part, glyph]))

    def field_at(self, offset: int) -> str:
        """Return the field that holds a byte of the line. A separator ends the field before it."""
        for field, value in zip(self.fields.split(), self.values, strict=True):
            offset -= len(_pattern(field, b"") % value)
            if offset < 0:
                return field.partition(":")[0]
        return f"bitmap byte {offset}"


class StreamSection(NamedTuple):
    """What one instance adds to a stream."""

    instance: Instance
    lines: list[StreamLine]
    data: bytes


class Stream(NamedTuple):
    """The bytes that one check line hashes, by instance, with the counts that the line shows."""

    sections: list[StreamSection]
    counts: dict[str, int]

    @property
    def data(self) -> bytes:
        return b"".join(section.data for section in self.sections)


def _link(link: Link[Any]) -> bytes:
    target = link.target(own_copy_first=True) if link.id else None
    return target.name_bytes if target else b"0"


def _count(link: Link[StringArray]) -> int:
    array = link.follow(own_copy_first=True)
    return array.count if array else -1


def _header(header: FontHeader) -> tuple[int | bytes, ...]:
    return _link(header.family), header.style, header.colour, header.size, header.flags


def _opening(instance: Instance, fields: str, *values: int | bytes) -> StreamLine:
    return StreamLine(
        "", f"level index {fields}", (instance.file.level or 0, instance.index, *values)
    )


def _family(instance: Instance, counts: StreamCounts) -> Iterator[StreamLine]:
    family = instance.read(Family)
    yield _opening(instance, "name:s n", instance.name_bytes, family.count)
    for link in family.font_links:
        if font := link.follow(own_copy_first=True):
            counts["fonts"] += 1
            yield from _font(font, counts)
        else:
            yield StreamLine("", "font:s", (b"-",))


def _font(font: StoredFont, counts: StreamCounts) -> Iterator[StreamLine]:
    part, bitmaps = f"{font.size}.{font.style}", bytes(font.bitmaps)
    metrics = font.size, font.style, font.ascent, font.descent, font.leading, font.field_0x12
    yield StreamLine(
        part, "size style ascent descent leading field_0x12 words", (*metrics, font.words)
    )
    for high, filled in font.slots(counts.tally, own_copy_first=True).items():
        yield StreamLine(part, "high:x", (high,))
        counts["glyphs"] += len(filled)
        for low, slot in filled:
            _, _, width, height, _, _, word_offset = slot
            code, bitmap = (
                high << 8 | low,
                bitmaps[4 * word_offset : 4 * word_offset + width * height],
            )
            if len(bitmap) < width * height:
                problem = font.bitmap_fault(width, height, word_offset)
                raise DamagedError.at(str(font.origin), f"glyph {code_label(code)}: {problem}")
            yield StreamLine(part, _GLYPH, slot, b" ", bitmap, code)


def _subtitles(instance: Instance, counts: StreamCounts) -> Iterator[StreamLine]:
    subtitles = instance.read(Subtitles)
    counts["entries"] += subtitles.count
    yield _opening(instance, "name:s n", instance.name_bytes, subtitles.count)
    for key, text, part in subtitles.entries:
        yield StreamLine(part, "key:s text:s", (key, text), b"\t")


def _string(instance: Instance, counts: StreamCounts) -> Iterator[StreamLine]:
    string = instance.read(String)
    yield _opening(instance, f"{_HEADER} text:s", *_header(string.header), string.text)


def listed_texts(array: Instance, tally: limits.Tally) -> list[bytes | None]:
    """Return the texts of an IGSA or a StNA, with None for an empty link."""
    is_names = array.tag == NameArray.TAG
    links = array.read(NameArray).names if is_names else array.read(StringArray).strings
    listed = [link.follow(tally, own_copy_first=True) for link in links]
    return [each.text if each else None for each in listed]


def _listed(instance: Instance, counts: StreamCounts) -> Iterator[StreamLine]:
    texts = listed_texts(instance, counts.tally)
    counts["strings"] += len(texts)
    yield _opening(instance, "name:s n", instance.name_bytes, len(texts))
    for number, text in enumerate(texts, 1):
        yield StreamLine(str(number), "text:s", (b"-" if text is None else text,))


def _page(instance: Instance, counts: StreamCounts) -> Iterator[StreamLine]:
    page = instance.read(Page)
    values = *_header(page.header), _link(page.image), _count(page.main), _count(page.hint)
    yield _opening(instance, f"{_HEADER} image:s main_count hint_count", *values)


def _page_array(instance: Instance, counts: StreamCounts) -> Iterator[StreamLine]:
    pages = [link.follow(own_copy_first=True) for link in instance.read(PageArray).pages]
    counts["pages"] += len(pages)
    fields = "".join(f" page_{number}:s" for number in range(1, len(pages) + 1))
    sizes = (b"%d/%d" % (_count(page.main), _count(page.hint)) if page else b"-" for page in pages)
    yield _opening(instance, f"name:s n{fields}", instance.name_bytes, len(pages), *sizes)


def _hud(instance: Instance, counts: StreamCounts) -> Iterator[StreamLine]:
    hud = instance.read(HudHelp)
    counts["labels"] += hud.count
    yield _opening(
        instance,
        "name:s left:s right:s left_x left_y right_x right_y left_count right_count n",
        *(instance.name_bytes, _link(hud.left_texture), _link(hud.right_texture)),
        *(hud.left_offset.x, hud.left_offset.y, hud.right_offset.x, hud.right_offset.y),
        *(hud.left_count, hud.right_count, hud.count),
    )
    for number, label in enumerate(hud.labels, 1):
        yield StreamLine(str(number), "text:s x y", (label.text, label.x, label.y))


# For each kind: its lines, and what its check line counts, of which the first is the instances.
KINDS: dict[
    str, tuple[Callable[[Instance, StreamCounts], Iterator[StreamLine]], tuple[str, ...]]
] = {
    "TSFF": (_family, ("families", "fonts", "glyphs")),
    "SUBT": (_subtitles, ("arrays", "entries")),
    "IGSt": (_string, ("strings",)),
    "IGSA": (_listed, ("arrays", "strings")),
    "IGPG": (_page, ("pages",)),
    "IGPA": (_page_array, ("arrays", "pages")),
    "IGHH": (_hud, ("overlays", "labels")),
    "StNA": (_listed, ("arrays", "strings")),
}


def stream(source: OniSource, kind: str) -> Stream:
    """Return the stream of one of `KINDS` over a source's level files."""
    source = reference_view(source, "check lines are")
    lines_of, counted = KINDS[kind]
    counts = StreamCounts()
    sections, size, length = [], 0, 0
    for instance in source.instances(kind):
        lines, pieces = [], []
        for line in lines_of(instance, counts):
            lines.append(line)
            pieces.append(line.data)
            size, length = size + len(pieces[-1]), length + len(line.values)
            limits.HASHED_BYTES.check(size, instance, kind)
            limits.HASHED_FIELDS.check(length, instance, kind)
        sections.append(StreamSection(instance, lines, b"".join(pieces)))
    counts[counted[0]] = len(sections)
    return Stream(sections, {name: counts[name] for name in counted})


def reference_view(source: OniSource, what: str) -> OniSource:
    """Return the source as OpenOni reads it. Raise, naming `what`, if it has no level file."""
    if not source.levels:
        raise UnsupportedError.at(source.path, f"{what} defined for level files only")
    return source.reference_view
