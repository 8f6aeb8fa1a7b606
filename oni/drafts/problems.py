"""Why a text of a draft cannot be stored as it was written. Lint reports each under its rule."""

import re
from bisect import bisect_right
from enum import Enum, auto
from typing import NamedTuple
from unicodedata import bidirectional, combining

from oni.base.spelling import counted
from oni.encoding.code_pages import ascii_advice, quoted
from oni.encoding.releases import RELEASES, Release
from oni.errors import Remedy

# What gettext's msgcat and git put between two versions of a text.
CONFLICT_MARK = re.compile(r"#-#-#-#-#|<{7} |>{7} ")
_MOST_NAMED = 12


class Cause(Enum):
    """The kinds of problem that keep a text from being stored."""

    UNENCODABLE = auto()
    RIGHT_TO_LEFT = auto()
    MERGE_CONFLICT = auto()
    MISPLACED_BREAK = auto()
    TOO_LONG = auto()
    OUTDATED = auto()
    UNKNOWN_TEXT = auto()
    DUPLICATE = auto()
    NOTHING_APPLIES = auto()


class EncodeProblem(NamedTuple):
    """A text on one line of a draft that is not stored as it was written."""

    cause: Cause
    problem: str
    advice: str
    line: int
    unstored: str = ""  # what was typed, and is not in the bytes
    address: str | None = None  # of a PO's entry; in any other draft the line tells the text

    def __str__(self) -> str:
        return f"{self.problem}; {self.advice}"


def unusable(text: str, line: int) -> EncodeProblem | None:
    """Return the problem of a text that would be wrong in every release, if it has one."""
    if mark := CONFLICT_MARK.search(text):
        problem = f"holds the mark '{mark[0].strip()}' of a merge that was not finished"
        return EncodeProblem(Cause.MERGE_CONFLICT, problem, "keep one version of the text", line)
    if not text.isascii() and (
        letters := [x for x in set(text) if bidirectional(x) in ("R", "AL")]
    ):
        first = quoted(min(letters, key=text.index))
        problem = (
            f"{first} is written from right to left, but the game draws from left to right only"
        )
        return EncodeProblem(Cause.RIGHT_TO_LEFT, problem, "use another script", line)
    return None


def unencodable(characters: list[str], release: Release, line: int) -> EncodeProblem:
    """Return the problem of characters for which the release has no bytes."""
    first, *others = characters
    problem = release.encoding.lacks(first)
    if others:
        problem += f", nor has {', '.join(map(quoted, others[:_MOST_NAMED]))}"
        problem += f" or {len(others) - _MOST_NAMED} more" if others[_MOST_NAMED:] else ""
    if hopeless := next(filter(_is_in_no_release, characters[:_MOST_NAMED]), None):
        what = "this letter" if hopeless == first else quoted(hopeless)
        problem += f", and no release can draw {what}"
    advice = ascii_advice(characters) or "replace it"
    if not release.reads_utf8 and max(characters) <= "\u07ff" and not hopeless:
        advice += f", or {Remedy.USE_UTF8}"
    return EncodeProblem(Cause.UNENCODABLE, problem, advice, line, "".join(characters))


def _is_in_no_release(character: str) -> bool:
    is_lacking = all(each.encoding.lacking(character) for each in RELEASES.values())
    return is_lacking and (character.isalpha() or bool(combining(character)))


def too_long(text: str, size: int, room: int, release: Release | None, line: int) -> EncodeProblem:
    """Return the problem of a text of `size` bytes. With no release it is stored as UTF-8."""

    def size_of_start(length: int) -> int:
        start = text[:length]
        return len(release.encoding.type(start).data if release else start.encode())

    excess = max(1, len(text) - bisect_right(range(1, len(text) + 1), room, key=size_of_start))
    problem = f"takes {size:,} bytes ({len(text):,} characters), but its field holds {room:,}"
    advice = f"shorten it by {counted(size - room, 'byte')} ({counted(excess, 'character')})"
    return EncodeProblem(Cause.TOO_LONG, problem, advice, line)
