"""One line of typed text, which wraps so that all of it can be seen and marked."""

from collections.abc import Callable, Container
from functools import partial

from rich.cells import cell_len

from oni.release import printable
from tui.drawing.rows import Row, extend, muted
from tui.keys import Key


class Editor:
    def __init__(self, text: str = "", changed: Callable[[], object] = lambda: None) -> None:
        self.text = text
        self.caret = len(text)
        self._changed = changed
        self._given = text  # as it was last set
        self._put_aside = ""

    @property
    def has_typing(self) -> bool:
        return self.text not in ("", self._given)

    def set(self, text: str) -> None:
        self._put_aside = self.text if self.has_typing else self._put_aside
        self._given = text
        self._splice(0, len(self.text), text)

    def _bring_back(self) -> None:
        if self._put_aside:
            text, self._put_aside = self._put_aside, self.text
            self._splice(0, len(self.text), text)

    def type(self, text: str) -> None:
        self._splice(self.caret, self.caret, text)

    def _splice(self, start: int, end: int, text: str = "") -> None:
        start = max(0, start)
        self.text = self.text[:start] + text + self.text[end:]
        self.caret = start + len(text)
        self._changed()

    def _move_to(self, caret: int) -> None:
        self.caret = max(0, min(caret, len(self.text)))

    def keys(self) -> list[Key]:
        caret, word_start = self.caret, self.text[: self.caret].rstrip().rfind(" ") + 1
        next_word = (self.text + " ").find(" ", caret) + 1
        return [
            Key("ctrl+left", partial(self._move_to, word_start), "move a word back"),
            Key("ctrl+right", partial(self._move_to, next_word), "move a word on"),
            Key("left", partial(self._move_to, caret - 1)),
            Key("right", partial(self._move_to, caret + 1)),
            Key("home ctrl+a", partial(self._move_to, 0)),
            Key("end ctrl+e", partial(self._move_to, len(self.text))),
            Key("backspace", partial(self._splice, caret - 1, caret)),
            Key("delete ctrl+d", partial(self._splice, caret, caret + 1)),
            Key("ctrl+w", partial(self._splice, word_start, caret), "delete a word"),
            Key("ctrl+u", partial(self.set, ""), "clear the text"),
            Key("ctrl+z", self._bring_back, "bring back typing that was cleared or replaced"),
        ]

    def draw(
        self,
        prompt: str,
        width: int,
        most_rows: int = 1,
        marked: Container[int] = (),
        hint: str = "",
    ) -> list[Row]:
        """The rows around the caret. `marked` holds positions in the text."""
        rows: list[Row] = [[(prompt, "key")]]
        used, caret_row = len(prompt), 0
        for position, character in enumerate(self.text + " "):
            shown = printable(character)
            if used + cell_len(shown) > width:
                rows.append([(" " * len(prompt), "")])
                used = len(prompt)
            caret_row = len(rows) - 1 if position == self.caret else caret_row
            ink = "cursor" if position == self.caret else "mark" if position in marked else ""
            extend(rows[-1], shown, ink)
            used += cell_len(shown)
        if not self.text:
            rows[0].append(muted(hint))
        top = max(0, caret_row - most_rows + 1)
        return rows[top : top + most_rows]
