"""Facts about letters that hold in any font: base letters, accents and Cyrillic look-alikes."""

import re
import unicodedata

# Accents are combining characters.
STROKE = "\u0337"
ACCENTS_BELOW = "\u0326\u0327\u0328"  # comma, cedilla and ogonek
# Each of these Cyrillic letters is drawn like the Latin one that it maps to.
CYRILLIC_LOOKALIKES = dict(zip("АВЕМНОРСТХаеорсх", "ABEMHOPCTXaeopcx", strict=True))

_LATIN_NAME = re.compile(r"LATIN (SMALL|CAPITAL) LETTER (?:DOTLESS )?([A-Z])(?: WITH .*)?")
_STROKED = frozenset("łŁđĐ")  # Unicode does not decompose these


def base_letter(character: str) -> str | None:
    """Return a Latin letter without its accent, hook or stroke, or None for other characters."""
    if named := _LATIN_NAME.fullmatch(unicodedata.name(character, "")):
        return named[2].lower() if named[1] == "SMALL" else named[2]
    return None


def accent_of(character: str) -> str:
    """Return a character's accent as a combining character, or "" if it has none."""
    return STROKE if character in _STROKED else unicodedata.normalize("NFD", character)[1:]
