"""What lint finds, filtered by rule."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from oni.verify.lint import Finding, Report, Severity
from tui.drawing.rows import Row, fit, muted, row, wrap, wrap_all
from tui.drawing.text import finding_rows, severity_mark
from tui.jobs import Job
from tui.keys import Key
from tui.panels.listing import Listing
from tui.views.base import Host

_NOTES_SHOWN = 4


class ProblemsPanel(Listing[Finding]):
    title = "Problems"
    nothing = "no findings"
    detail_rows = 6

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._rule: str | None = None
        self._filtered: tuple[object, list[Finding]] = None, []

    def job(self) -> Job[Report]:
        return self.session.lint()

    def items(self) -> Sequence[Finding]:
        report = self.job().result
        if self._filtered[0] != (report, self._rule):
            findings = report.findings if report else []
            self._filtered = (
                (report, self._rule),
                [f for f in findings if self._rule in (None, f.rule)],
            )
        return self._filtered[1]

    def _counts(self) -> dict[str | None, int]:
        report = self.job().result
        counts = Counter(finding.rule for finding in report.findings) if report else Counter[str]()
        if self._rule:
            counts[self._rule] += 0  # stays while it is chosen, even when its last fault is mended
        return {None: counts.total(), **dict(sorted(counts.items()))}

    def _filter(self, step: int) -> None:
        rules = list(self._counts())
        self._rule = rules[(rules.index(self._rule) + step) % len(rules)]
        self.restart()

    def keys(self) -> list[Key]:
        return [
            *super().keys(),
            Key("left h", partial(self._filter, -1), "filter by the rule before", "filter by rule"),
            Key(
                "right l tab", partial(self._filter, 1), "filter by the next rule", "filter by rule"
            ),
        ]

    def heading(self, width: int) -> list[Row]:
        if (report := self.job().result) is None:
            return []
        errors, warnings = (report.count(severity) for severity in Severity)
        self.title = f"Problems · errors: {errors}, warnings: {warnings}"
        chips: Row = []
        for rule, count in self._counts().items():
            chip = f"{rule or 'all'}:{count}"
            chips += [(f"[{chip}]", "badge") if rule == self._rule else muted(chip), ("  ", "")]
        notes = [row((f"✗ {error}", "error")) for error in report.errors]
        notes += [row((f"? {note}", "warning")) for note in report.notes]
        if notes[_NOTES_SHOWN:]:
            notes[_NOTES_SHOWN:] = [
                row(muted(f"and {len(notes) - _NOTES_SHOWN} more: see oniscope lint"))
            ]
        return [*wrap(chips, width), *wrap_all(notes, width, 2), []]

    def item_row(self, item: Finding, width: int) -> Row:
        address = fit(row((item.address, "accent")), max(len(item.address), min(44, width - 24)))
        return [
            severity_mark(item.severity),
            (item.rule.ljust(21), ""),
            *address,
            muted(f"  {item.message}"),
        ]

    def details(self, item: Finding, width: int, height: int) -> list[Row]:
        return [
            row((item.address, "title"), muted(f"  {item.severity}")),
            *finding_rows([item], width),
        ]

    def choose(self, item: Finding) -> None:
        self.host.go(item.address)

    def copies(self) -> dict[str, str]:
        if (finding := self.selected) is None:
            return {}
        return {
            "address": finding.address,
            "text": str(finding),
            "list": "\n".join(map(str, self.items())),
        }
