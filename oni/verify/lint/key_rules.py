"""Rules for the keys of subtitles and messages."""

from codecs import BOM_UTF8
from collections.abc import Iterator

from oni.templates.subtitles import Subtitles
from oni.verify.lint.rules import ERROR, WARNING, Fault, Rules
from oni.verify.lint.subjects import Item

RULES = Rules[Item]()


@RULES.rule("hidden-key", ERROR)
def hidden_key(item: Item) -> Iterator[Fault]:
    if isinstance(array := item.template, Subtitles):
        show = item.release.encoding.show
        for index, entry in enumerate(array.entries):
            if earlier := array.hidden.get(entry.part):
                same = earlier.key.upper() == entry.key.upper()
                mend = "rename or remove one" if same else "move this line above it"
                message = f"never found: the earlier key '{show(earlier.key)}' always answers"
                yield item.at_entry(index, entry, f"{message} for '{show(entry.key)}'; {mend}")


@RULES.rule("empty-key", ERROR)
def empty_key(item: Item) -> Iterator[Fault]:
    for index, entry in item.entries:
        if not entry.key:
            message = f"entry {index + 1} has no key, so no name finds it; give it its key back"
            severity = ERROR if entry.text else WARNING
            yield item.at_entry(index, entry, message)._replace(severity=severity)


@RULES.rule("padded-key", WARNING)
def padded_key(item: Item) -> Iterator[Fault]:
    for index, entry in item.entries:
        if entry.key != entry.key.strip():
            key = item.release.encoding.show(entry.key)
            message = f"the space is part of the key '{key}', so its name will not find it"
            yield item.at_entry(index, entry, f"{message}; write key=text with no spaces")


@RULES.rule("utf8-text", ERROR)
def marked_key(item: Item) -> Iterator[Fault]:
    """Joining two files that Notepad saved leaves the second's mark in front of a key."""
    for index, entry in item.entries:
        if entry.key.startswith(BOM_UTF8):
            message = "a byte order mark (EF BB BF) is part of the key, so its name"
            yield item.at_entry(index, entry, f"{message} will not find it; delete the mark")
