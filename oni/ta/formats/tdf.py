"""TDF, the game's text format: `[name] { key = value; ... }`, where sections may nest.

A name runs to `]`, a key to `=` and a value to `;`, across lines. Nothing is quoted or escaped.
"""

import re
from codecs import BOM_UTF8
from typing import NamedTuple

from oni.base import limits
from oni.errors import DamagedError
from oni.ta.formats.plain_text import plain_text

BLANKS = b" \t\r\n"
_COMMENT = re.compile(rb"//[^\r\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_BLANKED = bytes(byte if byte in b"\r\n" else 0x20 for byte in range(256))
_NOT_BLANK = re.compile(rb"[^ \t\r\n]|\Z")


class TdfField(NamedTuple):
    """One `key = value;`, without the blanks around either."""

    key: bytes
    value: bytes
    line: int  # on which the key starts


class TdfSection(NamedTuple):
    """One `[name] { ... }`, with the fields and the sections inside it."""

    name: bytes
    line: int
    fields: list[TdfField]
    sections: list["TdfSection"]

    def field(self, key: bytes) -> TdfField | None:
        """Return the field with a key, in any letter case. Of two, the last wins."""
        key = key.lower()
        return next((each for each in reversed(self.fields) if each.key.lower() == key), None)

    def value(self, key: bytes) -> bytes:
        return field.value if (field := self.field(key)) else b""


class Tdf(NamedTuple):
    """A parsed TDF file."""

    sections: list[TdfSection]
    strays: list[int]  # the first line of each piece of text outside the sections
    has_byte_order_mark: bool

    @classmethod
    def of(cls, data: bytes, place: str) -> "Tdf":
        text = plain_text(data, place).removeprefix(BOM_UTF8)
        reader = _TdfReader(_COMMENT.sub(lambda found: found[0].translate(_BLANKED), text), place)
        sections, strays = [], []
        while start := reader.peek():
            if start == b"[":
                sections.append(reader.section(1))
            else:
                strays.append(reader.line)
                reader.skip_to(b"[")
        return cls(sections, strays, data.startswith(BOM_UTF8))


class _TdfReader:
    def __init__(self, text: bytes, place: str) -> None:
        self.line = 1
        self._text, self._place = text, place
        self._at = self._items = 0

    def peek(self) -> bytes:
        """Move to the next byte that is not blank and return it, or return b"" at the end."""
        found = _NOT_BLANK.search(self._text, self._at)
        assert found is not None
        self._move(found.start())
        return found[0]

    def skip_to(self, mark: bytes) -> None:
        at = self._text.find(mark, self._at)
        self._move(len(self._text) if at < 0 else at)

    def section(self, depth: int) -> TdfSection:
        limits.TDF_DEPTH.check(depth, self._place)
        line = self._new_item()
        self._at += 1
        section = TdfSection(self._until(b"]", "name", line), line, [], [])
        if self.peek() != b"{":
            raise self._missing(b"{", "section", line)
        self._at += 1
        while (start := self.peek()) != b"}":
            if not start:
                raise self._missing(b"}", "section", line)
            if start == b"[":
                section.sections.append(self.section(depth + 1))
            else:
                section.fields.append(self._field())
        self._at += 1
        return section

    def _field(self) -> TdfField:
        line = self._new_item()
        return TdfField(self._until(b"=", "key", line), self._until(b";", "value", line), line)

    def _new_item(self) -> int:
        self._items += 1
        limits.TDF_ITEMS.check(self._items, self._place)
        return self.line

    def _until(self, mark: bytes, what: str, line: int) -> bytes:
        start, end = self._at, self._text.find(mark, self._at)
        if end < 0:
            raise self._missing(mark, what, line)
        limits.SOURCE_LINE.check(end - start, self._place, line)
        self._move(end + 1)
        return self._text[start:end].strip(BLANKS)

    def _move(self, to: int) -> None:
        self.line += self._text.count(b"\n", self._at, to)
        self._at = to

    def _missing(self, mark: bytes, what: str, line: int) -> DamagedError:
        problem = f"line {line}: this {what} has no '{mark.decode()}', so the game quits; add it"
        return DamagedError.at(self._place, problem)
