"""Laying families over the game's that have the glyphs which the drafts' texts need."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import NamedTuple

from oni.base.files import DiskFile, MemoryFile
from oni.base.trees import Entry
from oni.container.instance import FileKind, Scope
from oni.container.loose import OniFile
from oni.drafts.draft import Drafting
from oni.encoding.releases import Release
from oni.errors import OniError
from oni.source.layers import Layer, Plan
from oni.source.oni import OniSource
from oni.source.packages import Platform
from oni.templates.fonts import Family
from oni.texts import OniText, all_texts
from oni.translation.applying import Translation
from oni.translation.extending import Extension, extend, with_whole_alphabets
from oni.translation.translated import replacing_layer


class Additions(NamedTuple):
    """The characters whose glyphs were added to any family."""

    copied: str  # from slots of the same font that the release cannot reach
    drawn: str  # from a TrueType face


class ExtendedFamily(OniFile):
    """A font family with glyphs added, as a `.oni` in memory."""

    KIND = FileKind.EXTENDED

    def __init__(
        self,
        entry: Entry,
        level: int | None,
        scope: Scope,
        name: str,
        extension: Extension,
        needed: str,
        recipe: object,
    ) -> None:
        super().__init__(entry, level, scope)
        self.stem = name
        self.extension = extension
        self.needed = needed  # the characters of the texts, which are fewer than were added
        self.recipe = recipe  # equal for two extensions that would come out the same
        self._opened = MemoryFile(self.path, extension.data or b"")


class _Need(NamedTuple):
    family: Family
    cause: Entry  # the first draft that has a text in it
    characters: set[str]


def with_added_glyphs(
    source: OniSource,
    drafting: Drafting,
    translations: Mapping[Platform, Translation],
    earlier: OniSource | None = None,
) -> OniSource:
    """Return the source with each family extended that lacks a glyph which can be added.

    Drawing an alphabet is slow, so it is taken from the `earlier` result where that has it.
    """
    if not (any(drafting.faces) or drafting.release.reads_utf8):
        return source
    plan, drawn = source.plan, _extended_in(earlier) if earlier else []
    for family, cause, characters in _needs(source, drafting, translations):
        file, name = family.origin.file, family.origin.name
        needed = drafting.release.encoding.normalised("".join(sorted(characters)))
        wanted = with_whole_alphabets(_absent(needed, family, drafting.release), drafting.release)
        faces = [face and DiskFile(face).version for face in drafting.faces]
        recipe = file.entry.on_disk, file.version, name, wanted, drafting, faces
        known = next((each.extension for each in drawn if each.recipe == recipe), None)
        extension = known or extend(family, wanted, drafting.release, drafting.faces)
        if name and not set(needed).isdisjoint(extension.added):
            opener = partial(
                ExtendedFamily, name=name, extension=extension, needed=needed, recipe=recipe
            )
            plan = _with_family(plan, family, replacing_layer(cause, family.origin, opener))
    return source if plan is source.plan else source.derive(plan)


def additions_in(source: OniSource) -> Additions:
    """Return which characters of its texts `with_added_glyphs` has added to a source."""
    files = _extended_in(source)
    copied = {each for file in files for each in file.extension.copied if each in file.needed}
    drawn = {each for file in files for each in file.extension.drawn if each in file.needed}
    return Additions("".join(sorted(copied)), "".join(sorted(drawn)))


def _extended_in(source: OniSource) -> list[ExtendedFamily]:
    return [file for file in source.loose if isinstance(file, ExtendedFamily)]


def _absent(characters: str, family: Family, release: Release) -> list[str]:
    """Return the characters whose slot is empty in any font of a family."""
    fonts = [stored.font for stored in family.members.values()]
    codes = {each: code for each in characters if (code := release.code_of(each)) is not None}
    return [each for each, code in codes.items() if any(code not in x.glyphs for x in fonts)]


def _needs(
    source: OniSource, drafting: Drafting, translations: Mapping[Platform, Translation]
) -> list[_Need]:
    """Return each family that draws a draft's text, with the characters of those texts."""
    needs: dict[str, _Need] = {}
    for view in source.on_each_platform():
        for cause, text, data in _drafted_texts(view, translations.get(view.stack.platform)):
            if any(drafting.faces) or not data.isascii():  # ASCII can only come from a face
                with suppress(OniError):  # lint says that the text has no font
                    name = text.box(view.stage).state.family.name or ""
                    if family := view.find(name, text.owner.file.level):
                        first = _Need(family.read(Family), cause, set())
                        need = needs.setdefault(family.address, first)
                        need.characters.update(drafting.release.encoding.decode(data))
    return list(needs.values())


def _drafted_texts(
    view: OniSource, translation: Translation | None
) -> Iterator[tuple[Entry, OniText, bytes]]:
    """Yield each drawn text's draft, the text that tells its font, and its bytes."""
    drafts = [file for file in view.select() if file.release]
    yield from ((x.owner.file.entry, x, x.data) for x in all_texts(drafts, []) if x.is_drawn)
    for po, _, original, pages in translation.applied() if translation else ():
        yield po.entry, original, b"".join(chain.from_iterable(pages or ()))


def _with_family(plan: Plan, family: Family, extended: Layer) -> Plan:
    """Return a plan with the extended family on top, and without the mod's own file of it."""
    file = family.origin.file
    layers = [
        layer._replace(entries=[entry for entry in layer.entries if entry is not file.entry])
        if layer.is_listed and file.KIND is not FileKind.LEVEL
        else layer
        for layer in plan.layers
    ]
    return plan._replace(layers=[extended, *layers])
