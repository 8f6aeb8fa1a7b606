"""What uses an instance or asks for it, and what an instance or a script leads to."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from oni.container.instance import Instance
from oni.errors import NotFoundError, OniError
from oni.query.askers import ReferenceIndex, is_always_shown
from oni.query.locate import Target
from oni.query.usage import Uses, links_of, owner_of
from oni.source.layers import OtherFile


class Relation(StrEnum):
    """How something is linked with a neighbour."""

    ASKED_FOR_BY = "asked for by"
    PART_OF = "part of"
    USED_BY = "used by"
    LINKS_TO = "links to"
    ASKS_FOR = "asks for"


class Neighbour(NamedTuple):
    """Something that is linked with an instance, a text or a script, and how."""

    relation: Relation
    address: str | None  # None for the executable, and for what no file holds
    note: str


def neighbours(
    selected: Target, holder: Target, uses: Uses, references: ReferenceIndex
) -> list[Neighbour]:
    """Return the neighbours of what is `selected`, whose bytes are in `holder`."""
    if (instance := holder.instance) is None:
        return list(_asked_for(holder, references))
    return [*_askers(selected, references), *_users(instance, uses), *_linked(instance)]


def _askers(selected: Target, references: ReferenceIndex) -> Iterator[Neighbour]:
    if not isinstance(selected.owner, Instance):
        return
    owner = owner_of(selected.owner)
    for site in references.of(owner, selected.address if owner == selected.owner else ""):
        note = site.what if site.referrer else f"{site.where}: {site.what}"
        yield Neighbour(Relation.ASKED_FOR_BY, site.address, note)
    if is_always_shown(owner):
        yield Neighbour(Relation.ASKED_FOR_BY, None, "the executable")


def _users(instance: Instance, uses: Uses) -> Iterator[Neighbour]:
    if (owner := owner_of(instance)) != instance:
        yield Neighbour(Relation.PART_OF, owner.address, owner.tag)
    for link in uses.get(instance, []):
        user = link.source
        within = "" if user.name else f" in {owner_of(user).address}"
        yield Neighbour(Relation.USED_BY, user.address, f"{user.tag}.{link.field}{within}")


def _linked(instance: Instance) -> Iterator[Neighbour]:
    for link in links_of(instance):
        try:
            link.template()  # which raises if the link leads to the wrong tag
            target = link.target()
            address = target.address if target else None
            note = target.tag if target else f"{link.name} is in no file"
        except OniError as error:
            address, note = None, error.problem
        yield Neighbour(Relation.LINKS_TO, address, f"{link.field}: {note}")


def _asked_for(file: Target, references: ReferenceIndex) -> Iterator[Neighbour]:
    scripts = references.source.scripts.by_file
    if not (isinstance(file.owner, OtherFile) and (script := scripts.get(file.owner))):
        raise NotFoundError("only Oni's instances and scripts have links")
    for site in references.in_script(script):
        found = references.resolver.find(site.reference, site.level)
        address = found[0].address if found else None
        yield Neighbour(Relation.ASKS_FOR, address, f"line {site.line}: {site.what}")
