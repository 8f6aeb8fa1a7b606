"""The files of the package that a source makes, and what lint finds in them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from functools import cached_property
from itertools import groupby

from oni.base import limits
from oni.base.progress import Progress
from oni.base.trees import Folder
from oni.container.loose import OniFile
from oni.drafts.draft import Draft
from oni.encoding.releases import Release, printable
from oni.errors import OniError, Remedy, UnsupportedError
from oni.source.layers import LoadOrder, Plan, Role
from oni.source.oni import OniSource
from oni.source.packages import BUILD_RECORD, INFO_FILE, PLATFORM_FOLDERS
from oni.translation.applying import Translated
from oni.translation.drafting import DraftedSource
from oni.verify.diff import Diff
from oni.verify.lint import lint

_LONGEST_NAME = 63
_NAMES_COMPARED = 5
_FORBIDDEN = re.compile(r'[\0-\x1f"<>|:*?\\/%]')  # on Windows, and the escape itself
_FOLDERS = {platform: name for name, platform in PLATFORM_FOLDERS.items()}
_LEFT_OUT = "only texts, fonts and .oni files are built; copy this into the package yourself"


class Build:
    def __init__(
        self, source: DraftedSource, release: Release, progress: Progress | None = None
    ) -> None:
        if not source.stack.has_game:
            raise OniError.at(source.path, f"a mod is built for a game; {Remedy.LEND_GAME}")
        if unapplied := source.plan.translations:
            names = ", ".join(each.entry.label for each in unapplied)
            what = "several PO files" if unapplied[1:] else "packages beside its PO file"
            raise OniError.at(source.path, f"has {what} ({names}); build one PO by itself")
        self.release = release
        self._in_level_0: list[str] = []  # the names whose level nothing tells
        self.source = DraftedSource(source.path, self._levelled(source), source.chosen_platform)
        self.source.translation, self.source.additions = source.translation, source.additions
        self.report = lint(self.source, release, (), progress)
        for address in self._left_out():
            self.report.not_checked(address, _LEFT_OUT)

    def _levelled(self, source: OniSource) -> Plan:
        """A file outside every level's folder goes where the game has its name."""
        game, layers = source.base, []
        files = {(id(source.stack.layer_of[file]), file.entry): file for file in source.loose}
        for layer in source.plan.layers:
            if layer.load_order is LoadOrder.LOOSE and layer.is_listed and layer.level is None:
                placed = [
                    (level, entry)
                    for entry in layer.entries
                    for level in self._levels_of(files[id(layer), entry].name, game)
                ]
                for level, run in groupby(placed, lambda pair: pair[0]):
                    layers.append(layer._replace(level=level, entries=[entry for _, entry in run]))
            else:
                layers.append(layer)
        return source.plan._replace(layers=layers)

    def _levels_of(self, name: str, game: OniSource | None) -> list[int]:
        known = sorted({file.level or 0 for file in game.files}) if game else []
        levels = [level for level in known if game and game.stack.holder(name, level)]
        if not levels:
            self._in_level_0.append(name)
        return [0] if not levels or levels[0] == 0 else levels

    def new_names(self) -> list[tuple[str, str | None]]:
        """Those whose level nothing tells, each with the game's name that may have been meant."""
        game, found = self.source.base, []
        for name in self._in_level_0[:_NAMES_COMPARED]:
            others = [each.name or "" for each in game.in_use(name[:4])] if game else []
            found.append((name, next(iter(get_close_matches(name, others, 1, 0.7)), None)))
        return [*found, *((name, None) for name in self._in_level_0[_NAMES_COMPARED:])]

    def unused_files(self) -> list[str]:
        """In a source's folder, those that are the source of nothing, and that lint passes over."""
        root, plan = self.source.path, self.source.plan
        if not root.is_dir():
            return []
        known = {x.path for layer in plan.layers if layer.is_listed for x in layer.entries}
        known |= {each.entry.path for each in plan.other_files if each.is_listed}
        paths = Folder(root).paths()
        builds = [x.removesuffix(BUILD_RECORD) for x in paths if x.endswith(f"/{BUILD_RECORD}")]
        return [x for x in paths if x not in known and not x.startswith((".", *builds))]

    def _left_out(self) -> Iterator[str]:
        unread = {each.address for each in self.report.findings if each.is_unchecked}
        yield from (level.path_address for level in self.source.levels)
        for other_file in self.source.other_files.listed:
            is_content = other_file.role in (Role.SCRIPT, Role.PATCH, Role.PLAIN, Role.UNREAD)
            if (
                is_content
                and other_file.address not in unread
                and not self.source.other_files.hider(other_file)
            ):
                yield other_file.address

    @cached_property
    def changed(self) -> dict[str, OniFile]:
        """By their paths in the package, the files that are not as the game has them."""
        found: dict[str, OniFile] = {}
        names: dict[str, str] = {}
        for view in self.source.on_each_platform():
            for file in view.select():
                if isinstance(file, OniFile) and not _is_the_games(file, view):
                    platform = view.stack.layer_of[file].platform
                    step = _FOLDERS[platform] if platform else "common"
                    folder = f"oni/{step}/level{file.level}_Final/"
                    is_twin = names.setdefault((folder + file.name).lower(), file.name) != file.name
                    found[folder + _file_name(file, is_twin=is_twin)] = file
        return dict(sorted(found.items()))

    def files(self) -> dict[str, bytes]:
        if not self.changed:
            share = f" ({each.summary})" if (each := self.source.translation) else ""
            raise OniError.at(self.source.path, f"changes nothing, so there is no mod{share}")
        data = {at: file.stored.whole(limits.READ_BYTES) for at, file in self.changed.items()}
        return {INFO_FILE: self._info(), **data}

    def simplified(self) -> str:
        """The characters that were stored in their ASCII forms."""
        drafts = (file for file in self.changed.values() if isinstance(file, Draft))
        return "".join(sorted(set[str]().union(*(file.simplified() for file in drafts))))

    def _info(self) -> bytes:
        packages = self.source.plan.packages
        if len(packages) == 1 and (own := packages[0].info_file):
            return own.open().whole(limits.MOD_INFO_BYTES)
        path, translation = self.source.path.resolve(), self.source.translation
        name = path.name if path.is_dir() else path.stem
        if translation:
            name = f"Translation ({translation.catalogue.language or name})"
        info = {
            "AEInstallVersion": "2.0",
            "NameOfMod": printable(name),
            "ModVersion": "1.0",
        }
        return "".join(f"{key} -> {value}\r\n" for key, value in info.items()).encode()


def _is_the_games(file: OniFile, source: OniSource) -> bool:
    if isinstance(file, Translated):
        return not file.changes
    twin = source.base.find(file.name, file.level) if source.base else None
    if twin and isinstance(file, Draft):
        with suppress(OniError):  # the game's own is damaged, so this one differs
            (difference := Diff()).compare(twin, file.main)
            return not difference.changes
    return False


def _file_name(file: OniFile, *, is_twin: bool) -> str:
    """Of two names that differ only in case, the later has a letter escaped, as by OniSplit."""

    def escaped(match: re.Match[str]) -> str:
        return "".join(f"%{byte:02X}" for byte in match[0].encode())

    if (size := len(file.main.name_bytes)) > _LONGEST_NAME:
        problem = f"its name has {size} bytes, but the game takes {_LONGEST_NAME}; shorten it"
        raise UnsupportedError.at(file.path, problem)
    tag, first, rest = file.name[:4], file.name[4:5], file.name[5:]
    first = re.sub(".", escaped, first) if is_twin else _FORBIDDEN.sub(escaped, first)
    return _FORBIDDEN.sub(escaped, tag) + first + _FORBIDDEN.sub(escaped, rest) + ".oni"
