"""What lint found, placed in the tree."""

from contextlib import suppress
from functools import cached_property

from oni.errors import OniError
from oni.opening import Source
from oni.verify.lint import Counts, Finding, Report
from oni.verify.lint.rules.characters import WRONG_RELEASE
from oni.verify.lint.unreadable import unreadable_findings
from tui.inspector.model.outline import Outline, Trail


class ProblemIndex:
    """A source's findings and unreadable files, each with the node that it belongs to."""

    def __init__(self, report: Report, source: Source, outline: Outline) -> None:
        self.report = report
        self.findings = [*unreadable_findings(report.errors, source), *report.findings]
        self.counts = Counts.of(self.findings)
        self._outline = outline
        self._trails: dict[Finding, Trail] = dict.fromkeys(self.findings, ())
        under: dict[Trail, list[Finding]] = {}
        for finding in self.findings:
            with suppress(OniError):
                self._trails[finding] = outline.trail(finding.address)
            trail = self._trails[finding]
            for depth in range(len(trail)):
                under.setdefault(trail[: depth + 1], []).append(finding)
        self.under = {trail: Counts.of(findings) for trail, findings in under.items()}

    @cached_property
    def wrong_release(self) -> Finding | None:
        """The finding that says why much of what is shown looks like garbage, if there is one."""
        return next((each for each in self.findings if each.rule == WRONG_RELEASE.name), None)

    def at(self, address: str) -> list[Finding]:
        return self.report.by_address.get(address, [])

    def cited_at(self, address: str) -> list[Finding]:
        """Return the findings at an address as a PO has it, wherever its strings have gone."""
        return self._by_cited_address.get(address, [])

    @cached_property
    def _by_cited_address(self) -> dict[str, list[Finding]]:
        grouped: dict[str, list[Finding]] = {}
        for finding in self.report.findings:
            grouped.setdefault(finding.cited_address, []).append(finding)
        return grouped

    @cached_property
    def _tour(self) -> list[Finding]:
        """The errors and warnings in the tree's order, or else what was not checked."""
        stops = [each for each in self._trails if not each.is_unchecked] or list(self._trails)
        return sorted(stops, key=self._position)

    def _position(self, finding: Finding) -> tuple[int, ...]:
        return self._outline.position(self._trails[finding])

    def next_from(
        self, trail: Trail, last: Finding | None, step: int, *, skips_address: bool
    ) -> Finding:
        """Return the finding after or before the `last` one, or else the nearest to a node.

        With `skips_address`, the others at the last one's address are passed over.
        """
        tour = self._tour[::step]
        if last and last in tour:
            after = tour.index(last) + 1
            ahead = tour[after:] + tour[:after]
            elsewhere = (each for each in ahead if each.line_address != last.line_address)
            return next(elsewhere, last) if skips_address and last.address else ahead[0]
        here = self._outline.position(trail)
        return next((x for x in tour if (self._position(x) >= here) == (step > 0)), tour[0])
