"""What one source changes in another, matched by name and position and never by index."""

from collections.abc import Hashable
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from oni.base.limits import Tally
from oni.base.progress import Progress, stepping
from oni.container.instance import Instance
from oni.container.template import Fact
from oni.encoding.code_pages import Encoding
from oni.encoding.detection import encoding_advice
from oni.encoding.releases import Release
from oni.errors import OniError, Remedy, UnsupportedError, collecting
from oni.fonts.model import Font, Glyph, code_label
from oni.opening import AnySource, Source
from oni.source.oni import OniSource
from oni.ta.file import TaFile
from oni.ta.formats.hpi import fold
from oni.ta.install import TaSource
from oni.templates import TEMPLATES
from oni.templates.fonts import font_facts
from oni.texts import TEXT_TAGS, texts_of
from oni.verify.facts import Value, instance_facts


class ChangeKind(StrEnum):
    ADDED = "added"
    REMOVED = "removed"
    CHANGED = "changed"
    UNCHANGED = "unchanged"


class Change(NamedTuple):
    kind: ChangeKind
    address: str  # in B; in A for what was removed
    what: str
    before: Value | None
    after: Value | None
    old_address: str | None = None  # in A, if both have it

    @property
    def sides(self) -> list[tuple[str, Value]]:
        """The values that there are, each with the sign that a listing gives it."""
        signed = [("-", self.before), ("+", self.after)]
        if self.kind is ChangeKind.UNCHANGED:
            signed = [("=", self.after)]
        return [(sign, value) for sign, value in signed if value is not None]


class NamedFont(NamedTuple):
    address: str
    font: Font


Side = Instance | TaFile | NamedFont
Pair = tuple[Side | None, Side | None]


class Diff:
    def __init__(self) -> None:
        self.changes: list[Change] = []
        self.left_alone: list[Instance] = []  # the game's, which the mod does not replace
        self.translated = 0  # drawn texts with a letter that have changed
        self._same: list[Change] = []
        self.errors: list[OniError] = []
        self.note: str | None = None
        self._tallies = Tally(), Tally()

    @cached_property
    def untranslated(self) -> list[Change]:
        """The drawn texts with a letter that the player still gets as they were."""
        found = list(self._same)
        for owner in self.left_alone:
            if owner.tag in TEXT_TAGS and not owner.file.scope.hider(owner.file, owner.name or ""):
                found += (
                    Change(ChangeKind.UNCHANGED, text.address, "text", text.data, text.data)
                    for text in texts_of(owner, self.errors)
                    if text.is_drawn and _has_letter(text.data)
                )
        return found

    @property
    def share_translated(self) -> str:
        total = self.translated + len(self.untranslated)
        percent = 100 * self.translated // max(1, total)
        return f"{self.translated:,} of {total:,} texts translated ({percent}%)"

    def encoding_advice(self, release: Release) -> str | None:
        texts = [change.after for change in self.changes if isinstance(change.after, bytes)]
        return encoding_advice(texts, release)

    def compare(self, a: Side | None, b: Side | None) -> None:
        if (only := a or b) and not (a and b):
            kind, what = ChangeKind.ADDED if b else ChangeKind.REMOVED, "font"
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
        kind = (
            ChangeKind.CHANGED if old and new else ChangeKind.ADDED if new else ChangeKind.REMOVED
        )
        address = (in_b if new else in_a) or ""
        values = old and old.value, new and new.value
        change = Change(kind, address, what, *values, in_a if old and new else None)
        has_words = old and old.is_drawn and isinstance(old.value, bytes) and _has_letter(old.value)
        if not (old and new and old.value == new.value):
            self.changes.append(change)
            self.translated += bool(has_words and new)
        elif has_words:
            self._same.append(change._replace(kind=ChangeKind.UNCHANGED))


def _look_alike(a: Value, b: Value) -> bool:
    """Whether they are the same glyph, wherever each is stored."""
    if not (isinstance(a, Glyph) and isinstance(b, Glyph)):
        return False
    return a.looks_like(b) and (a.metrics, a.stray_character) == (b.metrics, b.stray_character)


def _has_letter(data: bytes) -> bool:
    return data.lower() != data.upper() or not data.isascii()


def _facts(side: Side | None, tally: Tally) -> dict[tuple[str, str], Fact]:
    if side is None:
        return {}
    facts = instance_facts(side, tally) if isinstance(side, Instance) else font_facts(side.font)
    return {(fact.part, fact.what): fact for fact in facts}


def diff(
    a: AnySource, b: AnySource, *, whole: bool = False, progress: Progress | None = None
) -> Diff:
    """A mod removes nothing from a game, so only its names are compared, unless `whole`."""
    a, b, result = Source.of(a), Source.of(b), Diff()
    pairs: list[Pair] = []
    if not ((a.oni and b.oni) or (a.ta and b.ta)):
        raise UnsupportedError(f"the sources are of different games; {Remedy.CHOOSE_FONTS}")
    if a.oni and b.oni:
        pairs += _instance_pairs(a.oni, b.oni, result, whole=whole)
    if a.ta and b.ta:
        if lone := next((x for x in (a.ta, b.ta) if x.is_one_file and not x.is_one_font), None):
            raise UnsupportedError.at(lone.path, "texts of Total Annihilation are not compared")
        fonts = [_fonts(source, result.errors) for source in (a.ta, b.ta)]
        pairs += _pairs(*fonts, as_one=a.ta.is_one_font and b.ta.is_one_font)
    unreadable = bool(result.errors)
    for old, new in stepping(pairs, progress):
        if (old and new) or not unreadable:  # what seems gone may be in the unreadable file
            with collecting(result.errors):
                result.compare(old, new)
    return result


def _instance_pairs(a: OniSource, b: OniSource, result: Diff, *, whole: bool) -> list[Pair]:
    olds, news = (_named(source, result.errors) for source in (a, b))
    are_files = all(each.path.is_file() and not each.plan.packages for each in (a, b))
    is_only_pair = len(olds) == len(news) == 1 and olds[0].tag == news[0].tag
    pairs = _by_name(olds, news, by_level=not are_files)
    if are_files and is_only_pair:
        pairs = [(olds[0], news[0])]
    if not (_is_part_of(a, b) or _is_part_of(b, a)):
        return list(pairs)
    part = _is_part_of(b, a)
    left_alone = [pair[not part] for pair in pairs if not pair[part]]
    result.left_alone = [each for each in left_alone if each]
    if whole:
        return list(pairs)
    if left_alone:
        lacking = f"{len(left_alone):,} instances that {(a, b)[part].path} lacks"
        result.note = f"left out {lacking}; to list them, {Remedy.LIST_ALL}"
    return [pair for pair in pairs if pair[part]]


def _is_part_of(small: OniSource, large: OniSource) -> bool:
    """Whether `small` is a mod or a single file, which does not claim to replace all of `large`."""

    def extent(source: OniSource) -> int:
        finals = [level for level in source.levels if not level.name.is_plugin]
        is_one_file = source.path.is_file() and source.path.suffix.lower() != ".zip"
        if finals and not source.plan.packages:
            return 2 if is_one_file else 3
        return 0 if is_one_file else 1

    if extent(small) == 2:
        return extent(large) == 3 and len(large.levels) > 1
    return extent(small) < extent(large) and (extent(small), extent(large)) != (1, 2)


def _named(source: OniSource, errors: list[OniError]) -> list[Instance]:
    """A level's copy counts though level 0 hides it, but a loose file's only if it wins."""
    errors += source.plan.errors
    named: dict[Hashable, Instance] = {}
    for file in (*source.loose, *source.levels):
        with collecting(errors):
            for instance in file.instances_among(TEMPLATES) if source.stack.loads(file) else ():
                if not (name := instance.name):
                    continue
                holder = source.stack.holder(name, file.level or 0)
                if holder is file or not (holder and source.stack.layer_of[holder].is_listed):
                    named.setdefault((file.level, name), instance)
    return list(named.values())


def _by_name(
    olds: list[Instance], news: list[Instance], *, by_level: bool
) -> list[tuple[Instance | None, Instance | None]]:
    """Within a level. A file of no level stands for its name in every level."""
    namesakes: dict[str | None, list[Instance]] = {}
    for new in news:
        namesakes.setdefault(new.name, []).append(new)
    pairs: list[tuple[Instance | None, Instance | None]] = []
    for old in olds:
        fitting = [
            new
            for new in namesakes.get(old.name, ())
            if not by_level or old.file.level in (None, new.file.level) or new.file.level is None
        ]
        pairs += [(old, new) for new in fitting] or [(old, None)]
    paired = {new for _, new in pairs}
    return pairs + [(None, new) for new in news if new not in paired]


def _fonts(source: TaSource, errors: list[OniError]) -> dict[Hashable, Side]:
    if source.is_one_font:
        copy = source.the_font(errors)
        return {fold(copy.path): copy}
    fonts = (copy.path for copy in source.copies(errors) if copy.is_font)
    return {fold(path): source.lookup(path) for path in fonts}


def _pairs(a: dict[Hashable, Side], b: dict[Hashable, Side], *, as_one: bool) -> list[Pair]:
    """Two files of one font each are compared with each other, whatever they are called."""
    if as_one:
        return list(zip(a.values(), b.values(), strict=True))
    return [(a.get(key), b.get(key)) for key in a | b]


def shown(value: Value | None, encoding: Encoding) -> str | None:
    if isinstance(value, Glyph):
        stray = value.stray_character
        character = "" if stray is None else f", character {code_label(stray)}"
        return f"{value.summary}{character}, crc32 {value.crc:08x}"
    return encoding.show(value) if isinstance(value, bytes) else value
