"""Running the checks that span files: over packages, scripts, the PO and other loose ends.

These are cheap, so they are never cached.
"""

from collections.abc import Sequence
from contextlib import suppress

from oni.base.address import level_prefix
from oni.container.instance import FileKind
from oni.errors import OniError, collecting
from oni.query.askers import SETTINGS
from oni.source.oni import OniSource
from oni.source.scripts import Script
from oni.templates.pages import Objectives
from oni.translation.drafting import translation_of
from oni.translation.translated import part_now
from oni.verify.lint.context import OniContext
from oni.verify.lint.findings import Location


def judge_across_files(context: OniContext, levels: Sequence[int]) -> None:
    """Check all that is in no layer. `levels` narrows that, unless it is empty."""
    source = context.source
    for package in source.plan.packages:
        context.run(package, Location(package.address))
    for file in filter(source.other_files.is_for_platform, source.other_files.listed):
        if script := source.scripts.by_file.get(file):
            own = source.scripts.levels_of(script)
            if not (levels and own and set(own).isdisjoint(levels)):
                _judge_script(script, context)
        elif not levels or file.level in (*levels, None):
            context.run(file, Location(file.address))
    if not levels or 0 in levels:
        _judge_prompts(context)
    if source.without_mod:
        _judge_game_scripts(context, levels)
    _judge_translation(context, levels)


def _judge_script(script: Script, context: OniContext) -> None:
    scripts = context.source.scripts
    context.run(script, _in_script(script))
    if scripts.is_running(script):
        with collecting(context.report.errors):
            sites = context.references.in_script(script)
            context.report.scripts.add(script.address)
            for site in sites:
                context.run(site, _in_script(script, site.line))


def _in_script(script: Script, line: int | None = None) -> Location:
    return Location(script.address, line=line, is_script=True)


def _judge_prompts(context: OniContext) -> None:
    """Check the messages that a mod's own game settings ask for."""
    settings = None
    with suppress(OniError):  # the game's own damage is not the mod's
        settings = context.source.find(SETTINGS)
    if settings and context.source.is_mod(settings.file):
        with collecting(context.report.errors):
            for site in context.references.prompts():
                context.run(site, settings)


def _judge_game_scripts(context: OniContext, levels: Sequence[int]) -> None:
    """Check what the game's own scripts ask for and no longer get, now that the mod is there."""
    if not _may_take_pages(context.source):
        return
    now, before = context.references.resolver, context.game_references.resolver
    for site in context.references.every:
        reference, level, script, _ = site
        if not isinstance(script, Script) or script.file.is_listed or reference.name is None:
            continue
        # A line that a table drops is reported at the table.
        if not reference.kind.is_line and (not levels or level in (*levels, None)):
            with suppress(OniError):
                if now.lacks(reference, level) and not before.lacks(reference, level):
                    context.run(site, _in_script(script, site.line))


def _may_take_pages(source: OniSource) -> bool:
    """Return whether the mod can take a console or an objective from the game."""
    candidates = *source.levels, *source.stack.files_that_may_be(Objectives.TAG)
    return any(source.is_mod(x) and x.KIND is not FileKind.TRANSLATED for x in candidates)


def _judge_translation(context: OniContext, levels: Sequence[int]) -> None:
    """Report the entries of the PO files that could not be applied."""
    if (translation := translation_of(context.source)) is None:
        return
    context.report.errors += translation.originals.errors
    wanted = tuple(map(level_prefix, levels)) or ""
    for po, problem in translation.problems:
        if (address := problem.address or "").startswith(wanted) or not address.startswith("level"):
            where = Location(address, "", problem.line, po.label, entry_part="")
            if text := translation.originals.texts.get(address):
                part = part_now(context.source, text)
                where = where._replace(owner=text.owner.address, part=part, entry_part=text.part)
            context.run(problem, where)
