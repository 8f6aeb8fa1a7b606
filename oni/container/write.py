"""Instances to the bytes of a `.oni`, laid out as OniSplit lays out what it creates."""

from collections.abc import Sequence
from struct import Struct, pack
from typing import NamedTuple

from oni.container.binary import ONI_VERSION, WINDOWS
from oni.container.instance import DESCRIPTOR, INSTANCE_HEADER, PLACEHOLDER, UNNAMED

RAW_START = 32  # where a .oni's raw data starts in its raw block, since 0 means none
_HEADER = Struct("<Q4s4HI8x6I8x")
_RECORD_SIZES = _HEADER.size, DESCRIPTOR.size, 0x10, 0x08


class Part(NamedTuple):
    """One descriptor: the named instance, an unnamed part of it, or a placeholder."""

    tag: str
    name: str | None
    fields: bytes | None


def link_to(index: int) -> int:
    return index << 8 | 1


def _padded(data: bytes | bytearray) -> bytes:
    return bytes(data) + bytes(-len(data) % 32)


def oni_bytes(parts: Sequence[Part], raw: bytes = b"") -> bytes:
    descriptors, names, data = bytearray(), bytearray(), bytearray()
    for index, (tag, name, fields) in enumerate(parts):
        name_offset, flags = (len(names), 0) if name else (0, UNNAMED)
        names += name.encode("utf-8", "surrogateescape") + b"\0" if name else b""
        if fields is None:
            offset, size, flags = 0, 0, PLACEHOLDER
        else:
            data += bytes(-len(data) % 32)
            offset, size = len(data) + INSTANCE_HEADER, INSTANCE_HEADER + len(fields)
            data += pack("<II", link_to(index), 0) + fields
        descriptors += DESCRIPTOR.pack(tag.encode()[::-1], offset, name_offset, size, flags)
    names_at = len(_padded(bytes(_HEADER.size) + descriptors))
    data_at, data_size = names_at + len(_padded(names)), len(_padded(data))
    raw_extent = (data_at + data_size, RAW_START + len(raw)) if raw else (0, 0)
    extents = data_at, data_size, names_at, len(names), *raw_extent
    header = _HEADER.pack(WINDOWS, ONI_VERSION, *_RECORD_SIZES, len(parts), *extents)
    body = _padded(data) + bytes(RAW_START) + raw if raw else bytes(data)
    return _padded(header + descriptors) + _padded(names) + body
