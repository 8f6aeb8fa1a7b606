"""All that is done to findings after the checks have made them, as pure functions.

For the findings of one file:

1. `downgrade_unseen`
2. `compare_with_baseline`, if there is a mod over a game

For those of a whole source:

3. `merge_platforms`, if the platforms get different files
4. `prefer_placed`, for Total Annihilation
5. `in_order`
"""

from collections.abc import Callable, Mapping, Sequence, Set
from enum import Enum, auto

from oni.base.address import sort_key
from oni.source.packages import Platform
from oni.verify.lint.findings import WARNING, Finding
from oni.verify.lint.registry import RULES


class Likeness(Enum):
    """How a finding relates to those that the game has without the mod."""

    NEW = auto()
    SAME = auto()
    NO_WORSE = auto()  # the text has changed, but the game's own was at least as bad


def downgrade_unseen(
    findings: Sequence[Finding], unseen: Set[str], unread: Set[str]
) -> list[Finding]:
    """Make warnings of the findings in instances that the player may never see.

    Both sets hold owners' addresses. Those in `unread` are surely never seen, so it does not
    matter there what could not be checked.
    """
    owners = unseen | unread
    return [
        finding._replace(severity=WARNING)
        if finding.location.owner in owners and not RULES[finding.rule].keeps_severity_if_unseen
        else finding
        for finding in findings
        if not (finding.is_unchecked and finding.location.owner in unread)
    ]


def compare_with_baseline(
    findings: Sequence[Finding], likeness_of: Callable[[Finding], Likeness], dropped: Set[Likeness]
) -> list[Finding]:
    """Mark each finding that the game has too, or leave it out if its likeness is `dropped`."""
    compared = ((finding, likeness_of(finding)) for finding in findings)
    return [
        finding if likeness is Likeness.NEW else finding.as_inherited()
        for finding, likeness in compared
        if likeness not in dropped
    ]


def merge_platforms(
    windows: Sequence[Finding], mac: Sequence[Finding], addresses: Mapping[str, str]
) -> list[Finding]:
    """Give once what both platforms have, and mark the rest with its platform.

    `addresses` has the address on Windows of each file that has another on the Mac. Addresses
    are read as Windows's unless a user names the platform.
    """

    def as_on_windows(finding: Finding) -> Finding:
        owner = finding.location.owner
        location = finding.location._replace(owner=addresses.get(owner, owner))
        return finding._replace(platform=Platform.MAC, location=location)

    shared = set(windows) & set(mac)
    merged = [x if x in shared else x._replace(platform=Platform.WINDOWS) for x in windows]
    return merged + [as_on_windows(each) for each in mac if each not in shared]


def prefer_placed(findings: Sequence[Finding]) -> list[Finding]:
    """Leave out a finding at a file if the same one is also given at a text of that file.

    A TDF file is judged once for each language, and a line holds a text in only one of them.
    """

    def key(finding: Finding) -> tuple[object, ...]:
        return finding.location.owner, finding.line, finding.explanation

    placed = {key(finding) for finding in findings if finding.location.part}
    return [each for each in findings if each.location.part or key(each) not in placed]


def in_order(findings: Sequence[Finding]) -> list[Finding]:
    """Give each finding once, by level, owner and line. Others stay in the order found."""
    unique = dict.fromkeys(findings)
    return sorted(unique, key=lambda each: (sort_key(each.location.owner), each.line or 0))
