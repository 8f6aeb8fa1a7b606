"""Rules for the files that people edit, and the file and line of each finding in one."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from oni.base.address import is_under, path_segments
from oni.base.trees import Entry
from oni.container.instance import Container, Instance
from oni.drafts.draft import TOO_LONG, UNENCODABLE, Draft, EncodeProblem
from oni.drafts.xml import XmlSource
from oni.errors import OniError, Remedy
from oni.source.oni import OniSource
from oni.templates.fonts import Language
from oni.texts import OniText, all_texts, texts_of
from oni.translation.applying import DUPLICATE, OUTDATED, UNKNOWN_TEXT
from oni.translation.drafting import translation_of
from oni.verify.lint.rules import ERROR, WARNING, Fault, Finding, Report, Rules

SLIP_RULES = {
    UNENCODABLE: ERROR,
    TOO_LONG: ERROR,
    DUPLICATE: ERROR,
    OUTDATED: WARNING,
    UNKNOWN_TEXT: WARNING,
}
_OF_HIGH_BYTES = "swallowed-character", "utf8-text"
_KEEP_SPACE = 'write <{0} xml:space="preserve"> </{0}>, or ' + Remedy.BUILD


class Drafts(NamedTuple):
    files: Sequence[Draft]
    encode_problems: list[tuple[Entry, EncodeProblem]]


RULES = Rules[Drafts]()


def _slips(rule: str, drafts: Drafts) -> Iterator[Fault]:
    addresses: dict[tuple[Entry, int | None], str] = {}
    encode_problems = [(entry, slip) for entry, slip in drafts.encode_problems if slip.rule == rule]
    unplaced = {entry for entry, slip in encode_problems if not slip.address}
    for file in (each for each in drafts.files if each.entry in unplaced):
        addresses |= {(file.entry, text.line): text.address for text in all_texts([file], [])}
    for entry, slip in encode_problems:
        address = slip.address or addresses.get((entry, slip.line), path_segments(entry.label))
        yield Fault(slip.problem, address=address, line=slip.line)


for _rule, _severity in SLIP_RULES.items():
    RULES.rule(_rule, _severity)(partial(_slips, _rule))


@RULES.rule("lost-space", WARNING)
def lost_space(drafts: Drafts) -> Iterator[Fault]:
    """A page's string is left to `empty-string`."""
    for file in drafts.files:
        with suppress(OniError):
            if isinstance(file, XmlSource) and file.name.startswith(Language.TAG):
                for line, element in file.lost_spaces.items():
                    yield Fault(_lost(element), address=file.main.address, line=line)


def _lost(element: str) -> str:
    return f"OniSplit stores white space alone as an empty text; {_KEEP_SPACE.format(element)}"


def lint_drafts(
    source: OniSource, files: Sequence[Container], levels: Sequence[int], report: Report
) -> None:
    """Last of all, since it gives every finding in a draft its file and line."""
    translation = translation_of(source)
    drafts, known = [file for file in files if isinstance(file, Draft)], len(report.findings)
    if translation or drafts:
        wanted = tuple(f"level{level}/" for level in levels) or ""
        encode_problems = [
            x
            for x in source.encode_problems(drafts)
            if not x[1].address or x[1].address.startswith(wanted)
        ]
        RULES.run(Drafts(drafts, encode_problems), "", report)
        report.findings = _with_lines(source, report.findings)
    if translation:
        report.errors += translation.originals.errors
        label = translation.entry.label
        report.findings[known:] = (
            x._replace(file=x.file or label) for x in report.findings[known:]
        )


def _with_lines(source: OniSource, findings: list[Finding]) -> list[Finding]:
    """A finding for a page is at the line of its first text."""
    texts: dict[Instance, list[OniText]] = {}

    def placed(finding: Finding) -> Finding:
        with suppress(OniError):
            owner, parts = source.locate(finding.address)
            if isinstance(file := owner.file, Draft) and not finding.file:
                if not finding.line and (parts or isinstance(file, XmlSource)):
                    own = texts.get(owner) or texts.setdefault(owner, texts_of(owner, []))
                    lines = (x.line for x in own if is_under(x.address, finding.address))
                    finding = finding._replace(line=min(filter(None, lines), default=None))
                return _with_trap(finding, file)._replace(file=file.written_in)
        return finding

    return list(map(placed, findings))


def _with_trap(finding: Finding, file: Draft) -> Finding:
    """Where the bytes are not the author's doing, the usual advice cannot be followed."""
    if (
        file.release
        and file.release.name == "us"
        and finding.rule in _OF_HIGH_BYTES
        and file.written
    ):
        problem = f"the US release draws only ASCII; {Remedy.NAME_RELEASE} if it is Europe's"
        return finding._replace(problem=f"{problem}, or {Remedy.USE_UTF8}")
    if isinstance(file, XmlSource) and not file.release:
        what = finding.problem.rpartition("; ")[0]
        if finding.rule == "utf8-text":
            trap = "OniSplit stores UTF-8, whatever encoding the XML declares"
            return finding._replace(problem=f"{what}; {trap}, so {Remedy.BUILD}")
        if finding.rule == "empty-string" and (element := file.lost_spaces.get(finding.line or 0)):
            return finding._replace(problem=f"{what}, and {_lost(element)}")
    return finding
