"""What a view is: panes that show one kind of selection. Each is mounted once, and shown again."""

from typing import Any, ClassVar
from zlib import crc32

from textual.binding import BindingType
from textual.geometry import Size
from textual.widget import Widget

from oni.container.instance import Instance
from oni.container.template import Template
from oni.query.describe import standing
from oni.query.locate import Target
from tui.inspector.keys import Key
from tui.inspector.model.caching import keep_last
from tui.inspector.model.exports import Exportable, InitialText
from tui.inspector.model.session import Session
from tui.inspector.widgets.containers import Panes


class View(Exportable, Panes):
    """Panes that show one kind of selection. `show` is first called before they are mounted."""

    shows_findings = False  # whether it lists the selection's problems itself

    def __init__(self, session: Session) -> None:
        super().__init__(id=type(self).__name__)
        self.session = session

    def show(self, subject: Any) -> None:
        """Take what it is to show. If this raises, the screen says why."""
        raise NotImplementedError

    @property
    def default_focus(self) -> Widget:
        """The pane that takes the focus. It is the first, and is known before that is mounted."""
        return next(iter(self.compose()))

    def fit_panes(self, room: Size, *, is_entered: bool) -> None:
        """Show the panes that there is room for."""

    def metrics(self) -> dict[str, str]:
        """Return the figures for the pane beside it. An empty value is left out."""
        return {}

    def initial_text(self) -> InitialText:
        """Return what `t` takes into the live box."""
        return InitialText()

    def bytes_address(self) -> str:
        """Return the address of the instance or file that holds what the cursor is on."""
        return self.address

    @property
    def position(self) -> int:
        """The row of the cursor, for a reload after which what it was on is gone."""
        return 0

    def return_to(self, position: int) -> None:
        """Put the cursor on a row."""

    def move_to(self, address: str) -> None:
        """Note that the user has moved the cursor to an address."""
        self.address = address
        self.session.navigator.move_cursor(address)


class InstanceView(View):
    """A view of one of Oni's instances, of the templates that `SHOWS` names."""

    SHOWS: ClassVar[tuple[type[Template], ...]] = ()
    instance: Instance

    def show(self, subject: Target) -> None:
        assert isinstance(subject.owner, Instance)
        self.instance, self.address = subject.owner, subject.address

    def metrics(self) -> dict[str, str]:
        instance = self.instance
        own = {"tag": instance.tag, "index": str(instance.index), "size": f"{instance.size:,} B"}
        return {"state": standing(instance), **own, "used by": self._user()}

    def _user(self) -> str:
        from oni.query.usage import owner_of

        found = (self.session.results.uses().result or {}).get(self.instance, [])
        users = list(dict.fromkeys(use.source for use in found))
        others = f" +{len(users) - 1}" if users[1:] else ""
        return owner_of(users[0]).address + others if users else ""

    def hashes(self) -> dict[str, str]:
        return {"instance": self._crc_of(self.instance)}

    @keep_last
    def _crc_of(self, instance: Instance) -> str:
        return f"{crc32(instance.body()):08x}"


class HasPixels(View):
    """A view that `v` gives wholly to its picture. That lasts from one selection to the next."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Key("v", "pixels", "pixels", tooltip="show only the pixels, to pan and zoom"),
        Key("v", "leave_pixels", "back", tooltip="go back from the pixels"),
    ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != ("pixels" if self.session.state.pixels_only else "leave_pixels")

    def action_pixels(self) -> None:
        self.session.update(pixels_only=not self.session.state.pixels_only)

    action_leave_pixels = action_pixels
