"""Briefings: a paragraph a line, in which `&` and a code open a coloured run, and `&` closes it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from oni.base import limits
from oni.ta.formats.plain_text import plain_text

CODES = b"RYG"  # any other acts as the first
END = 0xFF  # ends the text, in message boxes too
BOX_WIDTH = 360
_RUN = re.compile(rb"&(?P<code>.?)(?P<words>[^&]*)(?P<close>&?)", re.DOTALL)
_AS_A_WORD = re.compile(rb"(?<= )&(?= )|(?<=[A-Z])&(?=[A-Z])")


class Paragraph(NamedTuple):
    line: int
    data: bytes  # without its line end
    offset: int  # in the file
    colours: bytes  # for each byte: 0 if it is not drawn, else a space or the code of its run


class ColourRun(NamedTuple):
    start: int  # of its `&`, in the file
    code: bytes
    is_closed: bool
    is_inside: bool = False  # a stray `&` within a run, which was meant to be shown


class Briefing(NamedTuple):
    data: bytes
    paragraphs: list[Paragraph]  # but for the blank ones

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
        """The runs as their author saw them, so that one forgotten `&` is one fault.

        The game takes the next run's opening for the close, and all that follows is out of step.
        """
        marks = [found.start() for found in re.finditer(b"&", self.data)]
        codes = [self.data[at + 1 : at + 2] for at in marks]
        opens = [bool(code) and code in CODES for code in codes]
        are_words = [bool(_AS_A_WORD.match(self.data, at)) for at in marks]
        index = 0
        while index < len(marks):
            end = index + 1
            while opens[index] and end < len(marks) and are_words[end] and not opens[end]:
                end += 1
            if opens[end : end + 1] != [False]:  # no closer follows, so the first of them is it
                end = index + 1
            following = opens[end : end + 2]
            is_next_run = following == [True, False] or (are_words[index] and not opens[index])
            is_closed = bool(following) and not (following[0] and is_next_run)
            yield ColourRun(marks[index], codes[index], is_closed)
            yield from (ColourRun(at, b"", True, is_inside=True) for at in marks[index + 1 : end])
            index = end + is_closed


def colours_of(data: bytes) -> bytes:
    colours = bytearray(b" " * len(data))
    for run in _RUN.finditer(data):
        code = run["code"] if run["code"] in CODES else CODES[:1]
        colours[run.start() : run.end()] = bytes(len(run[0]))
        colours[run.start("words") : run.end("words")] = code * len(run["words"])
    return bytes(colours)
