"""Work that is done once, whether it succeeds or fails."""

from collections.abc import Callable
from copy import copy
from functools import cached_property, wraps
from threading import RLock
from typing import Any, TypeVar

from oni.errors import OniError

K = TypeVar("K")
T = TypeVar("T")


def failing_once(failures: dict[K, OniError], key: K, compute: Callable[[], T]) -> T:
    """Keep a failure, so that a thousand links to one damaged thing cost one attempt."""
    if key in failures:
        raise copy(failures[key])
    try:
        return compute()
    except OniError as error:
        failures[key] = copy(error)  # a copy has no traceback to keep the bytes alive
        raise


def remembered(method: Callable[[Any], T]) -> cached_property[T]:
    """Make a cached property that keeps its failure too, and that only one thread computes."""
    name = method.__name__
    attempt = f"_{name}_attempt"

    @wraps(method)
    def once(self: object) -> T:
        known = vars(self)
        lock, failures = known.setdefault(attempt, (RLock(), {}))
        with lock:
            if name not in known:
                known[name] = failing_once(failures, name, lambda: method(self))
            known.pop(attempt, None)  # a lock for each value of each file would add up
        value: T = known[name]
        return value

    return cached_property(once)
