"""The script commands that name a text, and what a call to one refers to."""

import re
from collections.abc import Container
from enum import StrEnum
from typing import NamedTuple

from oni.scripts.tokens import Token, TokenKind

AUTOSAVE = b"autosave"
_SPLASH_NAME_BYTES = 31


class ReferenceKind(StrEnum):
    """The kinds of thing that a reference to a text can name."""

    MESSAGE = "message"
    SPEECH = "speech"
    CONSOLE = "console"
    SPLASH = "splash screen"
    OBJECTIVE = "objective"
    DIARY = "diary page"

    @property
    def is_line(self) -> bool:
        """Whether it is one entry of a table, and not an instance or a page."""
        return self in (ReferenceKind.MESSAGE, ReferenceKind.SPEECH)


COMMANDS = {
    b"message": ReferenceKind.MESSAGE,
    b"save_game": ReferenceKind.MESSAGE,
    b"sound_dialog_play": ReferenceKind.SPEECH,
    b"sound_dialog_play_block": ReferenceKind.SPEECH,
    b"sound_dialog_play_interrupt": ReferenceKind.SPEECH,
    b"text_console": ReferenceKind.CONSOLE,
    b"splash_screen": ReferenceKind.SPLASH,
    b"objective_set": ReferenceKind.OBJECTIVE,
    b"diary_page_unlock": ReferenceKind.DIARY,
}


class TextReference(NamedTuple):
    """A reference to a text, by its kind and its name."""

    kind: ReferenceKind
    name: bytes | None  # or a page's number; None if only the running script knows it


class Call(NamedTuple):
    """A script's call to one of `COMMANDS`."""

    command: Token
    arguments: tuple[Token | None, ...]  # the first two; None for one that is computed

    def reference(self, variables: Container[bytes] = ()) -> TextReference | None:
        """Return the reference that the call makes, or None if it shows no text.

        `variables` are the string variables of all the scripts that are loaded with this one.
        """
        command, kind = self.command.text, COMMANDS[self.command.text]
        if not self.arguments:
            return None
        if kind in (ReferenceKind.OBJECTIVE, ReferenceKind.DIARY):
            return TextReference(kind, _whole_number(self.arguments[0]))
        name, *others = (_name(each, variables) for each in self.arguments)
        if command == b"save_game":
            return TextReference(kind, AUTOSAVE) if others == [AUTOSAVE] else None
        if command == b"sound_dialog_play_block" and name == b"pause":
            return None
        return TextReference(
            kind, name[:_SPLASH_NAME_BYTES] if name and kind is ReferenceKind.SPLASH else name
        )


def _whole_number(token: Token | None) -> bytes | None:
    return token.text if token and re.fullmatch(rb"-?\d{1,9}", token.text) else None


def _name(token: Token | None, variables: Container[bytes]) -> bytes | None:
    if token and token.form is TokenKind.STRING:
        return token.text.strip(b'"')
    return (
        token.text
        if token and token.form is TokenKind.WORD and token.text not in variables
        else None
    )
