"""Two sources of Oni set side by side, as each platform loads them."""

from collections.abc import Hashable

from oni.errors import OniError
from oni.source.oni import OniSource
from oni.source.packages import Platform
from oni.verify.diff.instances import (
    InstancePlace,
    Instances,
    file_pairs,
    instance_pairs,
    instances_in,
)
from oni.verify.diff.overlay import Breadth, as_played, breadth_of, smaller_side
from oni.verify.diff.pairs import Held, Pair, Pairing, paired
from oni.verify.diff.scripts import script_pair, scripts_in


class OniSides:
    """The Oni parts of A and B, each over its game. A source without one has None."""

    def __init__(self, a: OniSource | None, b: OniSource | None, errors: list[OniError]) -> None:
        self._errors = errors
        self._breadths = [breadth_of(each) if each else Breadth.MOD for each in (a, b)]
        self._smaller = smaller_side(*self._breadths) if a and b else None
        self._sources = [
            source and as_played(source, other, is_smaller=side == self._smaller)
            for side, (source, other) in enumerate([(a, b), (b, a)])
        ]
        self._instances: dict[OniSource, Instances] = {}
        errors += (error for each in (a, b) if each for error in each.plan.errors)

    @property
    def platforms(self) -> list[Platform]:
        """The one that the user chose, else both, or only one if they get the same files."""
        sources = list(filter(None, self._sources))
        if chosen := [each.chosen_platform for each in sources if each.chosen_platform]:
            return chosen[:1]
        return list(Platform) if any(x.has_platforms for x in sources) else [Platform.WINDOWS]

    def on(self, platform: Platform) -> list[OniSource | None]:
        """Return both sides as that platform loads them."""
        return [x.on(platform) if x and x.has_platforms else x for x in self._sources]

    def pairing(self, a: OniSource | None, b: OniSource | None, *, with_scripts: bool) -> Pairing:
        """Return the pairs of the sides that `on` gave."""
        first, second = self._breadths
        if a and b and first == second and first.is_one_file:
            if first is Breadth.SCRIPT:
                return Pairing([script_pair(a, b)] if with_scripts else [])
            return Pairing(file_pairs(a, b, self._errors))
        pairs = instance_pairs(self._instances_in(a), self._instances_in(b))
        if with_scripts:
            pairs += paired(_scripts_in(a), _scripts_in(b))
        if not (a and b):  # a mod does not bring its whole game with it
            return Pairing([pair for pair in pairs if pair.is_own(0) or pair.is_own(1)])
        side = self._smaller
        if side is None or not self._breadths[side].is_one_file:
            return Pairing(pairs, side)
        levels = {level.level for level in (a, b)[side].levels}
        inside = [pair for pair in pairs if _concerns(pair, side, levels)]
        return Pairing(inside, side, [pair for pair in pairs if not _concerns(pair, side, levels)])

    def _instances_in(self, source: OniSource | None) -> Instances:
        if source and source not in self._instances:  # a game is the same on both platforms
            self._instances[source] = instances_in(source, self._errors)
        return self._instances[source] if source else {}


def _scripts_in(source: OniSource | None) -> dict[Hashable, Held]:
    return scripts_in(source) if source and source.plan.other_files else {}


def _concerns(pair: Pair, side: int, levels: set[int]) -> bool:
    """Return whether a single file has something, or takes it away by replacing its level."""
    is_in_level = isinstance(pair.place, InstancePlace) and pair.place.level in levels
    return pair.is_own(side) or (is_in_level and pair.held_by(side) is None)
