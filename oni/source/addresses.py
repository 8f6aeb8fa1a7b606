"""From an address to the instance that it names."""

from pathlib import Path

from oni.base.address import name_in, number_in, segment
from oni.container.instance import Container, Instance
from oni.container.level import Level
from oni.container.loose import OniFile
from oni.errors import NotFoundError, OniError, collecting
from oni.source.stack import Stack
from oni.templates.subtitles import Subtitles


def instance_at(stack: Stack, address: str, place: Path) -> tuple[Instance, list[str]]:
    """With the address's parts below the instance."""
    parts = address.strip("/").split("/")
    file, rest = _loose_at(stack, parts) or (None, parts[1:])
    if file is None:
        for level in stack.levels:
            for start in level.label, level.path_address:
                depth = start.count("/") + 1
                if "/".join(parts[:depth]).lower() == start.lower() and parts[depth:]:
                    return _in_level(stack, level, parts[depth]), parts[depth + 1 :]
        file = _only_holder(stack, name_in(parts[0]), address, place)
    if not isinstance(file, OniFile):
        return _in_level(stack, file, parts[0]), rest
    index = number_in(rest[0][1:]) if rest and rest[0].startswith("@") else None
    if index and index < file.count and file.main.tag != Subtitles.TAG:
        return Instance(file, index), rest[1:]
    return file.main, rest


def _loose_at(stack: Stack, parts: list[str]) -> tuple[Container, list[str]] | None:
    """By its name, by its level and name, or by its path."""
    names = [name_in(part) for part in parts]
    level = number_in(parts[0].lower().removeprefix("level")) if parts[1:] else None
    for depth, wanted in (1, None), *([] if level is None else [(2, level)]):
        for file in stack.loose_copies(names[depth - 1]):
            if file.level == wanted and stack.is_built_in(file, file.name):
                return file, parts[depth:]
    paths = {"/".join(names[:end]): end for end in range(1, len(names) + 1)}
    for file in stack.loose:
        label = file.entry.label
        folder, _, _ = label.rpartition("/")
        for path in label, f"{folder}/{file.stem}", f"{folder}/{file.entry.name[:-4]}":
            if path in paths:
                return file, parts[paths[path] :]
    return None


def _in_level(stack: Stack, level: Container, part: str) -> Instance:
    """A level's address also reaches what its plugins hold."""
    name = name_in(part)
    if (index := number_in(name)) is not None:
        found = Instance(level, index) if index < level.count else None
    else:
        placeholders = (each for each in level.descriptors_of(name[:4]) if each.name == name)
        found = level.named(name) or next(placeholders, None)
        if found is None and isinstance(other := stack.holder(name, level.level or 0), Level):
            found = other.named(name)
    if found is None:
        raise NotFoundError.at(level.path, f"holds no instance {part}")
    return found


def _only_holder(stack: Stack, name: str, address: str, place: Path) -> Container:
    """A listed file's copy before a lent one's."""
    errors: list[OniError] = []
    for is_listed in True, False:
        found: dict[int | None, Container] = {}
        for file in (*stack.loose_copies(name), *stack.levels):
            with collecting(errors):
                if stack.layer_of[file].is_listed is is_listed and file.named(name):
                    is_stronger = (
                        file.level in found and stack.holder(name, file.level or 0) is file
                    )
                    found |= {file.level: file} if is_stronger or file.level not in found else {}
        if not is_listed and 0 in found:
            return found[0]
        if len(found) > 1:
            choices = ", ".join(f"level{level}/{segment(name)}" for level in found)
            raise NotFoundError(f"{segment(name)} is in several levels; choose one: {choices}")
        if found:
            return next(iter(found.values()))
        if errors:
            raise errors[0]
    raise NotFoundError.at(place, f"holds nothing at {address}")
