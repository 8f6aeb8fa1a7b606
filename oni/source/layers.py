"""What a source is made of: layers of files, strongest first, and the files that hold none."""

from collections.abc import Callable, Sequence
from enum import IntEnum, StrEnum
from pathlib import Path
from typing import NamedTuple

from oni.base import limits
from oni.base.address import path_segments
from oni.base.trees import Entry
from oni.container.instance import Scope
from oni.container.loose import OniFile
from oni.drafts.subtitles import SubtitleSource
from oni.encoding.releases import Release
from oni.errors import OniError
from oni.source.packages import Package, Platform


class LoadOrder(IntEnum):
    """Within a level, the first to hold a name wins. Loose files are built into `Final`."""

    EARLY_PLUGIN = 0
    LOOSE = 1
    FINAL = 2
    LATE_PLUGIN = 3


Opener = Callable[[Entry, int | None, Scope], OniFile]


def open_loose(
    entry: Entry, level: int | None, scope: Scope, release: Release | None = None
) -> OniFile:
    """By its suffix. With a release, a source is stored as `build` would store it."""
    suffix = entry.path[-4:].lower()
    if suffix == ".xml":
        from oni.drafts.xml import XmlSource

        return XmlSource(entry, level, scope, release)
    if suffix == ".txt":
        return SubtitleSource(entry, level, scope, release)
    return OniFile(entry, level, scope)


class Layer(NamedTuple):
    """One level file, or a run of loose files that go into one level."""

    load_order: LoadOrder
    entries: Sequence[Entry]
    level: int | None
    package: Package | None = None
    platform: Platform | None = None  # None for both
    is_listed: bool = True  # else it is only lent
    is_mod: bool = True  # else it is the game that the mod goes over
    open: Opener = open_loose  # for loose files


class Role(StrEnum):
    INFO = "package info"
    SCRIPT = "script"
    PATCH = "patch"
    PLAIN = "plain file"
    UNREAD = "source"  # of instances, in a form that oniscope does not read
    TRANSLATION = "translation"  # a PO file, as long as it is not applied
    APPLIED = "PO file"
    STRAY = "stray"  # looks like the game's data, but the game never gets it


class OtherFile(NamedTuple):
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
    other_files: Sequence[OtherFile] = ()
    packages: Sequence[Package] = ()  # by rising number
    errors: Sequence[OniError] = ()  # of zips that did not open
    executable: Path | None = None

    @property
    def translations(self) -> list[OtherFile]:
        return [
            each for each in self.other_files if each.role is Role.TRANSLATION and each.is_listed
        ]

    def without_mod(self) -> "Plan":
        """The game's own layers, as a source that lists them."""
        return Plan([each._replace(is_listed=True) for each in self.layers if not each.is_mod])

    def has_final(self, level: int) -> bool:
        return any(
            layer.load_order is LoadOrder.FINAL and layer.level == level for layer in self.layers
        )
