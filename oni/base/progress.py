"""How long work says how far it has come."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")
Progress = Callable[[int, int], None]  # steps done, steps in all; may raise to stop the work


def stepping(items: Sequence[T], progress: Progress | None) -> Iterator[T]:
    for done, item in enumerate(items):
        if progress:
            progress(done, len(items))
        yield item
