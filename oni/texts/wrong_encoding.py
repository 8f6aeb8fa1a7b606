"""Signs that text was saved in another encoding than its release's. None changes how it is read."""

import re
from collections.abc import Sequence

from oni.errors import Remedy
from oni.release import MAC_ROMAN, Release

# Short texts in a release's own encoding can be valid UTF-8 by chance, but then they decode to
# something else: Mac Roman's "l’école" to Armenian, Windows-1251's "Её" to U+0178.
# So it takes a likely letter, or three in a row of any script.
_LIKELY_UTF8 = re.compile(
    "[\xa0-\u0177\u0179-\u017f\u0218-\u021b\u0400-\u045f\u0800-\U0010ffff]|[^\0-\x7f]{3}"
    "|[A-Za-z][\u0300-\u0327]"  # an accent stored apart from its letter, as macOS may
)
# UTF-8's quotes and dashes, or three of its Cyrillic letters: no language reads so in one byte.
_STRAY_UTF8 = rb"\xe2\x80[\x90-\xa6]|(?:[\xd0\xd1][\x80-\xbf]){3}"
_STRAY_UTF8_ACCENT = rb"|\xc3[\x80-\xbf]"  # a root sign in Mac Roman, but a letter in Russian


def is_utf8(data: bytes) -> bool:
    """Whether the bytes are valid UTF-8 and more than ASCII."""
    return not data.isascii() and data.decode("utf-8", "ignore").encode() == data


def is_likely_utf8(data: bytes) -> bool:
    return is_utf8(data) and bool(_LIKELY_UTF8.search(data.decode()))


def is_legacy(data: bytes) -> bool:
    """Whether the bytes need one of the releases' encodings to be read."""
    return not data.isascii() and not is_utf8(data)


def stray_utf8(data: bytes, release: Release) -> re.Match[bytes] | None:
    """UTF-8 that was pasted into text of one byte a character."""
    if not release.is_one_byte:
        return None
    accents = _STRAY_UTF8_ACCENT if release.encoding == MAC_ROMAN else b""
    return re.search(_STRAY_UTF8 + accents, data)


def saving_advice(text: str, release: Release) -> str:
    """How to get these characters into the release's own bytes."""
    encoding = release.encoding
    save = f"save this text as {encoding.title}"
    if not (lacking := encoding.lacking(text)):
        return save
    named = (f"'{each}'" if each.isprintable() else f"U+{ord(each):04X}" for each in lacking[:5])
    others = f" and {len(lacking) - 5} more" if lacking[5:] else ""
    return f"replace {', '.join(named)}{others}, which {encoding.title} lacks, then {save}"


def release_advice(texts: Sequence[bytes], release: Release) -> str | None:
    """A word for the user if so many texts have high bytes that the release was forgotten."""
    high = 0 if release.stated else sum(map(is_legacy, texts))
    if high < 3 or 4 * high <= len(texts):
        return None
    return (
        f"{high} of {len(texts)} texts have high bytes, which the US release cannot draw;"
        f" {Remedy.NAME_RELEASE}"
    )


def utf8_advice(texts: Sequence[bytes]) -> str | None:
    count = sum(map(is_likely_utf8, texts))
    if 4 * count <= len(texts):
        return None
    return (
        f"UTF-8 in {count} of {len(texts)} texts: no release reads it, so the player gets"
        " garbage; save it in the release's encoding"
    )


def encoding_advice(texts: Sequence[bytes], release: Release) -> str | None:
    """Why much of what is shown looks like garbage."""
    return release_advice(texts, release) or utf8_advice(texts)
