"""What refers to each text: scripts, the game's settings, bystanders and the executable.

for site in askers(source).of_text(text):
    print(site.where)
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from oni.container.instance import Instance
from oni.container.template import Trait
from oni.encoding.code_pages import MAC_ROMAN
from oni.errors import OniError, collecting
from oni.query.references.resolver import Resolved, Resolver
from oni.scripts.commands import AUTOSAVE, Call, ReferenceKind, TextReference
from oni.source.oni import OniSource
from oni.source.scripts import Script
from oni.templates import TEMPLATES
from oni.templates.gameplay import NEUTRALS, GameSettings, ObjectList
from oni.templates.pages import Objectives
from oni.templates.subtitles import Subtitles
from oni.texts import OniText

SETTINGS = "ONGSgame_settings"
# The executable may refer to more messages than these known ones.
EXECUTABLE_REFERENCES = [
    TextReference(ReferenceKind.MESSAGE, name)
    for name in (b"new_objective", b"new_move", b"new_weapon", AUTOSAVE)
]
_SPLASHES = [
    TextReference(ReferenceKind.SPLASH, b"%b_splash_screen" % when)
    for when in (b"intro", b"win", b"fail")
]


class ReferenceSite(NamedTuple):
    """A reference to a text, with where it is made and in which level."""

    reference: TextReference
    level: int | None = None  # None if it may be any
    referrer: Script | Instance | None = None  # None for the executable
    call: Call | None = None

    @property
    def line(self) -> int | None:
        return self.call.command.line if self.call else None

    @property
    def address(self) -> str | None:
        """The address of the script's line, or of the instance that makes the reference."""
        line = f"/{self.line}" if self.line else ""
        return self.referrer.address + line if self.referrer else None

    @property
    def where(self) -> str:
        """Where the reference is made, in words."""
        if self.referrer is None:
            return "the executable"
        return self.referrer.address + (f", line {self.line}" if self.line else "")

    @property
    def name(self) -> str | None:
        return None if self.reference.name is None else MAC_ROMAN.show(self.reference.name)

    @property
    def what(self) -> str:
        """What the reference is to, in words."""
        return f"{self.reference.kind} {self.name}" if self.name else str(self.reference.kind)


class ReferenceIndex:
    """All the references to texts in a source, which can be looked up by text or by name."""

    def __init__(self, source: OniSource) -> None:
        self.source = source
        self.resolver = Resolver(source)
        self.errors: list[OniError] = []  # what could not be read, filled in by `every`

    def in_script(self, script: Script) -> list[ReferenceSite]:
        """Return a script's references, once for each level that loads it."""
        scripts = self.source.scripts
        levels: Sequence[int | None] = scripts.levels_of(script) or [None]
        return [
            ReferenceSite(reference, n, script, call)
            for call, reference in scripts.references(script)
            for n in levels
        ]

    def prompts(self) -> Iterator[ReferenceSite]:
        """Yield the references to messages that the game's settings make."""
        if settings := self.source.find(SETTINGS):
            for name in dict.fromkeys(settings.read(GameSettings).messages()):
                yield ReferenceSite(TextReference(ReferenceKind.MESSAGE, name), None, settings)

    def neutrals(self, level: int) -> Instance | None:
        """Return a level's list of bystanders. The list in the last file to load counts."""
        stack = self.source.stack
        files = [file for file in stack.levels if file.level == level and stack.loads(file)]
        late = (file for file in reversed(files) if file.name.suffix > "Final")
        plugged = (file.named(NEUTRALS) for file in late if file.name.is_plugin)
        return next(filter(None, plugged), None) or self.source.find(NEUTRALS, level)

    def _talk(self, level: int) -> Iterator[ReferenceSite]:
        if holder := self.neutrals(level):
            names = (name for x in holder.read(ObjectList).neutrals() for name in x.sounds())
            yield from (
                ReferenceSite(TextReference(ReferenceKind.SPEECH, name), level, holder)
                for name in dict.fromkeys(names)
            )

    @cached_property
    def every(self) -> list[ReferenceSite]:
        """All references: those of scripts, the settings, bystanders and the executable."""
        found: list[ReferenceSite] = []
        for script in self.source.scripts.running:
            with collecting(self.errors):
                found += self.in_script(script)
        for sites in self.prompts(), *map(self._talk, sorted(self.source.scripts.whole_levels)):
            with collecting(self.errors):
                found += sites
        return [*found, *map(ReferenceSite, EXECUTABLE_REFERENCES), *map(ReferenceSite, _SPLASHES)]

    @cached_property
    def _by_text(self) -> dict[Resolved, list[ReferenceSite]]:
        """The references to each text. One to a part is listed under the part's owner too."""
        index: dict[Resolved, list[ReferenceSite]] = {}
        for site in self.every:
            with collecting(self.errors):
                parts = self.resolver.find(site.reference, site.level)
                for found in {*parts, *(Resolved(each.owner) for each in parts)}:
                    index.setdefault(found, []).append(site)
        return index

    def of(self, owner: Instance, address: str = "") -> list[ReferenceSite]:
        """Return the references to an instance, or to what lies at a full address under it."""
        return self.of_part(owner, address[len(owner.address) + 1 :])

    def of_part(self, owner: Instance, part: str) -> list[ReferenceSite]:
        if owner.tag != Subtitles.TAG:
            part = part.partition("/")[0] if owner.tag == Objectives.TAG else ""
        sites = {
            (x.referrer, x.call, x.reference): x
            for x in self._by_text.get(Resolved(owner, part), ())
        }
        return list(sites.values())

    def of_name(self, name: bytes, *, sound: bool) -> list[ReferenceSite]:
        """Return the references to a subtitle or message name, whether or not it exists."""
        kind = ReferenceKind.SPEECH if sound else ReferenceKind.MESSAGE
        alike = (site for site in self.every if site.reference.kind is kind and site.reference.name)
        return [site for site in alike if (site.reference.name or b"").upper() == name.upper()]

    def of_text(self, text: OniText) -> list[ReferenceSite]:
        return self.of_part(text.owner, text.part)


def is_always_shown(owner: Instance) -> bool:
    """Return whether the executable shows an instance without any reference to it."""
    template = TEMPLATES.get(owner.tag)
    if template is None or Trait.ALWAYS_SHOWN not in template.TRAITS or not owner.name:
        return False
    return not template.FIXED_NAMES or owner.name in template.FIXED_NAMES


def askers(source: OniSource) -> ReferenceIndex:
    """Return the index of what asks for each of a source's texts."""
    return ReferenceIndex(source)
