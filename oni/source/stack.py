"""The layers of one platform, opened: which file's copy of a name the game gets."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from oni.base.caching import kept_with
from oni.container.instance import Container, Instance
from oni.container.level import Level
from oni.container.loose import OniFile
from oni.errors import OniError, Remedy, collecting
from oni.source.layers import Layer, LoadOrder
from oni.source.packages import Platform

# The game gathers these from every file that it loads, so a second copy is shown as well.
_GATHERED_TAGS = ("DPge", "HPge", "WPge", "ONLD")


class Stack:
    def __init__(self, layers: Sequence[Layer], platform: Platform) -> None:
        self.platform = platform
        self.layer_of: dict[Container, Layer] = {}
        self.loose: list[OniFile] = []  # strongest first
        self.levels: list[Level] = []  # as the game loads them
        self.asked_for: set[str] = set()  # every name that has been looked up so far
        self._found: dict[tuple[str, int | None], Instance | None] = {}
        self._is_in_use: dict[Container, bool] = {}
        self._copies: dict[str, list[OniFile]] = {}
        opened = set()
        for layer in layers:
            if layer.load_order is LoadOrder.LOOSE:
                for entry in layer.entries:
                    self.loose.append(file := layer.open(entry, layer.level, self))
                    self.layer_of[file] = layer
            elif (level := Level(layer.entries[0], layer.level, self)).label.lower() not in opened:
                opened.add(level.label.lower())  # a level file replaces its namesake whole
                self.levels.append(level)
                self.layer_of[level] = layer
        self.levels.sort(key=self._load_order)

    def _load_order(self, file: Container) -> tuple[int, LoadOrder, str]:
        load_order = self.layer_of[file].load_order
        if load_order in (LoadOrder.LOOSE, LoadOrder.FINAL):
            return file.level or 0, LoadOrder.FINAL, ""
        return file.level or 0, load_order, file.entry.name

    def why_not_loaded(self, file: Container) -> str | None:
        if isinstance(file, Level):
            with suppress(OniError):  # whoever reads it learns what is wrong
                return (
                    "in a renamed plugin, which does not work" if file.is_renamed_plugin else None
                )
        platform = self.layer_of[file].platform
        is_for_another = platform and platform is not self.platform
        return f"only for {platform.title_in_prose}" if platform and is_for_another else None

    def loads(self, file: Container) -> bool:
        return not self.why_not_loaded(file)

    @cached_property
    def _loaded_levels(self) -> dict[int, list[Level]]:
        """For every level that anything goes into, rising."""
        numbers = sorted({0, *(file.level or 0 for file in self.layer_of)})
        loaded = list(filter(self.loads, self.levels))
        return {number: [file for file in loaded if file.level == number] for number in numbers}

    @cached_property
    def _by_stem(self) -> dict[str, list[int]]:
        positions: dict[str, list[int]] = {}
        for position, file in enumerate(self.loose):
            if self.loads(file):
                positions.setdefault(file.stem, []).append(position)
        return positions

    def loose_copies(self, name: str) -> list[OniFile]:
        """Strongest first. Reads only the files whose own name could give this one."""
        if name not in self._copies:
            positions = self._by_stem.get(name, []) + self._by_stem.get(name[4:], [])
            files = (self.loose[position] for position in sorted(positions))
            self._copies[name] = [file for file in files if file.name == name]
        return self._copies[name]

    def _stronger_loose(self, file: Container, name: str) -> OniFile | None:
        """The loose file that is built into this one's level in its place."""
        if (
            self.layer_of[file].load_order not in (LoadOrder.LOOSE, LoadOrder.FINAL)
            or not self.loose
        ):
            return None
        for other in self.loose_copies(name):
            if other is file:
                break
            if other.level == file.level or None in (other.level, file.level):
                return other
        return None

    def is_built_in(self, file: Container, name: str) -> bool:
        if isinstance(file, Level):  # its address has a level, which a file with none leaves free
            stronger = self._stronger_loose(file, name)
            return stronger is None or stronger.level is None
        return self.loads(file) and not self._stronger_loose(file, name)

    def holder(self, name: str, level: int) -> Container | None:
        """The first file of one level that has data for a name."""
        loose = None
        if copies := self.loose_copies(name):
            fitting = (file for file in copies if file.level in (level, None))
            loose = next((file for file in fitting if not self._stronger_loose(file, name)), None)
        for file in self._loaded_levels.get(level, ()):
            if loose and self.layer_of[file].load_order > LoadOrder.LOOSE:
                break
            if file.named(name):
                return file
        return loose

    def find(self, name: str, level: int | None = 0) -> Instance | None:
        if (name, level) not in self._found:
            self.asked_for.add(name)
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
        """The file whose copy of a name the game gets in place of this file's."""
        winner: Container | None = self._stronger_loose(file, name)
        if winner is None and not name.startswith(_GATHERED_TAGS):
            with suppress(OniError):  # an unreadable level hides nothing that is known
                winner = self.holder(name, 0) or self.holder(name, file.level or 0)
        return None if winner is file else winner

    def is_in_use(self, file: Container) -> bool:
        """False if the game passes over the file, or over all that it holds."""
        if file not in self._is_in_use:
            is_loaded = self.loads(file)
            is_hidden = is_loaded and isinstance(file, OniFile) and self.hider(file, file.name)
            self._is_in_use[file] = is_loaded and not is_hidden
        return self._is_in_use[file]

    def is_used(self, instance: Instance) -> bool:
        file = instance.file
        if not self.is_in_use(file):
            return False
        if isinstance(file, OniFile) or not (name := instance.name):
            return True
        return not self.hider(file, name) and file.named(name) in (instance, None)

    @cached_property
    def _by_level_and_tag(self) -> dict[tuple[int, str | None], list[OniFile]]:
        found: dict[tuple[int, str | None], list[OniFile]] = {}
        for file in self.loose:
            found.setdefault((file.level or 0, file.claimed_tag), []).append(file)
        return found

    def in_use(self, tag: str) -> Iterator[Instance]:
        """The instances of a tag that the game loads, lent ones too, in its own order."""
        for number, levels in self._loaded_levels.items():
            found = [
                file.main
                for claimed in (tag, None)
                for file in self._by_level_and_tag.get((number, claimed), ())
                if file.name.startswith(tag) and self.is_in_use(file)
            ]
            for level in levels:
                # The damage of a later level is reported when that level is asked for.
                with collecting([] if number else None):
                    found += filter(self.is_used, level.instances(tag))
            yield from sorted(
                found, key=lambda each: (self._load_order(each.file), each.name_bytes)
            )

    @cached_property
    def has_game(self) -> bool:
        """Whether a name that no file holds is missing in the game too."""
        return any(
            not layer.is_listed or (layer.load_order is LoadOrder.FINAL and file.level == 0)
            for file, layer in self.layer_of.items()
        )

    def why_absent(self, name: str) -> str:
        return kept_with(self, f"why {name} is absent", lambda: self._explain_absence(name))

    def _explain_absence(self, name: str) -> str:
        from difflib import get_close_matches

        others: dict[str, str] = {}
        with collecting([]):
            others |= {
                each.name[4:].lower(): each.name for each in self.in_use(name[:4]) if each.name
            }
        if name in others.values():
            return f"{name} is only in another level; put a copy of it in level 0"
        if close := get_close_matches(name[4:].lower(), others, 1, 0.7):
            return f"no file holds {name}, which looks misspelt; link to {others[close[0]]}"
        if self.has_game:
            return f"no file of the mod or the game holds {name}; add it, or link to another"
        return f"{name} is not at hand; {Remedy.LEND_GAME}"

    def may_yet_hold(self, name: str, linker: Container) -> bool:
        layer = self.layer_of[linker]
        if not self.has_game or layer.package is None:
            return not self.has_game
        # The installer moves most of what levels share to level 0, and adds what is depended on.
        at_hand = {each.package.number for each in self.layer_of.values() if each.package}
        return bool(self.find(name, None) or layer.package.numbers("DependsOn") - at_hand)
