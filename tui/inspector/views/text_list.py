"""What both games' lists of texts share: the list, the selected text in full, and its pixels."""

from collections.abc import Sequence
from contextlib import suppress
from typing import ClassVar, Generic, TypeVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.geometry import Size
from textual.widget import Widget

from oni.errors import OniError
from oni.texts import Text
from oni.verify.lint import Finding
from tui.drawing.marks import mark_of
from tui.drawing.rows import Row, Span
from tui.inspector.keys import Key
from tui.inspector.model.session import Session
from tui.inspector.model.viewport import Scene
from tui.inspector.views.base import HasPixels
from tui.inspector.widgets.picture import Picture
from tui.inspector.widgets.rows import Picker, Rows

T = TypeVar("T", bound=Text)
SMALL_PRINT = 15  # px a line
_ROOM_FOR_PIXELS, _ROOM_FOR_TEXT = 28, 14
_LEAST_LISTED = 3


class TextList(HasPixels, Generic[T]):
    """A list of texts, with the selected one in full and as pixels."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *HasPixels.BINDINGS,
        Key("enter", "details", "details", tooltip="show this text in full", priority=True),
        Key("enter", "leave_details", "back", tooltip="go back to the list", priority=True),
        Key("escape", "leave_details"),
    ]
    shows_findings = True
    lists_lines = False  # whether the listing already shows where lines break
    is_mostly_picture = False

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.texts: list[T] = []
        self.listing = self.make_listing()
        self._details = Rows(session.look, self._detail_rows, "Text", id="details")
        self._picture = Picture(session.look, self.scene)
        self._is_whole = False  # while the selected text has the view to itself

    def text_rows(self, width: int, height: int) -> Sequence[Row]:
        raise NotImplementedError

    def _detail_rows(self, width: int, height: int) -> list[Row]:
        raise NotImplementedError

    def scene(self) -> Scene:
        raise NotImplementedError

    def picture_size(self) -> Size | None:
        raise NotImplementedError

    def make_listing(self) -> Picker:
        return Picker(
            self.session.look,
            self.text_rows,
            lambda: len(self.texts),
            "Texts",
            moved=self.moved,
            chosen=self.action_details,
        )

    def compose(self) -> ComposeResult:
        yield from (self.listing, self._details, self._picture)

    @property
    def default_focus(self) -> Widget:
        if self.session.state.pixels_only:
            return self._picture
        return self._details if self._is_whole else self.listing

    def fit_panes(self, room: Size, *, is_entered: bool) -> None:
        alone, self._is_whole = self.session.state.pixels_only, self._is_whole and is_entered
        self.listing.display = not (alone or self._is_whole)
        if not self.lists_lines:  # a short list leaves its room to the details
            self.listing.styles.max_height = 2 + max(_LEAST_LISTED, len(self.texts))
        self._details.display, self._details.can_focus = not alone, self._is_whole
        # Block characters cost many bytes, so beside a list they wait until it is entered.
        is_wanted = (
            (is_entered and self.is_worth_blocks) or self.lists_lines or self.is_mostly_picture
        )
        is_due = is_wanted or self.session.look.mode.is_graphic
        has_room = is_due and room.height >= _ROOM_FOR_PIXELS and not self._is_whole
        self._picture.display, self._picture.can_focus = alone or has_room, alone
        self._picture.styles.height = "1fr" if alone or not has_room else self._picture_rows(room)

    @property
    def is_worth_blocks(self) -> bool:
        """Whether its picture says enough to be sent in block characters with each key."""
        return True

    def _picture_rows(self, room: Size) -> int:
        most = room.height - _ROOM_FOR_TEXT
        most = most if self.session.look.mode.is_graphic else most * 2 // 3
        with suppress(OniError):
            if size := self.picture_size():
                return self._picture.rows_for(size, Size(room.width, most))
        return 3

    def select(self, text: T | None) -> None:
        addresses = (
            index for index, each in enumerate(self.texts) if text and each.address == text.address
        )
        self.listing.index = next(addresses, 0)

    @property
    def text(self) -> T | None:
        return self.texts[self.listing.index] if self.texts else None

    @property
    def position(self) -> int:
        return self.listing.index

    def return_to(self, position: int) -> None:
        """Go to the same row, since a key that is gone has most likely been renamed."""
        self.listing.index = position
        self.address = self.text.address if self.text else self.address

    def moved(self) -> None:
        """Follow the cursor of the list."""
        self._details.rewind()
        self.move_to(self.text.address if self.text else self.address)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("details", "leave_details"):
            return not self.session.state.pixels_only and self._is_whole == (action != "details")
        return super().check_action(action, parameters)

    def action_details(self) -> None:
        self._is_whole = not self._is_whole and self.text is not None

    action_leave_details = action_details

    def findings_at(self, address: str) -> list[Finding]:
        problems = self.session.results.problems().result
        return problems.at(address) if problems else []

    def mark(self, text: T) -> Span:
        found = self.findings_at(text.address)
        return mark_of(min(found, key=lambda each: each.severity)) if found else ("  ", "")
