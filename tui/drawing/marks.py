"""The marks of faults, which mean the same wherever they stand."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tui.drawing.rows import Row, Span

if TYPE_CHECKING:
    from oni.verify.lint import Counts, Finding

_MARKS: tuple[Span, ...] = ("✗", "error"), ("!", "warning"), ("?", "accent")


def mark_of(finding: Finding) -> Span:
    sign, ink = _MARKS[2 if finding.is_unchecked else finding.severity != "error"]
    return f"{sign} ", ink


def counts_row(counts: Counts | None, between: str = "") -> Row:
    shown = (zip(_MARKS, counts, strict=True)) if counts else ()
    return [(f" {sign}{between}{count:,}", ink) for (sign, ink), count in shown if count]
