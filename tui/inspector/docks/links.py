"""What uses an instance or asks for it, and what it links to."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from oni.container.instance import Instance
from oni.errors import NotFoundError, OniError
from oni.query.locate import Target, target_at
from oni.query.references.index import is_always_shown
from oni.query.usage import Uses, links_of, owner_of
from oni.source.layers import OtherFile
from oni.texts import OniText
from tui.drawing.rows import Row, muted, row
from tui.inspector.docks.base import Listing
from tui.inspector.model.caching import keep_last
from tui.inspector.model.jobs import Job
from tui.inspector.model.session import Session
from tui.inspector.model.state import Selection


class Neighbour(NamedTuple):
    """Something that is linked with the selection, and how."""

    relation: str
    address: str | None
    note: str


class Links(Listing[Neighbour]):
    """The neighbours of what is `selected`, whose bytes are in the instance at `address`."""

    nothing = "nothing that oniscope reads uses it, and it links to nothing"

    def __init__(self, session: Session, selected: str, address: str) -> None:
        super().__init__(session)
        self.address, self._selected = address, selected or address
        text = target_at(session.source, self._selected).text
        has_key = isinstance(text, OniText) and text.key is not None
        self.set_title(f"Links of {self._selected if has_key else address}")
        if has_key:
            self.nothing = "nothing that oniscope reads asks for this key"

    def job(self) -> Job[Uses]:
        return self.session.results.uses(self.side)

    def items(self) -> Sequence[Neighbour]:
        return self._neighbours(job) if (job := self.job()).future.done() else []

    @keep_last
    def _neighbours(self, job: Job[Uses]) -> list[Neighbour]:
        uses = job.future.result()
        whole = target_at(self.session.sources[self.side], self.address)
        if (instance := whole.instance) is None:
            return list(self._asked_for(whole))
        owner = owner_of(instance)
        found = list(self._askers(target_at(self.session.sources[self.side], self._selected)))
        found += [Neighbour("part of", owner.address, owner.tag)] if owner != instance else []
        for link in uses.get(instance, []):
            user = link.source
            within = "" if user.name else f" in {owner_of(user).address}"
            found.append(Neighbour("used by", user.address, f"{user.tag}.{link.field}{within}"))
        for link in links_of(instance):
            field = link.field
            try:
                link.template()
                target = link.target()
                note = f"{field}: {target.tag if target else f'{link.name} is in no file'}"
                found.append(Neighbour("links to", target.address if target else None, note))
            except OniError as error:
                found.append(Neighbour("links to", None, f"{field}: {error.problem}"))
        return found

    def _askers(self, selected: Target) -> Iterator[Neighbour]:
        if isinstance(selected.owner, Instance):
            owner = owner_of(selected.owner)
            address = selected.address if owner == selected.owner else ""
            for ask in self.session.results.references(self.side).of(owner, address):
                note = ask.what if ask.referrer else f"{ask.where}: {ask.what}"
                yield Neighbour("asked for by", ask.address, note)
            if is_always_shown(owner):
                yield Neighbour("asked for by", None, "the executable")

    def _asked_for(self, file: Target) -> Iterator[Neighbour]:
        source = self.session.sources[self.side].require_oni()
        script = (
            source.scripts.by_file.get(file.owner) if isinstance(file.owner, OtherFile) else None
        )
        if script is None:
            raise NotFoundError("only Oni's instances and scripts have links")
        for ask in self.session.results.references(self.side).in_script(script):
            found = self.session.results.references(self.side).resolver.find(
                ask.reference, ask.level
            )
            address = found[0].address if found else None
            yield Neighbour("asks for", address, f"line {ask.line}: {ask.what}")

    def cells(self, item: Neighbour) -> list[Row]:
        return [row(item.relation), row((item.address or "-", "accent")), row(muted(item.note))]

    def target(self, item: Neighbour) -> Selection | None:
        return self.at(item.address)
