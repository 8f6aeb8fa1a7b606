"""The top row: where the selection is, how many faults there are, and how bytes are read."""

from collections.abc import Callable

from tui.drawing.marks import counts_row
from tui.drawing.rows import Row, muted, row, spread
from tui.inspector.model.session import Session
from tui.inspector.widgets.rows import Rows


class TitleBar(Rows):
    def __init__(self, session: Session, address: Callable[[], str]) -> None:
        super().__init__(session.look, self._row, framed=False)
        self._session, self._address = session, address
        self.is_stale = False  # whether the last reload failed

    def _row(self, width: int, height: int) -> list[Row]:
        session = self._session
        badges = ["DEMO"] * session.is_demo + ["AGAINST"] * session.side
        place = row((" oniscope", "key"))
        for badge in badges:
            place += [(" ", ""), (f" {badge} ", "badge")]
        is_ta = session.is_ta(self._address())
        reading = session.code_page.title if is_ta else session.release.title
        right = [*self._verdict(), muted("   code page " if is_ta else "   release ")]
        return [
            spread(
                [*place, (f"  {self._address()}", "title")], [*right, (f"{reading} ", "")], width
            )
        ]

    def _verdict(self) -> Row:
        if self.is_stale:
            return row(("✗ cannot be read again", "error"))
        if (faults := self._session.faults().result) is None:
            return row(muted("checking…"))
        return counts_row(faults.counts, " ") or row(("✓ no faults", "good"))
