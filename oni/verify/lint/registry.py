"""The one list of rules, and of the checks that find what each rule is about.

A check is a function of a subject and a context. It is called with every subject of the type
that its first parameter is annotated with, so declaring it is all that it takes to have it run.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar

from oni.verify.lint.findings import NOT_CHECKED_NAME, WARNING, Finding, Severity

CheckFunction = Callable[[Any, Any], Iterator[Finding]]
F = TypeVar("F", bound=CheckFunction)


class Topic(StrEnum):
    """The headings under which the rules are listed."""

    FIT = "Fit"
    CHARACTERS = "Characters and encodings"
    STRINGS = "Strings and colours"
    KEYS = "Keys and missing texts"
    FONTS = "Fonts"
    FILES = "Files and links"
    DRAFTS = "Drafts"
    TOTAL_ANNIHILATION = "Total Annihilation"


@dataclass(frozen=True)
class Rule:
    """One kind of problem. Making a rule adds it to `RULES`."""

    name: str
    severity: Severity  # the usual one; a check may override it
    topic: Topic
    summary: str  # what it finds
    why: str  # what the player loses, and where the severity differs
    keeps_severity_if_unseen: bool = False  # else it is only a warning where no player may look

    def __post_init__(self) -> None:
        if RULES.setdefault(self.name, self) is not self:
            raise ValueError(f"the rule {self.name} is declared twice")


class Check(NamedTuple):
    """A function that finds one rule's problems in subjects of one type."""

    rule: Rule
    subject: type
    function: CheckFunction


RULES: dict[str, Rule] = {}
_CHECKS: list[Check] = []
_checks_by_subject: dict[type, list[Check]] = {}

NOT_CHECKED = Rule(
    NOT_CHECKED_NAME,
    WARNING,
    Topic.FILES,
    summary="Whatever kept a rule from running",
    why="A clean result must mean that everything was checked."
    " If there is no error but something was not checked, the exit status is 3.",
)


def rules_by_topic() -> dict[Topic, list[Rule]]:
    """Return the rules of each topic, with the errors first and otherwise by name."""
    ordered = sorted(RULES.values(), key=lambda rule: (rule.severity is WARNING, rule.name))
    return {topic: [rule for rule in ordered if rule.topic is topic] for topic in Topic}


def check(rule: Rule) -> Callable[[F], F]:
    """Declare a function as a check of this rule."""

    def declare(function: F) -> F:
        _CHECKS.append(Check(rule, next(iter(function.__annotations__.values())), function))
        _checks_by_subject.clear()
        return function

    return declare


def checks_for(subject: type) -> list[Check]:
    """Return the checks that take this type, by their modules' names and then as declared."""
    if (checks := _checks_by_subject.get(subject)) is None:
        found = (each for each in _CHECKS if issubclass(subject, each.subject))
        checks = _checks_by_subject[subject] = sorted(found, key=lambda x: x.function.__module__)
    return checks
