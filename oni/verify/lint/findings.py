"""One thing that lint reports, as plain values that outlive the source they were found in."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from oni.base.address import address_of
from oni.source.packages import Platform

NOT_CHECKED_NAME = "not-checked"


class Severity(StrEnum):
    """How sure and how bad a finding is."""

    ERROR = "error"  # the player surely loses something, or a program crashes or hangs
    WARNING = "warning"


ERROR, WARNING = Severity.ERROR, Severity.WARNING


class Location(NamedTuple):
    """Where a finding is."""

    owner: str  # the address of an instance, a file or a package
    part: str = ""  # of the address, below the owner: a text, a page or a glyph
    line: int | None = None  # in the file that people edit
    file: str | None = None  # the draft that has that line, if the owner is not itself the file
    name: str | None = None  # of the instance that is the owner, by which the game's is found
    is_script: bool = False
    entry_part: str | None = None  # in a PO, the part in its msgctxt; a break moves what follows

    @property
    def is_in_po(self) -> bool:
        return self.entry_part is not None

    @property
    def address(self) -> str:
        return address_of(self.owner, self.part)


class Finding(NamedTuple):
    """A problem at one location, with what to do about it."""

    rule: str
    severity: Severity
    location: Location
    problem: str
    advice: str = ""
    span: range = range(0)  # the text's bytes that are at fault
    amount: int = 0  # how bad it is, for a problem that can grow, such as an overflow
    skipped: tuple[str, ...] = ()  # for `not-checked`, the rules that could not run; else all
    is_inherited: bool = False  # whether the game has the same problem without the mod
    platform: Platform | None = None  # if the other platform does not have it

    @property
    def address(self) -> str:
        return self.location.address

    @property
    def cited_address(self) -> str:
        """The address that the user is told, which in a PO is the entry's own."""
        return self.location._replace(part=self.location.entry_part or self.location.part).address

    @property
    def file(self) -> str | None:
        return self.location.file

    @property
    def line(self) -> int | None:
        return self.location.line

    @property
    def line_address(self) -> str:
        """The address, which in a script goes down to the line."""
        is_at_line = self.line and self.location.is_script
        return f"{self.address}/{self.line}" if is_at_line else self.address

    @property
    def is_unchecked(self) -> bool:
        return self.rule == NOT_CHECKED_NAME

    @property
    def explanation(self) -> str:
        """The problem and the advice, as one sentence."""
        return f"{self.problem}; {self.advice}" if self.advice else self.problem

    @property
    def statement(self) -> str:
        """The explanation, after whatever qualifies it."""
        skipped = f"could not check {', '.join(self.skipped)}: " if self.skipped else ""
        inherited = "the game already has this fault: " if self.is_inherited else ""
        return skipped + inherited + self.explanation

    @property
    def message(self) -> str:
        """All that a user is told besides the rule and the address."""
        platform = f"on {self.platform.title_in_prose}: " if self.platform else ""
        file = f"{self.file}, " if self.file else ""
        line = f"{file}line {self.line}: " if self.line else ""
        moved = f"built as {self.location.part}: " if self.cited_address != self.address else ""
        return platform + line + moved + self.statement

    def as_inherited(self) -> "Finding":
        """Return this finding as the game's own, which is only a warning for a mod."""
        return self._replace(severity=WARNING, is_inherited=True)

    def __str__(self) -> str:
        return f"{self.cited_address}: {self.severity}: {self.rule}: {self.message}"


class Counts(NamedTuple):
    """How many findings there are of each kind. `not-checked` is not counted as a warning."""

    errors: int = 0
    warnings: int = 0
    unchecked: int = 0

    @classmethod
    def of(cls, findings: Sequence[Finding]) -> "Counts":
        errors = sum(finding.severity is ERROR for finding in findings)
        unchecked = sum(finding.is_unchecked for finding in findings)
        return cls(errors, len(findings) - errors - unchecked, unchecked)

    def fail(self, *, is_strict: bool) -> bool:
        """Return whether there is an error, or any warning where those count as well."""
        return bool(self.errors or (is_strict and self.warnings))
