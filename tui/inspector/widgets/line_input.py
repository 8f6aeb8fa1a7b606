"""Textual's Input, quiet while idle."""

from textual.widgets import Input


class LineInput(Input):
    def __init__(self, value: str = "", hint: str = "") -> None:
        super().__init__(value, hint, select_on_focus=False, max_length=4096, compact=True)
        self.cursor_blink = False
