"""How unlike the languages of western Europe a text is, character by character.

Read in the wrong one of Mac Roman and Windows-1252, accents turn into signs and capitals in the
middle of words, and quotes into accents that no language puts there.
"""

import re

USUAL, UNUSUAL, ABSURD = range(3)

_SMALL, _CAPITAL = "[a-zß-öø-ÿœ]", "[A-ZÀ-ÖØ-ÞŒŸ]"
_LETTER = f"(?:{_SMALL}|{_CAPITAL})"
_VOWEL = "[aeiouyà-æè-ïò-öù-üœ]"
_START, _END = f"(?<!{_LETTER})", f"(?!{_LETTER})"
_QUOTES = "“”„«»‘’‚‹›"


def _any_of(*patterns: str, flags: int = 0) -> re.Pattern[str]:
    return re.compile("|".join(patterns), flags)


# Each of these three is matched at the character that is being judged. The character is absurd
# unless _POSSIBLE matches there and _ABSURD does not.
_POSSIBLE = _any_of(
    f"(?<={_LETTER})[áâäåæèéêíóôöøúûü]|[áâäåæèéêíóôöøúûü](?={_LETTER})|[éèóåæ]",
    f"à(?:s?{_END}|qu)|(?<={_LETTER})[ìòù]{_END}",  # a grave accent ends its word
    f"(?<={_VOWEL})(?:[ëïß]|ñ{_VOWEL})|(?<=[aou])ÿ|{_START}ñ[au]",
    f"(?<={_LETTER})(?:ã(?:[eoz]|s?{_END})|õe[sm]?{_END})",
    "ç[aouàâãéóôõúû]|î[clmnt]|œ[iu]",
    f"’(?:{_VOWEL}|h|(?:[dmnst]|ll|re|ve)?{_END})|(?<={_LETTER})´{_LETTER}",
    f"{_START}[„‚¿¡]\\S|{_START}[“”‘«»‹›]|[“”‘«»‹›]{_END}",
    f"[…–—]|{_START}[•©£§€¢]|[®™€]{_END}|{_START}\xa0|\xa0{_END}",
    r"(?<=[\dn.])[°ºª]|°[cf]\b|(?<=[\dm])[²³]",
    flags=re.IGNORECASE,
)
_ABSURD = _any_of(
    f"(?<={_SMALL}){_CAPITAL}|{_CAPITAL}(?={_CAPITAL}{_SMALL}{{2}})",
    f"(?<={_CAPITAL}){_CAPITAL}{_SMALL}{{2}}",
    f"(?!ß){_SMALL}{_CAPITAL}|(?<={_CAPITAL}{{2}})(?!ß){_SMALL}",
    f"{_START}(?:Ö[aeiou]|È(?!ve|re){_SMALL}|Û|Ítre)|úu|«’",
    # An apostrophe's byte, read as í. Spanish has día, lío, mío, tío and país.
    f"(?i:(?:(?<={_START}[cdjlmnst])|(?<=qu)|(?<=ll)|(?<={_START}un))"
    f"í(?![aeo][ns]?{_END}|amos|ais){_VOWEL})",
    f"(?<=n)ít{_END}|í(?:ll|ve){_END}|(?<=I)í[dm]|(?:(?<=ou)|(?<=[Ww]e)|(?<=ey))í(?:re|d){_END}",
    f"(?:(?<={_START}[Ii]t)|(?<=hat)|(?<=[Hh]e)|(?<=ere)|(?<=[Ll]et)|(?<=ht))ís{_END}",
)
_UNUSUAL = _any_of(
    f"{_START}ó{_END}|(?<={_SMALL} )[ÀÈÉ]{_END}|Ö{_END}",
    f"(?<![Ss])(?<![Pp]o)(?<!in)’{_END}",
    "¡(?!.*!)|¿(?!.*[?])",
    # In the wrong encoding, É reads as …, Ñ and ó read as —, and Ê reads as a no-break space.
    "(?<=[B-DF-HJ-NP-TV])…[B-GJL-NP-TV](?![HW])|(?<=[AEIOU])—[AEO]|(?<=i)—n\\b",
    f"{_START}…(?i:cout|cran|crit|chec|quip|nerg|limin|xito|l{_END})",
    f"(?<!\\S)\xa0{_CAPITAL}",
)


def oddities(text: str) -> dict[int, int]:
    """Return USUAL, UNUSUAL or ABSURD for each character that is not ASCII, by its position."""
    return {at: _oddity(text, at) for at, each in enumerate(text) if not each.isascii()}


def _oddity(text: str, at: int) -> int:
    if not _POSSIBLE.match(text, at) or _ABSURD.match(text, at):
        return ABSURD
    if text[at] in _QUOTES and not (text[at] == "’" and "‘" not in text):
        return UNUSUAL if sum(map(text.count, _QUOTES)) == 1 else USUAL
    return UNUSUAL if _UNUSUAL.match(text, at) else USUAL
