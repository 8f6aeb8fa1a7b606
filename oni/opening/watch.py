"""Noticing that a source's files have been saved, or have come or gone."""

import os
import stat
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from threading import Event

from watchfiles import watch

from oni.base.files import Stamp, stamp
from oni.errors import OniError
from oni.opening.paths import TA_SUFFIXES
from oni.opening.settings import SETTINGS_FILE
from oni.opening.source import Source
from oni.source.build_record import BUILD_RECORD
from oni.source.file_names import ARCHIVE_SUFFIXES
from oni.source.planning import ONI_SUFFIXES, folder_tree

# Editors' swap files and exported pictures come and go without being a change.
_COMPANIONS = (
    ".raw",
    ".sep",
    ".cfg",
    ".oni-patch",
    ".pal",
    ".yaml",
    "oni.exe",
    BUILD_RECORD,
    SETTINGS_FILE,
)
_ENDINGS = *ONI_SUFFIXES, *TA_SUFFIXES, *_COMPANIONS, *(f".{each}" for each in ARCHIVE_SUFFIXES)
_SETTLE_MS = 20  # for the rest of a save to arrive
_QUIET_MS, _FILES_A_MS = 300, 3  # between two polls, which then take about 1% of a core
_CLOCK_SLACK_NS = 20_000_000  # files get their times from a coarse clock

_A_FOLDER: Stamp = -1, 0, 0  # stands for a subfolder in a listing
_Listing = dict[str, Stamp]  # by name


def _stamp_of(path: str, name: str) -> Stamp | None:
    """Return what a listing has for an entry, or None if it is gone or is of no interest."""
    with suppress(OSError):
        status = os.stat(path)
        if stat.S_ISDIR(status.st_mode):
            return _A_FOLDER
        return stamp(status) if name.lower().endswith(_ENDINGS) else None
    return None


def _listing_of(folder: str) -> _Listing | None:
    try:
        names = os.listdir(folder)
    except OSError:
        return None
    stamps = ((name, _stamp_of(os.path.join(folder, name), name)) for name in names)
    return {name: found for name, found in stamps if found}


def _folders_of(source: Source) -> set[str]:
    """Return each folder in which a file of the source lies, or could turn up."""
    folders = set(map(os.path.dirname, source.input_files()))
    if os.path.isdir(source.path):
        with suppress(OniError):  # it has just gone, which the folders above will show
            folders.update(folder_tree(source.path).folders())
    return {os.path.abspath(folder) for folder in folders}


class Watcher:
    """Keeps a listing of the sources' folders, with each file's stamp, and says when it changes.

    The system's events say where to look. Everything is also polled now and then, since a network
    drive may send no events, and only polled if the system cannot watch these folders.
    """

    def __init__(self) -> None:
        self._listings: dict[str, _Listing | None] = {}  # None for a folder that is gone
        self._has_missed_a_change = False

    def cover(self, sources: Sequence[Source]) -> None:
        """Watch the folders of these sources, and no others.

        A folder that was not watched until now may have changed since the sources listed it.
        """
        folders = {folder for source in sources for folder in _folders_of(source)}
        self._listings = {x: self._listings[x] for x in folders & self._listings.keys()}
        since_ns = min(source.opened_ns for source in sources) - _CLOCK_SLACK_NS
        for folder in folders - self._listings.keys():
            listing = self._listings[folder] = _listing_of(folder)
            self._has_missed_a_change |= _is_newer(folder, listing, since_ns)

    def changes(self, stop: Event) -> Iterator[None]:
        """Yield after each change, until `stop` is set. The caller may `cover` in between."""
        while not stop.is_set():
            watched = set(self._listings)
            for paths in self._suspects(watched, stop):
                if self.has_changed(paths):
                    yield
                if watched != self._listings.keys():
                    break

    def has_changed(self, paths: Iterable[str] | None = None) -> bool:
        """Return whether any of these paths, or else anything, has changed since the last call."""
        has_changed, self._has_missed_a_change = self._has_missed_a_change, False
        for path in list(self._listings) if paths is None else paths:
            if path in self._listings:
                has_changed |= self._update_folder(path)
            folder, name = os.path.split(path)
            if (listing := self._listings.get(folder)) is not None:
                before, now = listing.pop(name, None), _stamp_of(path, name)
                listing |= {name: now} if now else {}
                has_changed |= before != now
        return has_changed

    def _update_folder(self, folder: str) -> bool:
        before, self._listings[folder] = self._listings[folder], _listing_of(folder)
        return before != self._listings[folder]

    def _suspects(self, folders: set[str], stop: Event) -> Iterator[Iterable[str] | None]:
        """Yield the paths that events name, and None whenever everything is to be looked at."""
        if self._has_missed_a_change:
            yield ()
        count = sum(len(listing or ()) for listing in self._listings.values())
        pause = (_QUIET_MS + count / _FILES_A_MS) / 1000
        due = 0.0  # at once, for whatever happened before the system began to watch
        for paths in _events(folders, stop):
            yield paths
            # A poll would delay the verdict on what has just changed, so it can wait a while.
            if time.monotonic() >= due + (pause if paths else 0):
                yield None
                due = time.monotonic() + pause
        while not stop.wait(pause):
            yield None


def _is_newer(folder: str, listing: _Listing | None, since_ns: int) -> bool:
    """Return whether a folder or any of its files has changed since that time."""
    try:
        stamps = stamp(os.stat(folder)), *(listing or {}).values()
    except OSError:
        return True
    return any(max(times) >= since_ns for _, *times in stamps)


def _events(folders: set[str], stop: Event) -> Iterator[list[str]]:
    """Yield the paths of each burst of events, or none after a quiet while, until it fails."""
    by_real_path = {os.path.realpath(folder): folder for folder in folders}
    # The watches may be used up, a folder may be gone, or a name may not be UTF-8. Each of these
    # raises another kind of error, and polling serves in every case.
    with suppress(Exception):
        for events in watch(
            *by_real_path,
            recursive=False,
            watch_filter=None,
            step=_SETTLE_MS,
            debounce=_QUIET_MS,
            rust_timeout=_QUIET_MS,
            yield_on_timeout=True,
            stop_event=stop,
        ):
            places = (os.path.split(path) for _, path in events)
            yield [os.path.join(by_real_path.get(folder, folder), name) for folder, name in places]
