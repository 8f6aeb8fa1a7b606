"""What lint finds, filtered by rule."""

from collections import Counter
from collections.abc import Sequence
from typing import ClassVar

from textual.binding import BindingType

from oni.base.address import readable
from oni.errors import OniError
from oni.verify.lint import Finding
from oni.verify.lint.unreadable import unreadable_findings
from tui.drawing.marks import mark_of
from tui.drawing.rows import Row, muted, row, wrap
from tui.inspector.docks.base import Listing
from tui.inspector.keys import Key
from tui.inspector.model.caching import keep_last
from tui.inspector.model.jobs import Job
from tui.inspector.model.problems import ProblemIndex
from tui.inspector.model.state import Selection
from tui.remedies import with_keys
from tui.wording import lint_summary


class Problems(Listing[Finding]):
    """The problems of one source."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Key("left,h", "filter(-1)", "filter by rule", tooltip="filter by the rule before"),
        Key("right,l", "filter(1)", "filter by rule", tooltip="filter by the next rule"),
    ]
    nothing = "no problems"
    detail_rows = 2
    _rule: str | None = None

    def job(self) -> Job[ProblemIndex]:
        return self.session.results.problems(self.side)

    def items(self) -> Sequence[Finding]:
        return self._listed(self.job().result, self.session.state.failure, self._rule)[0]

    def _rules(self) -> dict[str | None, int]:
        return self._listed(self.job().result, self.session.state.failure, self._rule)[1]

    @keep_last
    def _listed(
        self, problems: ProblemIndex | None, failure: OniError | None, rule: str | None
    ) -> tuple[list[Finding], dict[str | None, int]]:
        """Return the findings of a rule, and how many each rule has."""
        findings = problems.findings if problems else []
        if failure:  # the others are of files that have changed since
            findings = unreadable_findings([failure], self.session.sources[self.side])
        counts = Counter(finding.rule for finding in findings)
        if rule:
            counts[rule] += 0  # it stays while it is chosen, even when its last problem is mended
        kept = [each for each in findings if failure or rule in (None, each.rule)]
        return kept, {None: counts.total(), **dict(sorted(counts.items()))}

    def action_filter(self, step: int) -> None:
        rules = list(self._rules())
        self._rule = rules[(rules.index(self._rule) + step) % len(rules)]
        self.list.rewind()

    def heading(self, width: int) -> list[Row]:
        problems = self.job().result
        chips: Row = []
        settings = self.session.sources[self.side].settings
        summary = lint_summary(problems.report, settings) if problems else ""
        summary = "not checked since the last save" if self.session.state.failure else summary
        self.set_title(f"Problems · {summary}" if summary else "Problems")
        for rule, count in self._rules().items():
            chip = f"{rule or 'all'} {count}"
            if rule == self._rule and sum(len(text) for text, _ in chips) + len(chip) > width - 4:
                chips = [muted("… ")]
            chips += [(f"‹{chip}›", "badge") if rule == self._rule else muted(chip), ("  ", "")]
        return [chips] if problems and problems.findings else []

    def cells(self, item: Finding) -> list[Row]:
        message = row(muted(with_keys(item.message)))
        return [
            row(mark_of(item), item.rule),
            row((readable(item.cited_address), "accent")),
            message,
        ]

    def details(self, item: Finding, width: int) -> list[Row]:
        return wrap(row(with_keys(item.message)), width)

    def target(self, item: Finding) -> Selection | None:
        found = self.at(item.line_address)
        return found._replace(finding=item) if found else None

    def copies(self) -> dict[str, str]:
        if (finding := self.selected) is None:
            return {}
        every = "\n".join(map(str, self.items()))
        return {"address": finding.address, "text": str(finding), "list": every}
