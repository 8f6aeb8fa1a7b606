"""Sorting a tree's files into layers, by their names and places, as the game's tools would."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from oni.base.trees import Entry, Folder, Tree
from oni.container.binary import LEVEL_VERSION, Header
from oni.container.level import FINAL, LevelFileName
from oni.errors import OniError, collecting
from oni.scripts.folders import GLOBAL_FOLDER, RETAIL_FOLDERS, SCRIPT_FOLDER, is_in_subfolder
from oni.source.file_names import ARCHIVE_SUFFIXES, holds_instance, suffix_of
from oni.source.layers import Layer, LoadOrder, Misplacement, OtherFile, Plan, Role
from oni.source.packages import (
    INFO_FILE,
    LEVEL_NUMBER,
    PLATFORM_FOLDERS,
    Package,
    Placement,
    Platform,
    folders_above,
    number_of,
    package_roots,
    placement,
)

_LEVEL_FOLDER = re.compile(rf"level({LEVEL_NUMBER})_final", re.IGNORECASE)
_ROLES = {
    "oni-patch": Role.PATCH,
    "xml": Role.UNREAD,
    "po": Role.TRANSLATION,
    "pot": Role.TRANSLATION,
}


class _LooseFile(NamedTuple):
    entry: Entry
    level: int | None
    platform: Platform | None


class _FoundPackage(NamedTuple):
    package: Package
    entries: list[Entry]  # labelled from the package's own folder


def survey(
    tree: Tree,
    paths: Sequence[str],
    data_folder: str | None = None,
    *,
    is_build_source: bool = False,
) -> Plan:
    """Return the plan of these files. If the tree is a game, `data_folder` has its level files."""
    return _Survey(data_folder, is_build_source).plan_of(tree, paths)


def open_zip(path: Path) -> Tree:
    """Open a zip as a tree, unless its members together are past a limit."""
    from oni.base.zips import Zip  # zipfile is slow to import
    from oni.source.zip_limits import check_sums

    check_sums(archive := Zip(path))
    return archive


def level_layer(entry: Entry) -> Layer:
    """Return the layer of a level file. A plugin is loaded in the order of the files' names."""
    name = LevelFileName.of(entry.name)
    if name is None or not name.is_plugin:
        return Layer(LoadOrder.FINAL, [entry], name.number if name else None, is_mod=False)
    is_early = f"{name.suffix}.dat" < f"{FINAL}.dat"
    order = LoadOrder.EARLY_PLUGIN if is_early else LoadOrder.LATE_PLUGIN
    return Layer(order, [entry], name.number)


def game_script(entry: Entry, path: str) -> OtherFile:
    """Return one of the game's own scripts, given its path from the data folder."""
    misplacement = None if path.count("/") == 2 else Misplacement.NOT_IN_FOLDER
    return OtherFile(entry, Role.SCRIPT, misplacement, is_mod=False)


def level_above(folder: Path) -> int | None:
    """Return the level of the nearest `levelN_Final` folder at or above this one."""
    return _first_level_among(folder.absolute().parts[::-1])


def _first_level_among(folders: Sequence[str]) -> int | None:
    return next((int(found[1]) for found in map(_LEVEL_FOLDER.fullmatch, folders) if found), None)


def _folder_of(path: str) -> str:
    return path[: path.rfind("/") + 1]


class _Survey:
    """Gathers the files of one tree, and of the zips that lie in it."""

    def __init__(self, data_folder: str | None, is_build_source: bool) -> None:
        self._is_build_source = is_build_source
        self._data_folder = data_folder
        self._is_game = data_folder is not None
        self._levels: dict[str, Entry] = {}  # by file name in lower case
        self._loose: dict[Package | None, list[_LooseFile]] = {None: []}
        self._other_files: list[OtherFile] = []
        self._errors: list[OniError] = []

    def plan_of(self, tree: Tree, paths: Sequence[str]) -> Plan:
        found, outside = _packages_in(tree, paths)
        found += self._take_outside_packages(tree, outside)
        found.sort(key=lambda each: each.package.order)
        names = Counter(each.package.name for each in found)
        for package, entries in found:
            package.name = package.place if names[package.name] > 1 else package.name
            self._take_package(package, entries, f"{package.name}/" if found[1:] else "")
        packages = [each.package for each in found]
        layers = [level_layer(entry) for entry in self._levels.values()]
        for holder in (*reversed(packages), None):
            layers += _layers(self._loose[holder], holder)
        return Plan(layers, _without_spare_templates(self._other_files), packages, self._errors)

    def _take_outside_packages(self, tree: Tree, paths: Sequence[str]) -> list[_FoundPackage]:
        """Take the files that are in no package, and return the packages in the zips among them."""
        zipped, level_of_tree = [], level_above(tree.root)
        for folder, group in groupby(paths, _folder_of):
            parts = folder.lower().split("/")
            level = _first_level_among(parts)
            level = level_of_tree if level is None else level
            platform = next(filter(None, map(PLATFORM_FOLDERS.get, parts)), None)
            for path in group:
                file, suffix = _LooseFile(Entry(tree, path, path), level, platform), suffix_of(path)
                if holds_instance(file.entry, suffix):
                    self._loose[None].append(file)
                elif suffix == "zip" and isinstance(tree, Folder) and not self._is_game:
                    zipped += self._packages_in_zip(file.entry)
                elif other_file := self._other_file(file, suffix):
                    self._other_files.append(other_file)
        return zipped

    def _packages_in_zip(self, entry: Entry) -> list[_FoundPackage]:
        with collecting(self._errors):
            archive = open_zip(entry.location)
            found, outside = _packages_in(archive, archive.paths())
            if any(_may_bear_on_text(Entry(archive, path, path)) for path in outside):
                self._other_files.append(OtherFile(entry, Role.UNREAD))
            return found
        return []

    def _other_file(self, file: _LooseFile, suffix: str) -> OtherFile | None:
        """Classify a file outside the packages. A level file that is loaded is taken instead."""
        entry = file.entry
        if suffix == "dat" and LevelFileName.of(entry.name):
            return self._take_level(entry)
        if suffix == "bsl":
            return self._script(file)
        if _is_other_table(entry, suffix):
            return OtherFile(entry, Role.STRAY, Misplacement.NOT_A_TABLE, file.level)
        role = _ROLES.get(suffix)
        if self._is_game:  # its folder may hold any download, saved game or working file
            role = None if role is Role.TRANSLATION else role
        elif suffix == "dat" and _holds_a_level(entry):
            return OtherFile(entry, Role.STRAY, Misplacement.NOT_A_LEVEL)
        elif suffix in ARCHIVE_SUFFIXES:
            return OtherFile(entry, Role.UNREAD)
        return OtherFile(entry, role, level=file.level, platform=file.platform) if role else None

    def _script(self, file: _LooseFile) -> OtherFile:
        entry = file.entry
        if self._is_game:
            inside = entry.path.removeprefix(f"{self._data_folder}/")
            is_in_data = inside != entry.path or not self._data_folder
            if is_in_data and inside.lower().startswith(f"{SCRIPT_FOLDER}/"):
                return game_script(entry, inside)
            return OtherFile(entry, Role.STRAY, Misplacement.NOT_IN_IGMD)
        if is_in_subfolder(f"{entry.tree.root.resolve().name}/{entry.path}"):
            return OtherFile(entry, Role.STRAY, Misplacement.NOT_IN_FOLDER)
        return OtherFile(entry, Role.SCRIPT, platform=file.platform)

    def _take_level(self, entry: Entry) -> OtherFile | None:
        """Take a level file, or return it as a stray if the game would not load it."""
        if self._is_game and entry.path.rpartition("/")[0] != self._data_folder:
            return OtherFile(entry, Role.STRAY, Misplacement.NOT_IN_DATA)
        first = self._levels.setdefault(entry.name.lower(), entry)
        return None if first is entry else OtherFile(entry, Role.STRAY, namesake=first)

    def _take_package(self, package: Package, entries: list[Entry], prefix: str) -> None:
        """Take a package's files. `prefix` tells their labels from another package's."""
        loose = self._loose[package] = []
        package.is_source = self._is_build_source and not package.record.files
        # A working folder may keep its scripts as a package would, and its drafts anywhere.
        is_working_folder = (package.is_source or not package.info_file) and all(
            placement(each.label).section != "oni" for each in entries
        )
        for own in entries:
            entry, suffix = Entry(own.tree, own.path, prefix + own.label), suffix_of(own.path)
            placed, is_instance = placement(own.label), holds_instance(entry, suffix)
            if is_instance and placed.section == "oni" and placed.level is not None:
                loose.append(_LooseFile(entry, placed.level, placed.platform))
                continue
            # `build` puts these in their places. One in a folder such as `old/` may be a backup.
            is_to_be_placed = package.is_source and _is_plainly_meant(own.label)
            if (
                is_instance
                and not placed.section
                and (is_to_be_placed or (is_working_folder and suffix != "oni"))
            ):
                loose.append(_LooseFile(entry, _first_level_among(own.label.split("/")), None))
                continue
            role, misplacement = _role_in_package(entry, placed, is_instance=is_instance)
            if is_to_be_placed and misplacement is Misplacement.NOT_IN_BSL and "/" in own.label:
                role, misplacement = Role.SCRIPT, None
            if role := Role.INFO if own == package.info_file else role:
                where = placed.level, package, placed.platform
                self._other_files.append(OtherFile(entry, role, misplacement, *where))


def _is_plainly_meant(path: str) -> bool:
    """Return whether a path is at the top, or in a top folder that is named after a level."""
    folder = path.rpartition("/")[0].lower()
    return folder in ("", GLOBAL_FOLDER, *RETAIL_FOLDERS.values()) or bool(
        _LEVEL_FOLDER.fullmatch(folder)
    )


def _may_bear_on_text(entry: Entry) -> bool:
    suffix = suffix_of(entry.path)
    return suffix in ("dat", "bsl", "po", "oni-patch") or holds_instance(entry, suffix)


def _role_in_package(
    entry: Entry, placed: Placement, *, is_instance: bool
) -> tuple[Role | None, Misplacement | None]:
    """Classify a file of a package that the installer does not build into a level."""
    suffix = suffix_of(entry.path)
    if placed.section == "plain":
        return Role.PLAIN, None
    if is_instance or (suffix == "dat" and LevelFileName.of(entry.name)):
        return Role.STRAY, Misplacement.NOT_INSTALLED
    if _is_other_table(entry, suffix):
        return Role.STRAY, Misplacement.NOT_A_TABLE
    if suffix == "bsl":
        if placed.section != "bsl":
            return Role.STRAY, Misplacement.NOT_IN_BSL
        is_in_its_folder = placed.rest.count("/") == 1
        return (Role.SCRIPT, None) if is_in_its_folder else (Role.STRAY, Misplacement.NOT_IN_FOLDER)
    if suffix == "oni-patch" and placed.section != "patches":
        return Role.STRAY, Misplacement.NOT_IN_PATCHES
    return _ROLES.get(suffix), None


def _is_other_table(entry: Entry, suffix: str) -> bool:
    """Return whether a file that holds no instance is still named like a subtitle source."""
    return suffix == "txt" and entry.name.lower().startswith("subt")


def _holds_a_level(entry: Entry) -> bool:
    with suppress(OniError):
        return entry.open().read(Header.version.offset, 4, "the header") == LEVEL_VERSION
    return False


def _without_spare_templates(files: list[OtherFile]) -> list[OtherFile]:
    """Leave out each `.pot` if there is a PO, since it is then only what the PO was made from."""
    has_po = any(suffix_of(file.entry.path) == "po" for file in files)
    return [file for file in files if not (has_po and suffix_of(file.entry.path) == "pot")]


def _packages_in(tree: Tree, paths: Sequence[str]) -> tuple[list[_FoundPackage], list[str]]:
    """Return the packages in a tree, and the paths that are in none of them."""
    inside: dict[str, list[Entry]] = {root: [] for root in sorted(package_roots(paths))}
    outside: list[str] = []
    for folder, group in groupby(paths, _folder_of):
        if (root := next(filter(inside.__contains__, folders_above(folder)), None)) is None:
            outside += group
        else:
            inside[root] += (Entry(tree, path, path[len(root) :]) for path in group)
    found = [_FoundPackage(_package(tree, root, own), own) for root, own in inside.items()]
    return found, outside


def _package(tree: Tree, root: str, entries: list[Entry]) -> Package:
    """Name a package after its folder, or after its zip if only that has a number."""
    is_zipped = not isinstance(tree, Folder)
    holder = tree.root.stem if is_zipped else tree.root.resolve().name
    name = root.removesuffix("/").rpartition("/")[2] or holder
    if is_zipped and number_of(name) is None and number_of(holder) is not None:
        name = holder
    info = next((each for each in entries if each.label.lower() == INFO_FILE.lower()), None)
    place = "/".join(filter(None, [tree.root.name * is_zipped, root.removesuffix("/")])) or name
    return Package(name, number_of(name), info, place, is_zipped)


def _layers(files: list[_LooseFile], package: Package | None) -> Iterator[Layer]:
    """Yield the layers of one package's loose files, or of those in none, strongest first.

    A `.oni` beats a draft, and a platform's own folder beats the common one. Else the first wins.
    """
    files.sort(key=lambda file: (file.entry.path[-4:].lower() != ".oni", file.platform is None))
    for (level, platform), run in groupby(files, lambda file: file[1:]):
        yield Layer(LoadOrder.LOOSE, [file.entry for file in run], level, package, platform)
