"""Bringing a PO's entries up to date with the present texts, as gettext's msgmerge does.

Entries are matched by `msgctxt` alone. Polib's own merge also matches the `msgid`, and so would
lose each translation whose original has changed.
"""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping

from polib import POEntry


def merged(
    old: Iterable[POEntry],
    fresh: Mapping[str, POEntry],
    addable: Container[str],
    address_of: Callable[[POEntry], str | None],
    is_current: Callable[[POEntry, str], bool],
) -> Iterator[POEntry]:
    """Yield the old entries changed to fit the `fresh` ones, and those of these that are new.

    `fresh` is by address, and only the `addable` ones may be added. No translation is dropped.
    """
    by_address: dict[str | None, list[POEntry]] = {}
    for entry in old:
        by_address.setdefault(address_of(entry), []).append(entry)
    for address, new in fresh.items():
        entries = by_address.get(address, [])
        live = [entry for entry in entries if not entry.obsolete]
        for entry in live or entries[-1:] * (address in addable):  # a text may have come back
            by_address[address] = [each for each in by_address[address] if each is not entry]
            yield _updated(entry, new, is_current=is_current(entry, address))
        if not entries and address in addable:
            yield new
    for entry in (entry for entries in by_address.values() for entry in entries):
        if entry.obsolete or _is_translated(entry) or entry.tcomment:
            entry.obsolete = True
            yield entry


def _is_translated(entry: POEntry) -> bool:
    return bool(entry.msgstr or any(entry.msgstr_plural.values()))


def _updated(entry: POEntry, new: POEntry, *, is_current: bool) -> POEntry:
    entry.obsolete, entry.comment = False, new.comment
    if not is_current:
        # The old original is kept as a comment, even if somebody has typed a translation over it.
        if not (entry.fuzzy and entry.previous_msgid):
            entry.previous_msgid = entry.msgid
        entry.msgid = new.msgid
        if _is_translated(entry) and not entry.fuzzy:
            entry.flags.insert(0, "fuzzy")
    return entry
