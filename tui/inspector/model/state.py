"""All that the inspector's screen is drawn from, as one value that is replaced whole."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from oni.encoding.code_pages import Encoding
from oni.errors import OniError
from oni.opening import Source
from tui.inspector.model.outline import Trail
from tui.request import Request

if TYPE_CHECKING:
    from oni.verify.diff import Change, NamedFont
    from oni.verify.lint import Finding

AGAINST = "/against"  # the key of the node that holds the second source, which no file can have


class Selection(NamedTuple):
    """A node of the tree, and the address within it that the view shows."""

    trail: Trail  # empty for what only the game has, which is not in the tree
    address: str = ""  # empty for a group
    row: int = 0  # of the cursor, in a view whose rows have no addresses
    finding: Finding | None = None  # that led here, which a view shows before others like it

    @property
    def side(self) -> int:
        """The index of the source that it is in."""
        return int(self.trail[:1] == (AGAINST,))


class Focus(Enum):
    """The part of the screen that gets the keys."""

    TREE = "tree"
    VIEW = "view"
    DOCK = "dock"


class Docked(Protocol):
    """What the model knows of a list or a live box that is open under the view."""

    @property
    def typed(self) -> str:
        """The game text that is being typed in it, if any."""


class Editing(Docked, Protocol):
    """What the model knows of the live box."""

    @property
    def is_unsaved(self) -> bool:
        """Whether it holds a translation that its PO does not."""

    def before_leaving(self, leave: Callable[[], object]) -> Any:
        """Return the screen that asks what is to become of that, and then may call `leave`."""


class Visit(NamedTuple):
    """Where a jump started, and so where Backspace leads."""

    request: Request
    selection: Selection
    focus: Focus
    docks: tuple[Docked, ...]
    focus_under_docks: Focus
    live_box: Editing | None


class State(NamedTuple):
    """What is open and selected. Only a pane's own cursor and scrolling are kept elsewhere."""

    request: Request
    sources: list[Source]
    code_page: Encoding
    failure: OniError | None = None  # why the sources could not be read again after a save

    selection: Selection = Selection(())
    cursor: Selection | None = None  # where the view's cursor has gone since it was selected
    lost: Selection | None = None  # what one save took away, and the next may bring back
    preview: Selection | Change | None = None  # what the view shows while a list has the focus
    expanded: frozenset[Trail] = frozenset()
    history: tuple[Visit, ...] = ()

    focus: Focus = Focus.TREE
    docks: tuple[Docked, ...] = ()  # the last one shows
    focus_under_docks: Focus = Focus.TREE  # to which closing them returns
    live_box: Editing | None = None  # which keeps its text while it is closed

    pixels_only: bool = False
    marked_font: NamedFont | None = None
    news: str | OniError | None = None  # shown in the footer until the next key

    @property
    def here(self) -> Selection:
        """The selection, down to what the view's cursor is on."""
        return self.cursor or self.selection

    @property
    def shown(self) -> Selection:
        """The selection that the tree and the view show, which may be only a preview."""
        return self.preview if isinstance(self.preview, Selection) else self.here
