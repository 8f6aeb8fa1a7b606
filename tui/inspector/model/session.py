"""What is open, how it is read, and the results that take a while."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from oni import DEMO, Release
from oni.base.progress import Progress
from oni.encoding.code_pages import Encoding, code_page
from oni.encoding.releases import RELEASES
from oni.errors import NotFoundError, OniError
from oni.opening import Source
from oni.source.oni import OniSource
from tui.drawing.look import Look
from tui.drawing.rows import muted, row
from tui.graphics.abilities import Mode
from tui.inspector.model.jobs import Job, Jobs
from tui.inspector.model.nodes import Group, Node
from tui.inspector.model.outline import Outline, Trail
from tui.request import Request

if TYPE_CHECKING:
    from oni.query.coverage import Gaps
    from oni.query.references.index import ReferenceIndex
    from oni.query.search import SearchIndex
    from oni.query.usage import Uses
    from oni.texts import Text
    from oni.verify.diff import Diff, NamedFont
    from oni.verify.lint import Counts, Finding, LintCache
    from tui.inspector.model.faults import Faults

T = TypeVar("T")
AGAINST = "/against"  # the key of the node that holds the second source, which no file can have


_CODE_PAGES = "cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp437", "cp850", "cp866"


def stepped(options: Sequence[T], current: T, step: int) -> T:
    """The next or the previous option, round the ends."""
    if current not in options:
        return options[0] if options else current
    return options[(options.index(current) + step) % len(options)]


class Selection(NamedTuple):
    trail: Trail  # empty for what is only lent
    address: str = ""  # empty for a group

    @property
    def side(self) -> int:
        """Which of the sources it is in."""
        return int(self.trail[:1] == (AGAINST,))


class Session:
    def __init__(
        self, request: Request, release: Release, page: Encoding, mode: Mode | None = None
    ) -> None:
        self.release = release
        self._releases = RELEASES | {release.name: release._replace(stated=True)}
        self.code_page = page
        self.typed = ""  # in the live box
        self.look = Look(mode)
        self.jobs = Jobs()
        self.marked_font: NamedFont | None = None
        self.picked_finding: Finding | None = None  # which a view shows before others like it
        self._lint_caches: dict[int, LintCache] = {}  # by side; they outlast every reload
        self.take(request, request.open())

    def take(self, request: Request, sources: list[Source]) -> None:
        """Show these sources in place of the earlier ones."""
        self._references: dict[int, ReferenceIndex] = {}
        self.request, self.sources, self.side = request, sources, 0
        self._outlines = outlines = list(map(Outline, sources))
        name = row(muted("against "), (sources[-1].path.resolve().name, "title"))
        against = [Group(AGAINST, name, lambda: outlines[1].roots)] if sources[1:] else []
        self.root = Group("", [], lambda: [*outlines[0].roots, *against])
        self.jobs.forget()

    @property
    def source(self) -> Source:
        """The one that the selection is in."""
        return self.sources[self.side]

    @property
    def oni(self) -> OniSource:
        if self.source.oni is None:
            raise NotFoundError("this is for Oni's files")
        return self.source.oni

    @property
    def is_demo(self) -> bool:
        return self.sources[0].path == DEMO

    @property
    def encoding(self) -> Encoding:
        return self.release.encoding if self.source.oni else self.code_page

    def is_ta(self, address: str) -> bool:
        """A folder may hold the files of both games."""
        ta = self.source.ta
        return ta is not None and (not self.source.oni or ta.may_hold(address))

    def step_release(self, step: int) -> Release:
        self.release = self._releases[stepped(list(RELEASES), self.release.name, step)]
        return self.release

    def step_code_page(self, step: int) -> None:
        self.code_page = code_page(stepped(_CODE_PAGES, self.code_page.codec, step))

    @property
    def outline(self) -> Outline:
        return self._outlines[self.side]

    def node(self, trail: Trail) -> Node | None:
        node: Node | None = self.root
        for key in trail:
            node = node and node.children.get(key)
        return node

    def selection_at(self, address: str, side: int | None = None) -> Selection:
        side = self.side if side is None else side
        trail: Trail = ()
        with suppress(OniError):  # its view says what is wrong
            trail = self._outlines[side].trail(address)
        trail = (AGAINST,) * side + trail
        node = self.node(trail)
        if node is None:
            return Selection((AGAINST,) * side, address)
        return Selection(trail, "" if isinstance(node, Group) and trail[side:] else address)

    def selection_of(self, trail: Trail) -> Selection:
        node = self.node(trail)
        return Selection(trail, node.address if node else "")

    def job(
        self,
        key: Hashable,
        work: Callable[[Source, Progress], T],
        side: int | None = None,
        after: Job[Faults] | None = None,
    ) -> Job[T]:
        side = self.side if side is None else side
        source = self.sources[side]
        return self.jobs.get((side, key), lambda progress: work(source, progress), after)

    def texts(self, side: int) -> Job[list[Text]]:
        def read(source: Source, progress: Progress) -> list[Text]:
            from oni.ta.texts import ta_texts
            from oni.texts import all_texts

            of_oni = all_texts(source.oni.files, [], progress) if source.oni else []
            return [*of_oni, *(ta_texts(source.ta, []) if source.ta else ())]

        return self.job("texts", read, side)

    def faults(self, side: int | None = None) -> Job[Faults]:
        side = self.side if side is None else side
        release, outline = self.release, self._outlines[side]

        def find(source: Source, progress: Progress) -> Faults:
            from oni.verify.lint import LintCache, lint
            from tui.inspector.model.faults import Faults

            cache = self._lint_caches.setdefault(side, LintCache())
            return Faults(lint(source, release, (), progress, cache), source, outline)

        return self.job(("faults", release), find, side)

    def coverage(self) -> Job[list[Gaps]]:
        """Of a mod's own texts."""
        release = self.release

        def find(source: Source, progress: Progress) -> list[Gaps]:
            from oni.query.coverage import own_coverage

            oni = source.oni
            is_mod = oni is not None and any(map(oni.is_mod, oni.files))
            return own_coverage(oni, release, progress).fonts if oni and is_mod else []

        return self.job(("coverage", release), find, after=self.faults())

    def counts_at(self, trail: Trail) -> Counts | None:
        """Of the faults at and under a node, once they are known."""
        side = Selection(trail).side
        if (faults := self.faults(side).result) is None:
            return None
        return faults.under.get(trail[side:]) if trail[side:] else faults.counts

    def uses(self, side: int | None = None) -> Job[Uses]:
        def find(source: Source, progress: Progress) -> Uses:
            from oni.query.usage import uses

            return uses(source.oni.files if source.oni else [], progress)

        return self.job("uses", find, side, after=self.faults(side))

    def references(self, side: int | None = None) -> ReferenceIndex:
        """Return the index of what asks for each text. It reads files as it is asked."""
        from oni.query.references.index import ReferenceIndex

        side = self.side if side is None else side
        return self._references.setdefault(side, ReferenceIndex(self.sources[side].require_oni()))

    def reference_index(self, side: int) -> Job[ReferenceIndex | None]:
        """Return the same index, once all of it has been read."""
        index = self.references(side) if self.sources[side].oni else None
        return self.job("references", lambda *_: index if index and index.every else None, side)

    def search_index(self, side: int, within: Trail) -> Job[SearchIndex]:
        texts, release, node = self.texts(side), self.release, self.node(within)

        def index(source: Source, progress: Progress) -> SearchIndex:
            from oni.query.search import SearchIndex

            if within and node:
                return SearchIndex.among(list(node.addresses()), texts.future.result(), release)
            return SearchIndex.of(source, texts.future.result(), release, progress)

        return self.job(("search", release, within), index, side)

    def diff(self) -> Job[Diff]:
        from oni.verify.diff import diff

        (a, b), whole = self.sources, self.request.whole
        return self.jobs.get(("diff", whole), lambda step: diff(a, b, whole=whole, progress=step))
