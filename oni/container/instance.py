"""An instance, and what every file of instances has in common."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from enum import Enum
from functools import cached_property
from pathlib import Path
from struct import Struct
from typing import ClassVar, Protocol, TypeVar

from oni.base import limits
from oni.base.address import path_segments
from oni.base.caching import failing_once
from oni.base.files import File, Region
from oni.base.trees import Entry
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
        """What a link from that level reaches; from no level, it may reach into any."""

    def hider(self, file: Container, name: str) -> Container | None:
        """The file whose copy of a name the game gets in place of this file's."""

    def why_not_loaded(self, file: Container) -> str | None:
        """For a file that the game passes over, such as another platform's."""

    def why_absent(self, name: str) -> str:
        """With what to do about it, for a name that a link asks for in vain."""

    def may_yet_hold(self, name: str, linker: Container) -> bool:
        """Whether the player's game may have a name that a link from this file does not reach."""

    def is_built_in(self, file: Container, name: str) -> bool:
        """Whether this file's copy of a name is the one that goes into its level."""


T = TypeVar("T", bound=Template)


class Instance:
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
        """The instance as errors name it."""
        return f"{self.file.path}: {self.name or f'{self.tag} {self.index}'}"

    @property
    def name(self) -> str | None:
        return self.file.name_of(self, self._name_offset)

    @property
    def name_bytes(self) -> bytes:
        """The name as stored, or `-`."""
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
        """The bytes past the instance header."""
        if not self.has_data:
            raise NotFoundError.at(str(self), "a placeholder has no data")
        if self.size < INSTANCE_HEADER:
            raise DamagedError.at(str(self), f"a size of {self.size} cannot hold its own header")
        return self.file.body_of(self)

    def read(self, template: type[T]) -> T:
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


class Container(ABC):
    """A file of instances. Nothing is read until something is asked of it."""

    KIND: ClassVar[FileKind]
    release: Release | None = None  # that a draft is stored for, as `build` would store it

    def __init__(self, entry: Entry, level: int | None, scope: Scope) -> None:
        self.entry = entry
        self.level = level
        self.scope = scope
        self.parsed: dict[int, Template] = {}
        self.followed: dict[int, tuple[Template, str | None]] = {}  # with its name, by link id
        self.linkers: dict[int, list[int]] | None = None  # by index, who links there; see `usage`
        self._opened: File | None = None
        self.failures: dict[int, OniError] = {}
        self._indices: dict[str, list[int]] = {}
        self._named: dict[str, dict[str, Instance]] = {}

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
        """Whether oniscope made its texts' bytes from Unicode, so that they are no author's."""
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
        """Of what is read once and kept."""
        return limits.Tally()

    @cached_property
    def path(self) -> Path:
        return self.entry.location

    @property
    def path_address(self) -> str:
        """An address that holds even if the file is hidden or cannot be read."""
        return path_segments(self.entry.label)

    def disk_files(self) -> list[str]:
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
        """Where in the file the instance's body starts, if it is stored there as such."""

    @abstractmethod
    def raw(self) -> Region:
        """What subtitles' raw offsets count from."""

    @abstractmethod
    def admit(self, instance: Instance) -> None:
        """Raise if the instance's bytes are too many to keep."""

    @property
    def written_in(self) -> str | None:
        """The label of the file that has its lines, if it is a draft."""
        return None

    def line_of(self, instance: Instance, position: int) -> int | None:
        """In a file that has lines, that of the text at a field's offset or a table's index."""
        return None

    @abstractmethod
    def pixels(self, raw_offset: int, sep_offset: int, size: int, what: str) -> bytes: ...

    def cut_instances(self) -> list[Instance]:
        """Those that the file's end cuts into, which is damage only if their fields are lost."""
        return []

    @cached_property
    def count(self) -> int:
        return len(self.descriptors) // DESCRIPTOR.size

    @cached_property
    def _tags(self) -> bytes:
        """The descriptors' tags side by side, so that `find` can do the scanning."""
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
        """Instances by index, placeholders too."""
        indices = range(self.count) if tag is None else self.indices(tag)
        known = self.parsed
        return (known[at].origin if at in known else Instance(self, at) for at in indices)

    def instances(self, tag: str | None = None) -> Iterator[Instance]:
        return (instance for instance in self.descriptors_of(tag) if instance.has_data)

    def instances_among(self, tags: Iterable[str]) -> Iterator[Instance]:
        """Tag by tag, in the order given."""
        for tag in filter(self._present.__contains__, tags):
            yield from self.instances(tag)

    @cached_property
    def _present(self) -> set[str]:
        return {_tag_of(stored) for stored in set(memoryview(self._tags).cast("I"))}

    def named(self, name: str) -> Instance | None:
        tag = name[:4]
        if tag not in self._named:
            last_first = reversed(list(self.instances(tag)))
            self._named[tag] = {own: each for each in last_first if (own := each.name)}
        return self._named[tag].get(name)
