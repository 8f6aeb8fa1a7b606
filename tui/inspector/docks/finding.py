"""Docks with a text box: search, and which line a name gets."""

from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple, TypeVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.timer import Timer
from textual.widget import Widget
from textual.widgets import Input

from oni.query.references.index import ReferenceIndex, ReferenceSite
from oni.query.search import Hit, SearchIndex
from oni.source.oni import OniSource
from oni.texts.lookup import Answer, look_up
from tui.drawing.rows import Row, muted, row, wrap_all
from tui.drawing.text import coloured
from tui.inspector.docks.base import Listing
from tui.inspector.keys import Key
from tui.inspector.model.jobs import Job
from tui.inspector.model.outline import Trail
from tui.inspector.model.session import Selection, Session
from tui.inspector.widgets.line_input import LineInput

T = TypeVar("T")
_PAGE = 500  # hits; more are found as the cursor nears the end
_TYPING_PAUSE = 0.25


class TypedListing(Listing[T]):
    hint = ""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.input = LineInput(hint=self.hint)
        self.list.can_focus = False
        self._pause: Timer | None = None

    def compose(self) -> ComposeResult:
        yield self.input
        yield from super().compose()

    @property
    def lead(self) -> Widget:
        return self.input

    def on_input_changed(self, event: Input.Changed) -> None:
        """The preview waits for a pause, so that typing repaints only the list."""
        if self._pause:
            self._pause.stop()
        self._pause = self.set_timer(_TYPING_PAUSE, self._end_pause)
        self.restart()

    def _end_pause(self) -> None:
        self._pause = None
        self.preview()

    def preview(self) -> None:
        if self._pause is None:
            super().preview()


class Search(TypedListing[Callable[[], Hit]]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Key("tab", "hold", "only here", tooltip="search only what was selected, or everything")
    ]
    hint = "names, keys and text, in any case"

    def __init__(self, session: Session, selected: Trail) -> None:
        super().__init__(session)
        self._selected, self._is_held = selected, False
        self._most = _PAGE
        self._found: tuple[object, Sequence[Callable[[], Hit]]] = None, []

    def action_hold(self) -> None:
        self._is_held ^= True
        self.restart()

    def restart(self) -> None:
        self._most = _PAGE
        super().restart()

    def on_picker_moved(self) -> None:
        if self.list.index >= self._most - self.list.room.height:
            self._most += _PAGE

    def job(self) -> Job[SearchIndex]:
        return self.session.search_index(self.side, self._selected if self._is_held else ())

    def items(self) -> Sequence[Callable[[], Hit]]:
        asked = index, query, most = self.job().result, self.input.value, self._most
        if self._found[0] != asked:
            self._found = asked, index.search(query, most) if index else []
        return self._found[1]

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
        return [_lit(address, query, "accent"), _lit(words[:200], query, "")]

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
    hint = "a sound such as c01_01_01, or a message"
    detail_rows = 4
    _readings: tuple[object, Sequence[Reading]] = None, ()

    def on_mount(self) -> None:
        self.set_title("Which line does a name get?")

    def items(self) -> Sequence[Reading]:
        """The likelier first: one that has a line, is asked for, or has a sound's digits."""
        session, typed = self.session, self.input.value
        askers = session.reference_index(session.side).result
        if self._readings[0] != (asked := (session.source, session.release, typed, askers)):
            name, rejected = session.encoding.type(typed)
            self.nothing = session.encoding.lacks(typed[rejected[0]]) if rejected else ""
            has_digits = any(map(str.isdigit, typed[:2]))
            kinds = (has_digits, not has_digits) if typed and not rejected else ()
            readings = [_reading(session.oni, askers, name, sound=sound) for sound in kinds]
            readings.sort(key=lambda each: (each.answer.entry is None, not each.asks))
            self._readings = asked, readings
        return self._readings[1]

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
        """Its line, or else what asks for it in vain."""
        asker = next(filter(None, (ask.address for ask in item.asks)), None)
        return self.at(item.answer.address if item.answer.entry else asker)


def _reading(
    source: OniSource, askers: ReferenceIndex | None, name: bytes, *, sound: bool
) -> Reading:
    answer = look_up(source, name, sound=sound)
    if askers and answer.entry:
        return Reading(sound, answer, askers.of(source.locate(answer.address)[0], answer.address))
    return Reading(sound, answer, askers.of_name(name, sound=sound) if askers else [])
