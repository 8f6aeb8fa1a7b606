"""Rules for scripts, and for whatever else asks for a text."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from oni.container.instance import Container
from oni.container.loose import OniFile
from oni.encoding.releases import MAC_ROMAN
from oni.errors import OniError, collecting
from oni.query.references.index import (
    EXECUTABLE_REFERENCES,
    SETTINGS,
    ReferenceSite,
    reference_index,
)
from oni.query.references.resolver import TAGS, Resolver
from oni.scripts.commands import ReferenceKind, TextReference
from oni.source.layers import OtherFile
from oni.source.oni import OniSource
from oni.source.other_files import script_folder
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
_RULE_FOR = dict.fromkeys((ReferenceKind.MESSAGE, *TAGS), MISSING_TEXT) | {
    ReferenceKind.OBJECTIVE: MISSING_OBJECTIVE
}


class Asking:
    """One asker's requests, against the texts with the mod and without it."""

    def __init__(self, source: OniSource, script: Script | None = None) -> None:
        self.source, self.script = source, script
        self.now = reference_index(source).resolver
        self.before = reference_index(source.base or source).resolver

    @cached_property
    def _wants_of_the_game(self) -> set[TextReference]:
        """The executable's, and those of the game's script that this one replaces."""
        references, scripts = set(EXECUTABLE_REFERENCES), self.source.scripts
        own = self.script and self.script.other_file
        for other_file, old in scripts.by_file.items():
            if own and not other_file.is_mod and self.source.other_files.hider(other_file) == own:
                with suppress(OniError):
                    references.update(reference for _, reference in scripts.references(old))
        return references

    def is_inherited(self, site: ReferenceSite) -> bool:
        is_mod = self.script is None or self.script.other_file.is_mod
        return (
            is_mod and site.reference in self._wants_of_the_game and _falls_short(self.before, site)
        )

    def require_certainty(self, site: ReferenceSite) -> None:
        if doubt := self.now.doubt(site.reference.kind, site.level):
            raise UnjudgedError(doubt)
        package = self.script.other_file.package if self.script else None
        at_hand = {each.number for each in self.source.plan.packages}
        if package and (absent := package.numbers("DependsOn") - at_hand):
            needed = f"package {min(absent):05}, which it depends on, may have what it asks for"
            raise UnjudgedError(f"{needed}; open a folder that holds both")


class Request(NamedTuple):
    site: ReferenceSite
    asking: Asking

    def fault(self, message: str) -> Fault:
        if self.asking.is_inherited(self.site):
            return Fault(f"the game already has this fault: {message}", severity=WARNING)
        return Fault(message)


RULES = Rules[Request]()


def _falls_short(resolver: Resolver, site: ReferenceSite) -> bool:
    if site.reference.kind is ReferenceKind.OBJECTIVE:
        most = max((count for _, count in resolver.objectives(site.level)), default=0)
        return int(site.reference.name or 0) > most
    return not resolver.find(site.reference, site.level)


@RULES.rule(MISSING_TEXT, ERROR)
def missing_text(request: Request) -> Iterator[Fault]:
    site, resolver = request.site, request.asking.now
    if _RULE_FOR[kind := site.reference.kind] != MISSING_TEXT or not _falls_short(resolver, site):
        return
    request.asking.require_certainty(site)
    holder = "the game has no" if kind is ReferenceKind.MESSAGE else "no level has a"
    holder = f"level {site.level} has no" if site.level and kind in TAGS else holder
    problem = f"{holder} {kind} '{site.name}', so nothing is shown"
    if elsewhere := resolver.find(site.reference, None):
        yield request.fault(f"{problem}; copy {elsewhere[0].address} to this level or to level 0")
    elif site.reference not in EXECUTABLE_REFERENCES and (
        nearest := resolver.nearest(site.reference, site.level)
    ):
        mend = f"add it, or correct the name: the nearest is '{MAC_ROMAN.show(nearest)}'"
        yield request.fault(f"{problem}; {mend}")
    else:
        yield request.fault(f"{problem}; add it")


@RULES.rule(MISSING_OBJECTIVE, WARNING)
def missing_objective(request: Request) -> Iterator[Fault]:
    site, asking = request
    if site.reference.kind is not ReferenceKind.OBJECTIVE:
        return
    if _falls_short(asking.now, site):
        asking.require_certainty(site)
        if longest := max(asking.now.objectives(site.level), key=lambda x: x[1], default=None):
            owner, count = longest
            problem = f"objective {site.name} of {count} is past the last page of {owner.address}"
            yield request.fault(f"{problem}, which stands for it; add pages, or lower the number")
        else:
            level = f"level {site.level}" if site.level else "any level"
            yield request.fault(f"no OPge is for {level}, so {site.what} is not shown; add one")
    elif site.level is None and not (asking.script and asking.script.is_global):
        raise UnjudgedError("its folder's name tells no level; put it in a folder named as in IGMD")


def lint_scripts(source: OniSource, levels: Sequence[int], report: Report) -> None:
    scripts = source.scripts
    for script in scripts.by_file.values():
        own = scripts.levels_of(script)
        is_wanted = not (levels and own) or not set(own).isdisjoint(levels)
        if (
            is_wanted
            and script.other_file.is_listed
            and source.other_files.is_for_platform(script.other_file)
        ):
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

    other_file = script.other_file
    if isinstance(hider := source.other_files.hider(other_file), OtherFile):
        if other_file.is_mod and hider.package is other_file.package:
            warn("hidden-file", f"never used: hidden by {hider.entry.label}; remove or move one")
        return
    if other_file.note or source.scripts.is_idle(script):
        if other_file.is_mod:
            problem = (
                f"no level names the folder {script_folder(other_file).name}, so this never runs"
            )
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
    for site in reference_index(source).in_script(script):
        if (rule := _RULE_FOR.get(site.reference.kind)) and site.reference.name is None:
            problem = f"which {site.reference.kind} this asks for cannot be told from the script"
            warn(NOT_CHECKED, f"{problem}; check it by hand", site.line, rule)
        elif rule and source.scripts.surely_runs(script):
            RULES.run(Request(site, asking), script.address, report, site.line)


def _lint_prompts(source: OniSource, report: Report) -> None:
    with collecting([]):  # the game's own settings are not the mod's fault
        settings = source.find(SETTINGS)
        if settings and source.is_mod(settings.file):
            with collecting(report.errors):
                for site in reference_index(source).prompts():
                    RULES.run(Request(site, Asking(source)), settings.address, report)


def _lint_lent_scripts(source: OniSource, levels: Sequence[int], report: Report) -> None:
    """Only what the mod takes from them. A table's dropped keys are reported at the table."""
    if not any(map(_may_take_pages, filter(source.is_mod, source.files))):
        return
    asking = Asking(source)
    for site in reference_index(source).every:
        script = site.referrer
        if (
            not isinstance(script, Script)
            or script.other_file.is_listed
            or site.reference.name is None
        ):
            continue
        is_wanted = not levels or site.level in (*levels, None)
        if is_wanted and site.reference.kind in (*TAGS, ReferenceKind.OBJECTIVE):
            with suppress(OniError):
                is_lost = _falls_short(asking.now, site) and not _falls_short(asking.before, site)
                if is_lost and source.scripts.surely_runs(script):
                    RULES.run(Request(site, asking), script.address, report, site.line)


def _may_take_pages(file: Container) -> bool:
    if isinstance(file, OniFile):
        return file.claimed_tag in (Objectives.TAG, None) and not isinstance(file, Translated)
    return True


def losers(source: OniSource, game: OniSource) -> dict[str, list[ReferenceSite]]:
    """By the address of each of the game's lines, who got it and now surely gets none."""
    now, before = reference_index(source).resolver, reference_index(game).resolver
    found: dict[str, list[ReferenceSite]] = {}
    for site in reference_index(source).every:
        kind, name = site.reference
        if name is None or kind not in (ReferenceKind.MESSAGE, ReferenceKind.SPEECH):
            continue
        if isinstance(site.referrer, Script) and not source.scripts.surely_runs(site.referrer):
            continue
        is_lost = (old := before.find(site.reference, None)) and not now.find(site.reference, None)
        if (
            is_lost
            and not now.doubt(kind, None)
            and (kind is ReferenceKind.MESSAGE or now.may_play(name))
        ):
            found.setdefault(old[0].address, []).append(site)
    return found
