"""Rules for the keys of subtitles and messages."""

import re
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Iterator

from oni.encoding.detection import is_utf8
from oni.templates.subtitles import Subtitles
from oni.verify.lint.rules import ERROR, WARNING, Fault, Rules
from oni.verify.lint.subjects import Item

_QUOTE = re.compile("[\"“”„«»‘’]|^'.*'$")
_UNSEEN = re.compile("[\xa0\xad\u2000-\u200f\u202f\u2060\u3000\ufeff]")

RULES = Rules[Item]()


@RULES.rule("hidden-key", ERROR, Subtitles.TAG)
def hidden_key(item: Item) -> Iterator[Fault]:
    if isinstance(array := item.template, Subtitles):
        show = item.release.encoding.show
        copies = Counter(entry.key.upper() for entry in array.entries)
        for index, entry in enumerate(array.entries):
            if earlier := array.hidden.get(entry.part):
                key, mend = entry.key.upper(), "move this entry just above that one"
                if earlier.key.upper() in (key, key[1:]):  # moving it would hide the other
                    mend = "rename or remove one"
                elif copies[key] > 1:
                    mend = f"keep one entry with this key, and put it above '{show(earlier.key)}'"
                message = f"never found: the earlier key '{show(earlier.key)}' always answers"
                yield item.at_entry(index, entry, f"{message} for '{show(entry.key)}'; {mend}")


@RULES.rule("empty-key", ERROR, Subtitles.TAG)
def empty_key(item: Item) -> Iterator[Fault]:
    for index, entry in item.entries:
        if not entry.key:
            message = f"entry {index + 1} has no key, so no name finds it; give it its key back"
            severity = ERROR if entry.text else WARNING
            yield item.at_entry(index, entry, message)._replace(severity=severity)


@RULES.rule("padded-key", WARNING, Subtitles.TAG)
def padded_key(item: Item) -> Iterator[Fault]:
    for index, entry in item.entries:
        if entry.key != entry.key.strip():
            key = item.release.encoding.show(entry.key)
            message = f"the space is part of the key '{key}', so its name will not find it"
            yield item.at_entry(index, entry, f"{message}; write key=text with no spaces")


@RULES.rule("bad-key", ERROR, Subtitles.TAG)
def bad_key(item: Item) -> Iterator[Fault]:
    for index, entry in item.entries:
        if fault := _key_fault(entry.key.removeprefix(BOM_UTF8).strip()):
            key = item.release.encoding.show(entry.key)
            yield item.at_entry(index, entry, f"the key '{key}' {fault}")


def _key_fault(key: bytes) -> str | None:
    result = "so no script's name finds it"
    # Nothing says which editor wrote it, so take a reading that leaves only ASCII to explain.
    for codec in ("utf-8",) if key.isascii() or is_utf8(key) else ("cp1252", "mac_roman"):
        name = key.decode(codec, "replace")
        if _QUOTE.sub("", _UNSEEN.sub("", name)).isascii():
            if unseen := _UNSEEN.search(name):
                stored = unseen[0].encode(codec).hex(" ").upper()
                return f"holds a no-break or invisible space ({stored}), {result}; delete it"
            return f"has quotes in it, {result}; remove them" if _QUOTE.search(name) else None
    return f"is not ASCII, {result}; give it the name that the script uses, in ASCII"


@RULES.rule("utf8-text", ERROR, Subtitles.TAG)
def marked_key(item: Item) -> Iterator[Fault]:
    """Joining two files that Notepad saved leaves the second's mark in front of a key."""
    for index, entry in item.entries:
        if entry.key.startswith(BOM_UTF8):
            message = "a byte order mark (EF BB BF) is part of the key, so its name"
            yield item.at_entry(index, entry, f"{message} will not find it; delete the mark")
