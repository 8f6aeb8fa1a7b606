"""Docks with a text box: search, and which line a name gets."""

from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple, TypeVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widget import Widget

from oni.base.address import readable
from oni.encoding.releases import Release
from oni.query.askers import ReferenceIndex, ReferenceSite
from oni.query.search import Hit, SearchIndex
from oni.source.oni import OniSource
from oni.texts.lookup import Answer, look_up
from tui.drawing.rows import Row, muted, row, wrap_all
from tui.drawing.text import coloured
from tui.inspector.docks.base import Listing
from tui.inspector.keys import Key
from tui.inspector.model.caching import keep_last
from tui.inspector.model.jobs import Job
from tui.inspector.model.outline import Trail
from tui.inspector.model.session import Session
from tui.inspector.model.state import Selection
from tui.inspector.widgets.line_input import LineInput

T = TypeVar("T")
_PAGE = 500  # hits; more are found as the cursor nears the end


class TypedListing(Listing[T]):
    """A list under a text box, which starts from its top whenever the text changes."""

    hint = ""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.input = LineInput(hint=self.hint)
        self.list.can_focus = False
        self._listed_for = ""

    def compose(self) -> ComposeResult:
        yield self.input
        yield from super().compose()

    @property
    def default_focus(self) -> Widget:
        return self.input

    def follow_state(self) -> None:
        if self._listed_for != self.input.value:
            self._listed_for = self.input.value
            self.list.rewind()


class Search(TypedListing[Callable[[], Hit]]):
    """The names, keys and texts that match. Each hit is worked out only when it is seen."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Key("tab", "hold", "only here", tooltip="search only what was selected, or everything")
    ]
    hint = "names, keys and text, in any case"

    def __init__(self, session: Session, selected: Trail) -> None:
        super().__init__(session)
        self._selected, self._is_held = selected, False
        self._most = _PAGE

    def action_hold(self) -> None:
        self._is_held ^= True
        self.list.rewind()

    def moved(self) -> None:
        if self.list.index >= self._most - self.list.room.height:
            self._most += _PAGE

    def job(self) -> Job[SearchIndex]:
        return self.session.results.search_index(self.side, self._selected if self._is_held else ())

    def items(self) -> Sequence[Callable[[], Hit]]:
        return self._hits(self.job().result, self.input.value, self._most)

    @keep_last
    def _hits(self, index: SearchIndex | None, query: str, most: int) -> list[Callable[[], Hit]]:
        return list(index.search(query, most)) if index else []

    def heading(self, width: int) -> list[Row]:
        count, node = len(self.items()), self.session.node(self._selected)
        self.nothing = "no match" if self.input.value else ""
        place = node.name(self.session.encoding.show) if node and self._is_held else None
        self.set_title(f"Search in {place}" if place else "Search")
        more = ", and more below" if count == self._most else ""
        return [row(muted(f"{count:,} found{more}"))] if count else []

    def cells(self, item: Callable[[], Hit]) -> list[Row]:
        (address, words), query = item(), self.input.value.lower()
        if (start := words.lower().find(query)) > 30:
            words = "…" + words[start - 20 :]
        return [_lit(readable(address), query, "accent"), _lit(words[:200], query, "")]

    def target(self, item: Callable[[], Hit]) -> Selection | None:
        return self.at(item().address)

    def copies(self) -> dict[str, str]:
        hit = self.selected() if self.selected else None
        return {"address": hit.address, "text": hit.words} if hit else {}


def _lit(text: str, query: str, ink: str) -> Row:
    if (start := text.lower().find(query)) < 0:
        return [(text, ink)]
    end = start + len(query)
    return [(text[:start], ink), (text[start:end], "key"), (text[end:], ink)]


class Reading(NamedTuple):
    """A name, taken for a sound's or for a message's."""

    is_sound: bool
    answer: Answer
    asks: list[ReferenceSite]


class Lookup(TypedListing[Reading]):
    """The subtitle and the message that the game finds for a name."""

    hint = "a sound such as c01_01_01, or a message"
    detail_rows = 4

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.set_title("Which line does a name get?")

    def job(self) -> Job[ReferenceIndex | None]:
        return self.session.results.reference_index(self.side)

    def items(self) -> Sequence[Reading]:
        source = self.session.sources[self.side].require_oni()
        return self._readings(source, self.job().result, self.session.release, self.input.value)

    @keep_last
    def _readings(
        self, source: OniSource, askers: ReferenceIndex | None, release: Release, typed: str
    ) -> list[Reading]:
        """Return the likelier first: one that has a line, is asked for, or has a sound's digits."""
        name, rejected = release.encoding.type(typed)
        self.nothing = release.encoding.lacks(typed[rejected[0]]) if rejected else ""
        has_digits = any(map(str.isdigit, typed[:2]))
        kinds = (has_digits, not has_digits) if typed and not rejected else ()
        readings = [_reading(source, askers, name, sound=sound) for sound in kinds]
        return sorted(readings, key=lambda each: (each.answer.entry is None, not each.asks))

    def cells(self, item: Reading) -> list[Row]:
        line = (item.answer.address, "accent") if item.answer.entry else muted("no line")
        return [row("as a sound" if item.is_sound else "as a message"), row(line)]

    def details(self, item: Reading, width: int) -> list[Row]:
        answer, session = item.answer, self.session
        places = ", ".join(dict.fromkeys(ask.where for ask in item.asks[:20]))
        asked = [row(muted("asked for by "), (places, "accent"))] if places else []
        if answer.entry is None:
            return wrap_all([row(answer.why), *asked], width)
        show = session.encoding.show
        rows = [coloured(answer.entry.text[:200], session.release, session.oni.colours)]
        rows.append(row((show(answer.entry.key), "title"), f" is {answer.why}."))
        if later := ", ".join(show(entry.key) for entry in answer.passed_over[:20]):
            rows.append(row((f"! these match too, but come later: {later}", "warning")))
        return wrap_all([*rows, *asked], width)

    def target(self, item: Reading) -> Selection | None:
        """Return its line, or else what asks for it in vain."""
        asker = next(filter(None, (ask.address for ask in item.asks)), None)
        return self.at(item.answer.address if item.answer.entry else asker)


def _reading(
    source: OniSource, askers: ReferenceIndex | None, name: bytes, *, sound: bool
) -> Reading:
    answer = look_up(source, name, sound=sound)
    if askers and answer.entry:
        return Reading(sound, answer, askers.of(source.locate(answer.address)[0], answer.address))
    return Reading(sound, answer, askers.of_name(name, sound=sound) if askers else [])
