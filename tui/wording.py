"""Turns of phrase that the commands and the inspector share."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING
from unicodedata import category

from oni.base.spelling import counted

if TYPE_CHECKING:  # the first frame does not wait for lint to load
    from oni.opening.settings import Settings
    from oni.query.coverage import Gaps
    from oni.verify.lint import Report


def some_of(names: Sequence[str], most: int = 5) -> str:
    more = f" and {len(names) - most:,} more" if names[most:] else ""
    return ", ".join(names[:most]) + more


def lint_summary(report: Report, settings: Settings) -> str:
    counts = report.counts
    whole, every = sum(report.texts.values()), counted(len(report.texts), "text")
    read = [every if whole == len(report.texts) else f"{whole:,} of {every}"]
    others = {"script": len(report.scripts), "font": report.fonts}
    if also := [counted(count, thing) for thing, count in others.items() if count]:
        read = [*(read if report.texts else ()), *also]
    found = [counted(counts.errors, "error"), counted(counts.warnings, "warning")]
    found[1] += " (strict)" if settings.strict else ""
    found += [f"{counts.unchecked:,} not checked"] if counts.unchecked else []
    found += [f"{len(set(map(str, report.errors))):,} unreadable"] if report.errors else []
    found += [f"{report.ignored:,} ignored"] if report.ignored else []
    how = f" with {settings.file.name}" if settings.file else ""
    return f"checked {' and '.join(read)}{how}: {', '.join(found)}"


def lacks_in_words(gaps: Gaps) -> str:
    return "; ".join(f"{kind.value} {spelt(found)}" for kind, found in gaps.lacking.items())


def spelt(characters: Iterable[str]) -> str:
    """Return characters with spaces between, and a code for each that would not be seen."""
    return " ".join(
        each if category(each)[0] not in "CMZ" else f"U+{ord(each):04X}" for each in characters
    )
