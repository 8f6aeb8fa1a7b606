"""The bottom row: the keys that work everywhere, or else what there is to tell the user."""

from collections.abc import Callable

from textual import events

from oni.encoding.code_pages import printable
from oni.errors import OniError
from tui.drawing.rows import Row, muted, row, width_of, wrap
from tui.inspector.keys import Bound, shown
from tui.inspector.model.session import Session
from tui.inspector.widgets.rows import Rows
from tui.remedies import with_keys

_MOST_ROWS = 4
_GAP = "  "


class KeyFooter(Rows):
    """Shows as many keys as there is room for. `keys` gives them, the most needed first."""

    has_scrollbar = False

    def __init__(self, session: Session, keys: Callable[[], list[Bound]]) -> None:
        super().__init__(session.look, self._rows, framed=False)
        self._session, self._keys = session, keys
        self._places: list[tuple[range, Bound]] = []  # the columns of each key

    def news_rows(self, width: int) -> list[Row]:
        """Return what there is to tell, which takes the place of the keys."""
        if (news := self._session.state.news) is None:
            return []
        sign, ink = (" ✗ ", "error") if isinstance(news, OniError) else (" ", "title")
        return wrap(row((sign + printable(with_keys(str(news))), ink)), width, len(sign))[
            :_MOST_ROWS
        ]

    def _rows(self, width: int, height: int) -> list[Row]:
        self._places = []
        if news := self.news_rows(width):
            return news
        keys, room = [], width + 1
        for bound in self._keys():
            if (room := room - width_of(_hint(bound)) - len(_GAP)) >= 0:
                keys.append(bound)
        line = row(" ")
        # Help and quit are needed most, and stand last.
        for bound in keys[2:] + keys[:2]:
            start = width_of(line)
            line += [*_hint(bound), (_GAP, "")]
            self._places.append((range(start, width_of(line) - len(_GAP)), bound))
        return [line[:-1]]

    async def on_click(self, event: events.Click) -> None:
        for columns, (node, binding) in self._places:
            if event.x in columns:
                await self.app.run_action(binding.action, node)


def _hint(bound: Bound) -> Row:
    return [(shown(bound[1].key), "key"), muted(f" {bound[1].description}")]
