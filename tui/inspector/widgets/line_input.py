"""Text boxes: what the app asks of any, and Textual's Input as one."""

from rich.highlighter import Highlighter
from rich.text import Text
from textual.widgets import Input

from oni.encoding.code_pages import printable

_MOST_CHARACTERS = 4096


class TextBox:
    """A widget in which every printable key types."""

    def take_text(self, text: str) -> None:
        """Put what was typed or pasted at the cursor, in place of any selection."""
        raise NotImplementedError


def harmless(text: str) -> str:
    """Return a text that cannot steer a terminal. Its length is the same, so a cursor stays."""
    return "".join(each if printable(each) == each else "\ufffd" for each in text)


class _Harmless(Highlighter):
    def highlight(self, text: Text) -> None:
        text.plain = harmless(text.plain)


class LineInput(TextBox, Input):
    """A text box of one line, which does not blink."""

    def __init__(self, value: str = "", hint: str = "") -> None:
        super().__init__(value, hint, _Harmless(), select_on_focus=False, compact=True)
        self.cursor_blink = False

    def take_text(self, text: str) -> None:
        room = max(0, _MOST_CHARACTERS - len(self.value))
        self.replace("".join(text.splitlines()[:1])[:room], *self.selection)
