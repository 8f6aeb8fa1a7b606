"""Text layout as the game's FormatString does it: from bytes to lines of runs of one colour."""

import re
from collections.abc import Sequence, Set
from enum import Enum, StrEnum
from functools import lru_cache
from typing import NamedTuple

from oni.encoding.releases import DEFAULT_RELEASE, Characters, Release
from oni.fonts.model import Font

CODE_NAMES = {
    name[0]: name for name in ("blue", "cyan", "green", "lilac", "orange", "red", "umber", "yellow")
}
CODE_LETTERS = "".join(CODE_NAMES)
MAX_RUNS = 24  # unconfirmed: one source says 24 and another stops at 23
MAX_RUN_CHARACTERS = 255
# Each letter sets the colour, and a dot or any other character closes the code.
CODE = re.compile(rb"\[(?P<letters>[%s]*)(?P<dot>\.?)|\]" % CODE_LETTERS.encode())


class Align(StrEnum):
    """The horizontal alignment of lines in their box."""

    LEFT = "left"
    CENTER = "center"
    RIGHT = "right"

    def start(self, box_width: int, width: int) -> int:
        """Return the x at which a line of this width starts."""
        spare = box_width - width
        return 0 if self is Align.LEFT else spare if self is Align.RIGHT else spare >> 1


class Break(Enum):
    """Why a line ends."""

    NONE = ""
    WORD = "next word does not fit"
    COLOUR = "next run does not fit"
    MID_WORD = "word cut: wider than the box"
    TOO_WIDE = "one character is wider than the box"
    RUN_LENGTH = f"run reached {MAX_RUN_CHARACTERS} characters"
    RUN_LIMIT = f"limit of {MAX_RUNS} runs: the rest is lost"


class Stretch(NamedTuple):
    """The drawn characters between two colour codes, with their colour letter."""

    characters: Characters
    code: str | None


class Run(NamedTuple):
    """Characters of one colour on one line, which the game draws together."""

    line: int
    x: int
    width: int
    characters: Characters
    code: str | None  # its colour letter

    @property
    def offset(self) -> int:
        return self.characters.offsets[0]

    @property
    def length(self) -> int:
        return self.characters.offsets[-1] - self.offset


class Line(NamedTuple):
    """One line of a layout, with the reason why it ends."""

    runs: list[Run]
    width: int
    reason: Break


class Layout(NamedTuple):
    """A string broken into lines for one font and one width of box."""

    data: bytes
    font: Font
    width: int  # of the box
    lines: list[Line]
    lost_from: int | None  # offset of the first character past the run limit

    @property
    def runs(self) -> list[Run]:
        return [run for line in self.lines for run in line.runs]

    @property
    def height(self) -> int:
        return len(self.lines) * self.font.line_height

    def bytes_of(self, run: Run) -> bytes:
        return self.data[run.offset : run.offset + run.length]

    def centred_top(self, box_height: int) -> int:
        """Return the y of the first line's top if the text is centred in a box's height."""
        return (box_height - self.height) >> 1


def measure(data: bytes, font: Font, release: Release = DEFAULT_RELEASE) -> tuple[int, int]:
    """Return a string's width and height as the game measures them.

    Colour codes count as text, and the width wraps at 16 bits.
    """
    width = font.width(release.characters(data).codes)
    return signed_16(width), font.line_height


def signed_16(width: int) -> int:
    return (width + 0x8000) % 0x10000 - 0x8000


def code_letters(characters: Characters) -> bytes:
    """Return one byte for each character, to search for colour codes in.

    This keeps the second byte of a two-byte character from being taken for a bracket.
    """
    codes = characters.codes
    return codes if isinstance(codes, bytes) else bytes(min(code, 0xFF) for code in codes)


@lru_cache(maxsize=256)
def stretches(data: bytes, release: Release) -> tuple[Stretch, ...]:
    """Return what is left to draw once the colour codes are taken out, split at those codes."""
    characters = release.characters(data)
    found, start, code = [], 0, None
    for match in CODE.finditer(code_letters(characters)):
        if start < match.start():
            found.append(Stretch(characters[start : match.start()], code))
        if match["letters"]:
            code = chr(match["letters"][-1])
        elif match[0] == b"]":
            code = None
        start = match.end()
    if start < len(characters):
        found.append(Stretch(characters[start:] if start else characters, code))
    return tuple(found)


@lru_cache(maxsize=8)
def _codes(data: bytes, release: Release) -> frozenset[int]:
    return frozenset(release.characters(data).codes)


def lay_out(
    data: bytes,
    font: Font,
    width: int,
    *,
    breaking: bytes = b" ",
    align: Align = Align.LEFT,
    single_line: bool = False,
    release: Release = DEFAULT_RELEASE,
) -> Layout:
    """Break a string into lines as the game does. Pass `Family.breaking` as `breaking`."""
    breakers = _codes(breaking, release)
    lines: list[Line] = []
    runs: list[Run] = []  # of the line that is being filled
    used = count = 0

    def end_line(reason: Break) -> None:
        nonlocal runs, used
        if runs:
            start = align.start(width, used)
            placed = [run._replace(x=run.x + start) for run in runs] if start else runs
            lines.append(Line(placed, used, reason))
        runs, used = [], 0

    for characters, code in stretches(data, release):
        at = 0
        while rest := characters.codes[at : at + MAX_RUN_CHARACTERS + 1]:
            if count == MAX_RUNS:
                end_line(Break.RUN_LIMIT)
                lines[-1] = lines[-1]._replace(reason=Break.RUN_LIMIT)
                return Layout(data, font, width, lines, characters.offsets[at])
            if single_line:
                taken, reason = MAX_RUN_CHARACTERS, Break.NONE
                run_width = font.width(rest[:taken])
            else:
                taken, run_width, reason = _take(rest, font, width - used, breakers, bool(runs))
            if taken:
                runs.append(Run(len(lines), used, run_width, characters[at : at + taken], code))
                used, count, at = used + run_width, count + 1, at + taken
            if reason is not Break.NONE:
                end_line(reason)
    end_line(Break.NONE)
    return Layout(data, font, width, lines, None)


def _take(
    codes: Sequence[int], font: Font, room: int, breakers: Set[int], line_has_run: bool
) -> tuple[int, int, Break]:
    """Return how many characters the next run takes, their width, and why the line ends, if so.

    `codes` must have at most one more than a run can take.
    """
    widths, width = [0], 0  # of each number of characters, up to the first that does not fit
    for glyph in map(font.glyphs.get, codes):
        if glyph:
            width += glyph.advance
        widths.append(width)
        if width > room:
            break
    if width <= room and len(codes) <= MAX_RUN_CHARACTERS:
        return len(codes), width, Break.NONE
    taken = fitting = len(widths) - 2
    while taken and codes[taken - 1] not in breakers:
        taken -= 1
    if taken:
        reason = Break.WORD
    elif line_has_run:
        reason = Break.COLOUR
    else:
        taken, reason = (fitting, Break.MID_WORD) if fitting else (1, Break.TOO_WIDE)
    return taken, widths[taken], reason if width > room else Break.RUN_LENGTH
