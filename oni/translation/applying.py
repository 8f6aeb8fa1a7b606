"""A PO file applied to the game: a changed copy of each instance that it has messages for."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, partial
from typing import NamedTuple
from unicodedata import normalize

from oni.base import limits
from oni.base.address import level_prefix, name_in, path_segments
from oni.base.trees import Entry
from oni.container.instance import Instance, Scope
from oni.container.write import exported, in_export_order
from oni.drafts.draft import UNENCODABLE, Compiled, Draft, EncodeProblem, too_long, unencodable
from oni.drafts.po import Message, read_catalogue
from oni.drafts.subtitles import table_bytes
from oni.encoding.releases import Release
from oni.errors import OniError
from oni.source.layers import Layer, LoadOrder, Opener
from oni.source.oni import OniSource
from oni.templates.subtitles import Subtitles
from oni.texts import OniText, all_texts
from oni.texts.walk import trails_of
from oni.translation.copies import InstanceCopy

OUTDATED, UNKNOWN_TEXT, DUPLICATE = "outdated", "unknown-text", "duplicate-text"


class Edit(NamedTuple):
    message: Message
    original: OniText
    data: bytes | None  # None if the game's text stays


class Share(NamedTuple):
    done: int
    total: int

    def __str__(self) -> str:
        return f"{self.done:,} of {self.total:,} ({100 * self.done // max(1, self.total)}%)"


def translatable(game: OniSource, errors: list[OniError]) -> list[OniText]:
    """The drawn texts that a mod can replace: it does so by the name of their instance."""
    texts = [x for x in all_texts(game.select(), errors) if x.is_drawn and x.data]
    owners = {x for x in {text.owner for text in texts} if x.name and game.stack.is_used(x)}
    return [text for text in texts if text.owner in owners]


def stand_in(cause: Entry, original: Instance, opener: Opener) -> Layer:
    """A layer of one made-up file, which is listed at the address of what it replaces."""
    level = original.file.level
    label = level_prefix(level) + (original.name or "")
    return Layer(LoadOrder.LOOSE, [cause._replace(label=label)], level, open=opener)


class Originals:
    """The game's texts, which outlast a save of the PO."""

    def __init__(self, game: OniSource) -> None:
        self.errors: list[OniError] = []
        self.texts = {text.address: text for text in translatable(game, self.errors)}
        self._game = game

    def at(self, address: str) -> OniText | None:
        """An address also holds where the game has since gained a plugin, or been split up."""
        if address and address not in self.texts:
            for attempt in address, address.partition("/")[2]:
                with suppress(OniError):
                    owner, parts = self._game.locate(attempt)
                    return self.texts.get("/".join([(owner.in_use or owner).address, *parts]))
        return self.texts.get(address)


class Translation:
    def __init__(self, entry: Entry, originals: Originals, release: Release) -> None:
        self.entry = entry
        self.originals = originals
        self.release = release
        self.catalogue = read_catalogue(entry.open().whole(limits.PO_BYTES), entry.location)
        self.encode_problems: list[EncodeProblem] = []
        self.edits: dict[Instance, dict[str, Edit]] = {}  # by owner, then by address in the game
        for message in self.catalogue.messages:
            self._take(message)

    def layers(self) -> Iterator[Layer]:
        for owner in self.edits:
            opener = partial(Translated, translation=self, original=owner)
            yield stand_in(self.entry, owner, opener)

    @cached_property
    def _by_address(self) -> dict[str, Edit]:
        return {at: edit for each in self.edits.values() for at, edit in each.items()}

    def lines_since(self, earlier: "Translation") -> dict[int | None, int]:
        """Where each line of an earlier save of the file has gone."""
        old, new = earlier._by_address, self._by_address
        return {old[at].message.line: new[at].message.line for at in old.keys() & new.keys()}

    @cached_property
    def shares(self) -> dict[int | None, Share]:
        """By level, of the game's texts that have something to translate."""
        show = self.catalogue.release.encoding.show
        texts = self.originals.texts.values()
        worded = [text for text in texts if any(map(str.isalpha, show(text.data)))]
        edits = self._by_address
        done = Counter(
            text.owner.file.level
            for text in worded
            if text.address in edits and edits[text.address].data is not None
        )
        totals = Counter(text.owner.file.level for text in worded)
        return {level: Share(done[level], total) for level, total in totals.items()}

    @property
    def summary(self) -> str:
        fuzzy = sum(message.is_fuzzy for message in self.catalogue.messages)
        unsure = f"; {fuzzy:,} more left out as fuzzy, until you confirm them" if fuzzy else ""
        return f"translated: {self.share}{unsure}"

    @property
    def share(self) -> Share:
        shares = self.shares.values()
        return Share(sum(each.done for each in shares), sum(each.total for each in shares))

    def _take(self, message: Message) -> None:
        if (original := self.originals.at(message.address)) is None:
            if message.text:
                self._slip(message, _unknown(message))
            return
        edits = self.edits.setdefault(original.owner, {})
        data, earlier = self._stored(message, original), edits.get(original.address)
        if earlier is None or earlier.data is None:
            edits[original.address] = Edit(message, original, data)
        elif data not in (None, earlier.data):
            problem = f"line {earlier.message.line} translates this text in other words"
            self._slip(
                message, EncodeProblem(DUPLICATE, f"{problem}; delete one of the two", message.line)
            )

    def _stored(self, message: Message, original: OniText) -> bytes | None:
        line, encoding = message.line, self.release.encoding
        current = self.catalogue.release.encoding.show(original.data)
        data, rejected = encoding.type(message.text)
        room = original.capacity - 1 if original.capacity else limits.STRING_BYTES
        is_outdated = normalize("NFC", current) != message.original
        if not message.text:
            if message.is_fuzzy or not is_outdated:
                return None
            problem = f"its msgid is not the game's text, '{current[:80]}'"
            slip = EncodeProblem(
                OUTDATED, f"{problem}; put that back, and translate it in msgstr", line
            )
        elif is_outdated:
            problem = f"not applied, since the game's text is now '{current[:80]}'"
            slip = EncodeProblem(
                OUTDATED, f"{problem}; check the translation, and make that its msgid", line
            )
        elif rejected:
            slip = unencodable(encoding.lacking(message.text), self.release, line)
            slip = slip._replace(unstored=message.text)
        elif b"\0" in data:
            slip = EncodeProblem(UNENCODABLE, "holds a NUL, which ends a text; remove it", line)
        elif len(data) > room and data != original.data:
            slip = too_long(len(data), room, line)._replace(unstored=message.text)
        else:
            return data
        self._slip(message._replace(address=original.address), slip)
        return None

    def _slip(self, message: Message, slip: EncodeProblem) -> None:
        address = "/".join(path_segments(name_in(x)) for x in message.address.split("/"))
        self.encode_problems.append(
            slip._replace(address=address or path_segments(self.entry.label))
        )


def _unknown(message: Message) -> EncodeProblem:
    problem = "the game draws no text at this address" if message.address else "has no msgctxt"
    mend = "give it the msgctxt of a fresh PO of the game, or delete it"
    return EncodeProblem(UNKNOWN_TEXT, f"not applied: {problem}; {mend}", message.line)


class Translated(Draft):
    """One of the game's instances, with the messages that apply to it."""

    def __init__(
        self,
        entry: Entry,
        level: int | None,
        scope: Scope,
        translation: Translation,
        original: Instance,
    ) -> None:
        super().__init__(entry, level, scope, translation.release)
        self.original = original
        self.written_in = translation.entry.label
        self.stem = self.name = original.name or ""
        self._edits = translation.edits[original]
        self.original_release = translation.catalogue.release

    def edit_at(self, address: str) -> Edit | None:
        """For the address of one of its own texts."""
        return self._edits.get(self.original.address + address.removeprefix(self.main.address))

    @cached_property
    def changes(self) -> dict[str, bytes]:
        """By address in the game."""
        edits = self._edits.items()
        return {at: x.data for at, x in edits if x.data is not None and x.data != x.original.data}

    def differs_from(self, earlier: "Translated") -> bool:
        return (self.changes, list(self._edits)) != (earlier.changes, list(earlier._edits))

    @property
    def encode_problems(self) -> list[EncodeProblem]:
        """They are the translation's, and are known without compiling."""
        return []

    def _written(self) -> str:
        return "".join(edit.message.text for edit in self._edits.values() if edit.data is not None)

    def compile(self) -> Compiled:
        return self._table() if self.original.tag == Subtitles.TAG else self._fields()

    def _table(self) -> Compiled:
        entries, lines, table = [], {}, self.original.read(Subtitles)
        for position, (key, text, part) in enumerate(table.entries):
            address = f"{self.original.address}/{part}"
            entries.append((key, self.changes.get(address, text)))
            if edit := self._edits.get(address):
                lines[0, position] = edit.message.line
        return Compiled(table_bytes(self.name, entries, table.data), lines, [])

    def _fields(self) -> Compiled:
        copy, lines = InstanceCopy(self.original), {}
        for text, trail in trails_of(self.original):
            if (edit := self._edits.get(text.address)) and text.offset is not None:
                part = copy.part_at(trail)
                lines[part, text.offset] = edit.message.line
                if (data := self.changes.get(text.address)) is not None:
                    part.write(text.offset, data.ljust(text.capacity or 0, b"\0"))
        indices = {part: index for index, part in enumerate(in_export_order(copy.main))}
        numbered = {(indices[part], offset): line for (part, offset), line in lines.items()}
        return Compiled(exported(copy.main), numbered, [])
