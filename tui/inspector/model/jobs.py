"""Long work, off the UI thread: started once, kept, and quick to give way to a key."""

import asyncio
import time
from collections.abc import Callable, Hashable
from concurrent.futures import CancelledError, Future, wait
from threading import Event, Thread
from typing import Any, Generic, TypeVar, cast

from oni.base.progress import Progress

T = TypeVar("T")
_REDRAW_EVERY = 0.1
_HEAD_START, _PATIENCE = 2.0, 3.0
_QUIET_AFTER_A_KEY = 0.1


class Job(Generic[T]):
    """One piece of work on a thread of its own."""

    def __init__(self) -> None:
        self.future: Future[T] = Future()
        self.fraction = 0.0
        self.is_watched = False  # whether its progress is on the screen
        self.deadline: float | None = None  # until which keys wait for it

    @property
    def result(self) -> T | None:
        """What it has returned, or None until it is done. This raises what the work raised."""
        return self.future.result() if self.future.done() else None


class Jobs:
    """Runs the jobs."""

    def __init__(self) -> None:
        self.wake: Callable[[], object] = lambda: None  # called from a job that has news to draw
        self._allowed = Event()
        self._jobs: dict[Hashable, Job[Any]] = {}
        self._quiet_until = 0.0
        self._last_wake = 0.0

    def get(
        self, key: Hashable, work: Callable[[Progress], T], after: Job[Any] | None = None
    ) -> Job[T]:
        """Return the job for a key, starting it if it is new. `after` gets a head start."""
        if (job := self._jobs.get(key)) is None:
            job = self._jobs[key] = Job()
            Thread(target=self._run, args=(key, job, work, after), daemon=True).start()
        return cast(Job[T], job)

    async def wait_for(self, job: Job[T]) -> T | None:
        """Return a job's result for a key that was typed ahead of it, or None if it takes long."""
        if not job.future.done():
            self._quiet_until = 0.0
            job.deadline = job.deadline or time.monotonic() + _PATIENCE
            await asyncio.to_thread(wait, [job.future], max(0, job.deadline - time.monotonic()))
        return job.result

    def allow(self) -> None:
        """Let the work begin. None does before this, so that none delays the first frame."""
        self._allowed.set()

    def give_way(self) -> None:
        """Pause the work while a key is being drawn, since Python runs one thread at a time."""
        self._quiet_until = time.monotonic() + _QUIET_AFTER_A_KEY

    def forget(self) -> None:
        """Drop every result. Work that is under way stops at its next step."""
        self._jobs = {}

    @property
    def pending(self) -> list[Future[Any]]:
        return [job.future for job in list(self._jobs.values()) if not job.future.done()]

    def _run(
        self, key: Hashable, job: Job[T], work: Callable[[Progress], T], after: Job[Any] | None
    ) -> None:
        def progress(done: int, total: int) -> None:
            while (now := time.monotonic()) < self._quiet_until:
                time.sleep(_QUIET_AFTER_A_KEY / 5)
            if self._jobs.get(key) is not job:
                raise CancelledError
            job.fraction = done / max(1, total)
            if job.is_watched and now - self._last_wake > _REDRAW_EVERY:
                self._last_wake = now
                self.wake()

        self._allowed.wait()
        wait([after.future] if after else [], _HEAD_START)
        try:
            progress(0, 1)
            job.future.set_result(work(progress))
        except Exception as error:  # raised again on the UI thread, by `Job.result`
            job.future.set_exception(error)
        self.wake()
