"""The check lines beside the retail CD's, each opening into its instances and their lines."""

from collections.abc import Sequence
from itertools import accumulate

from oni.base.progress import Progress
from oni.verify import check
from oni.verify.check import Comparison, Verdict
from oni.verify.fnv import FNV_START, fnv1a
from oni.verify.streams import KINDS, Line, Section, stream
from tui.drawing.rows import Row, labelled, muted, row, wrap
from tui.jobs import Job
from tui.panels.listing import Listing
from tui.views.base import Host


class ChecksPanel(Listing[Comparison]):
    title = "Check lines, against the retail CD's"
    verb = "open a hash"
    detail_rows = 5

    def job(self) -> Job[list[Comparison]]:
        source = self.session.oni
        return self.session.jobs.get(
            "check", lambda progress: check.compare(check.check_lines(source, progress))
        )

    def items(self) -> Sequence[Comparison]:
        return self.job().result or []

    def heading(self, width: int) -> list[Row]:
        return wrap(row(muted(check.RETAIL_CAVEAT)), width)

    def item_row(self, item: Comparison, width: int) -> Row:
        is_equal = item.verdict is Verdict.EQUAL
        return row(("= equal    ", "good") if is_equal else ("≠ differs  ", "warning"), item.line)

    def details(self, item: Comparison, width: int, height: int) -> list[Row]:
        return labelled("here", row(item.line), width) + labelled(
            "retail", row(item.expected or ""), width
        )

    def choose(self, item: Comparison) -> None:
        if (kind := item.line.partition(":")[0]) in KINDS:
            self.host.open(StreamPanel(self.host, kind))
        else:
            self.host.say("only the first eight lines hash instances")

    def copies(self) -> dict[str, str]:
        every = "\n".join(item.line for item in self.items())
        return {"text": self.selected.line, "all lines": every} if self.selected else {}


class StreamPanel(Listing[tuple[Section, int]]):
    verb = "open its lines"
    nothing = "no instance of this tag has data"
    detail_rows = 9

    def __init__(self, host: Host, kind: str) -> None:
        super().__init__(host)
        self._kind, self.title = kind, f"The {kind} stream"

    def job(self) -> Job[list[tuple[Section, int]]]:
        source = self.session.oni

        def hashed(progress: Progress) -> list[tuple[Section, int]]:
            return list(check.running_hashes(stream(source, self._kind)))

        return self.session.jobs.get(("stream", self._kind), hashed)

    def items(self) -> Sequence[tuple[Section, int]]:
        return self.job().result or []

    def heading(self, width: int) -> list[Row]:
        return [row(muted(f"hash after  instance (FNV-1a starts at {FNV_START:08x})"))]

    def item_row(self, item: tuple[Section, int], width: int) -> Row:
        section, value = item
        size = f"  {len(section.data):,} bytes"
        return row(f"{value:08x}    ", (section.instance.address, "accent"), muted(size))

    def details(self, item: tuple[Section, int], width: int, height: int) -> list[Row]:
        return [_line_row(line) for line in item[0].lines[:height]]

    def choose(self, item: tuple[Section, int]) -> None:
        index = self.cursor.index
        before = self.items()[index - 1][1] if index else FNV_START
        self.host.open(LinesPanel(self.host, item[0], before))

    def copies(self) -> dict[str, str]:
        if self.selected is None:
            return {}
        return {"address": self.selected[0].instance.address, "hash": f"{self.selected[1]:08x}"}


class LinesPanel(Listing[tuple[Line, int]]):
    verb = "go to the instance"
    detail_rows = 3

    def __init__(self, host: Host, section: Section, before: int) -> None:
        super().__init__(host)
        self.address = section.instance.address
        self.title = f"What {self.address} adds to the hash"
        hashes = accumulate(
            section.lines, lambda value, line: fnv1a(line.data, value), initial=before
        )
        self._lines = list(zip(section.lines, list(hashes)[1:], strict=True))

    def items(self) -> Sequence[tuple[Line, int]]:
        return self._lines

    def heading(self, width: int) -> list[Row]:
        return [row(muted("hash after  line"))]

    def item_row(self, item: tuple[Line, int], width: int) -> Row:
        return [(f"{item[1]:08x}    ", ""), *_line_row(item[0])]

    def details(self, item: tuple[Line, int], width: int, height: int) -> list[Row]:
        return labelled("fields", row(" ".join(item[0].field_names)), width)

    def choose(self, item: tuple[Line, int]) -> None:
        self.host.go(self.address)


def _line_row(line: Line) -> Row:
    text = repr(line._replace(bitmap=b"").data)[2:-1]
    return row(text, muted(f" + {len(line.bitmap)} bytes of bitmap" if line.bitmap else ""))
