"""What the user opened of Oni: levels or loose files, and whatever they borrow from."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from oni.base.address import name_in, number_in, segment
from oni.base.caching import remembered
from oni.container.instance import Container, Instance
from oni.container.level import Level
from oni.container.loose import LooseFile
from oni.errors import NotFoundError, OniError, collecting
from oni.templates.fonts import Family
from oni.templates.subtitles import Subtitles
from oni.typeset.boxes import Stage
from oni.typeset.colours import CodeColours, code_colours


class Shelf:
    """Loose files by name. Of two with one name, the later wins."""

    def __init__(self, files: list[LooseFile]) -> None:
        self.files = files

    @cached_property
    def _by_stem(self) -> dict[str, list[int]]:
        positions: dict[str, list[int]] = {}
        for position, file in enumerate(self.files):
            positions.setdefault(file.stem, []).append(position)
        return positions

    def holder(self, name: str) -> LooseFile | None:
        """Reads only the files whose own name could give this one, with or without its tag."""
        candidates = self._by_stem.get(name, []) + self._by_stem.get(name[4:], [])
        for position in sorted(candidates, reverse=True):
            file = self.files[position]
            try:
                if file.name == name:
                    return file
            except OniError:
                if file.stem == name:
                    return file  # whoever reads it learns what is wrong
        return None


class OniSource:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.levels: list[Level] = []
        self.loose = Shelf([])
        self.lent_loose = Shelf([])
        self.lent_level: Level | None = None  # a level 0 that is used but not listed
        self.executable: Path | None = None
        self.stage = Stage(self)

    @property
    def files(self) -> Sequence[Container]:
        return self.levels or self.loose.files

    @property
    def level_0(self) -> Level | None:
        return next((level for level in self.levels if level.level == 0), self.lent_level)

    @property
    def sole_address(self) -> str | None:
        """Of the one named instance, if the source is a single loose file."""
        return self.loose.files[0].main.address if len(self.loose.files) == 1 else None

    @cached_property
    def colours(self) -> CodeColours:
        return code_colours(self.executable)

    def loose_holder(self, name: str) -> LooseFile | None:
        return self.loose.holder(name) or self.lent_loose.holder(name)

    def find(self, name: str) -> Instance | None:
        """The instance of that name that every file sees: a loose file's, else level 0's."""
        if holder := self.loose_holder(name):
            return holder.main
        level_0 = self.level_0
        return level_0.named(name) if level_0 else None

    def find_anywhere(self, name: str) -> Instance | None:
        found = (level.named(name) for level in self.levels)
        return self.find(name) or next(filter(None, found), None)

    def in_use(self, tag: str) -> Iterator[Instance]:
        """The instances of a tag that links can reach, lent ones too, the widest seen first."""
        for file in (*self.loose.files, *self.lent_loose.files):
            if file.claimed_tag == tag and not file.hidden_by:
                yield file.main
            elif file.claimed_tag is None:
                with suppress(OniError):
                    if file.main.tag == tag and not file.hidden_by:
                        yield file.main
        for level in filter(None, (self.lent_level, *self.levels)):
            # The damage of a later level is reported when that level is asked for.
            with collecting(None if level.level == 0 else []):
                yield from (each for each in level.instances(tag) if each.in_use == each)

    def default_family(self) -> Instance | None:
        return self._default_family

    @remembered
    def _default_family(self) -> Instance | None:
        level_0 = self.level_0
        first = next(level_0.instances(Family.TAG), None) if level_0 else None
        return (
            self.find("TSFFTahoma") or (first and first.in_use) or self.find_anywhere("TSFFTahoma")
        )

    def family(self, name: str | None = None) -> Family:
        """By name, with or without its tag. The default is the one that the game uses."""
        if name is None:
            found = self.default_family()
        else:
            found = self.find_anywhere(name if name.startswith(Family.TAG) else Family.TAG + name)
        if found is None:
            names = [each.read(Family).name for each in self.in_use(Family.TAG)]
            mend = (
                f"choose with --family: {', '.join(names)}"
                if names
                else "lend one with --game PATH"
            )
            raise NotFoundError.at(self.path, f"no font family {name or 'Tahoma'}; {mend}")
        return found.read(Family)

    def subtitles(self, name: str) -> Subtitles | None:
        found = self.find_anywhere(name)
        return found.read(Subtitles) if found else None

    def select(self, levels: Iterable[int] = ()) -> Sequence[Container]:
        """The files of these levels, or all of them."""
        wanted = set(levels)
        if missing := wanted - {level.level for level in self.levels}:
            has = ", ".join(str(level.level) for level in self.levels) or "none: it is loose files"
            raise NotFoundError.at(self.path, f"no level {min(missing)}; its levels are {has}")
        return [level for level in self.levels if level.level in wanted] or self.files

    def instances(self, tag: str | None = None) -> Iterator[Instance]:
        return (instance for file in self.files for instance in file.instances(tag))

    def locate(self, address: str) -> tuple[Instance, list[str]]:
        """The instance that an address names, and the address's parts below it."""
        parts = address.strip("/").split("/")
        if found := self._locate_loose(parts):
            file, rest = found
            index = number_in(rest[0][1:]) if rest and rest[0].startswith("@") else None
            if index and index < file.count and file.main.tag != Subtitles.TAG:
                return Instance(file, index), rest[1:]
            return file.main, rest
        levels = list(filter(None, (*self.levels, self.lent_level)))
        for level in levels:
            if level.label == parts[0].lower() and len(parts) > 1:
                if instance := _locate_in(level, name_in(parts[1])):
                    return instance, parts[2:]
                raise NotFoundError.at(level.path, f"holds no instance {parts[1]}")
        return self._unique(name_in(parts[0]), address), parts[1:]

    def _locate_loose(self, parts: list[str]) -> tuple[LooseFile, list[str]] | None:
        if holder := self.loose_holder(name_in(parts[0])):
            return holder, parts[1:]
        names = [name_in(part) for part in parts]
        paths = {"/".join(names[:end]): end for end in range(1, len(names) + 1)}
        for file in reversed(self.loose.files):
            for path in file.relative_path, f"{file.folder}/{file.stem}":
                if path in paths:
                    return file, parts[paths[path] :]
        return None

    def _unique(self, name: str, address: str) -> Instance:
        found: list[Instance] = []
        errors: list[OniError] = []
        for level in self.levels:
            with collecting(errors):
                found += filter(None, [level.named(name)])
        if len(found) > 1:
            choices = ", ".join(instance.address for instance in found)
            raise NotFoundError(f"{segment(name)} is in several levels; choose one: {choices}")
        if instance := found[0] if found else self.find(name):
            return instance
        raise errors[0] if errors else NotFoundError.at(self.path, f"holds nothing at {address}")


def _locate_in(level: Level, name: str) -> Instance | None:
    if (index := number_in(name)) is not None:
        return Instance(level, index) if index < level.count else None
    placeholders = (each for each in level.descriptors_of(name[:4]) if each.name == name)
    return level.named(name) or next(placeholders, None)
