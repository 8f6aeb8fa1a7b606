"""Textual's Input, quiet while idle."""

from rich.highlighter import Highlighter
from rich.text import Text
from textual.widgets import Input

from oni.encoding.code_pages import printable


def harmless(text: str) -> str:
    """One character for each, so that a cursor keeps its place; none can steer a terminal."""
    return "".join(each if printable(each) == each else "\ufffd" for each in text)


class _Harmless(Highlighter):
    def highlight(self, text: Text) -> None:
        text.plain = harmless(text.plain)


class LineInput(Input):
    def __init__(self, value: str = "", hint: str = "") -> None:
        super().__init__(
            value, hint, _Harmless(), select_on_focus=False, max_length=4096, compact=True
        )
        self.cursor_blink = False
