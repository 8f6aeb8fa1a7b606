"""An instance, and what every file of instances has in common."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from enum import Enum
from functools import cached_property
from pathlib import Path
from struct import Struct
from typing import ClassVar, NamedTuple, Protocol, TypeVar

from oni.base import limits
from oni.base.address import path_segments, stem_of
from oni.base.caching import failing_once
from oni.base.files import File, Region
from oni.base.trees import Entry
from oni.container.tags import ENGINE_NAMES
from oni.container.template import Template
from oni.encoding.releases import Release
from oni.errors import DamagedError, NotFoundError, OniError

DESCRIPTOR = Struct("<4s4I")  # tag, data offset, name offset, size, flags
INSTANCE_HEADER = 8
UNNAMED, PLACEHOLDER = 1, 2
_MOST_TAG_SCANS = 256  # the game knows 114 tags


class Scope(Protocol):
    """The files that are open together, among which names are looked up."""

    def find(self, name: str, level: int | None = 0) -> Instance | None:
        """Return the instance that a link to a name reaches from a level.

        With a level of None, the link may reach into any level.
        """

    def hider(self, file: Container, name: str) -> Container | None:
        """Return the file whose copy of a name the game gets in place of this file's, if any."""

    def why_not_loaded(self, file: Container) -> str | None:
        """Return why the game skips a file, such as another platform's, or None if it loads it."""

    def why_absent(self, name: str) -> str:
        """Return a message, with advice, for a name that is linked to but that no file holds."""

    def may_yet_hold(self, name: str, linker: Container) -> bool:
        """Return whether the player's game may have a name that `linker` cannot reach here."""

    def has_plain_address(self, file: Container, name: str) -> bool:
        """Return whether this file's copy of a name has the plain address `levelN/name`."""


T = TypeVar("T", bound=Template)


class Instance:
    """One descriptor of a file: a tagged block of data, or a placeholder that only names one."""

    __slots__ = ("_name_offset", "file", "has_data", "index", "offset", "size", "tag")

    def __init__(self, file: Container, index: int) -> None:
        tag, offset, name_offset, size, flags = DESCRIPTOR.unpack_from(
            file.descriptors, index * DESCRIPTOR.size
        )
        self.file = file
        self.index = index
        self.tag: str = tag[::-1].decode("latin-1")
        self.offset: int = offset  # in the data block
        self.size: int = size  # with the instance header
        self.has_data = bool(offset and size and not flags & PLACEHOLDER)
        self._name_offset: int | None = None if flags & UNNAMED else name_offset

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Instance) and (self.file, self.index) == (other.file, other.index)

    def __hash__(self) -> int:
        return hash((self.file, self.index))

    def __repr__(self) -> str:
        return f"<{self.tag} {self.address}>"

    def __str__(self) -> str:
        """Return the file's path and the instance's name, as errors show them."""
        return f"{self.file.path}: {self.name or f'{self.tag} {self.index}'}"

    @property
    def name(self) -> str | None:
        return self.file.name_of(self, self._name_offset)

    @property
    def name_bytes(self) -> bytes:
        """The name as it is stored, or `-` if there is none."""
        return (self.name or "-").encode("utf-8", "surrogateescape")

    @property
    def address(self) -> str:
        return self.file.address_of(self)

    @property
    def in_use(self) -> Instance | None:
        """What a link to this instance reaches: itself, the copy that hides it, or nothing."""
        name = self.name
        found = (
            (self.file.scope.find(name, self.file.level) or self.file.named(name)) if name else None
        )
        return found or (self if self.has_data else None)

    def body(self) -> bytes:
        """Return the instance's bytes, without its header."""
        if not self.has_data:
            raise NotFoundError.at(str(self), "a placeholder has no data")
        if self.size < INSTANCE_HEADER:
            raise DamagedError.at(str(self), f"a size of {self.size} cannot hold its own header")
        return self.file.body_of(self)

    def read(self, template: type[T]) -> T:
        """Return the instance parsed with a template. The result or the failure is cached."""
        if self.tag != template.TAG:
            raise NotFoundError(f"{self.address} is a {self.tag}, not a {template.TAG}")
        known = self.file.parsed.get(self.index)
        if not isinstance(known, template):
            known = failing_once(self.file.failures, self.index, lambda: self._parse(template))
            self.file.parsed[self.index] = known
        return known

    def _parse(self, template: type[T]) -> T:
        self.file.admit(self)
        try:
            parsed = template.parse(self.body(), self)
        except DamagedError as error:
            if self in self.file.cut_instances():
                raise DamagedError.at(str(self), f"cut off: {error.problem}") from None
            raise
        if items := parsed.item_count():
            self.file.tally.add(limits.FILE_ITEMS, items, self.file.path)
        return parsed


def tag_claimed_by(stem: str) -> str | None:
    """Return the tag that a file's name starts with, if it starts with one."""
    return tag if (tag := stem[:4]) in ENGINE_NAMES else None


def _tag_of(stored: int) -> str:
    return stored.to_bytes(4, "big").decode("latin-1")


class FileKind(Enum):
    """Where the bytes of a file of instances come from."""

    LEVEL = "a level file"
    ONI = "a .oni file"
    XML = "OniSplit's XML"
    SUBTITLES = "a subtitle source"
    TRANSLATED = "one of the game's instances, with a PO's translations in it"
    EXTENDED = "a font family, with glyphs added for a draft"

    @property
    def is_handwritten(self) -> bool:
        """Whether it is a text file that stands for one `.oni`."""
        return self in (FileKind.XML, FileKind.SUBTITLES)

    @property
    def is_draft(self) -> bool:
        """Whether its texts come from the lines of a file that people edit."""
        return self.is_handwritten or self is FileKind.TRANSLATED


class TypedPlace(NamedTuple):
    """The file and the line that a part of an instance comes from."""

    entry: Entry
    line: int | None
    entry_part: str | None = None  # if it is a PO, the part of the address in the entry's msgctxt


class Container(ABC):
    """A file of instances. Nothing is read until something is asked of it."""

    KIND: ClassVar[FileKind]
    release: Release | None = None  # the release that a draft's texts are encoded for, if any
    base_label: str | None = None  # of the mod's own file that it is a translation of, if any

    def __init__(self, entry: Entry, level: int | None, scope: Scope) -> None:
        self.entry = entry
        self.level = level
        self.scope = scope
        self.stem = stem_of(entry.name)
        self.parsed: dict[int, Template] = {}
        self.followed: dict[int, tuple[Template, str | None]] = {}  # target and name, by link id
        self.linkers: dict[int, list[int]] | None = None  # links in reverse; see `query.usage`
        self._opened: File | None = None
        self.failures: dict[int, OniError] = {}
        self._indices: dict[str, list[int]] = {}
        self._named: dict[str, dict[str, Instance]] = {}

    @property
    def claimed_tag(self) -> str | None:
        """The tag that the file's name starts with, which is known without reading it."""
        return tag_claimed_by(self.stem)

    @property
    def opened(self) -> File:
        """The file as it was when it was first looked at. Every read goes through this one."""
        if self._opened is None:
            self._opened = self.entry.open()
        return self._opened

    @property
    def version(self) -> Hashable:
        """A value that differs whenever the file's content does."""
        try:
            return self.opened.version
        except OniError as error:
            return str(error)

    @property
    def line_version(self) -> Hashable:
        """A value that differs whenever its texts' lines do, if `version` does not tell that."""
        return None

    @property
    def is_encoded_here(self) -> bool:
        """Whether oniscope, and not the author, encoded its texts from Unicode."""
        return False

    @property
    def is_untouched(self) -> bool:
        """Whether nothing in it has been parsed yet."""
        return not (self.parsed or self.failures)

    def forget(self) -> None:
        """Free what has been parsed. It is parsed again if it is needed."""
        self.parsed, self.followed, self.failures = {}, {}, {}
        self._indices = {}
        self.tally = limits.Tally()

    @cached_property
    def tally(self) -> limits.Tally:
        """What the file has used of the limits on data that is read once and kept."""
        return limits.Tally()

    @cached_property
    def path(self) -> Path:
        return self.entry.location

    @property
    def path_address(self) -> str:
        """An address made from the file's path, valid even if it is hidden or unreadable."""
        return path_segments(self.entry.label)

    def disk_files(self) -> list[str]:
        """Return the paths on disk that this file is read from."""
        return [self.entry.on_disk]

    @property
    @abstractmethod
    def descriptors(self) -> bytes: ...

    @abstractmethod
    def name_of(self, instance: Instance, name_offset: int | None) -> str | None: ...

    @abstractmethod
    def address_of(self, instance: Instance) -> str: ...

    @abstractmethod
    def body_of(self, instance: Instance) -> bytes: ...

    @abstractmethod
    def position_of(self, instance: Instance) -> int | None:
        """Return the file offset of an instance's body, or None if the file is not binary."""

    @abstractmethod
    def raw(self) -> Region:
        """Return the block of raw data, from whose start subtitles' offsets count."""

    @abstractmethod
    def admit(self, instance: Instance) -> None:
        """Count an instance against the file's limits before it is parsed, or raise."""

    @property
    def written_in(self) -> str | None:
        """The label of the file that its texts were typed in, if it is a draft."""
        return None

    def typed_at(self, part: str) -> TypedPlace | None:
        """Return where a part of its instance comes from, if it is made of several files."""
        return None

    def line_of(self, instance: Instance, position: int) -> int | None:
        """Return the line of a draft on which a text was typed, or None.

        `position` is the offset of the text's field, or its index in a table.
        """
        return None

    @abstractmethod
    def pixels(self, raw_offset: int, sep_offset: int, size: int, what: str) -> bytes:
        """Return a texture's bytes, from the raw or the separate data as the platform has it."""

    def cut_instances(self) -> list[Instance]:
        """Return the instances whose declared size runs past the end of the file.

        That is damage only if some of their fields are lost.
        """
        return []

    @cached_property
    def count(self) -> int:
        return len(self.descriptors) // DESCRIPTOR.size

    @cached_property
    def _tags(self) -> bytes:
        """The descriptors' tags as one string of bytes, which `bytes.find` can scan fast."""
        return memoryview(self.descriptors).cast("I")[:: DESCRIPTOR.size // 4].tobytes()

    def tag_counts(self) -> dict[str, int]:
        counts = Counter(memoryview(self._tags).cast("I"))
        return {_tag_of(tag): n for tag, n in counts.items()}

    @cached_property
    def _indices_by_tag(self) -> dict[str, list[int]]:
        indices: dict[str, list[int]] = {}
        for instance in self.descriptors_of():
            indices.setdefault(instance.tag, []).append(instance.index)
        return indices

    def indices(self, tag: str) -> list[int]:
        """Return the indices of the descriptors that have a tag."""
        if tag not in self._indices:
            many = len(self._indices) > _MOST_TAG_SCANS  # a scan for each would be quadratic
            self._indices[tag] = self._indices_by_tag.get(tag, []) if many else self._scan(tag)
        return list(self._indices[tag])

    def _scan(self, tag: str) -> list[int]:
        stored = tag[::-1].encode("latin-1", "replace")
        found, at = [], self._tags.find(stored) if len(stored) == 4 else -1
        while at >= 0:
            if at % 4 == 0:
                found.append(at // 4)
            at = self._tags.find(stored, at + 1)
        return found

    def descriptors_of(self, tag: str | None = None) -> Iterator[Instance]:
        """Yield the instances of a tag, or of all tags, in order and with placeholders."""
        indices = range(self.count) if tag is None else self.indices(tag)
        known = self.parsed
        return (known[at].origin if at in known else Instance(self, at) for at in indices)

    def instances(self, tag: str | None = None) -> Iterator[Instance]:
        """Yield the instances of a tag, or of all tags, in order and without placeholders."""
        return (instance for instance in self.descriptors_of(tag) if instance.has_data)

    def instances_among(self, tags: Iterable[str]) -> Iterator[Instance]:
        """Yield the instances of several tags, tag by tag in the order given."""
        for tag in filter(self._present.__contains__, tags):
            yield from self.instances(tag)

    @cached_property
    def _present(self) -> set[str]:
        return {_tag_of(stored) for stored in set(memoryview(self._tags).cast("I"))}

    def named(self, name: str) -> Instance | None:
        """Return this file's first instance of a name, not counting placeholders."""
        tag = name[:4]
        if tag not in self._named:
            last_first = reversed(list(self.instances(tag)))
            self._named[tag] = {own: each for each in last_first if (own := each.name)}
        return self._named[tag].get(name)
