"""Subtitles as the `.txt` that OniSplit imports."""

import re
from codecs import BOM_UTF8
from unicodedata import normalize

from oni.drafts.subtitles import SubtitleSource
from oni.encoding.code_pages import MAC_ROMAN, printable
from oni.encoding.detection import (
    accents_advice,
    is_in_capitals,
    is_legacy,
    is_likely_utf8,
    is_utf8,
    stray_utf8,
)
from oni.encoding.releases import DEFAULT_RELEASE, RELEASES, Release
from oni.errors import OniError, UnsupportedError
from oni.templates.subtitles import Subtitles

_LETTER = "А-яЁё\u4e00-\u9fff"  # of the releases' scripts other than Latin
_NOT_PROSE = re.compile(
    f"[^\0-\x7fÀ-ÿŒœ{_LETTER}«»“”’…–—\xa0]|[A-Za-z][{_LETTER}]|[{_LETTER}][A-Za-z]|[à-ÿœ][À-Ü]"
)
# UTF-8 that is unlikely to arise by chance: in a one-byte encoding, and in a two-byte one.
_UTF8_WORD = re.compile("[^\0-\x7f]{2}|[A-Za-z][\u0300-\u0327]")
_WIDE_UTF8_WORD = re.compile("[\u0800-\U0010ffff]|[А-я]{3}")


def subtitle_source(subtitles: Subtitles, release: Release = DEFAULT_RELEASE) -> bytes:
    """Return a table as a `.txt` file, or raise if anything would be lost.

    The bytes are as stored, except that UTF-8 is converted if the user has stated a release.
    """
    lines = _lines(subtitles)
    if release.stated and (in_utf8 := _in_utf8(lines, release)):
        _refuse_a_mixture(subtitles, lines, in_utf8[0], release)
        for index, line in enumerate(lines):
            try:
                lines[index] = _converted(line.decode(), release)
            except OniError as error:
                raise UnsupportedError.at(_place(subtitles, index), str(error)) from None
    return b"".join(line + b"\r\n" for line in lines)


def encoding_note(subtitles: Subtitles, release: Release) -> str:
    """Return a note for the user on the encoding that `subtitle_source` gives, or ""."""
    lines, title = _lines(subtitles), release.encoding.title
    if not release.stated:
        europe, russia = (_in_utf8(lines, RELEASES[name]) for name in ("europe", "russia"))
        if both := set(europe) & set(russia):
            place = _place(subtitles, min(both))
            return f"{place}: UTF-8, which only us-utf8 reads, was copied as it is"
    elif release.reads_utf8:
        if any(map(is_legacy, lines)):
            return "the text is not UTF-8, which this release needs, and was copied as it is"
        if simplified := release.encoding.simplified(b"".join(lines).decode()):
            return f"{' '.join(simplified)} became their ASCII forms"
    elif _in_utf8(lines, release):
        count = sum(not line.isascii() for line in lines)
        return f"converted {count:,} of {len(lines):,} lines from UTF-8 to {title}"
    elif any(map(is_likely_utf8, lines)) and not any(map(is_legacy, lines)):
        return f"the text is valid as UTF-8 too, but reads as {title} and was copied as it is"
    return ""


def _lines(subtitles: Subtitles) -> list[bytes]:
    if isinstance(file := subtitles.origin.file, SubtitleSource) and file.skipped:
        raise UnsupportedError.at(file.path, file.skipped)
    lines: list[bytes] = []
    for key, text, part in subtitles.entries:
        line = key + b"=" + text
        if (
            b"=" in key
            or b"\n" in line
            or b"\r" in line
            or (not lines and key.startswith(BOM_UTF8))
        ):
            problem = "a .txt cannot hold a line break, or = or a byte order mark in a key"
            raise UnsupportedError.at(f"{subtitles.origin.address}/{part}", problem)
        lines.append(line)
    return lines


def _place(subtitles: Subtitles, index: int) -> str:
    if isinstance(file := subtitles.origin.file, SubtitleSource):
        return f"{file.path}: line {file.line_of(subtitles.origin, index)}"
    return f"{subtitles.origin.address}/{subtitles.entries[index].part}"


def _in_utf8(lines: list[bytes], release: Release) -> list[int]:
    """Return the indices of the lines that hold UTF-8, and not by chance."""

    def holds_utf8(line: bytes) -> bool:
        if release.reads_utf8:
            return is_utf8(line)
        if not is_utf8(line):
            return bool(stray_utf8(line, _reader(release)))
        is_plausible = is_likely_utf8(line) or _has_bytes(line.decode(), release)
        return is_plausible and not _is_prose(line, release)

    return [index for index, line in enumerate(lines) if holds_utf8(line)]


def _reader(release: Release) -> Release:
    """Return the release to read high bytes in: Europe's for the US one, which shows none."""
    return RELEASES["europe"] if release.encoding == MAC_ROMAN else release


def _is_prose(line: bytes, release: Release) -> bool:
    """Return whether valid UTF-8 makes sense in the release's encoding, as "—à" and "её…" do."""
    if release.reads_utf8 or is_in_capitals(line, release):
        return not release.reads_utf8
    word = _UTF8_WORD if _reader(release).is_one_byte else _WIDE_UTF8_WORD
    reading = line.decode(release.encoding.codec, "replace")
    return not word.search(line.decode()) and not _NOT_PROSE.search(reading)


def _has_bytes(text: str, release: Release) -> bool:
    try:
        release.encoding.encode(text)
    except OniError:
        return False
    return True


def _refuse_a_mixture(
    subtitles: Subtitles, lines: list[bytes], in_utf8: int, release: Release
) -> None:
    for index, line in enumerate(lines):
        if is_legacy(line) or (not _has_bytes(line.decode(), release) and _is_prose(line, release)):
            rest = "the rest of it" if index == in_utf8 else _place(subtitles, index)
            problem = f"holds UTF-8, but {rest} is in another encoding; retype one of the two"
            raise UnsupportedError.at(_place(subtitles, in_utf8), problem)


def _converted(text: str, release: Release) -> bytes:
    if release.name == "us" and (high := re.search("[^\0-\x7f]", normalize("NFC", text))):
        what = f"'{printable(high[0])}' (U+{ord(high[0]):04X})"
        advice = f"choose another release, {accents_advice(high[0])}"
        raise OniError(f"the US release cannot draw {what}; {advice}")
    return release.encoding.encode(text)
