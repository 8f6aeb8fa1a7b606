"""The check lines beside those expected, each opening into its instances and their lines."""

import os
from collections.abc import Callable, Sequence
from itertools import accumulate
from pathlib import Path
from typing import ClassVar

from textual.binding import BindingType

from oni.base import limits
from oni.base.files import read_whole
from oni.base.progress import Progress
from oni.errors import NotFoundError
from oni.opening import Source
from oni.verify import check
from oni.verify.check import Agreement, CheckLine, Comparison, Departure
from oni.verify.fnv import FNV_START, fnv1a
from oni.verify.streams import Stream, StreamLine, StreamSection, stream
from tui.drawing.rows import Row, fit, labelled, muted, row, wrap
from tui.inspector.docks.base import Listing
from tui.inspector.keys import Key
from tui.inspector.model import completion
from tui.inspector.model.caching import keep_last
from tui.inspector.model.jobs import Job
from tui.inspector.model.session import Session
from tui.inspector.model.state import Selection
from tui.inspector.screens.prompts import Question

_DUMP_KEY = Key(
    "b", "dump", "your bytes", tooltip="find where your own dump of the hashed bytes departs"
)
_VERDICTS = {
    Agreement.EQUAL: ("= equal", "good"),
    Agreement.DIFFERENT: ("≠ differs", "warning"),
    Agreement.NOT_GIVEN: muted("? not given"),
}
_WIDEST_LINE = 76  # so that on a wide screen the verdicts stay near the hashes


def _dump_prompt(kind: str, then: Callable[[bytes], object]) -> Question:
    def read(typed: str) -> None:
        then(read_whole(Path(os.path.expanduser(typed)), 2 * limits.STREAM_BYTES))

    return Question(f"The file of the {kind} bytes that you hash", read, complete=completion.paths)


class Checks(Listing[Comparison]):
    """The source's check lines, each compared with the retail CD's or the user's."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Key(
            "enter",
            "choose",
            "open a hash",
            tooltip="open a hash into its instances",
            priority=True,
        ),
        Key("i", "expect", "your lines", tooltip="compare with your own check lines, from a file"),
        _DUMP_KEY,
    ]
    fills_small_screens, usual_rows = True, 21
    detail_rows = 4
    _expected: Sequence[str] = check.RETAIL

    @property
    def _is_retail(self) -> bool:
        return self._expected is check.RETAIL

    def job(self) -> Job[list[CheckLine]]:
        return self.session.results.job(
            "check", lambda source, step: check.checks(source.require_oni(), step), self.side
        )

    def items(self) -> Sequence[Comparison]:
        return self._compared(self.job().result or [], self._expected)

    @keep_last
    def _compared(self, lines: list[CheckLine], expected: Sequence[str]) -> list[Comparison]:
        return check.compare([line.text for line in lines], expected)

    def heading(self, width: int) -> list[Row]:
        self.set_title("Check lines" if self._is_retail else "Check lines, against yours")
        return wrap(row(muted(check.RETAIL_CAVEAT)), width) if self._is_retail else []

    def cells(self, item: Comparison) -> list[Row]:
        line = fit(row(item.line), _WIDEST_LINE) if item.line[_WIDEST_LINE:] else row(item.line)
        if self._is_retail:  # from which nearly every source differs, so that is no news
            is_equal = item.verdict is Agreement.EQUAL
            return [line, row(muted("as retail" if is_equal else "not retail"))]
        return [line, row(_VERDICTS[item.verdict])]

    def details(self, item: Comparison, width: int) -> list[Row]:
        whose = "retail" if self._is_retail else "yours"
        theirs = labelled(whose, row(item.expected or "none"), width)
        return labelled("here", row(item.line), width)[: self.detail_rows // 2] + theirs

    @property
    def _line(self) -> CheckLine | None:
        return lines[self.list.index] if self.selected and (lines := self.job().result) else None

    @property
    def _kind(self) -> str:
        if not (self._line and self._line.kind):
            raise NotFoundError("only the first eight lines hash instances")
        return self._line.kind

    def choose(self, item: Comparison) -> None:
        self.session.navigator.open_dock(Instances(self.session, self._kind), over=True)

    async def action_expect(self) -> None:
        def read(typed: str) -> None:
            self._expected = check.read_expected(Path(os.path.expanduser(typed)))
            differing = (
                at for at, x in enumerate(self.items()) if x.verdict is Agreement.DIFFERENT
            )
            self.list.index = next(differing, 0)

        await self.app.push_screen(
            Question("The file of your check lines", read, complete=completion.paths)
        )

    async def action_dump(self) -> None:
        def show(dump: bytes) -> None:
            self.session.navigator.open_dock(Instances(self.session, kind, dump), over=True)

        await self.app.push_screen(_dump_prompt(kind := self._kind, show))

    def hashes(self) -> dict[str, str]:
        value = self._line.hash if self._line else None
        return {} if value is None else {"check": f"{value:08x}"}

    def copies(self) -> dict[str, str]:
        every = "\n".join(item.line for item in self.items())
        return {"text": self.selected.line, "lines": every} if self.selected else {}


class Instances(Listing[tuple[StreamSection, int]]):
    """The instances that one check line hashes, with the hash after each."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Key(
            "enter", "choose", "its lines", tooltip="open an instance into its lines", priority=True
        ),
        _DUMP_KEY,
    ]
    nothing = "no instance of this tag has data"

    def __init__(self, session: Session, kind: str, dump: bytes | None = None) -> None:
        super().__init__(session)
        self._kind, self._dump = kind, dump
        self._is_at_departure = False  # whether the cursor has been put where the dump departs
        self.set_title(f"The {kind} stream, whose FNV-1a starts at {FNV_START:08x}")

    def job(self) -> Job[tuple[Stream, list[tuple[StreamSection, int]]]]:
        def hashed(
            source: Source, progress: Progress
        ) -> tuple[Stream, list[tuple[StreamSection, int]]]:
            whole = stream(source.require_oni(), self._kind)
            return whole, list(check.running_hashes(whole))

        return self.session.results.job(("stream", self._kind), hashed, self.side)

    def items(self) -> Sequence[tuple[StreamSection, int]]:
        return result[1] if (result := self.job().result) else []

    async def action_dump(self) -> None:
        def take(dump: bytes) -> None:
            self._dump, self._is_at_departure = dump, False

        await self.app.push_screen(_dump_prompt(self._kind, take))

    @keep_last
    def _departure(self, whole: Stream, dump: bytes) -> Departure | None:
        return check.first_departure(whole, dump)

    def follow_state(self) -> None:
        """Put the cursor where a dump departs, once it has been compared."""
        result = self.job().result if self._count() else None
        if result and self._dump is not None and not self._is_at_departure:
            self._is_at_departure, departure = True, self._departure(result[0], self._dump)
            ends = accumulate(len(section.data) for section, _ in result[1])
            self.list.index = sum(end <= departure.offset for end in ends) if departure else 0

    def heading(self, width: int) -> list[Row]:
        if (result := self.job().result) is None or self._dump is None:
            return [row(muted("hash after each instance"))]
        if (departure := self._departure(result[0], self._dump)) is None:
            return [row(("= your dump is equal, byte for byte", "good"))]
        first, *rest = departure.lines
        return [row((f"≠ {first}", "warning")), *map(row, rest)]

    def cells(self, item: tuple[StreamSection, int]) -> list[Row]:
        section, value = item
        size = row(muted(f"{len(section.data):,} bytes"))
        return [row(f"{value:08x}"), row((section.instance.address, "accent")), size]

    def target(self, item: tuple[StreamSection, int]) -> Selection | None:
        return self.at(item[0].instance.address)

    def choose(self, item: tuple[StreamSection, int]) -> None:
        index = self.list.index
        before = self.items()[index - 1][1] if index else FNV_START
        self.session.navigator.open_dock(Lines(self.session, item[0], before), over=True)

    def hashes(self) -> dict[str, str]:
        return {"running": f"{self.selected[1]:08x}"} if self.selected else {}

    def copies(self) -> dict[str, str]:
        return {"address": self.selected[0].instance.address} if self.selected else {}


class Lines(Listing[tuple[StreamLine, int]]):
    """The lines that one instance adds to a hash, with the hash after each."""

    detail_rows = 1

    def __init__(self, session: Session, section: StreamSection, before: int) -> None:
        super().__init__(session)
        self.address = section.instance.address
        self.set_title(f"What {self.address} adds to the hash")
        hashes = accumulate(
            section.lines, lambda value, line: fnv1a(line.data, value), initial=before
        )
        self._lines = list(zip(section.lines, list(hashes)[1:], strict=True))

    def items(self) -> Sequence[tuple[StreamLine, int]]:
        return self._lines

    def heading(self, width: int) -> list[Row]:
        return [row(muted("hash after each line"))]

    def cells(self, item: tuple[StreamLine, int]) -> list[Row]:
        line, value = item
        bitmap = muted(f" + {len(line.bitmap)} bytes of bitmap" if line.bitmap else "")
        return [row(f"{value:08x}"), row(repr(line._replace(bitmap=b"").data)[2:-1], bitmap)]

    def details(self, item: tuple[StreamLine, int], width: int) -> list[Row]:
        return labelled("fields", row(" ".join(item[0].field_names)), width)

    def target(self, item: tuple[StreamLine, int]) -> Selection | None:
        return self.at(item[0].address_in(self.address))

    def hashes(self) -> dict[str, str]:
        return {"running": f"{self.selected[1]:08x}"} if self.selected else {}
