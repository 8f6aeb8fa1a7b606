"""What is wrong, where, and what to do. Each rule is one function in a `*_rules` module."""

from collections.abc import Iterable, Sequence, Set
from contextlib import suppress
from typing import NamedTuple

from oni.base.address import is_under
from oni.base.progress import Progress, stepping
from oni.container.instance import Container
from oni.container.loose import OniFile
from oni.drafts.subtitles import SubtitleSource
from oni.encoding.releases import DEFAULT_RELEASE, Release
from oni.errors import BrokenLinkError, OniError, collecting
from oni.opening import Source
from oni.source.layers import Role
from oni.source.oni import OniSource
from oni.source.other_files import bears_on_text
from oni.source.packages import Platform
from oni.source.survey import ARCHIVE_SUFFIXES, suffix_of
from oni.templates.subtitles import TABLES
from oni.texts import TEXT_TAGS
from oni.typeset.boxes import Box
from oni.verify.lint import (
    draft_rules,
    file_rules,
    judging,
    mod_rules,
    script_rules,
    ta,
    text_rules,
    title_rules,
)
from oni.verify.lint.effect import Before, effect_on_game, miss_the_game, soften_inherited, twin_of
from oni.verify.lint.file_rules import Files, is_unread_table
from oni.verify.lint.rules import NOT_CHECKED, WARNING, Counts, Finding, Report, Severity
from oni.verify.lint.text_rules import Setting

__all__ = ["RULE_NAMES", "Counts", "Finding", "Report", "Severity", "lint", "lint_typed"]

_MODULES = *judging.MODULES, *ta.MODULES, file_rules, mod_rules, script_rules, draft_rules
RULE_NAMES = sorted({NOT_CHECKED, *(name for each in _MODULES for name, *_ in each.RULES.checks)})
_PACKED = "this archive is not read here; unpack it, or move it away"
_UNREAD = {
    Role.PATCH: "patches are not applied; install the package, and lint the game that results",
    Role.PLAIN: "plain files are only listed; install the package, and lint the game that results",
    Role.TRANSLATION: "a PO file beside another or beside a package is not applied; open it alone",
    Role.UNREAD: "this kind of file is not read here; lint the .oni files that are made from it",
}


class Part(NamedTuple):
    """Some of a source's loose files, to be judged without the rest."""

    labels: Set[str]
    has_scripts: bool


def lint(
    source: Source,
    release: Release = DEFAULT_RELEASE,
    levels: Iterable[int] = (),
    progress: Progress | None = None,
    part: Part | None = None,
) -> Report:
    """Both platforms of a package are judged, unless the source was opened for one."""
    report, wanted = Report(), list(levels)
    if oni := source.oni:
        if oni.is_drafted:  # its texts were encoded for this release, so they are of no other
            release = release._replace(stated=True)
        report = _lint_platform(oni, release, wanted, progress, part)
        if oni.has_platforms and not oni.chosen_platform:
            mac = oni.on(Platform.MAC)
            _add_platform(report, oni, _lint_platform(mac, release, wanted, progress, part), mac)
    if source.ta:
        ta.lint_ta(source.ta, report, progress)
    report.errors = [error for error in report.errors if not isinstance(error, BrokenLinkError)]
    return report.in_order()


def lint_typed(data: bytes, box: Box, release: Release, *, single_line: bool = False) -> Report:
    """The faults of a text that is in no file. Its panel says what could not be measured."""
    report = Report()
    setting = Setting(data, lambda: box, release, single_line=single_line)
    for module in text_rules, title_rules:
        module.RULES.run(setting, "", report)
    report.findings = [each for each in report.findings if not each.is_unchecked]
    return report


def _lint_platform(
    source: OniSource,
    release: Release,
    levels: Sequence[int],
    progress: Progress | None,
    part: Part | None,
) -> Report:
    listed = source.in_levels(levels, with_game=True)
    listed = [file for file in listed if file.entry.label in part.labels] if part else listed
    files = source.used_among(stepping(listed, progress))
    report = judging.judge(source, files, release, progress)
    report.errors[:0] = source.plan.errors
    _lint_files(source, listed, release, levels, report)
    if part is None or part.has_scripts:
        script_rules.lint_scripts(source, levels, report)
    if base := source.base:
        before = Before(source, base, release)
        for file in filter(source.is_mod, files):
            with collecting(report.errors):
                named = (x for x in file.instances_among(TEXT_TAGS) if x.name)
                for own in filter(source.stack.is_used, named):
                    pair = mod_rules.Replacement(own, twin_of(own, base), source, release)
                    mod_rules.RULES.run(pair, own.address, report)
        report.findings = soften_inherited(source, before, report.findings)
        effect = Report() if part else effect_on_game(source, before, release, levels, progress)
        report.findings += effect.findings
        report.errors += effect.errors
        report.texts |= effect.texts
        report.caveats |= effect.caveats
    else:
        miss_the_game(source, files, report)
    _discount_unread_tables(source, files, report)
    draft_rules.lint_drafts(source, files, levels, report)
    return report


def _lint_files(
    source: OniSource,
    listed: Sequence[Container],
    release: Release,
    levels: Sequence[int],
    report: Report,
) -> None:
    files = list(filter(source.stack.loads, listed))
    other_files = [
        other_file
        for other_file in filter(source.other_files.is_for_platform, source.other_files.listed)
        if not levels or other_file.level in (*levels, None)
    ]
    for package in source.plan.packages:
        with collecting(report.errors):
            _ = package.info
    file_rules.RULES.run(Files(source, files, other_files, release), "", report)
    for other_file in other_files:
        if (
            other_file.role in _UNREAD
            and bears_on_text(other_file)
            and not source.other_files.hider(other_file)
        ):
            is_archive = suffix_of(other_file.entry.path) in ARCHIVE_SUFFIXES
            report.not_checked(
                other_file.address, _PACKED if is_archive else _UNREAD[other_file.role]
            )


def _discount_unread_tables(source: OniSource, files: Sequence[Container], report: Report) -> None:
    """The player loses nothing in a table that the game never reads, unless it is all there is."""
    if all(isinstance(file, SubtitleSource) and file.name not in TABLES for file in source.files):
        return
    unread: list[str] = []
    for file in files:
        with collecting([]):
            unread += (x.address for x in file.instances("SUBT") if is_unread_table(x))

    def is_unread(address: str) -> bool:
        return any(is_under(address, table) for table in unread)

    def discounted(finding: Finding) -> Finding:
        is_spared = is_unread(finding.address) and finding.rule != "wrong-case"
        return finding._replace(severity=WARNING) if is_spared else finding

    if unread:
        report.texts = {at: is_whole or is_unread(at) for at, is_whole in report.texts.items()}
        kept = (x for x in report.findings if not (x.is_unchecked and is_unread(x.address)))
        report.findings = list(map(discounted, kept))


def _add_platform(report: Report, source: OniSource, other: Report, twin: OniSource) -> None:
    """What both have is given once. The rest says whose it is, at an address in `source`."""

    def here(address: str) -> str:
        with suppress(OniError):
            there, parts = twin.locate(address)
            if isinstance(file := there.file, OniFile) and not there.index:
                return "/".join([source.locate(file.path_address)[0].address, *parts])
        return address

    own, theirs = set(report.findings), set(other.findings)
    report.findings = [
        each if each in theirs else each._replace(platform=source.stack.platform)
        for each in report.findings
    ]
    report.findings += (
        each._replace(platform=twin.stack.platform, address=here(each.address))
        for each in other.findings
        if each not in own
    )
    report.scripts |= other.scripts
    report.caveats |= other.caveats
    for address, is_checked in other.texts.items():
        at = here(address)
        report.texts[at] = is_checked and report.texts.get(at, True)
    report.errors += (e for e in other.errors if all(e.args != x.args for x in report.errors))
