"""A TSFL: the string that breaks lines, and the four that have no known reader."""

from textual.app import ComposeResult

from oni.encoding.code_pages import Encoding
from oni.query.locate import Target
from oni.templates.fonts import Language
from tui.drawing.rows import Row, labelled, muted, row, wrap
from tui.inspector.model.session import Session
from tui.inspector.views.base import InstanceView
from tui.inspector.widgets.rows import Rows

_GUESSES = {
    "ellipsis": "ellipsis?",
    "break_after": "break after?",
    "no_line_end": "not at end?",
    "no_line_start": "not at start?",
}
_UNREAD = "The other four have no known reader, and their names are guesses:"
_COLUMN = 19


class LanguageView(InstanceView):
    """A TSFL's five strings, with what is known of each."""

    SHOWS = (Language,)
    _language: Language

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._pane = Rows(session.look, self._rows, "Language")
        self._pane.can_focus = True

    def compose(self) -> ComposeResult:
        yield self._pane

    def show(self, subject: Target) -> None:
        super().show(subject)
        self._language = self.instance.read(Language)

    def _rows(self, width: int, height: int) -> list[Row]:
        return language_rows(self._language, self.session.encoding, width)


def language_rows(language: Language, encoding: Encoding, width: int) -> list[Row]:
    """Return the string that breaks lines, and under it the other four."""

    def shown(value: bytes, ink: str) -> Row:
        return row((f'"{encoding.show(value)}"  ', ink), muted(value.hex(" ")))

    breaking = shown(language.breaking, "title") if language.breaking else row("no character")
    rows = wrap([("Lines break after".ljust(_COLUMN), "title"), *breaking], width, _COLUMN)
    rows += wrap(row(muted(_UNREAD)), width)
    for field, guess in _GUESSES.items():
        rows += labelled(f"  {guess}", shown(getattr(language, field), "muted"), width, _COLUMN)
    return rows
