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
    """One `.bsl` file. The name of its folder says which levels run it."""

    def __init__(self, file: OtherFile) -> None:
        self.file = file
        self.address = file.address
        place = script_folder(file)
        self.folder = place.name.lower()
        self.is_global = self.folder == GLOBAL_FOLDER
        # Any other script lies in a working folder, whose name need not mean anything.
        self.is_installed = bool(file.package) or place.parent.name.lower() == SCRIPT_FOLDER

    @remembered
    def code(self) -> Code:
        opened = self.file.entry.open()
        return read_script(opened.whole(limits.SCRIPT_BYTES), str(opened.path))


class Scripts:
    """The scripts of a mod and of its game, as one platform gets them."""

    def __init__(self, files: Sequence[OtherFile], other_files: OtherFiles, stack: Stack) -> None:
        self.by_file = {file: Script(file) for file in files if file.role is Role.SCRIPT}
        self._other_files, self._stack = other_files, stack
        self._variables: dict[str, set[bytes]] = {}

    def is_chosen(self, script: Script) -> bool:
        """Return whether a script is in its place, is for this platform, and is not hidden."""
        file, others = script.file, self._other_files
        return not file.misplacement and others.is_for_platform(file) and not others.hider(file)

    def is_running(self, script: Script) -> bool:
        """Return whether a script is chosen, and some level loads it."""
        return self.is_chosen(script) and not self.is_idle(script)

    @cached_property
    def chosen(self) -> list[Script]:
        return list(filter(self.is_chosen, self.by_file.values()))

    @cached_property
    def running(self) -> list[Script]:
        return list(filter(self.is_running, self.chosen))

    @cached_property
    def _named_folders(self) -> list[tuple[int | None, str]]:
        """The level of each ONLV, with the folder of scripts that it names."""
        found = []
        with suppress(OniError):  # lint names a level that cannot be read
            for setup in self._stack.in_use(LevelSetup.TAG):
                with suppress(OniError):
                    name = setup.read(LevelSetup).script_folder.lower()
                    found.append((setup.file.level or None, name.decode("utf-8", "replace")))
        return found

    @cached_property
    def folders(self) -> dict[int, str]:
        """Each level's folder of scripts: the one that its first ONLV names, or else retail's."""
        return RETAIL_FOLDERS | {n: name for n, name in reversed(self._named_folders) if n}

    @cached_property
    def whole_levels(self) -> set[int]:
        """The levels past 0 that are at hand in full, and not only as far as a mod changes them."""
        layers = self._stack.layer_of.items()
        built = {file.level for file, layer in layers if layer.load_order is LoadOrder.FINAL}
        split = {x.level for _, x in layers if x.load_order is LoadOrder.LOOSE and not x.is_mod}
        new = {level for level, _ in self._named_folders if level not in RETAIL_FOLDERS}
        return {level for level in built | split | new if level}

    def levels_of(self, script: Script) -> list[int]:
        """Return the levels that run a script. There are none if its folder's name is unknown."""
        return [level for level, folder in self.folders.items() if folder == script.folder]

    def is_idle(self, script: Script) -> bool:
        """Return whether a script is installed in a folder that no level at hand loads."""
        if script.is_global or not script.is_installed or not self._stack.has_game:
            return False
        if not (levels := self.levels_of(script)):
            return (None, script.folder) not in self._named_folders
        return not script.file.is_mod and self.whole_levels.isdisjoint(levels)

    def surely_runs(self, script: Script) -> bool:
        """Return False for a script of the game's in a folder that a scenario fills.

        It is unsettled whether the installer keeps those.
        """
        return script.file.is_mod or script.folder not in self._scenario_folders

    @cached_property
    def _scenario_folders(self) -> set[str]:
        return {script.folder for script in self.chosen if is_scenario(script.file)}

    def references(self, script: Script) -> list[tuple[Call, TextReference]]:
        """Return each call in a script that asks for a text, with what it asks for."""
        variables = script.code.variables | self._variables_in(script.folder)
        found = ((call, call.reference(variables)) for call in script.code.calls)
        return [(call, reference) for call, reference in found if reference]

    def replaced_references(self, script: Script) -> set[TextReference]:
        """Return what is asked for by the game's script that this one replaces."""
        return self._replaced_references.get(script.file, set())

    @cached_property
    def _replaced_references(self) -> dict[OtherFile, set[TextReference]]:
        found: dict[OtherFile, set[TextReference]] = {}
        for file, script in self.by_file.items():
            if not file.is_mod and (winner := self._other_files.script_in_place_of(file)):
                with suppress(OniError):
                    found.setdefault(winner, set()).update(x for _, x in self.references(script))
        return found

    def _variables_in(self, folder: str) -> set[bytes]:
        """Return the string variables of all the scripts that are loaded with this folder's."""
        if folder not in self._variables:
            found: set[bytes] = set()
            for script in self.chosen:
                if script.is_global or folder in (script.folder, GLOBAL_FOLDER):
                    with suppress(OniError):  # lint names it when it judges that script
                        found |= script.code.variables
            self._variables[folder] = found
        return self._variables[folder]
