"""The inspector's one kind of cache."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


def keep_last(method: F) -> F:
    """Make a method keep its last result, and return that again while its arguments are equal.

    Everything that the result depends on must be an argument. None of them needs to be hashable.
    """
    attribute = f"_last{method.__name__}"

    @wraps(method)
    def cached(self: object, *arguments: object) -> object:
        last = getattr(self, attribute, None)
        if last is None or last[0] != arguments:
            setattr(self, attribute, last := (arguments, method(self, *arguments)))
        return last[1]

    return cast(F, cached)
