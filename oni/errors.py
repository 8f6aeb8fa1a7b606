"""The one family of errors that the library raises."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from functools import cached_property, wraps
from os import PathLike
from threading import RLock
from typing import Any, Self, TypeVar

K = TypeVar("K")
T = TypeVar("T")


class OniError(Exception):
    """Anything wrong with a file or a request. Its text is one line, fit for a user."""

    problem = ""  # the text without the place

    @classmethod
    def at(cls, place: str | PathLike[str], problem: str, offset: int | None = None) -> Self:
        where = "" if offset is None else f" at offset {offset:#x}:"
        error = cls(f"{place}:{where} {problem}")
        error.problem = problem
        return error


class DamagedError(OniError):
    """A file breaks its own format."""


class BrokenLinkError(DamagedError):
    """A link leads to no descriptor, or to an instance of the wrong tag."""


class UnsupportedError(OniError):
    """A file may well be sound, but it is of another kind or past a limit."""


class ExcessError(UnsupportedError):
    """The parts of a file add up to more than a limit, so the next part would fail as well."""


class NotFoundError(OniError):
    """A file, an address or a font is not there."""


@contextmanager
def naming(path: str | PathLike[str]) -> Iterator[None]:
    """Turn the operating system's errors into ours, with the path in front."""
    try:
        yield
    except OSError as error:
        kind = NotFoundError if isinstance(error, FileNotFoundError) else OniError
        raise kind.at(path, (error.strerror or str(error)).lower()) from error


@contextmanager
def collecting(errors: list[OniError] | None) -> Iterator[None]:
    """Put an error in `errors` and carry on, or let it rise if there is no such list."""
    try:
        yield
    except OniError as error:
        if errors is None:
            raise
        if all(error.args != known.args for known in errors[-100:]):
            errors.append(error)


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
    """A cached property that keeps its failure too, and that two threads never both compute."""
    name = method.__name__

    @wraps(method)
    def once(self: object) -> T:
        known = vars(self)
        lock, failures = known.setdefault(f"{name} attempt", (RLock(), {}))
        with lock:
            if name not in known:
                known[name] = failing_once(failures, name, lambda: method(self))
        value: T = known[name]
        return value

    return cached_property(once)
