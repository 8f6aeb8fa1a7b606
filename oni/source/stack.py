"""The layers of one platform, opened: which file's copy of a name the game gets."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from oni.base.dependencies import Memo, depend_on_name, depend_on_tag
from oni.base.spelling import closest
from oni.container.instance import Container, Instance
from oni.container.level import Level
from oni.container.loose import OniFile
from oni.container.template import Trait
from oni.drafts.draft import Draft
from oni.drafts.moves import NO_MOVES, Moves
from oni.errors import OniError, Remedy, collecting
from oni.source.layers import Layer, LoadOrder
from oni.source.packages import Platform
from oni.templates import tags_with


class Stack:
    """Resolves names among a source's files. It is the `Scope` in which their links are followed.

    Every answer notes what it depends on, so that lint can keep a verdict until that changes.
    """

    def __init__(self, layers: Sequence[Layer], platform: Platform) -> None:
        self.platform = platform
        self.layer_of: dict[Container, Layer] = {}
        self.loose: list[OniFile] = []  # strongest first
        self.levels: list[Level] = []  # in the order in which the game loads them
        self._found: dict[tuple[str, int | None], Instance | None] = {}
        self._absences = Memo[str, str]()
        for layer in layers:
            if layer.load_order is LoadOrder.LOOSE:
                files = [layer.open(entry, layer.level, self) for entry in layer.entries]
                self.loose += files
                self.layer_of |= dict.fromkeys(files, layer)
            else:
                self._add_level(Level(layer.entries[0], layer.level, self), layer)
        self.levels.sort(key=self._load_position)

    def _add_level(self, level: Level, layer: Layer) -> None:
        """Add a level file, unless a stronger one of its name has replaced it whole."""
        if all(level.label.lower() != known.label.lower() for known in self.levels):
            self.levels.append(level)
            self.layer_of[level] = layer

    def _load_position(self, file: Container) -> tuple[int, LoadOrder, str]:
        order = self.layer_of[file].load_order
        if order in (LoadOrder.LOOSE, LoadOrder.FINAL):
            return file.level or 0, LoadOrder.FINAL, ""
        return file.level or 0, order, file.entry.name

    # Which files are loaded

    def why_not_loaded(self, file: Container) -> str | None:
        """Return why the game passes over a whole file, if it does."""
        if isinstance(file, Level):
            with suppress(OniError):  # whoever reads it learns what is wrong
                reason = "in a renamed plugin, which does not work"
                return reason if file.is_renamed_plugin else None
        platform = self.layer_of[file].platform
        if platform is None or platform is self.platform:
            return None
        return f"only for {platform.title_in_prose}"

    def loads(self, file: Container) -> bool:
        return not self.why_not_loaded(file)

    @cached_property
    def has_game(self) -> bool:
        """Whether the game is at hand, so that a name which no file holds is really missing."""
        return any(not layer.is_listed for layer in self.layer_of.values()) or any(
            file.level == 0 and self.layer_of[file].load_order is LoadOrder.FINAL
            for file in self.levels
        )

    @cached_property
    def _loaded_levels(self) -> dict[int, list[Level]]:
        """The level files of each level that any file goes into, by rising number."""
        numbers = sorted({0, *(file.level or 0 for file in self.layer_of)})
        loaded = list(filter(self.loads, self.levels))
        return {number: [file for file in loaded if file.level == number] for number in numbers}

    # Loose files by their file names, which takes no reading

    @cached_property
    def _positions_by_stem(self) -> dict[str, list[int]]:
        positions: dict[str, list[int]] = {}
        for position, file in enumerate(self.loose):
            positions.setdefault(file.stem, []).append(position)
        return positions

    def files_with_stem(self, stem: str) -> list[OniFile]:
        """Return the loose files that have this name less their suffix, strongest first."""
        return [self.loose[position] for position in self._positions_by_stem.get(stem, ())]

    def files_named_like(self, name: str) -> list[OniFile]:
        """Return the loose files that are named so with or without the tag, strongest first."""
        depend_on_name(name)
        by_stem = self._positions_by_stem
        positions = by_stem.get(name, [])
        if untagged := by_stem.get(name[4:]):
            positions = sorted(positions + untagged)
        return [self.loose[position] for position in positions]

    @cached_property
    def _by_claimed_tag(self) -> dict[str | None, list[OniFile]]:
        found: dict[str | None, list[OniFile]] = {}
        for file in self.loose:
            found.setdefault(file.claimed_tag, []).append(file)
        return found

    def files_that_may_be(self, tag: str) -> list[OniFile]:
        """Return the loose files whose names start with this tag, or with none."""
        depend_on_tag(tag)
        return self._by_claimed_tag.get(tag, []) + self._by_claimed_tag.get(None, [])

    # Which copy of a name wins

    def loose_copies(self, name: str) -> list[OniFile]:
        """Return the loose files of this platform that hold a name, strongest first."""
        return [x for x in self.files_named_like(name) if self.loads(x) and x.name == name]

    def _stronger_loose(self, file: Container, name: str) -> OniFile | None:
        """Return the loose file that is built into this file's level in place of its copy."""
        if self.layer_of[file].load_order not in (LoadOrder.LOOSE, LoadOrder.FINAL):
            return None
        for other in self.loose_copies(name):
            if other is file:
                break
            if other.level == file.level or None in (other.level, file.level):
                return other
        return None

    def has_plain_address(self, file: Container, name: str) -> bool:
        """Return whether this file's copy of a name has the plain address `levelN/name`."""
        if file not in self.layer_of:  # it previews a file that is being typed
            return True
        stronger = self._stronger_loose(file, name)
        if isinstance(file, Level):  # a loose file with no level has an address with none
            return stronger is None or stronger.level is None
        return stronger is None and self.loads(file)

    def holder(self, name: str, level: int) -> Container | None:
        """Return the first file of one level that has data for a name."""
        fitting = (file for file in self.loose_copies(name) if file.level in (level, None))
        loose = next((file for file in fitting if not self._stronger_loose(file, name)), None)
        for file in self._loaded_levels.get(level, ()):
            if loose and self.layer_of[file].load_order > LoadOrder.LOOSE:
                break
            if file.named(name):
                return file
        return loose

    def find(self, name: str, level: int | None = 0) -> Instance | None:
        """Return what a link from that level reaches. From no level, it may reach into any."""
        depend_on_name(name)
        if (name, level) not in self._found:
            file = self.holder(name, 0)
            if file is None and level != 0:
                file = self._holder_anywhere(name) if level is None else self.holder(name, level)
            self._found[name, level] = file.named(name) if file else None
        return self._found[name, level]

    def _holder_anywhere(self, name: str) -> Container | None:
        errors: list[OniError] = []
        for level in self._loaded_levels:
            with collecting(errors):
                if file := self.holder(name, level):
                    return file
        if errors:
            raise errors[0]  # the unreadable level may be the one
        return None

    def hider(self, file: Container, name: str) -> Container | None:
        """Return the file whose copy of a name the game gets in place of this file's."""
        winner: Container | None = self._stronger_loose(file, name)
        if winner is None and name[:4] not in tags_with(Trait.GATHERED):
            with suppress(OniError):  # an unreadable level hides nothing that is known
                winner = self.holder(name, 0) or self.holder(name, file.level or 0)
        return None if winner is file else winner

    def is_in_use(self, file: Container) -> bool:
        """Return False if the game passes over the file, or over all that it holds."""
        return self.loads(file) and not (isinstance(file, OniFile) and self.hider(file, file.name))

    def is_used(self, instance: Instance) -> bool:
        """Return whether the game gets this instance, and not another copy of its name."""
        file = instance.file
        if not self.is_in_use(file):
            return False
        if isinstance(file, OniFile) or not (name := instance.name):
            return True
        return not self.hider(file, name) and file.named(name) in (instance, None)

    def in_use(self, tag: str) -> Iterator[Instance]:
        """Yield every instance of a tag that the game loads, in the game's own order."""
        loose = self.files_that_may_be(tag)
        for number, levels in self._loaded_levels.items():
            here = (file for file in loose if (file.level or 0) == number)
            found = [x.main for x in here if x.name.startswith(tag) and self.is_in_use(x)]
            for level in levels:
                # The damage of a later level is reported when that level is asked for.
                with collecting([] if number else None):
                    found += filter(self.is_used, level.instances(tag))
            yield from sorted(found, key=lambda x: (self._load_position(x.file), x.name_bytes))

    # Names that no file holds

    def why_absent(self, name: str) -> str:
        """Return why a link does not reach a name, and what to do about it."""
        return self._absences.get(name, self._explain_absence)

    def _explain_absence(self, name: str) -> str:
        tag, others = name[:4], []
        with collecting([]):
            others += [each.name[4:] for each in self.in_use(tag) if each.name]
        if name[4:] in others:
            return f"{name} is only in another level; put a copy of it in level 0"
        if meant := closest(name[4:], others):
            return f"no file holds {name}, which looks misspelt; link to {tag}{meant}"
        if self.has_game:
            return f"no file of the mod or the game holds {name}; add it, or link to another"
        return f"{name} is not at hand; {Remedy.LEND_GAME}"

    def may_yet_hold(self, name: str, linker: Container) -> bool:
        """Return whether the player's game may have a name that a file's link does not reach."""
        package = self.layer_of[linker].package if linker in self.layer_of else None
        if not self.has_game or package is None:
            return not self.has_game
        # The installer moves most of what levels share to level 0, and adds what is depended on.
        return bool(self.find(name, None) or package.numbers("DependsOn") - self.package_numbers)

    def moves_in(self, file: Container) -> Moves:
        """Return how a translation has moved a file's strings, here or when it was built."""
        with suppress(OniError):  # an unreadable file is named where it is needed
            if isinstance(file, Draft):
                return file.moves
            if package := self.layer_of[file].package:
                return package.moves_in(file.opened)
        return NO_MOVES

    @cached_property
    def package_numbers(self) -> set[int | None]:
        """The numbers of the packages that have files of instances here."""
        return {layer.package.number for layer in self.layer_of.values() if layer.package}
