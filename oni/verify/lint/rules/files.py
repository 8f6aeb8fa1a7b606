"""Rules for files: what the game never gets, or gets in place of another."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import product

from oni.base.address import path_segments
from oni.base.trees import Entry
from oni.container.instance import Container, FileKind, Instance
from oni.container.loose import OniFile
from oni.encoding.releases import Release
from oni.errors import OniError
from oni.source.file_names import ARCHIVE_SUFFIXES, suffix_of
from oni.source.layers import Layer, LoadOrder, Misplacement, OtherFile, Role, open_loose
from oni.source.oni import OniSource
from oni.source.other_files import bears_on_text
from oni.source.packages import Platform, placement
from oni.source.stack import Stack
from oni.translation.drafting import why_unapplied
from oni.translation.translated import Translated
from oni.verify.diff import Diff
from oni.verify.lint.context import OniContext
from oni.verify.lint.findings import ERROR, WARNING, Finding, Location
from oni.verify.lint.registry import NOT_CHECKED, Rule, Topic, check

HIDDEN_FILE = Rule(
    "hidden-file",
    WARNING,
    Topic.FILES,
    summary="A file that loses to another within its own tree or package, or to the game",
    why="The game gets only one copy of a name. That one package beats another is no problem."
    " It is an error for a translation that loses.",
    keeps_severity_if_unseen=True,
)
STALE_SOURCE = Rule(
    "stale-source",
    WARNING,
    Topic.FILES,
    summary="An XML file or a subtitle source that differs from the `.oni` beside it",
    why="The game gets the `.oni`, so the latest edits may not be in it.",
)
NEVER_READ = Rule(
    "never-read",
    WARNING,
    Topic.FILES,
    summary="Something that the game or the installer passes over",
    why="It has no effect. It is an error for a file of a package that is plainly meant for"
    " the player.",
    keeps_severity_if_unseen=True,
)

_STALE = "remove the copy that is stale"
_INSTALL = "install the package, and lint the game that results"
_WHY_NOT_READ = {
    Role.PATCH: ("patches are not applied", _INSTALL),
    Role.PLAIN: ("plain files are only listed", _INSTALL),
    Role.UNREAD: (
        "this kind of file is not read here",
        "lint the .oni files that are made from it",
    ),
}


@check(HIDDEN_FILE)
def loose_file_wins(file: OniFile, context: OniContext) -> Iterator[Finding]:
    stack = context.source.stack
    if (winner := context.source.rival(file, file.name)) is None:
        return
    own, other = stack.layer_of[file].package, stack.layer_of[winner].package
    if own and other and own.number != other.number:
        return  # that is what their numbers are for
    why, advice = why_it_wins(winner, file, stack)
    if isinstance(file, Translated):
        if file.changes:
            problem = f"its translation in {file.written_in} is never used: {why}"
            advice = f"remove {winner.entry.label}, or translate the text there"
            yield context.finding(problem, advice, severity=ERROR)
    elif own is not other or not (_is_source_of(file, winner) or _is_source_of(winner, file)):
        yield context.finding(f"never used: {why}", advice)


def _is_source_of(file: Container, built: Container) -> bool:
    """Return whether one of two files of one name is what the other is made from."""
    return file.KIND.is_handwritten and built.KIND is FileKind.ONI


def why_it_wins(winner: Container, loser: Container, stack: Stack) -> tuple[str, str]:
    """Return why the game gets one file's copy of a name and not another's, and the advice."""
    won, lost, name = stack.layer_of[winner], stack.layer_of[loser], winner.entry.label
    if winner.level == 0 and loser.level:
        return f"level 0's copy in {name} beats that of level {loser.level}", "put it in level 0"
    if loser.KIND is FileKind.LEVEL:
        return f"{name} is loaded first", "build the plugin with a suffix that sorts before it"
    if winner.KIND is FileKind.LEVEL:
        return f"the plugin {name} is loaded first", "remove the plugin, or change the text there"
    if won.package is not lost.package and won.package and lost.package:
        return f"{name} has the same package number, and is taken later", "remove or renumber one"
    if won.platform and not lost.platform:
        return f"{name} is the platform's own", "move this file to the other platform's folder"
    return f"{name} has the same name and is found first", _STALE


@check(HIDDEN_FILE)
def other_file_wins(file: OtherFile, context: OniContext) -> Iterator[Finding]:
    """Check a second copy of a level file, and a `.oni` that a package also has in its place."""
    is_built = file.namesake or suffix_of(file.entry.path) == "oni"
    if is_built and (winner := context.source.other_files.hider(file)):
        yield context.finding(f"never used: hidden by {winner.label}", _STALE)


@check(STALE_SOURCE)
def draft_matches_its_oni(file: OniFile, context: OniContext) -> Iterator[Finding]:
    stack = context.source.stack
    if file.KIND.is_handwritten and (built := context.source.rival(file, file.name)):
        own, other = stack.layer_of[file], stack.layer_of[built]
        if _is_source_of(file, built) and own.package is other.package and other.is_listed:
            yield from _judge_staleness(file.entry, [built], context)


@check(STALE_SOURCE)
def uninstalled_draft_matches_its_oni(file: OtherFile, context: OniContext) -> Iterator[Finding]:
    is_draft = suffix_of(file.entry.path) in ("txt", "xml")
    if is_draft and file.misplacement is Misplacement.NOT_INSTALLED:
        yield from _judge_staleness(
            file.entry, context.source.other_files.built_from(file), context
        )


def _judge_staleness(
    draft: Entry, built: Sequence[Container], context: OniContext
) -> Iterator[Finding]:
    """Report a draft unless OniSplit or `build` would make one of these files from it."""
    ways = product(built, (None, context.release))
    differences = [_difference(draft, file.entry, release) for file, release in ways]
    if differences and all(differences):
        advice = "build the .oni again from this file, or remove whichever is out of date"
        problem = f"the game gets {built[0].entry.label}, {differences[0]}"
        yield context.finding(problem, advice, at=Location(path_segments(draft.label)))


def _difference(draft: Entry, built: Entry, release: Release | None) -> str | None:
    """Return how a `.oni` differs from what its draft compiles to, if it does."""
    compiled, stored = (_opened_alone(entry, release) for entry in (draft, built))
    try:
        _ = compiled.header
    except OniError as error:
        return f"and this file cannot be read ({error.problem})"
    (difference := Diff()).compare(compiled.main, stored.main)
    parts = sorted({x.address.partition("/")[2] or x.what for x in difference.changes})
    where = ", ".join(parts[:3]) + " and more" * (len(parts) > 3)
    return f"which differs from this file in {where}" if parts else None


def _opened_alone(entry: Entry, release: Release | None) -> OniFile:
    layer = Layer(LoadOrder.LOOSE, [entry], None, open=partial(open_loose, release=release))
    return Stack([layer], Platform.WINDOWS).loose[0]


@check(NEVER_READ)
def package_holds_no_draft(file: OniFile, context: OniContext) -> Iterator[Finding]:
    stack = context.source.stack
    is_raw_draft = file.KIND.is_handwritten and not file.release
    if is_raw_draft and stack.layer_of[file].package and stack.is_in_use(file):
        where: Container | Instance = file
        with suppress(OniError):  # one that cannot be read is in the wrong place all the same
            where = file.main
        problem, advice = (
            "the installer takes only .oni files",
            "put one that is built from this here",
        )
        yield context.finding(problem, advice, at=where, severity=ERROR)


@check(NEVER_READ)
def file_is_in_its_place(file: OtherFile, context: OniContext) -> Iterator[Finding]:
    if file.misplacement and not context.source.other_files.hider(file):
        severity = ERROR if _is_meant_for_the_player(file, context.source) else WARNING
        yield context.finding(file.misplacement, _advice_for_stray(file), severity=severity)


def _advice_for_stray(file: OtherFile) -> str:
    if file.misplacement is Misplacement.NOT_INSTALLED and suffix_of(file.entry.path) != "oni":
        return "if it is meant for the player, put .oni files that are made from it there"
    is_misnamed = file.misplacement in (Misplacement.NOT_A_TABLE, Misplacement.NOT_A_LEVEL)
    return f"if it is no backup or note, {'rename it' if is_misnamed else 'move it there'}"


def _is_meant_for_the_player(file: OtherFile, source: OniSource) -> bool:
    """Return whether a stray is a package's `.oni`, and no backup in a folder such as `old/`."""
    if not (file.package and suffix_of(file.entry.path) == "oni"):
        return False
    path = file.entry.label.removeprefix(f"{file.package.name}/")
    installs_others = any(layer.package is file.package for layer in source.plan.layers)
    return "/" not in path or placement(path).section == "oni" or not installs_others


@check(NOT_CHECKED)
def file_is_read(file: OtherFile, context: OniContext) -> Iterator[Finding]:
    if file.role is Role.TRANSLATION:
        yield context.not_checked(*why_unapplied(file, context.source.plan))
    is_unread = file.role in _WHY_NOT_READ and bears_on_text(file)
    if is_unread and not context.source.other_files.hider(file):
        if suffix_of(file.entry.path) in ARCHIVE_SUFFIXES:
            yield context.not_checked("this archive is not read here", "unpack it, or move it away")
        else:
            yield context.not_checked(*_WHY_NOT_READ[file.role])
