"""The keys that work now, what the marks mean, and what is open."""

from collections.abc import Iterable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import ModalScreen

from oni.errors import OniError
from tui.drawing.rows import Row, muted, row, wrap_all
from tui.inspector.internals import PacedScreen
from tui.inspector.keys import Bound, Key, shown
from tui.inspector.model.session import Session
from tui.inspector.widgets.rows import Rows
from tui.remedies import with_flags

_COLUMN = 16
_MARKS = {
    "✗  !  ?": "errors or what is unreadable; warnings; what could not be checked",
    "●  ○": "the copy that the game uses; one that is hidden or skipped",
    "▯": "in text, a character that draws nothing; in a font, a mere copy of its box",
    "×": "a row of glyphs that the game cannot reach",
    "▁  └─9─┘": "a glyph's baseline; from its origin to its advance",
    "\\xNN": "a byte that is not printable text; type it to get that byte",
}
_ONI_MARKS = {
    "·": "at a line's end, the space that it broke after, which counts in its width",
    "→": "a placeholder: a name with no data",
}


class Help(PacedScreen, ModalScreen[None], inherit_bindings=False):
    """The help, for the keys of some titled sections."""

    BINDINGS: ClassVar[list[BindingType]] = [Key("escape,q,question_mark,f1", "dismiss")]

    def __init__(self, session: Session, sections: dict[str, list[Bound]], *, typing: bool) -> None:
        super().__init__()
        moving = "Arrows or h j k l move; so do PgUp, PgDn, Home, End and the mouse."
        rows = [row(muted("In a text box every letter types." if typing else moving))]
        look = session.look
        rows.append(
            row(muted(f"Pictures are drawn in {look.mode}. Found: {look.terminal.summary}."))
        )
        for title, bindings in sections.items():
            rows += _section(title, _keys(bindings))
        rows += _section("Marks", _MARKS | (_ONI_MARKS if session.source.oni else {}))
        rows += _section("Open now", _about(session))
        self._pane = Rows(session.look, lambda width, _: wrap_all(rows, width, _COLUMN + 2), "Help")
        self._pane.can_focus, self._pane.border_subtitle = True, "↑↓ scroll  q Esc close"

    def compose(self) -> ComposeResult:
        yield self._pane

    def on_mount(self) -> None:
        self.set_focus(self._pane)


def _keys(bindings: Iterable[Bound]) -> dict[str, str]:
    by_help: dict[str, list[str]] = {}
    for _, binding in bindings:
        if binding.tooltip:
            by_help.setdefault(binding.tooltip, []).append(shown(binding.key))
    return {" ".join(keys): words for words, keys in by_help.items()}


def _section(title: str, entries: dict[str, str]) -> list[Row]:
    rows = [row((f"  {name}".ljust(_COLUMN + 2), "key"), words) for name, words in entries.items()]
    return [[], row((title, "title")), *rows] if rows else []


def _about(session: Session) -> dict[str, str]:
    demo = "the demo: a made-up game with no game assets, and a few problems on purpose"
    facts = {"source": demo if session.is_demo else str(session.source.path)}
    if file := session.source.settings.file:
        facts["settings"] = f"from {file}"
    if oni := session.source.oni:
        if (lender := oni.level_0) and lender not in oni.levels:
            facts["game"] = str(lender.path.parent)
        if oni.has_platforms:
            facts["platform"] = oni.stack.platform
        try:
            family = oni.default_family()
            facts["font"] = family.address if family else "none; o lends a game"
        except OniError as error:
            facts["font"] = str(error)
        facts["release"] = f"{session.release.name}: {session.release.encoding.title}"
        facts["colours"] = oni.colours.origin
    if ta := session.source.ta:
        facts["language"] = ta.options.language or "every one's texts, and English copies of files"
        facts[".gp3"] = with_flags(ta.over_game.gp3_guess or ta.over_game.gp3)
        facts["code page"] = f"{session.code_page.title}, a guess: a font does not record its own"
    return facts
