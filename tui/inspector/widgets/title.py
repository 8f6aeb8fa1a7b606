"""The top row: where the selection is, how many problems there are, and how bytes are read."""

from collections.abc import Callable

from oni.base.address import readable
from tui.drawing.marks import counts_row
from tui.drawing.rows import Row, muted, row, spread
from tui.inspector.model.session import Session
from tui.inspector.widgets.rows import Rows


class TitleBar(Rows):
    """The top row. `address` gives the name of what the view shows."""

    has_scrollbar = False

    def __init__(self, session: Session, address: Callable[[], str]) -> None:
        super().__init__(session.look, self._row, framed=False)
        self._session, self._address = session, address

    def _row(self, width: int, height: int) -> list[Row]:
        session = self._session
        badges = ["DEMO"] * session.is_demo + ["AGAINST"] * session.side
        place = row((" oniscope", "key"))
        for badge in badges:
            place += [(" ", ""), (f" {badge} ", "badge")]
        is_ta = session.is_ta(self._address())
        reading = session.code_page.title if is_ta else session.release.title
        problems = session.results.problems().result
        if problems and problems.wrong_release and not is_ta:
            reading += " (wrong? press r)"
        right = [*self._verdict(), muted("   code page " if is_ta else "   release ")]
        return [
            spread(
                [*place, (f"  {readable(self._address())}", "title")],
                [*right, (f"{reading} ", "")],
                width,
            )
        ]

    def _verdict(self) -> Row:
        if self._session.state.failure:
            return row(("✗ cannot be read again", "error"))
        if (problems := self._session.results.problems().result) is None:
            return row(muted("checking…"))
        return counts_row(problems.counts, " ") or row(("✓ no problems", "good"))
