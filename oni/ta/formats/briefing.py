"""Briefings: a paragraph a line, in which `&` and a code open a coloured run, and `&` closes it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from oni.base import limits
from oni.ta.formats.plain_text import plain_text

CODES = b"RYG"  # red, yellow and green; any other code acts as R
END = 0xFF  # this byte ends the text, here and in message boxes
BOX_WIDTH = 360
_RUN = re.compile(rb"&(?P<code>.?)(?P<words>[^&]*)(?P<close>&?)", re.DOTALL)
# An `&` that means "and", as in "this & that" or "R&D".
_MEANS_AND = re.compile(rb"(?<= )&(?= )|(?<=[A-Z])&(?=[A-Z])")


class Paragraph(NamedTuple):
    """One line of a briefing's file, which the game wraps."""

    line: int
    data: bytes  # without its line end
    offset: int  # in the file
    colours: bytes  # for each byte: 0 if it is not drawn, else a space or the code of its run


class ColourRun(NamedTuple):
    """The `&` that opens a coloured run, or a stray `&` inside one."""

    start: int  # of its `&`, in the file
    code: bytes
    is_closed: bool
    is_inside: bool = False  # a stray `&` within a run, which was meant to be shown


class Briefing(NamedTuple):
    """A mission's briefing: its bytes and its paragraphs."""

    data: bytes
    paragraphs: list[Paragraph]  # without the blank ones

    @classmethod
    def of(cls, data: bytes, place: str) -> "Briefing":
        data = plain_text(data, place)
        limits.SOURCE_LINES.check(data.count(b"\n"), place)
        limits.COLOUR_MARKS.check(data.count(b"&"), place)
        colours, paragraphs, offset = colours_of(data), [], 0
        for number, line in enumerate(data.split(b"\n"), 1):
            limits.SOURCE_LINE.check(len(line), place, number)
            if line.strip():
                words = line.removesuffix(b"\r")
                own = colours[offset : offset + len(words)]
                paragraphs.append(Paragraph(number, words, offset, own))
            offset += len(line) + 1
        return cls(data, paragraphs)

    def meant_runs(self) -> Iterator[ColourRun]:
        """Yield the runs as their author meant them, so that one forgotten `&` is one problem.

        The game instead takes the next run's opening `&` as the closing one, and so gets every
        later run wrong.
        """
        marks = [found.start() for found in re.finditer(b"&", self.data)]
        codes = [self.data[at + 1 : at + 2] for at in marks]
        opens = [bool(code) and code in CODES for code in codes]
        means_and = [bool(_MEANS_AND.match(self.data, at)) for at in marks]
        index = 0
        while index < len(marks):
            end = index + 1
            while opens[index] and end < len(marks) and means_and[end] and not opens[end]:
                end += 1
            if opens[end : end + 1] != [False]:  # no closing `&` follows, so the next one closes
                end = index + 1
            following = opens[end : end + 2]
            is_next_run = following == [True, False] or (means_and[index] and not opens[index])
            is_closed = bool(following) and not (following[0] and is_next_run)
            yield ColourRun(marks[index], codes[index], is_closed)
            yield from (ColourRun(at, b"", True, is_inside=True) for at in marks[index + 1 : end])
            index = end + is_closed


def colours_of(data: bytes) -> bytes:
    """Return the colour that the game gives each byte, in the form of `Paragraph.colours`."""
    colours = bytearray(b" " * len(data))
    for run in _RUN.finditer(data):
        code = run["code"] if run["code"] in CODES else CODES[:1]
        colours[run.start() : run.end()] = bytes(len(run[0]))
        colours[run.start("words") : run.end("words")] = code * len(run["words"])
    return bytes(colours)
