"""Why a text of a draft cannot be stored as it was written. Lint reports each under its rule."""

from enum import Enum, auto
from typing import NamedTuple

from oni.encoding.releases import Release
from oni.errors import Remedy


class Cause(Enum):
    """The kinds of problem that keep a text from being stored."""

    UNENCODABLE = auto()
    TOO_LONG = auto()
    OUTDATED = auto()
    UNKNOWN_TEXT = auto()
    DUPLICATE = auto()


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


def unencodable(characters: list[str], release: Release, line: int) -> EncodeProblem:
    """Return the problem of characters for which the release has no bytes."""
    more = f", nor {len(characters) - 1} more of its characters" if characters[1:] else ""
    problem = f"{release.encoding.lacks(characters[0])}{more}"
    utf8_has_them = not release.reads_utf8 and max(characters) <= "\u07ff"
    advice = f"replace it, or {Remedy.USE_UTF8}" if utf8_has_them else "replace it"
    return EncodeProblem(Cause.UNENCODABLE, problem, advice, line, "".join(characters))


def too_long(size: int, room: int, line: int) -> EncodeProblem:
    """Return the problem of a text that does not fit its field."""
    problem = f"takes {size:,} bytes, but its field holds {room:,}"
    return EncodeProblem(Cause.TOO_LONG, problem, f"shorten it by {size - room:,}", line)
