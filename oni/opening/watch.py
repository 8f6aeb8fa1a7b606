"""Noticing that a source's files have been saved, or have come or gone."""

import os
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from threading import Event

from watchfiles import watch

from oni.base.files import Stamp, stamp
from oni.opening import Source
from oni.source.planning import ONI_SUFFIXES
from oni.ta.formats.hpi import SUFFIXES as ARCHIVE_SUFFIXES

_TA_SUFFIXES = ".fnt", ".gaf", ".pal", ".tdf", ".fbi", *ARCHIVE_SUFFIXES
_SUFFIXES = *ONI_SUFFIXES, ".raw", ".sep", ".cfg", ".oni-patch", *_TA_SUFFIXES
_SETTLE_MS = 20  # for the rest of a save to arrive
_QUIET_MS, _FILES_A_MS = 300, 3  # between two looks at every file, which take about 1% of a core


def _stamp(path: str) -> Stamp | None:
    try:
        return stamp(os.stat(path))
    except OSError:
        return None


def _game_files_in(folder: str) -> set[str]:
    """Editors' swap files and exported pictures come and go without being a change."""
    try:
        with os.scandir(folder) as scan:
            names = (x.name for x in scan if x.name.lower().endswith(_SUFFIXES) or x.is_dir())
            return {name for name in names if not name.startswith(".")}
    except OSError:
        return set()


class Watcher:
    """The system's events say where to look, and a file's stamp whether it has changed.

    Now and then every stamp is looked at, since a network drive may send no events.
    """

    def __init__(self, sources: Iterable[Source], opened_ns: int | None = None) -> None:
        """With the time at which they were opened, a file that is newer counts as saved."""
        files: list[str] = []
        listed: set[str] = set()
        for source in sources:
            files += (inputs := list(map(os.path.abspath, source.input_files())))
            if os.path.isdir(source.path):
                listed.update(os.path.abspath(root) for root, _, _ in os.walk(source.path))
                listed.update(map(os.path.dirname, inputs))  # linked ones
            elif source.oni:  # a .dat, whose companions may yet arrive
                listed.update(os.path.abspath(level.path.parent) for level in source.oni.levels)
        self._stamps = {path: _stamp(path) for path in (*files, *listed)}
        for path in files if opened_ns else ():
            if (known := self._stamps[path]) and max(known[1:]) > (opened_ns or 0):
                self._stamps[path] = -1, 0, 0
        self._listings = {folder: _game_files_in(folder) for folder in listed}
        self._folders = {os.path.realpath(x): x for x in {*listed, *map(os.path.dirname, files)}}

    def saves(self, stop: Event) -> Iterator[frozenset[str]]:
        """The absolute paths of each save. It ends when a file has come or gone, or at `stop`."""
        for paths in self._suspects(stop):
            if (saved := self.changed(paths)) is None:
                return
            if saved:
                yield saved

    def changed(self, paths: Iterable[str] | None = None) -> frozenset[str] | None:
        """Of these paths or of all, the files that have been saved. None if any came or went."""
        saved = set()
        for path in self._stamps if paths is None else self._stamps.keys() & paths:
            before, now = self._stamps[path], _stamp(path)
            if now != before:
                self._stamps[path] = now
                if path not in self._listings and before and now:
                    saved.add(path)
                elif path not in self._listings or _game_files_in(path) != self._listings[path]:
                    return None
        return frozenset(saved)

    def _suspects(self, stop: Event) -> Iterator[set[str] | None]:
        pause, due = (_QUIET_MS + len(self._stamps) / _FILES_A_MS) / 1000, 0.0
        with suppress(OSError, RuntimeError):  # the system's watches are used up, or a folder went
            for events in watch(
                *self._folders,
                recursive=False,
                watch_filter=None,
                step=_SETTLE_MS,
                debounce=_QUIET_MS,
                rust_timeout=_QUIET_MS,
                yield_on_timeout=True,
                stop_event=stop,
            ):
                places = (os.path.split(path) for _, path in events)
                named = [(self._folders.get(folder, folder), name) for folder, name in places]
                yield {*(x for x, _ in named), *(os.path.join(*each) for each in named)}
                if time.monotonic() >= due:
                    yield None
                    due = time.monotonic() + pause
        while not stop.wait(pause):
            yield None
