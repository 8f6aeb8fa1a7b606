"""A PO file as people save it: its messages with their lines, and the originals' release."""

import re
from bisect import bisect_left
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE, lookup
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from unicodedata import normalize

from oni.base import limits
from oni.drafts.characters import tidied
from oni.drafts.draft import check_marks
from oni.drafts.problems import CONFLICT_MARK
from oni.encoding.code_pages import printable
from oni.encoding.detection import is_likely_utf8
from oni.encoding.releases import RELEASES, Release
from oni.errors import DamagedError, OniError, UnsupportedError

if TYPE_CHECKING:
    from polib import POFile

RELEASE_KEY, CODEPAGE_KEY = "X-Oni-Release", "X-Oni-Codepage"
_CHARSET = re.compile(rb'^[ \t]*(?:msgstr\s*)?"Content-Type:[^"]*charset=([\w.:-]+)', re.I | re.M)
_NOT_CHARSETS = "idna", "punycode", "unicode-escape", "raw-unicode-escape", "utf-7"
# Lines are checked first, since polib accepts unknown escapes and truncates unclosed strings.
_VALID_LINE = re.compile(r'#.*|(?:(?:msg\w+(?:\[\d\])?\s+)?"(?:[^"\\]++|\\[\\"ntrvbf])*+")?')
_TRANSLATION = "msgstr ", "msgstr\t", "msgstr[0]"
_FUZZY = re.compile(r",\s*fuzzy\s*(?:,|$)")
_OCTAL = re.compile(rb"\\\\|\\([23][0-7]{2})")  # as gettext may write high bytes
_LINE_END = re.compile(r"\r\n|\r|\n")
_UNSPACED_COMMENT = re.compile(r"^#(?:[.:,|]|~\|?)?+(?=\S)")  # which polib would refuse
_HEADER_START = re.compile(rb'msgid\s*""\s*msgstr')
_FILLED_MSGSTR = re.compile(rb'msgstr(?:\[\d\])?\s*+(?:""[\s#~]*+)*+"[^"]')


class Message(NamedTuple):
    """One entry of a PO file: a text's address, its original and its translation."""

    address: str
    original: str
    text: str  # tidied; empty while it is untranslated or fuzzy
    line: int  # of its `msgstr`
    is_fuzzy: bool  # it has a translation, but one that is marked as unsure
    written: str  # its `msgstr` exactly as it stands, whether or not it is fuzzy


class Catalogue(NamedTuple):
    """The messages of a PO file, with what its header says."""

    messages: list[Message]
    release: Release | None  # in which the originals were read, if the header says
    language: str
    charset: str


class _SplitText(str):
    """A text that polib splits at real line ends only. It would also split at U+2028 and more."""

    def splitlines(self, keepends: bool = False) -> list[str]:
        return self.split("\n")


@lru_cache(maxsize=8)  # saving an entry reads the file before and after, and so does the reload
def read_catalogue(data: bytes, path: Path) -> Catalogue:
    """Parse a PO file's bytes. Errors name `path`, and the line where it is known."""
    text, charset = _decoded(data, path)
    lines = _joined(_without_comments(_lines(text, path)), path)
    file = _parsed(["#", *lines], path)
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
            "" if entry.fuzzy else tidied(written),
            starts[bisect_left(starts, (entry.linenum or 0) - 1)],
            entry.fuzzy and bool(entry.msgstr),
            written,
        )
        for entry in file
        for written in [entry.msgstr or entry.msgstr_plural.get(0, "")]
    ]
    header = {key.lower(): value.strip() for key, value in file.metadata.items()}
    return Catalogue(messages, _release(header, path), header.get("language", ""), charset)


def read_with_comments(data: bytes, path: Path) -> "POFile":
    """Parse all of a PO file, with its comments and obsolete entries, so as to write it anew."""
    read_catalogue(data, path)  # which refuses all that polib would misread
    lines = _joined(_lines(_decoded(data, path)[0], path), path)
    spaced = (_UNSPACED_COMMENT.sub(r"\g<0> ", x) if x not in ("#~", "#|") else "" for x in lines)
    # Polib loses the last entry if certain comments follow it, so one is added to be taken off.
    file = _parsed(["#,", *spaced, 'msgid "end"', 'msgstr ""'], path)
    file.header = "\n".join(filter(None, [file.header, file.pop().tcomment]))
    return file


def holds_translations(data: bytes) -> bool:
    """Return whether bytes are a PO with any translation, even a damaged PO or one in UTF-16."""
    without_header = _HEADER_START.sub(b"", data.replace(b"\0", b""), count=1)
    return bool(_FILLED_MSGSTR.search(without_header))


def _parsed(lines: list[str], path: Path) -> "POFile":
    """Parse lines, of which the first is an added comment. Polib would open a file's name."""
    import polib

    try:
        return polib.pofile(_SplitText("\n".join([*lines, ""])), encoding="utf-8", wrapwidth=0)
    except OSError as error:
        number = re.search(r"line (\d+)", str(error))
        where = f"line {int(number[1]) - 1}: " if number else ""
        raise DamagedError.at(path, f"{where}msgctxt, msgid and msgstr are out of order") from None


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
    lines = [line.strip() for line in _LINE_END.split(text)]
    limits.PO_LINES.check(len(lines), path)
    for number, line in enumerate(lines, 1):
        limits.TYPED_TEXT.check(len(line), path, number)
        if not _VALID_LINE.fullmatch(line):
            start = line[:30] + "…" * bool(line[30:])
            escapes = 'with \\" for " and \\\\ for \\'
            why = f"is not PO; keep each string between straight quotes, {escapes}"
            if CONFLICT_MARK.match(line):
                why = "marks a merge conflict; keep one version of the lines"
            raise DamagedError.at(path, f"line {number}, {printable(start)}, {why}")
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


def _release(header: dict[str, str], path: Path) -> Release | None:
    if (name := header.get(RELEASE_KEY.lower())) is None:
        return None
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
