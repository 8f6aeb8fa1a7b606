"""Rules for the files that people edit: PO, XML and subtitle sources."""

from collections.abc import Iterator, Mapping

from oni.container.instance import Container
from oni.drafts.draft import Draft
from oni.drafts.problems import Cause, EncodeProblem
from oni.errors import Remedy
from oni.templates.fonts import Language
from oni.verify.lint.context import CannotCheckError, Context, OniContext
from oni.verify.lint.findings import ERROR, WARNING, Finding
from oni.verify.lint.registry import Rule, Topic, check
from oni.verify.lint.rules.keys import EMPTY_KEY
from oni.verify.lint.subjects import SourceLines

UNENCODABLE = Rule(
    "unencodable",
    ERROR,
    Topic.DRAFTS,
    summary="A character that the release has no byte for",
    why="The text cannot be stored as it was written.",
    keeps_severity_if_unseen=True,
)
TOO_LONG = Rule(
    "too-long",
    ERROR,
    Topic.DRAFTS,
    summary="A text that its field cannot hold",
    why="Most texts lie in fields of a fixed size, so the end of this one would be lost."
    " In a PO, a page's string is split instead, if its box and font are known.",
    keeps_severity_if_unseen=True,
)
RIGHT_TO_LEFT = Rule(
    "right-to-left",
    ERROR,
    Topic.DRAFTS,
    summary="Hebrew, Arabic or another script that is written from right to left",
    why="The game draws from left to right only, so every word would be backwards.",
    keeps_severity_if_unseen=True,
)
MERGE_CONFLICT = Rule(
    "merge-conflict",
    ERROR,
    Topic.DRAFTS,
    summary="A text with the marks that `msgcat` or git leave between two versions",
    why="The player would get both versions, and the marks.",
    keeps_severity_if_unseen=True,
)
MISPLACED_BREAK = Rule(
    "misplaced-break",
    ERROR,
    Topic.DRAFTS,
    summary="In a PO, `\\n` anywhere but in a page's string, or `\\f` outside a console",
    why="The game knows no line break. Only a page has strings to add one to, and only a console"
    " can be given another page.",
    keeps_severity_if_unseen=True,
)
NOTHING_APPLIES = Rule(
    "nothing-applies",
    ERROR,
    Topic.DRAFTS,
    summary="A PO whose translations are all `outdated` or `unknown-text`",
    why="It was probably made from another game or mod, and the player gets none of it.",
)
DUPLICATE_TEXT = Rule(
    "duplicate-text",
    ERROR,
    Topic.DRAFTS,
    summary="Two PO entries that translate one text in different words",
    why="Only the first is applied.",
)
OUTDATED = Rule(
    "outdated",
    WARNING,
    Topic.DRAFTS,
    summary="A PO entry whose `msgid` is no longer the game's text",
    why="It may translate something else now, so it is not applied.",
)
UNKNOWN_TEXT = Rule(
    "unknown-text",
    WARNING,
    Topic.DRAFTS,
    summary="A PO entry for an address at which the game draws no text",
    why="There is nothing to apply it to.",
)
BAD_LINE = Rule(
    "bad-line",
    ERROR,
    Topic.DRAFTS,
    summary="A blank line, or one with no `=`, in a subtitle source",
    why="OniSplit hangs on it. It is a warning for a last line with no line end,"
    " on which OniSplit does not hang.",
)
LOST_SPACE = Rule(
    "lost-space",
    WARNING,
    Topic.DRAFTS,
    summary="A language string of one space, in XML",
    why="OniSplit stores it as empty, and lines then break in mid-word.",
)

_RULE_FOR = {
    Cause.UNENCODABLE: UNENCODABLE,
    Cause.RIGHT_TO_LEFT: RIGHT_TO_LEFT,
    Cause.MERGE_CONFLICT: MERGE_CONFLICT,
    Cause.MISPLACED_BREAK: MISPLACED_BREAK,
    Cause.NOTHING_APPLIES: NOTHING_APPLIES,
    Cause.TOO_LONG: TOO_LONG,
    Cause.DUPLICATE: DUPLICATE_TEXT,
    Cause.OUTDATED: OUTDATED,
    Cause.UNKNOWN_TEXT: UNKNOWN_TEXT,
}


def _check_cause(cause: Cause, rule: Rule) -> None:
    @check(rule)
    def text_is_stored(found: EncodeProblem, context: Context) -> Iterator[Finding]:
        if found.cause is cause:
            yield context.finding(found.problem, found.advice)


for _cause, _rule in _RULE_FOR.items():
    _check_cause(_cause, _rule)


@check(BAD_LINE)
def lines_are_entries(source: SourceLines, context: OniContext) -> Iterator[Finding]:
    if not (file := source.file).lines:
        raise CannotCheckError("the file is empty; write key=text on each line")
    for number, text, is_ended in (line for line in file.lines if b"=" not in line.text):
        what, advice = "blank", "delete it"
        if text.strip():
            what = f"'{context.release.encoding.show(text[:30])}' has no ="
            advice = "write key=text, or join it to the line above"
        if not file.release:
            result = "hangs on such a line" if is_ended else "would hang if the line were ended"
            severity = ERROR if is_ended else WARNING
            yield context.finding(
                f"{what}, and OniSplit {result}", advice, line=number, severity=severity
            )
        elif text.strip():  # `build` stores the file, and passes over such a line
            yield context.finding(f"{what}, so it is part of no entry", advice, line=number)


@check(EMPTY_KEY)
def lines_have_keys(source: SourceLines, context: OniContext) -> Iterator[Finding]:
    for number, text, _ in (line for line in source.file.lines if line.text.startswith(b"=")):
        problem, advice = "has no key, so OniSplit drops it", "give it its key back"
        yield context.finding(problem, advice, line=number, severity=ERROR if text[1:] else WARNING)


@check(LOST_SPACE)
def language_keeps_its_spaces(language: Language, context: OniContext) -> Iterator[Finding]:
    """Check a language only, since a page's string that is lost so is an `empty-string`."""
    for line, element in lost_spaces(language.origin.file).items():
        yield context.finding(*explain_lost_space(element), line=line)


def lost_spaces(file: Container) -> Mapping[int, str]:
    """Return by line the XML elements of only spaces, which OniSplit stores as empty."""
    return file.compiled.lost_spaces if isinstance(file, Draft) else {}


def explain_lost_space(element: str) -> tuple[str, str]:
    """Return the problem of such an element, and the advice."""
    advice = f'write <{element} xml:space="preserve"> </{element}>, or {Remedy.BUILD}'
    return "OniSplit stores white space alone as an empty text", advice
