"""What can be taken from a view or a list: to a file, to the clipboard, or into the live box."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from oni.ta.texts import TaText
    from oni.texts import OniText
    from oni.typeset.surface import Pixels


class Export(NamedTuple):
    """A file that the user can save, whose bytes are made only if it is chosen."""

    label: str
    suffix: str
    data: Callable[[], bytes]
    note: Callable[[], str] = str
    stem: str | None = None  # for the file's name, if the address will not do
    is_slow: bool = False  # so that it is made in the background


def png_export(label: str, picture: Callable[[], Pixels], note: str = "") -> Export:
    from oni.typeset.png import png

    return Export(label, ".png", lambda: png(picture()), lambda: note)


class InitialText(NamedTuple):
    """What `t` takes into the live box."""

    text: OniText | TaText | None = None
    font: str | None = None  # an address


class Exportable:
    """A view or a dock, as something to copy and export from."""

    address = ""

    def hashes(self) -> dict[str, str]:
        return {}

    def copies(self) -> dict[str, str]:
        """Return what can be copied besides its hashes, by label."""
        return {"address": self.address} if self.address else {}

    def exports(self) -> list[Export]:
        return []
