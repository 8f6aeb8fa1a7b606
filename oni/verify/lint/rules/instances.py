"""Rules for single instances: their links, names and numbers."""

import re
from collections.abc import Iterator
from itertools import takewhile

from oni import templates
from oni.base.dependencies import recording
from oni.container.instance import FileKind, Instance
from oni.container.links import links_in
from oni.container.template import Template, Trait
from oni.errors import BrokenLinkError
from oni.query.usage import owner_of
from oni.source.file_names import is_table_name
from oni.source.layers import Misplacement
from oni.source.oni import OniSource
from oni.templates.pages import Document, Objectives
from oni.verify.lint.context import OniContext
from oni.verify.lint.findings import ERROR, Finding
from oni.verify.lint.registry import Rule, Topic, check
from oni.verify.lint.rules.files import NEVER_READ
from oni.verify.lint.subjects import Replacement
from oni.verify.lint.visibility import is_unread_table

BROKEN_LINK = Rule(
    "broken-link",
    ERROR,
    Topic.FILES,
    summary="A link to the wrong tag, or to no descriptor",
    why="It can crash the game.",
)
WRONG_LEVEL = Rule(
    "wrong-level",
    ERROR,
    Topic.FILES,
    summary="Objectives that name another level than their own",
    why="The game shows objectives only in the level that they name. Level 0 may hold any.",
)
TOO_MANY_PAGES = Rule(
    "too-many-pages",
    ERROR,
    Topic.FILES,
    summary="More diary, item, weapon or help pages at once than the game has room for",
    why="It takes 60, 10, 15 and 10 of them, from level 0 and one other level together.",
)
WRONG_CASE = Rule(
    "wrong-case",
    ERROR,
    Topic.FILES,
    summary="A table, console, font, menu, PSUI or HUD help whose name misses the game's only by"
    " letter case",
    why="The game compares names exactly, so it never reads this one.",
    keeps_severity_if_unseen=True,
)

_NAMED_AS_A_COPY = re.compile(r"(.+?)(?: ?\(\d+\)|(?: -)? copy.*)", re.IGNORECASE)


@check(BROKEN_LINK)
def links_lead_to_their_tags(template: Template, context: OniContext) -> Iterator[Finding]:
    instance = template.origin
    for link in links_in(template):
        try:
            link.template()
        except BrokenLinkError as error:
            where = f"{link.field} of {instance.tag} {instance.address}"
            problem = f"{where}: {error.problem}, which can crash the game"
            yield context.finding(problem, f"link it to a {link.expected}", at=owner_of(instance))


@check(WRONG_LEVEL)
def objectives_name_their_level(objectives: Objectives, context: OniContext) -> Iterator[Finding]:
    if (level := objectives.origin.file.level) and objectives.level != level:
        yield context.finding(
            f"names level {objectives.level} but is in level {level}, so it is never shown",
            advice=f"set its level to {level}",
        )


@check(TOO_MANY_PAGES)
def game_has_room(document: Document, context: OniContext) -> Iterator[Finding]:
    if most := document.MOST_LOADED:
        for count in context.once(_overfull_loads, document.TAG).get(document.origin, ()):
            problem = f"{count} {document.TAG} pages would be loaded, but the game takes {most}"
            yield context.finding(problem, f"remove {count - most}")


def _overfull_loads(source: OniSource, tag: str) -> dict[Instance, list[int]]:
    """Return the size of each load that has too many pages, under the user's last page in it."""
    most, pages = templates.TEMPLATES[tag].MOST_LOADED or 0, list(source.in_use(tag))
    listed = {page for page in pages if source.stack.layer_of[page.file].is_listed}
    shared = [page for page in pages if not page.file.level]
    levels = {page.file.level or 0 for page in listed}
    if 0 in levels and len(shared) <= most:  # what the user has in level 0 adds to every level
        levels |= {page.file.level or 0 for page in pages}
    found: dict[Instance, list[int]] = {}
    for level in sorted(levels):
        loaded = shared + [page for page in pages if level and page.file.level == level]
        if len(loaded) > most:
            last = next(page for page in reversed(loaded) if page in listed)
            found.setdefault(last, []).append(len(loaded))
    return found


@check(WRONG_CASE)
def name_is_in_the_games_case(instance: Instance, context: OniContext) -> Iterator[Finding]:
    is_asked_for = instance.tag in templates.tags_with(Trait.ASKED_FOR_BY_NAME)
    if is_asked_for and context.source.is_mod(instance.file):
        name, asked = instance.name or "", context.once(_names_asked_for, instance.tag)
        # A file that is named `subtmessages` has the tag put in front of that.
        meant = asked.get(name.lower()) or asked.get(name[4:].lower())
        if meant and name not in meant:
            problem = (
                f"the game asks for {meant[-1]} in just that letter case, and never reads this"
            )
            yield context.finding(problem, "rename it")


def _names_asked_for(source: OniSource, tag: str) -> dict[str, list[str]]:
    """Return the names of a tag that the game has or asks for, by their lower-case forms."""
    names = set(templates.TEMPLATES[tag].FIXED_NAMES)
    with recording():  # only the game's files matter, and no verdict outlasts a change of those
        if game := source.without_mod:
            names.update(each.name or "" for each in game.in_use(tag))
    found: dict[str, list[str]] = {}
    for name in sorted(names):
        found.setdefault(name.lower(), []).append(name)
    return found


@check(NEVER_READ)
def table_is_one_of_the_two(instance: Instance, context: OniContext) -> Iterator[Finding]:
    """Leave a mod's table whose name misses only by letter case to `wrong-case`."""
    file = instance.file
    if is_unread_table(instance) and not (
        context.source.is_mod(file) and is_table_name(file.entry.name)
    ):
        yield context.finding(Misplacement.NOT_A_TABLE, "rename or remove it")


@check(NEVER_READ)
def file_is_not_named_as_a_copy(instance: Instance, context: OniContext) -> Iterator[Finding]:
    is_asked_for = instance.tag in templates.tags_with(Trait.ASKED_FOR_BY_NAME)
    if not is_asked_for or instance.file.KIND is FileKind.LEVEL or is_unread_table(instance):
        return
    if copy := _NAMED_AS_A_COPY.fullmatch(instance.name or ""):
        problem = f"the file's name is the instance's, so it does not replace {copy[1]}"
        yield context.finding(problem, "rename or remove it")


@check(NEVER_READ)
def number_is_free(new: Replacement, context: OniContext) -> Iterator[Finding]:
    instance = new.instance
    if instance.tag not in templates.tags_with(Trait.NUMBERED) or not (
        own := templates.read(instance)
    ):
        return
    level, number = instance.file.level, own.number_asked_for
    for other in takewhile(lambda each: each != instance, context.source.in_use(instance.tag)):
        is_loaded_too = level is None or other.file.level in (None, 0, level)
        if is_loaded_too and other.read(type(own)).number_asked_for == number:
            first = f"the game takes the first {instance.tag} numbered {number}"
            advice = f"name this one {other.name} to replace it, or give it another number"
            yield context.finding(f"{first}, which is {other.address}", advice)
            return
