"""HPI version 1 archives: `.hpi`, `.ufo`, `.ccx` and `.gp3`."""

import re
from functools import cached_property
from pathlib import Path
from struct import Struct, unpack
from typing import NamedTuple

from oni.base import limits
from oni.base.caching import remembered
from oni.base.files import DiskFile, File
from oni.base.records import Chars, Record, u8, u32
from oni.errors import DamagedError, UnsupportedError
from oni.ta.formats.chunks import CHUNK_BYTES, unpack_chunk

SUFFIXES = (".hpi", ".ufo", ".ccx", ".gp3")
_VERSION_1 = 0x00010000
_REFUSED_VERSIONS = {
    0x00020000: "a TA: Kingdoms archive (HPI version 2), which is not supported",
    int.from_bytes(b"BANK", "little"): "a saved game (BANK), not an archive",
}
_NODE = Struct("<iI")  # count, pointer to the entries
_ENTRY = Struct("<IIB")  # pointer to the name, pointer to a node or a file, flags
_FILE = Struct("<IIB")  # pointer to the data, unpacked size, method
_TRAILER = re.compile(rb"Copyright .{4} Cavedog Entertainment\Z", re.DOTALL)


class ArchiveHeader(Record):
    """The start of an archive, which is not encrypted."""

    magic = Chars(0, 4)
    version = u32(4)
    directory_end = u32(8)
    key_seed = u8(12)
    root = u32(16)


class Member(NamedTuple):
    """A file in an archive's directory. `size` is its size once unpacked."""

    path: str
    offset: int
    size: int
    packed: bool


def fold(path: str) -> bytes:
    """Return a path as the game compares it: with forward slashes, and ASCII in lower case."""
    return path.replace("\\", "/").strip("/").encode("utf-8", "surrogateescape").lower()


class Archive:
    """An archive on disk. It reads its directory on first use, and unpacks files on demand."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._tally = limits.Tally()

    @cached_property
    def _file(self) -> File:
        return DiskFile(self.path)

    @cached_property
    def _header(self) -> ArchiveHeader:
        if self._file.read(0, min(4, self._file.size), "the header") != b"HAPI":
            raise UnsupportedError.at(self.path, "not an HPI archive: it does not start with HAPI")
        header = ArchiveHeader(self._file.read(0, ArchiveHeader.SIZE, "the header"), self.path)
        if header.version != _VERSION_1:
            unknown = f"an HPI archive of unknown version {header.version:#x}"
            raise UnsupportedError.at(self.path, _REFUSED_VERSIONS.get(header.version, unknown))
        return header

    @cached_property
    def has_trailer(self) -> bool:
        """Whether it ends with Cavedog's copyright line, without which the game skips it."""
        size = min(64, self._file.size)
        return bool(_TRAILER.search(self._file.read(self._file.size - size, size, "the trailer")))

    def _read(self, offset: int, size: int, what: str) -> bytes:
        """Return bytes of the archive, decrypted. Each is XORed with the key and its own offset."""
        data, seed = self._file.read(offset, size, what), self._header.key_seed
        if seed in (0, 0xFF):
            return data
        key = (seed << 2 | seed >> 6) & 0xFF
        cycle = bytes((offset + i) & 0xFF ^ key for i in range(min(size, 256)))
        mask = (cycle * (size // 256 + 1))[:size]
        return (int.from_bytes(data) ^ int.from_bytes(mask)).to_bytes(size)

    @remembered
    def members(self) -> dict[bytes, Member]:
        """The files, keyed by `fold(path)`. Of two with the same path, the last wins."""
        end = self._header.directory_end
        self._file.require(0, end, "the directory")
        limits.ARCHIVE_DIRECTORY.check(end, self.path)
        directory = self._read(0, end, "the directory")

        def record(layout: Struct, pointer: int, what: str) -> tuple[int, ...]:
            if pointer + layout.size > len(directory):
                raise DamagedError.at(self.path, f"{what} lies outside the directory", pointer)
            return layout.unpack_from(directory, pointer)

        def entries(node: int, folder: str) -> list[tuple[str, int]]:
            if node in visited:
                raise DamagedError.at(
                    self.path, "the directory loops: a folder is reached twice", node
                )
            visited.add(node)
            count, first = record(_NODE, node, "a folder")
            if count > 0:
                record(_ENTRY, first + (count - 1) * _ENTRY.size, f"a folder of {count:,} entries")
            listed = done + len(pending) + count
            if listed * _ENTRY.size > len(directory):
                raise DamagedError.at(self.path, "folders share their entries", node)
            limits.ARCHIVE_ENTRIES.check(listed, self.path)
            return [(folder, first + i * _ENTRY.size) for i in reversed(range(count))]

        members: dict[bytes, Member] = {}
        visited: set[int] = set()
        pending: list[tuple[str, int]] = []
        done = 0
        pending += entries(self._header.root or ArchiveHeader.SIZE, "")
        while pending:
            folder, pointer = pending.pop()
            done += 1
            name_at, target, flags = record(_ENTRY, pointer, "an entry")
            name_end = directory.find(0, name_at)
            if name_end < 0:
                raise DamagedError.at(self.path, "a name runs out of the directory", name_at)
            length = len(folder) + name_end - name_at
            limits.MEMBER_PATH.check(length, self.path)
            self._tally.add(limits.ARCHIVE_PATHS, length, self.path)
            path = folder + directory[name_at:name_end].decode("cp1252", "surrogateescape")
            if flags & 1:
                pending += entries(target, path + "/")
            else:
                offset, size, method = record(_FILE, target, f"the record of {path}")
                members[fold(path)] = Member(path, offset, size, method != 0)
        return members

    @cached_property
    def gaf_bytes(self) -> int:
        """The total size of its GAFs once unpacked."""
        return sum(member.size for key, member in self.members.items() if key.endswith(b".gaf"))

    def admit_font(self, size: int) -> None:
        """Count a font against the archive's memory limit, and raise if that is exceeded."""
        self._tally.add(limits.ARCHIVE_FONTS, max(size, limits.LEAST_FONT_BYTES), self.path)

    def admit_text(self, size: int) -> None:
        """Count a text file against the archive's memory limit, and raise if that is exceeded."""
        self._tally.add(limits.ARCHIVE_TEXTS, max(size, limits.LEAST_TEXT_BYTES), self.path)

    def read(self, member: Member, limit: int = limits.READ_BYTES) -> bytes:
        """Return a member's unpacked bytes, or raise if there are more than `limit`."""
        place = f"{self.path}:{member.path}"
        if not member.packed:
            self._file.require(member.offset, member.size, member.path)
        limits.check_size(member.size, limit, place)
        if not member.packed:
            return self._read(member.offset, member.size, member.path)
        count = -(-member.size // CHUNK_BYTES)
        lengths = unpack(f"<{count}I", self._read(member.offset, 4 * count, member.path))
        data, at = bytearray(), member.offset + 4 * count
        for number, length in enumerate(lengths, 1):
            self._file.require(at, length, f"chunk {number} of {member.path}")
            limits.ARCHIVE_CHUNK.check(length, place, number)
            share = min(CHUNK_BYTES, member.size - len(data))
            data += unpack_chunk(
                self._read(at, length, member.path), share, f"{place}: chunk {number}"
            )
            at += length
        return bytes(data)
