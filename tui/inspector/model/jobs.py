"""Long work, off the UI thread: started once, kept, and quick to give way to a key."""

import asyncio
import time
from collections.abc import Callable, Hashable
from concurrent.futures import CancelledError, Future, wait
from threading import Event, Thread
from typing import Any, Generic, TypeVar, cast

from oni.base.progress import Progress

T = TypeVar("T")
_REPAINT_EVERY = 0.1
_PATIENCE = 2.0
_QUIET_AFTER_A_KEY = 0.1


class Job(Generic[T]):
    def __init__(self) -> None:
        self.future: Future[T] = Future()
        self.fraction = 0.0

    @property
    def result(self) -> T | None:
        """None until it is done. Raises what the work raised."""
        return self.future.result() if self.future.done() else None

    async def finished(self) -> T | None:
        """For a key that was typed ahead of the result. None if it is still not there."""
        await asyncio.to_thread(wait, [self.future], _PATIENCE)
        return self.result


class Jobs:
    def __init__(self) -> None:
        self.wake: Callable[[], object] = lambda: None  # asks for a repaint, from any thread
        self._allowed = Event()
        self._jobs: dict[Hashable, Job[Any]] = {}
        self._quiet_until = 0.0
        self._last_wake = 0.0

    def get(
        self, key: Hashable, work: Callable[[Progress], T], after: Job[Any] | None = None
    ) -> Job[T]:
        """Return the job for a key, starting it if it is new. `after` gets a head start."""
        fresh: Job[T] = Job()
        job = self._jobs.setdefault(key, fresh)
        if job is fresh:
            Thread(target=self._run, args=(key, job, work, after), daemon=True).start()
        return cast(Job[T], job)

    def allow(self) -> None:
        """No work begins before this, so that none delays the first frame."""
        self._allowed.set()

    def give_way(self) -> None:
        """Python runs one thread at a time, so work waits while a key is being painted."""
        self._quiet_until = time.monotonic() + _QUIET_AFTER_A_KEY

    def forget(self) -> None:
        """Work that is under way stops at its next step."""
        self._jobs = {}

    @property
    def pending(self) -> list[Future[Any]]:
        return [job.future for job in list(self._jobs.values()) if not job.future.done()]

    def _run(
        self, key: Hashable, job: Job[T], work: Callable[[Progress], T], after: Job[Any] | None
    ) -> None:
        def progress(done: int, total: int) -> None:
            while (now := time.monotonic()) < self._quiet_until:
                time.sleep(self._quiet_until - now)
            if self._jobs.get(key) is not job:
                raise CancelledError
            job.fraction = done / max(1, total)
            if now - self._last_wake > _REPAINT_EVERY:
                self._last_wake = now
                self.wake()

        self._allowed.wait()
        wait([after.future] if after else [], _PATIENCE)
        try:
            progress(0, 1)
            job.future.set_result(work(progress))
        except Exception as error:  # raised again on the UI thread, by `Job.result`
            job.future.set_exception(error)
        self.wake()
