"""Anniversary Edition packages: where they are in a tree, and what each file in one is for."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from oni.base import limits
from oni.base.address import path_segments
from oni.base.caching import remembered
from oni.base.trees import Entry

INFO_FILE = "Mod_Info.cfg"
BUILD_RECORD = ".oniscope-build.json"  # in a package that `build` wrote
LEVEL_NUMBER = "12[0-7]|1[01][0-9]|[0-9]{1,2}"
_STEP = r"(?:(?P<platform>common|win_only|mac_only)/)?"  # older packages lack it
_PLACED = re.compile(
    rf"(?P<section>oni|bsl|patches|plain)/{_STEP}(?:level(?P<level>{LEVEL_NUMBER})_final/)?",
    re.IGNORECASE | re.ASCII,
)
_SIGN_OF_A_PACKAGE = re.compile(
    rf"(?P<root>(?:[^/]+/)*?)(?:mod_info\.cfg$"
    rf"|(?:oni|patches)/{_STEP}level\d+_final/.*\.(?:oni|oni-patch|txt|xml)$"
    r"|bsl/(?:[^/]+/){1,2}[^/]+\.bsl$)",
    re.IGNORECASE,
)


class Platform(StrEnum):
    WINDOWS = "windows"
    MAC = "mac"

    @property
    def title_in_prose(self) -> str:
        return "the Mac" if self is Platform.MAC else "Windows"


PLATFORM_FOLDERS = {"win_only": Platform.WINDOWS, "mac_only": Platform.MAC}


class Placement(NamedTuple):
    section: str | None  # oni, bsl, patches or plain
    platform: Platform | None
    level: int | None
    rest: str  # the path below those folders


def placement(path: str) -> Placement:
    """Of a path from a package's own folder."""
    if (match := _PLACED.match(path)) is None:
        return Placement(None, None, None, path)
    platform = PLATFORM_FOLDERS.get((match["platform"] or "").lower())
    level = int(match["level"]) if match["level"] else None
    return Placement(match["section"].lower(), platform, level, path[match.end() :])


def package_roots(paths: Iterable[str]) -> set[str]:
    """Each with its last `/`, or empty for the top. A package holds no other."""
    signs = (path for path in paths if "/" in path or path.lower() == INFO_FILE.lower())
    roots = {match["root"] for path in signs if (match := _SIGN_OF_A_PACKAGE.match(path))}
    return {
        root
        for root in roots
        if roots.isdisjoint(folders_above(root.removesuffix("/"))) or not root
    }


def folders_above(path: str) -> list[str]:
    return ["", *(path[: slash.end()] for slash in re.finditer("/", path))]


def number_of(name: str) -> int | None:
    match = re.match(r"[0-9]{5}(?![0-9])", name)
    return int(match[0]) if match else None


class Package:
    def __init__(
        self, name: str, number: int | None, info_file: Entry | None, place: str, is_zipped: bool
    ) -> None:
        self.name = name
        self.number = number
        self.info_file = info_file
        self.place = place  # tells it from a copy of the same name
        # Later ones win. Unsettled: of two with one number, and with none.
        self.order = number is None, number or 0, name, not is_zipped, -place.count("/")

    @property
    def address(self) -> str:
        return path_segments(self.name)

    @remembered
    def info(self) -> dict[str, str]:
        """Every `Key -> value` of `Mod_Info.cfg`, known or not."""
        data = self.info_file.open().whole(limits.MOD_INFO_BYTES) if self.info_file else b""
        lines = (line.partition("->") for line in data.decode("utf-8-sig", "replace").splitlines())
        return {key.strip(): value.strip() for key, arrow, value in lines if arrow}

    @property
    def title(self) -> str:
        return "package with no number" if self.number is None else f"package {self.number:05}"

    @staticmethod
    def shown(info: dict[str, str]) -> list[tuple[str, str]]:
        """Keys and lines, in which a value's later lines have no key."""
        return [
            ("" if number else key, line)
            for key, value in info.items()
            for number, line in enumerate(value.split(" \\n "))
        ]

    def value(self, key: str) -> str:
        return {own.lower(): value for own, value in self.info.items()}.get(key.lower(), "")

    def numbers(self, key: str) -> set[int]:
        return set(map(int, re.findall(r"[0-9]{1,9}", self.value(key))))

    @property
    def is_addon(self) -> bool:
        """Whether its scripts are laid over others, where a scenario's replace them."""
        return self.value("HasBsl").lower() == "addon"
