"""What one source changes in another, matched by name and position and never by index."""

from collections.abc import Hashable, Iterable
from enum import StrEnum
from typing import NamedTuple

from oni.base.limits import Tally
from oni.base.progress import Progress, stepping
from oni.container.instance import Fact, Instance
from oni.errors import OniError, UnsupportedError, collecting
from oni.font import Font, Glyph, code_label
from oni.release import Encoding, Release
from oni.source import Source
from oni.source.oni import OniSource
from oni.source.ta import Copy, TaSource
from oni.ta.hpi import fold
from oni.templates import TEMPLATES
from oni.templates.fonts import font_facts
from oni.texts.wrong_encoding import encoding_advice
from oni.verify.facts import Value, instance_facts


class Kind(StrEnum):
    ADDED = "added"
    REMOVED = "removed"
    CHANGED = "changed"
    UNCHANGED = "unchanged"


class Change(NamedTuple):
    kind: Kind
    address: str  # in B; in A for what was removed
    what: str
    before: Value | None
    after: Value | None

    @property
    def sides(self) -> list[tuple[str, Value]]:
        """The values that there are, each with the sign that a listing gives it."""
        signed = [("-", self.before), ("+", self.after)]
        if self.kind is Kind.UNCHANGED:
            signed = [("=", self.after)]
        return [(sign, value) for sign, value in signed if value is not None]


class NamedFont(NamedTuple):
    address: str
    font: Font


Side = Instance | Copy | NamedFont


class Diff:
    def __init__(self) -> None:
        self.changes: list[Change] = []
        self.untranslated: list[Change] = []  # drawn texts with a letter that are still the same
        self.errors: list[OniError] = []
        self.note: str | None = None
        self._tallies = Tally(), Tally()

    def encoding_advice(self, release: Release) -> str | None:
        texts = [change.after for change in self.changes if isinstance(change.after, bytes)]
        return encoding_advice(texts, release)

    def compare(self, a: Side | None, b: Side | None) -> None:
        if (only := a or b) and not (a and b):
            kind, what = Kind.ADDED if b else Kind.REMOVED, "font"
            if isinstance(only, Instance):
                what = only.tag
            self.changes.append(Change(kind, only.address, what, None, None))
        before, after = map(_facts, (a, b), self._tallies)
        # What comes or goes with its holder is not listed again, unless it is text.
        holders = {""} if not (a and b) else set()
        for key in before | after:
            old, new = before.get(key), after.get(key)
            part, what = key
            if old and new and _look_alike(old.value, new.value):  # most facts, and never listed
                continue
            if not (old and new):
                if what != "text" and holders & {"", part, part.rpartition("/")[0]}:
                    continue
                holders |= {part} if part and what in ("font", "text", "page") else set()
            self._record(a, b, old, new, part, what)

    def _record(
        self,
        a: Side | None,
        b: Side | None,
        old: Fact | None,
        new: Fact | None,
        part: str,
        what: str,
    ) -> None:
        in_a, in_b = (f"{side.address}/{part}".rstrip("/") if side else None for side in (a, b))
        kind = Kind.CHANGED if old and new else Kind.ADDED if new else Kind.REMOVED
        address = (in_b if new else in_a) or ""
        values = old and old.value, new and new.value
        change = Change(kind, address, what, *values)
        if not (old and new and old.value == new.value):
            self.changes.append(change)
        elif new.is_drawn and isinstance(new.value, bytes) and _has_letter(new.value):
            self.untranslated.append(change._replace(kind=Kind.UNCHANGED))


def _look_alike(a: Value, b: Value) -> bool:
    """Whether they are the same glyph, wherever each is stored."""
    if not (isinstance(a, Glyph) and isinstance(b, Glyph)):
        return False
    return (a.metrics, a.bitmap, a.stray_character) == (b.metrics, b.bitmap, b.stray_character)


def _has_letter(data: bytes) -> bool:
    return data.lower() != data.upper() or not data.isascii()


def _facts(side: Side | None, tally: Tally) -> dict[tuple[str, str], Fact]:
    if side is None:
        return {}
    facts = instance_facts(side, tally) if isinstance(side, Instance) else font_facts(side.font)
    return {(fact.part, fact.what): fact for fact in facts}


def diff(a: Source, b: Source, *, whole: bool = False, progress: Progress | None = None) -> Diff:
    """A mod removes nothing from a game, so only its names are compared, unless `whole`."""
    result = Diff()
    pairs: list[tuple[Side | None, Side | None]]
    if isinstance(a, OniSource) and isinstance(b, OniSource):
        by_level = bool(a.levels and b.levels) and len(a.levels) + len(b.levels) > 2
        sides = [_named(source, by_level, result.errors) for source in (a, b)]
        pairs = _pairs(*sides, as_one=a.path.is_file() and b.path.is_file())
        if not whole and (_is_part_of(a, b) or _is_part_of(b, a)):
            part = _is_part_of(b, a)
            kept = [pair for pair in pairs if pair[part]]
            if len(kept) < len(pairs):
                lacking = f"{len(pairs) - len(kept):,} instances that {(a, b)[part].path} lacks"
                result.note = f"left out {lacking}; --all lists them"
            pairs = kept
    elif isinstance(a, TaSource) and isinstance(b, TaSource):
        fonts = [_fonts(source, result.errors) for source in (a, b)]
        pairs = _pairs(*fonts, as_one=a.is_one_font and b.is_one_font)
    else:
        raise UnsupportedError("the sources are of different games; pick two fonts with --fonts")
    unreadable = bool(result.errors)
    for old, new in stepping(pairs, progress):
        if (old and new) or not unreadable:  # what seems gone may be in the unreadable file
            with collecting(result.errors):
                result.compare(old, new)
    return result


def _is_part_of(small: OniSource, large: OniSource) -> bool:
    """Whether `small` is a mod or a single file, which does not claim to replace all of `large`."""
    if small.levels:
        return small.path.is_file() and len(large.levels) > 1
    if large.levels:
        return large.path.is_dir() or small.path.is_file()
    return small.path.is_file() and large.path.is_dir()


def _named(source: OniSource, by_level: bool, errors: list[OniError]) -> dict[Hashable, Side]:
    named: dict[Hashable, Side] = {}
    for file in source.files:
        with collecting(errors):
            for instance in file.instances_among(TEMPLATES):
                if instance.name and (source.levels or instance.in_use == instance):
                    named.setdefault((file.level if by_level else None, instance.name), instance)
    return named


def _fonts(source: TaSource, errors: list[OniError]) -> dict[Hashable, Side]:
    if source.is_one_font:
        copies: Iterable[Copy] = [source.the_font(errors)]
    else:
        copies = (source.lookup(copy.path) for copy in source.copies(errors) if copy.is_font)
    return {fold(copy.path): copy for copy in copies}


def _pairs(
    a: dict[Hashable, Side], b: dict[Hashable, Side], *, as_one: bool
) -> list[tuple[Side | None, Side | None]]:
    """Two files of one thing each are compared with each other, whatever they are called."""
    if as_one and len(a) == len(b) == 1:
        (old,), (new,) = a.values(), b.values()
        if not (isinstance(old, Instance) and isinstance(new, Instance)) or old.tag == new.tag:
            return [(old, new)]
    return [(a.get(key), b.get(key)) for key in a | b]


def shown(value: Value | None, encoding: Encoding) -> str | None:
    if isinstance(value, Glyph):
        stray = value.stray_character
        character = "" if stray is None else f", character {code_label(stray)}"
        return f"{value.summary}{character}, crc32 {value.crc:08x}"
    return encoding.show(value) if isinstance(value, bytes) else value
