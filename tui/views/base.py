"""What a view is. A view holds its own state, draws the visible rows, and lists its keys."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from oni.errors import OniError
from tui.drawing.rows import Row, meter, muted, row, wrap, wrap_all
from tui.jobs import Job
from tui.keys import Key
from tui.session import Session
from tui.widgets.editor import Editor
from tui.widgets.scroller import Scroller

if TYPE_CHECKING:
    from oni.query.locate import Subject
    from oni.typeset.boxes import Box
    from oni.typeset.surface import Pixels


class Host(Protocol):
    """What a view can ask of the screen around it."""

    session: Session
    prompt: View | None

    @property
    def focused(self) -> View: ...
    def go(self, address: str) -> None: ...
    def open(self, panel: View) -> None: ...
    def close(self) -> None: ...
    def say(self, message: str) -> None: ...
    def focus_detail(self) -> None: ...


class Export(NamedTuple):
    label: str
    suffix: str
    data: Callable[[], bytes]
    note: str | Callable[[], str] = ""
    stem: str | None = None  # for the file's name, if the address will not do


def png_export(label: str, picture: Callable[[], Pixels], note: str = "") -> Export:
    from oni.export.png import png

    return Export(label, ".png", lambda: png(picture()), note)


class Seed(NamedTuple):
    """What `t` takes into the live box."""

    text: bytes | None = None
    box: Box | None = None  # Oni's: with the text's state
    font: str | None = None  # the address of a font


class View:
    title = ""
    editor: Editor | None = None  # if there is one, every letter types

    def __init__(self, host: Host) -> None:
        self.host = host
        self.session = host.session
        self.address = ""

    def draw(self, width: int, height: int) -> list[Row]:
        raise NotImplementedError

    def keys(self) -> list[Key]:
        return []

    def subject(self) -> Subject | None:
        """Whose bytes and links `x` and `u` show."""
        return None

    def bytes_address(self) -> str | None:
        """Where `x` starts, if at a part of the subject."""
        return None

    def take_place_of(self, earlier: View) -> None:
        """After a reload in which what `earlier` had selected is gone."""

    def copies(self) -> dict[str, str]:
        return {"address": self.address} if self.address else {}

    def exports(self) -> list[Export]:
        return []

    def seed(self) -> Seed:
        return Seed()


class Prose(View):
    """Rows to read, wrapped and scrolled."""

    def __init__(
        self, host: Host, title: str, rows: Callable[[], list[Row]], indent: int = 0
    ) -> None:
        super().__init__(host)
        self.title = title
        self._rows = rows
        self._indent = indent
        self._scroller = Scroller()

    def draw(self, width: int, height: int) -> list[Row]:
        return self._scroller.show(wrap_all(self._rows(), width - 1, self._indent), width, height)

    def keys(self) -> list[Key]:
        return self._scroller.keys()


def error_rows(error: OniError, width: int) -> list[Row]:
    return wrap(row((f"✗ {error}", "error")), width, 2)


def progress_row(what: str, job: Job[Any]) -> Row:
    percent = round(100 * job.fraction)
    return [muted(f"{what}  "), *meter(percent, 100, 20), muted(f" {percent}%")]


def pixels_key(view: View, pixels: str = "pixels", otherwise: str = "lines") -> Key:
    """The choice lasts from one selection to the next."""
    look = view.session.look

    def toggle() -> None:
        look.pixels_only = not look.pixels_only

    other = otherwise if look.pixels_only else pixels
    purpose = "" if look.pixels_only else ", to pan and zoom"
    return Key("v", toggle, f"show the {other}{purpose}", other)


def keys_of(view: View) -> list[Key]:
    """A view that cannot be read has no keys; it shows why when it is drawn."""
    try:
        return view.keys()
    except OniError:
        return []
