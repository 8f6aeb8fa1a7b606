"""Opening the sources again when one of their files changes, on a thread of its own."""

from collections.abc import Callable
from threading import Event, Thread

from oni.errors import OniError
from oni.opening import Source
from tui.request import Request

RETRY_SECONDS = 0.3
_PATIENCE_SECONDS = 2

Saved = frozenset[str] | None  # the files' paths, unless more than their content has changed


class Reloader:
    """Calls `report`, from its own thread, with the new sources or with why there are none."""

    def __init__(
        self,
        request: Request,
        sources: list[Source],
        opened_ns: int,
        report: Callable[[list[Source] | OniError, Saved], object],
    ) -> None:
        self._request, self._report = request, report
        self._stopped = Event()
        self._sources, self._opened_ns = sources, opened_ns
        self._thread = Thread(target=self._watch, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """It waits, since Python cannot exit cleanly under a thread that is in native code."""
        self._stopped.set()
        self._thread.join(_PATIENCE_SECONDS)

    def _watch(self) -> None:
        from oni.opening.watch import Watcher

        watcher, failure = Watcher(self._sources, self._opened_ns), ""
        while not self._stopped.is_set():
            try:
                for saved in () if failure else watcher.saves(self._stopped):
                    self._sources = self._request.open(self._sources, saved)
                    self._report(self._sources, saved)
                if not self._stopped.is_set():
                    self._sources = self._request.open()
                    # Before anything is read, so that no later save can be missed.
                    watcher, failure = Watcher(self._sources), ""
                    self._report(self._sources, None)
            except OniError as error:
                # What could not be opened may come back as other files, which nothing watches.
                if failure != (failure := str(error)):
                    self._report(error, None)
                self._stopped.wait(RETRY_SECONDS)
