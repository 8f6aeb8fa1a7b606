"""Laying families over the game's that have the glyphs which the drafts' texts need."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from oni.base.files import MemoryFile
from oni.base.trees import Entry
from oni.container.instance import FileKind, Scope
from oni.container.loose import OniFile
from oni.drafts.draft import Drafting
from oni.errors import OniError
from oni.source.layers import Plan
from oni.source.oni import OniSource
from oni.templates.fonts import Family
from oni.texts import OniText, all_texts
from oni.translation.extending import Extension, extend
from oni.translation.translated import replacing_layer


class Additions(NamedTuple):
    """The characters whose glyphs were added to any family."""

    copied: str  # from slots of the same font that the release cannot reach
    drawn: str  # from a TrueType face


class ExtendedFamily(OniFile):
    """A font family with glyphs added, as a `.oni` in memory."""

    KIND = FileKind.EXTENDED

    def __init__(
        self, entry: Entry, level: int | None, scope: Scope, name: str, extension: Extension
    ) -> None:
        super().__init__(entry, level, scope)
        self.stem = name
        self.extension = extension
        self._opened = MemoryFile(self.path, extension.data or b"")


class _Need(NamedTuple):
    family: Family
    cause: Entry  # the first draft that has a text in it
    characters: set[str]


def with_added_glyphs(source: OniSource, drafting: Drafting) -> OniSource:
    """Return the source with each family extended that lacks a glyph which can be added."""
    if not (any(drafting.faces) or drafting.release.reads_utf8):
        return source
    plan = source.plan
    for family, cause, characters in _needs(source, drafting):
        extension = extend(family, "".join(sorted(characters)), drafting.release, drafting.faces)
        if extension.data and family.origin.name:
            plan = _with_family(plan, family, cause, extension)
    return source if plan is source.plan else source.derive(plan)


def additions_in(source: OniSource) -> Additions:
    """Return what `with_added_glyphs` has added to a source."""
    extensions = [file.extension for file in source.loose if isinstance(file, ExtendedFamily)]
    copied = {character for each in extensions for character in each.copied}
    drawn = {character for each in extensions for character in each.drawn}
    return Additions("".join(sorted(copied)), "".join(sorted(drawn)))


def _needs(source: OniSource, drafting: Drafting) -> list[_Need]:
    """Return each family that draws a draft's text, with the characters of those texts."""
    needs: dict[str, _Need] = {}
    for view, text in _drafted_texts(source):
        if any(drafting.faces) or not text.data.isascii():  # ASCII can only come from a face
            with suppress(OniError):  # lint says that the text has no font
                family, _ = text.box(view.stage).state.resolve()
                first = _Need(family, text.owner.file.entry, set())
                need = needs.setdefault(family.origin.address, first)
                need.characters.update(drafting.release.encoding.decode(text.data))
    return list(needs.values())


def _drafted_texts(source: OniSource) -> Iterator[tuple[OniSource, OniText]]:
    for view in source.on_each_platform():
        drafts = [file for file in view.select() if file.release]
        yield from ((view, text) for text in all_texts(drafts, []) if text.is_drawn)


def _with_family(plan: Plan, family: Family, cause: Entry, extension: Extension) -> Plan:
    """Return a plan with the extended family on top, and without the mod's own file of it."""
    file, name = family.origin.file, family.origin.name or ""
    layers = [
        layer._replace(entries=[entry for entry in layer.entries if entry is not file.entry])
        if layer.is_listed and file.KIND is not FileKind.LEVEL
        else layer
        for layer in plan.layers
    ]
    opener = partial(ExtendedFamily, name=name, extension=extension)
    return plan._replace(layers=[replacing_layer(cause, family.origin, opener), *layers])
