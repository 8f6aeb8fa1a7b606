"""An instance or a font file, field by field: what `show` prints and the byte view lights up."""

from typing import NamedTuple
from zlib import crc32

from oni import templates
from oni.base.records import FieldValue
from oni.container.instance import Container, Instance
from oni.container.links import Link
from oni.container.loose import OniFile
from oni.container.template import Template
from oni.encoding.code_pages import Encoding, printable
from oni.errors import OniError
from oni.fonts.model import Glyph, code_label
from oni.query.locate import Subject
from oni.source.layers import OtherFile
from oni.ta.file import TaFile


class Described(NamedTuple):
    """One field of an instance or a font file, with its value as text for display."""

    name: str
    offset: int
    size: int
    type: str
    value: int | str
    text: str
    target: str | None = None  # the address that a link leads to


class Anatomy(NamedTuple):
    """The bytes of an instance or a file, and the fields that lie in them."""

    address: str
    kind: str
    data: bytes
    spans: list[FieldValue]
    position: int | None  # of the data in its file
    error: OniError | None = None  # why there are no fields

    @property
    def crc(self) -> int:
        return crc32(self.data)


def anatomy(subject: Subject) -> Anatomy:
    """Return a subject's bytes and fields. The bytes are given even if the fields are damaged."""
    if isinstance(subject, OtherFile):
        return Anatomy(subject.address, subject.role, subject.read(), [], None)
    if isinstance(subject, TaFile):
        if not (subject.is_font or subject.is_gaf_font):
            return Anatomy(subject.address, "file", subject.read(), [], None)
        kind, stored = subject.font.kind.value, subject.stored
        return Anatomy(subject.address, kind, stored.data, list(stored.spans()), 0)
    position = subject.file.position_of(subject)
    bare = Anatomy(subject.address, subject.tag, subject.body(), [], position)
    try:
        template = templates.read(subject)
    except OniError as error:
        return bare._replace(error=error)
    return bare._replace(spans=list(template.spans()) if template else [])


def with_glyph(parts: Anatomy, glyph: Glyph) -> tuple[Anatomy, int]:
    """Return the anatomy with a field for a glyph's bitmap, and that field's index.

    The field is added if it is missing, as it is in a TSFT.
    """
    name, spans = f"glyphs[{code_label(glyph.code)}].bits", parts.spans
    if all(span.name != name for span in spans):
        bitmap = memoryview(glyph.bitmap)
        spans = [*spans, FieldValue(name, glyph.offset, glyph.stored_bytes, "bytes", bitmap)]
    return parts._replace(spans=spans), [span.name for span in spans].index(name)


def describe(span: FieldValue, encoding: Encoding) -> Described:
    """Return a field ready for display, with any text in it decoded by `encoding`."""
    name, offset, size, kind, value, _ = span
    match value:
        case Link():
            return Described(name, offset, size, kind, value.id, *_destination(value))
        case bytes():
            shown = encoding.show(value)
            return Described(name, offset, size, kind, shown, f'"{shown}"')
        case int():
            as_hex = kind == "argb" or name.endswith(("flags", "look", "_offset", "character"))
            text = f"{value:08x}" if kind == "argb" else f"{value:#x}" if as_hex else str(value)
            return Described(name, offset, size, kind, value, text)
    return Described(name, offset, size, kind, size, f"{size:,} bytes")


def _destination(link: Link[Template]) -> tuple[str, str | None]:
    try:
        link.template()
        target = link.target()
    except OniError as error:
        return f"broken: {printable(error.problem)}", None
    if target:
        return f"→ {target.address}", target.address
    return f"→ {printable(link.name)} (in no file)" if link.name else "none", None


def standing(instance: Instance) -> str:
    """Return why the game does not use an instance, as in "hidden by ...", or "" if it does."""
    file, name = instance.file, instance.name
    if reason := file.scope.why_not_loaded(file):
        return reason
    if instance.has_data and name and (hider := file.scope.hider(file, name)):
        return f"hidden by {_copy_in(hider, name)}"
    try:
        used = file.named(name or "") if instance.has_data else instance.in_use
    except OniError:
        return "" if instance.has_data else "placeholder"
    if instance.has_data:
        return f"hidden by {used.address}" if used and used != instance else ""
    return f"placeholder for {used.address}" if used else "placeholder, in no file"


def _copy_in(file: Container, name: str) -> str:
    copy = None if isinstance(file, OniFile) else file.named(name)
    return copy.address if copy else file.entry.label
