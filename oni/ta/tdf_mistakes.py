"""Finding forgotten or stray punctuation that changes the meaning of a TDF file.

A name runs to the next `]`, a key to the next `=` and a value to the next `;`, even across lines.
So such a file still parses, but one item swallows those after it.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from oni.encoding.code_pages import CP1252
from oni.ta.formats.tdf import BLANKS, TdfField, TdfSection
from oni.ta.game import KNOWN_LANGUAGES

_LANGUAGE_KEY = f"(?:{'|'.join(sorted(KNOWN_LANGUAGES))})(?:name|description)?".encode()
# A value has run on if it holds a line that starts as a key does, or the end of its section.
# The patterns with `_LANGUAGE_KEY` are slow to compile, so `re` does that when they are first used.
_RUN_ON = rb"(?i)\n[ \t]*(?:[\w-]+[ \t]*=|%s[ \t]*:)|[ \t]%s ?=" % (_LANGUAGE_KEY, _LANGUAGE_KEY)
_LAST_KEY = rb"(?i)(?<![\w-])([\w-]{1,64}(?=\s{0,256}=)|%s(?= ?:))" % _LANGUAGE_KEY
_MAY_RUN_ON, _STRAY_IN_KEY = re.compile(rb"[=:}]"), re.compile(rb"[;\n}]")
_NEXT_SECTION = re.compile(rb"\}\s*\[([^\]]{0,1024})\]")
_NO_BREAK_SPACE = "\xa0".encode()  # its two UTF-8 bytes include the code pages' 0xA0
_FIRST_WORD = re.compile(rb"(?:^|[;\n])[^\w;\n]*([\w-]+)")


class Mistake(NamedTuple):
    """One punctuation mistake, and the keys that it affects."""

    line: int
    section: TdfSection
    field: TdfField | None  # the field whose value runs on, if that is the mistake
    keys: list[bytes]  # the damaged or lost keys, in lower case; empty if it may be any
    problem: str
    advice: str
    joins_sections: bool = False  # the next section's keys now count as this one's


def meant_value(value: bytes) -> bytes:
    """Return a value up to where its author meant it to end."""
    if not _MAY_RUN_ON.search(value):  # as nearly all do not
        return value.rstrip(BLANKS)
    ends = [x.start() for x in (re.search(_RUN_ON, value), _NEXT_SECTION.search(value)) if x]
    return value[: min(ends, default=None)].rstrip(BLANKS)


def mistakes_in(section: TdfSection) -> Iterator[Mistake]:
    """Yield the mistakes in a section and in the sections inside it."""
    if b"\n" in section.name and b"{" in section.name:
        problem = "this name has no ']', so it swallows its section and the next one's name"
        yield Mistake(section.line, section, None, [], problem, "add it", joins_sections=True)
    for before, field in zip([None, *section.fields], section.fields, strict=False):
        if _STRAY_IN_KEY.search(field.key):
            yield _mistake_in_key(section, field, before)
        elif (plain := field.key.strip(_NO_BREAK_SPACE + BLANKS)) != field.key:
            problem = f"a no-break space is part of the key {_shown(plain)}, so the key is lost"
            yield Mistake(field.line, section, None, [plain.lower()], problem, "remove it")
        if (meant := meant_value(field.value)) != field.value:
            yield _mistake_in_value(section, field, field.value[len(meant) :])
    for inner in section.sections:
        yield from mistakes_in(inner)


def _mistake_in_key(section: TdfSection, field: TdfField, before: TdfField | None) -> Mistake:
    """Describe a key that starts with stray text. `before` is the previous field."""
    stray, key = field.key.splitlines()[0], field.key.replace(b";", b" ").split()[-1:]
    lost, joins = _describe_loss(field.key, key)
    advice = "a value cannot hold a ';', and each key needs its '='"
    problem = f"'{_shown(stray)}' is read as the start of a key, which swallows {lost}"
    keys = [] if joins else [each.lower() for each in (*_FIRST_WORD.findall(field.key), *key)]
    if (
        keys
        and before
        and (before.line == field.line or not re.match(_LANGUAGE_KEY, stray, re.IGNORECASE))
    ):
        # The stray words may be the rest of its value, which a `;` has cut short.
        keys.append(before.key.lower())
    return Mistake(field.line, section, None, keys, problem, advice, joins)


def _mistake_in_value(section: TdfSection, field: TdfField, rest: bytes) -> Mistake:
    """Describe a value that lacks its `;`, and so has swallowed `rest`."""
    swallowed = re.findall(_LAST_KEY, rest)
    lost, joins = _describe_loss(rest, swallowed)
    advice = "end it with ';'"
    if meant_value(field.value).endswith(b":"):  # as in http://
        advice += ", and leave out any '//', which starts a comment"
    problem = f"the value of {_shown(field.key)} has no ';', so it swallows {lost}"
    keys = [] if joins else [key.lower() for key in (field.key, *swallowed)]
    return Mistake(field.line, section, field, keys, problem, advice, joins)


def _describe_loss(swallowed: bytes, keys: list[bytes]) -> tuple[str, bool]:
    """Return words for what was swallowed, and whether that includes the start of a section."""
    if section := _NEXT_SECTION.search(swallowed):
        return f"the section [{_shown(section[1])}], whose keys then count as this one's", True
    return f"the key {' and '.join(map(_shown, keys[:4]))}" if keys else "the next key", False


def _shown(data: bytes) -> str:
    return CP1252.show(data.strip()[:60])
