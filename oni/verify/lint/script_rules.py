"""Rules for scripts, and for whatever else asks for a text."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from oni.container.instance import Container
from oni.container.loose import OniFile
from oni.errors import OniError, collecting
from oni.query.askers import EXECUTABLE_WANTS, SETTINGS, Ask, askers
from oni.query.supply import TAGS, Supply
from oni.release import MAC_ROMAN
from oni.scripts.commands import Kind, Want
from oni.source.extras import script_folder
from oni.source.layers import Extra
from oni.source.oni import OniSource
from oni.source.scripts import Script
from oni.templates.pages import Objectives
from oni.translation.applying import Translated
from oni.verify.lint.rules import (
    ERROR,
    NOT_CHECKED,
    WARNING,
    Fault,
    Finding,
    Report,
    Rules,
    UnjudgedError,
)

MISSING_TEXT, MISSING_OBJECTIVE = "missing-text", "missing-objective"
_RULE_FOR = dict.fromkeys((Kind.MESSAGE, *TAGS), MISSING_TEXT) | {Kind.OBJECTIVE: MISSING_OBJECTIVE}


class Asking:
    """One asker's requests, against the texts with the mod and without it."""

    def __init__(self, source: OniSource, script: Script | None = None) -> None:
        self.source, self.script = source, script
        self.now = askers(source).supply
        self.before = askers(source.base or source).supply

    @cached_property
    def _wants_of_the_game(self) -> set[Want]:
        """The executable's, and those of the game's script that this one replaces."""
        wants, scripts = set(EXECUTABLE_WANTS), self.source.scripts
        own = self.script and self.script.extra
        for extra, old in scripts.by_extra.items():
            if own and not extra.is_mod and self.source.extras.hider(extra) == own:
                with suppress(OniError):
                    wants.update(want for _, want in scripts.wants(old))
        return wants

    def is_inherited(self, ask: Ask) -> bool:
        is_mod = self.script is None or self.script.extra.is_mod
        return is_mod and ask.want in self._wants_of_the_game and _falls_short(self.before, ask)

    def require_certainty(self, ask: Ask) -> None:
        if doubt := self.now.doubt(ask.want.kind, ask.level):
            raise UnjudgedError(doubt)
        package = self.script.extra.package if self.script else None
        at_hand = {each.number for each in self.source.plan.packages}
        if package and (absent := package.numbers("DependsOn") - at_hand):
            needed = f"package {min(absent):05}, which it depends on, may have what it asks for"
            raise UnjudgedError(f"{needed}; open a folder that holds both")


class Request(NamedTuple):
    ask: Ask
    asking: Asking

    def fault(self, message: str) -> Fault:
        if self.asking.is_inherited(self.ask):
            return Fault(f"the game already has this fault: {message}", severity=WARNING)
        return Fault(message)


RULES = Rules[Request]()


def _falls_short(supply: Supply, ask: Ask) -> bool:
    if ask.want.kind is Kind.OBJECTIVE:
        most = max((count for _, count in supply.objectives(ask.level)), default=0)
        return int(ask.want.name or 0) > most
    return not supply.find(ask.want, ask.level)


@RULES.rule(MISSING_TEXT, ERROR)
def missing_text(request: Request) -> Iterator[Fault]:
    ask, supply = request.ask, request.asking.now
    if _RULE_FOR[kind := ask.want.kind] != MISSING_TEXT or not _falls_short(supply, ask):
        return
    request.asking.require_certainty(ask)
    holder = "the game has no" if kind is Kind.MESSAGE else "no level has a"
    holder = f"level {ask.level} has no" if ask.level and kind in TAGS else holder
    problem = f"{holder} {kind} '{ask.name}', so nothing is shown"
    if elsewhere := supply.find(ask.want, None):
        yield request.fault(f"{problem}; copy {elsewhere[0].address} to this level or to level 0")
    elif ask.want not in EXECUTABLE_WANTS and (nearest := supply.nearest(ask.want, ask.level)):
        mend = f"add it, or correct the name: the nearest is '{MAC_ROMAN.show(nearest)}'"
        yield request.fault(f"{problem}; {mend}")
    else:
        yield request.fault(f"{problem}; add it")


@RULES.rule(MISSING_OBJECTIVE, WARNING)
def missing_objective(request: Request) -> Iterator[Fault]:
    ask, asking = request
    if ask.want.kind is not Kind.OBJECTIVE:
        return
    if _falls_short(asking.now, ask):
        asking.require_certainty(ask)
        if longest := max(asking.now.objectives(ask.level), key=lambda x: x[1], default=None):
            owner, count = longest
            problem = f"objective {ask.name} of {count} is past the last page of {owner.address}"
            yield request.fault(f"{problem}, which stands for it; add pages, or lower the number")
        else:
            level = f"level {ask.level}" if ask.level else "any level"
            yield request.fault(f"no OPge is for {level}, so {ask.what} is not shown; add one")
    elif ask.level is None and not (asking.script and asking.script.is_global):
        raise UnjudgedError("its folder's name tells no level; put it in a folder named as in IGMD")


def lint_scripts(source: OniSource, levels: Sequence[int], report: Report) -> None:
    scripts = source.scripts
    for script in scripts.by_extra.values():
        own = scripts.levels_of(script)
        is_wanted = not (levels and own) or not set(own).isdisjoint(levels)
        if is_wanted and script.extra.is_listed and source.extras.is_for_platform(script.extra):
            with collecting(report.errors):
                _lint_script(source, script, report)
    if (not levels or 0 in levels) and any(map(source.is_mod, source.files)):
        _lint_prompts(source, report)
    if source.base:
        _lint_lent_scripts(source, levels, report)


def _lint_script(source: OniSource, script: Script, report: Report) -> None:
    def warn(rule: str, problem: str, line: int | None = None, *skipped: str) -> None:
        finding = Finding(rule, WARNING, script.address, problem, line=line, skipped=skipped)
        report.findings.append(finding)

    extra = script.extra
    if isinstance(hider := source.extras.hider(extra), Extra):
        if extra.is_mod and hider.package is extra.package:
            warn("hidden-file", f"never used: hidden by {hider.entry.label}; remove or move one")
        return
    if extra.note or source.scripts.is_idle(script):
        if extra.is_mod:
            problem = f"no level names the folder {script_folder(extra).name}, so this never runs"
            warn("never-read", f"{problem}; name the folder as the level's is named in IGMD")
        return
    code, asking = script.code, Asking(source, script)
    report.scripts.add(script.address)
    if code.ignored:
        problem = f"a NUL ends the script here, and the game ignores {code.ignored:,} more bytes"
        warn("never-read", f"{problem}; delete the NUL", len(code.lines) or 1)
    if opened := code.unclosed:
        problem = f"cut off: the script ends before this {opened.text.decode()} is closed"
        warn(NOT_CHECKED, f"{problem}; restore the rest, or close it", opened.line)
    for ask in askers(source).in_script(script):
        if (rule := _RULE_FOR.get(ask.want.kind)) and ask.want.name is None:
            problem = f"which {ask.want.kind} this asks for cannot be told from the script"
            warn(NOT_CHECKED, f"{problem}; check it by hand", ask.line, rule)
        elif rule and source.scripts.surely_runs(script):
            RULES.run(Request(ask, asking), script.address, report, ask.line)


def _lint_prompts(source: OniSource, report: Report) -> None:
    with collecting([]):  # the game's own settings are not the mod's fault
        settings = source.find(SETTINGS)
        if settings and source.is_mod(settings.file):
            with collecting(report.errors):
                for ask in askers(source).prompts():
                    RULES.run(Request(ask, Asking(source)), settings.address, report)


def _lint_lent_scripts(source: OniSource, levels: Sequence[int], report: Report) -> None:
    """Only what the mod takes from them. A table's dropped keys are reported at the table."""
    if not any(map(_may_take_pages, filter(source.is_mod, source.files))):
        return
    asking = Asking(source)
    for ask in askers(source).every:
        script = ask.asker
        if not isinstance(script, Script) or script.extra.is_listed or ask.want.name is None:
            continue
        is_wanted = not levels or ask.level in (*levels, None)
        if is_wanted and ask.want.kind in (*TAGS, Kind.OBJECTIVE):
            with suppress(OniError):
                is_lost = _falls_short(asking.now, ask) and not _falls_short(asking.before, ask)
                if is_lost and source.scripts.surely_runs(script):
                    RULES.run(Request(ask, asking), script.address, report, ask.line)


def _may_take_pages(file: Container) -> bool:
    if isinstance(file, OniFile):
        return file.claimed_tag in (Objectives.TAG, None) and not isinstance(file, Translated)
    return True


def losers(source: OniSource, game: OniSource) -> dict[str, list[Ask]]:
    """By the address of each of the game's lines, who got it and now surely gets none."""
    now, before = askers(source).supply, askers(game).supply
    found: dict[str, list[Ask]] = {}
    for ask in askers(source).every:
        kind, name = ask.want
        if name is None or kind not in (Kind.MESSAGE, Kind.SPEECH):
            continue
        if isinstance(ask.asker, Script) and not source.scripts.surely_runs(ask.asker):
            continue
        is_lost = (old := before.find(ask.want, None)) and not now.find(ask.want, None)
        if is_lost and not now.doubt(kind, None) and (kind is Kind.MESSAGE or now.may_play(name)):
            found.setdefault(old[0].address, []).append(ask)
    return found
