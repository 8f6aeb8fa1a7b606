"""The layout that level files and `.oni` files share: a header, descriptors, data and names."""

from functools import cached_property
from itertools import pairwise
from typing import ClassVar

from oni.base import limits
from oni.base.caching import remembered
from oni.base.files import File
from oni.base.records import Chars, Record, u16, u32, u64
from oni.container.instance import (
    DESCRIPTOR,
    INSTANCE_HEADER,
    PLACEHOLDER,
    UNNAMED,
    Container,
    Instance,
)
from oni.errors import DamagedError, UnsupportedError

WINDOWS, MAC = 0x0003BCDF33DC271F, 0x0003BCDF23C13061
PLAYSTATION_2 = 0x0003BA70  # the checksum's high half
LEVEL_VERSION, ONI_VERSION = b"13RV", b"23RV"
REFUSED_VERSIONS = {
    b"33RV": "an OniX file (33RV), which is not supported",
    b"VR31": "a byte-swapped file (VR31), which is not supported",
    b"VR32": "a byte-swapped file (VR32), which is not supported",
    LEVEL_VERSION: "a level file (13RV); name it levelN_Final.dat",
    ONI_VERSION: "an OniSplit file (23RV); give it the extension .oni",
}


class Header(Record):
    """The first 64 bytes of a level file or a `.oni`, which say where its blocks are."""

    SIZE = 0x40
    checksum = u64(0x00)
    version = Chars(0x08, 4)
    descriptor_size = u16(0x0E)
    descriptor_count = u32(0x14)
    data_offset = u32(0x20)
    data_size = u32(0x24)
    names_offset = u32(0x28)
    names_size = u32(0x2C)
    raw_offset = u32(0x30)
    raw_size = u32(0x34)


class BinaryContainer(Container):
    """A file of instances in the binary layout, which level files and `.oni` files share."""

    VERSION: ClassVar[bytes]

    @property
    def stored(self) -> File:
        """The file in the binary layout. For a draft, this is what it compiles to."""
        return self.opened

    @remembered
    def header(self) -> Header:
        start = self.stored.read(0, min(self.stored.size, Header.SIZE), "the header")
        header = Header(start.ljust(Header.SIZE, b"\0"), self.path)
        if len(start) >= Header.version.offset + Header.version.size:
            self._identify(header)
        self.stored.require(0, Header.SIZE, "the header")
        if header.descriptor_size != DESCRIPTOR.size:
            problem = f"descriptors of {header.descriptor_size} bytes, not {DESCRIPTOR.size}"
            raise DamagedError.at(self.path, problem, Header.descriptor_size.offset)
        self.stored.require(
            Header.SIZE, header.descriptor_count * DESCRIPTOR.size, "the descriptors"
        )
        self.stored.require(header.names_offset, header.names_size, "the name block")
        limits.DESCRIPTORS.check(header.descriptor_count, self.path)
        self._check_extent(header)
        return header

    def _identify(self, header: Header) -> None:
        if header.checksum >> 32 == PLAYSTATION_2:
            problem = "a PlayStation 2 file, which is not supported"
        elif header.version != self.VERSION:
            other = f"not a file of Oni instances (no {self.VERSION.decode()} at offset 8)"
            if self.VERSION == LEVEL_VERSION:
                other += "; a saved game such as persist.dat is not a level"
            problem = REFUSED_VERSIONS.get(header.version, other)
        elif header.checksum not in (WINDOWS, MAC):
            problem = f"an unknown set of templates (checksum {header.checksum:#x})"
        else:
            return
        raise UnsupportedError.at(self.path, problem)

    def _check_extent(self, header: Header) -> None:
        self.stored.require(header.data_offset, header.data_size, "the data block")

    @remembered
    def descriptors(self) -> bytes:
        size = self.header.descriptor_count * DESCRIPTOR.size
        table = self.stored.read(Header.SIZE, size, "the descriptors")
        blank = table[:: DESCRIPTOR.size].count(0)  # no tag has a NUL
        limits.BLANK_DESCRIPTORS.check(blank, self.path)
        return table

    @cached_property
    def _names(self) -> bytes:
        return self.stored.read(self.header.names_offset, self.header.names_size, "the name block")

    def name_of(self, instance: Instance, name_offset: int | None) -> str | None:
        if name_offset is None:
            return None
        return self._name_at(name_offset) or None

    def _name_at(self, offset: int) -> str:
        name = self._names[offset : offset + limits.NAME_BYTES].partition(b"\0")[0]
        return name.decode("utf-8", "surrogateescape")

    def names(self) -> dict[int, str]:
        """Return the name of each named instance with data, by index.

        This is much quicker than asking each instance.
        """
        rows = enumerate(DESCRIPTOR.iter_unpack(self.descriptors))
        return {
            index: self._name_at(name_offset)
            for index, (_, offset, name_offset, size, flags) in rows
            if offset and size and not flags & (UNNAMED | PLACEHOLDER)
        }

    def position_of(self, instance: Instance) -> int | None:
        return self._start_of(instance)

    def _start_of(self, instance: Instance) -> int:
        return self.header.data_offset + instance.offset

    @cached_property
    def _overlaps(self) -> dict[str, set[int]]:
        return {}

    def _overlapping(self, tag: str) -> set[int]:
        """Return the indices of the instances that run into the next one of their tag."""
        if tag not in self._overlaps:
            rows = (
                (DESCRIPTOR.unpack_from(self.descriptors, index * DESCRIPTOR.size), index)
                for index in self.indices(tag)
            )
            extents = sorted((at, size, index) for (_, at, _, size, _), index in rows if at)
            self._overlaps[tag] = {
                index for (at, size, index), after in pairwise(extents) if at + size > after[0]
            }
        return self._overlaps[tag]

    def admit(self, instance: Instance) -> None:
        size = self._body_size(instance) if instance.has_data else 0
        if instance.index in self._overlapping(instance.tag):
            # One wrong size must not use up the limit, since the instance may be readable.
            share = min(instance.size, limits.REPEATED_BYTES.most // 4)
            self.tally.add(limits.REPEATED_BYTES, share, self.path)
        self.tally.add(limits.FILE_BYTES, size, self.path)

    def _body_size(self, instance: Instance) -> int:
        size = instance.size - INSTANCE_HEADER
        if instance.offset + size > self.header.data_size:
            problem = f"its {instance.size:,} bytes run past the end of the data block"
            raise DamagedError.at(str(instance), problem, self._start_of(instance))
        return size

    def body_of(self, instance: Instance) -> bytes:
        size = self._body_size(instance)
        return self.stored.read(self._start_of(instance), size, "an instance")
