"""Splitting a script into words, strings, numbers and punctuation marks."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

_TOKEN = re.compile(
    rb"""(?P<string>"[^"]*"?)
    | (?P<word>[A-Za-z_]\w*)
    | (?P<number>[-.]?\d[\d.]*)
    | \#.* | ^\xef\xbb\xbf
    | (?P<mark>\S)""",
    re.VERBOSE,
)
SEPARATORS = b";", b"{", b"}"


class TokenKind(StrEnum):
    """The kinds of token."""

    STRING = "string"
    WORD = "word"
    NUMBER = "number"
    MARK = "mark"
    LINE_END = "line end"


class Token(NamedTuple):
    """One token of a script, with its position."""

    form: TokenKind
    text: bytes
    line: int  # from 1
    start: int  # in its line

    @property
    def end(self) -> int:
        return self.start + len(self.text)


_FORMS: dict[str | None, TokenKind] = {form.value: form for form in TokenKind}


def tokens_of(lines: Sequence[bytes]) -> Iterator[Token]:
    """Yield the tokens of some lines, without comments, and a `LINE_END` after each line."""
    for number, line in enumerate(lines, 1):
        for match in _TOKEN.finditer(line):
            if form := _FORMS.get(match.lastgroup):
                yield Token(form, match[0], number, match.start())
        yield Token(TokenKind.LINE_END, b"", number, len(line))


def closers(tokens: Sequence[Token]) -> dict[int, int]:
    """Return the index of the matching `)` for each `(` that is closed within its statement."""
    found: dict[int, int] = {}
    waiting: list[int] = []
    for index, token in enumerate(tokens):
        if token.text == b"(":
            waiting.append(index)
        elif token.text == b")" and waiting:
            found[waiting.pop()] = index
        elif token.text in SEPARATORS:
            waiting.clear()
    return found
