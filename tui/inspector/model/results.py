"""What is worked out from the open sources in the background, each when it is first asked for."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any, TypeVar

from oni.base.progress import Progress
from oni.opening import Source
from tui.inspector.model.caching import keep_last
from tui.inspector.model.jobs import Job
from tui.inspector.model.outline import Trail
from tui.inspector.model.state import Selection
from tui.inspector.model.store import Store

if TYPE_CHECKING:
    from oni.query.askers import ReferenceIndex
    from oni.query.coverage import Gaps
    from oni.query.search import SearchIndex
    from oni.query.usage import Uses
    from oni.texts import Text
    from oni.verify.diff import Diff
    from oni.verify.lint import Counts, LintCache
    from tui.inspector.model.problems import ProblemIndex

T = TypeVar("T")


class Results:
    """The jobs on the open sources. Where `side` is None, the one in the view is meant."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._lint_caches: dict[int, LintCache] = {}  # by side; they outlast every reload

    def _side(self, side: int | None) -> int:
        return self._store.side if side is None else side

    def job(
        self,
        key: Hashable,
        work: Callable[[Source, Progress], T],
        side: int | None = None,
        after: Job[Any] | None = None,
    ) -> Job[T]:
        """Return the job that does some work on a source. It is started once for each key."""
        source = self._store.sources[side := self._side(side)]
        return self._store.jobs.get((side, key), lambda progress: work(source, progress), after)

    def problems(self, side: int | None = None) -> Job[ProblemIndex]:
        """Return the job that lints a source."""
        index = self._side(side)
        release, outline = self._store.release, self._store.outlines[index]

        def find(source: Source, progress: Progress) -> ProblemIndex:
            from oni.verify.lint import LintCache, lint
            from oni.verify.lint.selection import without_rules
            from tui.inspector.model.problems import ProblemIndex

            cache = self._lint_caches.setdefault(index, LintCache())
            report = without_rules(
                lint(source, release, (), progress, cache), source.settings.ignore
            )
            return ProblemIndex(report, source, outline)

        return self.job(("problems", release), find, side)

    def counts_at(self, trail: Trail) -> Counts | None:
        """Return how many problems there are at and under a node, once that is known."""
        side = Selection(trail).side
        if (problems := self.problems(side).result) is None:
            return None
        return problems.under.get(trail[side:]) if trail[side:] else problems.counts

    def coverage(self) -> Job[list[Gaps]]:
        """Return the job that finds what each font lacks of a mod's own texts."""
        release = self._store.release

        def find(source: Source, progress: Progress) -> list[Gaps]:
            from oni.query.coverage import own_coverage

            oni = source.oni
            is_mod = oni is not None and any(map(oni.is_mod, oni.files))
            return own_coverage(oni, release, progress).fonts if oni and is_mod else []

        return self.job(("coverage", release), find, after=self.problems())

    def uses(self, side: int | None = None) -> Job[Uses]:
        """Return the job that finds the links to each instance."""

        def find(source: Source, progress: Progress) -> Uses:
            from oni.query.usage import uses

            return uses(source.oni.files if source.oni else [], progress)

        return self.job("uses", find, side, after=self.problems(side))

    def references(self, side: int | None = None) -> ReferenceIndex:
        """Return the index of what asks for each text. It reads files as it is asked."""
        from oni.query.askers import askers

        known, source = self._references_of(self._store.sources), self._side(side)
        return known.setdefault(source, askers(self._store.sources[source].require_oni()))

    @keep_last
    def _references_of(self, sources: list[Source]) -> dict[int, ReferenceIndex]:
        return {}

    def reference_index(self, side: int) -> Job[ReferenceIndex | None]:
        """Return the job that reads all of that index."""
        index = self.references(side) if self._store.sources[side].oni else None
        return self.job("references", lambda *_: index if index and index.every else None, side)

    def search_index(self, side: int, within: Trail) -> Job[SearchIndex]:
        """Return the job that indexes the texts under a node, or all of them."""
        texts, release, node = self._texts(side), self._store.release, self._store.node(within)

        def index(source: Source, progress: Progress) -> SearchIndex:
            from oni.query.search import SearchIndex

            if within and node:
                return SearchIndex.among(list(node.addresses()), texts.future.result(), release)
            return SearchIndex.of(source, texts.future.result(), release, progress)

        return self.job(("search", release, within), index, side)

    def _texts(self, side: int) -> Job[list[Text]]:
        def read(source: Source, progress: Progress) -> list[Text]:
            from oni.ta.texts import ta_texts
            from oni.texts import all_texts

            of_oni = all_texts(source.oni.files, [], progress) if source.oni else []
            return [*of_oni, *(ta_texts(source.ta, []) if source.ta else ())]

        return self.job("texts", read, side)

    def diff(self) -> Job[Diff]:
        """Return the job that compares the two sources."""
        from oni.verify.diff import diff

        (a, b), whole = self._store.sources, self._store.state.request.whole
        return self.job(("diff", whole), lambda _, step: diff(a, b, whole=whole, progress=step), 0)
