"""What the user opened of Oni, over the game that it is a mod of."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from oni.base.dependencies import memoised
from oni.base.progress import Progress, stepping
from oni.base.trees import Entry
from oni.container.instance import Container, Instance
from oni.container.level import Level
from oni.container.loose import OniFile, with_tag
from oni.drafts.draft import Draft
from oni.drafts.problems import EncodeProblem
from oni.errors import NotFoundError, OniError, Remedy
from oni.source.addresses import instance_at
from oni.source.layers import Layer, LoadOrder, OtherFile, Plan
from oni.source.other_files import OtherFiles
from oni.source.packages import Platform
from oni.source.stack import Stack
from oni.templates.fonts import Family
from oni.templates.subtitles import Subtitles

if TYPE_CHECKING:  # `check` and `ls` lay nothing out, and so need not wait for these
    from oni.source.scripts import Scripts
    from oni.typeset.boxes import Stage
    from oni.typeset.colours import CodeColours


# A file's stem, and then all that differs whenever its content or its place in the source does.
FileVersion = tuple[str, str, str, Hashable, Hashable]


class OniSource:
    """A plan's files as one platform loads them. It is not changed once it is made."""

    def __init__(self, path: Path, plan: Plan, platform: Platform | None = None) -> None:
        self.path = path
        self.plan = plan
        self.chosen_platform = platform  # None if the user named none; it then shows Windows's
        self.stack = stack = Stack(plan.layers, platform or Platform.WINDOWS)
        self.levels = [file for file in stack.levels if stack.layer_of[file].is_listed]
        self.loose = [file for file in stack.loose if stack.layer_of[file].is_listed]
        self.other_files = OtherFiles(plan.other_files, stack)

    # Variants

    def derive(self, plan: Plan | None = None, platform: Platform | None = None) -> OniSource:
        """Return this source with another plan or platform, and with all else the same."""
        return OniSource(self.path, plan or self.plan, platform or self.chosen_platform)

    @property
    def has_platforms(self) -> bool:
        """Whether any of its files is for one platform only."""
        parts: list[Layer | OtherFile] = [*self.plan.layers, *self.plan.other_files]
        return any(part.platform for part in parts)

    def on(self, platform: Platform) -> OniSource:
        """Return this source as that platform loads it."""
        return self if platform is self.stack.platform else self.derive(platform=platform)

    def on_each_platform(self) -> list[OniSource]:
        """Return a view for each platform, or this source alone if they get the same files."""
        return list(map(self.on, Platform)) if self.has_platforms else [self]

    @cached_property
    def without_mod(self) -> OniSource | None:
        """The game as it is without the mod, or None unless there is both a game and a mod."""
        game = self.plan.without_mod()
        return self.derive(game) if 0 < len(game.layers) < len(self.plan.layers) else None

    @cached_property
    def reference_view(self) -> OniSource:
        """What OpenOni's tools read of it: no plugin beside a level, and no loose file."""
        layers = self.plan.layers
        own = [x for x in layers if x.is_listed and x.load_order is not LoadOrder.LOOSE]
        read = [x for x in own if x.load_order is LoadOrder.FINAL] or own
        built_in = (x for x in layers if x.load_order in (LoadOrder.FINAL, LoadOrder.LOOSE))
        read += (x for x in built_in if not x.is_listed and not x.level)  # the game's level 0
        return self if len(read) == len(layers) else self.derive(Plan(read))

    # Files

    @property
    def files(self) -> Sequence[Container]:
        """The files of instances that the user opened, whether or not the game gets them."""
        return [*self.levels, *self.loose]

    @property
    def game_files(self) -> list[Container]:
        """The files of the game that this source is laid over."""
        return [file for file, layer in self.stack.layer_of.items() if not layer.is_listed]

    def is_mod(self, file: Container) -> bool:
        return self.stack.layer_of[file].is_mod

    @property
    def level_0(self) -> Level | None:
        return next((each for each in self.stack.levels if each.label == "level0"), None)

    @property
    def sole_address(self) -> str | None:
        """The address of the one named instance, if the source is a single loose file."""
        is_sole = len(self.loose) == 1 and not (self.levels or self.plan.packages)
        return self.loose[0].main.address if is_sole else None

    def input_files(self) -> list[str]:
        """Return every file that the source may read, whether or not it is there yet."""
        paths = [path for file in self.stack.layer_of for path in file.disk_files()]
        paths += (file.entry.on_disk for file in self.plan.other_files)
        paths += [str(self.plan.executable)] if self.plan.executable else []
        return list(dict.fromkeys(paths))

    def versions(self) -> dict[Container, FileVersion]:
        """Return the version of each file of instances, the game's too. No file is read."""
        places = {id(layer): layer.place for layer in self.plan.layers}
        return {
            file: (file.stem, file.entry.on_disk, file.entry.label, places[id(layer)], file.version)
            for file, layer in self.stack.layer_of.items()
        }

    def in_levels(self, levels: Iterable[int] = (), *, with_game: bool = False) -> list[Container]:
        """Return the listed files of these levels and those of no level, or all if none is named.

        It is an error to name a level that the source lacks, unless `with_game` the game has it.
        """
        if not (wanted := set(levels)):
            return list(self.files)
        known = {file.level for file in (self.stack.layer_of if with_game else self.files)}
        known |= {file.level for file in self.other_files.listed}
        if missing := wanted - known:
            numbers = sorted(number for number in known if number is not None)
            has = ", ".join(map(str, numbers)) or "none: it is loose files"
            raise NotFoundError.at(self.path, f"no level {min(missing)}; its levels are {has}")
        return [file for file in self.files if file.level is None or file.level in wanted]

    def select(
        self,
        levels: Iterable[int] = (),
        *,
        with_game: bool = False,
        progress: Progress | None = None,
    ) -> list[Container]:
        """Return those of `in_levels` that are read."""
        files = stepping(self.in_levels(levels, with_game=with_game), progress)
        return list(filter(self.is_read, files))

    def is_read(self, file: Container) -> bool:
        """Return whether the game gets a file. One that the user opened alone is read anyway."""
        return self.stack.is_in_use(file) or file.path == self.path

    def is_translated(self, file: Container) -> bool:
        """Return whether the game gets one of the mod's loose files with a PO applied to it."""
        hider = self.stack.hider(file, file.name) if isinstance(file, OniFile) else None
        return hider is not None and hider.base_label == file.entry.label

    def rival(self, file: Container, name: str) -> Container | None:
        """Return the file that wins a name from this one. A translation stands for its base."""
        winner = self.stack.hider(file, name)
        if winner and (label := winner.base_label):
            bases = *self.stack.loose_copies(name), *self.levels
            winner = next((each for each in bases if each.entry.label == label), winner)
        return None if winner is file else winner

    def encode_problems(self) -> list[tuple[Entry, EncodeProblem]]:
        """Return what could not be stored as it was written, each with the draft that it is in."""
        translation = self.plan.translations.get(self.stack.platform)
        found = list(translation.problems) if translation else []
        drafts = (file for file in self.loose if isinstance(file, Draft))
        for file in (each for each in drafts if self.is_read(each) or self.is_translated(each)):
            with suppress(OniError):  # an unreadable file is named where it is needed
                found += ((file.entry, problem) for problem in file.encode_problems)
        return found

    @cached_property
    def scripts(self) -> Scripts:
        from oni.source.scripts import Scripts

        return Scripts(self.plan.other_files, self.other_files, self.stack)

    @cached_property
    def colours(self) -> CodeColours:
        """The colours of the codes in texts."""
        from oni.typeset.colours import code_colours

        return code_colours(self.plan.executable)

    @cached_property
    def stage(self) -> Stage:
        """What works out the boxes that its texts are drawn in."""
        from oni.typeset.boxes import Stage

        return Stage(self)

    # Instances

    def find(self, name: str, level: int | None = 0) -> Instance | None:
        """Return the instance of that name that a level sees."""
        return self.stack.find(name, level)

    def find_anywhere(self, name: str) -> Instance | None:
        """Return the instance of that name in the first level that has one."""
        return self.stack.find(name, None)

    def original_of(self, instance: Instance) -> Instance | None:
        """Return the game's own instance that one of the mod's replaces."""
        game = self.without_mod
        return game.find(instance.name, instance.file.level) if game and instance.name else None

    def in_use(self, tag: str) -> Iterator[Instance]:
        """Yield every instance of a tag that the game loads, the game's own included."""
        return self.stack.in_use(tag)

    def instances(self, tag: str | None = None) -> Iterator[Instance]:
        """Yield the instances in the listed files, whether or not the game gets them."""
        return (instance for file in self.files for instance in file.instances(tag))

    def why_absent(self, name: str) -> str:
        return self.stack.why_absent(name)

    def default_family(self) -> Instance | None:
        """Return the family that the game calls Tahoma, or else the first one in level 0."""
        return self._default_family

    @memoised
    def _default_family(self) -> Instance | None:
        if found := self.find(Family.DEFAULT_NAME):
            return found
        first = next(self.level_0.instances(Family.TAG), None) if self.level_0 else None
        return (first and first.in_use) or self.find_anywhere(Family.DEFAULT_NAME)

    def family(self, name: str | None = None) -> Family:
        """Return a family by its name, with or without the tag, or else the game's default."""
        wanted = with_tag(Family.TAG, name or Family.DEFAULT_NAME)
        found = self.find_anywhere(wanted) if name else self.default_family()
        if found is None:
            names = [each.read(Family).name for each in self.in_use(Family.TAG)]
            choice = f"there is {', '.join(names)}: {Remedy.CHOOSE_FAMILY}"
            problem = f"no font family {wanted[4:]}; {choice if names else Remedy.LEND_GAME}"
            raise NotFoundError.at(self.path, problem)
        return found.read(Family)

    def subtitles(self, name: str) -> Subtitles | None:
        """Return the table of subtitles or messages of that name."""
        found = self.find_anywhere(name)
        return found.read(Subtitles) if found else None

    def locate(self, address: str) -> tuple[Instance, list[str]]:
        """Return the instance that an address names, and the address's parts below it."""
        if file := self.other_files.at(address):
            problem = f"is no instance that the game gets ({file.role}); open the file by itself"
            raise NotFoundError.at(file.entry.location, problem)
        return instance_at(self.stack, address, self.path)
