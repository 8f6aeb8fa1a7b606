"""Writing a built package to its folder or zip: whole or not at all, and losing nothing."""

import os
import sqlite3
import zipfile
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import gettempdir

from oni.base import limits
from oni.base.trees import Entry, Folder
from oni.base.zips import Zip
from oni.errors import OniError, naming
from oni.export.save import ExistsError, write_whole
from oni.packaging.swapping import change_whole, recover
from oni.packaging.update import Contents, Update, record_among, update_of
from oni.source.build_record import BUILD_RECORD, digest
from oni.source.file_names import ARCHIVE_SUFFIXES, suffix_of

_PATIENCE_SECONDS = 120
_ZIP_TIME = 1980, 1, 1, 0, 0, 0  # the earliest that a zip can hold
_UNIX, _READABLE_FILE = 3, 0o100644


class Destination(ABC):
    """Where a package is written, which must be new, empty or an earlier build."""

    name: str  # of the package

    def __init__(self, path: Path, *, replace: bool = False) -> None:
        self.path = path
        self._real = Path(os.path.realpath(path))
        self._replace = replace

    @staticmethod
    def at(path: Path, *, replace: bool = False) -> "Destination":
        """Return a zip if the name says so, or else a folder. Raise if something is in the way."""
        if (suffix := suffix_of(path.name)) in ARCHIVE_SUFFIXES and suffix != "zip":
            raise OniError.at(path, "is a kind of archive that is not written; name a .zip")
        kind = _ZipDestination if path.suffix.lower() == ".zip" else _FolderDestination
        destination = kind(path, replace=replace)
        with destination._alone():
            record_among(destination._present(), path)
        return destination

    def write(self, contents: Contents, inputs: Iterable[str] = ()) -> list[str]:
        """Write the package, and return the names of the user's own files, which are kept."""
        with self._alone():
            present = self._present()
            update = update_of(present, contents, self.path)
            if update.changed:
                if present and update.changes_the_package and not self._replace:
                    raise ExistsError.at(self.path, "is already there with another build")
                replaced = {present[name].on_disk for name in update.removed}
                if read := {*map(os.path.realpath, replaced)} & {*map(os.path.realpath, inputs)}:
                    raise OniError.at(
                        min(read), "is one of the files being read; choose another name"
                    )
                self._real.parent.mkdir(parents=True, exist_ok=True)
                self._apply(update, present)
            return update.kept

    @contextmanager
    def _alone(self) -> Iterator[None]:
        """Wait until no other build is at this place. The lock lies among temporary files."""
        key = digest(os.fsencode(f"{os.path.expanduser('~')}:{self._real}"))[:16]
        lock = Path(gettempdir(), f"oniscope-{key}.lock")
        # Of the standard library's locks, only SQLite's works on every system and ends at a kill.
        try:
            with naming(self.path), closing(sqlite3.connect(lock, _PATIENCE_SECONDS)) as holder:
                holder.execute("BEGIN EXCLUSIVE")
                yield
        except sqlite3.Error as error:
            raise OniError.at(
                self.path, f"cannot wait for other builds at {lock}: {error}"
            ) from None

    @abstractmethod
    def _present(self) -> dict[str, Entry]:
        """Return the files that are there now, by their paths in the package."""

    @abstractmethod
    def _apply(self, update: Update, present: Mapping[str, Entry]) -> None: ...


class _FolderDestination(Destination):
    def __init__(self, path: Path, *, replace: bool = False) -> None:
        super().__init__(path, replace=replace)
        self.name = self._real.name

    def _present(self) -> dict[str, Entry]:
        if os.path.lexists(self._real) and not self._real.is_dir():
            raise OniError.at(
                self.path, "is a file, and a package is a folder; choose another name"
            )
        recover(self._real)
        tree = Folder(self.path)
        return {name: Entry(tree, name, name) for name in _files_in(self._real)}

    def _apply(self, update: Update, present: Mapping[str, Entry]) -> None:
        def change(folder: Path) -> None:
            for name in update.removed:
                (folder / name).unlink()
            for name, data in update.written.items():
                _write_inside(folder, name, data)
            above = {folder / each for name in update.removed for each in Path(name).parents[:-1]}
            for each in sorted(above, reverse=True):
                if not any(each.iterdir()):
                    each.rmdir()  # such as a level that the mod no longer changes

        change_whole(self._real, change)


def _write_inside(folder: Path, name: str, data: bytes) -> None:
    path = folder / name
    if Path(os.path.realpath(path.parent)) != path.parent:
        raise OniError(f"{name} lies behind a link; make it a real folder, or choose another")
    path.parent.mkdir(parents=True, exist_ok=True)
    if not (path.is_file() and path.read_bytes() == data):
        path.unlink(missing_ok=True)  # it may be a link to a file elsewhere
        path.write_bytes(data)


def _files_in(folder: Path) -> Iterable[str]:
    for root, folders, names in os.walk(folder):
        links = (name for name in folders if os.path.islink(os.path.join(root, name)))
        yield from (Path(root, name).relative_to(folder).as_posix() for name in (*names, *links))


class _ZipDestination(Destination):
    """A zip that holds the package's folder."""

    def __init__(self, path: Path, *, replace: bool = False) -> None:
        super().__init__(path, replace=replace)
        self.name = path.stem

    def _present(self) -> dict[str, Entry]:
        if not os.path.lexists(self._real):
            return {}
        try:
            paths = (archive := Zip(self.path)).paths()
        except OniError:
            paths = []
        # The folder inside keeps its old name if the zip was renamed.
        roots = (x.removesuffix(BUILD_RECORD) for x in paths if x.partition("/")[2] == BUILD_RECORD)
        if (root := next(roots, None)) is None:
            raise OniError.at(self.path, "is no zip that oniscope has built; choose another name")
        for path in (each for each in paths if not each.startswith(root)):
            raise OniError.at(self.path, f"has {path} beside its package; move that into {root}")
        return {path.removeprefix(root): Entry(archive, path, path) for path in paths}

    def _apply(self, update: Update, present: Mapping[str, Entry]) -> None:
        kept = {name: present[name].open().whole(limits.READ_BYTES) for name in update.kept}
        with zipfile.ZipFile(stream := BytesIO(), "w") as archive:
            for name, data in sorted((kept | dict(update.written)).items()):
                member = zipfile.ZipInfo(f"{self.name}/{name}", _ZIP_TIME)
                member.create_system, member.external_attr = _UNIX, _READABLE_FILE << 16
                archive.writestr(member, data, zipfile.ZIP_DEFLATED)
        write_whole(self.path, stream.getvalue())
