"""What a view is: panes that show one kind of selection. Each is mounted once, and shown again."""

from functools import cached_property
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
from tui.inspector.messages import Changed, Go
from tui.inspector.model.session import Session
from tui.inspector.model.takeaways import Giver, Seed
from tui.inspector.widgets.containers import Panes
from tui.inspector.widgets.rows import Rows


class View(Giver, Panes):
    shows_findings = False

    def __init__(self, session: Session) -> None:
        super().__init__(id=type(self).__name__)
        self.session = session

    def show(self, subject: Any) -> None:
        """May raise, and the screen then says why."""
        raise NotImplementedError

    @property
    def lead(self) -> Widget:
        """The pane that takes the focus."""
        raise NotImplementedError

    def fit_panes(self, room: Size, *, is_entered: bool) -> None:
        """Show the panes that there is room for."""

    def metrics(self) -> dict[str, str]:
        return {}

    def seed(self) -> Seed:
        return Seed()

    def bytes_address(self) -> str:
        """Where `x` and `u` start."""
        return self.address

    @property
    def position(self) -> int:
        """Of the cursor, for a reload after which what it was on is gone."""
        return 0

    def return_to(self, position: int) -> None:
        pass

    def redraw(self) -> None:
        for pane in self.query(Rows):
            pane.redraw()

    def go(self, address: str) -> None:
        self.post_message(Go(self.session.selection_at(address)))

    def changed(self) -> None:
        self.post_message(Changed())


class InstanceView(View):
    SHOWS: ClassVar[tuple[type[Template], ...]] = ()
    instance: Instance

    def show(self, subject: Target) -> None:
        assert isinstance(subject.owner, Instance)
        self.instance, self.address = subject.owner, subject.address
        vars(self).pop("_crc", None)

    @cached_property
    def _crc(self) -> str:
        return f"{crc32(self.instance.body()):08x}"

    def metrics(self) -> dict[str, str]:
        instance = self.instance
        own = {"tag": instance.tag, "index": str(instance.index), "size": f"{instance.size:,} B"}
        return {"state": standing(instance), **own, "used by": self._user()}

    def _user(self) -> str:
        from oni.query.usage import owner_of

        found = (self.session.uses().result or {}).get(self.instance, [])
        users = list(dict.fromkeys(use.source for use in found))
        others = f" +{len(users) - 1}" if users[1:] else ""
        return owner_of(users[0]).address + others if users else ""

    def hashes(self) -> dict[str, str]:
        return {"instance": self._crc}


class HasPixels(View):
    """`v` gives the picture the whole view. The choice lasts from one selection to the next."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Key("v", "pixels", "pixels", tooltip="show only the pixels, to pan and zoom"),
        Key("v", "leave_pixels", "back", tooltip="go back from the pixels"),
    ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != ("pixels" if self.session.look.pixels_only else "leave_pixels")

    def action_pixels(self) -> None:
        self.session.look.pixels_only ^= True
        self.changed()

    action_leave_pixels = action_pixels
