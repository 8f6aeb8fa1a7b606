"""How each release of the game reads bytes as characters, and how people read and type them."""

import codecs
import re
import unicodedata
from contextlib import suppress
from itertools import count, repeat
from typing import NamedTuple

from oni.errors import OniError

_PAIR_RULE = re.compile(rb"[\x80-\xfe].?|.", re.DOTALL)
_ONE_BYTE = re.compile(rb".", re.DOTALL)
_PAIRS_ONLY = re.compile(rb"..?", re.DOTALL)
_IDEOGRAPHIC_SPACE = "\u3000"
_ESCAPE = re.compile(r"\\x([0-9a-fA-F]{2})")
_BACKSLASH_LIKE_AN_ESCAPE = re.compile(r"\\(?=x[0-9a-fA-F]{2})")
_EURO_SWAP = str.maketrans("€¤", "¤€")
_PAST_TWO_BYTES = re.compile("[^\0-\u07ff]")
# The punctuation of typeset text, which takes three bytes of UTF-8.
ASCII_FORMS = (
    dict.fromkeys("\u2018\u2019\u201a\u201b", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u201f", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015", "-")
    | {"\u2026": "..."}
)
_TO_ASCII_FORMS = str.maketrans(ASCII_FORMS)


class Character(NamedTuple):
    code: int
    offset: int
    length: int

    @property
    def end(self) -> int:
        return self.offset + self.length


class Typed(NamedTuple):
    data: bytes
    rejected: tuple[int, ...]  # positions of the typed characters that have no byte


class Encoding(NamedTuple):
    codec: str
    title: str
    before_euro: bool = False  # it has ¤ where Python's codec has €
    ends_at_two_bytes: bool = False  # it is only the part of UTF-8 that a pair can hold

    def decode(self, data: bytes) -> str:
        """A byte that stands for nothing becomes a lone surrogate."""
        return self._swapped(data.decode(self.codec, "surrogateescape"))

    def show(self, data: bytes) -> str:
        """The text that was meant, with `\\xNN` for each byte that is not printable text."""
        try:
            text = _BACKSLASH_LIKE_AN_ESCAPE.sub(r"\\x5c", self.decode(data))
            if self.ends_at_two_bytes and not unicodedata.is_normalized("NFC", text):
                text = "".join(map(_spelt_out_if_composing, text))  # which typing would undo
            return printable(text, self.codec)
        except UnicodeError:  # a code page such as UTF-16, in which low bytes can be wrong too
            return escaped(data)

    def type(self, text: str) -> Typed:
        """The inverse of `show`."""
        if "\\" not in text:
            with suppress(UnicodeEncodeError):
                return Typed(self._composed(text), ())
        data, rejected = bytearray(), []
        for token in re.finditer(_ESCAPE.pattern + r"|.[\u0300-\u036f]*", text, re.DOTALL):
            try:
                data += bytes.fromhex(token[1]) if token[1] else self._composed(token[0])
            except UnicodeEncodeError:
                rejected.append(token.start())
        return Typed(bytes(data), tuple(rejected))

    def encode(self, text: str) -> bytes:
        try:
            return self._composed(text)
        except UnicodeEncodeError as error:
            raise OniError(self.lacks(self._swapped(error.object[error.start]))) from None

    def normalised(self, text: str) -> str:
        """The characters that are stored for these."""
        composed = unicodedata.normalize("NFC", text)
        if self.codec == "shift_jis":  # it has the angstrom sign, which NFC turns into a letter
            composed = composed.replace("\xc5", "\u212b")
        return composed.translate(_TO_ASCII_FORMS) if self.ends_at_two_bytes else composed

    def _composed(self, text: str) -> bytes:
        composed = self.normalised(text)
        if self.ends_at_two_bytes and (past := _PAST_TWO_BYTES.search(composed)):
            raise UnicodeEncodeError(self.codec, composed, past.start(), past.end(), "too wide")
        return self._swapped(composed).encode(self.codec)

    def simplified(self, text: str) -> list[str]:
        """The characters that are stored as their `ASCII_FORMS`, once each."""
        return [x for x in ASCII_FORMS if x in text] if self.ends_at_two_bytes else []

    def _swapped(self, text: str) -> str:
        return text.translate(_EURO_SWAP) if self.before_euro and not text.isascii() else text

    def lacking(self, text: str) -> list[str]:
        """The characters that have no byte, once each."""
        characters = dict.fromkeys(unicodedata.normalize("NFC", text))
        return [each for each in characters if self.type(each).rejected]

    def lacks(self, character: str) -> str:
        unseen = "" if character.isprintable() else unicodedata.name(character, "").lower()
        what = f"the {unseen}" if unseen else f"'{printable(character)}'"
        return f"{what} (U+{ord(character):04X}) has no byte in {self.title}"


def printable(text: str, codec: str = "utf-8") -> str:
    """Text that cannot steer a terminal: anything else becomes `\\xNN`, a byte at a time."""
    if text.isprintable():
        return text
    return "".join(
        character
        if character.isprintable() or character == _IDEOGRAPHIC_SPACE
        else escaped(_bytes_of(character, codec))
        for character in text
    )


def _spelt_out_if_composing(character: str) -> str:
    is_stable = unicodedata.is_normalized("NFC", character) and not unicodedata.combining(character)
    return character if is_stable else escaped(character.encode())


def _bytes_of(character: str, codec: str) -> bytes:
    is_raw_byte = "\udc80" <= character <= "\udcff"
    return character.encode(codec, "surrogateescape" if is_raw_byte else "backslashreplace")


def escaped(data: bytes) -> str:
    return "".join(f"\\x{byte:02x}" for byte in data)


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
        """Of two bytes at most, and only in a font that has such pairs."""
        return self.encoding.ends_at_two_bytes

    @property
    def doubt(self) -> str | None:
        """Why widths under this release are unknown."""
        return None if self.has_glyphs else f"the {self.name} release's glyphs are not in the data"

    @property
    def title(self) -> str:
        """Its name, with its code page if that is not its own."""
        is_own = self.encoding == RELEASES[self.name].encoding
        return self.name if is_own else f"{self.name} {self.encoding.codec}"

    def with_codepage(self, name: str) -> "Release":
        """With another encoding, as fan translations use. `encoding.codec` is such a name."""
        if not self.is_one_byte:
            raise OniError(
                f"the {self.name} release reads pairs of bytes, so it takes no code page;"
                " only europe and russia do"
            )
        return self._replace(encoding=_one_byte_encoding(name))

    def code_of(self, character: str) -> int | None:
        """The slot that the game draws for a character, if any text can reach one."""
        data = self.encoding.type(character).data
        found = self.characters(data)
        return found[0].code if len(found) == 1 and code_bytes(found[0].code) == data else None

    def characters(self, data: bytes) -> list[Character]:
        """The characters up to the first NUL."""
        data = data.partition(b"\0")[0]
        if self.is_one_byte or (self.pairs_high_bytes and data.isascii()):
            # Three times as quick as calling Character, and lint does this for every byte.
            return list(map(tuple.__new__, repeat(Character), zip(data, count(), repeat(1))))
        found = [
            Character(int.from_bytes(match[0], "big"), match.start(), len(match[0]))
            for match in self.rule.finditer(data)
        ]
        if found and found[-1].length == 1 and self.leads(found[-1].code):
            found[-1] = found[-1]._replace(code=found[-1].code << 8)
        return found

    def leads(self, byte: int) -> bool:
        """Whether a character that starts with this byte takes the next byte too."""
        return self.has_only_pairs or (self.pairs_high_bytes and 0x80 <= byte <= 0xFE)

    def reaches(self, code: int) -> bool:
        """Whether any text can make the game draw this slot of a font."""
        if code <= 0xFF:
            return code != 0 and not self.leads(code)
        return self.leads(code >> 8)

    def length(self, data: bytes) -> int:
        return len(self.characters(data))

    def character_at(self, data: bytes, index: int) -> int:
        """The character's code, or 0 past the end."""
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


def _one_byte_encoding(name: str) -> Encoding:
    advice = "try one such as 1250, 1253, iso-8859-2 or mac-centeuro"
    spelt = f"cp{name}" if name.isdigit() else name
    try:
        "?".encode(spelt)  # unlike a lookup, it refuses codecs that are not for text
        codec = codecs.lookup(spelt)
        read = [codec.incrementaldecoder("replace").decode(bytes([byte])) for byte in range(256)]
    except (LookupError, ValueError):
        raise OniError(f"unknown code page {printable(name)}; {advice}") from None
    if any(len(each) != 1 for each in read) or read[:0x80] != list(map(chr, range(0x80))):
        raise OniError(f"{printable(name)} is not ASCII with one byte a character; {advice}")
    if codec.name == codecs.lookup(MAC_ROMAN.codec).name:
        return MAC_ROMAN
    title = re.sub(r"^cp(?=125\d$)", "Windows-", codec.name).replace("iso8859", "ISO-8859")
    return Encoding(codec.name, title)


WINDOWS_1251 = Encoding("cp1251", "Windows-1251")
MAC_ROMAN = Encoding("mac_roman", "Mac Roman", before_euro=True)
PAIRED_UTF8 = Encoding("utf-8", "UTF-8 up to U+07FF", ends_at_two_bytes=True)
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
