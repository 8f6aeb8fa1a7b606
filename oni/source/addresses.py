"""From an address to the instance that it names.

An address starts with a name (`TxtCnote`), a level and a name or an index (`level1/TxtCnote`,
`level1/17`), or a file's path (`old/TxtCnote.oni`). The last holds even if the file is hidden.
"""

from pathlib import Path

from oni.base.address import name_in, number_in, segment, stem_of
from oni.container.instance import Container, Instance
from oni.container.level import Level
from oni.container.loose import OniFile
from oni.errors import NotFoundError, OniError, collecting
from oni.source.stack import Stack
from oni.templates.subtitles import Subtitles

_Located = tuple[Instance, list[str]]  # an instance, and the parts of the address below it


def instance_at(stack: Stack, address: str, source_path: Path) -> _Located:
    """Return the instance that an address names, and the address's parts below it."""
    parts = address.strip("/").split("/")
    located = (
        _by_loose_name(stack, parts) or _by_loose_path(stack, parts) or _by_level(stack, parts)
    )
    if located:
        return located
    if (file := _only_file_with(stack, name_in(parts[0]))) is None:
        raise NotFoundError.at(source_path, f"holds nothing at {address}")
    if isinstance(file, OniFile):
        return _in_loose(file, parts[1:])
    return _in_level(stack, file, parts[0]), parts[1:]


def _by_loose_name(stack: Stack, parts: list[str]) -> _Located | None:
    """Try the address as `name` of a loose file with no level, and then as `levelN/name`."""
    level = number_in(parts[0].lower().removeprefix("level")) if parts[1:] else None
    attempts = {1: None} if level is None else {1: None, 2: level}  # by the parts that each takes
    for depth, wanted in attempts.items():
        for file in stack.loose_copies(name_in(parts[depth - 1])):
            if file.level == wanted and stack.has_plain_address(file, file.name):
                return _in_loose(file, parts[depth:])
    return None


def _by_loose_path(stack: Stack, parts: list[str]) -> _Located | None:
    """Try each start of the address as a loose file's path, with or without its suffix."""
    names = [name_in(part) for part in parts]
    for depth, name in enumerate(names, 1):
        path = "/".join(names[:depth])
        # A file's name has `%XX` escapes of its own, under those of the address.
        for stem in dict.fromkeys([name, name_in(name), stem_of(name)]):
            for file in stack.files_with_stem(stem):
                folder, _, own = file.entry.label.rpartition("/")
                if path in (file.entry.label, f"{folder}/{file.stem}", f"{folder}/{own[:-4]}"):
                    return _in_loose(file, parts[depth:])
    return None


def _by_level(stack: Stack, parts: list[str]) -> _Located | None:
    """Try the address as starting with a level file's label or path."""
    for level in stack.levels:
        for start in level.label, level.path_address:
            depth = start.count("/") + 1
            if "/".join(parts[:depth]).lower() == start.lower() and parts[depth:]:
                return _in_level(stack, level, parts[depth]), parts[depth + 1 :]
    return None


def _in_loose(file: OniFile, parts: list[str]) -> _Located:
    """Return a loose file's named instance, or the unnamed part that `@index` names."""
    index = number_in(parts[0][1:]) if parts and parts[0].startswith("@") else None
    # In a table of subtitles, `@3` names an entry that has no key, and is left to the caller.
    if index and index < file.count and file.main.tag != Subtitles.TAG:
        return Instance(file, index), parts[1:]
    return file.main, parts


def _in_level(stack: Stack, level: Container, part: str) -> Instance:
    """Return a level's instance by its index or name. The name may be in one of its plugins."""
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


def _only_file_with(stack: Stack, name: str) -> Container | None:
    """Return the file that holds a bare name, which must be in only one level.

    The files that the user opened are searched before the game's.
    """
    for is_listed in True, False:
        errors: list[OniError] = []
        found = _files_by_level(stack, name, errors, is_listed=is_listed)
        if not is_listed and 0 in found:  # in the game, level 0's copy beats the others
            return found[0]
        if len(found) > 1:
            choices = ", ".join(
                file.path_address if level is None else f"level{level}/{segment(name)}"
                for level, file in found.items()
            )
            raise NotFoundError(f"{segment(name)} is in several levels; choose one: {choices}")
        if found:
            return next(iter(found.values()))
        if errors:
            raise errors[0]  # the unreadable file may be the one
    return None


def _files_by_level(
    stack: Stack, name: str, errors: list[OniError], *, is_listed: bool
) -> dict[int | None, Container]:
    found: dict[int | None, Container] = {}
    for file in (*stack.loose_copies(name), *stack.levels):
        with collecting(errors):
            has_it = stack.layer_of[file].is_listed is is_listed and file.named(name)
            if has_it and (file.level not in found or stack.holder(name, file.level or 0) is file):
                found[file.level] = file
    return found
