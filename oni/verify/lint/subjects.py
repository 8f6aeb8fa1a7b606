"""What the rules are handed: one instance, or all the texts that are being judged."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from oni import templates
from oni.container.instance import Instance, Template
from oni.encoding.releases import Release
from oni.query.usage import owner_of
from oni.source.oni import OniSource
from oni.templates.subtitles import Subtitles, TableEntry
from oni.texts import OniText
from oni.verify.lint.rules import Fault


class Item(NamedTuple):
    instance: Instance
    source: OniSource
    release: Release

    @property
    def template(self) -> Template | None:
        return templates.read(self.instance)

    @property
    def owner(self) -> Instance:
        return owner_of(self.instance)

    @property
    def entries(self) -> Iterable[tuple[int, TableEntry]]:
        """With their indices; none unless it is an array of subtitles."""
        array = self.template
        return enumerate(array.entries) if isinstance(array, Subtitles) else ()

    def at_entry(self, index: int, entry: TableEntry, message: str) -> Fault:
        address = f"{self.instance.address}/{entry.part}"
        return Fault(
            message, address=address, line=self.instance.file.line_of(self.instance, index)
        )


class Whole(NamedTuple):
    source: OniSource
    texts: Sequence[OniText]
    release: Release
