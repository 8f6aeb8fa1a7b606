"""Files that hold one named instance: OniSplit's `.oni`, and the subtitle `.txt` it imports."""

import os
import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from functools import cached_property
from pathlib import Path
from struct import pack
from typing import NamedTuple

from oni.base import limits
from oni.base.address import name_in, path_segments, segment
from oni.base.caching import remembered
from oni.base.files import Region, read_whole
from oni.container.binary import ONI_VERSION, PADDING, BinaryContainer, Header
from oni.container.instance import DESCRIPTOR, INSTANCE_HEADER, Container, Instance, Scope
from oni.container.tags import ENGINE_NAMES
from oni.errors import DamagedError, UnsupportedError


class LooseFile(Container):
    """The file's name is the name of its instance 0."""

    def __init__(self, root: Path, relative_path: str, scope: Scope) -> None:
        super().__init__(scope)
        self._root = root
        self.relative_path = relative_path
        self.folder, _, file_name = relative_path.rpartition("/")
        self.stem = name_in(file_name.rpartition(".")[0])

    @property
    def location(self) -> str:
        """The path as a string, which is much quicker to make by the thousand."""
        return os.path.join(self._root, self.relative_path)

    @cached_property
    def path(self) -> Path:
        return Path(self.location)

    @property
    def main(self) -> Instance:
        if not self.count:
            raise DamagedError.at(self.path, "holds no instance")
        return Instance(self, 0)

    @property
    def name(self) -> str:
        tag = self.main.tag
        return self.stem if self.stem.startswith(tag) else tag + self.stem

    @property
    def claimed_tag(self) -> str | None:
        """The tag that the file's name starts with, which is known without reading it."""
        return self.stem[:4] if self.stem[:4] in ENGINE_NAMES else None

    @property
    def path_address(self) -> str:
        """An address that holds even if the file is hidden or cannot be read."""
        return path_segments(self.relative_path)

    @property
    def hidden_by(self) -> Container | None:
        """The later file of the same name, which OniSplit would pack in this one's place."""
        holder = self.scope.loose_holder(self.name)
        return None if holder is self else holder

    def name_of(self, instance: Instance, name_offset: int | None) -> str | None:
        return self.name

    def address_of(self, instance: Instance) -> str:
        own = self.path_address if self.hidden_by else segment(self.name)
        return f"{own}/@{instance.index}" if instance.index else own


class OniFile(LooseFile, BinaryContainer):
    VERSION = ONI_VERSION

    def _check_extent(self, header: Header) -> None:
        """A .oni may end inside its data block, but not inside an instance."""
        self.disk.require(header.raw_offset, header.raw_size, "the raw block")
        size = header.descriptor_count * DESCRIPTOR.size
        rows = DESCRIPTOR.iter_unpack(self.disk.read(Header.SIZE, size, "the descriptors"))
        ends = (offset + size - INSTANCE_HEADER for _, offset, _, size, _ in rows if offset)
        used = max((end for end in ends if end <= header.data_size), default=0)
        if header.data_offset + used - self.disk.size >= PADDING:
            self.disk.require(header.data_offset, used, "the last instance")

    def name_of(self, instance: Instance, name_offset: int | None) -> str | None:
        if instance.index == 0:
            return self.name
        return BinaryContainer.name_of(self, instance, name_offset)

    def raw(self) -> Region:
        return Region(self.disk, self.header.raw_offset, self.header.raw_size)

    def pixels(self, raw_offset: int, sep_offset: int, size: int, what: str) -> bytes:
        return self.raw().read(raw_offset or sep_offset, size, what)


class Imported(NamedTuple):
    """A subtitle source as OniSplit would store it."""

    body: bytes
    block: bytes
    line_numbers: list[int]  # of each entry
    bad_lines: dict[int, bytes]

    def read_string(self, offset: int, what: str) -> bytes:
        return self.block[offset : self.block.index(0, offset)]


class SubtitleSource(LooseFile):
    """One `key=text` a line. The bytes go into the game as they are."""

    @remembered
    def imported(self) -> Imported:
        data = read_whole(self.path, limits.SUBTITLE_BYTES)
        if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) or b"\0" in data:
            problem = "UTF-16 or binary; save it as plain text in the release's encoding"
            raise UnsupportedError.at(self.path, problem)
        lines = re.split(
            rb"\r\n|\r|\n", data.removeprefix(BOM_UTF8), maxsplit=limits.ARRAY_ITEMS + 1
        )
        if not lines[-1]:
            lines.pop()
        limits.within(limits.ARRAY_ITEMS, len(lines), "lines", self.path)
        block, offsets, line_numbers, bad_lines = bytearray(), [], [], {}
        for number, line in enumerate(lines, 1):
            limits.within(limits.STRING_BYTES, len(line), f"bytes in line {number}", self.path)
            if b"=" in line:
                offsets.append(len(block))
                line_numbers.append(number)
                block += line.replace(b"=", b"\0", 1) + b"\0"
            else:
                bad_lines[number] = line
        body = pack(f"<16xII{len(offsets)}I", 0, len(offsets), *offsets)
        return Imported(body, bytes(block), line_numbers, bad_lines)

    @property
    def skipped(self) -> str | None:
        """A note on the lines that have text but are no entry."""
        numbers = [number for number, line in self.imported.bad_lines.items() if line.strip()]
        if not numbers:
            return None
        more = f" (and {len(numbers) - 1:,} more)" if numbers[1:] else ""
        return f"line {numbers[0]}{more} has no =, so it is part of no entry; see lint"

    @property
    def claimed_tag(self) -> str:
        return "SUBT"

    @property
    def descriptors(self) -> bytes:
        size = INSTANCE_HEADER + len(self.imported.body)
        return DESCRIPTOR.pack(b"SUBT"[::-1], INSTANCE_HEADER, 0, size, 0)

    def body_of(self, instance: Instance) -> bytes:
        return self.imported.body

    def position_of(self, instance: Instance) -> None:
        return None

    def line_of(self, entry: int) -> int:
        return self.imported.line_numbers[entry]

    def raw(self) -> Imported:
        return self.imported
