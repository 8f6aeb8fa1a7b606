"""What uses an instance, and what it links to."""

from collections.abc import Sequence
from typing import NamedTuple

from oni.errors import NotFoundError, OniError
from oni.query.locate import target_at
from oni.query.usage import Uses, links_of, owner_of
from tui.drawing.rows import Row, muted, row
from tui.inspector.docks.base import Listing
from tui.inspector.model.jobs import Job
from tui.inspector.model.session import Selection, Session


class Neighbour(NamedTuple):
    relation: str
    address: str | None
    note: str


class Links(Listing[Neighbour]):
    nothing = "nothing that oniscope reads uses it, and it links to nothing"

    def __init__(self, session: Session, address: str) -> None:
        super().__init__(session)
        self.address = address
        self._found: tuple[Uses | None, list[Neighbour]] = None, []
        self.set_title(f"Links of {address}")

    def job(self) -> Job[Uses]:
        return self.session.uses(self.side)

    def items(self) -> Sequence[Neighbour]:
        uses = self.job().result
        if uses is not self._found[0]:
            self._found = uses, [] if uses is None else self._neighbours(uses)
        return self._found[1]

    def _neighbours(self, uses: Uses) -> list[Neighbour]:
        instance = target_at(self.session.sources[self.side], self.address).instance
        if instance is None:
            raise NotFoundError("only Oni's instances have links")
        owner = owner_of(instance)
        found = [Neighbour("part of", owner.address, owner.tag)] if owner != instance else []
        for user, field in uses.get(instance, []):
            within = "" if user.name else f" in {owner_of(user).address}"
            found.append(Neighbour("used by", user.address, f"{user.tag}.{field}{within}"))
        for field, link in links_of(instance):
            try:
                link.template()
                target = link.target()
                note = f"{field}: {target.tag if target else f'{link.name} is in no file'}"
                found.append(Neighbour("links to", target.address if target else None, note))
            except OniError as error:
                found.append(Neighbour("links to", None, f"{field}: {error.problem}"))
        return found

    def cells(self, item: Neighbour) -> list[Row]:
        return [row(item.relation), row((item.address or "-", "accent")), row(muted(item.note))]

    def target(self, item: Neighbour) -> Selection | None:
        return self.at(item.address)
