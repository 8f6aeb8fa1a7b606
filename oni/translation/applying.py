"""PO files matched with the texts under them: which entries apply, and why the others do not."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple
from unicodedata import normalize

from oni.base import limits
from oni.base.address import name_in, path_segments
from oni.base.trees import Entry
from oni.container.instance import Instance
from oni.drafts.po import RELEASE_KEY, Catalogue, Message, read_catalogue
from oni.drafts.problems import Cause, EncodeProblem
from oni.encoding.releases import DEFAULT_RELEASE, RELEASES, Release
from oni.errors import Remedy
from oni.source.oni import OniSource
from oni.texts import OniText
from oni.translation.breaks import Pages, pages_of
from oni.translation.originals import Originals
from oni.translation.splitting import fitted


class Po(NamedTuple):
    """One PO file of a source, with the release that the source is read in."""

    entry: Entry
    catalogue: Catalogue
    given_release: Release

    @classmethod
    def read(cls, entry: Entry, release: Release) -> "Po":
        return cls.of(entry, entry.open().whole(limits.PO_BYTES), release)

    @classmethod
    def of(cls, entry: Entry, data: bytes, release: Release) -> "Po":
        return cls(entry, read_catalogue(data, entry.location), release)

    @property
    def language(self) -> str:
        """Its `Language`, spelt as it is compared."""
        return self.catalogue.language.lower().replace("-", "_")

    @property
    def reading_release(self) -> Release:
        """The release that its originals are read in: its header's, or else the given one."""
        # A game's own texts are never in UTF-8, even if the translation is to be.
        usual = DEFAULT_RELEASE if self.given_release.reads_utf8 else self.given_release
        return self.catalogue.release or usual

    def msgid_of(self, original: OniText) -> str:
        """Return a text as this PO would have it for an original."""
        return (original.owner.file.release or self.reading_release).encoding.show(original.data)

    def is_current(self, msgid: str, original: OniText) -> bool:
        """Return whether a `msgid`, in its composed form, is still the text's."""
        others = self.catalogue.release or DEFAULT_RELEASE, self.given_release
        return msgid == normalize("NFC", self.msgid_of(original)) or any(
            _reads_as(msgid, original, release) for release in others
        )


def _reads_as(msgid: str, original: OniText, release: Release) -> bool:
    return normalize("NFC", release.encoding.show(original.data)) == msgid


class Edit(NamedTuple):
    """One entry of a PO, with the text that it is for."""

    po: Po
    message: Message
    original: OniText
    pages: Pages | None  # the translation as it is stored, or None if the original stays

    @property
    def changes(self) -> bool:
        return self.pages not in (None, ((self.original.data,),))


class Share(NamedTuple):
    """How many of some texts are translated."""

    done: int
    total: int

    def __str__(self) -> str:
        return f"{self.done:,} of {self.total:,} ({100 * self.done // max(1, self.total)}%)"


class Translation:
    """The entries of a source's PO files, encoded for a release."""

    def __init__(
        self,
        pos: Sequence[Po],
        originals: Originals,
        release: Release,
        elsewhere: Originals | None = None,
    ) -> None:
        self.elsewhere = elsewhere  # the other platform's originals, if it gets other files
        self.pos = pos
        self.originals = originals
        self.release = release
        self.problems: list[tuple[Entry, EncodeProblem]] = []
        self.edits: dict[Instance, dict[str, Edit]] = {}  # by owner, then by part
        for po in pos:
            self._take_file(po)

    def applied(self) -> Iterator[Edit]:
        """Yield each entry whose translation the player gets."""
        return (edit for edits in self.edits.values() for edit in edits.values() if edit.pages)

    def split_long_strings(self, source: OniSource) -> None:
        """Make each string fit its field. `source` must have any glyphs that are to be added."""
        for edit in list(self.applied()):
            po, message, original, pages = edit
            result = fitted(pages or (), original, source, self.release, message.line)
            if isinstance(result, EncodeProblem):
                self._note(po, result, original.address)
                self.edits[original.owner][original.part] = edit._replace(pages=None)
            elif result is not pages:
                self.edits[original.owner][original.part] = edit._replace(pages=result)

    @cached_property
    def shares(self) -> dict[int | None, Share]:
        """How much of each level is translated. Texts without a letter do not count."""
        worded = [x for x in self.originals.texts.values() if has_words(self.pos[0].msgid_of(x))]
        applied = {edit.original for edit in self.applied()}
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
        fuzzy = sum(message.is_fuzzy for po in self.pos for message in po.catalogue.messages)
        unsure = f"; {fuzzy:,} more left out as fuzzy, until you confirm them" if fuzzy else ""
        files = f" in {', '.join(po.entry.label for po in self.pos)}" if self.pos[1:] else ""
        return f"translated: {self.share}{files}{unsure}"

    def edit_of(self, original: OniText) -> Edit | None:
        """Return the entry that counts for a text, if a PO has any."""
        return self.edits.get(original.owner, {}).get(original.part)

    def _take_file(self, po: Po) -> None:
        known = len(self.problems)
        for message in po.catalogue.messages:
            self._take(po, message)
        lost = {x.line for _, x in self.problems[known:] if x.cause in _WARNINGS}
        translated = [message.line for message in po.catalogue.messages if message.text]
        if translated and lost.issuperset(translated) and not self._applies_elsewhere(po):
            self._note(po, _nothing_applies(translated[0]), "")

    def _applies_elsewhere(self, po: Po) -> bool:
        return any(
            x.text and self._is_for_the_other_platform(po, x, None) for x in po.catalogue.messages
        )

    def _take(self, po: Po, message: Message) -> None:
        """Note an entry as an edit, a problem or both. Of two for one text, the first wins."""
        original = self.originals.at(message.address)
        if self._is_for_the_other_platform(po, message, original):
            if original and message.text and not _has_entry_for(original, self.pos):
                self._note(po, _differs_here(po, message, original), original.address)
            return
        if original is None:
            if message.text:
                self._note(po, _unknown_text(message), message.address)
            return
        pages = self._encoded(po, message, original)
        if isinstance(pages, EncodeProblem):
            self._note(po, pages, original.address)
            pages = None
        edits = self.edits.setdefault(original.owner, {})
        earlier = edits.get(part := original.part)
        if earlier is None or (earlier.pages is None and (pages or not earlier.message.written)):
            edits[part] = Edit(po, message, original, pages)
        elif pages not in (None, earlier.pages):
            self._note(po, _duplicate(po, message, earlier), message.address)

    def _is_for_the_other_platform(self, po: Po, message: Message, own: OniText | None) -> bool:
        other = self.elsewhere.at(message.address) if self.elsewhere else None
        if not (other and po.is_current(message.original, other)):
            return False
        return not (own and po.is_current(message.original, own))

    def _encoded(self, po: Po, message: Message, original: OniText) -> Pages | EncodeProblem | None:
        """Return an entry's strings, or why it cannot be stored, or None if it is untranslated."""
        if not (message.is_fuzzy or po.is_current(message.original, original)):
            return _outdated(po, message, original)
        return (
            pages_of(message.text, original, self.release, message.line) if message.text else None
        )

    def _note(self, po: Po, problem: EncodeProblem, address: str) -> None:
        """Keep a problem under its address, which a person may have typed without the escapes."""
        escaped = "/".join(path_segments(name_in(part)) for part in address.split("/"))
        own = escaped or path_segments(po.entry.label)
        self.problems.append((po.entry, problem._replace(address=own)))


_WARNINGS = Cause.OUTDATED, Cause.UNKNOWN_TEXT


def has_words(text: str) -> bool:
    """Return whether a text has a letter, and so needs translating."""
    return any(map(str.isalpha, text))


def _has_entry_for(original: OniText, pos: Sequence[Po]) -> bool:
    entries = (
        (po, x) for po in pos for x in po.catalogue.messages if x.address == original.address
    )
    return any(po.is_current(message.original, original) for po, message in entries)


def _differs_here(po: Po, message: Message, original: OniText) -> EncodeProblem:
    problem = f"not applied, since this platform's text is '{po.msgid_of(original)}'"
    advice = "add a second entry with the same msgctxt, and with that as its msgid"
    return EncodeProblem(Cause.OUTDATED, problem, advice, message.line)


def _outdated(po: Po, message: Message, original: OniText) -> EncodeProblem:
    current, releases = po.msgid_of(original)[:80], RELEASES.values()
    if other := next((x for x in releases if _reads_as(message.original, original, x)), None):
        problem = (
            f"not applied, since its msgid is the game's text only in the {other.name} release"
        )
        advice = f"put {RELEASE_KEY}: {other.name} into the PO's header"
    elif message.text:
        problem = f"not applied, since the game's text is now '{current}'"
        advice = f"{Remedy.UPDATE_PO}, and check the translation"
    else:  # the translation was probably typed over the original
        problem = f"its msgid is not the game's text, '{current}'"
        advice = (
            f"if you typed over it, put that back and translate in msgstr; else {Remedy.UPDATE_PO}"
        )
    return EncodeProblem(Cause.OUTDATED, problem, advice, message.line)


def _unknown_text(message: Message) -> EncodeProblem:
    why = "the game draws no text at this address" if message.address else "has no msgctxt"
    advice = "give it the msgctxt of a fresh PO of the game, or delete it"
    return EncodeProblem(Cause.UNKNOWN_TEXT, f"not applied: {why}", advice, message.line)


def _duplicate(po: Po, message: Message, earlier: Edit) -> EncodeProblem:
    file = "" if earlier.po is po else f" of {earlier.po.entry.label}"
    problem = f"line {earlier.message.line}{file} translates this text in other words"
    return EncodeProblem(Cause.DUPLICATE, problem, "delete one of the two", message.line)


def _nothing_applies(line: int) -> EncodeProblem:
    problem = "none of this file's translations applies, so it changes nothing"
    advice = f"check that it was made from this game, or else {Remedy.UPDATE_PO}"
    return EncodeProblem(Cause.NOTHING_APPLIES, problem, advice, line)
