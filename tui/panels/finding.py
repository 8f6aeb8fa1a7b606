"""Search, the lookup box, and an instance's links."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from oni.errors import NotFoundError, OniError
from oni.query.locate import target_at
from oni.query.search import Hit, SearchIndex
from oni.query.usage import Uses, links_of, owner_of
from oni.texts.lookup import Answer, look_up
from tui.drawing.rows import Row, fit, muted, row, wrap_all
from tui.drawing.text import coloured
from tui.jobs import Job
from tui.panels.listing import Listing
from tui.views.base import Host
from tui.widgets.editor import Editor

_MOST_HITS = 500


class SearchPanel(Listing[Callable[[], Hit]]):
    title = "Search"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.editor = self._query = Editor(changed=self.restart)
        self._found: tuple[object, Sequence[Callable[[], Hit]]] = None, []

    def job(self) -> Job[SearchIndex]:
        return self.session.search_index()

    def items(self) -> Sequence[Callable[[], Hit]]:
        index, query = self.job().result, self._query.text
        if self._found[0] != (index, query):
            self._found = (index, query), index.search(query, _MOST_HITS) if index else []
        return self._found[1]

    def heading(self, width: int) -> list[Row]:
        count = len(self.items())
        self.nothing = "no match" if self._query.text else ""
        self.title = f"Search · {count}{'+' * (count == _MOST_HITS)} found" if count else "Search"
        return self._query.draw("/ ", width, hint="names, keys and text, in any case")

    def item_row(self, item: Callable[[], Hit], width: int) -> Row:
        address, words = item()
        column, query = max(len(address), min(40, width * 2 // 5)), self._query.text.lower()
        start = words.lower().find(query)
        if start > (width - column) // 2:
            words = "…" + words[start - 10 :]
        return [*fit(_lit(address, query, "accent"), column), ("  ", ""), *_lit(words, query, "")]

    def choose(self, item: Callable[[], Hit]) -> None:
        self.host.go(item().address)

    def copies(self) -> dict[str, str]:
        hit = self.selected() if self.selected else None
        return {"address": hit.address, "text": hit.words} if hit else {}


def _lit(text: str, query: str, ink: str) -> Row:
    start = text.lower().find(query)
    end = start + len(query)
    return (
        [(text, ink)]
        if start < 0
        else [(text[:start], ink), (text[start:end], "key"), (text[end:], ink)]
    )


class LookupPanel(Listing[tuple[str, Answer]]):
    title = "Which line does a name get?"
    detail_rows = 8

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.editor = self._name = Editor(changed=self._prefer_an_answer)

    def _prefer_an_answer(self) -> None:
        answered = (index for index, (_, answer) in enumerate(self.items()) if answer.entry)
        self.cursor.index = next(answered, 0)

    def items(self) -> Sequence[tuple[str, Answer]]:
        name, rejected = self.session.encoding.type(self._name.text)
        if rejected:
            self.nothing = self.session.encoding.lacks(self._name.text[rejected[0]])
            return []
        kinds = {"as a sound": True, "as a message": False}
        return [
            (kind, look_up(self.session.oni, name, sound=sound)) for kind, sound in kinds.items()
        ]

    def heading(self, width: int) -> list[Row]:
        return self._name.draw("name: ", width, hint="a sound such as c01_01_01, or a message")

    def item_row(self, item: tuple[str, Answer], width: int) -> Row:
        kind, answer = item
        return row(kind.ljust(14), (answer.address, "accent") if answer.entry else muted("no line"))

    def details(self, item: tuple[str, Answer], width: int, height: int) -> list[Row]:
        answer, session = item[1], self.session
        if answer.entry is None:
            return wrap_all([row(answer.why)], width)
        show = session.encoding.show
        rows = [coloured(answer.entry.text, session.release, session.oni.colours), []]
        rows.append(row((show(answer.entry.key), "title"), f" is {answer.why}."))
        if later := ", ".join(show(entry.key) for entry in answer.passed_over[:20]):
            rows.append(row((f"! these match too, but come later: {later}", "warning")))
        return wrap_all(rows, width)

    def choose(self, item: tuple[str, Answer]) -> None:
        if item[1].entry:
            self.host.go(item[1].address)


class Neighbour(NamedTuple):
    relation: str
    address: str | None
    note: str


class LinksPanel(Listing[Neighbour]):
    nothing = "no tag that oniscope reads links to it, and it links to nothing"

    def __init__(self, host: Host, address: str) -> None:
        super().__init__(host)
        self.address, self.title = address, f"Links of {address}"
        self._found: tuple[Uses | None, list[Neighbour]] = None, []

    def job(self) -> Job[Uses]:
        return self.session.uses()

    def items(self) -> Sequence[Neighbour]:
        uses = self.job().result
        if uses is not self._found[0]:
            self._found = uses, [] if uses is None else self._neighbours(uses)
        return self._found[1]

    def _neighbours(self, uses: Uses) -> list[Neighbour]:
        instance = target_at(self.session.oni, self.address).instance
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

    def item_row(self, item: Neighbour, width: int) -> Row:
        return row(
            item.relation.ljust(10),
            ((item.address or "-").ljust(28), "accent"),
            muted(f"  {item.note}"),
        )

    def choose(self, item: Neighbour) -> None:
        if item.address:
            self.host.go(item.address)
