"""The files of the package that a source makes, and what lint finds in them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import groupby
from types import MappingProxyType

from oni.base import limits
from oni.base.address import path_segments
from oni.base.progress import Progress
from oni.base.spelling import closest
from oni.base.trees import Entry, Folder, Tree
from oni.container.loose import OniFile
from oni.drafts.draft import Draft
from oni.encoding.code_pages import printable
from oni.encoding.releases import Release
from oni.errors import OniError, Remedy, UnsupportedError
from oni.packaging.mod_info import InfoChanges
from oni.packaging.update import Contents
from oni.source.build_record import BuildRecord, digest
from oni.source.layers import LoadOrder, Plan, Role
from oni.source.oni import OniSource
from oni.source.other_files import script_folder
from oni.source.packages import INFO_FILE, PLATFORM_FOLDERS, Platform
from oni.translation.drafting import translation_of, why_unapplied
from oni.translation.translated import Translated
from oni.verify.diff import Diff
from oni.verify.lint import Finding, Location, Report, Severity, lint
from oni.verify.lint.registry import NOT_CHECKED
from oni.verify.lint.rules.packages import BAD_PACKAGE, problems_of_name

_LONGEST_NAME = 63
_NAMES_COMPARED = 5
_FORBIDDEN = re.compile(r'[\0-\x1f"<>|:*?\\/%]')  # on Windows, and the escape itself
_FOLDERS = {platform: name for name, platform in PLATFORM_FOLDERS.items()}
_LEFT_OUT = (
    "only texts, fonts, .oni files and the scripts in a level's folder are built",
    "copy this into the package yourself, or move a script to bsl/common/FOLDER/",
)
_README = re.compile(r"read[-_ ]?me[^/]*", re.IGNORECASE)


class Build:
    """The package that a drafted source makes. Nothing is written until its `contents` are."""

    def __init__(
        self,
        source: OniSource,
        release: Release,
        progress: Progress | None = None,
        info: Mapping[str, str] = MappingProxyType({}),
    ) -> None:
        if not source.stack.has_game:
            raise OniError.at(source.path, f"a mod is built for a game; {Remedy.LEND_GAME}")
        if unapplied := source.plan.unapplied_translations:
            raise OniError.at(source.path, "; ".join(why_unapplied(unapplied[0], source.plan)))
        self.release = release
        self._info_values = info
        self._new_names: list[str] = []  # those whose level nothing tells
        # A package serves both platforms, whichever one the source was opened for.
        self.source = OniSource(source.path, self._with_levels(source))
        self._views = self.source.on_each_platform()
        self.report = self._lint(progress)

    def _with_levels(self, source: OniSource) -> Plan:
        """Return a plan in which each file that had no level is where the game has its name."""
        layers = []
        names = {
            (id(source.stack.layer_of[x]), x.entry): x.name for x in source.loose if x.level is None
        }
        for layer in source.plan.layers:
            if layer.load_order is LoadOrder.LOOSE and layer.is_listed and layer.level is None:
                placed = [
                    (level, entry)
                    for entry in layer.entries
                    for level in self._levels_of(names[id(layer), entry], source.without_mod)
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
            self._new_names.append(name)
        return [0] if not levels or levels[0] == 0 else levels

    def _lint(self, progress: Progress | None) -> Report:
        """Judge the source, and also the package if that lacks some of the source's files."""
        report = lint(self.source, self.release, (), progress)
        unread = {each.address for each in report.findings if each.is_unchecked}
        if left_out := list(self._left_out()):
            # A script that stays behind may be all that makes up for a text that the mod drops.
            known = set(report.findings)
            alone = lint(self.source.derive(self._written_plan()), self.release, (), progress)
            errors = (each for each in alone.findings if each.severity is Severity.ERROR)
            report.findings += (
                each._replace(problem=f"in the package, without what is not built: {each.problem}")
                for each in errors
                if each not in known
            )
        for address in (each for each in left_out if each not in unread):
            report.add(
                Finding(NOT_CHECKED.name, NOT_CHECKED.severity, Location(address), *_LEFT_OUT)
            )
        return report

    def judge_name(self, name: str) -> None:
        """Add to the report what is wrong with the name that the package is to have."""
        for problem, advice in problems_of_name(name, self.source.plan.base_packages):
            where = Location(path_segments(name))
            self.report.add(Finding(BAD_PACKAGE.name, BAD_PACKAGE.severity, where, problem, advice))

    def _left_out(self) -> Iterator[str]:
        """Yield the address of each file that is meant for the player but is not built."""
        yield from (level.path_address for level in self.source.levels)
        others, copied = self.source.other_files, set(self.scripts.values())
        for file in (each for each in others.listed if each.entry not in copied):
            is_content = file.role in (Role.SCRIPT, Role.PATCH, Role.PLAIN, Role.UNREAD)
            if is_content and not others.hider(file):
                yield file.address

    def _written_plan(self) -> Plan:
        plan, copied = self.source.plan, set(self.scripts.values())
        return plan._replace(
            layers=[x for x in plan.layers if x.load_order is LoadOrder.LOOSE or not x.is_listed],
            other_files=[x for x in plan.other_files if not x.is_listed or x.entry in copied],
        )

    @cached_property
    def scripts(self) -> dict[str, Entry]:
        """The scripts that are copied, by their paths in the package."""
        found = {}
        for view in self._views:
            scripts = view.scripts
            for script in (each for each in scripts.chosen if each.file.is_listed):
                if script.is_installed or script.is_global or scripts.levels_of(script):
                    file, folder = script.file, script_folder(script.file).name
                    found[f"bsl/{_step_for(file.platform)}/{folder}/{file.entry.name}"] = file.entry
        return found

    @cached_property
    def _readmes(self) -> dict[str, Entry]:
        """The readme files beside the source's `Mod_Info.cfg` or at the top of its folder."""
        root = self.source.path
        places: list[tuple[Tree, str]] = [(Folder(root), "")] if root.is_dir() else []
        if own := self._own_info:
            places.append((own.tree, own.path.removesuffix(own.name)))
        return {
            name: Entry(tree, folder + name, name)
            for tree, folder in places
            for name in tree.names_in(folder.removesuffix("/"))
            if _README.fullmatch(name) and not name.endswith("~")
            if not tree.location(folder + name).is_dir()
        }

    def unused_files(self, paths: Iterable[str]) -> list[str]:
        """Return those paths of the source's folder that are neither built nor judged."""
        plan = self.source.plan
        known = {x.path for layer in plan.layers if layer.is_listed for x in layer.entries}
        known |= {each.entry.path for each in plan.other_files if each.is_listed}
        known |= {each.path for each in self._readmes.values()}
        passed_over = ".", *plan.earlier_builds
        return [path for path in paths if path not in known and not path.startswith(passed_over)]

    def new_names(self) -> list[tuple[str, str | None]]:
        """Return the names whose level nothing tells, each with the game's that may be meant."""
        game, meant = self.source.without_mod, {}
        for name in self._new_names[:_NAMES_COMPARED]:
            others = game.in_use(name[:4]) if game else ()
            meant[name] = closest(name, (each.name or "" for each in others))
        return [(name, meant.get(name)) for name in dict.fromkeys(self._new_names)]

    @cached_property
    def changed(self) -> dict[str, OniFile]:
        """The files that are not as the game has them, by their paths in the package."""
        found: dict[str, OniFile] = {}
        first_spellings: dict[str, str] = {}
        for view in self._views:
            for file in view.select():
                if isinstance(file, OniFile) and not _is_as_in_the_game(file, view):
                    step = _step_for(view.stack.layer_of[file].platform)
                    folder = f"oni/{step}/level{file.level}_Final/"
                    first = first_spellings.setdefault((folder + file.name).lower(), file.name)
                    found[folder + _file_name(file, is_twin=first != file.name)] = file
        return dict(sorted(found.items()))

    def contents(self) -> Contents:
        """Return all that is to be written."""
        if not (self.changed or self.scripts):
            share = f" ({each.summary})" if (each := translation_of(self.source)) else ""
            raise OniError.at(self.source.path, f"changes nothing, so there is no mod{share}")
        data = {at: file.stored.whole(limits.READ_BYTES) for at, file in self.changed.items()}
        moves = {
            digest(data[at]): own
            for view in self._views
            for at, file in self.changed.items()
            if file in view.stack.layer_of and (own := view.stack.moves_in(file)).origins
        }
        copied = (self.scripts | self._readmes).items()
        data |= {at: entry.open().whole(limits.READ_BYTES) for at, entry in copied}
        bases = {x.number for x in self.source.plan.base_packages if x.number is not None}
        info = InfoChanges(self._info_values, bool(self.scripts), bases)
        record = BuildRecord(release=self.release, moves=moves)
        return Contents({INFO_FILE: info.applied_to(self._first_info()), **data}, record, info)

    def simplified(self) -> str:
        """Return the characters that were stored in their ASCII forms."""
        drafts = (file for file in self.changed.values() if isinstance(file, Draft))
        return "".join(sorted(set[str]().union(*(file.simplified() for file in drafts))))

    @property
    def _own_info(self) -> Entry | None:
        packages = self.source.plan.packages
        return packages[0].info_file if len(packages) == 1 else None

    def _first_info(self) -> bytes:
        """Return the source's own `Mod_Info.cfg`, or else a new one."""
        if own := self._own_info:
            return own.open().whole(limits.MOD_INFO_BYTES)
        path = self.source.path.resolve()
        name = path.name if path.is_dir() else path.stem
        if translation := translation_of(self.source):
            name = f"Translation ({translation.pos[0].catalogue.language or name})"
        info = {"AEInstallVersion": "2.0", "NameOfMod": printable(name), "ModVersion": "1.0"}
        return InfoChanges(info).applied_to(b"")


def _step_for(platform: Platform | None) -> str:
    return _FOLDERS[platform] if platform else "common"


def _is_as_in_the_game(file: OniFile, source: OniSource) -> bool:
    """Return whether a draft changes nothing, so that the package can do without it."""
    if isinstance(file, Translated):
        return not file.changes
    if file.KIND.is_handwritten and (original := source.original_of(file.main)):
        with suppress(OniError):  # the game's own is damaged, so this one differs
            (difference := Diff()).compare(original, file.main)
            return not difference.changes
    return False


def _file_name(file: OniFile, *, is_twin: bool) -> str:
    """Return the name of a `.oni` as OniSplit would write it.

    Of two names that differ only in case, the later `is_twin` and has its first letter escaped.
    """

    def escaped(match: re.Match[str]) -> str:
        return "".join(f"%{byte:02X}" for byte in match[0].encode())

    if (size := len(file.main.name_bytes)) > _LONGEST_NAME:
        problem = f"its name has {size} bytes, but the game takes {_LONGEST_NAME}; shorten it"
        raise UnsupportedError.at(file.path, problem)
    tag, first, rest = file.name[:4], file.name[4:5], file.name[5:]
    first = re.sub(".", escaped, first) if is_twin else _FORBIDDEN.sub(escaped, first)
    return _FORBIDDEN.sub(escaped, tag) + first + _FORBIDDEN.sub(escaped, rest) + ".oni"
