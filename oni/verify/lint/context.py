"""What a check is handed besides its subject, and how the checks of one subject are run."""

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import TypeVar, cast

from oni.base.dependencies import LookupKind, Memo, depend_on
from oni.container.instance import Container, FileKind, Instance
from oni.encoding.releases import Release
from oni.errors import BrokenLinkError, OniError, collecting
from oni.query.askers import ReferenceIndex, askers
from oni.source.oni import OniSource
from oni.templates.subtitles import TABLES
from oni.texts import OniText, texts_of
from oni.typeset.state import NoFontError
from oni.verify.lint.findings import Finding, Location, Severity
from oni.verify.lint.registry import NOT_CHECKED, Rule, checks_for
from oni.verify.lint.report import Report

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")

# A location, or what one can be worked out from. Most subjects have no finding, and need none.
Where = Location | Instance | OniText | Container


class CannotCheckError(OniError):
    """A check lacks something that it needs. This becomes a `not-checked` finding."""


class Context:
    """Runs checks, and makes the findings that they yield."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self._rule: Rule = NOT_CHECKED  # of the check that is running
        self._where: Where = Location("")  # of its subject
        self._first_lines: dict[Instance, dict[str, int]] = {}

    def run(self, subject: object, where: Where) -> bool:
        """Run every check that takes this subject, and return whether all of them could."""
        report, self._where = self.report, where
        is_checked = not report.is_full
        for self._rule, _, function in checks_for(type(subject)) if is_checked else ():
            try:
                for finding in function(subject, self):
                    report.add(finding)
                    if report.is_full:
                        return False
            except (CannotCheckError, NoFontError, BrokenLinkError) as reason:
                is_checked = False
                report.add(self.not_checked(str(reason), rules=(self._rule,), at=self._owner()))
            except OniError:
                is_checked = False
                with collecting(report.errors):
                    raise
        return is_checked

    def finding(
        self,
        problem: str,
        advice: str = "",
        *,
        in_po: str = "",
        at: Where | None = None,
        line: int | None = None,
        span: range = range(0),
        severity: Severity | None = None,
        amount: int = 0,
    ) -> Finding:
        """Return a finding of the running check's rule, at its subject unless `at` is given.

        `in_po` replaces the advice for a text of a PO, which cannot change a box or a font.
        """
        location = self.locate(self._where if at is None else at)
        if line:
            location = location._replace(line=line)
        rule, advice = self._rule, in_po if in_po and location.is_in_po else advice
        return Finding(
            rule.name, severity or rule.severity, location, problem, advice, span, amount
        )

    def not_checked(
        self,
        reason: str,
        advice: str = "",
        *,
        rules: tuple[Rule, ...] = (),
        at: Where | None = None,
    ) -> Finding:
        """Return a finding that these rules could not run, or that none could if none is named."""
        location = self.locate(self._where if at is None else at)
        skipped = tuple(rule.name for rule in rules)
        name, severity = NOT_CHECKED.name, NOT_CHECKED.severity
        return Finding(name, severity, location, reason, advice, skipped=skipped)

    def locate(self, where: Where, part: str = "") -> Location:
        """Return the location of a text, a file or an instance, or of a part of an instance."""
        match where:
            case OniText(owner=owner):
                return self._in_instance(owner, where.part, where.line)
            case Instance():
                return self._in_instance(where, part)
            case Container():
                return Location(where.path_address, "", None, where.written_in)
        return where

    def _in_instance(self, owner: Instance, part: str, line: int | None = None) -> Location:
        """Return a location under an instance. In a draft, a page is at its first text's line."""
        file = owner.file
        if typed := file.typed_at(part):
            label = typed.entry.label if typed.line or typed.entry_part is not None else None
            return Location(
                owner.address, part, typed.line, label, owner.name, entry_part=typed.entry_part
            )
        if not line and file.KIND.is_draft and (part or file.KIND is FileKind.XML):
            line = self._first_line(owner, part)
        return Location(owner.address, part, line, file.written_in, owner.name)

    def _first_line(self, owner: Instance, part: str) -> int | None:
        if (lines := self._first_lines.get(owner)) is None:
            lines = self._first_lines[owner] = {}
            for text in texts_of(owner, []):
                steps = text.part.split("/")
                for above in ("/".join(steps[:depth]) for depth in range(len(steps) + 1)):
                    if text.line and text.line <= lines.get(above, text.line):
                        lines[above] = text.line
        return lines.get(part)

    def _owner(self) -> Where:
        """Return what holds the subject. What cannot be checked is said there, and only once."""
        match where := self._where:
            case OniText():
                return where.owner
            case Location():
                return where._replace(part="", line=None)
        return where


class PlatformView:
    """One platform's view of a source under one release, with what all its checks share."""

    def __init__(self, source: OniSource, release: Release) -> None:
        self.source = source
        self.release = release
        self.memo = Memo[Hashable, object]()

    @cached_property
    def has_only_unread_tables(self) -> bool:
        """Whether the user opened only tables that the game never reads, and so means them."""
        return not self.source.levels and all(
            file.KIND is FileKind.SUBTITLES and file.name not in TABLES
            for file in self.source.loose
        )

    @cached_property
    def references(self) -> ReferenceIndex:
        return askers(self.source)

    @cached_property
    def game_references(self) -> ReferenceIndex:
        game = self.source.without_mod
        return askers(game) if game else self.references


class OniContext(Context):
    """The context of a check on Oni's files."""

    def __init__(self, view: PlatformView, report: Report) -> None:
        super().__init__(report)
        self.source = view.source
        self.release = view.release
        self._view = view

    @property
    def references(self) -> ReferenceIndex:
        """What asks for each text. A check that uses this is run again after every save."""
        depend_on(LookupKind.ANYTHING)
        return self._view.references

    @property
    def game_references(self) -> ReferenceIndex:
        """The same for the game without the mod."""
        return self._view.game_references

    def once(self, function: Callable[[OniSource, K], T], key: K) -> T:
        """Return `function(source, key)`, which is worked out once for all the files."""
        return cast(T, self._view.memo.get((function, key), lambda _: function(self.source, key)))
