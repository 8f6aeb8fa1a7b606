"""What uses an instance or asks for it, and what it links to."""

from collections.abc import Sequence

from oni.query.locate import target_at
from oni.query.neighbours import Neighbour, neighbours
from oni.query.usage import Uses
from oni.texts import OniText
from tui.drawing.rows import Row, muted, row
from tui.inspector.docks.base import Listing
from tui.inspector.model.caching import keep_last
from tui.inspector.model.jobs import Job
from tui.inspector.model.session import Session
from tui.inspector.model.state import Selection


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
        source = self.session.sources[self.side]
        selected, holder = target_at(source, self._selected), target_at(source, self.address)
        references = self.session.results.references(self.side)
        return neighbours(selected, holder, job.future.result(), references)

    def cells(self, item: Neighbour) -> list[Row]:
        return [row(item.relation), row((item.address or "-", "accent")), row(muted(item.note))]

    def target(self, item: Neighbour) -> Selection | None:
        return self.at(item.address)
