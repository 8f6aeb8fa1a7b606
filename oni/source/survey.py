"""Sorting a tree's files into layers, by their names and places, as the game's tools would."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from oni.base.files import BLOCK
from oni.base.trees import Entry, Tree
from oni.container.binary import LEVEL_VERSION, Header
from oni.container.level import FINAL, LevelFileName
from oni.container.loose import stem_of, with_tag
from oni.container.tags import ENGINE_NAMES
from oni.errors import OniError, collecting
from oni.scripts.folders import SCRIPT_FOLDER, is_in_subfolder
from oni.source.layers import Layer, LoadOrder, OtherFile, Plan, Role
from oni.source.packages import (
    INFO_FILE,
    LEVEL_NUMBER,
    PLATFORM_FOLDERS,
    Package,
    Platform,
    folders_above,
    number_of,
    package_roots,
    placement,
)
from oni.templates.subtitles import MESSAGES, SUBTITLES, Subtitles

_LEVEL_FOLDER = re.compile(rf"level({LEVEL_NUMBER})_final", re.IGNORECASE)
_ROLES = {
    "bsl": Role.SCRIPT,
    "oni-patch": Role.PATCH,
    "xml": Role.UNREAD,
    "po": Role.TRANSLATION,
    "pot": Role.TRANSLATION,
}
_TABLES = {SUBTITLES.lower(), MESSAGES.lower()}
_FIRST_INSTANCE = re.compile(
    rb"<Oni\b[^>]*>(?:\s|<!--.*?-->)*+<(?:Instance\b[^>]*\btype=.)?(\w{4})\b", re.DOTALL
)
ARCHIVE_SUFFIXES = "zip", "7z", "rar"
NOT_A_LEVEL = "the game loads a level file only by the name levelN_<suffix>.dat"
NOT_IN_DATA = "the game loads level files only from its data folder itself"
NOT_IN_IGMD = "the game loads scripts only from the folders in its data folder's IGMD"
NOT_IN_FOLDER = "the game loads a script only from its level's folder itself"
NOT_A_TABLE = f"the game reads only the tables {SUBTITLES} and {MESSAGES}"
NOT_INSTALLED = "the installer takes .oni files only from oni/common/levelN_Final and its like"


class _Loose(NamedTuple):
    entry: Entry
    level: int | None
    platform: Platform | None


def suffix_of(path: str) -> str:
    return path.rpartition(".")[2].lower()


def is_table_name(file_name: str) -> bool:
    """Whether it is one of the game's two, but perhaps for its letter case."""
    stem = stem_of(file_name)
    return not _TABLES.isdisjoint((stem.lower(), with_tag(Subtitles.TAG, stem).lower()))


def tag_of(entry: Entry) -> str | None:
    """Of the instance that the file stands for. An XML file says so itself."""
    name, suffix = entry.name, suffix_of(entry.path)
    if suffix == "xml":
        with suppress(OniError):
            file = entry.open()
            start = file.fetch(0, min(file.size, BLOCK)).replace(b"\0", b"")
            found = _FIRST_INSTANCE.search(start)
            if found or b"<Oni" in start:
                return found[1].decode() if found else None
    return "SUBT" if suffix == "txt" else name[:4] if name[:4] in ENGINE_NAMES else None


def _is_instance(entry: Entry, suffix: str) -> bool:
    """Whether it is a .oni, or a source of one that is read."""
    if suffix == "xml":
        from oni.drafts.forms import FORMS

        return entry.name[:4] in FORMS or tag_of(entry) in FORMS
    return suffix == "oni" or (suffix == "txt" and is_table_name(entry.name))


def level_layer(entry: Entry) -> Layer:
    name = LevelFileName.of(entry.name)
    if name is None or not name.is_plugin:
        return Layer(LoadOrder.FINAL, [entry], name.number if name else None, is_mod=False)
    is_early = f"{name.suffix}.dat" < f"{FINAL}.dat"
    return Layer(
        LoadOrder.EARLY_PLUGIN if is_early else LoadOrder.LATE_PLUGIN, [entry], name.number
    )


def game_script(entry: Entry, path: str) -> OtherFile:
    """`path` is from the game's data folder."""
    return OtherFile(
        entry, Role.SCRIPT, "" if path.count("/") == 2 else NOT_IN_FOLDER, is_mod=False
    )


def level_above(folder: Path) -> int | None:
    """That of the nearest `levelN_Final` folder."""
    return _level_among(folder.absolute().parts[::-1])


def _level_among(folders: Sequence[str]) -> int | None:
    return next((int(found[1]) for found in map(_LEVEL_FOLDER.fullmatch, folders) if found), None)


def survey(tree: Tree, paths: Sequence[str], data_folder: str | None = None) -> Plan:
    """`data_folder` is where the game takes its level files from, if the tree is a game."""
    return _Survey(data_folder).of(tree, paths)


class _Survey:
    def __init__(self, data_folder: str | None) -> None:
        self._data_folder = data_folder
        self._levels: dict[str, Entry] = {}
        self._loose: dict[Package | None, list[_Loose]] = {None: []}
        self._other_files: list[OtherFile] = []
        self._errors: list[OniError] = []

    def of(self, tree: Tree, paths: Sequence[str]) -> Plan:
        found, outside = _packages_in(tree, paths)
        above = level_above(tree.root)
        for folder, group in groupby(outside, lambda path: path.rpartition("/")[0]):
            parts = folder.lower().split("/")
            level = _level_among(parts)
            platform = next(filter(None, map(PLATFORM_FOLDERS.get, parts)), None)
            for path in group:
                entry = Entry(tree, path, path)
                if suffix_of(path) == "zip":
                    found += self._zipped(entry)
                else:
                    self._take(_Loose(entry, above if level is None else level, platform))
        found.sort(key=lambda each: each[0].order)
        names = Counter(package.name for package, _ in found)
        for package, entries in found:
            package.name = package.place if names[package.name] > 1 else package.name
            self._take_package(package, entries, f"{package.name}/" if found[1:] else "")
        packages = [package for package, _ in found]
        layers = [level_layer(entry) for entry in self._levels.values()]
        for holder in (*reversed(packages), None):
            layers += _layers(self._loose[holder], holder)
        if any(
            suffix_of(each.entry.path) == "po" for each in self._other_files
        ):  # beside its template
            self._other_files = [x for x in self._other_files if suffix_of(x.entry.path) != "pot"]
        return Plan(layers, self._other_files, packages, self._errors)

    def _zipped(self, entry: Entry) -> list[tuple[Package, list[Entry]]]:
        """The packages in a zip that lies in a folder. A game's folder may hold any download."""
        from oni.base.zips import Zip

        if self._data_folder is None and not isinstance(entry.tree, Zip):
            with collecting(self._errors):
                inner = Zip(entry.location)
                found, outside = _packages_in(inner, inner.paths())
                if not found and any(suffix_of(path) in ("oni", "dat") for path in outside):
                    self._other_files.append(OtherFile(entry, Role.UNREAD))
                return found
        elif self._data_folder is None:
            self._other_files.append(OtherFile(entry, Role.UNREAD))
        return []

    def _take(self, file: _Loose) -> None:
        entry, suffix = file.entry, suffix_of(file.entry.path)
        if _is_instance(entry, suffix):
            self._loose[None].append(file)
        elif suffix == "dat" and LevelFileName.of(entry.name):
            self._take_level(entry)
        elif suffix == "dat" and self._data_folder is None and _holds_a_level(entry):
            self._other_files.append(OtherFile(entry, Role.STRAY, NOT_A_LEVEL))
        elif suffix in ARCHIVE_SUFFIXES and self._data_folder is None:
            self._other_files.append(OtherFile(entry, Role.UNREAD))
        elif suffix == "txt" and entry.name.lower().startswith("subt"):
            self._other_files.append(OtherFile(entry, Role.STRAY, NOT_A_TABLE, file.level))
        elif suffix == "bsl":
            self._other_files.append(self._script(file))
        elif suffix in _ROLES and (
            _ROLES[suffix] is not Role.TRANSLATION or self._data_folder is None
        ):
            self._other_files.append(
                OtherFile(entry, _ROLES[suffix], "", file.level, None, file.platform)
            )

    def _script(self, file: _Loose) -> OtherFile:
        entry = file.entry
        if self._data_folder is not None:
            inside = entry.path.removeprefix(f"{self._data_folder}/")
            is_in_data = inside != entry.path or not self._data_folder
            if is_in_data and inside.lower().startswith(f"{SCRIPT_FOLDER}/"):
                return game_script(entry, inside)
            return OtherFile(entry, Role.STRAY, NOT_IN_IGMD)
        if is_in_subfolder(f"{entry.tree.root.resolve().name}/{entry.path}"):
            return OtherFile(entry, Role.STRAY, NOT_IN_FOLDER)
        return OtherFile(entry, Role.SCRIPT, platform=file.platform)

    def _take_level(self, entry: Entry) -> None:
        if self._data_folder not in (None, entry.path.rpartition("/")[0]):
            self._other_files.append(OtherFile(entry, Role.STRAY, NOT_IN_DATA))
        elif (first := self._levels.setdefault(entry.name.lower(), entry)) is not entry:
            self._other_files.append(OtherFile(entry, Role.STRAY, f"hidden by {first.label}"))

    def _take_package(self, package: Package, entries: list[Entry], prefix: str) -> None:
        loose = self._loose[package] = []
        for own in entries:
            entry, suffix = own._replace(label=prefix + own.label), suffix_of(own.path)
            section, platform, level, rest = placement(own.label)
            role, note = None, ""
            is_instance = _is_instance(entry, suffix)
            if own == package.info_file:
                role = Role.INFO
            elif section == "plain":
                role = Role.PLAIN
            elif is_instance and section == "oni" and level is not None:
                loose.append(_Loose(entry, level, platform))
            elif is_instance or (suffix == "dat" and LevelFileName.of(entry.name)):
                role, note = Role.STRAY, NOT_INSTALLED
            elif suffix == "txt" and entry.name.lower().startswith("subt"):
                role, note = Role.STRAY, NOT_A_TABLE
            elif section == suffix == "bsl" and rest.count("/") != 1:
                role, note = Role.STRAY, NOT_IN_FOLDER
            elif (section, suffix) in (("bsl", "bsl"), ("patches", "oni-patch")):
                role = _ROLES[suffix]
            elif suffix in ("bsl", "oni-patch"):
                folder = "bsl" if suffix == "bsl" else "patches"
                role, note = Role.STRAY, f"the installer takes such files only from {folder}/"
            elif suffix in _ROLES:
                role = _ROLES[suffix]
            if role:
                self._other_files.append(OtherFile(entry, role, note, level, package, platform))


def _holds_a_level(entry: Entry) -> bool:
    with suppress(OniError):
        return entry.open().read(Header.version.offset, 4, "the header") == LEVEL_VERSION
    return False


def _packages_in(
    tree: Tree, paths: Sequence[str]
) -> tuple[list[tuple[Package, list[Entry]]], list[str]]:
    """Each package with its files, labelled from its own folder; and the paths in none."""
    inside: dict[str, list[Entry]] = {root: [] for root in sorted(package_roots(paths))}
    outside = []
    for path in paths:
        above = folders_above(path) if inside else ()
        if (root := next((each for each in above if each in inside), None)) is None:
            outside.append(path)
        else:
            inside[root].append(Entry(tree, path, path[len(root) :]))
    return [(_package(tree, root, files), files) for root, files in inside.items()], outside


def _package(tree: Tree, root: str, entries: list[Entry]) -> Package:
    own = tree.root.resolve()
    is_zip = not own.is_dir()
    holder = tree.root.stem if is_zip else own.name
    name = root.removesuffix("/").rpartition("/")[2] or holder
    if is_zip and number_of(name) is None and number_of(holder) is not None:
        name = holder
    info = next((each for each in entries if each.label.lower() == INFO_FILE.lower()), None)
    place = "/".join(filter(None, [tree.root.name * is_zip, root.removesuffix("/")])) or name
    return Package(name, number_of(name), info, place, is_zip)


def _layers(files: list[_Loose], package: Package | None) -> Iterator[Layer]:
    """A `.oni` beats a source, a platform's own folder the common one, and else the first wins."""
    files.sort(key=lambda file: (suffix_of(file.entry.path) != "oni", file.platform is None))
    for (level, platform), run in groupby(files, lambda file: file[1:]):
        yield Layer(LoadOrder.LOOSE, [file.entry for file in run], level, package, platform)
