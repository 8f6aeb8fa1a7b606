"""Recording what a computation looked up, so that its result can be kept until that changes.

Whatever answers a question that spans files calls `depend_on`. A cache of such answers must be
a `Memo` or a `memoised` property, which repeat the dependencies each time they are used.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from enum import StrEnum
from typing import Any, Generic, TypeVar

from oni.errors import OniError

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")


class LookupKind(StrEnum):
    """The kinds of question that checking one file can ask about other files."""

    STEM = "the loose files that have a name, less their suffix"
    TAG = "the loose files whose names start with a tag, or with none"
    DIALOG = "the dialog with an id"
    ANYTHING = "anything"  # for work that is not traced further, and so is always done again


Dependency = tuple[
    LookupKind, Any
]  # the kind of question, and the name, tag or id that it asks about

_recorded: ContextVar[set[Dependency] | None] = ContextVar("recorded", default=None)


def depend_on(lookup: LookupKind, key: Hashable = None) -> None:
    """Note that the running computation depends on the answer to a question."""
    if (recorded := _recorded.get()) is not None:
        recorded.add((lookup, key))


def depend_on_name(name: str) -> None:
    """Note a lookup of an instance's name, which a file may have with or without the tag."""
    if (recorded := _recorded.get()) is not None:
        recorded.update(((LookupKind.STEM, name), (LookupKind.STEM, name[4:])))


def depend_on_tag(tag: str) -> None:
    """Note a lookup of all instances of a tag, which may be in files whose names have no tag."""
    depend_on(LookupKind.TAG, tag)
    depend_on(LookupKind.TAG, None)


@contextmanager
def recording() -> Iterator[set[Dependency]]:
    """Collect the dependencies of a block. They do not count for any block around it."""
    recorded: set[Dependency] = set()
    token = _recorded.set(recorded)
    try:
        yield recorded
    finally:
        _recorded.reset(token)


_Known = tuple[T, OniError | None, set[Dependency]]  # a value or a failure, and its dependencies


def _computed(compute: Callable[[Any], T], argument: object) -> _Known[Any]:
    with recording() as dependencies:
        try:
            return compute(argument), None, dependencies
        except OniError as error:
            return None, copy(error), dependencies  # a copy has no traceback to keep alive


def _reused(known: _Known[T]) -> T:
    value, failure, dependencies = known
    if dependencies and (recorded := _recorded.get()) is not None:
        recorded |= dependencies
    if failure:
        raise copy(failure)
    return value


class Memo(Generic[K, T]):
    """A cache that keeps each value or failure together with its dependencies."""

    def __init__(self) -> None:
        self._known: dict[K, _Known[T]] = {}

    def get(self, key: K, compute: Callable[[K], T]) -> T:
        """Return `compute(key)`, which is called only the first time."""
        return _reused(self._known.get(key) or self._known.setdefault(key, _computed(compute, key)))


class memoised(Generic[T]):  # in lower case, like `property`
    """A cached property whose value depends on other files."""

    def __init__(self, method: Callable[[Any], T]) -> None:
        self._method = method
        self._attribute = f"_{method.__name__}_memo"
        self.__doc__ = method.__doc__

    def __get__(self, owner: object, _: type) -> T:
        known: _Known[T] = getattr(owner, self._attribute, None) or vars(owner).setdefault(
            self._attribute, _computed(self._method, owner)
        )
        return _reused(known)
