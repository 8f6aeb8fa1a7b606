"""What lint found, placed in the tree."""

from contextlib import suppress

from oni.errors import OniError
from oni.source import Source
from oni.verify.lint import Counts, Finding, Report, Severity
from oni.verify.lint.encoding_rules import WRONG_RELEASE
from tui.inspector.model.outline import Outline, Trail

UNREADABLE = "unreadable"


class Faults:
    def __init__(self, report: Report, source: Source, outline: Outline) -> None:
        self.report = report
        places = _addresses_by_place(source) if report.errors else {}
        self.findings = [*(_unreadable(each, places) for each in report.errors), *report.findings]
        self.counts = Counts.of(self.findings)
        self.trails: list[Trail] = []
        under: dict[Trail, list[Finding]] = {}
        for finding in self.findings:
            trail: Trail = ()
            with suppress(OniError):
                trail = _trail(finding.address, source, outline)
            self.trails.append(trail)
            for depth in range(len(trail)):
                under.setdefault(trail[: depth + 1], []).append(finding)
        self.under = {trail: Counts.of(findings) for trail, findings in under.items()}

    @property
    def advice(self) -> str | None:
        """Why much of what is shown looks like garbage."""
        return next((each.message for each in self.findings if each.rule == WRONG_RELEASE), None)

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


def _trail(address: str, source: Source, outline: Outline) -> Trail:
    """A file that cannot be read has a node, though no address reaches into it."""
    try:
        return outline.trail(address)
    except OniError:
        for file in source.oni.files if source.oni else ():
            if file.path_address == address:
                return outline.file_trail(file)
        raise


def _addresses_by_place(source: Source) -> dict[str, str]:
    places = {str(file.path): file.path_address for file in source.oni.files} if source.oni else {}
    if ta := source.ta:
        places |= {copy.place: copy.address for copy in ta.copies([]) if copy.is_listed}
    return places


def _unreadable(error: OniError, places: dict[str, str]) -> Finding:
    address = places.get(str(error).partition(": ")[0], "")
    return Finding(UNREADABLE, Severity.ERROR, address, str(error))
