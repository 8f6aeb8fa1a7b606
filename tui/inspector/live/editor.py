"""Textual's TextArea, for one text of the game's."""

import re
from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual.binding import BindingType
from textual.widgets import TextArea

from oni.drafts.characters import tidied
from oni.encoding.code_pages import printable
from oni.export.po_editing import OpenEntry
from oni.translation.breaks import NEW_PAGE, NEW_STRING, breaks_in
from tui.drawing.inks import style_of
from tui.drawing.rows import Row, muted, row
from tui.inspector.keys import Key
from tui.inspector.live.typesetter import Typesetter
from tui.inspector.model.session import Session
from tui.inspector.widgets.line_input import TextBox, harmless

MOST_CHARACTERS = 4096  # ten times what a page's string holds
_PAGE_MARK = "\u240c"  # the picture of a form feed
_OTHER_LINE_END = re.compile("[\x85\u2028\u2029]")


def with_marks(text: str) -> str:
    """Return a text as the editor holds it, which would take a form feed for a line end."""
    return text.replace(NEW_PAGE, _PAGE_MARK)


class Editor(TextBox, TextArea):
    """A text box that shows colour codes, and marks any character that has no byte."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Key("ctrl+u", "clear", tooltip="clear the text"),
        Key("ctrl+z", "undo", tooltip="undo, which brings back what was cleared or replaced"),
        Key("home", "move_to_end(False)"),
        Key("end", "move_to_end(True)"),
        Key(
            "enter",
            "new_string",
            tooltip="in a translation of a page, start a new line",
            priority=True,
        ),
        Key("ctrl+l", "new_page", tooltip="in a translation of a console, start a new page"),
    ]

    def __init__(
        self,
        session: Session,
        typesetter: Callable[[], Typesetter],
        entry: Callable[[], OpenEntry | None],
    ) -> None:
        hint = "type here; \\xNN is a raw byte"
        super().__init__(compact=True, highlight_cursor_line=False, placeholder=hint)
        self.cursor_blink = False
        self._session, self._typesetter, self._entry = session, typesetter, entry

    @property
    def meant(self) -> str:
        """Its text as a PO has it."""
        return self._without_marks(self.text)

    @property
    def before_cursor(self) -> str:
        return self._without_marks(self.get_text_range((0, 0), self.cursor_location))

    def _without_marks(self, text: str) -> str:
        return text.replace(_PAGE_MARK, NEW_PAGE) if self._entry() else text

    @property
    def _breaks(self) -> str:
        entry = self._entry()
        return breaks_in(entry.original) if entry else ""

    def legend(self) -> list[Row]:
        """Return a note on the keys that break the text, if any does."""
        keys = {NEW_STRING: "Enter new line", NEW_PAGE: "ctrl+l new page"}
        return [row(muted(", ".join(map(keys.__getitem__, self._breaks))))] if self._breaks else []

    def put(self, text: str) -> None:
        """Replace the whole text, as one step that can be undone."""
        self.history.checkpoint()
        self.replace(text, (0, 0), self.document.end, maintain_selection_offset=False)
        self.history.checkpoint()

    def action_clear(self) -> None:
        self.put("")

    def action_move_to_end(self, is_far: bool) -> None:
        """Go to an end of the whole text, since Up and Down do not move between its rows."""
        self.move_cursor(self.document.end if is_far else (0, 0))

    def action_new_string(self) -> None:
        self._type_break(NEW_STRING, "a new line works only on a page, such as a console's")

    def action_new_page(self) -> None:
        self._type_break(NEW_PAGE, "only a console can be given a new page")

    def _type_break(self, character: str, why_not: str) -> None:
        if character in self._breaks:
            self.take_text(character, is_key=True)
        elif self._entry():
            self._session.notify(why_not)

    def take_text(self, text: str, *, is_key: bool = False) -> None:
        """Put a text at the cursor. A line end that is no break here becomes its byte."""
        room = max(0, MOST_CHARACTERS - len(self.text) + len(self.selected_text))
        if len(text) > room:
            self._session.notify(
                f"the box takes {MOST_CHARACTERS:,} characters; the rest is left out"
            )
        lines = text[:room].replace("\r\n", "\n").replace("\r", "\n")
        lines, breaks = (
            _OTHER_LINE_END.sub("\n", lines if is_key else lines.rstrip("\n")),
            self._breaks,
        )
        if safe := "".join(
            x if x.isprintable() or not x.isascii() or x in breaks else printable(x) for x in lines
        ):
            self.replace(with_marks(safe), *self.selection, maintain_selection_offset=False)

    def get_line(self, line_index: int) -> Text:
        line = super().get_line(line_index)
        look, typesetter = self._session.look, self._typesetter()
        for span, ink in typesetter.inks(line.plain):
            line.stylize(style_of(ink, look.depth, look.light), span.start, span.stop)
        for position in typesetter.encoding.type(line.plain).rejected:
            character = line.plain[position]
            is_fine = self._entry() and not typesetter.encoding.lacking(tidied(character))
            style = "reverse" if is_fine or character == _PAGE_MARK else "reverse red"
            line.stylize(style, position, position + 1)
        line.plain = harmless(line.plain)
        return line
