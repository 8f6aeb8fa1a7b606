"""Comparing two whole sources: each game's pairs, on each platform."""

from collections.abc import Hashable, Sequence

from oni.base.progress import Progress, stepping
from oni.base.spelling import counted
from oni.container.instance import Instance
from oni.drafts.moves import NO_MOVES
from oni.errors import OniError, Remedy, UnsupportedError, collecting
from oni.fonts.model import Glyph
from oni.opening import AnySource, Source
from oni.source.packages import Platform
from oni.verify.diff.changes import Change, ChangeKind, describe_glyph
from oni.verify.diff.oni_sides import OniSides
from oni.verify.diff.pairs import Pair, Pairing
from oni.verify.diff.platforms import merged
from oni.verify.diff.result import Diff
from oni.verify.diff.ta_sides import ta_pairing
from oni.verify.diff.uncompared import Uncompared, uncompared_in_oni, uncompared_in_ta, unread_tags


def diff(
    a: AnySource,
    b: AnySource,
    *,
    whole: bool = False,
    instances_only: bool = False,
    progress: Progress | None = None,
) -> Diff:
    """Return how what the player gets from B differs from what they get from A.

    A mod counts as laid over its game, and so removes nothing. `whole` lists what it lacks too.
    `instances_only` leaves out the scripts and Total Annihilation's files.
    """
    a, b, result = Source.of(a), Source.of(b), Diff()
    if not ((a.oni and b.oni) or (a.ta and b.ta)):
        raise UnsupportedError(f"the sources are of different games; {Remedy.CHOOSE_FONTS}")
    oni = OniSides(a.oni, b.oni, result.errors)
    ta = Pairing([]) if instances_only else ta_pairing(a.ta, b.ta, result.errors)
    runs: dict[Platform, _Run] = {}
    uncompared: dict[Platform, dict[Hashable, Uncompared]] = {}
    for platform in oni.platforms:
        sides = oni.on(platform)
        runs[platform] = run = _Run((a, b), result.errors, whole=whole)
        run.add(oni.pairing(*sides, with_scripts=not instances_only))
        run.add(ta)
        uncompared[platform] = {each: each for each in uncompared_in_oni(*sides)}
    is_damaged = bool(result.errors)
    steps = [(run, *step) for run in runs.values() for step in run.steps]
    for run, pair, is_listed in stepping(steps, progress):
        if (pair.old and pair.new) or not is_damaged:  # what seems gone may be in the damaged file
            with collecting(result.errors):
                run.compare(pair, is_listed=is_listed)
    result.by_platform = {platform: run.listed for platform, run in runs.items()}
    changes = merged({platform: run.changes for platform, run in runs.items()})
    result.changes = sorted(changes, key=lambda change: change.is_of_glyph)  # hundreds, at times
    result.uncompared = merged(uncompared) + uncompared_in_ta(a.ta, b.ta)
    result.unread_tags = unread_tags(a.oni, b.oni)
    # The platform with the most left out speaks for both.
    fullest = max(runs.values(), key=lambda run: len(run.unlisted.changes))
    result.left_out, result.note = len(fullest.unlisted.changes), fullest.note
    result.left_alone, result.translated = fullest.listed.left_alone, fullest.listed.translated
    return result


class _Run:
    """The comparison on one platform."""

    def __init__(self, sources: Sequence[Source], errors: list[OniError], *, whole: bool) -> None:
        self.listed, self.unlisted = Diff(), Diff()
        self.listed.errors = errors
        self.steps: list[tuple[Pair, bool]] = []  # each pair, and whether its changes are listed
        self.changes: dict[Hashable, Change] = {}  # by a key that both platforms would give it
        self._sources, self._whole = sources, whole
        self._smaller: Source | None = None

    def add(self, pairing: Pairing) -> None:
        """Decide which of one game's pairs are to be compared, and which of those listed."""
        if (side := pairing.smaller) is not None:
            self._smaller = self._sources[side]
        for pairs, is_inside in (pairing.pairs, True), (pairing.outside, False):
            for pair in pairs:
                self._add(pair, side, is_inside=is_inside)

    def _add(self, pair: Pair, smaller: int | None, *, is_inside: bool) -> None:
        is_untouched = pair.is_untouched
        if smaller is not None and pair.is_own(1 - smaller) and not pair.is_own(smaller):
            is_kept = is_untouched or not is_inside or (self._whole and pair.held_by(smaller))
            if is_kept and (larger := pair.held_by(1 - smaller)):
                self.listed.left_alone.append(larger.content)
            if self._whole:
                pair, is_untouched = pair.without(smaller), False
        if not is_untouched:
            self.steps.append((pair, is_inside or self._whole))

    def compare(self, pair: Pair, *, is_listed: bool) -> None:
        """Add the changes of one pair."""
        old, new = (held.content if held else None for held in (pair.old, pair.new))
        moves = [held.moves if held else NO_MOVES for held in (pair.old, pair.new)]
        known = len(self.listed.changes)
        try:
            (self.listed if is_listed else self.unlisted).compare(old, new, moves)
        finally:  # a damaged thing is still listed as added or removed
            for change in self.listed.changes[known:]:
                holder = old if change.kind is ChangeKind.REMOVED and old else new
                part = change.address.removeprefix(holder.address if holder else "")
                self.changes[pair.place, part, *_content(change)] = change

    @property
    def note(self) -> str | None:
        """What the list leaves out, if anything."""
        if self._whole or self._smaller is None:
            return None
        path, left_alone = self._smaller.path, self.listed.left_alone
        if count := len(self.unlisted.changes):
            left_out = f"{counted(count, 'difference')} outside {path}"
        elif left_alone:
            instances = sum(isinstance(each, Instance) for each in left_alone)
            counts = {"instance": instances, "file": len(left_alone) - instances}
            things = " and ".join(counted(n, thing) for thing, n in counts.items() if n)
            left_out = f"{things} that {path} lacks"
        else:
            return None
        return f"left out {left_out}; to list them, {Remedy.LIST_ALL}"


def _content(change: Change) -> tuple[Hashable, ...]:
    """Return what a change says, apart from the files that it is in."""
    values = (
        describe_glyph(x) if isinstance(x, Glyph) else x for x in (change.before, change.after)
    )
    return change.kind, change.what, *values
