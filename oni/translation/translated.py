"""The instances under a PO with its translations in them, each as a `.oni` in memory."""

from collections.abc import Hashable, Mapping
from contextlib import suppress
from functools import cached_property

from oni.base.address import address_of, is_under, level_prefix
from oni.base.trees import Entry
from oni.container.instance import FileKind, Instance, Scope, TypedPlace
from oni.container.write import Part, exported, in_export_order
from oni.drafts.draft import Compiled, Draft
from oni.drafts.moves import NO_MOVES, Moves
from oni.drafts.problems import EncodeProblem
from oni.drafts.subtitles import table_bytes
from oni.encoding.releases import Release
from oni.errors import OniError
from oni.source.layers import Layer, LoadOrder, Opener
from oni.source.oni import OniSource
from oni.templates.subtitles import Subtitles
from oni.texts import OniText, texts_of
from oni.texts.walk import trails_of
from oni.translation.applying import Edit
from oni.translation.breaks import Pages
from oni.translation.copies import InstanceCopy
from oni.translation.rearranging import Rearrangement


def replacing_layer(cause: Entry, original: Instance, opener: Opener) -> Layer:
    """Return a layer of one file that is made in memory, with the level and name of `original`.

    `cause` is the draft that it is made for, and the file that errors name.
    """
    level = original.file.level
    label = level_prefix(level) + (original.name or "")
    return Layer(LoadOrder.LOOSE, [cause._replace(label=label)], level, open=opener)


class Translated(Draft):
    """One of the game's or the mod's instances, with the PO's entries for its texts applied."""

    KIND = FileKind.TRANSLATED

    def __init__(
        self,
        entry: Entry,
        level: int | None,
        scope: Scope,
        release: Release,
        edits: Mapping[str, Edit],
        is_over_mod: bool = False,
    ) -> None:
        super().__init__(entry, level, scope, release)
        self.edits = edits  # by the part of the original's address
        self._first = next(iter(edits.values()))
        self.original = self._first.original.owner
        self.stem = self.name = self.original.name or ""
        self.base_label = self.original.file.entry.label if is_over_mod else None

    @property
    def written_in(self) -> str:
        return self._first.po.entry.label

    @property
    def version(self) -> Hashable:
        """Only its own entries count, so that saving the PO leaves the other instances alone."""
        base = self.base_label and (self.base_label, self.original.file.version)
        return base, *((part, x.pages, x.po.entry.label) for part, x in self.edits.items())

    @property
    def line_version(self) -> Hashable:
        return tuple(edit.message.line for edit in self.edits.values())

    @property
    def encode_problems(self) -> list[EncodeProblem]:
        """It has none of its own: the `Translation` holds those of the whole PO."""
        return []

    @cached_property
    def changes(self) -> dict[str, Pages]:
        """The translations that differ from their originals, by those originals' parts."""
        return {
            part: edit.pages for part, edit in self.edits.items() if edit.pages and edit.changes
        }

    @cached_property
    def _has_breaks(self) -> bool:
        return any(len(pages) > 1 or len(pages[0]) > 1 for pages in self.changes.values())

    @property
    def moves(self) -> Moves:
        return self.compiled.moves if self._has_breaks else NO_MOVES

    def edit_at(self, part: str) -> Edit | None:
        """Return the PO's entry for the text at a part of this file's address."""
        return self.edits.get(self.moves.origin_of(part))

    def typed_at(self, part: str) -> TypedPlace | None:
        """Return the first entry that gives a text under a part, or else the mod's own line."""
        if (origin := self.moves.origin_of(part)) in self.edits or origin in self._originals:
            parts = [origin]
        else:
            origins = self.moves.origins or {each: each for each in self._originals}
            parts = [old for new, old in origins.items() if not part or is_under(new, part)]
        edits = [self.edits[each] for each in parts if each in self.edits]
        changing = [edit for edit in edits if edit.changes]
        if self.base_label and not changing:
            lines = (self._originals[each].line for each in parts if each in self._originals)
            return TypedPlace(self.original.file.entry, min(filter(None, lines), default=None))
        first = min(changing or edits, key=lambda edit: edit.message.line, default=None)
        line = first.message.line if first and part else None
        return TypedPlace((first or self._first).po.entry, line, origin)

    @cached_property
    def _originals(self) -> dict[str, OniText]:
        return {text.part: text for text in texts_of(self.original, [])}

    def _written(self) -> str:
        """Return the translations that are applied and the draft under them, as they were typed."""
        base = self.original.file
        under = base.written if isinstance(base, Draft) and base.release else ""
        return "".join([under, *(edit.message.text for edit in self.edits.values() if edit.pages)])

    def compile(self) -> Compiled:
        return self._compile_table() if self.original.tag == Subtitles.TAG else self._compile_copy()

    def _compile_table(self) -> Compiled:
        """Write a table anew, since its texts lie one after another and have no fixed size."""
        # The PO's lines go by the instance's index, which is 0, and the entry's position.
        entries, lines, table = [], {}, self.original.read(Subtitles)
        for position, (key, text, part) in enumerate(table.entries):
            entries.append((key, self.changes[part][0][0] if part in self.changes else text))
            if edit := self.edits.get(part):
                lines[0, position] = edit.message.line
        return Compiled(table_bytes(self.name, entries, table.data), lines, [])

    def _compile_copy(self) -> Compiled:
        """Copy the instance, and write each translation over its text's field."""
        copy, trails, moves = InstanceCopy(self.original), trails_of(self.original), NO_MOVES
        placed: list[tuple[OniText, Part]]
        if self._has_breaks:
            rearrangement = Rearrangement(copy, trails, self.changes)
            placed, moves = (
                rearrangement.strings,
                Moves(rearrangement.origins, self._broken_texts()),
            )
        else:
            placed = [(x, copy.part_at(trail)) for x, trail in trails if x.part in self.edits]
            for text, part in placed:
                if pages := self.changes.get(text.part):
                    part.write(text.offset or 0, pages[0][0].ljust(text.capacity or 0, b"\0"))
        indices = {part: index for index, part in enumerate(in_export_order(copy.main))}
        lines = {
            (indices[part], text.offset or 0): edit.message.line
            for text, part in placed
            if (edit := self.edits.get(text.part))
        }
        return Compiled(exported(copy.main), lines, [], moves=moves)

    def _broken_texts(self) -> dict[str, str]:
        changes = self.changes.items()
        return {at: self.edits[at].message.text for at, x in changes if list(map(len, x)) != [1]}


def part_now(source: OniSource, original: OniText) -> str:
    """Return the part of its address that a text, or its first string, has once translated."""
    with suppress(OniError):  # an unreadable file is named where it is needed
        owner = source.find(original.owner.name or "", original.owner.file.level)
        if owner and isinstance(owner.file, Translated):
            return owner.file.moves.places_of(original.part)[0]
    return original.part


def address_now(source: OniSource, original: OniText) -> str:
    """Return the whole address that has that part."""
    return address_of(original.owner.address, part_now(source, original))
