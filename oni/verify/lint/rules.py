"""What a rule is, and what it reports."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from oni.base import limits
from oni.errors import BrokenLinkError, ExcessError, OniError, collecting
from oni.typeset.state import NoFontError

Subject = TypeVar("Subject")


class Severity(StrEnum):
    ERROR = "error"  # the player surely loses something, or a program crashes or hangs
    WARNING = "warning"


ERROR, WARNING = Severity.ERROR, Severity.WARNING


class Fault(NamedTuple):
    """What a rule yields. It need only say what differs from its subject and its rule."""

    message: str
    span: range = range(0)  # the text's bytes that are at fault
    address: str | None = None
    severity: Severity | None = None
    line: int | None = None


class Finding(NamedTuple):
    rule: str
    severity: Severity
    address: str
    message: str
    span: range = range(0)
    line: int | None = None  # in a subtitle source

    def __str__(self) -> str:
        return f"{self.address}: {self.severity}: {self.rule}: {self.message}"


class UnjudgedError(OniError):
    """A rule lacks what it needs."""


class Report:
    def __init__(self) -> None:
        self.findings: list[Finding] = []
        self.errors: list[OniError] = []  # what could not be read
        self.unjudged: dict[str, dict[str, set[str]]] = {}  # reason, rule, addresses

    @property
    def notes(self) -> list[str]:
        """What was not checked and why, so that silence means clean."""
        notes = []
        for reason, rules in self.unjudged.items():
            first, *others = sorted(set[str]().union(*rules.values()))
            where = first + (f" and {len(others):,} more" if others else "")
            notes.append(f"could not check {', '.join(rules)} in {where}: {reason}")
        return notes

    @property
    def is_full(self) -> bool:
        return len(self.findings) >= limits.FINDINGS

    @cached_property
    def by_address(self) -> dict[str, list[Finding]]:
        grouped: dict[str, list[Finding]] = {}
        for finding in self.findings:
            grouped.setdefault(finding.address, []).append(finding)
        return grouped

    def count(self, severity: Severity) -> int:
        return sum(finding.severity is severity for finding in self.findings)


Check = Callable[[Subject], Iterator[Fault]]


class Rules(Generic[Subject]):
    """The rules for one kind of subject."""

    def __init__(self) -> None:
        self.checks: list[tuple[str, Severity, Check[Subject]]] = []

    def rule(self, name: str, severity: Severity) -> Callable[[Check[Subject]], Check[Subject]]:
        def register(check: Check[Subject]) -> Check[Subject]:
            self.checks.append((name, severity, check))
            return check

        return register

    def run(self, subject: Subject, address: str, report: Report, line: int | None = None) -> None:
        for name, usual, check in () if report.is_full else self.checks:
            try:
                for message, span, other_address, severity, other_line in check(subject):
                    number = other_line or line
                    message = f"line {number}: {message}" if number else message
                    where = other_address or address
                    report.findings.append(
                        Finding(name, severity or usual, where, message, span, number)
                    )
                    if report.is_full:
                        problem = f"stopped here, at the limit of {limits.FINDINGS:,} findings"
                        report.errors.append(ExcessError.at(where, problem))
                        return
            except (UnjudgedError, NoFontError, BrokenLinkError) as reason:
                report.unjudged.setdefault(str(reason), {}).setdefault(name, set()).add(address)
            except OniError:
                with collecting(report.errors):
                    raise
