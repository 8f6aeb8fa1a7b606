"""A zip, read as a folder. Nothing is unpacked to disk, so a member's path can do no harm."""

import os
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from io import RawIOBase
from pathlib import Path

from oni.base import limits
from oni.base.caching import remembered
from oni.base.files import DiskFile, File
from oni.base.trees import Tree, found_order, is_junk
from oni.errors import DamagedError, UnsupportedError

_ENCRYPTED = 1


class Zip(Tree):
    """A tree that is a zip file."""

    def __init__(self, root: Path) -> None:
        super().__init__(root)
        self.file = DiskFile(root)
        stream = _Stream(self.file, limits.ZIP_DIRECTORY)
        with _as_damage(root):
            self.archive = zipfile.ZipFile(stream)
        stream.limit = limits.ZIP_READ

    @remembered
    def _members(self) -> dict[str, zipfile.ZipInfo]:
        listed = self.archive.infolist()
        limits.ZIP_ENTRIES.check(len(listed), self.root)
        limits.ZIP_BYTES.check(sum(member.file_size for member in listed), self.root)
        # Bytes that unpack to nothing would otherwise be read again for every member.
        if (packed := sum(member.compress_size for member in listed)) > self.file.size:
            problem = f"its members overlap or are cut off: they claim {packed:,} bytes"
            raise DamagedError.at(self.root, f"{problem}, but the zip has {self.file.size:,}")
        members = {}
        for member in listed:
            limits.MEMBER_PATH.check(len(member.filename), self.root)
            *folders, name = member.filename.replace("\\", "/").split("/")
            path = "/".join([*(each for each in folders if each not in ("", ".", "..")), name])
            if name and not is_junk(path):
                members[path] = member  # of two with one path the last stays, as when unpacking
        return members

    def paths(self) -> list[str]:
        return sorted(self._members, key=found_order)

    def open(self, path: str) -> File:
        return _Member(self, self._members[path], self.location(path))

    def names_in(self, folder: str) -> list[str]:
        split = (path.rpartition("/") for path in self._members)
        return [name for holder, _, name in split if holder == folder]

    def on_disk(self, path: str) -> str:
        return str(self.root)

    def location(self, path: str) -> Path:
        return Path(f"{self.root}:{path}")


class _Member(File):
    def __init__(self, holder: Zip, member: zipfile.ZipInfo, path: Path) -> None:
        self.holder, self.member = holder, member
        self._path, self.size = path, member.file_size
        self.version = holder.file.version

    @property
    def path(self) -> Path:
        return self._path

    def fetch(self, offset: int, size: int) -> bytes:
        return _unpacked(self)[offset : offset + size]


@lru_cache(maxsize=4)
def _unpacked(file: _Member) -> bytes:
    """Return a member's bytes. It is unpacked whole, since only then is its checksum checked."""
    advice = "unpack the zip, and open the folder"
    if file.member.flag_bits & _ENCRYPTED:
        raise UnsupportedError.at(file.path, f"needs a password; {advice}")
    # The other methods cannot be told to stop at the declared size.
    if file.member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise UnsupportedError.at(file.path, f"is neither stored nor deflated; {advice}")
    limits.ZIP_MEMBER.check(file.size, file.path)
    with _as_damage(file.path), file.holder.archive.open(file.member) as stream:
        data = stream.read(file.size + 1)
    if len(data) != file.size:
        raise DamagedError.at(file.path, f"unpacks to {len(data):,} bytes, not {file.size:,}")
    return data


@contextmanager
def _as_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError) as error:
        raise DamagedError.at(path, f"not a zip, or a damaged one: {error}") from None
    except NotImplementedError as error:
        raise UnsupportedError.at(path, f"a kind of zip that is not supported: {error}") from None


class _Stream(RawIOBase):
    """A stream over a `File`, since `zipfile` would keep the zip open and read without limit."""

    def __init__(self, file: File, limit: limits.Limit) -> None:
        self._file, self._position = file, 0
        self.limit = limit  # of one read

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        position = offset + (0, self._position, self._file.size)[whence]
        if position < 0:
            raise OSError("it points before its own start")
        self._position = position
        return position

    def read(self, size: int = -1) -> bytes:
        left = max(0, self._file.size - self._position)
        size = left if size < 0 else min(size, left)
        self.limit.check(size, self._file.path)
        data = self._file.fetch(self._position, size) if size else b""
        self._position += size
        return data
