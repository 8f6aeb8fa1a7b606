"""Anniversary Edition packages: where they are in a tree, and what each file in one is for."""

import re
from collections.abc import Sequence
from contextlib import suppress
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from oni.base import limits
from oni.base.address import path_segments
from oni.base.caching import remembered
from oni.base.files import File
from oni.base.trees import Entry
from oni.drafts.moves import NO_MOVES, Moves
from oni.errors import OniError
from oni.source.build_record import BUILD_RECORD, BuildRecord, digest

INFO_FILE = "Mod_Info.cfg"
LEVEL_NUMBER = "12[0-7]|1[01][0-9]|[0-9]{1,2}"  # a pattern for 0 to 127
_PLATFORM_STEP = r"(?:(?P<platform>common|win_only|mac_only)/)?"  # older packages lack it
_PLACED = re.compile(
    rf"(?P<section>oni|bsl|patches|plain)/{_PLATFORM_STEP}"
    rf"(?:level(?P<level>{LEVEL_NUMBER})_final/)?",
    re.IGNORECASE | re.ASCII,
)
_SIGN_OF_A_PACKAGE = re.compile(
    rf"(?P<root>(?:[^/]+/)*?)(?:mod_info\.cfg$"
    rf"|(?:oni|patches)/{_PLATFORM_STEP}level\d+_final/.*\.(?:oni|oni-patch|txt|xml)$"
    r"|bsl/(?:[^/]+/){1,2}[^/]+\.bsl$)",
    re.IGNORECASE,
)


class Platform(StrEnum):
    """A system that the game runs on. A package can have files for only one."""

    WINDOWS = "windows"
    MAC = "mac"

    @property
    def title_in_prose(self) -> str:
        return "the Mac" if self is Platform.MAC else "Windows"


PLATFORM_FOLDERS = {"win_only": Platform.WINDOWS, "mac_only": Platform.MAC}


class Placement(NamedTuple):
    """What the folders of a path in a package tell the installer."""

    section: str | None  # oni, bsl, patches or plain
    platform: Platform | None
    level: int | None
    rest: str  # the path below those folders


def placement(path: str) -> Placement:
    """Take apart a path that starts at a package's own folder."""
    if (match := _PLACED.match(path)) is None:
        return Placement(None, None, None, path)
    platform = PLATFORM_FOLDERS.get((match["platform"] or "").lower())
    level = int(match["level"]) if match["level"] else None
    return Placement(match["section"].lower(), platform, level, path[match.end() :])


def package_roots(paths: Sequence[str]) -> set[str]:
    """Return the folders that are packages, each with its last `/`. No package holds another.

    The tree's own root is the empty string.
    """
    # Files with one folder and one ending are equally good signs, so one of each is looked at.
    samples = {(path[: path.rfind("/") + 1], path[-4:]): path for path in paths}.values()
    infos = (path for path in paths if path[-len(INFO_FILE) :].lower() == INFO_FILE.lower())
    matches = filter(None, map(_SIGN_OF_A_PACKAGE.match, (*samples, *infos)))
    roots = {match["root"] for match in matches}
    return {
        root
        for root in roots
        if roots.isdisjoint(folders_above(root.removesuffix("/"))) or not root
    }


def folders_above(path: str) -> list[str]:
    """Return each folder that holds a path, from the root down, with its last `/`."""
    return ["", *(path[: slash.end()] for slash in re.finditer("/", path))]


def number_of(name: str) -> int | None:
    """Return the five digits that a package's name starts with."""
    match = re.match(r"[0-9]{5}(?![0-9])", name)
    return int(match[0]) if match else None


def read_info(data: bytes) -> dict[str, str]:
    """Return the keys and values in the bytes of a `Mod_Info.cfg`."""
    lines = (line.partition("->") for line in data.decode("utf-8-sig", "replace").splitlines())
    return {key.strip(): value.strip() for key, arrow, value in lines if arrow}


def numbers_in(value: str) -> set[int]:
    """Return the package numbers in a value of `Mod_Info.cfg`."""
    return set(map(int, re.findall(r"[0-9]{1,9}", value)))


class Package:
    """One package's name, number and `Mod_Info.cfg`. Its files are in the plan's layers."""

    def __init__(
        self, name: str, number: int | None, info_file: Entry | None, place: str, is_zipped: bool
    ) -> None:
        self.name = name
        self.number = number
        self.info_file = info_file
        self.is_source = False  # whether it is yet to be built, which gives it its name and info
        self.place = place  # where it lies, which tells it from a copy of the same name
        # A later package wins. The order of two with one number, or with none, is unsettled.
        self.order = number is None, number or 0, name, not is_zipped, -place.count("/")

    @property
    def address(self) -> str:
        return path_segments(self.name)

    @remembered
    def info(self) -> dict[str, str]:
        """Every `Key -> value` of `Mod_Info.cfg`, known or not."""
        file = self.info_file
        return read_info(file.open().whole(limits.MOD_INFO_BYTES)) if file else {}

    @cached_property
    def record(self) -> BuildRecord:
        """What `build` noted here. That of any other package is empty."""
        if self.info_file:
            folder, slash, _ = self.info_file.path.rpartition("/")
            tree = self.info_file.tree
            with suppress(OniError):  # a damaged record vouches for nothing
                if BUILD_RECORD in tree.names_in(folder):
                    return BuildRecord.read(tree.open(folder + slash + BUILD_RECORD))
        return BuildRecord()

    def was_built_with(self, file: File) -> bool:
        """Return whether a file of this package is still just as `build` wrote it."""
        digests = self.record.files.values()
        return bool(digests) and digest(file.whole(limits.READ_BYTES)) in digests

    def moves_in(self, file: File) -> Moves:
        """Return how `build` moved the strings in a file, if that is still as it wrote it."""
        moves = self.record.moves
        return moves.get(digest(file.whole(limits.READ_BYTES)), NO_MOVES) if moves else NO_MOVES

    @property
    def title(self) -> str:
        return "package with no number" if self.number is None else f"package {self.number:05}"

    @staticmethod
    def shown(info: dict[str, str]) -> list[tuple[str, str]]:
        """Return `info` as rows of a key and a line. A value's later lines have an empty key."""
        return [
            ("" if number else key, line)
            for key, value in info.items()
            for number, line in enumerate(value.split(" \\n "))
        ]

    def value(self, key: str) -> str:
        """Return the value of a key in any letter case, or an empty string."""
        return {own.lower(): value for own, value in self.info.items()}.get(key.lower(), "")

    def numbers(self, key: str) -> set[int]:
        """Return the package numbers that a key such as `DependsOn` lists."""
        return numbers_in(self.value(key))

    @property
    def is_addon(self) -> bool:
        """Whether its scripts are laid over others. Those of a scenario replace the others."""
        return self.value("HasBsl").lower() in (("addon", "") if self.is_source else ("addon",))
