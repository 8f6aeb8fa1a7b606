"""A bar on standard error, for work that turns out to take a while on a terminal."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from oni.base.progress import Progress

if TYPE_CHECKING:
    from rich.progress import Progress as Bar

_PATIENCE_SECONDS = 0.5


@contextmanager
def showing_progress(what: str) -> Iterator[Progress | None]:
    if not sys.stderr.isatty():
        yield None
        return
    due = time.monotonic() + _PATIENCE_SECONDS
    bar: Bar | None = None

    def step(done: int, total: int) -> None:
        nonlocal bar
        if bar is None and time.monotonic() > due:
            bar = stack.enter_context(_bar(what))
        if bar is not None:
            bar.update(bar.task_ids[0], completed=done, total=total)

    with ExitStack() as stack:
        yield step


def _bar(what: str) -> "Bar":
    """Start a progress bar. Rich loads only now, since most commands end sooner than that."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn
    from rich.progress import Progress as Bar

    columns = what, BarColumn(), MofNCompleteColumn()
    bar = Bar(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    bar.add_task(what)
    return bar
