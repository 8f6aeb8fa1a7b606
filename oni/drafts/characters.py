"""Characters that editors put into a text unasked, and which the game must not get."""

import re
from unicodedata import bidirectional, category, normalize

_NO_BREAK_SPACES = "\u2007\u202f"
_LINE_BREAKS = "\x85\u2028\u2029"
_PLAIN_FORMS = dict.fromkeys(_NO_BREAK_SPACES, "\xa0") | dict.fromkeys(_LINE_BREAKS, "\n")
_SELECTOR = re.compile("[\u034f\ufe00-\ufe0f]")  # these count as marks, but have no picture


def tidied(text: str) -> str:
    """Return a text composed, without invisible characters, and with plain spaces and breaks."""
    if text.isascii():
        return text
    changes = {
        ord(each): _PLAIN_FORMS.get(each)
        for each in set(text)
        if each in _PLAIN_FORMS or _is_invisible(each)
    }
    return normalize("NFC", text.translate(changes) if changes else text)


def _is_invisible(character: str) -> bool:
    """Return whether it only steers a word processor. Arabic's number signs are drawn."""
    is_format = category(character) == "Cf" and bidirectional(character) != "AN"
    return is_format or bool(_SELECTOR.match(character))
