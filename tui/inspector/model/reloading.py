"""Opening the sources again when one of their files changes, on a thread of its own."""

import time
from collections.abc import Callable
from functools import partial
from threading import Event, Thread

from oni.errors import OniError
from oni.opening import Source
from tui.inspector.model.session import Session
from tui.request import Request

RETRY_SECONDS = 0.3
_PATIENCE_SECONDS = 2
_LINT_PER_OPENING = 3  # about how much longer than opening the files it takes to lint one save

Task = Callable[[], object]


class Reloader:
    """Keeps a session's sources as they are on disk, for as long as the same files are open.

    `run_in_turn` is called from the watching thread, and must run a task on the UI's.
    """

    def __init__(self, session: Session, run_in_turn: Callable[[Task], object]) -> None:
        self.request = session.state.request
        self._session, self._run_in_turn = session, run_in_turn
        self._stopped = Event()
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
            failure = OniError(f"saves are no longer noticed ({cause}); open it again")
            self._run_in_turn(partial(self._session.update, failure=failure, news=failure))

    def _watch(self) -> None:
        from oni.opening.watch import Watcher

        watcher = Watcher()
        watcher.cover(self._session.sources)
        for _ in watcher.changes(self._stopped):
            started = time.thread_time()
            if sources := self._reopen():
                # Python runs one thread at a time, so the verdict gets its turn first.
                self._stopped.wait(_LINT_PER_OPENING * (time.thread_time() - started))
                watcher.cover(sources)

    def _reopen(self) -> list[Source] | None:
        """Try until it works. What is gone may come back as other files, which nothing watches."""
        failure = None
        while not self._stopped.is_set():
            state = self._session.state
            found = reopened(state.request, state.sources)
            if not isinstance(found, OniError) or failure != (failure := str(found)):
                self._run_in_turn(partial(take_reopened, self._session, state.request, found))
            if not isinstance(found, OniError):
                return found
            self._stopped.wait(RETRY_SECONDS)
        return None


def reopened(request: Request, earlier: list[Source]) -> list[Source] | OniError:
    """Return the sources as they now are, or why they cannot be opened."""
    try:
        return request.open(earlier)
    except OniError as error:
        return error


def take_reopened(session: Session, request: Request, found: list[Source] | OniError) -> None:
    """Show what `reopened` gave for a request, unless the user has opened something else since."""
    now = session.state.request
    if not now.opens_the_same(request):
        return
    if now.options != request.options:
        found = reopened(now, session.sources)
    if isinstance(found, OniError):
        session.update(failure=found, news=OniError(f"{found}; waiting for the next save"))
    else:
        session.navigator.reload(now, found)
