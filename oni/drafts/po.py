"""A PO file as people save it: its messages with their lines, and the originals' release."""

import re
from bisect import bisect_left
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE, lookup
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from oni.base import limits
from oni.drafts.draft import check_marks
from oni.encoding.code_pages import printable
from oni.encoding.detection import is_likely_utf8
from oni.encoding.releases import RELEASES, Release
from oni.errors import DamagedError, OniError, UnsupportedError

RELEASE_KEY, CODEPAGE_KEY = "X-Oni-Release", "X-Oni-Codepage"
_CHARSET = re.compile(rb'^[ \t]*(?:msgstr\s*)?"Content-Type:[^"]*charset=([\w.:-]+)', re.I | re.M)
_NOT_CHARSETS = "idna", "punycode", "unicode-escape", "raw-unicode-escape", "utf-7"
# Lines are checked first, since polib accepts unknown escapes and truncates unclosed strings.
_VALID_LINE = re.compile(r'#.*|(?:(?:msg\w+(?:\[\d\])?\s+)?"(?:[^"\\]++|\\[\\"ntrvbf])*+")?')
_TRANSLATION = "msgstr ", "msgstr\t", "msgstr[0]"
_FUZZY = re.compile(r",\s*fuzzy\s*(?:,|$)")
_OCTAL = re.compile(rb"\\\\|\\([23][0-7]{2})")  # as gettext may write high bytes


class Message(NamedTuple):
    """One entry of a PO file: a text's address, its original and its translation."""

    address: str
    original: str
    text: str  # empty while it is untranslated or fuzzy
    line: int  # of its `msgstr`
    is_fuzzy: bool  # it has a translation, but one that is marked as unsure
    written: str  # its `msgstr` exactly as it stands, whether or not it is fuzzy


class Catalogue(NamedTuple):
    """The messages of a PO file, with what its header says."""

    messages: list[Message]
    release: Release  # in which the originals were read
    language: str
    charset: str


@lru_cache(maxsize=2)  # saving an entry reads the file before and after, and so does the reload
def read_catalogue(data: bytes, path: Path) -> Catalogue:
    """Parse a PO file's bytes. Errors name `path`, and the line where it is known."""
    import polib

    text, charset = _decoded(data, path)
    lines = _joined(_without_comments(_lines(text, path)), path)
    try:
        # polib opens its argument if that names a file. A leading comment line rules that out.
        file = polib.pofile("\n".join(["#", *lines, ""]), encoding="utf-8")
    except OSError as error:
        number = re.search(r"line (\d+)", str(error))
        where = f"line {int(number[1]) - 1}: " if number else ""
        raise DamagedError.at(path, f"{where}msgctxt, msgid and msgstr are out of order") from None
    starts = [n for n, line in enumerate(lines, 1) if line.startswith(_TRANSLATION)]
    last = next((line for line in reversed(lines) if line.startswith("msg")), "msgstr")
    ids = sum(line.startswith(("msgid ", "msgid\t")) for line in lines)
    if len(starts) != ids or not last.startswith("msgstr"):
        raise DamagedError.at(path, "cut off: its last msgid has no msgstr")
    if not starts:
        raise UnsupportedError.at(path, "holds no PO entry")
    messages = [
        Message(
            (entry.msgctxt or "").strip(),
            normalize("NFC", entry.msgid),
            "" if entry.fuzzy else normalize("NFC", written),
            starts[bisect_left(starts, (entry.linenum or 0) - 1)],
            entry.fuzzy and bool(entry.msgstr),
            written,
        )
        for entry in file
        for written in [entry.msgstr or entry.msgstr_plural.get(0, "")]
    ]
    header = {key.lower(): value.strip() for key, value in file.metadata.items()}
    return Catalogue(messages, _release(header, path), header.get("language", ""), charset)


def _decoded(data: bytes, path: Path) -> tuple[str, str]:
    """Return a PO file's text, and the charset that it is in."""
    if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) or b"\0" in data:
        raise UnsupportedError.at(path, "UTF-16 or binary; save it as UTF-8")
    data = _OCTAL.sub(lambda found: bytes([int(found[1], 8)]) if found[1] else found[0], data)
    declared = None if data.startswith(BOM_UTF8) else _CHARSET.search(data)
    charset = declared[1].decode() if declared and declared[1] != b"CHARSET" else "UTF-8"
    try:
        if lookup(charset).name in _NOT_CHARSETS:
            raise LookupError(charset)
        text = data.removeprefix(BOM_UTF8).decode(charset)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        problem = f"line {line} is not in {charset}, which the file declares"
        raise DamagedError.at(path, f"{problem}; declare UTF-8, and save it so") from None
    except (LookupError, UnicodeError):
        problem = f"its charset {charset} is unknown; declare UTF-8, and save it so"
        raise UnsupportedError.at(path, problem) from None
    if is_likely_utf8(data) and data.decode("utf-8-sig") != text:
        problem = f"declares {charset}, but is saved as UTF-8; write charset=UTF-8 in its header"
        raise DamagedError.at(path, problem)
    return text, charset


def _lines(text: str, path: Path) -> list[str]:
    lines = [line.strip() for line in text.splitlines()]
    limits.PO_LINES.check(len(lines), path)
    for number, line in enumerate(lines, 1):
        limits.TYPED_TEXT.check(len(line), path, number)
        if not _VALID_LINE.fullmatch(line):
            advice = 'keep each string between straight quotes, with \\" for " and \\\\ for \\'
            raise DamagedError.at(
                path, f"line {number}, {printable(line[:30])}, is not PO; {advice}"
            )
    return lines


def _joined(lines: list[str], path: Path) -> list[str]:
    """Return the lines with each string joined into its first, and the others left blank.

    This is done here since polib joins them in quadratic time.
    """
    joined, pieces = list(lines), dict[int, list[str]]()
    first = None
    for index, line in enumerate(lines):
        if line.startswith('"') and first is not None:
            pieces[first].append(line[1:-1])
            joined[index] = ""
        elif line.startswith("msg"):
            pieces[first := index] = [line[:-1]]
        elif line:
            first = None
    for index, parts in pieces.items():
        joined[index] = "".join(parts) + '"'
        limits.TYPED_TEXT.check(len(joined[index]), path, index + 1)
    check_marks("".join(joined), path)
    return joined


def _without_comments(lines: list[str]) -> list[str]:
    """Return the lines with comments blanked, but for the fuzzy flags of entries in use."""
    kept, is_live = [], False
    for line in reversed(lines):
        if not line.startswith("#"):
            is_live = is_live or bool(line)
            kept.append(line)
        else:
            is_live = is_live and not line.startswith("#~")
            is_fuzzy = is_live and line.startswith("#,") and _FUZZY.search(line)
            kept.append("#, fuzzy" if is_fuzzy else "")
    return kept[::-1]


def _release(header: dict[str, str], path: Path) -> Release:
    name = header.get(RELEASE_KEY.lower(), "us")
    if name not in RELEASES:
        problem = (
            f"its {RELEASE_KEY} is {printable(name)}, but must be one of {', '.join(RELEASES)}"
        )
        raise UnsupportedError.at(path, problem)
    try:
        codepage = header.get(CODEPAGE_KEY.lower())
        return RELEASES[name].with_codepage(codepage) if codepage else RELEASES[name]
    except OniError as error:
        raise UnsupportedError.at(path, f"its {CODEPAGE_KEY}: {error}") from None
