"""A titled pane of names and values, aligned, in as many columns as it takes."""

from collections.abc import Callable, Mapping

from rich.cells import cell_len

from oni.errors import OniError
from tui.drawing.look import Look
from tui.drawing.rows import Row, beside, fit, muted, row, wrap
from tui.inspector.widgets.rows import Rows

_COLUMN, _ROOMY_COLUMN, _GAP = 16, 28, 2


class FactsPane(Rows):
    """A pane of the names and values that a function gives. An empty value is left out."""

    def __init__(self, look: Look, facts: Callable[[], Mapping[str, str]], title: str) -> None:
        super().__init__(look, self._table, title, id=title.lower())
        self._facts = facts

    @property
    def is_empty(self) -> bool:
        """Whether it has nothing to show."""
        try:
            return not any(self._facts().values())
        except OniError:
            return False  # the pane shows the error

    def _table(self, width: int, height: int) -> list[Row]:
        facts = [(name, value) for name, value in self._facts().items() if value]
        if not facts:
            return []
        count = max(1, min(-(-len(facts) // height), (width + _GAP) // (_COLUMN + _GAP)))
        depth = min(height, -(-len(facts) // count))
        # What is out of sight is what comes last.
        columns = [facts[at * depth :][: depth if at < count - 1 else None] for at in range(count)]
        table: list[Row] = []
        for own, each in reversed(list(zip(columns, _widths(columns, width), strict=True))):
            column = [x for fact in own for x in _fact(*fact, each, count)]
            table = beside(column, each, table, gap=_GAP) if table else column
        return table


def _widths(columns: list[list[tuple[str, str]]], width: int) -> list[int]:
    """Return equal widths, but for a column with a long value, which takes what others spare."""
    room = width - _GAP * (len(columns) - 1)
    needs = [max((cell_len(f"{n} {v}") for n, v in own), default=0) for own in columns]
    widths = [max(need, min(room // len(columns), _ROOMY_COLUMN)) for need in needs]
    while sum(widths) > room:
        spare = [each - need for each, need in zip(widths, needs, strict=True)]
        widths[spare.index(max(spare)) if max(spare) > 0 else widths.index(max(widths))] -= 1
    return widths


def _fact(name: str, value: str, width: int, columns: int) -> list[Row]:
    if cell_len(name) + cell_len(value) < width:
        return [[muted(name.ljust(width - cell_len(value))), (value, "")]]
    line = row(muted(f"{name} "), value)
    return [fit(line, width)] if columns > 1 else wrap(line, width, 1)
