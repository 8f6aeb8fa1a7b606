"""One difference, before and after."""

from textual.app import ComposeResult
from textual.widget import Widget

from oni.font import Glyph
from oni.verify.diff import Change, shown
from tui.drawing.glyph import side_by_side
from tui.drawing.rows import Row, labelled, row
from tui.inspector.model.session import Session
from tui.inspector.views.base import View
from tui.inspector.widgets.rows import Rows

SIDES = {"-": "before", "+": "after", "=": "both"}


class ChangeView(View):
    _change: Change

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._pane = Rows(session.look, self._rows, "Before and after")
        self._pane.can_focus = True

    def compose(self) -> ComposeResult:
        yield self._pane

    @property
    def lead(self) -> Widget:
        return self._pane

    def show(self, subject: Change) -> None:
        self._change, self.address = subject, subject.address
        self._pane.rewind()

    def _rows(self, width: int, height: int) -> list[Row]:
        change, rows = self._change, []
        for sign, value in change.sides:
            rows += labelled(SIDES[sign], row(shown(value, self.session.encoding) or ""), width)
        if isinstance(change.before, Glyph) and isinstance(change.after, Glyph):
            rows = (
                side_by_side(change.before, change.after, width, max(8, height - len(rows))) + rows
            )
        return rows or [row(f"{change.what} {change.kind}")]

    def metrics(self) -> dict[str, str]:
        return {"change": self._change.kind, "of": self._change.what}

    def hashes(self) -> dict[str, str]:
        glyphs = ((sign, value) for sign, value in self._change.sides if isinstance(value, Glyph))
        return {SIDES[sign]: f"{glyph.crc:08x}" for sign, glyph in glyphs}
