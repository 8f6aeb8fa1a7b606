"""Which of two sources of Oni is the smaller, and laying it over the other."""

from collections.abc import Iterable
from enum import IntEnum, auto

from oni.source.layers import Layer, LoadOrder, OtherFile, Role
from oni.source.oni import OniSource
from oni.source.planning import is_whole_game
from oni.verify.diff.pairs import real_place


class Breadth(IntEnum):
    """How much of the game a source stands for, from least to most."""

    SCRIPT = auto()
    LOOSE_FILE = auto()
    MOD = auto()
    LEVEL_FILE = auto()
    LEVELS = auto()
    GAME = auto()

    @property
    def is_one_file(self) -> bool:
        return self in (Breadth.SCRIPT, Breadth.LOOSE_FILE, Breadth.LEVEL_FILE)


def breadth_of(source: OniSource) -> Breadth:
    """Return what the user opened. A PO or a zip is a mod, since it holds many things."""
    if is_whole_game(source.plan, source.path):
        return Breadth.GAME
    has_final = any(not level.name.is_plugin for level in source.levels)
    if not source.plan.translations and any(file.path == source.path for file in source.files):
        return Breadth.LEVEL_FILE if source.levels else Breadth.LOOSE_FILE
    scripts = (file for file in source.other_files.listed if file.role is Role.SCRIPT)
    if any(file.entry.location == source.path for file in scripts):
        return Breadth.SCRIPT
    return Breadth.LEVELS if has_final and not source.plan.packages else Breadth.MOD


def smaller_side(a: Breadth, b: Breadth) -> int | None:
    """Return the side that does not claim to replace all of the other, if there is one."""
    if a == b or {a, b} == {Breadth.MOD, Breadth.LEVEL_FILE}:
        return None
    return int(b < a)


def as_played(source: OniSource, other: OniSource | None, *, is_smaller: bool) -> OniSource:
    """Return a source over its game. A mod that has none goes over the other, or over its game."""
    plan = source.plan
    if other and is_smaller and _may_go_over(source, other):
        return _over(source, other.plan.layers, other.plan.other_files)
    if (
        other
        and not _game_layers(source)
        and _game_layers(other)
        and breadth_of(source) <= Breadth.MOD
    ):
        return _over(
            source, _game_layers(other), (x for x in other.plan.other_files if not x.is_mod)
        )
    # The scripts beside a single one only declare its variables, and are no part of it.
    files = [file for file in plan.other_files if file.is_listed or not file.is_mod]
    is_same = len(files) == len(plan.other_files)
    return source if is_same else source.derive(plan._replace(other_files=files))


def _game_layers(source: OniSource) -> list[Layer]:
    return [layer for layer in source.plan.layers if not layer.is_listed]


def _over(source: OniSource, layers: Iterable[Layer], files: Iterable[OtherFile]) -> OniSource:
    """Return a source's own files over these, in place of any game that it has."""
    all_layers = [layer for layer in source.plan.layers if layer.is_listed]
    all_layers += (layer._replace(is_listed=False, is_mod=False) for layer in layers)
    all_files = list(source.other_files.listed)
    all_files += (file._replace(is_listed=False, is_mod=False) for file in files)
    return source.derive(source.plan._replace(layers=all_layers, other_files=all_files))


def _may_go_over(source: OniSource, other: OniSource) -> bool:
    """Return whether the other has level files, and the source has those as its game or none."""
    if not any(x.is_listed and x.load_order is LoadOrder.FINAL for x in other.plan.layers):
        return False
    lent = _game_layers(source)
    if all(layer.level for layer in lent):  # without level 0 they are no game
        return True
    others = _places(other.plan.layers)
    level_files = _places(x for x in other.plan.layers if x.load_order is not LoadOrder.LOOSE)
    return _places(lent) <= others and level_files <= _places(source.plan.layers)


def _places(layers: Iterable[Layer]) -> set[tuple[str, str]]:
    """Return where each layer's first file lies, which is enough to tell one game from another."""
    return {real_place(entry.location) for layer in layers for entry in layer.entries[:1]}
