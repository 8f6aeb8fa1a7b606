"""Questions, asked over the screen."""

from collections.abc import Callable
from itertools import takewhile
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import OptionList, Static

from oni.encoding.code_pages import printable
from oni.errors import OniError
from tui.inspector.internals import PacedScreen
from tui.inspector.keys import Key
from tui.inspector.widgets.line_input import LineInput
from tui.remedies import with_keys

_LISTED = 8
_NO_LETTER = "\u00a0"  # for a choice that text which was typed ahead must not take by chance


class Question(PacedScreen, ModalScreen[None], inherit_bindings=False):
    """Asks for a line of text, which `then` takes. If that raises, the question stays open."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Key("escape", "dismiss"),
        Key("enter", "answer", priority=True),
        Key("tab,down", "complete(1)"),
        Key("shift+tab,up", "complete(-1)"),
    ]

    def __init__(
        self,
        question: str,
        then: Callable[[str], object],
        text: str = "",
        hint: str = "",
        complete: Callable[[str], list[str]] | None = None,
    ) -> None:
        super().__init__()
        self._question, self._then, self._complete = question, then, complete
        self._input, self._below = LineInput(text, hint), Static(markup=False)
        self._choices: list[str] = []
        self._tried: int | None = None  # the choice that Tab has put in the box

    def compose(self) -> ComposeResult:
        with Vertical(classes="prompt") as box:
            box.border_title = Text(printable(self._question))
            box.border_subtitle = (
                "Enter ok  " + "Tab complete  " * bool(self._complete) + "Esc cancel"
            )
            yield from (self._input, self._below)

    def on_mount(self) -> None:
        self.set_focus(self._input)
        self._offer()

    def on_input_changed(self) -> None:
        if self._tried is None or self._input.value != self._choices[self._tried]:
            self._offer()

    def _offer(self) -> None:
        self._choices = self._complete(self._input.value) if self._complete else []
        self._tried = None
        self._list()

    def _list(self) -> None:
        start = (self._tried or 0) // _LISTED * _LISTED
        lines = Text(no_wrap=True, overflow="ellipsis")
        for at, choice in enumerate(self._choices[start : start + _LISTED], start):
            shown = choice if len(choice) < 60 else "…" + choice[-59:]
            lines.append(f"{printable(shown)}\n", "reverse" if at == self._tried else "")
        more = len(self._choices) - start - _LISTED
        lines.append(f"and {more:,} more" if more > 0 else "", "dim")
        lines.rstrip()
        self._below.display = bool(lines)
        self._below.update(lines)

    def action_complete(self, step: int) -> None:
        """Complete as far as all the choices agree, and then go through them one by one."""
        if not self._choices:
            return
        columns = zip(*self._choices, strict=False)
        shared = "".join(x[0] for x in takewhile(lambda letters: len(set(letters)) == 1, columns))
        if self._tried is None and len(shared) > len(self._input.value):
            value = shared
        else:
            self._tried = (min(step, 0) if self._tried is None else self._tried + step) % len(
                self._choices
            )
            value = self._choices[self._tried]
            self._list()
        self._input.value, self._input.cursor_position = value, len(value)

    def action_answer(self) -> None:
        try:
            after = self._then(self._input.value)
        except OniError as error:
            self._below.display = True
            self._below.update(Text(f"✗ {printable(with_keys(str(error)))}", "bold"))
        else:
            self.dismiss()
            if isinstance(after, ModalScreen):
                self.app.push_screen(after)


class Choose(PacedScreen, ModalScreen[None], inherit_bindings=False):
    """Offers choices. Each is taken by the first of its letters that is free, or by Enter."""

    BINDINGS: ClassVar[list[BindingType]] = [Key("escape", "dismiss")]

    def __init__(
        self,
        question: str,
        choices: dict[str, Callable[[], object]],
        notes: dict[str, str] | None = None,
        risky: str | None = None,
    ) -> None:
        super().__init__()
        self._question, self._choices, self._notes = question, choices, notes or {}
        self._labels: dict[str, str] = {}
        for label in choices:
            free = (
                each for each in label + "123456789" if each.isalnum() and each not in self._labels
            )
            self._labels[next(free) if label != risky else _NO_LETTER] = label

    def compose(self) -> ComposeResult:
        column = 2 + max(map(len, self._choices))
        options = (
            Text.assemble(
                (f"{letter}  ", "bold"),
                label.ljust(column),
                (printable(self._notes.get(label, "")[:200]), "dim"),
                no_wrap=True,
                overflow="ellipsis",
            )
            for letter, label in self._labels.items()
        )
        with Vertical(classes="prompt") as box:
            box.border_title = Text(printable(self._question))
            box.border_subtitle = "a letter, or Enter  Esc cancel"
            yield OptionList(*options, compact=True)

    def on_mount(self) -> None:
        self.set_focus(self.query_one(OptionList))

    async def on_key(self, key: events.Key) -> None:
        if key.character in self._labels and key.character != _NO_LETTER:
            await self.app.run_action(f"take({list(self._labels).index(key.character)})", self)

    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        await self.app.run_action(f"take({event.option_index})", self)

    def action_take(self, index: int) -> None:
        self.dismiss()
        if isinstance(after := list(self._choices.values())[index](), ModalScreen):
            self.app.push_screen(after)
