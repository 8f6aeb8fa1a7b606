"""Progress reports from long work."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")
Progress = Callable[[int, int], None]  # steps done, steps in all; may raise to stop the work


def stepping(items: Sequence[T], progress: Progress | None) -> Iterator[T]:
    """Yield each item, first reporting to `progress` how many are done."""
    for done, item in enumerate(items):
        if progress:
            progress(done, len(items))
        yield item
