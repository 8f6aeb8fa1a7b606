"""Finding the calls in a script. This only finds where statements start, and is no full parser."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

from oni.base import limits
from oni.errors import UnsupportedError
from oni.scripts.commands import COMMANDS, Call
from oni.scripts.tokens import SEPARATORS, Token, TokenKind, closers, tokens_of

_BEFORE_A_STATEMENT = b"", *SEPARATORS, b"else", b"fork", b"schedule"
_CONTROL = re.compile(rb"[\0-\x08\x0e-\x19\x1b-\x1f]")
_SNIFFED_BYTES = 4096


class Code(NamedTuple):
    """What was read from one script."""

    lines: list[bytes]  # up to the first NUL
    calls: list[Call]
    variables: frozenset[bytes]  # of the type string
    unclosed: Token | None  # what is still open at the end, if the script is cut off
    ignored: int  # how many bytes follow the first NUL, less blanks and NULs at either end


def is_binary(data: bytes) -> bool:
    """Return whether data starts with too many control characters to be text."""
    start = data[:_SNIFFED_BYTES]
    return len(_CONTROL.findall(start)) * 50 > len(start)


@lru_cache(maxsize=256)  # after a save, all the other scripts are the same
def read_script(data: bytes, place: str) -> Code:
    """Return a script's lines, calls and string variables. Errors name `place`."""
    limits.check_size(len(data), limits.SCRIPT_BYTES, place)
    if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        raise UnsupportedError.at(place, "saved as UTF-16, which is no script; save it as ASCII")
    text, _, rest = data.partition(b"\0")
    lines = text.splitlines()
    reader = _ScriptReader(list(tokens_of(lines)))
    calls = list(reader.calls())
    if is_binary(data) and not (calls or reader.has_function):
        raise UnsupportedError.at(place, "binary data, not a script")
    unclosed = next(iter(reader.open), None)
    if unclosed and calls and _reaches(calls[-1], len(lines), text):
        calls[-1] = calls[-1]._replace(arguments=(None,))  # the name may be cut off
    ignored = len(rest.strip(b"\0\x1a \t\r\n"))
    return Code(lines, calls, frozenset(reader.variables), unclosed, ignored)


def _reaches(call: Call, last_line: int, text: bytes) -> bool:
    """Return whether a call's first argument is the very end of the text."""
    name = call.arguments[0] if call.arguments else None
    return name is not None and name.line == last_line and text.endswith(name.text)


class _ScriptReader:
    def __init__(self, tokens: list[Token]) -> None:
        self._tokens = tokens  # the last is a line end
        self._closers = closers(tokens)
        self._parameters: set[bytes] = set()
        self.variables: set[bytes] = set()
        self.open: list[Token] = []
        self.has_function = False

    def calls(self) -> Iterator[Call]:
        at, is_start = 0, True
        while at < len(self._tokens):
            token, last = self._tokens[at], self._closers.get(at, at)
            self._nest(token, is_closed=last > at)
            if is_start and token.text == b"func":
                last = self._header(at)
            elif is_start and token.text == b"var":
                self.variables |= _strings_in(self._tokens[at + 1 : at + 3])
            elif is_start and token.text in COMMANDS:
                yield Call(token, tuple(map(self._value, islice(self._arguments(at + 1), 2))))
            is_condition = token.text == b"(" and self._tokens[at - 1].text == b"if"
            at, is_start = last + 1, is_condition or token.text in _BEFORE_A_STATEMENT

    def _nest(self, token: Token, *, is_closed: bool) -> None:
        while token.text in SEPARATORS and self.open and self.open[-1].text != b"{":
            self.open.pop()
        if token.text in (b"{", b"(") and not is_closed:
            self.open.append(token)
        elif token.text == b"}" and self.open:
            self.open.pop()

    def _header(self, start: int) -> int:
        """Note a function's string parameters, and return the index of its header's last token."""
        ends = (at for at in range(start, len(self._tokens)) if self._tokens[at].text in SEPARATORS)
        end = next(ends, len(self._tokens))
        self._parameters, self.has_function = _strings_in(self._tokens[start:end]), True
        self.open.append(self._tokens[start])
        return end - 1

    def _arguments(self, start: int) -> Iterator[list[Token]]:
        if self._tokens[start].text != b"(":
            yield from self._bare(start)
        elif start in self._closers:
            yield from self._bracketed(start)
        else:
            yield []

    def _bare(self, at: int) -> Iterator[list[Token]]:
        argument: list[Token] = []
        while (token := self._tokens[at]).text not in (b"", b";", b"}"):
            if argument and argument[-1].end < token.start:
                yield argument
                argument = []
            if token.text == b"{":
                break
            argument.append(token)
            at += 1
        if argument:
            yield argument

    def _bracketed(self, start: int) -> Iterator[list[Token]]:
        argument: list[Token] = []
        at = start + 1
        while at < self._closers[start]:
            if (token := self._tokens[at]).text == b",":
                yield argument
                argument = []
            elif token.form is not TokenKind.LINE_END:
                argument.append(token)
            at = self._closers.get(at, at) + 1
        if argument:
            yield argument

    def _value(self, argument: list[Token]) -> Token | None:
        is_plain = len(argument) == 1 and argument[0].text not in self._parameters
        return argument[0] if is_plain else None


def _strings_in(tokens: list[Token]) -> set[bytes]:
    """Return the names that a declaration gives the type `string`."""
    words = (token.text for token in tokens if token.form is not TokenKind.LINE_END)
    return {name for kind, name in pairwise(words) if kind == b"string"}
