"""Who asks for each text: scripts, the game's settings, bystanders and the executable.

for ask in askers(source).of_text(text):
    print(ask.where)
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from oni.base.caching import kept_with
from oni.container.instance import Instance
from oni.errors import OniError, collecting
from oni.query.supply import Found, Supply
from oni.release import MAC_ROMAN
from oni.scripts.commands import AUTOSAVE, Call, Kind, Want
from oni.source.oni import OniSource
from oni.source.scripts import Script
from oni.templates.gameplay import NEUTRALS, ObjectList, Settings
from oni.templates.pages import Objectives
from oni.templates.subtitles import Subtitles
from oni.texts import OniText

SETTINGS = "ONGSgame_settings"
# Unsettled: there may be more.
EXECUTABLE_WANTS = [
    Want(Kind.MESSAGE, name) for name in (b"new_objective", b"new_move", b"new_weapon", AUTOSAVE)
]
_SPLASHES = [Want(Kind.SPLASH, b"%b_splash_screen" % when) for when in (b"intro", b"win", b"fail")]
_ALWAYS_SHOWN = "DPge", "HPge", "IPge", "WPge", "IGHHhud_help_info"


class Ask(NamedTuple):
    want: Want
    level: int | None = None  # None if it may be any
    asker: Script | Instance | None = None  # None for the executable
    call: Call | None = None

    @property
    def line(self) -> int | None:
        return self.call.command.line if self.call else None

    @property
    def address(self) -> str | None:
        """Of its line, or of the instance that asks."""
        line = f"/{self.line}" if self.line else ""
        return self.asker.address + line if self.asker else None

    @property
    def where(self) -> str:
        if self.asker is None:
            return "the executable"
        return self.asker.address + (f", line {self.line}" if self.line else "")

    @property
    def name(self) -> str | None:
        return None if self.want.name is None else MAC_ROMAN.show(self.want.name)

    @property
    def what(self) -> str:
        return f"{self.want.kind} {self.name}" if self.name else str(self.want.kind)


class Askers:
    def __init__(self, source: OniSource) -> None:
        self.source = source
        self.supply = Supply(source)
        self.errors: list[OniError] = []  # of what could not be asked, once `every` has been

    def in_script(self, script: Script) -> list[Ask]:
        scripts = self.source.scripts
        levels: Sequence[int | None] = scripts.levels_of(script) or [None]
        return [Ask(want, n, script, call) for call, want in scripts.wants(script) for n in levels]

    def prompts(self) -> Iterator[Ask]:
        if settings := self.source.find(SETTINGS):
            for name in dict.fromkeys(settings.read(Settings).messages()):
                yield Ask(Want(Kind.MESSAGE, name), None, settings)

    def neutrals(self, level: int) -> Instance | None:
        """Of object lists it is the last file's that counts."""
        stack = self.source.stack
        files = [file for file in stack.levels if file.level == level and stack.loads(file)]
        late = (file for file in reversed(files) if file.name.suffix > "Final")
        plugged = (file.named(NEUTRALS) for file in late if file.name.is_plugin)
        return next(filter(None, plugged), None) or self.source.find(NEUTRALS, level)

    def _talk(self, level: int) -> Iterator[Ask]:
        if holder := self.neutrals(level):
            names = (name for x in holder.read(ObjectList).neutrals() for name in x.sounds())
            yield from (
                Ask(Want(Kind.SPEECH, name), level, holder) for name in dict.fromkeys(names)
            )

    @cached_property
    def every(self) -> list[Ask]:
        found: list[Ask] = []
        for script in self.source.scripts.running:
            with collecting(self.errors):
                found += self.in_script(script)
        for asks in self.prompts(), *map(self._talk, sorted(self.source.scripts.whole_levels)):
            with collecting(self.errors):
                found += asks
        return [*found, *map(Ask, EXECUTABLE_WANTS), *map(Ask, _SPLASHES)]

    @cached_property
    def _by_text(self) -> dict[Found, list[Ask]]:
        """What asks for a part is listed under its owner too."""
        index: dict[Found, list[Ask]] = {}
        for ask in self.every:
            with collecting(self.errors):
                parts = self.supply.find(ask.want, ask.level)
                for found in {*parts, *(Found(each.owner) for each in parts)}:
                    index.setdefault(found, []).append(ask)
        return index

    def of(self, owner: Instance, address: str = "") -> list[Ask]:
        """Who asks for an instance, or for what lies at a full address under it."""
        part = address[len(owner.address) + 1 :]
        if owner.tag != Subtitles.TAG:
            part = part.partition("/")[0] if owner.tag == Objectives.TAG else ""
        asks = {(x.asker, x.call, x.want): x for x in self._by_text.get(Found(owner, part), ())}
        return list(asks.values())

    def of_name(self, name: bytes, *, sound: bool) -> list[Ask]:
        """Who asks for a subtitle or a message by that name, whether or not there is one."""
        kind = Kind.SPEECH if sound else Kind.MESSAGE
        alike = (ask for ask in self.every if ask.want.kind is kind and ask.want.name)
        return [ask for ask in alike if (ask.want.name or b"").upper() == name.upper()]

    def of_text(self, text: OniText) -> list[Ask]:
        return self.of(text.owner, text.address)


def is_always_shown(owner: Instance) -> bool:
    """Whether the executable shows it with no one asking."""
    return (owner.name or "").startswith(_ALWAYS_SHOWN)


def askers(source: OniSource) -> Askers:
    return kept_with(source, "askers", lambda: Askers(source))
