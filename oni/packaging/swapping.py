"""Changing a folder so that its path shows the old content or the new, and never a mixture."""

import os
import re
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

_CURRENT_FOLDER, _EXCHANGE = -100, 2  # AT_FDCWD; RENAME_EXCHANGE, which is RENAME_SWAP on a Mac


def change_whole(folder: Path, change: Callable[[Path], None]) -> None:
    """Change a folder while a copy stands in for it, or make a new one under a hidden name.

    The folder itself comes back, so a shell that stands in it is still there afterwards.
    """
    aside = _scratch_for(folder, "new")
    try:
        if folder.exists():
            shutil.copytree(folder, aside, symlinks=True)
            _exchange(folder, aside)
            change(aside)
            _exchange(folder, aside)
        else:
            aside.mkdir()
            change(aside)
            aside.rename(folder)
    finally:
        recover(folder)


def recover(folder: Path) -> None:
    """Put back a folder that an interrupted change has moved aside, and delete the change's rest.

    No other change of it may be running.
    """
    own = re.compile(rf"\.{re.escape(folder.name)}-[0-9a-f]{{8}}\.(old|new)")
    names = os.listdir(folder.parent) if folder.parent.is_dir() else []
    for found in filter(None, map(own.fullmatch, names)):
        if found[1] == "old" and not folder.exists():
            folder.with_name(found[0]).rename(folder)
        elif found[1] == "new" or _is_spare(folder.with_name(found[0]), folder):
            shutil.rmtree(folder.with_name(found[0]), ignore_errors=True)


def _is_spare(old: Path, folder: Path) -> bool:
    """Return whether a folder has a file for each of those in one that was moved aside."""
    return all(os.path.lexists(folder / path.relative_to(old)) for path in old.rglob("*"))


def _scratch_for(folder: Path, ending: str) -> Path:
    """Return a new hidden name beside a folder. `base.trees` passes over such names."""
    return folder.with_name(f".{folder.name}-{os.urandom(4).hex()}.{ending}")


def _exchange(folder: Path, other: Path) -> None:
    """Give two folders each other's names, in one step where the system can."""
    if not _exchanged_at_once(os.fsencode(folder), os.fsencode(other)):
        folder.rename(old := _scratch_for(folder, "old"))
        other.rename(folder)
        old.rename(other)


def _exchanged_at_once(first: bytes, second: bytes) -> bool:
    if sys.platform == "win32":
        return False
    from ctypes import CDLL

    if rename := getattr(system := CDLL(None), "renameat2", None):
        return not rename(_CURRENT_FOLDER, first, _CURRENT_FOLDER, second, _EXCHANGE)
    rename = getattr(system, "renamex_np", None)
    return bool(rename) and not system.renamex_np(first, second, _EXCHANGE)
