"""Reading the sources again when one of their files changes, on a thread of its own."""

from collections.abc import Callable
from pathlib import Path
from threading import Event, Thread

from oni.errors import OniError
from oni.source import Source
from tui.request import Request

POLL_SECONDS = 0.3
_SETTLE_SECONDS = 0.05  # for the rest of a save to arrive


class Reloader:
    """Calls `report`, from its own thread, with the new sources or with why there are none."""

    def __init__(
        self,
        request: Request,
        sources: list[Source],
        report: Callable[[list[Source] | OniError], object],
    ) -> None:
        self.urgent: list[Path] = []  # looked at on every poll
        self._request, self._report = request, report
        self._stopped = Event()
        self._sources = sources
        Thread(target=self._watch, daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def _watch(self) -> None:
        from oni.source.watch import Watcher

        watcher, failure = Watcher(self._sources), ""
        self._sources = []
        while not self._stopped.wait(POLL_SECONDS):
            # What could not be opened may come back as other files, which nothing watches.
            if (failure or watcher.changed(self.urgent)) and not self._stopped.wait(
                _SETTLE_SECONDS
            ):
                try:
                    sources = self._request.open()
                except OniError as error:
                    if failure != (failure := str(error)):
                        self._report(error)
                else:
                    # Before anything is read, so that no later save can be missed.
                    watcher, failure = Watcher(sources), ""
                    self._report(sources)
