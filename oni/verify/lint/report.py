"""The result of lint: its findings, what it could not read, and how much it has checked."""

from collections.abc import Iterable
from copy import copy
from functools import cached_property

from oni.base import limits
from oni.errors import BrokenLinkError, ExcessError, OniError
from oni.verify.lint.findings import Counts, Finding, Location


class Report:
    """The findings of a whole source, or of the part that has been judged so far."""

    def __init__(self) -> None:
        self.findings: list[Finding] = []
        self.errors: list[OniError] = []  # what could not be read
        self.texts: dict[str, bool] = {}  # by address, whether every rule could judge it
        self.scripts: set[str] = set()  # the addresses of those that were read
        self.caveats: set[str] = set()  # where a rule had to make do with less than the game has
        self.fonts = 0  # of Total Annihilation, that were read
        self.ignored = 0  # how many findings the user has had left out
        self._unchecked: dict[tuple[Location, str], int] = {}  # each one's index in `findings`

    def add(self, finding: Finding) -> None:
        """Add a finding. Rules that one cause kept from one location share a single finding."""
        if finding.is_unchecked:
            key = finding.location, finding.explanation
            if (index := self._unchecked.setdefault(key, len(self.findings))) < len(self.findings):
                known = self.findings[index]
                if not set(finding.skipped).issubset(known.skipped):
                    skipped = tuple(dict.fromkeys(known.skipped + finding.skipped))
                    self.findings[index] = known._replace(skipped=skipped)
                return
        self.findings.append(finding)
        if len(self.findings) == limits.FINDINGS:
            self.note_limit(finding.address)

    @property
    def is_full(self) -> bool:
        """Whether it has as many findings as are ever reported, so that lint should stop."""
        return len(self.findings) >= limits.FINDINGS

    def note_limit(self, address: str) -> None:
        problem = f"stopped here, at the limit of {limits.FINDINGS:,} findings"
        self.errors.append(ExcessError.at(address, problem))

    def include(self, other: "Report") -> None:
        """Add all that another report has."""
        self.findings += other.findings
        self.errors += other.errors
        self.texts |= other.texts
        self.scripts |= other.scripts
        self.caveats |= other.caveats
        self.fonts += other.fonts

    @property
    def counts(self) -> Counts:
        return Counts.of(self.findings)

    @cached_property
    def by_address(self) -> dict[str, list[Finding]]:
        grouped: dict[str, list[Finding]] = {}
        for finding in self.findings:
            grouped.setdefault(finding.address, []).append(finding)
        return grouped


def distinct(errors: Iterable[OniError]) -> list[OniError]:
    """Return each error once, less broken links, which have a rule of their own.

    They are copies, since an error's traceback would keep its whole source in memory.
    """
    found = {str(error): error for error in errors if not isinstance(error, BrokenLinkError)}
    return list(map(copy, found.values()))
