"""Writing instances as the bytes of a `.oni`, in the two layouts that OniSplit writes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from struct import Struct, pack, pack_into

from oni.container.binary import ONI_VERSION, WINDOWS
from oni.container.instance import DESCRIPTOR, INSTANCE_HEADER, PLACEHOLDER, UNNAMED

RAW_START = 32  # where a .oni's raw data starts in its raw block, since 0 means none
_HEADER = Struct("<Q4s4HI8x6I8x")
_RECORD_SIZES = _HEADER.size, DESCRIPTOR.size, 0x10, 0x08
_ALIGNMENT = 32


class Part:
    """One descriptor to be written: the named instance, an unnamed part, or a placeholder."""

    def __init__(self, tag: str, name: str | None = None, fields: bytes | None = None) -> None:
        self.tag = tag
        self.name = name
        self.fields = fields  # None for a placeholder
        self.links: dict[int, Part] = {}  # by their offsets in the fields
        self.raw: dict[int, bytes] = {}  # by the offset of the field that points at it

    def unnamed_copy(self) -> Part:
        copy = Part(self.tag, None, self.fields)
        copy.links, copy.raw = dict(self.links), dict(self.raw)
        return copy

    def write(self, offset: int, data: bytes) -> None:
        """Overwrite the fields at an offset, growing them if they are too short."""
        fields = (self.fields or b"").ljust(offset, b"\0")
        self.fields = fields[:offset] + data + fields[offset + len(data) :]


def created(parts: Sequence[Part]) -> bytes:
    """Return a `.oni` as OniSplit's `-create` writes it. The named instance must come first."""
    data, raw, descriptors = _blocks(parts, _ALIGNMENT)
    start = _front_size(parts)
    size = len(_padded(data))
    raw_extent = (start + size, len(raw)) if raw else (0, 0)
    front = _front(parts, descriptors, (start, size), raw_extent)
    return front + (_padded(data) + raw if raw else data)


def exported(main: Part) -> bytes:
    """Return a `.oni` of an instance and all that it links to, as OniSplit's `-export` does."""
    parts = in_export_order(main)
    data, raw, descriptors = _blocks(parts, 1)
    start = _front_size(parts)
    body = _padded(data) + raw if raw else data + bytes(RAW_START)
    raw_at = len(_padded(data))
    return (
        _front(parts, descriptors, (start, len(data)), (start + raw_at, len(body) - raw_at)) + body
    )


def in_export_order(main: Part) -> list[Part]:
    """Return a part and all that it links to, in the order in which `-export` writes them."""
    found, unvisited = {main: None}, [main]
    while unvisited:
        for _, target in sorted(unvisited.pop().links.items()):
            if target not in found:
                found[target] = None
                unvisited.append(target)
    return list(found)


def _blocks(parts: Sequence[Part], alignment: int) -> tuple[bytes, bytes, bytes]:
    """Return the data block, the raw block and the descriptors."""
    ids = {part: index << 8 | 1 for index, part in enumerate(parts)}
    data, raw, descriptors, name_at = bytearray(), bytearray(), bytearray(), 0
    for part in parts:
        offset, size, flags = 0, 0, PLACEHOLDER
        if part.fields is not None:
            fields = bytearray(part.fields)
            for at, target in part.links.items():
                pack_into("<I", fields, at, ids[target])
            for at, block in part.raw.items():
                raw = bytearray(_padded(raw) or bytes(RAW_START)) if block else raw
                pack_into("<I", fields, at, len(raw) or RAW_START)
                raw += block
            data += bytes(-len(data) % alignment)
            offset, size = len(data) + INSTANCE_HEADER, INSTANCE_HEADER + len(fields)
            flags = 0 if part.name else UNNAMED
            data += pack("<II", ids[part], 0) + fields
        own_name_at = name_at if part.name else 0
        descriptors += DESCRIPTOR.pack(part.tag.encode()[::-1], offset, own_name_at, size, flags)
        name_at += len(_names([part]))
    return bytes(data), bytes(raw), bytes(descriptors)


def _names(parts: Iterable[Part]) -> bytes:
    return b"".join(x.name.encode("utf-8", "surrogateescape") + b"\0" for x in parts if x.name)


def _names_offset(parts: Sequence[Part]) -> int:
    return len(_padded(bytes(_HEADER.size + len(parts) * DESCRIPTOR.size)))


def _front_size(parts: Sequence[Part]) -> int:
    return _names_offset(parts) + len(_padded(_names(parts)))


def _front(
    parts: Sequence[Part], descriptors: bytes, data: tuple[int, int], raw: tuple[int, int]
) -> bytes:
    """Return all that precedes the data block. `data` and `raw` are each an offset and a size."""
    names = _names(parts)
    extents = *data, _names_offset(parts), len(names), *raw
    header = _HEADER.pack(WINDOWS, ONI_VERSION, *_RECORD_SIZES, len(parts), *extents)
    return _padded(header + descriptors) + _padded(names)


def _padded(data: bytes | bytearray) -> bytes:
    return bytes(data) + bytes(-len(data) % _ALIGNMENT)
