"""Textual's TextArea, for one text of the game's."""

from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual.binding import BindingType
from textual.widgets import TextArea

from oni.encoding.code_pages import printable
from tui.drawing.inks import style_of
from tui.inspector.keys import Key
from tui.inspector.live.typesetter import Typesetter
from tui.inspector.model.session import Session
from tui.inspector.widgets.line_input import TextBox, harmless

MOST_CHARACTERS = 4096  # ten times what a page's string holds


class Editor(TextBox, TextArea):
    """A text box that shows colour codes, and marks any character that has no byte."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Key("ctrl+u", "clear", tooltip="clear the text"),
        Key("ctrl+z", "undo", tooltip="undo, which brings back what was cleared or replaced"),
        Key("home", "move_to_end(False)"),
        Key("end", "move_to_end(True)"),
        Key("enter", "nothing", priority=True),  # the game has no line break
    ]

    def __init__(self, session: Session, typesetter: Callable[[], Typesetter]) -> None:
        hint = "type here; \\xNN is a raw byte"
        super().__init__(compact=True, highlight_cursor_line=False, placeholder=hint)
        self.cursor_blink = False
        self._session, self._typesetter = session, typesetter

    @property
    def before_cursor(self) -> str:
        return self.get_text_range((0, 0), self.cursor_location)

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

    def action_nothing(self) -> None:
        pass

    def take_text(self, text: str) -> None:
        """Put a text at the cursor. A line end within it becomes the byte that it is."""
        room = max(0, MOST_CHARACTERS - len(self.text) + len(self.selected_text))
        if len(text) > room:
            self._session.notify(
                f"the box takes {MOST_CHARACTERS:,} characters; the rest is left out"
            )
        lines = text[:room].replace("\r\n", "\n").replace("\r", "\n").rstrip("\n")
        if safe := "".join(
            x if x.isprintable() or not x.isascii() else printable(x) for x in lines
        ):
            self.replace(safe, *self.selection, maintain_selection_offset=False)

    def get_line(self, line_index: int) -> Text:
        line = super().get_line(line_index)
        look, typesetter = self._session.look, self._typesetter()
        for span, ink in typesetter.inks(line.plain):
            line.stylize(style_of(ink, look.depth, look.light), span.start, span.stop)
        for position in typesetter.encoding.type(line.plain).rejected:
            line.stylize("reverse red", position, position + 1)
        line.plain = harmless(line.plain)
        return line
