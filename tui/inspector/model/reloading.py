"""Opening the sources again when one of their files changes, on a thread of its own."""

from collections.abc import Callable
from threading import Event, Thread

from oni.errors import OniError
from oni.opening import Source
from tui.request import Request

RETRY_SECONDS = 0.3
_PATIENCE_SECONDS = 2


class NotWatchingError(OniError):
    """Watching has failed for good, so that no later save will be noticed."""


class Reloader:
    """Calls `report`, from its own thread, with the new sources or with why there are none."""

    def __init__(
        self,
        request: Request,
        sources: list[Source],
        report: Callable[[list[Source] | OniError], object],
    ) -> None:
        self._request, self._report = request, report
        self._stopped = Event()
        self._sources = sources
        self._thread = Thread(target=self._run, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """Stop and wait, since Python cannot exit cleanly under a thread that is in native code."""
        self._stopped.set()
        self._thread.join(_PATIENCE_SECONDS)

    def _run(self) -> None:
        try:
            self._watch()
        except Exception as error:  # or the old verdict would stay, and look as if it were current
            cause = str(error) or type(error).__name__
            self._report(NotWatchingError(f"saves are no longer noticed ({cause}); open it again"))

    def _watch(self) -> None:
        from oni.opening.watch import Watcher

        watcher = Watcher()
        watcher.cover(self._sources)
        for _ in watcher.changes(self._stopped):
            self._reopen()
            watcher.cover(self._sources)

    def _reopen(self) -> None:
        """Try until it works. What is gone may come back as other files, which nothing watches."""
        failure = None
        while not self._stopped.is_set():
            try:
                self._sources = self._request.open(self._sources)
            except OniError as error:
                if failure != (failure := str(error)):
                    self._report(error)
                self._stopped.wait(RETRY_SECONDS)
            else:
                self._report(self._sources)
                return
