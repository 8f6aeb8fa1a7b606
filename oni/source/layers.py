"""What a source is made of: layers of files of instances, and the other files beside them."""

from collections.abc import Callable, Mapping, Sequence
from enum import IntEnum, StrEnum
from pathlib import Path
from typing import NamedTuple, Protocol

from oni.base import limits
from oni.base.address import path_segments
from oni.base.trees import Entry
from oni.container.instance import Scope
from oni.container.loose import OniFile
from oni.drafts.draft import Drafting
from oni.drafts.problems import EncodeProblem
from oni.drafts.subtitles import SubtitleSource
from oni.encoding.releases import Release
from oni.errors import OniError
from oni.source.packages import Package, Platform
from oni.templates.subtitles import MESSAGES, SUBTITLES


class LoadOrder(IntEnum):
    """When a layer is loaded within its level. The first layer to hold a name wins."""

    EARLY_PLUGIN = 0
    LOOSE = 1  # these are built into the level's own file, in place of its copies
    FINAL = 2  # the level's own file, `levelN_Final.dat`
    LATE_PLUGIN = 3


Opener = Callable[[Entry, int | None, Scope], OniFile]


def open_loose(
    entry: Entry, level: int | None, scope: Scope, release: Release | None = None
) -> OniFile:
    """Open a loose file by its suffix. With a release, a draft is stored as `build` stores it."""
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
    level: int | None  # None for loose files that replace their name in every level
    package: Package | None = None
    platform: Platform | None = None  # None for both
    is_listed: bool = True  # whether the user opened it; if not, it is there only to be looked up
    is_mod: bool = True  # if not, it is part of the game that the mod goes over
    open: Opener = open_loose  # for loose files

    @property
    def place(self) -> str:
        """All but its files, as a value that is the same when the source is opened again."""
        package = self.package.name if self.package else None
        return repr((self.level, self.platform, package, self.is_listed, self.is_mod))


class Role(StrEnum):
    """What a file that is in no layer is for."""

    INFO = "package info"
    SCRIPT = "script"
    PATCH = "patch"
    PLAIN = "plain file"
    UNREAD = "source"  # of instances, in a form that oniscope does not read
    TRANSLATION = "translation"  # a PO file that is not applied
    APPLIED = "PO file"
    STRAY = "stray"  # it looks like the game's data, but the game never gets it


class Misplacement(StrEnum):
    """Why the game or the installer passes over a file, in the words that users are shown."""

    NOT_A_LEVEL = "the game loads a level file only by the name levelN_<suffix>.dat"
    NOT_IN_DATA = "the game loads level files only from its data folder itself"
    NOT_IN_IGMD = "the game loads scripts only from the folders in its data folder's IGMD"
    NOT_IN_FOLDER = "the game loads a script only from its level's folder itself"
    NOT_A_TABLE = f"the game reads only the tables {SUBTITLES} and {MESSAGES}"
    NOT_INSTALLED = "the installer takes .oni files only from oni/common/levelN_Final and its like"
    NOT_IN_BSL = "the installer takes such files only from bsl/"
    NOT_IN_PATCHES = "the installer takes such files only from patches/"


class OtherFile(NamedTuple):
    """A file that belongs to a source but is in no layer, such as a script or a patch."""

    entry: Entry
    role: Role
    misplacement: Misplacement | None = None
    level: int | None = None
    package: Package | None = None
    platform: Platform | None = None
    is_listed: bool = True  # these two are as in a `Layer`
    is_mod: bool = True
    namesake: Entry | None = None  # for a level file, the one of its name that was found first

    @property
    def address(self) -> str:
        return path_segments(self.entry.label)

    @property
    def size(self) -> int:
        return self.entry.open().size

    def read(self) -> bytes:
        return self.entry.open().whole(limits.READ_BYTES)


class AppliedTranslation(Protocol):
    """What a source knows of the PO files that are laid over it. `translation/` has the rest."""

    problems: list[tuple[Entry, EncodeProblem]]


class Plan(NamedTuple):
    """All that a source consists of. It is made from the files' names, before they are read."""

    layers: Sequence[Layer] = ()  # strongest first
    other_files: Sequence[OtherFile] = ()
    packages: Sequence[Package] = ()  # by rising number
    errors: Sequence[OniError] = ()  # of zips that did not open
    executable: Path | None = None
    earlier_builds: Sequence[str] = ()  # the folders and zips of those that were left out
    base_packages: Sequence[Package] = ()  # those that were lent along with the game
    drafting: Drafting | None = None  # if any draft is encoded for a release
    translations: Mapping[Platform, AppliedTranslation] = {}

    @property
    def unapplied_translations(self) -> list[OtherFile]:
        """The PO files that the user opened and that are not laid over the game."""
        return [x for x in self.other_files if x.role is Role.TRANSLATION and x.is_listed]

    def without_mod(self) -> "Plan":
        """Return the plan of the game alone, as if the user had opened that."""
        return Plan([each._replace(is_listed=True) for each in self.layers if not each.is_mod])

    def has_final(self, level: int) -> bool:
        """Return whether that level's own file, `levelN_Final.dat`, is among the layers."""
        return any(x.load_order is LoadOrder.FINAL and x.level == level for x in self.layers)
