"""What is open, how it is read, and the results that take a while."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from oni import DEMO, Release
from oni.base.progress import Progress
from oni.errors import NotFoundError
from oni.release import Encoding
from oni.source import Source
from oni.source.oni import OniSource
from tui.drawing.inks import Depth
from tui.jobs import Job, Jobs
from tui.remedies import with_flags
from tui.request import Request

if TYPE_CHECKING:
    from oni.query.search import SearchIndex
    from oni.query.usage import Uses
    from oni.texts import OniText
    from oni.verify.diff import Diff
    from oni.verify.lint import Report


class Look:
    """How things are drawn."""

    def __init__(self) -> None:
        self.depth = Depth.MANY
        self.light = False
        self.pixels_only = False
        self.forced: str | None = None  # "shades" or "half blocks", in place of the best for each

    @property
    def pictures_in_shades(self) -> bool:
        return self.forced == "shades" or not self.depth.has_greys

    @property
    def glyph_zooms(self) -> tuple[int, ...]:
        return () if self.forced == "half blocks" else (2, 1)


class Session:
    def __init__(self, request: Request, release: Release, code_page: Encoding) -> None:
        self.request = request
        self.release = release
        self.code_page = code_page
        self.sources = request.open()
        self.look = Look()
        self.jobs = Jobs()

    @property
    def source(self) -> Source:
        return self.sources[0]

    @property
    def oni(self) -> OniSource:
        if self.source.oni is None:
            raise NotFoundError("this is for Oni's files")
        return self.source.oni

    @property
    def is_oni(self) -> bool:
        return self.source.oni is not None

    @property
    def is_demo(self) -> bool:
        return self.source.path == DEMO

    @property
    def encoding(self) -> Encoding:
        return self.release.encoding if self.is_oni else self.code_page

    def require_readable(self) -> None:
        """A source of one file is bad input if that file is. In a folder, it is one red row."""
        for source in self.sources:
            if source.oni:
                if len(source.oni.files) == 1 and not source.oni.plan.packages:
                    source.oni.files[0].tag_counts()
            elif source.ta and source.ta.is_one_font:
                _ = source.ta.the_font([]).font
            elif source.ta and source.path.is_file():
                list(source.ta.copies())

    def replace(self, sources: list[Source]) -> None:
        self.sources = sources
        self.jobs.forget()

    def texts(self) -> Job[list[OniText]]:
        source = self.source

        def read(progress: Progress) -> list[OniText]:
            from oni.texts import all_texts

            return all_texts(source.oni.files, [], progress) if source.oni else []

        return self.jobs.get("texts", read)

    def advice(self) -> Job[str | None]:
        """The first job of all, which also loads what the first picture would wait for."""
        texts, release = self.texts(), self.release

        def advise(progress: Progress) -> str | None:
            from oni.texts.wrong_encoding import release_advice, utf8_advice

            stored = [text.data for text in texts.future.result()]
            advice = release_advice(stored, release)
            for module in "tui.views.choose", "tui.drawing.pixels", "oni.typeset.draw":
                progress(0, 1)
                import_module(module)
            return f"{with_flags(advice)}, or press r" if advice else utf8_advice(stored)

        return self.jobs.get(("advice", release), advise)

    def uses(self) -> Job[Uses]:
        from oni.query.usage import uses

        files = self.oni.files
        return self.jobs.get("uses", lambda progress: uses(files, progress))

    def search_index(self) -> Job[SearchIndex]:
        from oni.query.search import SearchIndex

        source, texts, release = self.source, self.texts(), self.release

        def index(progress: Progress) -> SearchIndex:
            return SearchIndex(source, texts.future.result(), release, progress)

        return self.jobs.get(("search", release), index)

    def lint(self) -> Job[Report]:
        from oni.verify.lint import lint

        source, release = self.source, self.release
        return self.jobs.get(
            ("lint", release), lambda progress: lint(source, release, (), progress)
        )

    def diff(self) -> Job[Diff]:
        from oni.verify.diff import diff

        (a, b), whole = self.sources, self.request.whole
        return self.jobs.get("diff", lambda progress: diff(a, b, whole=whole, progress=progress))
