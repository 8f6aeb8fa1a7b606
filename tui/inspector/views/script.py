"""A file of plain text, line by line. In a script, the calls that ask for a text are lit."""

from collections.abc import Sequence
from contextlib import suppress
from typing import ClassVar
from zlib import crc32

from textual.app import ComposeResult
from textual.binding import BindingType

from oni.base import limits
from oni.errors import NotFoundError, OniError
from oni.query.askers import ReferenceSite
from oni.query.locate import Target
from oni.query.references.resolver import Resolved
from oni.scripts.reader import is_binary
from oni.source.layers import OtherFile, Role
from oni.texts import text_at
from oni.verify.lint import Finding
from tui.drawing.marks import mark_of
from tui.drawing.rows import LazyRows, Row, muted, row, wrap
from tui.drawing.text import coloured, finding_rows
from tui.inspector.keys import Key
from tui.inspector.model.session import Session
from tui.inspector.views.base import View
from tui.inspector.widgets.rows import Picker, Rows

_SHOWN_BYTES = 2000  # of one line


def is_plain_text(file: OtherFile) -> bool:
    if file.role is Role.SCRIPT:
        return True  # or its view says why not
    return file.size <= limits.SCRIPT_BYTES and not is_binary(file.read())


def _shown(data: bytes) -> str:
    return data.decode("utf-8-sig", "backslashreplace").replace("\t", "    ")


class ScriptView(View):
    """The lines of a script or of another text file, with the problems of the selected one."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Key("enter", "follow", "go to text", tooltip="go to this call's text", priority=True),
        Key("right_square_bracket", "call(1)", "calls", tooltip="go to the next call"),
        Key("left_square_bracket", "call(-1)", "calls", tooltip="go to the call before"),
    ]
    shows_findings = True
    _file: OtherFile

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._lines: list[bytes] = []
        self._asks: dict[int, list[ReferenceSite]] = {}
        self._listing = Picker(
            session.look,
            self._rows,
            lambda: len(self._lines),
            moved=self._moved,
            chosen=self.action_follow,
        )
        self._details = Rows(session.look, self._detail_rows, "Line", id="details")

    def compose(self) -> ComposeResult:
        yield from (self._listing, self._details)

    def show(self, subject: Target) -> None:
        file = subject.owner
        assert isinstance(file, OtherFile)
        source, data = self.session.oni, file.entry.open().whole(limits.SCRIPT_BYTES)
        script, self._asks = source.scripts.by_file.get(file), {}
        for ask in self.session.results.references().in_script(script) if script else ():
            self._asks.setdefault(ask.line or 0, []).append(ask)
        self._lines = script.code.lines if script else data.splitlines()
        self._file, self.address = file, subject.address
        self._size_and_crc = len(data), crc32(data)
        self._listing.index = (subject.line or 1) - 1
        self._listing.set_title(file.entry.name)

    @property
    def _line(self) -> int:
        return self._listing.index + 1

    def _moved(self) -> None:
        self.move_to(f"{self._file.address}/{self._line}")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("follow", "call") or bool(self._asks)

    def action_call(self, step: int) -> None:
        lines = sorted(self._asks)[::step]
        ahead = next((line for line in lines if (line - self._line) * step > 0), lines[0])
        self._listing.action_move(ahead - self._line)

    def action_follow(self) -> None:
        asks = self._asks.get(self._line, [])
        if found := next(filter(None, map(self._found, asks)), None):
            self.session.navigator.go_to(found.address)
        else:
            why = f"no text is at hand for {asks[0].what}" if asks else "this line asks for no text"
            self.session.notify(NotFoundError(why))

    def _found(self, ask: ReferenceSite) -> Resolved | None:
        with suppress(OniError):
            return next(
                iter(self.session.results.references().resolver.find(ask.reference, ask.level)),
                None,
            )
        return None

    def _findings(self) -> list[Finding]:
        problems = self.session.results.problems().result
        return problems.at(self._file.address) if problems else []

    def _rows(self, width: int, height: int) -> Sequence[Row]:
        mildest_first = sorted(self._findings(), key=lambda each: each.severity, reverse=True)
        marks = {each.line: mark_of(each) for each in mildest_first}
        digits = len(str(len(self._lines)))

        def line(index: int) -> Row:
            number = muted(f"{index + 1:>{digits}} ")
            return [marks.get(index + 1, ("  ", "")), number, *self._lit(index + 1)]

        return LazyRows(len(self._lines), line) or [row(muted("empty"))]

    def _lit(self, number: int) -> Row:
        data, at = self._lines[number - 1][:_SHOWN_BYTES], 0
        spans: Row = []
        for call in dict.fromkeys(ask.call for ask in self._asks.get(number, ()) if ask.call):
            for token in filter(None, (call.command, *call.arguments[:1])):
                if token.line == number and token.start >= at:
                    ink = "key" if token is call.command else "accent"
                    spans += row(
                        _shown(data[at : token.start]), (_shown(data[token.start : token.end]), ink)
                    )
                    at = token.end
        is_comment = self._file.role is Role.SCRIPT and data.lstrip().startswith(b"#")
        return [*spans, (_shown(data[at:]), "muted" if is_comment else "")]

    def _detail_rows(self, width: int, height: int) -> list[Row]:
        own = [each for each in self._findings() if each.line in (self._line, None)]
        rows = finding_rows(own[:8], width)
        for ask in self._asks.get(self._line, ())[:8]:
            if found := self._found(ask):
                rows += wrap(row(muted("→ "), (found.address, "accent")), width, 2)
                rows += wrap(self._words(found), width)
            elif not own:
                rows.append(row(muted(f"no text is at hand for {ask.what}")))
        return rows or (wrap(self._lit(self._line), width) if self._lines else [])

    def _words(self, found: Resolved) -> Row:
        text = text_at(found.owner, found.part.split("/") if found.part else [], [])
        return coloured(text.data, self.session.release, self.session.oni.colours) if text else []

    def metrics(self) -> dict[str, str]:
        source, file = self.session.oni, self._file
        facts = {"kind": str(file.role), "state": source.other_files.status(file)}
        if script := source.scripts.by_file.get(file):
            levels = ", ".join(map(str, source.scripts.levels_of(script)))
            unnamed = "none" if source.scripts.is_idle(script) else "unknown"
            facts["level"] = "all" if script.is_global else levels or unnamed
            facts["calls"] = f"{len({x.call for asks in self._asks.values() for x in asks}):,}"
        return facts | {"lines": f"{len(self._lines):,}", "size": f"{self._size_and_crc[0]:,} B"}

    def hashes(self) -> dict[str, str]:
        return {"file": f"{self._size_and_crc[1]:08x}"}

    def bytes_address(self) -> str:
        return self._file.address

    def copies(self) -> dict[str, str]:
        line = {"text": _shown(self._lines[self._line - 1])} if self._lines else {}
        return super().copies() | line
