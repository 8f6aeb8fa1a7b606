"""Views of what has no content to show: the unreadable, placeholders, and bare bytes."""

from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widget import Widget

from oni.errors import NotFoundError, OniError
from oni.query.locate import Target
from oni.source.layers import OtherFile
from oni.translation.applying import Share, Translation
from tui.drawing.rows import Row, meter, muted, row, wrap_all
from tui.drawing.text import finding_row
from tui.inspector.keys import Key
from tui.inspector.model.session import Session
from tui.inspector.views.base import InstanceView, View
from tui.inspector.widgets.fields import Bytes
from tui.inspector.widgets.rows import Rows
from tui.remedies import with_keys


class Notice(NamedTuple):
    """A few rows that stand in for something that has no content to show."""

    title: str
    rows: list[Row]
    address: str  # kept, so that a reload comes back to it
    leads_to: str = ""
    is_absent: bool = False  # whether the address names nothing

    @classmethod
    def of_error(cls, error: OniError, address: str) -> "Notice":
        hint = row(muted("This is read again when the file is next saved."))
        return cls(
            "Cannot be read",
            [row((f"✗ {with_keys(str(error))}", "error")), [], hint],
            address,
            is_absent=isinstance(error, NotFoundError),
        )

    @classmethod
    def of_translation(cls, translation: Translation, address: str) -> "Notice":
        shares = {f"level{'' if n is None else n}": x for n, x in translation.shares.items()}
        rows = [
            [(f"{name:9}", "title"), *meter(done, total, 20), (f"  {Share(done, total)}", "")]
            for name, (done, total) in {"all": translation.share, **shares}.items()
        ]
        hint = row(muted("Each save is shown at once. n goes to the next problem."))
        return cls("Translated", [rows[0], [], *rows[1:], [], hint], address)

    @classmethod
    def of_placeholder(cls, target: Target) -> "Notice":
        if target.instance and (used := target.instance.in_use):
            meaning = row("A name with no data. Links to it reach ", (used.address, "accent"), ".")
            return cls("Placeholder", [meaning], target.address, used.address)
        meaning = row("A name that no file holds. Links to it count as none; that is no error.")
        return cls("Placeholder", [meaning], target.address)


class NoticeView(View):
    """Shows a `Notice`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Key("enter", "follow", "follow", tooltip="go to what it stands for")
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._notice = Notice("", [], "")
        self._pane = Rows(session.look, self._rows)
        self._pane.can_focus = True

    def compose(self) -> ComposeResult:
        yield self._pane

    def show(self, subject: Notice) -> None:
        self._notice, self.address = subject, subject.address
        self.shows_findings = subject.is_absent

    def _rows(self, width: int, height: int) -> list[Row]:
        # Lint can speak of an address that leads nowhere, such as a translation's.
        problems = self.session.results.problems().result if self._notice.is_absent else None
        found = problems.at(self.address) if problems else []
        self._pane.set_title("Nothing is here" if found else self._notice.title)
        return wrap_all(list(map(finding_row, found)) or self._notice.rows, width, 2)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "follow" or bool(self._notice.leads_to)

    def action_follow(self) -> None:
        self.session.navigator.go_to(self._notice.leads_to)


class BytesView(InstanceView):
    """The fields and bytes of a tag with no view of its own, or of a file with no instance."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._bytes = Bytes(session)
        self._file: dict[str, str] | None = None

    def compose(self) -> ComposeResult:
        yield self._bytes

    @property
    def default_focus(self) -> Widget:
        return self._bytes.default_focus

    def show(self, subject: Target) -> None:
        self._bytes.show(subject)
        self.address, self._file = subject.address, None
        if subject.instance:
            super().show(subject)
        elif isinstance(extra := subject.owner, OtherFile):
            self._file = {"kind": extra.role, "state": self.session.oni.other_files.status(extra)}
        else:
            self._file = {}

    def metrics(self) -> dict[str, str]:
        size = {"size": f"{len(self._bytes.anatomy.data):,} B"}
        return super().metrics() if self._file is None else self._file | size

    def hashes(self) -> dict[str, str]:
        return {"instance" if self._file is None else "file": f"{self._bytes.anatomy.crc:08x}"}
