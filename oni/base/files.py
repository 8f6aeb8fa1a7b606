"""Every read of a game file passes through here.

No file stays open, so an editor can always replace it. Each read checks that the file is
still the one that was first seen, so that old tables never meet new bytes.
"""

import os
import stat
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from oni.base import limits
from oni.errors import DamagedError, OniError, UnsupportedError, naming

BLOCK = 16_384
_SKIPPED_FOLDERS = ("noimport", "_noimport", ".git")
Stamp = tuple[int, int, int]


def stamp(status: os.stat_result) -> Stamp:
    return status.st_size, status.st_mtime_ns, status.st_ino


class File:
    def __init__(self, path: Path) -> None:
        with naming(path):
            status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise UnsupportedError.at(path, "not a regular file")
        self.path = path
        self.size = status.st_size
        self._stamp = stamp(status)

    def require(self, offset: int, size: int, what: str) -> None:
        if offset + size > self.size:
            problem = f"{what} ends at byte {offset + size:,}, but the file has {self.size:,}"
            raise DamagedError.at(self.path, f"cut off: {problem}")

    def read(self, offset: int, size: int, what: str) -> bytes:
        self.require(offset, size, what)
        number, start = divmod(offset, BLOCK)
        if start + size <= BLOCK:
            return _cached_block(self, number)[start : start + size]
        limits.within(limits.READ_BYTES, size, f"bytes in {what}", self.path)
        return self.fetch(offset, size)

    def fetch(self, offset: int, size: int) -> bytes:
        with naming(self.path), open(self.path, "rb") as stream:
            stream.seek(offset)
            data = stream.read(size)
            if len(data) < size or stamp(os.fstat(stream.fileno())) != self._stamp:
                raise OniError.at(self.path, "changed on disk since it was opened")
        return data


@lru_cache(maxsize=256)
def _cached_block(file: File, number: int) -> bytes:
    return file.fetch(number * BLOCK, min(BLOCK, file.size - number * BLOCK))


class Region(NamedTuple):
    """A stretch of a file, with offsets from its own start."""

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
        """The bytes up to a NUL."""
        text = b""
        while len(text) <= limits.STRING_BYTES:
            at = offset + len(text)
            part, end, _ = self.read(at, max(1, min(512, self.size - at)), what).partition(b"\0")
            text += part
            if end and len(text) <= limits.STRING_BYTES:
                return text
        raise UnsupportedError.at(
            self.file.path, f"{what} is past the limit of {limits.STRING_BYTES:,} bytes"
        )


def read_whole(path: Path, limit: int) -> bytes:
    file = File(path)
    limits.within(limit, file.size, "bytes", path)
    return file.fetch(0, file.size)


def names_in(folder: Path) -> list[str]:
    with naming(folder):
        return sorted(os.listdir(folder))


def find_in(folder: Path, name: str) -> Path | None:
    """The entry of that name in any letter case."""
    matches = [entry for entry in names_in(folder) if entry.lower() == name.lower()]
    return folder / (name if name in matches else matches[0]) if matches else None


def walk(root: str | Path) -> Iterator[str]:
    """Relative paths of the files under a folder, in sorted order, with `/` between parts.

    Leaves out what OniSplit does (`noimport`), and the `._` companions that macOS adds.
    A link to a folder is followed once, unless it leads into the tree or above it.
    """
    trees = [Path(os.path.realpath(root))]

    def is_new(link: str) -> bool:
        target = Path(os.path.realpath(link))
        if trees[0].is_relative_to(target) or any(map(target.is_relative_to, trees)):
            return False
        trees.append(target)
        return True

    def files_in(folder: str | Path, prefix: str) -> Iterator[str]:
        limits.within(limits.NAME_BYTES, len(prefix), "characters in a path", folder)
        with naming(folder), os.scandir(folder) as scan:
            entries = sorted(scan, key=lambda entry: entry.name)
        for entry in entries:
            if not (os.path.isdir(entry) if entry.is_symlink() else entry.is_dir()):
                if not entry.name.startswith("._"):
                    yield prefix + entry.name
            elif entry.name.lower() not in _SKIPPED_FOLDERS and (
                not entry.is_symlink() or is_new(entry.path)
            ):
                yield from files_in(entry.path, f"{prefix}{entry.name}/")

    return files_in(root, "")
