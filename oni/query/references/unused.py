"""The texts that nothing refers to, judged only where all that could refer to them is open."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property

from oni.container.instance import Instance
from oni.errors import OniError, Remedy
from oni.query.askers import SETTINGS, askers
from oni.scripts.commands import ReferenceKind
from oni.source.oni import OniSource
from oni.source.scripts import Script
from oni.templates.gameplay import NEUTRALS, ObjectList
from oni.templates.pages import Console, Objectives
from oni.templates.subtitles import MESSAGES, SUBTITLES
from oni.texts import OniText

_KINDS = {MESSAGES: ReferenceKind.MESSAGE, SUBTITLES: ReferenceKind.SPEECH}
_KINDS |= {Console.TAG: ReferenceKind.CONSOLE, Objectives.TAG: ReferenceKind.OBJECTIVE}
_PLURALS = {ReferenceKind.SPEECH: "subtitles"}


class Unused:
    """Finds which of some texts nothing refers to, and keeps them in `texts`."""

    def __init__(self, source: OniSource, texts: Iterable[OniText]) -> None:
        self._source, self._references = source, askers(source)
        self._remarks: dict[str, None] = {}
        self._judged: dict[Instance, bool] = {}
        self.texts = [
            x for x in texts if self._can_tell(x.owner) and not self._references.of_text(x)
        ]

    @property
    def remarks(self) -> list[str]:
        """Notes on what could not be judged, and on why the list may be too long."""
        return list(self._remarks)

    def _can_tell(self, owner: Instance) -> bool:
        if owner not in self._judged:
            kind = _KINDS.get(owner.name or "") or _KINDS.get(owner.tag)
            self._judged[owner] = kind is not None and self._is_all_at_hand(owner, kind)
        return self._judged[owner]

    def _is_all_at_hand(self, owner: Instance, kind: ReferenceKind) -> bool:
        level = (
            owner.read(Objectives).level if kind is ReferenceKind.OBJECTIVE else owner.file.level
        )
        level = level if kind in (ReferenceKind.CONSOLE, ReferenceKind.OBJECTIVE) else None
        plural = _PLURALS.get(kind, f"{kind}s")
        try:
            gap = self._gap(kind, level)
        except OniError as error:
            gap = str(error)
        if gap:
            self._remarks[f"cannot tell which {plural} are unused: {gap}"] = None
            return False
        kinds = (kind, ReferenceKind.MESSAGE) if kind is ReferenceKind.SPEECH else (kind,)
        for site in self._references.every:
            is_near = not (level and site.level) or site.level == level
            if site.reference.name is None and site.reference.kind in kinds and is_near:
                remark = f"the list of {plural} may be too long: a name is computed in {site.where}"
                self._remarks[remark] = None
                break
        if kind is ReferenceKind.SPEECH:
            self._remarks["characters' taunts are not read, and may have subtitles too"] = None
        return True

    def _gap(self, kind: ReferenceKind, level: int | None) -> str | None:
        """Return what is missing for all references of a kind to be known, if anything."""
        source, scripts = self._source, self._source.scripts
        if not source.stack.has_game:
            return f"the game's scripts are not at hand; {Remedy.LEND_GAME}"
        if not (levels := [level] if level else sorted(scripts.whole_levels)):
            return "no level but level 0 is at hand"
        known = sorted({*levels, *scripts.whole_levels})
        absent = [each for each in known if scripts.folders.get(each) not in self._whole_folders]
        if not set(absent).isdisjoint(levels):
            return f"the game's scripts for level {', '.join(map(str, absent))} are not at hand"
        for script in scripts.running:
            if (
                not level or level in (scripts.levels_of(script) or [level])
            ) and script.code.unclosed:
                return f"{script.address} is cut off"
        if kind is ReferenceKind.MESSAGE:
            if not source.find(SETTINGS):
                return f"{SETTINGS} is not at hand"
            list(self._references.prompts())
        for each in levels if kind is ReferenceKind.SPEECH else ():
            if (holder := self._references.neutrals(each)) is None:
                return f"level {each} has no {NEUTRALS}"
            list(holder.read(ObjectList).neutrals())
        return None

    @cached_property
    def _whole_folders(self) -> set[str]:
        """The script folders that are complete: the game's, and those of a mod's new levels."""
        scripts = self._source.scripts
        return {x.folder for x in scripts.by_file.values() if self._stands_for_folder(x)}

    def _stands_for_folder(self, script: Script) -> bool:
        if not script.file.is_mod:
            return not script.file.misplacement
        scripts, game = self._source.scripts, self._source.without_mod
        with suppress(OniError):
            new = scripts.whole_levels - game.scripts.whole_levels if game else set()
            return not new.isdisjoint(scripts.levels_of(script))
        return False
