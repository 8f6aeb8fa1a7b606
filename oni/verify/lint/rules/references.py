"""Rules for the texts that scripts and the game ask for, and for the scripts themselves."""

from collections.abc import Iterator

from oni.encoding.code_pages import MAC_ROMAN
from oni.query.askers import EXECUTABLE_REFERENCES, ReferenceSite
from oni.query.references.resolver import TAGS, Resolved
from oni.scripts.commands import ReferenceKind
from oni.source.oni import OniSource
from oni.source.other_files import script_folder
from oni.source.scripts import Script
from oni.templates.subtitles import Subtitles
from oni.verify.lint.context import CannotCheckError, OniContext
from oni.verify.lint.findings import ERROR, WARNING, Finding
from oni.verify.lint.registry import NOT_CHECKED, Rule, Topic, check
from oni.verify.lint.rules.files import HIDDEN_FILE, NEVER_READ
from oni.verify.lint.subjects import Replacement

MISSING_TEXT = Rule(
    "missing-text",
    ERROR,
    Topic.KEYS,
    summary="A message, console or splash screen that a script asks for and the level lacks, or a"
    " key that a table drops and something asks for",
    why="Nothing is shown.",
)
MISSING_OBJECTIVE = Rule(
    "missing-objective",
    WARNING,
    Topic.KEYS,
    summary="An objective past the last page, or in a level with no OPge",
    why="The game shows the last page in its place, or nothing.",
)
DROPPED_KEY = Rule(
    "dropped-key",
    WARNING,
    Topic.KEYS,
    summary="A key of the game's that a replacement table lacks, and that nothing found asks for",
    why="A table replaces the game's whole, and not everything that asks for a key can be read.",
)

_RULE_FOR = {
    **dict.fromkeys((ReferenceKind.MESSAGE, *TAGS), MISSING_TEXT),
    ReferenceKind.OBJECTIVE: MISSING_OBJECTIVE,
}


@check(HIDDEN_FILE)
def script_wins(script: Script, context: OniContext) -> Iterator[Finding]:
    winner = context.source.other_files.script_in_place_of(script.file)
    if winner and script.file.is_mod and winner.package is script.file.package:
        yield context.finding(f"never used: hidden by {winner.entry.label}", "remove or move one")


@check(NEVER_READ)
def whole_script_runs(script: Script, context: OniContext) -> Iterator[Finding]:
    source, file = context.source, script.file
    if source.scripts.is_running(script):
        if ignored := script.code.ignored:
            problem = f"a NUL ends the script here, and the game ignores {ignored:,} more bytes"
            yield context.finding(problem, "delete the NUL", line=len(script.code.lines) or 1)
    elif file.is_mod and not source.other_files.hider(file):
        problem = f"no level names the folder {script_folder(file).name}, so this never runs"
        yield context.finding(problem, "name the folder as the level's is named in IGMD")


@check(NOT_CHECKED)
def script_is_not_cut_off(script: Script, context: OniContext) -> Iterator[Finding]:
    if context.source.scripts.is_running(script) and (opened := script.code.unclosed):
        problem = f"cut off: the script ends before this {opened.text.decode()} is closed"
        yield context.finding(problem, "restore the rest, or close it", line=opened.line)


@check(NOT_CHECKED)
def name_is_known(site: ReferenceSite, context: OniContext) -> Iterator[Finding]:
    kind, name = site.reference
    if name is None and kind in _RULE_FOR:
        reason = f"which {kind} this asks for cannot be told from the script"
        yield context.not_checked(reason, "check it by hand", rules=(_RULE_FOR[kind],))


def _is_judged(site: ReferenceSite, rule: Rule, source: OniSource) -> bool:
    """Return whether a rule applies to a reference whose name is known and that is surely made."""
    kind, name = site.reference
    runs = not isinstance(site.referrer, Script) or source.scripts.surely_runs(site.referrer)
    return name is not None and _RULE_FOR.get(kind) is rule and runs


@check(MISSING_TEXT)
def text_is_there(site: ReferenceSite, context: OniContext) -> Iterator[Finding]:
    (reference, level, *_), resolver = site, context.references.resolver
    if not (_is_judged(site, MISSING_TEXT, context.source) and resolver.lacks(reference, level)):
        return
    _require_certainty(site, context)
    if reference.kind is ReferenceKind.MESSAGE:
        lacks = "the game has no"
    else:
        lacks = f"level {level} has no" if level else "no level has a"
    advice = "add it"
    if elsewhere := resolver.find(reference, None):
        advice = f"copy {elsewhere[0].address} to this level or to level 0"
    elif reference not in EXECUTABLE_REFERENCES and (nearest := resolver.nearest(reference, level)):
        advice = f"add it, or correct the name: the nearest is '{MAC_ROMAN.show(nearest)}'"
    problem = f"{lacks} {reference.kind} '{site.name}', so nothing is shown"
    yield _finding(site, problem, advice, context)


@check(MISSING_OBJECTIVE)
def objective_is_there(site: ReferenceSite, context: OniContext) -> Iterator[Finding]:
    if not _is_judged(site, MISSING_OBJECTIVE, context.source):
        return
    (reference, level, referrer, _), resolver = site, context.references.resolver
    if not resolver.lacks(reference, level):
        if level is None and not (isinstance(referrer, Script) and referrer.is_global):
            advice = "put it in a folder named as in IGMD"
            raise CannotCheckError(f"its folder's name tells no level; {advice}")
        return
    _require_certainty(site, context)
    if longest := max(resolver.objectives(level), key=lambda pair: pair[1], default=None):
        owner, count = longest
        past = f"objective {site.name} of {count} is past the last page of {owner.address}"
        yield _finding(
            site, f"{past}, which stands for it", "add pages, or lower the number", context
        )
    else:
        which = f"level {level}" if level else "any level"
        yield _finding(
            site, f"no OPge is for {which}, so {site.what} is not shown", "add one", context
        )


def _require_certainty(site: ReferenceSite, context: OniContext) -> None:
    """Raise if the player's game may well have a text that is not found here."""
    if doubt := context.references.resolver.doubt(site.reference.kind, site.level):
        raise CannotCheckError(doubt)
    package = site.referrer.file.package if isinstance(site.referrer, Script) else None
    at_hand = {each.number for each in context.source.plan.packages}
    if package and (absent := package.numbers("DependsOn") - at_hand):
        needed = f"package {min(absent):05}, which it depends on, may have what it asks for"
        raise CannotCheckError(f"{needed}; open a folder that holds both")


def _finding(site: ReferenceSite, problem: str, advice: str, context: OniContext) -> Finding:
    """Return a finding, which is the game's own if the game too asks for that text in vain."""
    reference, level, referrer, _ = site
    is_the_games_too = reference in EXECUTABLE_REFERENCES
    if isinstance(referrer, Script):
        replaced = context.source.scripts.replaced_references(referrer)
        is_the_games_too = referrer.file.is_mod and (is_the_games_too or reference in replaced)
    finding = context.finding(problem, advice)
    is_inherited = is_the_games_too and context.game_references.resolver.lacks(reference, level)
    return finding.as_inherited() if is_inherited else finding


@check(DROPPED_KEY)
def table_keeps_all_keys(new: Replacement, context: OniContext) -> Iterator[Finding]:
    for key, sites in _dropped_keys(new, context):
        if not sites:
            problem = f"lacks the game's key '{key}', and a table replaces the game's whole"
            yield context.finding(problem, "add that line")


@check(MISSING_TEXT)
def table_keeps_the_keys_in_use(new: Replacement, context: OniContext) -> Iterator[Finding]:
    for key, sites in _dropped_keys(new, context):
        if places := list(dict.fromkeys(x.where for x in sites if not _is_reported_at_its_line(x))):
            more = f" and {len(places) - 1:,} more" if places[1:] else ""
            problem = f"lacks the game's key '{key}', which is asked for by {places[0]}{more}"
            yield context.finding(problem, "add that line")


def _is_reported_at_its_line(site: ReferenceSite) -> bool:
    is_users_script = isinstance(site.referrer, Script) and site.referrer.file.is_listed
    return is_users_script and site.reference.kind is ReferenceKind.MESSAGE


def _dropped_keys(
    new: Replacement, context: OniContext
) -> Iterator[tuple[str, list[ReferenceSite]]]:
    """Yield each of the game's keys that a table lacks, with what now asks for it in vain."""
    if new.original is None or new.instance.tag != Subtitles.TAG:
        return
    kept = {entry.key.upper() for entry in new.instance.read(Subtitles).entries}
    old = new.original.read(Subtitles)
    gone = [
        x for x in old.entries if x.key and x.key.upper() not in kept and x.part not in old.hidden
    ]
    unanswered = _unanswered(context) if gone else {}
    for key, _, part in gone:
        yield context.release.encoding.show(key), unanswered.get(Resolved(new.original, part), [])


def _unanswered(context: OniContext) -> dict[Resolved, list[ReferenceSite]]:
    """Return, for lines of the game's, the references that got them and now surely get none."""
    now, before = context.references.resolver, context.game_references.resolver
    found: dict[Resolved, list[ReferenceSite]] = {}
    for site in context.references.every:
        (kind, name), referrer = site.reference, site.referrer
        if name is None or not kind.is_line:
            continue
        if isinstance(referrer, Script) and not context.source.scripts.surely_runs(referrer):
            continue
        old = before.find(site.reference, None)
        is_lost = old and now.lacks(site.reference, None) and not now.doubt(kind, None)
        if is_lost and (kind is ReferenceKind.MESSAGE or now.may_play(name)):
            found.setdefault(old[0], []).append(site)
    return found
