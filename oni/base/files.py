"""Every read of a game file passes through here.

No file stays open, so an editor can always replace it. Each read checks that the file is
still the one that was first seen, so that old tables never meet new bytes.
"""

import os
import stat
from abc import ABC, abstractmethod
from collections.abc import Hashable
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from oni.base import limits
from oni.errors import DamagedError, OniError, UnsupportedError, from_os_error, naming

BLOCK = 16_384

Stamp = tuple[int, int, int]


def stamp(status: os.stat_result) -> Stamp:
    """Return the size and times by which a change to a file is noticed.

    The inode number is left out, since network drives do not keep it. Windows has no time of
    change.
    """
    return status.st_size, status.st_mtime_ns, 0 if os.name == "nt" else status.st_ctime_ns


class File(ABC):
    """Bytes from anywhere: a disk, a zip or a compiled draft. Errors name `path`."""

    size: int
    version: Hashable  # differs whenever the bytes do

    @property
    @abstractmethod
    def path(self) -> Path: ...

    @abstractmethod
    def fetch(self, offset: int, size: int) -> bytes:
        """Return bytes straight from where they are stored, with no check of the bounds."""

    def require(self, offset: int, size: int, what: str) -> None:
        """Raise if the file is too short for a range, which the error calls `what`."""
        if offset + size > self.size:
            problem = f"{what} ends at byte {offset + size:,}, but the file has {self.size:,}"
            raise DamagedError.at(self.path, f"cut off: {problem}")

    def read(self, offset: int, size: int, what: str) -> bytes:
        """Return a range of bytes, which errors call `what`. Small reads are cached."""
        self.require(offset, size, what)
        number, start = divmod(offset, BLOCK)
        if start + size <= BLOCK:
            return _cached_block(self, number)[start : start + size]
        limits.ONE_READ.check(size, self.path, what)
        return self.fetch(offset, size)

    def whole(self, limit: int) -> bytes:
        """Return all of the file's bytes, or raise if there are more than `limit`."""
        limits.check_size(self.size, limit, self.path)
        return self.fetch(0, self.size)


@lru_cache(maxsize=256)
def _cached_block(file: File, number: int) -> bytes:
    return file.fetch(number * BLOCK, min(BLOCK, file.size - number * BLOCK))


class DiskFile(File):
    """A regular file as it was when this object was made."""

    def __init__(self, path: str | Path) -> None:
        try:
            status = os.stat(path)
        except OSError as error:
            raise from_os_error(Path(path), error) from error
        self._path = path  # kept as given, since making a Path is slower than the stat
        if not stat.S_ISREG(status.st_mode):
            raise UnsupportedError.at(self.path, "not a regular file")
        self.size = status.st_size
        self.version = stamp(status)

    @cached_property
    def path(self) -> Path:
        return Path(self._path)

    def fetch(self, offset: int, size: int) -> bytes:
        with naming(self.path), open(self._path, "rb") as stream:
            stream.seek(offset)
            data = stream.read(size)
            if len(data) < size or stamp(os.fstat(stream.fileno())) != self.version:
                raise OniError.at(self.path, "changed on disk since it was opened")
        return data


class MemoryFile(File):
    """Bytes that were made here, such as a compiled draft."""

    def __init__(self, path: Path, data: bytes) -> None:
        self._path = path
        self.size = len(data)
        self.version = self._data = data

    @property
    def path(self) -> Path:
        return self._path

    def fetch(self, offset: int, size: int) -> bytes:
        return self._data[offset : offset + size]


class Region(NamedTuple):
    """A range of bytes in a file, read by offsets from the range's own start."""

    file: File
    start: int
    size: int

    def read(self, offset: int, size: int, what: str) -> bytes:
        self.file.require(self.start + offset, size, what)
        if offset + size > self.size:
            raise DamagedError.at(
                self.file.path, f"{what} runs past its block", self.start + offset
            )
        return self.file.read(self.start + offset, size, what)

    def read_string(self, offset: int, what: str) -> bytes:
        """Return the bytes from an offset up to the next NUL."""
        text, room = b"", min(self.size, self.file.size - self.start)
        most = limits.STRING_BYTES
        while len(text) <= most:
            at = offset + len(text)
            part, end, _ = self.read(at, max(1, min(512, room - at)), what).partition(b"\0")
            text += part
            if end and len(text) <= most:
                return text
        raise UnsupportedError.at(self.file.path, f"{what} is past the limit of {most:,} bytes")


def read_whole(path: Path, limit: int) -> bytes:
    return DiskFile(path).whole(limit)
