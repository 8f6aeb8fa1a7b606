"""Rules for files and packages: what the game never gets, or gets in place of another."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import combinations, product
from typing import NamedTuple

from oni.base.address import path_segments
from oni.base.trees import Entry
from oni.container.instance import Container, Instance
from oni.container.level import Level
from oni.container.loose import OniFile
from oni.drafts.draft import Draft
from oni.encoding.releases import Release
from oni.errors import OniError
from oni.source.layers import Layer, LoadOrder, OtherFile, Role, open_loose
from oni.source.oni import OniSource
from oni.source.packages import INFO_FILE, Package, Platform, placement
from oni.source.stack import Stack
from oni.source.survey import NOT_A_LEVEL, NOT_A_TABLE, NOT_INSTALLED, is_table_name, suffix_of
from oni.templates.subtitles import TABLES, Subtitles
from oni.texts import TEXT_TAGS
from oni.translation.applying import Translated
from oni.verify.diff import Diff
from oni.verify.lint.rules import ERROR, WARNING, Fault, Rules

_ASKED_FOR_BY_NAME = "SUBT", "TSFF", "TSFL", "TxtC", "IGHH", "WMM_", "PSUI"
_NAMED_AS_A_COPY = re.compile(r"(.+?)(?: ?\(\d+\)|(?: -)? copy.*)", re.IGNORECASE)
_TELLING_TAGS = *TEXT_TAGS, "TSFF", "TSFL"


class Files(NamedTuple):
    source: OniSource
    files: Sequence[Container]  # of this platform, hidden ones too
    other_files: Sequence[OtherFile]
    release: Release

    @property
    def loose(self) -> list[OniFile]:
        return [file for file in self.files if isinstance(file, OniFile)]

    def named(self, tags: Sequence[str]) -> Iterator[Instance]:
        """Of the files that the game gets. Their own lint names those that cannot be read."""
        for file in filter(self.source.stack.is_in_use, self.files):
            with suppress(OniError):
                yield from (each for each in file.instances_among(tags) if each.name)


RULES = Rules[Files]()


def _is_source_of(file: Container, built: Container) -> bool:
    return isinstance(file, Draft) and not isinstance(file, Translated) and type(built) is OniFile


@RULES.rule("hidden-file", WARNING)
def hidden_file(found: Files) -> Iterator[Fault]:
    """That one package beats another is what their numbers are for."""
    stack = found.source.stack
    for file in found.loose:
        if stack.is_in_use(file) or (hider := stack.hider(file, file.name)) is None:
            continue
        own, other = stack.layer_of[file], stack.layer_of[hider]
        if own.package and other.package and own.package.number != other.package.number:
            continue
        is_pair = _is_source_of(file, hider) or _is_source_of(hider, file)
        message = f"never used: {_why_it_wins(found.source, hider, file)}"
        if isinstance(file, Translated):
            if file.changes:
                message = f"its translation in {file.written_in} is {message}"
                yield Fault(message, address=file.path_address, severity=ERROR)
        elif not (is_pair and own.package is other.package):
            yield Fault(message, address=file.path_address)
    for other_file in found.other_files:
        winner = found.source.other_files.hider(other_file)
        if other_file.note.startswith("hidden by") or (
            winner and suffix_of(other_file.entry.path) == "oni"
        ):
            why = found.source.other_files.status(other_file)
            yield Fault(
                f"never used: {why}; remove the copy that is stale", address=other_file.address
            )


def _why_it_wins(source: OniSource, winner: Container, loser: Container) -> str:
    won, lost, name = (
        source.stack.layer_of[winner],
        source.stack.layer_of[loser],
        winner.entry.label,
    )
    if winner.level == 0 and loser.level:
        return f"level 0's copy in {name} beats that of level {loser.level}; put it in level 0"
    if isinstance(loser, Level):
        return f"{name} is loaded first; build the plugin with a suffix that sorts before it"
    if isinstance(winner, Level):
        return f"the plugin {name} is loaded first; remove the plugin, or change the text there"
    if won.package is not lost.package and won.package and lost.package:
        return f"{name} has the same package number, and is taken later; remove or renumber one"
    if won.platform and not lost.platform:
        return f"{name} is the platform's own; move this file to the other platform's folder"
    return f"{name} has the same name and is found first; remove the copy that is stale"


@RULES.rule("hidden-file", WARNING)
def hidden_in_plugin(found: Files) -> Iterator[Fault]:
    stack = found.source.stack
    plugins = [file for file in found.files if isinstance(file, Level) and file.name.is_plugin]
    for instance in found._replace(files=plugins).named(_TELLING_TAGS):
        if hider := stack.hider(instance.file, instance.name or ""):
            why = _why_it_wins(found.source, hider, instance.file)
            yield Fault(f"never used: {why}", address=instance.address)


@RULES.rule("stale-source", WARNING)
def stale_source(found: Files) -> Iterator[Fault]:
    stack, other_files = found.source.stack, found.source.other_files
    pairs = [
        (file.entry, [hider])
        for file in found.loose
        if isinstance(file, Draft)
        and type(hider := stack.hider(file, file.name)) is OniFile
        and _is_source_of(file, hider)
        and stack.layer_of[file].package is stack.layer_of[hider].package
        and stack.layer_of[hider].is_listed
    ]
    pairs += [
        (other_file.entry, built)
        for other_file in found.other_files
        if other_file.note == NOT_INSTALLED and suffix_of(other_file.entry.path) in ("txt", "xml")
        if (built := other_files.built_from(other_file))
    ]
    for entry, built in pairs:
        ways = product(built, (None, found.release))  # by OniSplit, or by `build`
        if all(differences := [_difference(entry, *way) for way in ways]):
            message = f"the game gets {built[0].entry.label}, {differences[0]}"
            mend = "build the .oni again from this file, or remove whichever is out of date"
            yield Fault(f"{message}; {mend}", address=path_segments(entry.label))


def _difference(entry: Entry, built: OniFile, release: Release | None) -> str | None:
    alone = [
        Stack([Layer(LoadOrder.LOOSE, [each], None, open=opener)], Platform.WINDOWS).loose[0]
        for each, opener in ((entry, partial(open_loose, release=release)), (built.entry, OniFile))
    ]
    try:
        _ = alone[0].header
    except OniError as error:
        return f"and this file cannot be read ({error.problem})"
    (difference := Diff()).compare(*(file.main for file in alone))
    parts = sorted({x.address.partition("/")[2] or x.what for x in difference.changes})
    where = ", ".join(parts[:3]) + " and more" * (len(parts) > 3)
    return f"which differs from this file in {where}" if parts else None


@RULES.rule("wrong-case", ERROR)
def wrong_case(found: Files) -> Iterator[Fault]:
    if not (own := [x for x in found.named(_ASKED_FOR_BY_NAME) if found.source.is_mod(x.file)]):
        return
    asked = {*TABLES, "TSFFTahoma", "IGHHhud_help_info"}
    if base := found.source.base:
        asked.update(x.name or "" for tag in {each.tag for each in own} for x in base.in_use(tag))
    by_case = {name.lower(): name for name in sorted(asked)}
    for instance in own:
        name = instance.name or ""
        if name not in asked and (
            meant := by_case.get(name.lower()) or by_case.get(name[4:].lower())
        ):
            message = f"the game asks for {meant} in just that letter case, and never reads this"
            yield Fault(f"{message}; rename it", address=instance.address)


def is_unread_table(instance: Instance) -> bool:
    return instance.tag == Subtitles.TAG and instance.name not in TABLES


@RULES.rule("never-read", WARNING)
def never_read(found: Files) -> Iterator[Fault]:
    for table in filter(is_unread_table, found.named([Subtitles.TAG])):
        if not (found.source.is_mod(table.file) and is_table_name(table.file.entry.name)):
            yield Fault(f"{NOT_A_TABLE}; rename or remove it", address=table.address)
    for file in found.loose:
        stack = found.source.stack
        if (
            isinstance(file, Draft)
            and not file.release
            and stack.layer_of[file].package
            and stack.is_in_use(file)
        ):
            message = "the installer takes only .oni files; put one that is built from this here"
            yield Fault(message, address=file.main.address, severity=ERROR)
    for other_file in found.other_files:
        is_explained = other_file.note.startswith("hidden by") or found.source.other_files.hider(
            other_file
        )
        if other_file.role is Role.STRAY and not is_explained:
            severity = ERROR if _is_misplaced(found.source, other_file) else WARNING
            yield Fault(
                f"{other_file.note}; {_mend(other_file)}",
                address=other_file.address,
                severity=severity,
            )
    for instance in found._replace(files=found.loose).named(_ASKED_FOR_BY_NAME[1:]):
        if copy := _NAMED_AS_A_COPY.fullmatch(instance.name or ""):
            message = f"the file's name is the instance's, so it does not replace {copy[1]}"
            yield Fault(f"{message}; rename or remove it", address=instance.address)


def _mend(other_file: OtherFile) -> str:
    if other_file.note == NOT_INSTALLED and suffix_of(other_file.entry.path) != "oni":
        return "if it is meant for the player, put .oni files that are made from it there"
    is_misnamed = other_file.note in (NOT_A_TABLE, NOT_A_LEVEL)
    return f"if it is no backup or note, {'rename it' if is_misnamed else 'move it there'}"


def _is_misplaced(source: OniSource, other_file: OtherFile) -> bool:
    """Whether a .oni was meant for the player, as one in `old/` beside the real ones is not."""
    if not (other_file.package and suffix_of(other_file.entry.path) == "oni"):
        return False
    path = other_file.entry.label.removeprefix(f"{other_file.package.name}/")
    installs = any(layer.package is other_file.package for layer in source.plan.layers)
    return "/" not in path or placement(path).section == "oni" or not installs


@RULES.rule("bad-plugin", ERROR)
def renamed_plugin(found: Files) -> Iterator[Fault]:
    for file in found.source.levels:
        if not found.source.stack.loads(file) and (first := next(file.instances(), None)):
            message = f"{file.entry.label} was built under another name, so it does not work"
            mend = "move it away if it is a backup, or else build it again under this name"
            yield Fault(f"{message}; {mend}", address=first.address)


@RULES.rule("bad-plugin", WARNING)
def unsure_order(found: Files) -> Iterator[Fault]:
    """Unsettled: the order is the file system's, which may ignore case."""
    loaded = filter(found.source.stack.loads, found.source.stack.levels)
    for first, second in combinations(loaded, 2):
        names = first.entry.name, second.entry.name
        swaps = names[0].lower() > names[1].lower() or names[0].upper() > names[1].upper()
        if first.level == second.level and swaps and {first, second} & set(found.files):
            own = second if second.name.is_plugin else first
            other = first if own is second else second
            named = (each for each in own.instances_among(_TELLING_TAGS) if each.name)
            if shared := next((each for each in named if other.named(each.name or "")), None):
                message = f"{names[0]} beats {names[1]} only where file names sort by case"
                mend = "build the plugin with a suffix that sorts the same either way"
                yield Fault(f"{message}; {mend}", address=shared.address)


@RULES.rule("bad-package", WARNING)
def bad_package(found: Files) -> Iterator[Fault]:
    numbered: dict[int | None, list[Package]] = {}
    for package in found.source.plan.packages:
        numbered.setdefault(package.number, []).append(package)
    for package in found.source.plan.packages:
        address, twins = package.address, (x for x in numbered[package.number] if x is not package)
        if package.number is None:
            message = "has no package number, so it is taken last"
            yield Fault(f"{message}; start its folder's name with five digits", address=address)
        elif twin := next(twins, None):
            yield Fault(
                f"has the same number as {twin.name}; remove or renumber one", address=address
            )
        if package.info_file and not package.info and package.info_file.open().size:
            message = f"its {INFO_FILE} has no line of Key -> value"
            yield Fault(f"{message}; write them, and save it as UTF-8", address=address)
        for number in sorted(package.numbers("IncompatibleWith") - {package.number}):
            for other in numbered.get(number, ()):
                message = f"its {INFO_FILE} calls it incompatible with {other.name}"
                yield Fault(f"{message}; install only one of them", address=address)
