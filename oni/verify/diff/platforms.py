"""Merging what was found on each platform into one list."""

from collections.abc import Hashable, Mapping
from typing import TypeVar

from oni.source.packages import Platform
from oni.verify.diff.changes import Change
from oni.verify.diff.uncompared import Uncompared

T = TypeVar("T", Change, Uncompared)


def merged(found: Mapping[Platform, Mapping[Hashable, T]]) -> list[T]:
    """Return once what every platform has under one key, and the rest with its platform."""
    items: dict[Hashable, T] = {}
    for platform, own in found.items():
        for key, item in own.items():
            is_shared = all(key in other for other in found.values())
            items.setdefault(key, item if is_shared else item._replace(platform=platform))
    return list(items.values())
