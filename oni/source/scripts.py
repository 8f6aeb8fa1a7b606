"""Which scripts the game runs, and in which levels."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from oni.base import limits
from oni.base.caching import remembered
from oni.errors import OniError
from oni.scripts.commands import Call, TextReference
from oni.scripts.folders import GLOBAL_FOLDER, RETAIL_FOLDERS, SCRIPT_FOLDER
from oni.scripts.reader import Code, read_script
from oni.source.layers import LoadOrder, OtherFile, Role
from oni.source.other_files import OtherFiles, is_scenario, script_folder
from oni.source.stack import Stack
from oni.templates.gameplay import LevelSetup


class Script:
    def __init__(self, other_file: OtherFile) -> None:
        self.other_file = other_file
        self.address = other_file.address
        place = script_folder(other_file)
        self.folder = place.name.lower()
        self.is_global = self.folder == GLOBAL_FOLDER
        # Else it lies in any working folder, whose name need not mean anything.
        self.is_installed = bool(other_file.package) or place.parent.name.lower() == SCRIPT_FOLDER

    @remembered
    def code(self) -> Code:
        file = self.other_file.entry.open()
        return read_script(file.whole(limits.SCRIPT_BYTES), str(file.path))


class Scripts:
    def __init__(self, other_files: Sequence[OtherFile], sorter: OtherFiles, stack: Stack) -> None:
        self.by_file = {
            other_file: Script(other_file)
            for other_file in other_files
            if other_file.role is Role.SCRIPT
        }
        self._other_files, self._stack = sorter, stack
        self._variables: dict[str, set[bytes]] = {}

    @cached_property
    def chosen(self) -> list[Script]:
        """Those that are in their place, for this platform, and hidden by no other."""
        other_files = self._other_files
        return [
            script
            for other_file, script in self.by_file.items()
            if not other_file.note
            and other_files.is_for_platform(other_file)
            and not other_files.hider(other_file)
        ]

    @cached_property
    def running(self) -> list[Script]:
        return [script for script in self.chosen if not self.is_idle(script)]

    @cached_property
    def _named_folders(self) -> list[tuple[int | None, str]]:
        """Each ONLV's level and folder."""
        found = []
        with suppress(OniError):  # lint names a level that cannot be read
            for setup in self._stack.in_use(LevelSetup.TAG):
                with suppress(OniError):
                    name = setup.read(LevelSetup).script_folder.lower()
                    found.append((setup.file.level or None, name.decode("utf-8", "replace")))
        return found

    @cached_property
    def folders(self) -> dict[int, str]:
        """By level. Of a level's ONLVs the first counts."""
        return RETAIL_FOLDERS | {n: name for n, name in reversed(self._named_folders) if n}

    @cached_property
    def whole_levels(self) -> set[int]:
        """Those past level 0 of which all is at hand, and not just what a mod changes."""
        layers = self._stack.layer_of.items()
        built = {file.level for file, layer in layers if layer.load_order is LoadOrder.FINAL}
        split = {
            file.level
            for file, layer in layers
            if layer.load_order is LoadOrder.LOOSE and not layer.is_mod
        }
        new = {level for level, _ in self._named_folders if level not in RETAIL_FOLDERS}
        return {level for level in built | split | new if level}

    def levels_of(self, script: Script) -> list[int]:
        """Empty if its folder does not tell."""
        return [level for level, folder in self.folders.items() if folder == script.folder]

    def is_idle(self, script: Script) -> bool:
        """Whether it is installed in a folder that no level of the game names."""
        if script.is_global or not script.is_installed or not self._stack.has_game:
            return False
        if not (levels := self.levels_of(script)):
            return (None, script.folder) not in self._named_folders
        return not script.other_file.is_mod and self.whole_levels.isdisjoint(levels)

    def surely_runs(self, script: Script) -> bool:
        """Unsettled: whether the game's scripts stay beside a scenario's."""
        return script.other_file.is_mod or script.folder not in self._scenario_folders

    @cached_property
    def _scenario_folders(self) -> set[str]:
        return {script.folder for script in self.chosen if is_scenario(script.other_file)}

    def references(self, script: Script) -> list[tuple[Call, TextReference]]:
        variables = script.code.variables | self._variables_in(script.folder)
        return [
            (call, reference)
            for call in script.code.calls
            if (reference := call.reference(variables))
        ]

    def _variables_in(self, folder: str) -> set[bytes]:
        if folder not in self._variables:
            found: set[bytes] = set()
            for script in self.chosen:
                if script.is_global or folder in (script.folder, GLOBAL_FOLDER):
                    with suppress(OniError):  # it is named when it is judged itself
                        found |= script.code.variables
            self._variables[folder] = found
        return self._variables[folder]
