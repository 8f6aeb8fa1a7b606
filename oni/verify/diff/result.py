"""The result of a diff, and the comparing of two things that adds to it."""

from collections.abc import Sequence
from functools import cached_property

from oni.base.address import address_of
from oni.base.limits import Tally
from oni.container.instance import Instance
from oni.container.template import Fact
from oni.drafts.moves import NO_MOVES, Moves
from oni.encoding.detection import encoding_advice
from oni.encoding.releases import Release
from oni.errors import OniError
from oni.fonts.model import Glyph
from oni.source.packages import Platform
from oni.texts import TEXT_TAGS, texts_of
from oni.verify.diff.changes import LINE, Change, ChangeKind, Value
from oni.verify.diff.facts import FactHolder, facts_of, kind_of
from oni.verify.diff.lines import LoadedScript, script_changes
from oni.verify.diff.pairs import Comparable
from oni.verify.diff.platforms import merged
from oni.verify.diff.uncompared import Uncompared

_Facts = dict[tuple[str, str], Fact]  # by their part, and what they are
_Strings = dict[str, list[Fact]]  # texts, by the part that each had before a translation moved it


class Diff:
    """What B changes in A, what was left out of that list, and what could not be compared."""

    def __init__(self) -> None:
        self.changes: list[Change] = []
        self.left_out = 0  # differences outside a single file, which are counted but not listed
        self.left_alone: list[Comparable] = []  # the larger side's, which the smaller lacks
        self.translated = 0  # drawn texts with a letter that have changed
        self.uncompared: list[Uncompared] = []
        self.unread_tags: list[str] = []  # of loose files that cannot bear on text
        self.errors: list[OniError] = []
        self.note: str | None = None
        self.by_platform: dict[Platform, Diff] = {}  # those that this one is merged from
        self._same: list[Change] = []
        self._tallies = Tally(), Tally()

    @property
    def differs(self) -> bool:
        """Whether any difference was found, listed or not."""
        return bool(self.changes or self.left_out)

    @cached_property
    def untranslated(self) -> list[Change]:
        """Oni's drawn texts with a letter that the player still gets as they were."""
        if self.by_platform:
            parts = self.by_platform.items()
            return merged(
                {platform: {x.address: x for x in part.untranslated} for platform, part in parts}
            )
        found = list(self._same)
        for owner in (each for each in self.left_alone if isinstance(each, Instance)):
            if owner.tag in TEXT_TAGS and not owner.file.scope.hider(owner.file, owner.name or ""):
                found += (
                    Change(ChangeKind.UNCHANGED, text.address, "text", text.data, text.data)
                    for text in texts_of(owner, self.errors)
                    if text.is_drawn and _has_letter(text.data)
                )
        return found

    @property
    def share_translated(self) -> str:
        """How many texts are translated, for each platform if they differ in that."""
        if self.by_platform:
            shares = {platform: x.share_translated for platform, x in self.by_platform.items()}
            if len(distinct := set(shares.values())) == 1:
                return distinct.pop()
            return "; ".join(f"on {key.title_in_prose}, {share}" for key, share in shares.items())
        total = self.translated + len(self.untranslated)
        percent = 100 * self.translated // max(1, total)
        return f"{self.translated:,} of {total:,} texts translated ({percent}%)"

    def encoding_advice(self, release: Release) -> str | None:
        """Return advice if the new texts seem to be in another encoding than the release's."""
        values = (change.after for change in self.changes if change.what != LINE)
        return encoding_advice([each for each in values if isinstance(each, bytes)], release)

    def compare(
        self, a: Comparable | None, b: Comparable | None, moves: Sequence[Moves] = (NO_MOVES,) * 2
    ) -> None:
        """Add the changes between two things of one kind. One that is not there is None."""
        if (only := a or b) and not (a and b):
            what = "script" if isinstance(only, LoadedScript) else kind_of(only)
            self.changes.append(Change(ChangeKind.between(a, b), only.address, what, None, None))
        if isinstance(a, LoadedScript) and isinstance(b, LoadedScript):
            self.changes += script_changes(a, b)
        elif not (isinstance(a, LoadedScript) or isinstance(b, LoadedScript)):
            before, after = map(_facts, (a, b), self._tallies)
            self._compare_facts(a, b, before, after)
            if a and b:
                self._count_translated(a, b, *map(_by_origin, (before, after), moves))

    def _compare_facts(
        self, a: FactHolder | None, b: FactHolder | None, before: _Facts, after: _Facts
    ) -> None:
        # What comes or goes with its holder is not listed again, unless it is text.
        holders = {""} if not (a and b) else set()
        for key in before | after:
            old, new = before.get(key), after.get(key)
            part, what = key
            if old and new and _are_alike(old.value, new.value):
                continue
            if not (old and new):
                if what != "text" and holders & {"", part, part.rpartition("/")[0]}:
                    continue
                holders |= {part} if part and what in ("font", "text", "page") else set()
            in_a, in_b = (address_of(side.address, part) if side else None for side in (a, b))
            kind, values = ChangeKind.between(old, new), (old and old.value, new and new.value)
            address, old_address = (in_b, in_a if old else None) if new else (in_a, None)
            self.changes.append(Change(kind, address or "", what, *values, old_address))

    def _count_translated(
        self, a: FactHolder, b: FactHolder, before: _Strings, after: _Strings
    ) -> None:
        for origin in (each for each in before if each in after):
            (old, *_), (new, *_) = olds, news = before[origin], after[origin]
            if not (old.is_drawn and isinstance(old.value, bytes) and _has_letter(old.value)):
                continue
            if [each.value for each in olds] != [each.value for each in news]:
                self.translated += 1
            else:
                in_a, in_b = address_of(a.address, old.part), address_of(b.address, new.part)
                data = old.value
                self._same.append(Change(ChangeKind.UNCHANGED, in_b, "text", data, data, in_a))


def _by_origin(facts: _Facts, moves: Moves) -> _Strings:
    strings: _Strings = {}
    for fact in (each for each in facts.values() if each.what == "text"):
        strings.setdefault(moves.origin_of(fact.part), []).append(fact)
    return strings


def _are_alike(a: Value, b: Value) -> bool:
    """Return whether two values are the same. It does not count where a glyph is stored."""
    if not (isinstance(a, Glyph) and isinstance(b, Glyph)):
        return a == b
    return a.looks_like(b) and (a.metrics, a.stray_character) == (b.metrics, b.stray_character)


def _has_letter(data: bytes) -> bool:
    return data.lower() != data.upper() or not data.isascii()


def _facts(holder: FactHolder | None, tally: Tally) -> _Facts:
    return {(fact.part, fact.what): fact for fact in facts_of(holder, tally)} if holder else {}
