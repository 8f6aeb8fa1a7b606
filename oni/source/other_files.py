"""Which of the files that hold no instances the game gets, and which bear on its text."""

import os
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from oni.base.address import number_in
from oni.container.loose import OniFile, stem_of, with_tag
from oni.errors import OniError
from oni.source.layers import OtherFile, Role
from oni.source.stack import Stack
from oni.source.survey import NOT_INSTALLED, suffix_of, tag_of
from oni.templates import TEMPLATES

_TEXT_TAGS = TEMPLATES.keys() - {"TXMP", "TXMB", "PSpc", "StNA", "TStr"}


class OtherFiles:
    def __init__(self, other_files: Sequence[OtherFile], stack: Stack) -> None:
        self.listed = [other_file for other_file in other_files if other_file.is_listed]
        self._all = other_files
        self._stack = stack

    def at(self, address: str) -> OtherFile | None:
        """A package's own address stands for its `Mod_Info.cfg`."""
        return self._by_address.get(address.strip("/"))

    def locate(self, address: str) -> tuple[OtherFile, int | None] | None:
        """An address may end in a line's number."""
        if other_file := self.at(address):
            return other_file, None
        path, _, last = address.strip("/").rpartition("/")
        line, other_file = number_in(last), self.at(path)
        return (other_file, line) if other_file and line else None

    @cached_property
    def _by_address(self) -> dict[str, OtherFile]:
        found = {other_file.address: other_file for other_file in reversed(self._all)}
        return found | {
            x.package.address: x for x in self.listed if x.package and x.role is Role.INFO
        }

    def is_for_platform(self, other_file: OtherFile) -> bool:
        return other_file.platform in (None, self._stack.platform)

    def hider(self, other_file: OtherFile) -> OtherFile | OniFile | None:
        """The file that the game gets in its place."""
        if other_file.role is Role.SCRIPT:
            return self._hidden_scripts.get(other_file)
        if other_file.role is Role.UNREAD or other_file.note == NOT_INSTALLED:
            return next(iter(self.built_from(other_file)), None)
        return None

    def built_from(self, other_file: OtherFile) -> list[OniFile]:
        """The `.oni` files of its name in its own tree or package, for either platform."""
        stem = stem_of(other_file.entry.name)
        name = with_tag(tag_of(other_file.entry) or stem[:4], stem)
        return [
            file
            for file in self._loose_by_stem.get(name[4:], ())
            if file.stem in (name, name[4:])
            and suffix_of(file.entry.path) == "oni"
            and file.name == name
            and (layer := self._stack.layer_of[file]).is_listed
            and layer.package is other_file.package
            and (other_file.level in (None, file.level) or file.level is None)
        ]

    @cached_property
    def _loose_by_stem(self) -> dict[str, list[OniFile]]:
        """Each also under its stem less four letters, which may be its tag."""
        found: dict[str, list[OniFile]] = {}
        for file in self._stack.loose:
            for stem in {file.stem, file.stem[4:]}:
                found.setdefault(stem, []).append(file)
        return found

    @cached_property
    def _hidden_scripts(self) -> dict[OtherFile, OtherFile]:
        """A folder has one scenario, and then addons and the game's own fill it file by file."""
        folders: dict[str, list[OtherFile]] = {}
        for other_file in self._all:
            if (
                other_file.role is Role.SCRIPT
                and not other_file.note
                and self.is_for_platform(other_file)
            ):
                folders.setdefault(script_folder(other_file).name.lower(), []).append(other_file)
        hidden: dict[OtherFile, OtherFile] = {}
        for scripts in folders.values():
            scripts.sort(key=_script_strength, reverse=True)
            scenarios = list(filter(is_scenario, scripts))
            hidden |= {x: scenarios[0] for x in scenarios if x.package is not scenarios[0].package}
            first: dict[str, OtherFile] = {}
            for script in (each for each in scripts if each not in hidden):
                if first.setdefault(name := script.entry.name.lower(), script) is not script:
                    hidden[script] = first[name]
        return hidden

    def status(self, other_file: OtherFile) -> str:
        if not self.is_for_platform(other_file) and other_file.platform:
            return f"only for {other_file.platform.title_in_prose}"
        if hider := self.hider(other_file):
            return f"hidden by {hider.entry.label}"
        if other_file.role is Role.PATCH:
            return f"not applied: {stem_of(other_file.entry.name)} may differ in the game"
        return "not read" if other_file.role is Role.UNREAD else other_file.note


def script_folder(other_file: OtherFile) -> Path:
    return Path(os.path.abspath(other_file.entry.location)).parent


def is_scenario(script: OtherFile) -> bool:
    return script.package is not None and not _is_addon(script)


def _is_addon(script: OtherFile) -> bool:
    with suppress(OniError):  # lint names the unreadable Mod_Info.cfg
        return script.package is not None and script.package.is_addon
    return False


def _script_strength(script: OtherFile) -> tuple[object, ...]:
    package = (_is_addon(script), script.package.order) if script.package else ()
    return script.is_listed, package, script.platform is not None


def bears_on_text(other_file: OtherFile) -> bool:
    suffix = suffix_of(other_file.entry.path)
    if other_file.role is Role.PLAIN:
        return suffix in ("dat", "bsl") and "gamedatafolder/" in other_file.entry.path.lower()
    if other_file.role is Role.PATCH:  # unsettled: a name with no tag may match anything
        return tag_of(other_file.entry) in (*_TEXT_TAGS, None)
    if other_file.role is Role.UNREAD:
        return suffix != "xml" or tag_of(other_file.entry) in _TEXT_TAGS
    return other_file.role in (Role.SCRIPT, Role.TRANSLATION)
