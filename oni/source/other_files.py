"""Which of the files that are in no layer the game gets, and which of them bear on its text."""

import os
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from oni.base.address import number_in, stem_of
from oni.base.trees import Entry
from oni.container.instance import FileKind
from oni.container.loose import OniFile, with_tag
from oni.container.template import Trait
from oni.errors import OniError
from oni.source.file_names import suffix_of, tag_of
from oni.source.layers import Misplacement, OtherFile, Role
from oni.source.stack import Stack
from oni.templates import TEMPLATES


class OtherFiles:
    """A source's scripts, patches, strays and the like, as one platform sees them."""

    def __init__(self, files: Sequence[OtherFile], stack: Stack) -> None:
        self.listed = [file for file in files if file.is_listed]
        self._all = files
        self._stack = stack

    def at(self, address: str) -> OtherFile | None:
        """Return the file at an address. A package's own address stands for its `Mod_Info.cfg`."""
        return self._by_address.get(address.strip("/"))

    def locate(self, address: str) -> tuple[OtherFile, int | None] | None:
        """Return the file at an address, with the line's number if the address ends in one."""
        if file := self.at(address):
            return file, None
        path, _, last = address.strip("/").rpartition("/")
        line, file = number_in(last), self.at(path)
        return (file, line) if file and line else None

    @cached_property
    def _by_address(self) -> dict[str, OtherFile]:
        infos = {x.package.address: x for x in self.listed if x.package and x.role is Role.INFO}
        return {file.address: file for file in reversed(self._all)} | infos

    def is_for_platform(self, file: OtherFile) -> bool:
        return file.platform in (None, self._stack.platform)

    def hider(self, file: OtherFile) -> Entry | None:
        """Return the file that the game gets in place of this one."""
        if file.role is Role.SCRIPT:
            script = self.script_in_place_of(file)
            return script.entry if script else None
        if file.role is Role.UNREAD or file.misplacement is Misplacement.NOT_INSTALLED:
            return next((built.entry for built in self.built_from(file)), None)
        return file.namesake

    def script_in_place_of(self, script: OtherFile) -> OtherFile | None:
        """Return the script that hides this one."""
        return self._hidden_scripts.get(script)

    def built_from(self, file: OtherFile) -> list[OniFile]:
        """Return the `.oni` files of a file's name in its own package, for either platform."""
        stem = stem_of(file.entry.name)
        name = with_tag(tag_of(file.entry) or stem[:4], stem)
        return [
            built
            for built in self._stack.files_named_like(name)
            if built.KIND is FileKind.ONI
            and built.name == name
            and (layer := self._stack.layer_of[built]).is_listed
            and layer.package is file.package
            and (file.level in (None, built.level) or built.level is None)
        ]

    @cached_property
    def _hidden_scripts(self) -> dict[OtherFile, OtherFile]:
        """For each script that does not run, the one that hides it."""
        folders: dict[str, list[OtherFile]] = {}
        for file in self._all:
            if file.role is Role.SCRIPT and not file.misplacement and self.is_for_platform(file):
                folders.setdefault(script_folder(file).name.lower(), []).append(file)
        return {
            loser: winner
            for scripts in folders.values()
            for loser, winner in _hidden_in_one_folder(scripts).items()
        }

    def status(self, file: OtherFile) -> str:
        """Return why the game does not get a file or oniscope does not read it, if either."""
        if not self.is_for_platform(file) and file.platform:
            return f"only for {file.platform.title_in_prose}"
        if hider := self.hider(file):
            return f"hidden by {hider.label}"
        if file.role is Role.PATCH:
            return f"not applied: {stem_of(file.entry.name)} may differ in the game"
        return "not read" if file.role is Role.UNREAD else file.misplacement or ""


def _hidden_in_one_folder(scripts: list[OtherFile]) -> dict[OtherFile, OtherFile]:
    """Return each losing script with its winner.

    Of the scenarios that fill a folder, only the strongest package's counts. Add-ons and the
    game's own scripts then compete with it file by file.
    """
    scripts = sorted(scripts, key=_script_strength, reverse=True)
    scenarios = list(filter(is_scenario, scripts))
    hidden = {x: scenarios[0] for x in scenarios if x.package is not scenarios[0].package}
    winners: dict[str, OtherFile] = {}
    for script in (each for each in scripts if each not in hidden):
        if (winner := winners.setdefault(script.entry.name.lower(), script)) is not script:
            hidden[script] = winner
    return hidden


def script_folder(script: OtherFile) -> Path:
    """Return the folder that a script lies in, whose name says which level runs it."""
    return Path(os.path.abspath(script.entry.location)).parent


def is_scenario(script: OtherFile) -> bool:
    """Return whether a script is from a package that replaces a level's scripts as a whole."""
    return script.package is not None and not _is_addon(script)


def _is_addon(script: OtherFile) -> bool:
    with suppress(OniError):  # lint names the unreadable Mod_Info.cfg
        return script.package is not None and script.package.is_addon
    return False


def _script_strength(script: OtherFile) -> tuple[object, ...]:
    package = (_is_addon(script), script.package.order) if script.package else ()
    return script.is_listed, package, script.platform is not None


def bears_on_text(file: OtherFile) -> bool:
    """Return whether a file can change which texts the player gets, or how they are drawn."""
    suffix = suffix_of(file.entry.path)
    if file.role is Role.PLAIN:
        return suffix in ("dat", "bsl") and "gamedatafolder/" in file.entry.path.lower()
    if file.role is Role.PATCH:  # it is unsettled what a name with no tag may match
        return (tag := tag_of(file.entry)) is None or _is_tag_of_text(tag)
    if file.role is Role.UNREAD:
        return suffix != "xml" or _is_tag_of_text(tag_of(file.entry))
    return file.role in (Role.SCRIPT, Role.TRANSLATION)


def _is_tag_of_text(tag: str | None) -> bool:
    template = TEMPLATES.get(tag or "")
    return template is not None and not template.TRAITS & (Trait.PICTURE | Trait.NOT_DRAWN)
