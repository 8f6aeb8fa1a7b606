"""What lint finds, filtered by rule."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from oni.verify.lint import Counts, Finding, Report
from tui.drawing.rows import Row, muted, row, wrap, wrap_all
from tui.drawing.text import finding_rows, severity_mark
from tui.jobs import Job
from tui.keys import Key
from tui.panels.listing import Listing
from tui.views.base import Host

_NOTE_ROWS = 5
_ROOM_FOR_COLUMNS = 110


class ProblemsPanel(Listing[Finding]):
    title = "Problems"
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
        errors, warnings, _ = Counts.of(report.findings)
        self.title = f"Problems · errors: {errors}, warnings: {warnings}"
        self.title += f", unreadable: {len(report.errors)}" if report.errors else ""
        is_whole = not report.errors
        self.nothing = "no findings" if is_whole else "no findings in what could be checked"
        chips: Row = []
        for rule, count in self._counts().items():
            chip = f"{rule or 'all'}:{count}"
            chips += [(f"[{chip}]", "badge") if rule == self._rule else muted(chip), ("  ", "")]
        notes = [row((f"✗ {error}", "error")) for error in report.errors]
        rows = wrap_all(notes[: _NOTE_ROWS + 1], width, 2)
        if rows[_NOTE_ROWS:]:
            rows[_NOTE_ROWS - 1 :] = [row(muted(f"… oniscope lint prints all {len(notes)} notes"))]
        return [*wrap(chips, width), *rows, []]

    def item_row(self, item: Finding, width: int) -> Row:
        """On a narrow screen the columns are not padded, which leaves the room to the message."""
        rule, address = (21, 44) if width >= _ROOM_FOR_COLUMNS else (0, 0)
        return row(
            severity_mark(item.severity),
            f"{item.rule}  ".ljust(rule),
            (item.address.ljust(address), "accent"),
            muted(f"  {item.message}"),
        )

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
