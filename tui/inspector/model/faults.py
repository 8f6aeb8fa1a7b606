"""What lint found, placed in the tree."""

from contextlib import suppress

from oni.errors import OniError
from oni.opening import Source
from oni.verify.lint import Counts, Finding, Report
from oni.verify.lint.rules.characters import WRONG_RELEASE
from oni.verify.lint.unreadable import unreadable_findings
from tui.inspector.model.outline import Outline, Trail


class Faults:
    def __init__(self, report: Report, source: Source, outline: Outline) -> None:
        self.report = report
        self.findings = [*unreadable_findings(report.errors, source), *report.findings]
        self.counts = Counts.of(self.findings)
        self.trails: list[Trail] = []
        under: dict[Trail, list[Finding]] = {}
        for finding in self.findings:
            trail: Trail = ()
            with suppress(OniError):
                trail = outline.trail(finding.address)
            self.trails.append(trail)
            for depth in range(len(trail)):
                under.setdefault(trail[: depth + 1], []).append(finding)
        self.under = {trail: Counts.of(findings) for trail, findings in under.items()}

    @property
    def advice(self) -> str | None:
        """Why much of what is shown looks like garbage."""
        return next(
            (each.message for each in self.findings if each.rule == WRONG_RELEASE.name), None
        )

    def at(self, address: str) -> list[Finding]:
        return self.report.by_address.get(address, [])

    def step(self, last: int | None, trail: Trail, by: int) -> int:
        """The fault after the `last` one, unless the selection has moved to where others are."""
        if last is None or last >= len(self.trails) or self.trails[last] != trail:
            inside = [at for at, own in enumerate(self.trails) if own[: len(trail)] == trail]
            if inside and by > 0:
                return inside[0]
            last = inside[0] if inside else last
        if last is None:
            return 0 if by > 0 else len(self.findings) - 1
        return (last + by) % len(self.findings)

    def last_beside(self, at: int, by: int) -> int:
        """The end of the run of faults that share an address with this one."""
        address = self.findings[at].line_address
        while 0 <= at + by < len(self.findings) and self.findings[at + by].line_address == address:
            at += by
        return at
