"""What a source is made of: layers of files, strongest first, and the files that hold none."""

from collections.abc import Sequence
from enum import IntEnum, StrEnum
from pathlib import Path
from typing import NamedTuple

from oni.base import limits
from oni.base.address import path_segments
from oni.base.trees import Entry
from oni.errors import OniError
from oni.source.packages import Package, Platform


class Turn(IntEnum):
    """Within a level, the first to hold a name wins. Loose files are built into `Final`."""

    EARLY_PLUGIN = 0
    LOOSE = 1
    FINAL = 2
    LATE_PLUGIN = 3


class Layer(NamedTuple):
    """One level file, or a run of loose files that go into one level."""

    turn: Turn
    entries: Sequence[Entry]
    level: int | None
    package: Package | None = None
    platform: Platform | None = None  # None for both
    is_listed: bool = True  # else it is only lent
    is_mod: bool = True  # else it is the game that the mod goes over


class Role(StrEnum):
    INFO = "package info"
    SCRIPT = "script"
    PATCH = "patch"
    PLAIN = "plain file"
    UNREAD = "source"  # of instances, in a form that oniscope does not read
    STRAY = "stray"  # looks like the game's data, but the game never gets it


class Extra(NamedTuple):
    """A file that is listed, but whose instances, if it has any, are in no layer."""

    entry: Entry
    role: Role
    note: str = ""
    level: int | None = None
    package: Package | None = None
    platform: Platform | None = None
    is_listed: bool = True
    is_mod: bool = True

    @property
    def address(self) -> str:
        return path_segments(self.entry.label)

    @property
    def size(self) -> int:
        return self.entry.open().size

    def read(self) -> bytes:
        return self.entry.open().whole(limits.READ_BYTES)


class Plan(NamedTuple):
    """All that was found, from the names of the files."""

    layers: Sequence[Layer] = ()
    extras: Sequence[Extra] = ()
    packages: Sequence[Package] = ()  # by rising number
    errors: Sequence[OniError] = ()  # of zips that did not open
    executable: Path | None = None

    def has_final(self, level: int) -> bool:
        return any(layer.turn is Turn.FINAL and layer.level == level for layer in self.layers)
