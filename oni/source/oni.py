"""What the user opened of Oni, over whatever it borrows from."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from oni.base.caching import remembered
from oni.base.progress import Progress, stepping
from oni.base.trees import Entry
from oni.container.instance import Container, Instance
from oni.container.level import Level
from oni.container.loose import with_tag
from oni.drafts.draft import Draft, EncodeProblem
from oni.errors import NotFoundError, OniError, Remedy
from oni.source.addresses import instance_at
from oni.source.layers import Layer, LoadOrder, OtherFile, Plan
from oni.source.other_files import OtherFiles
from oni.source.packages import Platform
from oni.source.stack import Stack
from oni.ta.install import TaSource
from oni.templates.fonts import Family
from oni.templates.subtitles import Subtitles
from oni.typeset.boxes import Stage
from oni.typeset.colours import CodeColours, code_colours

if TYPE_CHECKING:
    from oni.source.scripts import Scripts


class OniSource:
    is_drafted = False  # whether its drafts are stored for a release

    def __init__(
        self, path: Path, plan: Plan, platform: Platform | None = None, ta: TaSource | None = None
    ) -> None:
        self.path = path
        self.plan = plan
        self.chosen_platform = platform
        self.ta = ta  # the fonts of Total Annihilation that lie in the same folder
        self.stack = stack = Stack(plan.layers, platform or Platform.WINDOWS)
        self.levels = [file for file in stack.levels if stack.layer_of[file].is_listed]
        self.loose = [file for file in stack.loose if stack.layer_of[file].is_listed]
        self.other_files = OtherFiles(plan.other_files, stack)
        self.stage = Stage(self)

    @property
    def oni(self) -> OniSource:
        return self

    @property
    def files(self) -> Sequence[Container]:
        """All that is listed, whether or not the game gets it."""
        return [*self.levels, *self.loose]

    @property
    def game_files(self) -> list[Container]:
        return [file for file, layer in self.stack.layer_of.items() if not layer.is_listed]

    @property
    def level_0(self) -> Level | None:
        return next((each for each in self.stack.levels if each.label == "level0"), None)

    @property
    def sole_address(self) -> str | None:
        """Of the one named instance, if the source is a single loose file."""
        is_sole = len(self.loose) == 1 and not (self.levels or self.ta or self.plan.packages)
        return self.loose[0].main.address if is_sole else None

    def input_files(self) -> list[str]:
        """Every file that the source may read, whether or not it is there yet."""
        paths = [path for file in self.stack.layer_of for path in file.disk_files()]
        paths += (other_file.entry.on_disk for other_file in self.plan.other_files)
        paths += [str(self.plan.executable)] if self.plan.executable else []
        return list(dict.fromkeys(paths + (self.ta.input_files() if self.ta else [])))

    @cached_property
    def scripts(self) -> Scripts:
        from oni.source.scripts import Scripts

        return Scripts(self.plan.other_files, self.other_files, self.stack)

    @cached_property
    def colours(self) -> CodeColours:
        return code_colours(self.plan.executable)

    @property
    def has_platforms(self) -> bool:
        parts: list[Layer | OtherFile] = [*self.plan.layers, *self.plan.other_files]
        return any(part.platform for part in parts)

    def on(self, platform: Platform) -> OniSource:
        return (
            self if platform is self.stack.platform else OniSource(self.path, self.plan, platform)
        )

    def on_each_platform(self) -> list[OniSource]:
        return list(map(self.on, Platform)) if self.has_platforms else [self]

    def is_mod(self, file: Container) -> bool:
        return self.stack.layer_of[file].is_mod

    @cached_property
    def base(self) -> OniSource | None:
        """The game as it is without the mod, if there are both."""
        game = self.plan.without_mod()
        if not 0 < len(game.layers) < len(self.plan.layers):
            return None
        return OniSource(self.path, game, self.stack.platform)

    @cached_property
    def reference_view(self) -> OniSource:
        """What OpenOni's tools read of it: no plugin beside a level, and no loose file."""
        own = [
            each
            for each in self.plan.layers
            if each.is_listed and each.load_order is not LoadOrder.LOOSE
        ]
        layers = [each for each in own if each.load_order is LoadOrder.FINAL] or own
        layers += (
            each
            for each in self.plan.layers
            if not (each.is_listed or each.level)
            and each.load_order in (LoadOrder.FINAL, LoadOrder.LOOSE)
        )
        is_all = len(layers) == len(self.plan.layers)
        return self if is_all else OniSource(self.path, Plan(layers))

    def find(self, name: str, level: int | None = 0) -> Instance | None:
        """The instance of that name that a level sees."""
        return self.stack.find(name, level)

    def find_anywhere(self, name: str) -> Instance | None:
        return self.stack.find(name, None)

    def in_use(self, tag: str) -> Iterator[Instance]:
        return self.stack.in_use(tag)

    def why_absent(self, name: str) -> str:
        return self.stack.why_absent(name)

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
        wanted = with_tag(Family.TAG, name or "Tahoma")
        found = self.find_anywhere(wanted) if name else self.default_family()
        if found is None:
            names = [each.read(Family).name for each in self.in_use(Family.TAG)]
            mend = f"there is {', '.join(names)}: {Remedy.CHOOSE_FAMILY}"
            problem = f"no font family {wanted[4:]}; {mend if names else Remedy.LEND_GAME}"
            raise NotFoundError.at(self.path, problem)
        return found.read(Family)

    def subtitles(self, name: str) -> Subtitles | None:
        found = self.find_anywhere(name)
        return found.read(Subtitles) if found else None

    def in_levels(self, levels: Iterable[int] = (), *, with_game: bool = False) -> list[Container]:
        """The listed files of these levels, with those of no level; or all of them."""
        wanted, files = set(levels), list(self.files)
        known = {file.level for file in (self.stack.layer_of if with_game else files)}
        known |= {other_file.level for other_file in self.other_files.listed}
        if missing := wanted - known:
            numbers = sorted(number for number in known if number is not None)
            has = ", ".join(map(str, numbers)) or "none: it is loose files"
            raise NotFoundError.at(self.path, f"no level {min(missing)}; its levels are {has}")
        return [file for file in files if not wanted or file.level in (*wanted, None)]

    def select(
        self,
        levels: Iterable[int] = (),
        *,
        with_game: bool = False,
        progress: Progress | None = None,
    ) -> list[Container]:
        return self.used_among(stepping(self.in_levels(levels, with_game=with_game), progress))

    def used_among(self, files: Iterable[Container]) -> list[Container]:
        """Those that the game gets. A renamed plugin opened alone is read anyway."""
        return [each for each in files if self.stack.is_in_use(each) or each.path == self.path]

    def encode_problems(self, files: Iterable[Container]) -> list[tuple[Entry, EncodeProblem]]:
        """Of the drafts among these, what could not be stored as it was written."""
        found: list[tuple[Entry, EncodeProblem]] = []
        for file in (each for each in files if isinstance(each, Draft)):
            with suppress(OniError):  # an unreadable file is named where it is needed
                found += ((file.entry, slip) for slip in file.encode_problems)
        return found

    def instances(self, tag: str | None = None) -> Iterator[Instance]:
        return (instance for file in self.files for instance in file.instances(tag))

    def locate(self, address: str) -> tuple[Instance, list[str]]:
        """The instance that an address names, and the address's parts below it."""
        if other_file := self.other_files.at(address):
            problem = (
                f"is no instance that the game gets ({other_file.role}); open the file by itself"
            )
            raise NotFoundError.at(other_file.entry.location, problem)
        return instance_at(self.stack, address, self.path)
