"""Subtitles and messages, and the game's two ways of finding a line."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from oni.base import limits
from oni.base.address import segment
from oni.base.caching import remembered
from oni.base.records import Array, u32
from oni.container.template import Fact, Template, Trait
from oni.encoding.code_pages import MAC_ROMAN

TABLES = SUBTITLES, MESSAGES = "SUBTsubtitles", "SUBTmessages"  # the game reads no other
Matcher = Callable[[bytes, bytes], bool]


class TableEntry(NamedTuple):
    """One subtitle or message, with the key that the game finds it by."""

    key: bytes
    text: bytes
    part: str  # of its address: the key; `key/2` for a repeat; `@position` for an empty key


def answers_sound(key: bytes, name: bytes) -> bool:
    """Return whether a subtitle's key matches a sound's name, in any letter case.

    The key must be a prefix of the name. If the key starts with a digit, the name's first character
    is skipped.
    """
    if not key:
        return not name
    return (name[1:] if key[:1].isdigit() else name).upper().startswith(key.upper())


def answers_message(key: bytes, name: bytes) -> bool:
    """Return whether a message's key equals a name, in any letter case."""
    return key.upper() == name.upper()


class Subtitles(Template):
    """A table of subtitles or of messages. Its keys and texts are in the raw data."""

    TAG, TITLE = "SUBT", "Subtitles"
    TRAITS = Trait.ASKED_FOR_BY_NAME
    FIXED_NAMES = TABLES
    raw_offset = u32(0x10, is_compared=False)
    count = u32(0x14)
    offsets = Array(0x18, u32(), count, is_compared=False)

    @remembered
    def entries(self) -> list[TableEntry]:
        entries: list[TableEntry] = []
        repeats: dict[bytes, int] = {}
        total, name, file = 0, self.origin.address, self.origin.file
        for position, offset in enumerate(self.offsets, 1):
            raw, start = file.raw(), self.raw_offset + offset
            key = raw.read_string(start, f"key {position} of {name}")
            text = raw.read_string(start + len(key) + 1, f"text {position} of {name}")
            size = len(key) + len(text)
            file.tally.use_text(start + size, size, file.path)  # entries that overlap share a NUL
            total += size
            limits.SUBTITLE_TEXT.check(total, self.origin)
            repeats[key] = repeats.get(key, 0) + 1
            part = segment(key) + (f"/{repeats[key]}" if repeats[key] > 1 else "")
            entries.append(TableEntry(key, text, part if key else f"@{position}"))
        return entries

    def require_readable(self) -> None:
        _ = self.entries

    def facts(self) -> Iterator[Fact]:
        return (Fact(part, "hiding key", earlier.key) for part, earlier in self.hidden.items())

    def matches(self, name: bytes | str, answers: Matcher) -> list[TableEntry]:
        """Return every entry whose key matches a name. The game takes the first."""
        wanted = MAC_ROMAN.encode(name) if isinstance(name, str) else name
        return [entry for entry in self.entries if answers(entry.key, wanted)]

    def for_sound(self, name: bytes | str) -> TableEntry | None:
        """Return the subtitle that the game shows for a sound, if any."""
        return next(iter(self.matches(name, answers_sound)), None)

    def for_message(self, name: bytes | str) -> TableEntry | None:
        """Return the message that the game shows for a name, if any."""
        return next(iter(self.matches(name, answers_message)), None)

    @cached_property
    def hidden(self) -> dict[str, TableEntry]:
        """For each unreachable entry's `part`, the earlier entry that always matches first."""
        first: dict[bytes, tuple[int, TableEntry]] = {}
        lengths: set[int] = set()
        hidden = {}
        for position, entry in enumerate(self.entries):
            if not (key := entry.key.upper()):
                continue
            rivals = [key]
            if self.origin.name == SUBTITLES:
                shorter = lengths.intersection(range(len(key) + 1))
                rivals = [key[:length] for length in shorter]
                if not key[:1].isdigit() and key[1:2].isdigit():
                    rivals += [key[1 : 1 + length] for length in shorter]
            if earlier := [first[rival] for rival in rivals if rival in first]:
                hidden[entry.part] = min(earlier)[1]
            first.setdefault(key, (position, entry))
            lengths.add(len(key))
        return hidden
