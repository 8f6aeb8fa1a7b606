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


class Lookup(StrEnum):
    """The kinds of question that checking one file can ask about other files."""

    NAME = "the copies of a name"
    TAG = "all instances of a tag"
    DIALOG = "the dialog with an id"
    ANYTHING = "anything"  # for work that is not traced further, and so is always done again


Dependency = tuple[Lookup, Any]  # the kind of question, and the name, tag or id that it asks about

_recorded: ContextVar[set[Dependency] | None] = ContextVar("recorded", default=None)


def depend_on(lookup: Lookup, key: Hashable = None) -> None:
    """Note that the running computation depends on the answer to a question."""
    if (recorded := _recorded.get()) is not None:
        recorded.add((lookup, key))


@contextmanager
def recording() -> Iterator[set[Dependency]]:
    """Collect the dependencies of a block. They do not count for any block around it."""
    recorded: set[Dependency] = set()
    token = _recorded.set(recorded)
    try:
        yield recorded
    finally:
        _recorded.reset(token)


class Memo(Generic[K, T]):
    """A cache that keeps each value or failure together with its dependencies."""

    def __init__(self) -> None:
        self._known: dict[K, tuple[T | OniError, set[Dependency]]] = {}

    def get(self, key: K, compute: Callable[[], T]) -> T:
        """Return the cached value or raise the cached error, computing it the first time."""
        if (known := self._known.get(key)) is None:
            with recording() as dependencies:
                try:
                    known = compute(), dependencies
                except OniError as error:
                    known = copy(error), dependencies  # a copy has no traceback to keep alive
            known = self._known.setdefault(key, known)
        if (recorded := _recorded.get()) is not None:
            recorded |= known[1]
        if isinstance(value := known[0], OniError):
            raise copy(value)
        return value


class memoised(Generic[T]):  # in lower case, like `property`
    """A cached property whose value depends on other files."""

    def __init__(self, method: Callable[[Any], T]) -> None:
        self._method = method
        self._attribute = f"_{method.__name__}_memo"
        self.__doc__ = method.__doc__

    def __get__(self, owner: object, _: type) -> T:
        own = vars(owner)
        memo: Memo[None, T] = own.get(self._attribute) or own.setdefault(self._attribute, Memo())
        return memo.get(None, lambda: self._method(owner))
