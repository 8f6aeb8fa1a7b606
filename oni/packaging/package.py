"""The files of the package that a source makes, and what lint finds in them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import groupby

from oni.base import limits
from oni.base.progress import Progress
from oni.base.spelling import closest
from oni.base.trees import Folder
from oni.container.loose import OniFile
from oni.drafts.draft import Draft
from oni.encoding.code_pages import printable
from oni.encoding.releases import Release
from oni.errors import OniError, Remedy, UnsupportedError
from oni.source.layers import LoadOrder, Plan, Role
from oni.source.oni import OniSource
from oni.source.packages import INFO_FILE, PLATFORM_FOLDERS
from oni.translation.drafting import translation_of
from oni.translation.translated import Translated
from oni.verify.diff import Diff
from oni.verify.lint import Finding, Location, Report, Severity, lint
from oni.verify.lint.registry import NOT_CHECKED

_LONGEST_NAME = 63
_NAMES_COMPARED = 5
_FORBIDDEN = re.compile(r'[\0-\x1f"<>|:*?\\/%]')  # on Windows, and the escape itself
_FOLDERS = {platform: name for name, platform in PLATFORM_FOLDERS.items()}
_LEFT_OUT = (
    "only texts, fonts and .oni files are built",
    "copy this into the package yourself (a script goes in bsl/common/FOLDER/)",
)


class Build:
    """The package that a drafted source makes. Nothing is written until its `files` are."""

    def __init__(
        self, source: OniSource, release: Release, progress: Progress | None = None
    ) -> None:
        if not source.stack.has_game:
            raise OniError.at(source.path, f"a mod is built for a game; {Remedy.LEND_GAME}")
        if unapplied := source.plan.unapplied_translations:
            names = ", ".join(each.entry.label for each in unapplied)
            what = "several PO files" if unapplied[1:] else "packages beside its PO file"
            raise OniError.at(source.path, f"has {what} ({names}); build one PO by itself")
        self.release = release
        self._new_names: list[str] = []  # those whose level nothing tells
        # A package serves both platforms, whichever one the source was opened for.
        self.source = OniSource(source.path, self._with_levels(source))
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

    def _left_out(self) -> Iterator[str]:
        """Yield the address of each file that is meant for the player but is not built."""
        yield from (level.path_address for level in self.source.levels)
        others = self.source.other_files
        for file in others.listed:
            is_content = file.role in (Role.SCRIPT, Role.PATCH, Role.PLAIN, Role.UNREAD)
            if is_content and not others.hider(file):
                yield file.address

    def _written_plan(self) -> Plan:
        plan = self.source.plan
        return plan._replace(
            layers=[x for x in plan.layers if x.load_order is LoadOrder.LOOSE or not x.is_listed],
            other_files=[file for file in plan.other_files if not file.is_listed],
        )

    def new_names(self) -> list[tuple[str, str | None]]:
        """Return the names whose level nothing tells, each with the game's that may be meant."""
        game, meant = self.source.without_mod, {}
        for name in self._new_names[:_NAMES_COMPARED]:
            others = game.in_use(name[:4]) if game else ()
            meant[name] = closest(name, (each.name or "" for each in others))
        return [(name, meant.get(name)) for name in self._new_names]

    def unused_files(self) -> list[str]:
        """Return the files of a source's folder that are neither built nor judged."""
        root, plan = self.source.path, self.source.plan
        if not root.is_dir():
            return []
        known = {x.path for layer in plan.layers if layer.is_listed for x in layer.entries}
        known |= {each.entry.path for each in plan.other_files if each.is_listed}
        passed_over = ".", *plan.earlier_builds
        return [x for x in Folder(root).paths() if x not in known and not x.startswith(passed_over)]

    @cached_property
    def changed(self) -> dict[str, OniFile]:
        """The files that are not as the game has them, by their paths in the package."""
        found: dict[str, OniFile] = {}
        first_spellings: dict[str, str] = {}
        for view in self.source.on_each_platform():
            for file in view.select():
                if isinstance(file, OniFile) and not _is_as_in_the_game(file, view):
                    platform = view.stack.layer_of[file].platform
                    step = _FOLDERS[platform] if platform else "common"
                    folder = f"oni/{step}/level{file.level}_Final/"
                    first = first_spellings.setdefault((folder + file.name).lower(), file.name)
                    found[folder + _file_name(file, is_twin=first != file.name)] = file
        return dict(sorted(found.items()))

    def files(self) -> dict[str, bytes]:
        """Return the content of each file of the package, by its path."""
        if not self.changed:
            share = f" ({each.summary})" if (each := translation_of(self.source)) else ""
            raise OniError.at(self.source.path, f"changes nothing, so there is no mod{share}")
        data = {at: file.stored.whole(limits.READ_BYTES) for at, file in self.changed.items()}
        return {INFO_FILE: self._info(), **data}

    def simplified(self) -> str:
        """Return the characters that were stored in their ASCII forms."""
        drafts = (file for file in self.changed.values() if isinstance(file, Draft))
        return "".join(sorted(set[str]().union(*(file.simplified() for file in drafts))))

    def _info(self) -> bytes:
        """Return the source's own `Mod_Info.cfg`, or else a new one."""
        packages = self.source.plan.packages
        if len(packages) == 1 and (own := packages[0].info_file):
            return own.open().whole(limits.MOD_INFO_BYTES)
        path = self.source.path.resolve()
        name = path.name if path.is_dir() else path.stem
        if translation := translation_of(self.source):
            name = f"Translation ({translation.catalogue.language or name})"
        info = {"AEInstallVersion": "2.0", "NameOfMod": printable(name), "ModVersion": "1.0"}
        return "".join(f"{key} -> {value}\r\n" for key, value in info.items()).encode()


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
