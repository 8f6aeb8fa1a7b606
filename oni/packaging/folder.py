"""Writing a built package to its folder: whole or not at all, and over none of the user's files."""

import os
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path

from oni.base.files import DiskFile
from oni.errors import OniError, naming
from oni.export.save import ExistsError
from oni.source.build_record import BUILD_RECORD, digest, read_record, record_bytes
from oni.source.packages import INFO_FILE, placement


class Destination:
    """The folder that a package is written to, which must be new, empty or an earlier build.

    An earlier build is known by its record, which has the hash of each file that it wrote.
    """

    def __init__(self, folder: Path, *, replace: bool = False) -> None:
        self.folder = folder
        self._real = Path(os.path.realpath(folder))
        self._replace = replace
        with naming(folder):
            if os.path.lexists(self._real) and not self._real.is_dir():
                raise OniError.at(
                    folder, "is a file, and a package is a folder; choose another name"
                )
            self._present = set(_files_in(self._real)) - {BUILD_RECORD}
            self._recorded = self._read_record()

    def _read_record(self) -> dict[str, str]:
        path = self._real / BUILD_RECORD
        if not path.exists():
            if self._present:
                problem = "holds files, and is no earlier build of oniscope; choose another name"
                raise OniError.at(self.folder, problem)
            return {}
        return read_record(DiskFile(path))

    def _holds(self, name: str, expected: str | None) -> bool:
        path = self._real / name
        return name in self._present and path.is_file() and digest(path.read_bytes()) == expected

    def write(self, files: Mapping[str, bytes], inputs: Iterable[str] = ()) -> list[str]:
        """Write the package, and return the names of the user's own files, which are kept."""
        with naming(self.folder):
            ours = {name for name, known in self._recorded.items() if self._holds(name, known)}
            theirs = self._present - ours
            due = {at: data for at, data in files.items() if at != INFO_FILE or at not in theirs}
            digests = {name: digest(data) for name, data in due.items()}
            self._refuse_to_lose(theirs, digests)
            kept = sorted(theirs - due.keys())
            if ours != due.keys() or any(self._recorded[at] != digests[at] for at in ours):
                if self._recorded and not self._replace:
                    raise ExistsError.at(self.folder, "is already there with another build")
                self._refuse_inputs(ours, inputs)
                self._swap({**due, BUILD_RECORD: record_bytes(digests)}, {*ours, *due})
            return kept

    def _refuse_to_lose(self, theirs: set[str], digests: Mapping[str, str]) -> None:
        """Raise if a file of the user's would be replaced, or may hide a built one."""
        folded = {name.lower(): value for name, value in digests.items()}
        built = {_file_name(name): name for name in digests if name.endswith(".oni")}
        for name in sorted(theirs):
            is_rival = name.lower().startswith("oni/") and name.lower() not in folded
            if is_rival and _file_name(name) in built and _may_hide(name, built[_file_name(name)]):
                problem = f"has the name of {built[_file_name(name)]}, and may hide it"
                raise OniError.at(self.folder / name, f"{problem}; move it away")
            if name.lower() in folded and not self._holds(name, folded[name.lower()]):
                problem = "was changed or added since the last build, which would now replace it"
                raise OniError.at(self.folder / name, f"{problem}; move it away")

    def _refuse_inputs(self, ours: set[str], inputs: Iterable[str]) -> None:
        if read := {str(self._real / name) for name in ours} & set(map(os.path.realpath, inputs)):
            raise OniError.at(min(read), "is one of the files being read; choose another folder")

    def _swap(self, files: Mapping[str, bytes], replaced: set[str]) -> None:
        """Make the new folder beside the old one, and exchange them with two renames."""
        real, mark = self._real, os.urandom(4).hex()
        new, old = (real.with_name(f".{real.name}-{mark}.{end}") for end in ("new", "old"))

        left_behind = {*replaced, BUILD_RECORD}

        def not_copied(folder: str, names: list[str]) -> list[str]:
            prefix = Path(folder).relative_to(real)
            return [name for name in names if (prefix / name).as_posix() in left_behind]

        real.parent.mkdir(parents=True, exist_ok=True)
        try:
            if real.exists():
                shutil.copytree(real, new, symlinks=True, ignore=not_copied)
            for name, data in files.items():
                _write_inside(new, name, data)
            for folder in {(new / name).parent for name in replaced}:
                if folder.is_dir() and not any(folder.iterdir()):
                    folder.rmdir()  # a level that the mod no longer changes
            if real.exists():
                real.rename(old)
            new.rename(real)
        finally:
            if old.exists() and not real.exists():
                old.rename(real)
            for leftover in new, old:
                shutil.rmtree(leftover, ignore_errors=True)


def _write_inside(folder: Path, name: str, data: bytes) -> None:
    path = folder / name
    if Path(os.path.realpath(path)) != path:
        raise OniError(f"{name} lies behind a link; make it a real folder, or choose another")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def _file_name(path: str) -> str:
    return path.rpartition("/")[2].lower()


def _may_hide(own: str, built: str) -> bool:
    return placement(own).level in (0, placement(built).level)


def _files_in(folder: Path) -> Iterable[str]:
    for root, folders, names in os.walk(folder):
        links = (name for name in folders if os.path.islink(os.path.join(root, name)))
        yield from (Path(root, name).relative_to(folder).as_posix() for name in (*names, *links))
