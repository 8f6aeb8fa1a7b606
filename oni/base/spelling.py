"""Words: which known name a mistyped one was meant to be, and plurals."""

from collections.abc import Iterable

LIKELY, VERY_LIKELY, ANY = 0.7, 0.82, 0.0  # how alike two names must be, from 0 to 1
_LONGEST = 64  # characters that are compared, since the work grows with their square


def closest(name: str, known: Iterable[str], likeness: float = LIKELY) -> str | None:
    """Return the known name that is most like this one, ignoring case, if it is alike enough."""
    from difflib import get_close_matches  # few runs need it

    folded = {each[:_LONGEST].lower(): each for each in known if each}
    matches = get_close_matches(name[:_LONGEST].lower(), folded, 1, likeness)
    return folded[matches[0]] if matches else None


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"
