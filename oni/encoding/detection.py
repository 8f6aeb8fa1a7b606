"""Signs that text was saved in the wrong encoding, and advice on it. Nothing here converts text."""

import re
from collections.abc import Sequence
from unicodedata import normalize

from oni.encoding.code_pages import MAC_ROMAN, PAIRED_UTF8
from oni.encoding.releases import DEFAULT_RELEASE, Release
from oni.errors import Remedy

# Short texts in a release's own encoding can be valid UTF-8 by chance, but then they decode to
# something else: Mac Roman's "l’école" to Armenian, Windows-1251's "Её" to U+0178.
# So we require a likely letter, or three in a row of any script.
_LIKELY_UTF8 = re.compile(
    "[\xa0-\u0177\u0179-\u017f\u0218-\u021b\u0400-\u045f]|[^\0-\u07ff]|[^\0-\x7f]{3}"
)
_DECOMPOSED_ACCENT = re.compile("[A-Za-z][\u0300-\u0327]")  # decomposed, as macOS may store it
_WIDE_UTF8 = re.compile(rb"[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}")
# UTF-8's quotes and dashes, or three of its Cyrillic letters. No one-byte text has these bytes.
_STRAY_UTF8 = rb"\xe2\x80[\x90-\xa6]|(?:[\xd0\xd1][\x80-\xbf]){3}"
_STRAY_UTF8_ACCENT = rb"|\xc3[\x80-\xbf]"  # 0xC3 is √ in Mac Roman, but a letter in Russian


def is_utf8(data: bytes) -> bool:
    """Return whether the bytes are valid UTF-8 and not plain ASCII."""
    return not data.isascii() and data.decode("utf-8", "ignore").encode() == data


def is_likely_utf8(data: bytes) -> bool:
    """Return whether the bytes are valid UTF-8, and unlikely to be so by chance."""
    if not is_utf8(data):
        return False
    text = data.decode()
    accents = (normalize("NFC", each) for each in _DECOMPOSED_ACCENT.findall(text))
    return bool(_LIKELY_UTF8.search(text)) or any(len(each) == 1 for each in accents)


def is_unread_utf8(data: bytes, release: Release) -> bool:
    """Return whether a text is UTF-8 that the release will read as something else."""
    return not release.reads_utf8 and is_likely_utf8(data) and not is_in_capitals(data, release)


def is_in_capitals(data: bytes, release: Release) -> bool:
    """Return whether valid UTF-8 is really capitals in the release's code page.

    An example is "SPÄŤ" in Windows-1250.
    """
    own = release.encoding.decode(data)
    are_letters = all(each.isascii() or each.isalpha() for each in own)
    return release.is_one_byte and are_letters and own.isupper() and not data.decode().isupper()


def is_legacy(data: bytes) -> bool:
    """Return whether the bytes are neither ASCII nor UTF-8."""
    return not data.isascii() and not is_utf8(data)


def stray_utf8(data: bytes, release: Release) -> re.Match[bytes] | None:
    """Return the first piece of UTF-8 in a text that the release cannot read.

    It was pasted into a one-byte encoding, or it has more than two bytes for one character.
    """
    if release.reads_utf8:
        return next((each for each in _WIDE_UTF8.finditer(data) if is_utf8(each[0])), None)
    if not release.is_one_byte:
        return None
    accents = _STRAY_UTF8_ACCENT if release.encoding == MAC_ROMAN else b""
    return re.search(_STRAY_UTF8 + accents, data)


def saving_advice(text: str, release: Release) -> str:
    """Return advice on how to save a text in the release's encoding."""
    encoding = release.encoding
    save = f"save this text as {encoding.title}, or {Remedy.ENCODE}"
    if not (lacking := encoding.lacking(text)):
        return save
    named = (f"'{each}'" if each.isprintable() else f"U+{ord(each):04X}" for each in lacking[:5])
    others = f" and {len(lacking) - 5} more" if lacking[5:] else ""
    return f"replace {', '.join(named)}{others}, which {encoding.title} lacks, then {save}"


def why_another_release(legacy: int, total: int, release: Release) -> str | None:
    """Return why the user seems to have forgotten to name the release, if they do.

    `legacy` is how many of the `total` texts are neither ASCII nor UTF-8.
    """
    if release.stated or legacy < 3 or 4 * legacy <= total:
        return None
    return f"{legacy} of {total} texts have high bytes, which the US release cannot draw"


def release_advice(texts: Sequence[bytes], release: Release) -> str | None:
    """Return advice if so many texts have high bytes that the release seems wrong."""
    why = why_another_release(sum(map(is_legacy, texts)), len(texts), release)
    return f"{why}; {Remedy.NAME_RELEASE}" if why else None


def accents_advice(text: str) -> str:
    """Return advice for a text that is not ASCII, which the US release cannot draw."""
    return "use ASCII" if PAIRED_UTF8.lacking(text) else f"use ASCII, or {Remedy.USE_UTF8}"


def utf8_advice(texts: Sequence[bytes], release: Release = DEFAULT_RELEASE) -> str | None:
    """Return advice if over a quarter of the texts disagree with the release about UTF-8."""
    if release.reads_utf8:
        count = sum(map(is_legacy, texts))
        advice = f"{count} of {len(texts)} texts are not UTF-8; {Remedy.NAME_RELEASE}"
    else:
        count = sum(is_unread_utf8(each, release) for each in texts)
        advice = f"UTF-8 in {count} of {len(texts)} texts: "
        if release.name == "us":
            advice += "if it was built for us-utf8, read it as that release."
            advice += f" If not, the player gets garbage; {Remedy.USE_UTF8}"
        else:
            advice += "this release does not read it, so the player gets garbage;"
            advice += f" save it in the release's encoding, or {Remedy.ENCODE}"
    return advice if 4 * count > len(texts) else None


def encoding_advice(texts: Sequence[bytes], release: Release) -> str | None:
    """Return why many of the texts will look like garbage, if they will."""
    return release_advice(texts, release) or utf8_advice(texts, release)
