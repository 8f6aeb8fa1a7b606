"""Noticing that a source's files have changed, by polling a bounded number at a time."""

import os
from collections.abc import Iterable
from pathlib import Path

from oni.base.files import Stamp, stamp
from oni.source import Source
from oni.ta.game import TEXT_SUFFIXES
from oni.ta.hpi import SUFFIXES as ARCHIVE_SUFFIXES

FILES_A_POLL = 400
GAME_SUFFIXES = (".dat", ".raw", ".sep", ".oni", ".fnt", ".gaf", ".pal", *ARCHIVE_SUFFIXES)


def _stamp(path: str) -> Stamp | None:
    try:
        return stamp(os.stat(path))
    except OSError:
        return None


def _game_files_in(folder: str) -> set[str]:
    """Editors' swap files and exported pictures come and go without being a change."""
    suffixes = (*GAME_SUFFIXES, *TEXT_SUFFIXES, ".zip", ".cfg", ".bsl", ".oni-patch", ".xml")
    try:
        with os.scandir(folder) as scan:
            return {e.name for e in scan if e.name.lower().endswith(suffixes) or e.is_dir()}
    except OSError:
        return set()


class Watcher:
    """A save by renaming, or a new file, shows in its folder's time, so folders come first.

    A file that is written in place is seen when its turn comes, or at once if it is `urgent`.
    """

    def __init__(self, sources: Iterable[Source]) -> None:
        files: list[str] = []
        folders: set[str] = set()
        for source in sources:
            inputs = list(map(os.path.normpath, source.input_files()))
            files += inputs
            if os.path.isdir(source.path):
                folders.update(os.path.normpath(root) for root, _, _ in os.walk(source.path))
                folders.update(os.path.dirname(path) or "." for path in inputs)  # linked ones
            elif source.oni:  # a .dat, whose companions may yet arrive
                folders.update(str(level.path.parent) for level in source.oni.levels)
        self._folders = {folder: (_stamp(folder), _game_files_in(folder)) for folder in folders}
        self._stamps = {path: _stamp(path) for path in files}
        self._files = files
        self._turn = 0

    def changed(self, urgent: Iterable[Path] = ()) -> bool:
        due = self._files[self._turn : self._turn + FILES_A_POLL] + [
            os.path.normpath(p) for p in urgent
        ]
        self._turn += FILES_A_POLL
        if self._turn >= len(self._files):
            self._turn = 0
        for folder, (known, names) in self._folders.items():
            if (now := _stamp(folder)) != known:
                if _game_files_in(folder) != names:
                    return True
                self._folders[folder] = now, names
                due += (os.path.normpath(os.path.join(folder, name)) for name in names)
        return any(path in self._stamps and _stamp(path) != self._stamps[path] for path in due)
