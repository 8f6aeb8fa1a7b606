"""Writing files whole or not at all, and over nothing that the user would miss."""

import filecmp
import os
import stat
import sys
from collections.abc import Callable, Container, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

from oni.base import limits
from oni.drafts.po import holds_translations
from oni.errors import OniError, Remedy, naming
from oni.opening import AnySource
from oni.ta.formats.hpi import SUFFIXES as ARCHIVE_SUFFIXES

_ONI_ENDINGS = (".dat", ".raw", ".sep", ".oni", ".bsl", ".bik", ".cfg", "key_config.txt")
_TA_ENDINGS = (".fnt", ".gaf", ".tdf", ".fbi", ".ota", ".tnt", ".gui", ".3do", ".cob", ".pal")
_GAME_ENDINGS = (*_ONI_ENDINGS, *_TA_ENDINGS, *ARCHIVE_SUFFIXES, ".exe", ".dll", ".ini", ".zip")
_ANY_WRITE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


class ExistsError(OniError):
    """A file with other content is in the way, and may be replaced if the user says so."""


def save(
    path: Path,
    data: bytes,
    sources: Iterable[AnySource] = (),
    *,
    replace: bool = False,
    own_suffix: str | None = None,
) -> None:
    """Write a file whole or not at all, unless it holds `data` already.

    A file with other content is replaced only with `replace`. The inputs of `sources` never are,
    nor is a PO with translations. Nor are game files, except those with `own_suffix`, for when
    `data` is a game file itself.
    """
    if _files_to_write({path: data}, sources, replace, [own_suffix]):
        write_whole(path, data)


def save_all(
    files: Mapping[Path, bytes],
    sources: Iterable[AnySource] = (),
    *,
    replace: bool = False,
    own_suffixes: Container[str | None] = (),
) -> None:
    """Write several files as `save` does, making their folders.

    Nothing is written if any one of them is refused.
    """
    for path in _files_to_write(files, sources, replace, own_suffixes):
        with naming(path.parent):
            path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, files[path])


def rewrite(path: Path, before: bytes, after: bytes) -> None:
    """Change a file that the user has asked to change, whole or not at all.

    Its permissions and any link to it are kept. This raises if it no longer holds `before`.
    """
    with naming(path):
        status = path.stat()
    if not (status.st_mode & _ANY_WRITE and os.access(path, os.W_OK)):
        raise OniError.at(path, "is read-only")

    def prepare(partial: Path) -> None:
        if sys.platform != "win32":
            with suppress(PermissionError):  # only its owner can give a file away
                os.chown(partial, status.st_uid, status.st_gid)
        partial.chmod(stat.S_IMODE(status.st_mode))
        if not _holds(path, before):
            raise OniError.at(path, "was saved by another program just now; try again")

    write_whole(path, after, prepare)


def refuse_game_files(path: Path, sources: Iterable[AnySource]) -> None:
    """Raise if a path is an existing input or game file, which even `replace` does not allow."""
    if _is_taken(path):
        _refuse_inputs(path, sources)
        _refuse_by_name(path)


def _files_to_write(
    files: Mapping[Path, bytes],
    sources: Iterable[AnySource],
    replace: bool,
    own_suffixes: Container[str | None],
) -> list[Path]:
    """Return the files that need writing. Raise if any of them may not be written."""
    sources = list(sources)
    taken = list(filter(_is_taken, files))
    different = [path for path in taken if not _holds(path, files[path])]
    for path in different:
        _refuse_translations(path)
    for path in taken:
        _refuse_inputs(path, sources)
    for path in different:
        if _real(path).suffix.lower() not in own_suffixes:
            _refuse_by_name(path)
    if different and not replace:
        more = f" (as are {len(different) - 1:,} more)" if different[1:] else ""
        raise ExistsError.at(different[0], f"is already there with other content{more}")
    return [path for path in files if path in different or path not in taken]


def _is_taken(path: Path) -> bool:
    """Return whether a regular file is there. A device or a pipe has nothing to lose."""
    with naming(path), suppress(FileNotFoundError):
        mode = path.stat().st_mode
        if stat.S_ISDIR(mode):
            raise OniError.at(path, "is a directory; choose another name")
        return stat.S_ISREG(mode)
    return False


def _holds(path: Path, data: bytes) -> bool:
    with suppress(OSError):
        return path.stat().st_size == len(data) and path.read_bytes() == data
    return False


def _refuse_translations(path: Path) -> None:
    with naming(path):
        is_po = path.stat().st_size <= limits.PO_BYTES and holds_translations(path.read_bytes())
    if is_po:
        raise OniError.at(path, f"holds translations, which are never erased; {Remedy.UPDATE_PO}")


def _refuse_by_name(path: Path) -> None:
    if any(name.lower().endswith(_GAME_ENDINGS) for name in (path.name, _real(path).name)):
        raise OniError.at(path, "is a game file, which is only read; choose another name")


def _refuse_inputs(path: Path, sources: Iterable[AnySource]) -> None:
    target = _real(path)
    for name in (name for source in sources for name in source.input_files()):
        with suppress(OSError):
            if _is_same_file(target, _real(name)):
                raise OniError.at(path, "is one of the files being read; choose another name")


def _real(path: str | Path) -> Path:
    return Path(os.path.realpath(path))


def _is_same_file(target: Path, other: Path) -> bool:
    """Return whether two paths are one file, without the inodes that network drives make up."""
    if target == other:
        return True
    if _traits(target) != _traits(other) or not filecmp.cmp(target, other, shallow=False):
        return False
    if target.stat().st_nlink > 1:
        return True
    # A fresh copy looks the same as one file reached in another letter case or by another mount.
    if target.name.casefold() != other.name.casefold():
        return False
    with NamedTemporaryFile(dir=target.parent, prefix=".oniscope-") as probe:
        return other.with_name(Path(probe.name).name).exists()


def _traits(path: Path) -> tuple[int, ...]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_nlink


def write_whole(path: Path, data: bytes, prepare: Callable[[Path], None] = lambda _: None) -> None:
    """Write a temporary file, `prepare` it and rename it. Hard links keep the old content."""
    with naming(path):
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a device or a pipe must not be replaced
            return
        target = _real(path)
        partial = target.with_name(f".oniscope-{os.urandom(4).hex()}.part")
        try:
            with partial.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            prepare(partial)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
