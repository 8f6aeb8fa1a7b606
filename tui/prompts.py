"""Questions that take the footer's place."""

from collections.abc import Callable
from functools import partial

from tui.drawing.rows import Row, row, spread, width_of, wrap
from tui.keys import Key, hints
from tui.views.base import Host, View
from tui.widgets.editor import Editor


class Prompt(View):
    def _answer(self, action: Callable[[], object]) -> None:
        self.host.prompt = None
        action()

    def _cancel_key(self) -> Key:
        return Key("escape", partial(self._answer, lambda: None), "cancel", "cancel")


class Ask(Prompt):
    def __init__(
        self,
        host: Host,
        question: str,
        then: Callable[[str], object],
        text: str = "",
        hint: str = "",
    ) -> None:
        super().__init__(host)
        self._question, self._then, self._hint = question, then, hint
        self.editor = self._editor = Editor(text)

    def keys(self) -> list[Key]:
        confirm = partial(self._answer, partial(self._then, self._editor.text))
        return [Key("enter", confirm, "confirm", "ok"), self._cancel_key(), *self._editor.keys()]

    def draw(self, width: int, height: int) -> list[Row]:
        keys = hints(self.keys(), width // 3)
        (line,) = self._editor.draw(
            f" {self._question}: ", width - width_of(keys) - 1, hint=self._hint
        )
        return [spread(line, keys, width)]


class Choose(Prompt):
    """Each choice is taken by the first of its letters that is free, and the first by Enter too."""

    def __init__(self, host: Host, question: str, choices: dict[str, Callable[[], object]]) -> None:
        super().__init__(host)
        self._question = question
        self._keys: list[Key] = []
        for label, action in choices.items():
            letter = next(
                each for each in label if not any(key.matches(each) for key in self._keys)
            )
            names = letter if self._keys else f"{letter} enter"
            self._keys.append(Key(names, partial(self._answer, action), label, label))

    def keys(self) -> list[Key]:
        return [*self._keys, self._cancel_key()]

    def draw(self, width: int, height: int) -> list[Row]:
        return wrap(
            [*row((f" {self._question}  ", "title")), *hints(self.keys(), 10 * width)], width, 1
        )
