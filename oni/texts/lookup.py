"""Which subtitle or message a name gets, and why."""

from codecs import BOM_UTF8
from typing import NamedTuple

from oni.source.oni import OniSource
from oni.templates.subtitles import (
    MESSAGES,
    SUBTITLES,
    TABLES,
    Subtitles,
    TableEntry,
    answers_message,
    answers_sound,
)


class Answer(NamedTuple):
    """The entry that the game finds for a name, if any, with the reason in words."""

    address: str  # of the entry, or of the array if no entry answers
    entry: TableEntry | None
    why: str
    passed_over: list[TableEntry]  # later entries that match too


def look_up(source: OniSource, name: bytes, *, sound: bool) -> Answer:
    """Look a name up as the game does: among the subtitles for a sound, or else the messages."""
    array_name = SUBTITLES if sound else MESSAGES
    array = source.subtitles(array_name)
    is_own = array is not None and array.origin.file in source.files
    if not is_own and (other := _misnamed(source, array_name)):
        why = f"the game looks in {array_name} and not in {other}; rename the file"
        return Answer("", None, why, [])
    if array is None:
        return Answer("", None, f"there is no {array_name} here", [])
    address = array.origin.address
    answers = answers_sound if sound else answers_message
    matches = array.matches(name, answers)
    if not matches:
        rule = "is a prefix of the name" if sound else "equals the name"
        why = f"none of the {array.count} keys of {array_name} {rule}"
        if near := array.matches(name, lambda key, name: answers(key.strip(), name)):
            why += f"; {address}/{near[0].part} would, but for the spaces round its key"
        elif near := array.matches(name, lambda key, name: answers(_unmarked(key), name)):
            why += f"; {address}/{near[0].part} would, but for the byte order mark in its key"
        return Answer(address, None, why, [])
    entry, *passed_over = matches
    if not sound or not entry.key:
        why = "the first key that equals the name, in any case"
    elif entry.key[:1].isdigit():
        why = "the first key that is a prefix of the name less its first character"
    else:
        why = "the first key that is a prefix of the name"
    return Answer(f"{address}/{entry.part}", entry, why, passed_over)


def _unmarked(key: bytes) -> bytes:
    return key.removeprefix(BOM_UTF8)


def _misnamed(source: OniSource, wanted: str) -> str | None:
    """Return the name of a loose table that the game ignores but that was probably meant.

    Either its name ends like the wanted one in any letter case, or only such tables were opened.
    """
    names = (file.name for file in source.loose if file.claimed_tag == Subtitles.TAG)
    unread = [name for name in names if name not in TABLES]
    is_all = len(unread) == len(source.files)
    return next((name for name in unread if is_all or name.lower().endswith(wanted[4:])), None)
