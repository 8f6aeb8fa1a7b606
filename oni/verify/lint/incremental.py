"""Keeping each file's verdict from one lint to the next, for as long as what it read is the same.

A verdict is kept under its file's version, with the lookups that judging it made. It is dropped
when a file has changed, come or gone that one of those lookups could have found. Nobody has
to say what was saved: the cache finds that out from the source that it is handed.
"""

from collections.abc import Hashable
from typing import NamedTuple

from oni.base.dependencies import Dependency, LookupKind, depend_on, recording
from oni.container.instance import Container, tag_claimed_by
from oni.errors import OniError
from oni.source.oni import FileVersion
from oni.source.packages import Package, Platform
from oni.verify.lint.baseline import Baseline
from oni.verify.lint.context import PlatformView
from oni.verify.lint.judging import Premises
from oni.verify.lint.verdicts import Extent, FileVerdict, judge_file


class _Kept(NamedTuple):
    verdict: FileVerdict
    dependencies: set[Dependency]
    line_version: Hashable


class Verdicts:
    """Gives the verdict on each file of one platform, and keeps none."""

    def __init__(self, view: PlatformView) -> None:
        self.view = view
        game = view.source.without_mod
        self._baseline = Baseline(game, view.release) if game else None

    def of(self, file: Container, extent: Extent, premises: Premises) -> FileVerdict:
        return judge_file(self.view, self._baseline, file, extent, premises)


class CachedVerdicts(Verdicts):
    """Gives the same verdicts, but takes those that still hold from an earlier lint."""

    def __init__(self, view: PlatformView, earlier: "CachedVerdicts | None") -> None:
        super().__init__(view)
        self._versions = view.source.versions()
        self._present = set(self._versions.values())
        self._environment = self._find_environment()
        self._kept: dict[tuple[FileVersion, Extent, Premises], _Kept] = {}
        self._dialogs: dict[int, Hashable] = {}  # by id, each that a verdict has looked up
        if earlier and earlier._environment == self._environment:
            self._take_over(earlier)

    def _take_over(self, earlier: "CachedVerdicts") -> None:
        # An abandoned lint may still be adding to these. It adds a verdict's dialogs first.
        self._kept, dialogs = earlier._kept.copy(), earlier._dialogs.copy()
        self._dialogs = {number: self._dialog_version(number) for number in dialogs}
        self._baseline = earlier._baseline
        stale: set[Dependency] = {(LookupKind.ANYTHING, None)}
        stale |= {(LookupKind.DIALOG, x) for x in dialogs if dialogs[x] != self._dialogs[x]}
        for stem, *_ in self._present ^ earlier._present:
            stale |= {(LookupKind.STEM, stem), (LookupKind.TAG, tag_claimed_by(stem))}
        for key in [x for x, kept in self._kept.items() if not stale.isdisjoint(kept.dependencies)]:
            del self._kept[key]

    def of(self, file: Container, extent: Extent, premises: Premises) -> FileVerdict:
        key = self._versions[file], extent, premises
        if (kept := self._kept.get(key)) and _has_right_lines(kept, file):
            return kept.verdict
        with recording() as dependencies:
            depend_on(LookupKind.STEM, file.stem)  # so that it is dropped when its file goes
            verdict = super().of(file, extent, premises)
        for lookup, number in dependencies:
            if lookup is LookupKind.DIALOG and number not in self._dialogs:
                self._dialogs[number] = self._dialog_version(number)
        self._kept[key] = _Kept(verdict, dependencies, file.line_version)
        return verdict

    def _dialog_version(self, number: int) -> Hashable:
        """Return a value that differs whenever the game gets another dialog for this id."""
        try:
            dialog = self.view.source.stage.dialog(number)
        except OniError as error:
            return str(error)
        return dialog and (self._versions[dialog.origin.file], dialog.origin.index)

    def _find_environment(self) -> object:
        """Return all that any verdict may depend on without looking it up."""
        source = self.view.source
        game, drafting = source.without_mod, source.plan.drafting
        return (
            source.path,
            self.view.release,
            drafting and (drafting.release, drafting.all_sources),
            [self._versions[level] for level in source.stack.levels],
            game and list(game.versions().values()),
            source.stack.has_game,
            source.stack.package_numbers,
            list(map(_package_version, source.plan.packages)),
            self.view.has_only_unread_tables,
        )


def _has_right_lines(kept: _Kept, file: Container) -> bool:
    """Return whether a verdict's lines still hold. One without findings has none to go wrong."""
    report = kept.verdict.report
    has_lines = report and (report.findings or kept.verdict.first_legacy_text)
    return not has_lines or kept.line_version == file.line_version


def _package_version(package: Package) -> object:
    try:
        return package.name, package.number, package.info, package.record, package.is_source
    except OniError as error:
        return str(error)


class LintCache:
    """Pass the same one to each `lint` of a source that changes, to have less judged again."""

    def __init__(self) -> None:
        self._latest: dict[Platform, CachedVerdicts] = {}

    def verdicts_for(self, view: PlatformView) -> Verdicts:
        platform = view.source.stack.platform
        verdicts = self._latest[platform] = CachedVerdicts(view, self._latest.get(platform))
        return verdicts
