"""What both games' lists of texts share: the list, the selected text in full, and its pixels."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, ClassVar, Generic, TypeVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.geometry import Size
from textual.widget import Widget

from oni.encoding.releases import Release
from oni.errors import OniError
from oni.texts import Text
from oni.verify.lint import Finding
from tui.drawing.marks import mark_of
from tui.drawing.rows import Row, Span
from tui.inspector.keys import Key
from tui.inspector.model.caching import keep_last
from tui.inspector.model.session import Session
from tui.inspector.model.viewport import Scene, Spot
from tui.inspector.views.base import HasPixels
from tui.inspector.widgets.picture import Picture
from tui.inspector.widgets.rows import Picker, Rows

if TYPE_CHECKING:
    from oni.typeset.surface import Pixels

T = TypeVar("T", bound=Text)
SMALL_PRINT = 15  # px a line
_ROOM_FOR_PIXELS, _ROOM_FOR_TEXT = 28, 13  # at 120x40 a whole console fits, at 20 px a row
_LEAST_ROWS = 3  # of a pane, with its border
_MOST_BLOCK_ROWS = 12  # which show two lines of the game's text
_MARGIN = 1  # px round a text that is cropped


def _cropped(picture: "Pixels", spot: Spot) -> "Pixels":
    """Return the part of a picture round a spot, or its nearest edge if the spot lies outside."""

    def span(start: int, size: int, most: int) -> slice:
        first = max(0, min(start - _MARGIN, most - 1))
        return slice(first, max(first + 1, start + size + _MARGIN))

    x, y, width, height = spot
    return picture[span(y, height, picture.shape[0]), span(x, width, picture.shape[1])]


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
    picture_share = 0.4  # the most of the height that real pixels take

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.texts: list[T] = []
        self.listing = self.make_listing()
        self._details = Rows(session.look, self._detail_rows, "Text", id="details")
        self._picture = Picture(session.look, self._scene_in_sight)
        self._is_whole = False  # while the selected text has the view to itself

    def text_rows(self, width: int, height: int) -> Sequence[Row]:
        raise NotImplementedError

    def _detail_rows(self, width: int, height: int) -> list[Row]:
        raise NotImplementedError

    def scene(self) -> Scene:
        raise NotImplementedError

    def size_of(self, text: T) -> Size | None:
        """Return the size of a text's picture, or None if it has none."""
        raise NotImplementedError

    def picture_size(self) -> Size | None:
        """Return the size to keep room for, which must not depend on where the cursor is."""
        return self._size_of_longest(self.texts, self.session.release)

    @keep_last
    def _size_of_longest(self, texts: list[T], release: Release) -> Size | None:
        return self.size_of(max(texts, key=lambda text: len(text.data))) if texts else None

    def _scene_in_sight(self) -> Scene:
        """Return the whole scene, or only the selected text where blocks show just a few words."""
        scene, session = self.scene(), self.session
        if session.look.mode.is_graphic or session.state.pixels_only or not (spot := scene.follow):
            return scene

        def pixels() -> "Pixels":
            return _cropped(self._whole_picture(scene.subject), spot)

        return Scene((scene.subject, spot), pixels, None, scene.is_small_print)

    @keep_last
    def _whole_picture(self, subject: object) -> "Pixels":
        return self.scene().pixels()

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
        self._details.display, self._details.can_focus = not alone, self._is_whole
        # Block characters cost many bytes and show little, so they wait until a text is selected.
        is_due = self.session.look.mode.is_graphic or (is_entered and self.is_worth_blocks)
        has_room = is_due and room.height >= _ROOM_FOR_PIXELS and not self._is_whole
        self._picture.display, self._picture.can_focus = alone or has_room, alone
        picture_rows = self._picture_rows(room) if has_room and not alone else 0
        self._picture.styles.height = picture_rows or "1fr"
        self.listing.styles.height = self.listing_rows(room - Size(0, picture_rows))

    def listing_rows(self, room: Size) -> int:
        """Return the list's height with its border. A short list leaves its room to the details."""
        return min(2 + max(1, len(self.texts)), max(_LEAST_ROWS, room.height // 2))

    @property
    def is_worth_blocks(self) -> bool:
        """Whether its picture says enough to be sent in block characters with each key."""
        return True

    def _picture_rows(self, room: Size) -> int:
        if not self.session.look.mode.is_graphic:
            return min(room.height // 4, _MOST_BLOCK_ROWS)
        most = min(room.height - _ROOM_FOR_TEXT, int(room.height * self.picture_share))
        with suppress(OniError):
            if size := self.picture_size():
                return self._picture.rows_for(size, Size(room.width, most))
        return _LEAST_ROWS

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
