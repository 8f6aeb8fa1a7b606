"""The named instances that the player gets from two sources, paired by name and level."""

from collections.abc import Hashable, Iterator
from itertools import count
from typing import NamedTuple

from oni.container.instance import Container, Instance
from oni.container.loose import OniFile
from oni.container.template import Trait
from oni.errors import OniError, collecting
from oni.source.oni import OniSource
from oni.source.stack import Stack
from oni.templates import TEMPLATES, tags_with
from oni.verify.diff.pairs import Held, Pair, paired


class InstancePlace(NamedTuple):
    """Where the game finds an instance."""

    name: str
    level: int | None  # None for a file that replaces its name in every level
    copy: int = 0  # counts the copies of a page that the game shows side by side


Instances = dict[InstancePlace, Held]


def instances_in(source: OniSource, errors: list[OniError]) -> Instances:
    """Return each level's winning copy of every name, even if level 0's hides it."""
    stack, found = source.stack, Instances()
    # Plugins come last, so that a page which one of them repeats counts as the second copy.
    for file in (*stack.loose, *sorted(stack.levels, key=lambda level: level.name.is_plugin)):
        with collecting(errors):
            for name, held in _named(stack, file) if stack.loads(file) else ():
                if _wins(stack, file, name):
                    found[_free_place(found, name, file.level)] = held
    return found


def _named(stack: Stack, file: Container) -> Iterator[tuple[str, Held]]:
    """Yield the first instance of each name in a file."""
    is_own, location, seen = stack.layer_of[file].is_listed, file.path, set()
    moves = stack.moves_in(file)
    for instance in file.instances_among(TEMPLATES):
        if (name := instance.name) and name not in seen:
            seen.add(name)
            yield name, Held(instance, is_own, location, instance.index, moves)


def _wins(stack: Stack, file: Container, name: str) -> bool:
    if isinstance(file, OniFile) and not stack.has_plain_address(file, file.name):
        return False
    if name[:4] in tags_with(Trait.GATHERED):
        return not stack.hider(file, name)
    return stack.holder(name, file.level or 0) in (file, None)


def _free_place(found: Instances, name: str, level: int | None) -> InstancePlace:
    places = (InstancePlace(name, level, copy) for copy in count())
    is_gathered = name[:4] in tags_with(Trait.GATHERED)
    return next(
        place
        for place in places
        if not (is_gathered and (place in found or place._replace(level=None) in found))
    )


def instance_pairs(olds: Instances, news: Instances) -> list[Pair]:
    """Return each level's pairs in A's order. A file of no level stands for its name in all."""
    pairs = []
    names = [{(place.name, place.copy) for place in side} for side in (olds, news)]
    for place in olds | news:
        anywhere = place._replace(level=None)
        old, new = (side.get(place) or side.get(anywhere) for side in (olds, news))
        is_paired_by_level = place == anywhere and all((place.name, place.copy) in x for x in names)
        if (old and new) or not is_paired_by_level:
            pairs.append(Pair(place, old, new))
    position = {held.content: at for at, held in enumerate(olds.values())}
    return sorted(pairs, key=lambda x: position[x.old.content] if x.old else len(position))


def file_pairs(a: OniSource, b: OniSource, errors: list[OniError]) -> list[Pair]:
    """Return the pairs of two single files, in whatever level and under whatever name they are."""
    olds, news = (dict[Hashable, Held](_in_own_file(source, errors)) for source in (a, b))
    if len(olds) == len(news) == 1:
        (old,), (new,) = olds.values(), news.values()
        if _tag(old) == _tag(new):
            return [Pair(None, old, new)]
    return paired(olds, news)


def _in_own_file(source: OniSource, errors: list[OniError]) -> Iterator[tuple[str, Held]]:
    for file in source.files:
        with collecting(errors):
            yield from _named(source.stack, file)


def _tag(held: Held) -> str | None:
    return held.content.tag if isinstance(held.content, Instance) else None
