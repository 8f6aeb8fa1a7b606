"""Lint's findings as lines: for people, for editors, and for GitHub's workflows."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from oni.errors import OniError
from oni.opening import Source
from oni.verify.lint import Finding, Report, Severity
from oni.verify.lint.on_disk import DiskPlaces
from oni.verify.lint.unreadable import UNREADABLE
from tui.cli.output import say
from tui.remedies import with_flags

_ALIKE_SHOWN = 3
_LINE_IN_ERROR = re.compile(r"line (\d+)\b")
_GITHUB_MESSAGE = {ord(each): f"%{ord(each):02X}" for each in "%\r\n"}
_GITHUB_PROPERTY = {ord(each): f"%{ord(each):02X}" for each in "%\r\n:,"}


def print_findings(findings: list[Finding]) -> None:
    """Print findings. What was not checked comes last, and is cut short if it repeats."""
    alike: dict[str, list[Finding]] = {}
    for finding in findings:
        if finding.is_unchecked:
            alike.setdefault(finding.explanation, []).append(finding)
        else:
            say(with_flags(str(finding)))
    for group in alike.values():
        more = f" (likewise {len(group) - 1:,} more)" if group[_ALIKE_SHOWN:] else ""
        for finding in group[:1] if more else group:
            say(with_flags(str(finding)) + more)


def record_of(finding: Finding) -> dict[str, object]:
    """Return a finding as the JSON has it."""
    record: dict[str, object] = {"rule": finding.rule, "severity": finding.severity}
    record |= {"address": finding.cited_address, "message": with_flags(finding.message)}
    return record | {
        key: value for key in ("file", "line", "platform") if (value := getattr(finding, key))
    }


class Diagnostic(NamedTuple):
    """A finding or an unreadable file, as another program wants it."""

    path: str
    line: int | None
    severity: Severity
    message: str
    rule: str


def diagnostics(report: Report, source: Source) -> Iterator[Diagnostic]:
    """Yield what could not be read, and then each finding."""
    yield from (of_error(error, str(source.path)) for error in report.errors)
    places = DiskPlaces(source)
    for finding in report.findings:
        path, line = places.of(finding)
        # The line is told in words only where it is not the file's own, as in a zip.
        words = (
            finding._replace(location=finding.location._replace(line=None)) if line else finding
        ).message
        message = f"{finding.cited_address}: {with_flags(words)}"
        yield Diagnostic(_from_here(path), line, finding.severity, message, finding.rule)


def of_error(error: OniError, fallback: str) -> Diagnostic:
    """Return an error as a diagnostic: at its file if that is on disk, or else at `fallback`."""
    if not os.path.isfile(error.place):
        return Diagnostic(
            _from_here(fallback), None, Severity.ERROR, with_flags(str(error)), UNREADABLE
        )
    line = int(found[1]) if (found := _LINE_IN_ERROR.match(error.problem)) else None
    return Diagnostic(
        _from_here(error.place), line, Severity.ERROR, with_flags(error.problem), UNREADABLE
    )


def _from_here(path: str) -> str:
    """Return a path as relative to the current folder, if it lies in that."""
    with suppress(ValueError):  # it is on another drive
        if not (relative := os.path.relpath(path)).startswith(os.pardir + os.sep):
            return relative
    return path


def _gnu_line(found: Diagnostic) -> str:
    line = f":{found.line}" if found.line else ""
    return f"{found.path}{line}: {found.severity}: {found.message} [{found.rule}]"


def _github_line(found: Diagnostic) -> str:
    properties = {"file": found.path.replace(os.sep, "/"), "line": found.line, "title": found.rule}
    given = (f"{key}={str(x).translate(_GITHUB_PROPERTY)}" for key, x in properties.items() if x)
    return f"::{found.severity} {','.join(given)}::{found.message.translate(_GITHUB_MESSAGE)}"


FORMATS: dict[str, Callable[[Diagnostic], str]] = {"gnu": _gnu_line, "github": _github_line}
