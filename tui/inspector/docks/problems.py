"""What lint finds, filtered by rule."""

from collections import Counter
from collections.abc import Sequence
from typing import ClassVar

from textual.binding import BindingType

from oni.verify.lint import Finding
from tui.drawing.marks import mark_of
from tui.drawing.rows import Row, muted, row, wrap
from tui.inspector.docks.base import Listing
from tui.inspector.keys import Key
from tui.inspector.model.faults import Faults
from tui.inspector.model.jobs import Job
from tui.inspector.model.session import Selection
from tui.remedies import with_keys
from tui.wording import lint_summary


class Problems(Listing[Finding]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Key("left,h", "filter(-1)", "filter by rule", tooltip="filter by the rule before"),
        Key("right,l", "filter(1)", "filter by rule", tooltip="filter by the next rule"),
    ]
    nothing = "no findings"
    detail_rows = 2
    _rule: str | None = None
    _filtered: tuple[object, Sequence[Finding]] = None, ()

    def job(self) -> Job[Faults]:
        return self.session.faults(self.side)

    def items(self) -> Sequence[Finding]:
        faults = self.job().result
        if self._filtered[0] != (faults, self._rule):
            kept = [x for x in faults.findings if self._rule in (None, x.rule)] if faults else []
            self._filtered = (faults, self._rule), kept
        return self._filtered[1]

    def _rules(self) -> dict[str | None, int]:
        faults = self.job().result
        counts = Counter(finding.rule for finding in (faults.findings if faults else ()))
        if self._rule:
            counts[self._rule] += 0  # stays while it is chosen, even when its last fault is mended
        return {None: counts.total(), **dict(sorted(counts.items()))}

    def action_filter(self, step: int) -> None:
        rules = list(self._rules())
        self._rule = rules[(rules.index(self._rule) + step) % len(rules)]
        self.restart()

    def heading(self, width: int) -> list[Row]:
        faults = self.job().result
        chips: Row = []
        self.set_title(f"Problems · {lint_summary(faults.report)}" if faults else "Problems")
        for rule, count in self._rules().items():
            chip = f"{rule or 'all'} {count}"
            if rule == self._rule and sum(len(text) for text, _ in chips) + len(chip) > width - 4:
                chips = [muted("… ")]
            chips += [(f"‹{chip}›", "badge") if rule == self._rule else muted(chip), ("  ", "")]
        return [chips] if faults and faults.findings else []

    def cells(self, item: Finding) -> list[Row]:
        message = row(muted(with_keys(item.message)))
        return [row(mark_of(item), item.rule), row((item.address, "accent")), message]

    def details(self, item: Finding, width: int) -> list[Row]:
        return wrap(row(with_keys(item.message)), width)

    def target(self, item: Finding) -> Selection | None:
        return self.at(item.line_address)

    def preview_of(self, item: Finding) -> object:
        self.session.picked_finding = item
        return super().preview_of(item)

    async def choose(self, item: Finding) -> None:
        self.session.picked_finding = item
        await super().choose(item)

    def copies(self) -> dict[str, str]:
        if (finding := self.selected) is None:
            return {}
        every = "\n".join(map(str, self.items()))
        return {"address": finding.address, "text": str(finding), "list": every}
