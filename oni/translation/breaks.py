"""From the text of a PO's entry to the strings that it is stored as, page by page."""

import re

from oni.base import limits
from oni.drafts.problems import Cause, EncodeProblem, too_long, unencodable, unusable
from oni.encoding.releases import Release
from oni.templates.pages import Console
from oni.texts import OniText

NEW_STRING, NEW_PAGE = "\n", "\f"
_LINE_END = re.compile(r"\r\n?")

# The strings that stay on the original's page, and then those of each new page.
Pages = tuple[tuple[bytes, ...], ...]


def breaks_in(original: OniText) -> str:
    """Return those of `NEW_STRING` and `NEW_PAGE` that work in a text's translation."""
    is_on_page = original.position is not None
    return NEW_STRING * is_on_page + NEW_PAGE * (original.owner.tag == Console.TAG)


def pages_of(text: str, original: OniText, release: Release, line: int) -> Pages | EncodeProblem:
    """Return a translation encoded and divided at its breaks, or why it cannot be stored.

    A page's string may still be too long for its field, since splitting it takes the fonts.
    """
    encoding, text = release.encoding, _LINE_END.sub(NEW_STRING, text) if "\r" in text else text
    if problem := unusable(text, line) or _misplaced_break(text, original, line):
        return problem
    data, rejected = encoding.type(text)
    if rejected:
        return unencodable(encoding.lacking(text), release, line)._replace(unstored=text)
    if b"\0" in data:
        return EncodeProblem(Cause.UNENCODABLE, "holds a NUL, which ends a text", "remove it", line)
    room = original.capacity - 1 if original.capacity and not original.position else None
    if len(data) > (room := room or limits.STRING_BYTES) and data != original.data:
        return too_long(text, len(data), room, release, line)._replace(unstored=text)
    if NEW_STRING not in text and NEW_PAGE not in text:
        return ((data,),)
    # An empty string takes no room, so a blank line needs a space.
    blank = encoding.encode("\u3000" if release.has_only_pairs else " ")
    pages = tuple(
        tuple(encoding.type(string).data or blank for string in page.split(NEW_STRING) if page)
        for page in text.split(NEW_PAGE)
    )
    return pages if any(pages) else ((blank,), *pages[1:])


def _misplaced_break(text: str, original: OniText, line: int) -> EncodeProblem | None:
    if not (count := text.count(NEW_STRING) + text.count(NEW_PAGE)):
        return None
    allowed = breaks_in(original)
    if NEW_PAGE in text and NEW_PAGE not in allowed:
        problem, advice = r"\f starts a new page, which works only in a console", "remove it"
    elif NEW_STRING not in allowed:
        pages = "a console, an objective or the pause screen"
        problem = rf"\n starts a new string, which works only on a page of {pages}"
        advice = "write a space"
    elif count > limits.STRING_BREAKS:
        problem = f"has {count:,} breaks, which is past the limit of {limits.STRING_BREAKS}"
        return EncodeProblem(Cause.TOO_LONG, problem, "remove some", line, text)
    else:
        return None
    return EncodeProblem(Cause.MISPLACED_BREAK, problem, advice, line, text)
