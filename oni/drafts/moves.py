"""Where the strings of a document have gone, once a translation has added strings or pages."""

from collections.abc import Mapping
from typing import NamedTuple


class Moves(NamedTuple):
    """Pairs a document's strings with its original's. All keys are parts of addresses."""

    origins: Mapping[str, str] = {}  # for each string and each page, where it came from
    texts: Mapping[str, str] = {}  # by the original's part, each translation that was broken up

    def origin_of(self, part: str) -> str:
        """Return the part of the original that a part of the translated document comes from."""
        page, slash, rest = part.partition("/")
        return self.origins.get(part) or self.origins.get(page, page) + slash + rest

    def places_of(self, origin: str) -> list[str]:
        """Return the strings of the translated document that one of the original's became."""
        return [part for part, came_from in self.origins.items() if came_from == origin] or [origin]


NO_MOVES = Moves()
