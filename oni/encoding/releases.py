"""Oni's releases: how each splits bytes into characters, and in which encoding."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from operator import sub
from typing import NamedTuple, overload

from oni.encoding.code_pages import (
    MAC_ROMAN,
    PAIRED_UTF8,
    WINDOWS_1251,
    Encoding,
    one_byte_code_page,
)
from oni.errors import OniError

_PAIR_RULE = re.compile(rb"[\x80-\xfe].?|.", re.DOTALL)
_ONE_BYTE = re.compile(rb".", re.DOTALL)
_PAIRS_ONLY = re.compile(rb"..?", re.DOTALL)


class Character(NamedTuple):
    """One character of a text: its code in a font, and where its bytes are."""

    code: int
    offset: int
    length: int

    @property
    def end(self) -> int:
        return self.offset + self.length


class Characters(Sequence[Character]):
    """Consecutive characters of a text. Layout needs only `codes`, which is often the bytes."""

    __slots__ = ("codes", "offsets")

    def __init__(self, codes: Sequence[int], offsets: Sequence[int]) -> None:
        self.codes = codes
        self.offsets = offsets  # where each starts, and then where the last one ends

    def __len__(self) -> int:
        return len(self.codes)

    def __iter__(self) -> Iterator[Character]:
        return map(Character, self.codes, self.offsets, map(sub, self.offsets[1:], self.offsets))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    @overload
    def __getitem__(self, index: int) -> Character: ...
    @overload
    def __getitem__(self, index: slice) -> "Characters": ...
    def __getitem__(self, index: int | slice) -> "Character | Characters":
        if isinstance(index, slice):
            start, stop, _ = index.indices(len(self.codes))
            return Characters(self.codes[start:stop], self.offsets[start : stop + 1])
        at = range(len(self.codes))[index]
        return Character(self.codes[at], self.offsets[at], self.offsets[at + 1] - self.offsets[at])


class Release(NamedTuple):
    """One executable's character rule and encoding. Its string operations count characters."""

    name: str
    rule: re.Pattern[bytes]
    encoding: Encoding
    has_glyphs: bool = True  # False where the game draws from font files that are not read
    stated: bool = True  # False for the default, which the user did not choose

    @property
    def is_one_byte(self) -> bool:
        return self.rule is _ONE_BYTE

    @property
    def pairs_high_bytes(self) -> bool:
        return self.rule is _PAIR_RULE

    @property
    def has_only_pairs(self) -> bool:
        return self.rule is _PAIRS_ONLY

    @property
    def reads_utf8(self) -> bool:
        """Whether it reads UTF-8, of two bytes at most. The font must have those pairs too."""
        return self.encoding.ends_at_two_bytes

    @property
    def doubt(self) -> str | None:
        """The reason why widths under this release are unknown, if they are."""
        return None if self.has_glyphs else f"the {self.name} release's glyphs are not in the data"

    @property
    def title(self) -> str:
        """Its name, followed by its code page if that is not the usual one."""
        is_own = self.encoding == RELEASES[self.name].encoding
        return self.name if is_own else f"{self.name} {self.encoding.codec}"

    def with_codepage(self, name: str) -> "Release":
        """Return this release with another code page, as fan translations use.

        `name` can be a number, or anything that `encoding.codec` holds.
        """
        if not self.is_one_byte:
            raise OniError(
                f"the {self.name} release reads pairs of bytes, so it takes no code page;"
                " only europe and russia do"
            )
        return self._replace(encoding=one_byte_code_page(name))

    @lru_cache(maxsize=1024)  # noqa: B019, since there are few releases to keep alive
    def code_of(self, character: str) -> int | None:
        """Return the slot that the game draws for a character, if any text can reach one."""
        data = self.encoding.type(character).data
        codes = self.characters(data).codes
        return codes[0] if len(codes) == 1 and code_bytes(codes[0]) == data else None

    def characters(self, data: bytes) -> Characters:
        """Return the characters up to the first NUL."""
        data = data.partition(b"\0")[0]
        if self.is_one_byte or (self.pairs_high_bytes and data.isascii()):
            return Characters(data, range(len(data) + 1))
        pieces = self.rule.findall(data)
        codes = [int.from_bytes(piece, "big") for piece in pieces]
        if pieces and len(pieces[-1]) == 1 and self.leads(codes[-1]):
            codes[-1] <<= 8  # it takes the NUL for its second byte
        return Characters(codes, list(accumulate(map(len, pieces), initial=0)))

    def leads(self, byte: int) -> bool:
        """Return whether a character that starts with this byte takes the next byte too."""
        return self.has_only_pairs or (self.pairs_high_bytes and 0x80 <= byte <= 0xFE)

    def reaches(self, code: int) -> bool:
        """Return whether any text can make the game draw this slot of a font."""
        if code <= 0xFF:
            return code != 0 and not self.leads(code)
        return self.leads(code >> 8)

    def length(self, data: bytes) -> int:
        return len(self.characters(data))

    def character_at(self, data: bytes, index: int) -> int:
        """Return the code of the character at an index, or 0 past the end."""
        characters = self.characters(data)
        return characters[index].code if 0 <= index < len(characters) else 0

    def insert(self, data: bytes, index: int, code: int) -> bytes:
        at = self._offset(data, index)
        return data[:at] + code_bytes(code) + data[at:]

    def delete(self, data: bytes, index: int, count: int = 1) -> bytes:
        return data[: self._offset(data, index)] + data[self._offset(data, index + count) :]

    def _offset(self, data: bytes, index: int) -> int:
        return sum(character.length for character in self.characters(data)[: max(0, index)])


def code_bytes(code: int) -> bytes:
    return code.to_bytes(2 if code > 0xFF else 1, "big")


RELEASES = {
    release.name: release
    for release in (
        Release("us", _PAIR_RULE, MAC_ROMAN),
        Release("europe", _ONE_BYTE, MAC_ROMAN),
        Release("russia", _ONE_BYTE, WINDOWS_1251),
        Release("japan", _PAIR_RULE, Encoding("shift_jis", "Shift JIS"), has_glyphs=False),
        Release("china", _PAIRS_ONLY, Encoding("gb2312", "GB 2312"), has_glyphs=False),
        Release("us-utf8", _PAIR_RULE, PAIRED_UTF8),
    )
}
DEFAULT_RELEASE = RELEASES["us"]._replace(stated=False)


def release_named(name: str) -> Release:
    """Return one of `RELEASES`, or raise an error that lists them."""
    if name not in RELEASES:
        raise OniError(f"{name} is none of {', '.join(RELEASES)}")
    return RELEASES[name]
