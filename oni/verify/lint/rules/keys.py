"""Rules for the keys of subtitles and messages."""

import re
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Iterator

from oni.encoding.detection import is_utf8
from oni.templates.subtitles import Subtitles
from oni.verify.lint.context import Context, OniContext
from oni.verify.lint.findings import ERROR, WARNING, Finding, Location
from oni.verify.lint.registry import Rule, Topic, check
from oni.verify.lint.rules.characters import UTF8_TEXT

HIDDEN_KEY = Rule(
    "hidden-key",
    ERROR,
    Topic.KEYS,
    summary="A key for which an earlier one always answers",
    why="The game takes the first key that matches, and a subtitle's key matches as a prefix.",
)
EMPTY_KEY = Rule(
    "empty-key",
    ERROR,
    Topic.KEYS,
    summary="A text whose key is empty",
    why="No name finds it, and OniSplit drops it from a source. It is a warning if the text is"
    " empty too.",
)
PADDED_KEY = Rule(
    "padded-key",
    WARNING,
    Topic.KEYS,
    summary="A key that starts or ends with a space, as `key = text` gives",
    why="The space is part of the key, so the name in a script does not find it.",
)
BAD_KEY = Rule(
    "bad-key",
    ERROR,
    Topic.KEYS,
    summary="A key with quotes, a no-break or zero-width space, or anything else that is not ASCII",
    why="No name in a script finds it.",
)

_QUOTE = re.compile("[\"“”„«»‘’]|^'.*'$")
_INVISIBLE = re.compile("[\xa0\xad\u2000-\u200f\u202f\u2060\u3000\ufeff]")


def _at_entry(table: Subtitles, index: int, context: Context) -> Location:
    owner = table.origin
    location = context.locate(owner, table.entries[index].part)
    return location._replace(line=owner.file.line_of(owner, index))


@check(HIDDEN_KEY)
def keys_can_be_found(table: Subtitles, context: OniContext) -> Iterator[Finding]:
    show = context.release.encoding.show
    copies = Counter(entry.key.upper() for entry in table.entries)
    for index, entry in enumerate(table.entries):
        if (earlier := table.hidden.get(entry.part)) is None:
            continue
        key, advice = entry.key.upper(), "move this entry just above that one"
        if earlier.key.upper() in (key, key[1:]):  # moving it would hide the other
            advice = "rename or remove one"
        elif copies[key] > 1:
            advice = f"keep one entry with this key, and put it above '{show(earlier.key)}'"
        answers = f"the earlier key '{show(earlier.key)}' always answers for '{show(entry.key)}'"
        yield context.finding(
            f"never found: {answers}", advice, at=_at_entry(table, index, context)
        )


@check(EMPTY_KEY)
def entries_have_keys(table: Subtitles, context: OniContext) -> Iterator[Finding]:
    for index, entry in enumerate(table.entries):
        if not entry.key:
            yield context.finding(
                f"entry {index + 1} has no key, so no name finds it",
                "give it its key back",
                at=_at_entry(table, index, context),
                severity=ERROR if entry.text else WARNING,
            )


@check(PADDED_KEY)
def keys_are_not_padded(table: Subtitles, context: OniContext) -> Iterator[Finding]:
    for index, entry in enumerate(table.entries):
        if entry.key != entry.key.strip():
            key = context.release.encoding.show(entry.key)
            yield context.finding(
                f"the space is part of the key '{key}', so its name will not find it",
                "write key=text with no spaces",
                at=_at_entry(table, index, context),
            )


@check(BAD_KEY)
def keys_are_plain(table: Subtitles, context: OniContext) -> Iterator[Finding]:
    for index, entry in enumerate(table.entries):
        if found := _oddity_of(entry.key.removeprefix(BOM_UTF8).strip()):
            (what, advice), key = found, context.release.encoding.show(entry.key)
            problem = f"the key '{key}' {what}, so no script's name finds it"
            yield context.finding(problem, advice, at=_at_entry(table, index, context))


def _oddity_of(key: bytes) -> tuple[str, str] | None:
    """Return what is wrong with a key, and the advice."""
    # Nothing says which editor wrote it, so take a reading that leaves only ASCII to explain.
    for codec in ("utf-8",) if key.isascii() or is_utf8(key) else ("cp1252", "mac_roman"):
        name = key.decode(codec, "replace")
        if _QUOTE.sub("", _INVISIBLE.sub("", name)).isascii():
            if invisible := _INVISIBLE.search(name):
                stored = invisible[0].encode(codec).hex(" ").upper()
                return f"holds a no-break or invisible space ({stored})", "delete it"
            return ("has quotes in it", "remove them") if _QUOTE.search(name) else None
    return "is not ASCII", "give it the name that the script uses, in ASCII"


@check(UTF8_TEXT)
def keys_have_no_byte_order_mark(table: Subtitles, context: OniContext) -> Iterator[Finding]:
    """Find the mark that is left in front of a key when two files from Notepad are joined."""
    for index, entry in enumerate(table.entries):
        if entry.key.startswith(BOM_UTF8):
            problem = (
                "a byte order mark (EF BB BF) is part of the key, so its name will not find it"
            )
            yield context.finding(problem, "delete the mark", at=_at_entry(table, index, context))
