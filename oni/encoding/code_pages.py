"""Code pages: converting between text and bytes, and showing any bytes safely."""

import codecs
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from oni.errors import OniError

_IDEOGRAPHIC_SPACE = "\u3000"
_ESCAPE = re.compile(r"\\x([0-9a-fA-F]{2})")
_BACKSLASH_LIKE_AN_ESCAPE = re.compile(r"\\(?=x[0-9a-fA-F]{2})")
_EURO_SWAP = str.maketrans("€¤", "¤€")
_PAST_TWO_BYTES = re.compile("[^\0-\u07ff]")
# Replacements for typographic punctuation, which takes three bytes of UTF-8 and so fits no pair.
ASCII_FORMS = (
    dict.fromkeys("\u2018\u2019\u201a\u201b", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u201f", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015", "-")
    | {"\u2026": "..."}
)
_STAND_INS = (
    ASCII_FORMS
    | dict.fromkeys("«»″", '"')
    | dict.fromkeys("‹›′´ʼ", "'")
    | dict.fromkeys("\xa0\u2002\u2003\u2009\u200a", "a space")
    | {"•": "*", "−": "-", "×": "x", "™": "(TM)", "©": "(c)", "®": "(R)"}
)
_TO_ASCII_FORMS = str.maketrans(ASCII_FORMS)


class Typed(NamedTuple):
    """The bytes for a text that the user typed, and which of its characters were left out."""

    data: bytes
    rejected: tuple[int, ...]  # positions of the typed characters that have no byte


class Encoding(NamedTuple):
    """A Python codec, adjusted to match a game, with the title that messages give it."""

    codec: str
    title: str
    before_euro: bool = False  # whether it has ¤ where Python's codec has €
    ends_at_two_bytes: bool = False  # whether it is UTF-8 limited to two bytes a character

    def decode(self, data: bytes) -> str:
        """Return the bytes as text, with a lone surrogate for each byte that has no character."""
        return self._swapped(data.decode(self.codec, "surrogateescape"))

    def show(self, data: bytes) -> str:
        """Return the bytes as text for display, with `\\xNN` for each that is not printable."""
        try:
            text = _BACKSLASH_LIKE_AN_ESCAPE.sub(r"\\x5c", self.decode(data))
            if self.ends_at_two_bytes and not unicodedata.is_normalized("NFC", text):
                text = "".join(map(_spelt_out_if_composing, text))  # or `type` composes it
            return printable(text, self.codec)
        except UnicodeError:  # a code page such as UTF-16, in which low bytes can be wrong too
            return escaped(data)

    def show_for_people(self, data: bytes) -> str:
        """Return the same, but with no-break spaces as they are, since French is full of them."""
        if data.isascii() or not (space := self.type("\xa0").data):
            return self.show(data)
        return self.show(data).replace(self.show(space), "\xa0")

    def type(self, text: str) -> Typed:
        """Return the bytes for typed text, in which `\\xNN` is a byte. This undoes `show`."""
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
        """Return the bytes for a text, or raise an `OniError` that names a character with none."""
        try:
            return self._composed(text)
        except UnicodeEncodeError as error:
            raise OniError(self.lacks(self._swapped(error.object[error.start]))) from None

    def normalised(self, text: str) -> str:
        """Return the text as it will be stored: composed, and with ASCII forms if it needs them."""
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
        """Return the text's characters that are stored as their `ASCII_FORMS`, once each."""
        return [x for x in ASCII_FORMS if x in text] if self.ends_at_two_bytes else []

    def _swapped(self, text: str) -> str:
        return text.translate(_EURO_SWAP) if self.before_euro and not text.isascii() else text

    def lacking(self, text: str) -> list[str]:
        """Return the text's characters that have no byte, once each."""
        characters = dict.fromkeys(unicodedata.normalize("NFC", text))
        return [each for each in characters if self.type(each).rejected]

    def lacks(self, character: str) -> str:
        """Return the message that says that a character has no byte."""
        return f"{quoted(character)} (U+{ord(character):04X}) has no byte in {self.title}"


def quoted(character: str) -> str:
    """Return a character in quotes, or its name if it would not be seen by itself."""
    is_seen = character.isprintable() and not unicodedata.combining(character)
    name = "" if is_seen else unicodedata.name(character, "").lower()
    return f"the {name}" if name else f"'{printable(character)}'"


def ascii_advice(characters: Iterable[str]) -> str:
    """Return which ASCII to type for each of these characters that has a usual stand-in."""
    named = {x: x if x.isprintable() else quoted(x) for x in characters if x in _STAND_INS}
    swaps = [f"{_STAND_INS[character]} for {name}" for character, name in named.items()]
    return f"type {' and '.join(swaps)}" if swaps else ""


def printable(text: str, codec: str = "utf-8") -> str:
    """Return text that is safe for a terminal, with `\\xNN` for each byte of anything else."""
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


WINDOWS_1251 = Encoding("cp1251", "Windows-1251")
MAC_ROMAN = Encoding("mac_roman", "Mac Roman", before_euro=True)
PAIRED_UTF8 = Encoding("utf-8", "UTF-8 up to U+07FF", ends_at_two_bytes=True)
WINDOWS_1252 = Encoding("cp1252", "Windows-1252")
# Total Annihilation's code pages are titled as the user types them.
CP1252 = WINDOWS_1252._replace(title="cp1252")


def code_page(name: str) -> Encoding:
    """Return a code page for Total Annihilation: any that Python knows, by name or number."""
    name = _with_prefix(name)
    if (codec := _text_codec(name)) is None:
        raise OniError(f"unknown code page {name}; try cp1252, 1251 or 437")
    return Encoding(codec.name, name)


@lru_cache(maxsize=16)
def one_byte_code_page(name: str) -> Encoding:
    """Return a code page for Oni, which must extend ASCII and have one byte a character."""
    advice = "try one such as 1250, 1253, iso-8859-2 or mac-centeuro"
    if (codec := _text_codec(_with_prefix(name))) is None or not (read := _each_byte(codec)):
        raise OniError(f"unknown code page {printable(name)}; {advice}")
    if any(len(each) != 1 for each in read) or read[:0x80] != list(map(chr, range(0x80))):
        raise OniError(f"{printable(name)} is not ASCII with one byte a character; {advice}")
    if codec.name == codecs.lookup(MAC_ROMAN.codec).name:
        return MAC_ROMAN
    title = re.sub(r"^cp(?=125\d$)", "Windows-", codec.name).replace("iso8859", "ISO-8859")
    return Encoding(codec.name, title)


def require_one_byte(page: Encoding) -> None:
    """Raise unless a code page has one byte a character, as Total Annihilation draws them."""
    if set(map(len, _each_byte(codecs.lookup(page.codec)))) != {1}:
        problem = (
            f"{printable(page.title)} is not one byte a character, as the game's texts must be"
        )
        raise OniError(f"{problem}; name the code page that they should be in, such as cp1252")


def _each_byte(codec: codecs.CodecInfo) -> list[str]:
    """Return what each byte reads as by itself, which is nothing if it needs another."""
    with suppress(LookupError, ValueError):
        return [codec.incrementaldecoder("replace").decode(bytes([x])) for x in range(256)]
    return []


def _with_prefix(name: str) -> str:
    return f"cp{name}" if name.isdigit() else name


def _text_codec(name: str) -> codecs.CodecInfo | None:
    try:
        "?".encode(name, "replace")  # unlike a lookup, this refuses codecs that are not for text
    except (LookupError, ValueError):
        return None
    return codecs.lookup(name)
