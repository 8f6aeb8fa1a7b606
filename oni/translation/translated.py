"""The game's instances with a PO's translations in them, each as a `.oni` in memory."""

from collections.abc import Hashable, Iterator
from functools import cached_property, partial

from oni.base.address import level_prefix
from oni.base.trees import Entry
from oni.container.instance import FileKind, Instance, Scope
from oni.container.write import exported, in_export_order
from oni.drafts.draft import Compiled, Draft
from oni.drafts.problems import EncodeProblem
from oni.drafts.subtitles import table_bytes
from oni.source.layers import Layer, LoadOrder, Opener
from oni.templates.subtitles import Subtitles
from oni.texts.walk import trails_of
from oni.translation.applying import Edit, Translation
from oni.translation.copies import InstanceCopy


def replacing_layer(cause: Entry, original: Instance, opener: Opener) -> Layer:
    """Return a layer of one file that is made in memory, with the level and name of `original`.

    `cause` is the draft that it is made for, and the file that errors name.
    """
    level = original.file.level
    label = level_prefix(level) + (original.name or "")
    return Layer(LoadOrder.LOOSE, [cause._replace(label=label)], level, open=opener)


def translated_layers(translation: Translation) -> Iterator[Layer]:
    """Yield a layer for each of the game's instances that the PO has an entry for."""
    for owner in translation.edits:
        opener = partial(Translated, translation=translation, original=owner)
        yield replacing_layer(translation.entry, owner, opener)


class Translated(Draft):
    """One of the game's instances, with the PO's entries for its texts applied."""

    KIND = FileKind.TRANSLATED

    def __init__(
        self,
        entry: Entry,
        level: int | None,
        scope: Scope,
        translation: Translation,
        original: Instance,
    ) -> None:
        super().__init__(entry, level, scope, translation.release)
        self.translation = translation
        self.original = original
        self.stem = self.name = original.name or ""
        self._edits = translation.edits[original]

    @property
    def written_in(self) -> str:
        return self.translation.entry.label

    @property
    def version(self) -> Hashable:
        """Only its own entries count, so that saving the PO leaves the other instances alone."""
        return self.written_in, *((address, edit.data) for address, edit in self._edits.items())

    @property
    def line_version(self) -> Hashable:
        return tuple(edit.message.line for edit in self._edits.values())

    @property
    def encode_problems(self) -> list[EncodeProblem]:
        """It has none of its own: the `Translation` holds those of the whole PO."""
        return []

    def edit_at(self, address: str) -> Edit | None:
        """Return the PO's entry for one of this file's texts."""
        return self._edits.get(self.original.address + address.removeprefix(self.main.address))

    @cached_property
    def changes(self) -> dict[str, bytes]:
        """The texts that differ from the game's, by their addresses in the game."""
        edits = self._edits.items()
        return {at: x.data for at, x in edits if x.data is not None and x.data != x.original.data}

    def _written(self) -> str:
        """Return the translations that are applied, as they were typed."""
        return "".join(edit.message.text for edit in self._edits.values() if edit.data is not None)

    def compile(self) -> Compiled:
        return self._compile_table() if self.original.tag == Subtitles.TAG else self._compile_copy()

    def _compile_table(self) -> Compiled:
        """Write a table anew, since its texts lie one after another and have no fixed size."""
        # The PO's lines go by the instance's index, which is 0, and the entry's position.
        entries, lines, table = [], {}, self.original.read(Subtitles)
        for position, (key, text, part) in enumerate(table.entries):
            address = f"{self.original.address}/{part}"
            entries.append((key, self.changes.get(address, text)))
            if edit := self._edits.get(address):
                lines[0, position] = edit.message.line
        return Compiled(table_bytes(self.name, entries, table.data), lines, [])

    def _compile_copy(self) -> Compiled:
        """Copy the game's instance, and write each translation over its text's field."""
        copy, lines = InstanceCopy(self.original), {}
        # Here they go by the part and the field's offset. A text that is too long has no `data`.
        for text, trail in trails_of(self.original):
            if (edit := self._edits.get(text.address)) and text.offset is not None:
                part = copy.part_at(trail)
                lines[part, text.offset] = edit.message.line
                if (data := self.changes.get(text.address)) is not None:
                    part.write(text.offset, data.ljust(text.capacity or 0, b"\0"))
        indices = {part: index for index, part in enumerate(in_export_order(copy.main))}
        numbered = {(indices[part], offset): line for (part, offset), line in lines.items()}
        return Compiled(exported(copy.main), numbered, [])
