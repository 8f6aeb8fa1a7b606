"""Linting a whole source: each file's verdict, the checks that span files, and both platforms."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from oni.base import limits
from oni.base.progress import Progress, stepping
from oni.container.instance import Container
from oni.encoding.releases import DEFAULT_RELEASE, Release
from oni.opening import AnySource, Source
from oni.source.oni import OniSource
from oni.source.packages import Platform, folders_above
from oni.typeset.boxes import Box
from oni.verify.lint.context import Context, OniContext, PlatformView
from oni.verify.lint.findings import Location
from oni.verify.lint.incremental import LintCache, Verdicts
from oni.verify.lint.judging import Premises
from oni.verify.lint.report import Report, distinct
from oni.verify.lint.spanning import judge_across_files
from oni.verify.lint.steps import in_order, merge_platforms
from oni.verify.lint.subjects import BoxedText, TextCensus
from oni.verify.lint.verdicts import Extent, FileVerdict, extent_for_game


class _PlatformResult(NamedTuple):
    report: Report
    addresses: list[str | None]  # of each listed file, in an order that the platforms share


def lint(
    source: AnySource,
    release: Release = DEFAULT_RELEASE,
    levels: Iterable[int] = (),
    progress: Progress | None = None,
    cache: LintCache | None = None,
) -> Report:
    """Judge a source, or only some of its levels. A cache makes it quicker, and never differs.

    Both platforms of a package are judged, unless the source was opened for one.
    """
    opened, report = Source.of(source), Report()
    if opened.oni:
        report = _lint_oni(opened.oni, release, list(levels), progress, cache)
    if opened.ta:
        from oni.verify.lint.ta import lint_ta

        report.include(lint_ta(opened.ta, progress))
    report.findings, report.errors = in_order(report.findings), distinct(report.errors)
    return report


def lint_typed(
    data: bytes, box: Box, release: Release, *, single_line: bool = False, is_for_po: bool = False
) -> Report:
    """Judge a text that is in no file. What could not be measured is left to its panel to say."""
    report = Report()
    text = BoxedText(data, lambda: box, release, single_line=single_line)
    Context(report).run(text, Location("", entry_part="" if is_for_po else None))
    report.findings = [each for each in report.findings if not each.is_unchecked]
    return report


def _lint_oni(
    source: OniSource,
    release: Release,
    levels: Sequence[int],
    progress: Progress | None,
    cache: LintCache | None,
) -> Report:
    if source.plan.drafting:  # its texts were encoded for this release, so they are of no other
        release = release._replace(stated=True)

    def lint_on(platform: Platform) -> _PlatformResult:
        view = PlatformView(source.on(platform), release)
        return _lint_platform(
            cache.verdicts_for(view) if cache else Verdicts(view), levels, progress
        )

    if source.chosen_platform or not source.has_platforms:
        return lint_on(source.stack.platform).report
    return _merged(lint_on(Platform.WINDOWS), lint_on(Platform.MAC))


def _lint_platform(
    verdicts: Verdicts, levels: Sequence[int], progress: Progress | None
) -> _PlatformResult:
    source, report = verdicts.view.source, Report()
    report.errors += source.plan.errors
    listed = source.in_levels(levels, with_game=True)
    own = _judge_files(verdicts, listed, Extent.ALL, report, progress)
    judge_across_files(OniContext(verdicts.view, report), levels)
    if source.without_mod and (extent := extent_for_game(source)):
        wanted = [x for x in source.game_files if not levels or x.level in (*levels, None)]
        _judge_files(verdicts, wanted, extent, report, progress)
    return _PlatformResult(report, [verdict.address for verdict in own])


def _judge_files(
    verdicts: Verdicts,
    files: Sequence[Container],
    extent: Extent,
    report: Report,
    progress: Progress | None,
) -> list[FileVerdict]:
    """Add the verdicts on some files to a report.

    Each file is first judged under the usual premises, and again if the others disprove those.
    """
    judged = dict(_until_full(verdicts, files, extent, report, progress))
    shown: dict[str, set[int]] = {}
    for label, index in {part for verdict in judged.values() for part in verdict.shown_parts}:
        shown.setdefault(label, set()).add(index)

    def judge_again(file: Container, *, is_of_another_release: bool) -> None:
        premises = Premises(frozenset(shown.get(file.entry.label, ())), is_of_another_release)
        judged[file] = verdicts.of(file, extent, premises)

    for file in [file for file in judged if file.entry.label in shown]:
        judge_again(file, is_of_another_release=False)
    if _is_of_another_release(list(judged.values()), OniContext(verdicts.view, report)):
        for file in stepping([x for x in judged if judged[x].census.legacy], progress):
            judge_again(file, is_of_another_release=True)
    for verdict in judged.values():
        if verdict.report:
            report.include(verdict.report)
    return list(judged.values())


def _until_full(
    verdicts: Verdicts,
    files: Sequence[Container],
    extent: Extent,
    report: Report,
    progress: Progress | None,
) -> Iterator[tuple[Container, FileVerdict]]:
    """Yield each file's verdict under the usual premises, until there are too many findings."""
    count, usual = 0, Premises()
    for file in stepping(files, progress):
        if count >= limits.FINDINGS:
            report.note_limit(file.path_address)
            return
        yield file, (verdict := verdicts.of(file, extent, usual))
        count += len(verdict.report.findings) if verdict.report else 0


def _is_of_another_release(verdicts: Sequence[FileVerdict], context: OniContext) -> bool:
    """Check the census of all the texts, and return whether that has found anything."""
    first = next(filter(None, (verdict.first_legacy_text for verdict in verdicts)), None)
    if first is None:
        return False
    totals = map(sum, zip(*(verdict.census for verdict in verdicts), strict=True))
    known = len(context.report.findings)
    context.run(TextCensus(*totals), first)
    return len(context.report.findings) > known


def _merged(windows: _PlatformResult, mac: _PlatformResult) -> Report:
    """Return one report for both platforms, with the addresses that Windows has."""
    pairs = zip(mac.addresses, windows.addresses, strict=False)  # one may have stopped early
    moved = {own: there for own, there in pairs if own and there and own != there}
    report, other = windows.report, mac.report
    report.findings = merge_platforms(report.findings, other.findings, moved)
    for address, is_checked in other.texts.items():
        there = _moved(address, moved)
        report.texts[there] = is_checked and report.texts.get(there, True)
    other.findings, other.texts = [], {}
    report.include(other)
    return report


def _moved(address: str, owners: dict[str, str]) -> str:
    """Return a text's address under its owner's new one, if the owner is among these."""
    above = [folder.removesuffix("/") for folder in folders_above(f"{address}/")] if owners else []
    owner = next(filter(owners.__contains__, above), None)
    return owners[owner] + address[len(owner) :] if owner else address
