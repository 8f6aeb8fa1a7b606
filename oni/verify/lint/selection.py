"""Which findings count, once the user has set rules aside or has asked for strictness."""

from collections.abc import Iterable, Set
from copy import copy

from oni.base.spelling import closest
from oni.errors import OniError
from oni.verify.lint.findings import ERROR, Finding
from oni.verify.lint.registry import NOT_CHECKED, RULES
from oni.verify.lint.report import Report


def require_ignorable(names: Iterable[str]) -> None:
    """Raise unless each name is that of a rule which may be left out."""
    for name in sorted(names):
        if name == NOT_CHECKED.name:
            raise OniError(f"{name} cannot be ignored, since clean must mean checked")
        if name not in RULES:
            meant = closest(name, RULES)
            advice = f"did you mean {meant}?" if meant else "oniscope rule lists them"
            advice = "name each rule by itself" if "," in name else advice
            raise OniError(f"{name} is no rule; {advice}")


def without_rules(report: Report, rules: Set[str], *, keeps_errors: bool = False) -> Report:
    """Return a report without the findings of some rules. It counts those in `ignored`."""
    kept = copy(report)
    kept.findings = [
        finding
        for finding in report.findings
        if finding.rule not in rules or (keeps_errors and finding.severity is ERROR)
    ]
    kept.ignored = len(report.findings) - len(kept.findings)
    return kept


def only_rules(report: Report, rules: Set[str]) -> Report:
    """Return a report with only the findings of some rules, or of their not being run."""

    def bears_on_them(finding: Finding) -> bool:
        is_gap = finding.is_unchecked and not (
            finding.skipped and rules.isdisjoint(finding.skipped)
        )
        return is_gap or finding.rule in rules

    kept = copy(report)
    kept.findings = list(filter(bears_on_them, report.findings))
    return kept
