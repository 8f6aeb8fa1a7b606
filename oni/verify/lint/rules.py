"""What a rule is, and what it reports."""

import re
from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from oni.base import limits
from oni.errors import BrokenLinkError, ExcessError, OniError, collecting
from oni.source.packages import Platform
from oni.typeset.state import NoFontError

Subject = TypeVar("Subject")
NOT_CHECKED = "not-checked"
_TA_FILE = re.compile(r".*?\.(?:tdf|fbi|txt|fnt|gaf)(?=/|$)", re.IGNORECASE)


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
    amount: int = 0  # how bad it is, where a fault can grow


class Finding(NamedTuple):
    rule: str
    severity: Severity
    address: str
    problem: str
    span: range = range(0)
    line: int | None = None  # in the file that people edit
    amount: int = 0
    platform: Platform | None = None  # if the other does not have it
    skipped: tuple[str, ...] = ()  # for `not-checked`, the rules; none stands for all
    file: str | None = None  # the one that has that line, if the address does not name it

    @property
    def message(self) -> str:
        platform = f"on {self.platform.title_in_prose}: " if self.platform else ""
        line = f"{f'{self.file}, ' if self.file else ''}line {self.line}: " if self.line else ""
        skipped = f"could not check {', '.join(self.skipped)}: " if self.skipped else ""
        return platform + line + skipped + self.problem

    @property
    def is_in_script(self) -> bool:
        return self.address.lower().endswith(".bsl")

    @property
    def line_address(self) -> str:
        """In a script, that of the very line."""
        return f"{self.address}/{self.line}" if self.line and self.is_in_script else self.address

    @property
    def is_unchecked(self) -> bool:
        return self.rule == NOT_CHECKED

    def __str__(self) -> str:
        return f"{self.address}: {self.severity}: {self.rule}: {self.message}"


class UnjudgedError(OniError):
    """A rule lacks what it needs."""


class Counts(NamedTuple):
    errors: int = 0
    warnings: int = 0
    unchecked: int = 0

    @classmethod
    def of(cls, findings: list[Finding]) -> "Counts":
        errors = sum(finding.severity is ERROR for finding in findings)
        unchecked = sum(finding.is_unchecked for finding in findings)
        return cls(errors, len(findings) - errors - unchecked, unchecked)


class Report:
    def __init__(self) -> None:
        self.findings: list[Finding] = []
        self.errors: list[OniError] = []  # what could not be read
        self.texts: dict[str, bool] = {}  # by address, whether every rule could judge it
        self.scripts: set[str] = set()  # the addresses of those that were read
        self.caveats: set[str] = set()  # where a rule had to make do with less than the game has
        self.fonts = 0  # of Total Annihilation that were read
        self._unchecked: dict[tuple[str, str], int] = {}  # by address and reason, its place

    def not_checked(self, address: str, reason: str, rule: str | None = None) -> None:
        """One finding for each address and reason, which gathers the rules."""
        place = self._unchecked.setdefault((address, reason), len(self.findings))
        if place == len(self.findings):
            self.findings.append(Finding(NOT_CHECKED, WARNING, address, reason))
        known = self.findings[place]
        if rule and rule not in known.skipped:
            self.findings[place] = known._replace(skipped=(*known.skipped, rule))

    @property
    def is_full(self) -> bool:
        return len(self.findings) >= limits.FINDINGS

    @property
    def counts(self) -> Counts:
        return Counts.of(self.findings)

    def in_order(self) -> "Report":
        """With each finding once."""
        unique = dict.fromkeys(self.findings)
        self.findings = sorted(unique, key=lambda each: (_owner_key(each), each.line or 0))
        return self

    @cached_property
    def by_address(self) -> dict[str, list[Finding]]:
        grouped: dict[str, list[Finding]] = {}
        for finding in self.findings:
            grouped.setdefault(finding.address, []).append(finding)
        return grouped


def _owner_key(finding: Finding) -> tuple[int, str]:
    """Findings stay in the order found within one instance, and levels sort as numbers."""
    if finding.is_in_script:
        return 0, finding.address
    if ta_file := _TA_FILE.match(finding.address):
        return 0, ta_file[0]
    first, _, rest = finding.address.partition("/")
    level = first.removeprefix("level").partition("_")[0]
    return (int(level), rest.partition("/")[0]) if level.isdecimal() else (0, first)


Check = Callable[[Subject], Iterator[Fault]]
Rule = tuple[str, Severity, Check[Subject], tuple[str, ...]]


class Rules(Generic[Subject]):
    """The rules for one kind of subject."""

    def __init__(self, *others: "Rules[Subject]") -> None:
        self.checks: list[Rule[Subject]] = [each for other in others for each in other.checks]
        self._narrowed: dict[str, Rules[Subject]] = {}

    def rule(
        self, name: str, severity: Severity, *kinds: str
    ) -> Callable[[Check[Subject]], Check[Subject]]:
        """With `kinds`, such as tags, it is spared the subjects of any other."""

        def register(check: Check[Subject]) -> Check[Subject]:
            self.checks.append((name, severity, check, kinds))
            return check

        return register

    def for_kind(self, kind: str) -> "Rules[Subject]":
        if kind not in self._narrowed:
            narrowed = Rules[Subject]()
            narrowed.checks = [each for each in self.checks if not each[3] or kind in each[3]]
            self._narrowed[kind] = narrowed
        return self._narrowed[kind]

    def run(
        self,
        subject: Subject,
        address: str,
        report: Report,
        line: int | None = None,
        owner: str | None = None,
    ) -> bool:
        """Whether every rule could judge. What one could not is said at `owner`, if given."""
        is_whole = not report.is_full
        for name, usual, check, _ in self.checks if is_whole else ():
            try:
                for fault in check(subject):
                    where, severity = fault.address or address, fault.severity or usual
                    details = fault.span, fault.line or line, fault.amount
                    report.findings.append(Finding(name, severity, where, fault.message, *details))
                    if report.is_full:
                        problem = f"stopped here, at the limit of {limits.FINDINGS:,} findings"
                        report.errors.append(ExcessError.at(where, problem))
                        return False
            except (UnjudgedError, NoFontError, BrokenLinkError) as reason:
                is_whole = False
                report.not_checked(owner or address, str(reason), name)
            except OniError:
                is_whole = False
                with collecting(report.errors):
                    raise
        return is_whole
