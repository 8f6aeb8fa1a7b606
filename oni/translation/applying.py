"""A PO file matched with the game's texts: which entries apply, and why the others do not."""

from collections import Counter
from functools import cached_property
from typing import NamedTuple
from unicodedata import normalize

from oni.base import limits
from oni.base.address import name_in, path_segments
from oni.base.trees import Entry
from oni.container.instance import Instance
from oni.drafts.po import Message, read_catalogue
from oni.drafts.problems import Cause, EncodeProblem, too_long, unencodable
from oni.encoding.releases import Release
from oni.texts import OniText
from oni.translation.originals import Originals


class Edit(NamedTuple):
    """One entry of the PO, with the game's text that it is for."""

    message: Message
    original: OniText
    data: bytes | None  # the translation as it is stored, or None if the game's text stays


class Share(NamedTuple):
    """How many of some texts are translated."""

    done: int
    total: int

    def __str__(self) -> str:
        return f"{self.done:,} of {self.total:,} ({100 * self.done // max(1, self.total)}%)"


class Translation:
    """The entries of one PO file, encoded for a release."""

    def __init__(self, entry: Entry, originals: Originals, release: Release) -> None:
        self.entry = entry
        self.originals = originals
        self.release = release
        self.catalogue = read_catalogue(entry.open().whole(limits.PO_BYTES), entry.location)
        self.encode_problems: list[EncodeProblem] = []
        self.edits: dict[Instance, dict[str, Edit]] = {}  # by owner, then by address in the game
        for message in self.catalogue.messages:
            self._take(message)

    @cached_property
    def shares(self) -> dict[int | None, Share]:
        """How much of each level is translated. Texts without a letter do not count."""
        show = self.catalogue.release.encoding.show
        worded = [x for x in self.originals.texts.values() if any(map(str.isalpha, show(x.data)))]
        edits = (edit for each in self.edits.values() for edit in each.values())
        applied = {edit.original for edit in edits if edit.data is not None}
        done = Counter(text.owner.file.level for text in worded if text in applied)
        totals = Counter(text.owner.file.level for text in worded)
        return {level: Share(done[level], total) for level, total in totals.items()}

    @property
    def share(self) -> Share:
        """How much of the whole game is translated."""
        shares = self.shares.values()
        return Share(sum(each.done for each in shares), sum(each.total for each in shares))

    @property
    def summary(self) -> str:
        fuzzy = sum(message.is_fuzzy for message in self.catalogue.messages)
        unsure = f"; {fuzzy:,} more left out as fuzzy, until you confirm them" if fuzzy else ""
        return f"translated: {self.share}{unsure}"

    def msgid_of(self, original: OniText) -> str:
        """Return one of the game's texts as this PO would have it for an original."""
        return self.catalogue.release.encoding.show(original.data)

    def edit_of(self, original: OniText) -> Edit | None:
        """Return the entry that counts for one of the game's texts, if the PO has any."""
        return self.edits.get(original.owner, {}).get(original.address)

    def _take(self, message: Message) -> None:
        """Note an entry as an edit, a problem or both. Of two for one text, the first wins."""
        if (original := self.originals.at(message.address)) is None:
            if message.text:
                self._note(_unknown_text(message), message.address)
            return
        data = self._encoded(message, original)
        if isinstance(data, EncodeProblem):
            self._note(data, original.address)
            data = None
        edits = self.edits.setdefault(original.owner, {})
        if (earlier := edits.get(original.address)) is None or earlier.data is None:
            edits[original.address] = Edit(message, original, data)
        elif data not in (None, earlier.data):
            self._note(_duplicate(message, earlier.message), message.address)

    def _encoded(self, message: Message, original: OniText) -> bytes | EncodeProblem | None:
        """Return an entry's bytes, or why it cannot be stored, or None if it is untranslated."""
        current = self.msgid_of(original)
        if normalize("NFC", current) != message.original and not message.is_fuzzy:
            return _outdated(message, current)
        if not message.text:
            return None
        line, encoding = message.line, self.release.encoding
        data, rejected = encoding.type(message.text)
        room = original.capacity - 1 if original.capacity else limits.STRING_BYTES
        if rejected:
            problem = unencodable(encoding.lacking(message.text), self.release, line)
            return problem._replace(unstored=message.text)
        if b"\0" in data:
            nul = "holds a NUL, which ends a text"
            return EncodeProblem(Cause.UNENCODABLE, nul, "remove it", line)
        if len(data) > room and data != original.data:
            return too_long(len(data), room, line)._replace(unstored=message.text)
        return data

    def _note(self, problem: EncodeProblem, address: str) -> None:
        """Keep a problem under its address, which a person may have typed without the escapes."""
        escaped = "/".join(path_segments(name_in(part)) for part in address.split("/"))
        own = escaped or path_segments(self.entry.label)
        self.encode_problems.append(problem._replace(address=own))


def _outdated(message: Message, current: str) -> EncodeProblem:
    if message.text:
        problem = f"not applied, since the game's text is now '{current[:80]}'"
        advice = "check the translation, and make that its msgid"
    else:  # the translation was probably typed over the original
        problem = f"its msgid is not the game's text, '{current[:80]}'"
        advice = "put that back, and translate it in msgstr"
    return EncodeProblem(Cause.OUTDATED, problem, advice, message.line)


def _unknown_text(message: Message) -> EncodeProblem:
    why = "the game draws no text at this address" if message.address else "has no msgctxt"
    advice = "give it the msgctxt of a fresh PO of the game, or delete it"
    return EncodeProblem(Cause.UNKNOWN_TEXT, f"not applied: {why}", advice, message.line)


def _duplicate(message: Message, earlier: Message) -> EncodeProblem:
    problem = f"line {earlier.line} translates this text in other words"
    return EncodeProblem(Cause.DUPLICATE, problem, "delete one of the two", message.line)
