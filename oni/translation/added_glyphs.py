"""Giving the game's families the letters that a draft's texts need."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from oni.base.files import MemoryFile
from oni.base.trees import Entry
from oni.container.instance import Scope
from oni.container.loose import OniFile
from oni.drafts.draft import Draft, Faces
from oni.encoding.releases import Release
from oni.errors import OniError
from oni.source.layers import LoadOrder, Plan
from oni.source.oni import OniSource
from oni.templates.fonts import Family
from oni.texts import OniText, all_texts
from oni.translation.applying import stand_in
from oni.translation.extending import extend


class Additions(NamedTuple):
    copied: str = ""  # from slots that the release cannot reach
    drawn: str = ""


class ExtendedFamily(OniFile):
    def __init__(
        self, entry: Entry, level: int | None, scope: Scope, name: str, data: bytes
    ) -> None:
        super().__init__(entry, level, scope)
        self.stem = name
        self.stored = MemoryFile(self.path, data)


def with_added_glyphs(source: OniSource, release: Release, faces: Faces) -> tuple[Plan, Additions]:
    """The plan is the source's own if no family gains a letter."""
    if not (any(faces) or release.encoding.ends_at_two_bytes):
        return source.plan, Additions()
    wanted: dict[str, tuple[Family, Entry, set[str]]] = {}
    for view, text in _drafted_texts(source):
        if any(faces) or not text.data.isascii():
            with suppress(OniError):  # lint says that the text has no font
                family, _ = text.box(view.stage).state.resolve()
                use = family, text.owner.file.entry, set[str]()
                characters = release.encoding.decode(text.data)
                wanted.setdefault(family.origin.address, use)[2].update(characters)
    plan, copied, drawn = source.plan, set[str](), set[str]()
    for family, entry, letters in wanted.values():
        extension = extend(family, "".join(sorted(letters)), release, faces)
        if extension.data and family.origin.name:
            plan = _with_family(plan, family, entry, extension.data)
            copied.update(extension.copied)
            drawn.update(extension.drawn)
    return plan, Additions("".join(sorted(copied)), "".join(sorted(drawn)))


def _drafted_texts(source: OniSource) -> Iterator[tuple[OniSource, OniText]]:
    for view in source.on_each_platform():
        drafts = [file for file in view.select() if isinstance(file, Draft) and file.release]
        yield from ((view, text) for text in all_texts(drafts, []) if text.is_drawn)


def _with_family(plan: Plan, family: Family, cause: Entry, data: bytes) -> Plan:
    """In place of the mod's own file of it, if there is one."""
    file = family.origin.file
    layers = [
        each._replace(entries=[entry for entry in each.entries if entry is not file.entry])
        if each.is_listed and each.load_order is LoadOrder.LOOSE and file.entry in each.entries
        else each
        for each in plan.layers
    ]
    opener = partial(ExtendedFamily, name=family.origin.name or "", data=data)
    return plan._replace(layers=[stand_in(cause, family.origin, opener), *layers])
