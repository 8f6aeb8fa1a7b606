"""What two sources have in one place, set side by side to be compared."""

import os
from collections.abc import Hashable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from oni.drafts.moves import NO_MOVES, Moves
from oni.verify.diff.facts import FactHolder
from oni.verify.diff.lines import LoadedScript

Comparable = FactHolder | LoadedScript


class Held(NamedTuple):
    """An instance, a script or a file that the player gets from one source."""

    content: Comparable
    is_own: bool  # if not, it is from the game that the source is laid over
    location: Path
    loaded_as: Hashable = None  # what else must agree for one file to give the same thing twice
    moves: Moves = NO_MOVES


class Pair(NamedTuple):
    """What A and B have in one place. At least one of them has something."""

    place: Hashable  # the same on both platforms, unlike an address
    old: Held | None
    new: Held | None

    def held_by(self, side: int) -> Held | None:
        """Return what A has for side 0, and what B has for side 1."""
        return self.new if side else self.old

    def is_own(self, side: int) -> bool:
        """Return whether that side has it in its own files."""
        held = self.held_by(side)
        return held is not None and held.is_own

    def without(self, side: int) -> "Pair":
        """Return the pair as if that side had nothing there."""
        return self._replace(new=None) if side else self._replace(old=None)

    @property
    def is_untouched(self) -> bool:
        """Whether both get it from the very same file of a game, so that it need not be read."""
        old, new = self.old, self.new
        if not (old and new) or (old.is_own and new.is_own):
            return False
        return old.loaded_as == new.loaded_as and is_same_file(old.location, new.location)


class Pairing(NamedTuple):
    """All the pairs of one game's files on one platform."""

    pairs: Sequence[Pair]
    smaller: int | None = None  # the side that is a mod of the other, or a single file
    outside: Sequence[Pair] = ()  # those that a single file has nothing to do with


def paired(olds: Mapping[Hashable, Held], news: Mapping[Hashable, Held]) -> list[Pair]:
    """Return a pair for each place that either side has, with A's places first."""
    return [Pair(place, olds.get(place), news.get(place)) for place in {**olds, **news}]


def is_same_file(a: Path, b: Path) -> bool:
    """Return whether two paths name one file in one folder."""
    return a == b or (a.name == b.name and real_place(a) == real_place(b))


def real_place(path: Path) -> tuple[str, str]:
    """Return a file's real folder and its name. A link in another folder has other neighbours."""
    return os.path.realpath(path.parent), path.name
