"""Docks with a text box: search, and which line a name gets."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.timer import Timer
from textual.widget import Widget
from textual.widgets import Input

from oni.errors import OniError
from oni.query.search import Hit, SearchIndex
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


class Typed(Listing[T]):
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


class Search(Typed[Callable[[], Hit]]):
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


class Lookup(Typed[tuple[str, Answer]]):
    hint = "a sound such as c01_01_01, or a message"
    detail_rows = 4
    _answers: tuple[object, Sequence[tuple[str, Answer]]] = None, ()

    def on_mount(self) -> None:
        self.set_title("Which line does a name get?")

    def restart(self) -> None:
        super().restart()
        with suppress(OniError):
            answered = (index for index, (_, answer) in enumerate(self.items()) if answer.entry)
            self.list.index = next(answered, 0)

    def items(self) -> Sequence[tuple[str, Answer]]:
        session, typed = self.session, self.input.value
        if self._answers[0] != (asked := (session.source, session.release, typed)):
            name, rejected = session.encoding.type(typed)
            self.nothing = session.encoding.lacks(typed[rejected[0]]) if rejected else ""
            kinds = {"as a sound": True, "as a message": False} if typed and not rejected else {}
            answers = [(x, look_up(session.oni, name, sound=sound)) for x, sound in kinds.items()]
            self._answers = asked, answers
        return self._answers[1]

    def cells(self, item: tuple[str, Answer]) -> list[Row]:
        kind, answer = item
        return [row(kind), row((answer.address, "accent") if answer.entry else muted("no line"))]

    def details(self, item: tuple[str, Answer], width: int) -> list[Row]:
        answer, session = item[1], self.session
        if answer.entry is None:
            return wrap_all([row(answer.why)], width)
        show = session.encoding.show
        rows = [coloured(answer.entry.text[:200], session.release, session.oni.colours)]
        rows.append(row((show(answer.entry.key), "title"), f" is {answer.why}."))
        if later := ", ".join(show(entry.key) for entry in answer.passed_over[:20]):
            rows.append(row((f"! these match too, but come later: {later}", "warning")))
        return wrap_all(rows, width)

    def target(self, item: tuple[str, Answer]) -> Selection | None:
        return self.at(item[1].address if item[1].entry else None)
