"""A tree of files, whether a folder or a zip, in the order in which OniSplit finds them."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from oni.base import limits
from oni.base.files import DiskFile, File
from oni.errors import naming

# What OniSplit leaves out, and what macOS and git add.
_SKIPPED_FOLDERS = ("noimport", "_noimport", "__macosx", ".git")
# What an interrupted build may leave behind.
_SCRATCH_FOLDER = re.compile(r"\..*-[0-9a-f]{8}\.(?:new|old)")


def is_junk(path: str) -> bool:
    """Return whether a path is in a skipped folder, or is one of macOS's `._` files."""
    *folders, name = path.lower().split("/")
    return name.startswith("._") or any(
        folder in _SKIPPED_FOLDERS or _SCRATCH_FOLDER.fullmatch(folder) for folder in folders
    )


def found_order(path: str) -> list[tuple[bool, str]]:
    """Return a sort key that puts a folder's own files before those of its subfolders."""
    *folders, name = path.split("/")
    return [*((True, folder) for folder in folders), (False, name)]


class Tree(ABC):
    """A folder or a zip. Its paths are relative, with `/` between their parts."""

    def __init__(self, root: Path) -> None:
        self.root = root

    @abstractmethod
    def paths(self) -> list[str]: ...

    @abstractmethod
    def open(self, path: str) -> File: ...

    @abstractmethod
    def names_in(self, folder: str) -> list[str]: ...

    @abstractmethod
    def on_disk(self, path: str) -> str:
        """Return the file on disk that holds a path: the file itself, or its zip."""

    def location(self, path: str) -> Path:
        """Return the full path by which errors name a file."""
        return self.root / path


class Entry(NamedTuple):
    """A file in a tree, not yet opened."""

    tree: Tree
    path: str
    label: str  # the path that people are shown, which need not start at the tree's root

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def location(self) -> Path:
        return self.tree.location(self.path)

    @property
    def on_disk(self) -> str:
        return self.tree.on_disk(self.path)

    def open(self) -> File:
        return self.tree.open(self.path)

    def beside(self, suffix: str) -> tuple["Entry", bool]:
        """Return the sibling with the same stem and this suffix, and whether it exists.

        Letter case is ignored.
        """
        folder, slash, name = self.path.rpartition("/")
        wanted = name.rpartition(".")[0] + suffix
        found = _in_any_case(wanted, self.tree.names_in(folder))
        path = folder + slash + (found or wanted)
        return Entry(self.tree, path, path), found is not None


class Folder(Tree):
    """A tree that is a folder on disk, less the folders and files `left_out`.

    Those are paths in lower case.
    """

    def __init__(self, root: Path, left_out: tuple[str, ...] = ()) -> None:
        super().__init__(root)
        self.left_out = left_out
        self._prefix = os.path.join(root, "")

    def paths(self) -> list[str]:
        return list(walk(self.root, self.left_out))

    def folders(self) -> list[str]:
        """Return the path on disk of the root and of each folder below it, even an empty one."""
        return [self._prefix + prefix for prefix, _ in _listings(self.root, self.left_out)]

    def open(self, path: str) -> File:
        return DiskFile(self.on_disk(path))

    def names_in(self, folder: str) -> list[str]:
        return names_in(self.root / folder)

    def on_disk(self, path: str) -> str:
        return self._prefix + path  # much quicker than a Path, for thousands of files


def names_in(folder: Path) -> list[str]:
    with naming(folder):
        return sorted(os.listdir(folder))


def _in_any_case(name: str, names: list[str]) -> str | None:
    matches = [each for each in names if each.lower() == name.lower()]
    return name if name in matches else next(iter(matches), None)


def find_in(folder: Path, name: str) -> Path | None:
    """Return the path of a folder's entry with this name in any letter case, or None."""
    found = _in_any_case(name, names_in(folder))
    return folder / found if found else None


def walk(root: Path, left_out: tuple[str, ...] = ()) -> Iterator[str]:
    """Yield the files under a folder in `found_order`, less junk and the paths `left_out`."""
    for prefix, names in _listings(root, left_out):
        paths = [prefix + name for name in sorted(names) if not name.startswith("._")]
        yield from [path for path in paths if path.lower() not in left_out] if left_out else paths


def _listings(root: Path, left_out: tuple[str, ...]) -> Iterator[tuple[str, list[str]]]:
    """Yield each folder's path in the tree, with its last `/`, and the names of its files.

    A link to a folder is followed once, unless it leads into the tree or above it.
    """
    trees = [Path(os.path.realpath(root))]

    def is_new(link: str) -> bool:
        target = Path(os.path.realpath(link))
        if trees[0].is_relative_to(target) or any(map(target.is_relative_to, trees)):
            return False
        trees.append(target)
        return True

    def below(folder: str | Path, prefix: str) -> Iterator[tuple[str, list[str]]]:
        limits.FOLDER_PATH.check(len(prefix), folder)
        names, subfolders = [], []
        with naming(folder), os.scandir(folder) as scan:
            for entry in scan:
                if os.path.isdir(entry) if entry.is_symlink() else entry.is_dir():
                    subfolders.append(entry)
                else:
                    names.append(entry.name)
        yield prefix, names
        for entry in sorted(subfolders, key=lambda entry: entry.name):
            is_wanted = not (is_junk(f"{entry.name}/") or (prefix + entry.name).lower() in left_out)
            if is_wanted and (not entry.is_symlink() or is_new(entry.path)):
                yield from below(entry.path, f"{prefix}{entry.name}/")

    return below(root, "")
