"""The commands that name a text, and what a call to one asks for."""

import re
from collections.abc import Container
from enum import StrEnum
from typing import NamedTuple

from oni.scripts.tokens import Form, Token

AUTOSAVE = b"autosave"
_SPLASH_NAME_BYTES = 31


class Kind(StrEnum):
    MESSAGE = "message"
    SPEECH = "speech"
    CONSOLE = "console"
    SPLASH = "splash screen"
    OBJECTIVE = "objective"
    DIARY = "diary page"


COMMANDS = {
    b"message": Kind.MESSAGE,
    b"save_game": Kind.MESSAGE,
    b"sound_dialog_play": Kind.SPEECH,
    b"sound_dialog_play_block": Kind.SPEECH,
    b"sound_dialog_play_interrupt": Kind.SPEECH,
    b"text_console": Kind.CONSOLE,
    b"splash_screen": Kind.SPLASH,
    b"objective_set": Kind.OBJECTIVE,
    b"diary_page_unlock": Kind.DIARY,
}


class Want(NamedTuple):
    kind: Kind
    name: bytes | None  # a page's number too; None if only the running script knows it


class Call(NamedTuple):
    command: Token
    arguments: tuple[Token | None, ...]  # the first two; None for one that is computed

    def want(self, variables: Container[bytes] = ()) -> Want | None:
        """`variables` are the string variables of all the scripts that are loaded with it."""
        command, kind = self.command.text, COMMANDS[self.command.text]
        if not self.arguments:
            return None
        if kind in (Kind.OBJECTIVE, Kind.DIARY):
            return Want(kind, _whole_number(self.arguments[0]))
        name, *others = (_name(each, variables) for each in self.arguments)
        if command == b"save_game":
            return Want(kind, AUTOSAVE) if others == [AUTOSAVE] else None
        if command == b"sound_dialog_play_block" and name == b"pause":
            return None
        return Want(kind, name[:_SPLASH_NAME_BYTES] if name and kind is Kind.SPLASH else name)


def _whole_number(token: Token | None) -> bytes | None:
    return token.text if token and re.fullmatch(rb"-?\d{1,9}", token.text) else None


def _name(token: Token | None, variables: Container[bytes]) -> bytes | None:
    if token and token.form is Form.STRING:
        return token.text.strip(b'"')
    return token.text if token and token.form is Form.WORD and token.text not in variables else None
