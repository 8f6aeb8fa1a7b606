"""The selection's fields and bytes."""

from contextlib import suppress

from textual.app import ComposeResult
from textual.widget import Widget

from oni.errors import OniError
from oni.query.locate import target_at
from tui.inspector.docks.base import Dock
from tui.inspector.model.session import Session
from tui.inspector.widgets.fields import Bytes


class BytesDock(Dock):
    """The fields and the hex dump of one address."""

    fills_small_screens, usual_rows = True, 20

    def __init__(self, session: Session, address: str) -> None:
        super().__init__(session)
        self.remove_class("pane")
        self.address = address
        self._bytes = Bytes(session)
        self._bytes.show(target_at(session.source, address))

    def compose(self) -> ComposeResult:
        yield self._bytes

    @property
    def default_focus(self) -> Widget:
        return self._bytes.default_focus

    frame = default_focus

    def reread(self) -> None:
        with suppress(OniError):  # the view says what is wrong
            self._bytes.show(target_at(self.session.source, self.address))

    def hashes(self) -> dict[str, str]:
        return {"bytes": f"{self._bytes.anatomy.crc:08x}"}

    def copies(self) -> dict[str, str]:
        field, data = self._bytes.selected, self._bytes.selected_bytes.hex(" ")
        is_only_bytes = field is None or field.type == "bytes"  # its text is just their number
        return {
            **super().copies(),
            "text": field.text if field and not is_only_bytes else data,
            "bytes": data,
        }
