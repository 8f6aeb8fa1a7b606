"""Keeping each file's verdict from one lint to the next, for as long as what it read is the same.

A verdict is kept under its file's version, with the lookups that judging it made. It is dropped
when one of those would now be answered by other files, or by other versions of them. Nobody has
to say what was saved: the cache finds that out from the source that it is handed.
"""

from collections.abc import Hashable
from typing import NamedTuple

from oni.base.dependencies import Dependency, Lookup, recording
from oni.container.instance import Container
from oni.errors import OniError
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
        source = view.source
        self._versions = {file: source.version_of(file) for file in source.stack.layer_of}
        self._environment = self._find_environment()
        self._kept: dict[tuple[Hashable, Extent, Premises], _Kept] = {}
        self._answers: dict[Dependency, Hashable] = {}
        if earlier and earlier._environment == self._environment:
            self._take_over(earlier)

    def _take_over(self, earlier: "CachedVerdicts") -> None:
        # An abandoned lint may still be adding to these, and it adds the answers first.
        kept, answers = earlier._kept.copy(), earlier._answers.copy()
        self._answers = {x: old for x, old in answers.items() if self._answer(x) == old}
        stale, present = answers.keys() - self._answers.keys(), set(self._versions.values())
        self._kept = {
            key: each
            for key, each in kept.items()
            if key[0] in present and stale.isdisjoint(each.dependencies)
        }
        self._baseline = earlier._baseline

    def of(self, file: Container, extent: Extent, premises: Premises) -> FileVerdict:
        key = self._versions[file], extent, premises
        if (kept := self._kept.get(key)) and _has_right_lines(kept, file):
            return kept.verdict
        with recording() as dependencies:
            verdict = super().of(file, extent, premises)
        self._answers |= {x: self._answer(x) for x in dependencies if x not in self._answers}
        self._kept[key] = _Kept(verdict, dependencies, file.line_version)
        return verdict

    def _answer(self, dependency: Dependency) -> Hashable:
        """Return a value that differs whenever the result of a lookup may."""
        (lookup, key), source = dependency, self.view.source
        if lookup is Lookup.NAME:
            return tuple([self._versions[file] for file in source.stack.files_named_like(key)])
        if lookup is Lookup.TAG:
            return tuple([self._versions[file] for file in source.stack.files_that_may_be(key)])
        if lookup is Lookup.DIALOG:
            try:
                dialog = source.stage.dialog(key)
            except OniError as error:
                return str(error)
            return dialog and (self._versions[dialog.origin.file], dialog.origin.index)
        return object()  # which equals no later answer

    def _find_environment(self) -> object:
        """Return all that any verdict may depend on without looking it up."""
        source = self.view.source
        game, drafting = source.without_mod, source.plan.drafting
        return (
            source.path,
            self.view.release,
            drafting and (drafting.release, drafting.all_sources),
            [self._versions[level] for level in source.stack.levels],
            game and list(map(game.version_of, game.files)),
            source.stack.has_game,
            source.stack.package_numbers,
            list(map(_package_version, source.plan.packages)),
            self.view.has_only_unread_tables,
        )


def _has_right_lines(kept: _Kept, file: Container) -> bool:
    """Return whether a verdict's lines still hold. One without findings has none to go wrong."""
    has_lines = kept.verdict.report.findings or kept.verdict.first_legacy_text
    return not has_lines or kept.line_version == file.line_version


def _package_version(package: Package) -> object:
    try:
        return package.name, package.number, package.info, package.built_digests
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
