"""Changing one entry in the bytes of a PO file, and leaving every other byte as it is.

polib cannot do this, since it writes the whole file anew in its own style.
"""

import re
from codecs import BOM_UTF8

from oni.drafts.po import Catalogue, Message

_FUZZY_FLAG = re.compile(rb",[ \t]*fuzzy(?=[ \t]*(?:,|\s*\Z))")
_LINE_END = re.compile(rb"\r\n|\r|\n")


def with_translation(
    data: bytes, catalogue: Catalogue, message: Message, text: str, msgid: str | None = None
) -> bytes:
    """Return a PO in which an entry has this `msgstr`, any new `msgid`, and no fuzzy flag.

    This raises `UnicodeEncodeError` if the file's charset lacks a character.
    """
    lines, charset = data.splitlines(keepends=True), catalogue.charset
    at = message.line - 1
    _set_string(lines, at, _quoted(text, charset))
    at = _above(lines, at, rb"msgid\s")
    if msgid is not None:
        _set_string(lines, at, _quoted(msgid, charset))
    _clear_fuzzy(lines, _above(lines, at, rb"msgctxt\s"))
    return b"".join(lines)


def with_new_entry(data: bytes, catalogue: Catalogue, address: str, msgid: str, text: str) -> bytes:
    """Return a PO with one more entry at its end, in the file's own charset and line ends."""
    end = found[0] if (found := _LINE_END.search(data)) else b"\n"
    strings = {b"msgctxt ": address, b"msgid ": msgid, b"msgstr ": text}
    lines = [keyword + _quoted(each, catalogue.charset) for keyword, each in strings.items()]
    return data + end * (not data.endswith((b"\r", b"\n"))) + end.join([b"", *lines, b""])


def _quoted(text: str, charset: str) -> bytes:
    from polib import escape

    return f'"{escape(text)}"'.encode(charset)


def _above(lines: list[bytes], start: int, keyword: bytes) -> int:
    """Return the index of the nearest line above another that starts with a keyword."""
    return next(
        at
        for at in reversed(range(start))
        if re.search(keyword, lines[at].partition(b'"')[0]) and not _is_comment(lines[at])
    )


def _is_comment(line: bytes) -> bool:
    return line.removeprefix(BOM_UTF8).lstrip().startswith(b"#")


def _set_string(lines: list[bytes], start: int, quoted: bytes) -> None:
    """Replace the string that starts on a line, with all the lines that it goes on in."""
    last = start
    for at in range(start + 1, len(lines)):
        if lines[at].lstrip().startswith(b'"'):
            last = at
        elif lines[at].strip() and not _is_comment(lines[at]):
            break
    comments = [line for line in lines[start:last] if _is_comment(line)]
    before, after = lines[start].partition(b'"')[0], lines[last].rpartition(b'"')[2]
    lines[start : last + 1] = [*comments, before + quoted + after]


def _clear_fuzzy(lines: list[bytes], first: int) -> None:
    """Take the fuzzy flag out of the comments above an entry's first line."""
    for at in reversed(range(first)):
        line = lines[at].removeprefix(BOM_UTF8).strip()
        if line and (not line.startswith(b"#") or line.startswith(b"#~")):
            return
        if line.startswith(b"#,") and _FUZZY_FLAG.search(line):
            has_others = _FUZZY_FLAG.sub(b"", line).strip() != b"#"
            mark = BOM_UTF8 * lines[at].startswith(BOM_UTF8)
            lines[at] = _FUZZY_FLAG.sub(b"", lines[at]) if has_others else mark
