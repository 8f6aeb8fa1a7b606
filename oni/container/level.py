"""A level file: `levelN_Final.dat` or a plugin, with its `.raw` and perhaps its `.sep`."""

import re
from collections.abc import Hashable
from contextlib import suppress
from typing import NamedTuple

from oni.base.address import segment
from oni.base.files import Region
from oni.base.trees import Entry
from oni.container.binary import LEVEL_VERSION, MAC, BinaryContainer
from oni.container.instance import FileKind, Instance, Scope
from oni.errors import NotFoundError, OniError

FINAL = "Final"
_LEVEL_NAME = re.compile(r"level([0-9]{1,3})_(.+)(?<!tools)\.dat", re.IGNORECASE)


class LevelFileName(NamedTuple):
    """The level number and the suffix in a name such as `level3_Final.dat`."""

    number: int
    suffix: str = FINAL

    @classmethod
    def of(cls, file_name: str) -> "LevelFileName | None":
        """Return the parts of a file name, or None if the game would not load such a file."""
        match = _LEVEL_NAME.fullmatch(file_name)
        return cls(int(match[1]), match[2]) if match and int(match[1]) < 128 else None

    @property
    def is_plugin(self) -> bool:
        return self.suffix.lower() != FINAL.lower()

    @property
    def file_id(self) -> int:
        """The id in each instance's header, in a file that was built under this name."""
        letters = enumerate(self.suffix.upper() if self.is_plugin else "", 1)
        checksum = sum((ord(letter) - 0x40) * position for position, letter in letters)
        return (self.number << 24 | checksum & 0xFFFFFF) << 1 | 1


class Level(BinaryContainer):
    """A level's `.dat` file, together with the `.raw` and `.sep` files beside it."""

    KIND, VERSION = FileKind.LEVEL, LEVEL_VERSION
    level: int

    def __init__(self, entry: Entry, level: int | None, scope: Scope) -> None:
        super().__init__(entry, level, scope)
        self._companions: dict[str, Region] = {}
        for suffix in ".raw", ".sep":
            # Opened now, so that a file that is replaced later is never read at stale offsets.
            with suppress(OniError):
                self._companion(suffix)
        if level is None:  # under any name, a file has its level in each instance's header
            self.level = (self.stored_id or 0) >> 25
        self.name = LevelFileName.of(entry.name) or LevelFileName(self.level)
        suffix = f"_{segment(self.name.suffix)}" if self.name.is_plugin else ""
        self.label = f"level{self.level}{suffix}"

    @property
    def version(self) -> Hashable:
        companions = sorted(self._companions.items())
        return super().version, *((suffix, each.file.version) for suffix, each in companions)

    @property
    def stored_id(self) -> int | None:
        """The file id in the first instance's header, or None if there is no instance."""
        if (first := next(self.instances(), None)) is None:
            return None
        stored = self.stored.read(max(0, self._start_of(first) - 4), 4, "an instance header")
        return int.from_bytes(stored, "little")

    @property
    def is_renamed_plugin(self) -> bool:
        """Whether it is a plugin that was built under another name, and so does not work."""
        return self.name.is_plugin and self.stored_id not in (None, self.name.file_id)

    @property
    def platform(self) -> str:
        return "Mac or demo" if self.header.checksum == MAC else "Windows"

    def address_of(self, instance: Instance) -> str:
        name = instance.name or ""
        if not (name.startswith(instance.tag) and self.named(name) in (instance, None)):
            return f"{self.label}/{instance.index}"
        holder = self.label if self.scope.has_plain_address(self, name) else self.path_address
        return f"{holder}/{segment(name)}"

    def raw(self) -> Region:
        return self._companion(".raw")

    def pixels(self, raw_offset: int, sep_offset: int, size: int, what: str) -> bytes:
        if self.header.checksum == MAC:
            return self._companion(".sep").read(sep_offset, size, what)
        return self.raw().read(raw_offset, size, what)

    def disk_files(self) -> list[str]:
        companions = (self.entry.beside(suffix)[0] for suffix in (".raw", ".sep"))
        return [entry.on_disk for entry in (self.entry, *companions)]

    def _companion(self, suffix: str) -> Region:
        if suffix not in self._companions:
            entry, is_there = self.entry.beside(suffix)
            if not is_there:
                problem = f"missing; {self.entry.name} keeps data in it"
                raise NotFoundError.at(entry.location, problem)
            file = entry.open()
            self._companions[suffix] = Region(file, 0, file.size)
        return self._companions[suffix]
