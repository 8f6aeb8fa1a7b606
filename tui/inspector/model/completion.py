"""What a half-typed address or path could become."""

import glob
import os
from collections.abc import Iterable
from contextlib import suppress

from oni.errors import OniError
from oni.templates.fonts import Family
from oni.texts import texts_of
from tui.inspector.model.session import Session


def paths(typed: str) -> list[str]:
    start = os.path.expanduser(typed)
    with suppress(ValueError):
        found = sorted(glob.glob(glob.escape(start) + "*"))
        return [typed + each[len(start) :] + os.sep * os.path.isdir(each) for each in found]
    return []


def addresses(session: Session, typed: str) -> list[str]:
    """Return the addresses one part further. A name without its level is found in any."""
    above, slash, last = typed.rpartition("/")
    found: dict[str, None] = {}
    for address in _under(session, above):
        start = len(above + slash)
        if address.lower().startswith(typed.lower()):
            end = address.find("/", start)
            found[address if end < 0 else address[: end + 1]] = None
        elif not slash and last and address.partition("/")[2].lower().startswith(last.lower()):
            found[address] = None
    return list(found)


def _under(session: Session, above: str) -> Iterable[str]:
    """Return the addresses within an instance, spelt as it was typed, or else all names."""
    with suppress(OniError):
        instance, parts = session.oni.locate(above)
        as_typed = above.rsplit("/", len(parts))[0]
        inside = [text.address.removeprefix(instance.address) for text in texts_of(instance, [])]
        if instance.tag == Family.TAG:
            inside = [f"/{size}.{style}" for size, style in instance.read(Family).members]
        return [as_typed + part for part in inside]
    return session.outlines[session.side].named
