"""Textual's TextArea, for one text of the game's."""

from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import BindingType
from textual.widgets import TextArea

from oni.encoding.code_pages import Encoding, printable
from tui.inspector.keys import Key
from tui.inspector.messages import tell
from tui.inspector.widgets.line_input import harmless

MOST_CHARACTERS = 4096  # ten times what a page's string holds


class Editor(TextArea):
    BINDINGS: ClassVar[list[BindingType]] = [
        Key("ctrl+u", "clear", tooltip="clear the text"),
        Key("ctrl+z", "undo", tooltip="undo, which brings back what was cleared or replaced"),
        Key("home", "move_to_end(False)"),
        Key("end", "move_to_end(True)"),
        Key("enter", "nothing", priority=True),  # the game has no line break
    ]

    def __init__(self, encoding: Callable[[], Encoding]) -> None:
        hint = "type here; \\xNN is a raw byte. Below is a sample."
        super().__init__(compact=True, highlight_cursor_line=False, placeholder=hint)
        self.cursor_blink = False
        self._encoding = encoding
        self._has_refused = False

    @property
    def before_cursor(self) -> str:
        return self.get_text_range((0, 0), self.cursor_location)

    def put(self, text: str) -> None:
        """As one step that can be undone."""
        self.history.checkpoint()
        self.replace(text, (0, 0), self.document.end, maintain_selection_offset=False)
        self.history.checkpoint()

    def action_clear(self) -> None:
        self.put("")

    def action_move_to_end(self, is_far: bool) -> None:
        """Of the text, since Up and Down do not lead from one of its rows to the next."""
        self.move_cursor(self.document.end if is_far else (0, 0))

    def action_nothing(self) -> None:
        pass

    def _what_fits(self, text: str, event: events.Event) -> str:
        """It says so once, since a paste that arrives as keys goes on and on."""
        room = max(0, MOST_CHARACTERS - len(self.text) + len(self.selected_text))
        if len(text) > room and not self._has_refused:
            tell(self.app, f"the box takes {MOST_CHARACTERS:,} characters; the rest is left out")
        self._has_refused = len(text) > room
        if not room:
            event.stop().prevent_default()
        return text[:room]

    def on_key(self, key: events.Key) -> None:
        if key.character and key.is_printable:
            self._what_fits(key.character, key)

    def on_paste(self, paste: events.Paste) -> None:
        """Runs before TextArea's own handler. A line end becomes the byte that it is."""
        taken = self._what_fits(paste.text, paste)
        lines = taken.replace("\r\n", "\n").replace("\r", "\n").rstrip("\n")
        paste.text = "".join(
            c if c.isprintable() or not c.isascii() else printable(c) for c in lines
        )

    def get_line(self, line_index: int) -> Text:
        line = super().get_line(line_index)
        for position in self._encoding().type(line.plain).rejected:
            line.stylize("reverse red", position, position + 1)
        line.plain = harmless(line.plain)
        return line
