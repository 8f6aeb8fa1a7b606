"""A titled pane of names and values, aligned, in as many columns as it takes."""

from collections.abc import Callable, Mapping

from rich.cells import cell_len

from tui.drawing.look import Look
from tui.drawing.rows import Row, beside, fit, muted, row, wrap
from tui.inspector.widgets.rows import Rows

_COLUMN = 19


class FactsPane(Rows):
    def __init__(self, look: Look, facts: Callable[[], Mapping[str, str]], title: str) -> None:
        super().__init__(look, self._table, title, id=title.lower())
        self._facts = facts

    def _table(self, width: int, height: int) -> list[Row]:
        facts = [(name, value) for name, value in self._facts().items() if value]
        columns = max(1, min(-(-len(facts) // height), (width + 2) // (_COLUMN + 2)))
        each, depth = (width + 2) // columns - 2, min(height, -(-len(facts) // columns))
        table: list[Row] = []
        for at in reversed(range(columns)):  # what is out of sight is what comes last
            own = facts[at * depth :][: depth if at < columns - 1 else None]
            column = [x for fact in own for x in _fact(*fact, each, columns)]
            table = beside(column, each, table, gap=2) if table else column
        return table or [row(muted("none"))]


def _fact(name: str, value: str, width: int, columns: int) -> list[Row]:
    if cell_len(name) + cell_len(value) < width:
        return [[muted(name.ljust(width - cell_len(value))), (value, "")]]
    line = row(muted(f"{name} "), value)
    return [fit(line, width)] if columns > 1 else wrap(line, width, 1)
