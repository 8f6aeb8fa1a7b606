"""Which of the files that hold no instances the game gets, and which bear on its text."""

import os
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from oni.base.address import number_in
from oni.container.loose import OniFile, stem_of, with_tag
from oni.errors import OniError
from oni.source.layers import Extra, Role
from oni.source.stack import Stack
from oni.source.survey import NOT_INSTALLED, suffix_of, tag_of
from oni.templates import TEMPLATES

_TEXT_TAGS = TEMPLATES.keys() - {"TXMP", "TXMB", "PSpc", "StNA", "TStr"}


class Extras:
    def __init__(self, extras: Sequence[Extra], stack: Stack) -> None:
        self.listed = [extra for extra in extras if extra.is_listed]
        self._all = extras
        self._stack = stack

    def at(self, address: str) -> Extra | None:
        """A package's own address stands for its `Mod_Info.cfg`."""
        return self._by_address.get(address.strip("/"))

    def locate(self, address: str) -> tuple[Extra, int | None] | None:
        """An address may end in a line's number."""
        if extra := self.at(address):
            return extra, None
        path, _, last = address.strip("/").rpartition("/")
        line, extra = number_in(last), self.at(path)
        return (extra, line) if extra and line else None

    @cached_property
    def _by_address(self) -> dict[str, Extra]:
        found = {extra.address: extra for extra in reversed(self._all)}
        return found | {
            x.package.address: x for x in self.listed if x.package and x.role is Role.INFO
        }

    def is_for_platform(self, extra: Extra) -> bool:
        return extra.platform in (None, self._stack.platform)

    def hider(self, extra: Extra) -> Extra | OniFile | None:
        """The file that the game gets in its place."""
        if extra.role is Role.SCRIPT:
            return self._hidden_scripts.get(extra)
        if extra.role is Role.UNREAD or extra.note == NOT_INSTALLED:
            return next(iter(self.built_from(extra)), None)
        return None

    def built_from(self, extra: Extra) -> list[OniFile]:
        """The `.oni` files of its name in its own tree or package, for either platform."""
        stem = stem_of(extra.entry.name)
        name = with_tag(tag_of(extra.entry) or stem[:4], stem)
        return [
            file
            for file in self._loose_by_stem.get(name[4:], ())
            if file.stem in (name, name[4:])
            and suffix_of(file.entry.path) == "oni"
            and file.name == name
            and (layer := self._stack.layer_of[file]).is_listed
            and layer.package is extra.package
            and (extra.level in (None, file.level) or file.level is None)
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
    def _hidden_scripts(self) -> dict[Extra, Extra]:
        """A folder has one scenario, and then addons and the game's own fill it file by file."""
        folders: dict[str, list[Extra]] = {}
        for extra in self._all:
            if extra.role is Role.SCRIPT and not extra.note and self.is_for_platform(extra):
                folders.setdefault(script_folder(extra).name.lower(), []).append(extra)
        hidden: dict[Extra, Extra] = {}
        for scripts in folders.values():
            scripts.sort(key=_script_strength, reverse=True)
            scenarios = list(filter(is_scenario, scripts))
            hidden |= {x: scenarios[0] for x in scenarios if x.package is not scenarios[0].package}
            first: dict[str, Extra] = {}
            for script in (each for each in scripts if each not in hidden):
                if first.setdefault(name := script.entry.name.lower(), script) is not script:
                    hidden[script] = first[name]
        return hidden

    def status(self, extra: Extra) -> str:
        if not self.is_for_platform(extra) and extra.platform:
            return f"only for {extra.platform.title_in_prose}"
        if hider := self.hider(extra):
            return f"hidden by {hider.entry.label}"
        if extra.role is Role.PATCH:
            return f"not applied: {stem_of(extra.entry.name)} may differ in the game"
        return "not read" if extra.role is Role.UNREAD else extra.note


def script_folder(extra: Extra) -> Path:
    return Path(os.path.abspath(extra.entry.location)).parent


def is_scenario(script: Extra) -> bool:
    return script.package is not None and not _is_addon(script)


def _is_addon(script: Extra) -> bool:
    with suppress(OniError):  # lint names the unreadable Mod_Info.cfg
        return script.package is not None and script.package.is_addon
    return False


def _script_strength(script: Extra) -> tuple[object, ...]:
    package = (_is_addon(script), script.package.order) if script.package else ()
    return script.is_listed, package, script.platform is not None


def bears_on_text(extra: Extra) -> bool:
    suffix = suffix_of(extra.entry.path)
    if extra.role is Role.PLAIN:
        return suffix in ("dat", "bsl") and "gamedatafolder/" in extra.entry.path.lower()
    if extra.role is Role.PATCH:  # unsettled: a name with no tag may match anything
        return tag_of(extra.entry) in (*_TEXT_TAGS, None)
    if extra.role is Role.UNREAD:
        return suffix != "xml" or tag_of(extra.entry) in _TEXT_TAGS
    return extra.role in (Role.SCRIPT, Role.TRANSLATION)
