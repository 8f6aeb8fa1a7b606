"""What is wrong, where, and what to do. `engine` runs the checks that `rules/` declares."""

from oni.verify.lint import rules  # noqa: F401, importing it declares the rules
from oni.verify.lint.engine import lint, lint_typed
from oni.verify.lint.findings import Counts, Finding, Location, Severity
from oni.verify.lint.incremental import LintCache
from oni.verify.lint.registry import RULES, Rule
from oni.verify.lint.report import Report

__all__ = [
    "RULES",
    "Counts",
    "Finding",
    "LintCache",
    "Location",
    "Report",
    "Rule",
    "Severity",
    "lint",
    "lint_typed",
]
