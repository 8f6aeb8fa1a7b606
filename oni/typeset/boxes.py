"""The boxes in which the game shows text, as the user's own fonts and dialogs define them."""

from collections.abc import Iterator
from copy import copy
from enum import StrEnum
from typing import NamedTuple, Protocol

from oni.base.caching import remembered
from oni.base.dependencies import LookupKind, Memo, depend_on, depend_on_tag, recording
from oni.container.instance import Instance
from oni.errors import OniError, collecting
from oni.fonts.model import BOLD, PLAIN
from oni.templates.dialogs import CONSOLE_DIALOG, PAUSE_DIALOG, Dialog, DialogItem
from oni.templates.fonts import Family
from oni.templates.places import Place
from oni.templates.subtitles import MESSAGES, SUBTITLES
from oni.typeset.ink import Rectangle
from oni.typeset.layout import Align
from oni.typeset.state import FIELDS, WHITE, NoFontError, TextState

GREEN, SHADOW = 0xFF00FF00, 0xFF3F3F3F
SCREEN_SIZE = 640, 480
CONSOLE_SIZE = 420, 315
MAIN_ITEM, HINT_ITEM = 110, 111


LINE_PLACES = (Place.SUBTITLE, Place.CUTSCENE, Place.MESSAGE)
PRESETS = (Place.CONSOLE, Place.PAUSE, Place.HINT, *LINE_PLACES)


class Control(StrEnum):
    """The places in the menus, where each text has a box of its own."""

    LABEL = "label"
    BUTTON = "button"
    CHECKBOX = "checkbox"
    POPUP = "popup"
    BOX_TITLE = "box title"
    LEVEL_NAME = "level name"


class Mount(NamedTuple):
    """How a menu's text is placed in its dialog item."""

    name: str  # of the item, for a text that is stored elsewhere
    dialog: Rectangle | None = None  # from the item's top left; it clips the text too
    inset: int = 0  # from the left, though lines still break at the item's full width
    is_middle: bool = False
    may_grow: bool = False  # the item may resize to its text, though that is unconfirmed
    is_opened_by_game: bool = True  # whether the game is known to open the dialog
    caveat: str | None = None  # why the real room is smaller


class Box(NamedTuple):
    """The size of the area that a text is drawn in, and the font and colour that it starts in."""

    place: Place | Control
    width: int
    height: int
    state: TextState
    align: Align = Align.LEFT
    doubt: str | None = None  # why the real size is unknown, if this one is only a preview
    mount: Mount | None = None


def item_box(place: Place | Control, item: DialogItem) -> Box:
    """Return a box with a dialog item's size, font and colour."""
    state = TextState(
        item.family, item.style, item.colour, item.size, dict.fromkeys(FIELDS, "dialog")
    )
    return Box(place, max(0, item.width), max(0, item.height), state)


class Scenery(Protocol):
    """What a `Stage` needs from a source: its default family, and its instances."""

    def default_family(self) -> Instance | None: ...
    def in_use(self, tag: str) -> Iterator[Instance]: ...
    def find_anywhere(self, name: str) -> Instance | None: ...

    def why_absent(self, name: str) -> str: ...


class DefaultFamily(NamedTuple):
    """A link to the game's default family, which it calls Tahoma."""

    scenery: Scenery

    @property
    def name(self) -> str | None:
        instance = self.scenery.default_family()
        return instance.name if instance else Family.DEFAULT_NAME

    def follow(self) -> Family | None:
        instance = self.scenery.default_family()
        return instance.read(Family) if instance else None

    def why_absent(self) -> str:
        return self.scenery.why_absent(Family.DEFAULT_NAME)


Popup = tuple[Dialog, int, DialogItem]  # with its number in the dialog, from 1


class Stage:
    """Works out the box of each place from a source's fonts and dialogs."""

    def __init__(self, scenery: Scenery) -> None:
        self._scenery = scenery
        self._boxes = Memo[Place, Box]()
        self.family = DefaultFamily(scenery)
        self.find, self.in_use = scenery.find_anywhere, scenery.in_use

    def box(self, place: Place) -> Box:
        return self._boxes.get(place, self._build)

    @property
    def retail_console(self) -> Box:
        """A console's box as the retail game has it, whatever this source's dialog says."""
        return Box(Place.CONSOLE, *CONSOLE_SIZE, TextState(self.family, BOLD, WHITE, 10))

    def _build(self, place: Place) -> Box:
        small = TextState(self.family, PLAIN, WHITE, 7)
        match place:
            case Place.CONSOLE:
                return self._from_dialog(place, CONSOLE_DIALOG, MAIN_ITEM) or self.retail_console
            case Place.PAUSE | Place.HINT:
                item = MAIN_ITEM if place is Place.PAUSE else HINT_ITEM
                doubt = f"the pause dialog (WMDD id {PAUSE_DIALOG}, item {item}) is not at hand"
                return self._from_dialog(place, PAUSE_DIALOG, item) or self.preview(place, doubt)
            case Place.OBJECTIVE:
                box = self.box(Place.PAUSE)
                origins = {**box.state.origins, "colour": "game"}
                state = box.state._replace(colour=GREEN, origins=origins)
                return box._replace(place=place, state=state)
            case Place.SUBTITLE:
                try:
                    return Box(place, 344, 10 * small.resolve()[1].line_height, small)
                except NoFontError as error:
                    return Box(place, 344, 0, small, doubt=str(error))
            case Place.CUTSCENE:
                return Box(place, 636, 60, small)
            case Place.MESSAGE:
                box = self.box(Place.SUBTITLE)
                return box._replace(place=place, state=small._replace(size=12), align=Align.CENTER)
            case Place.HUD:
                return Box(place, *SCREEN_SIZE, small._replace(colour=GREEN))
            case Place.UNREAD:
                doubt = f"only {SUBTITLES} and {MESSAGES} have a box; give it one of those names"
                return self.preview(Place.UNKNOWN, doubt)
            case Place.UNKNOWN:
                return self.preview(place, "nothing here says where the game draws it")

    def preview(self, place: Place | Control, doubt: str) -> Box:
        """Return the console's box as a stand-in for an unknown one. `doubt` says why."""
        return self.box(Place.CONSOLE)._replace(place=place, doubt=doubt)

    def _from_dialog(self, place: Place, dialog_id: int, item_id: int) -> Box | None:
        item = self.item(dialog_id, item_id)
        return item_box(place, item) if item else None

    def item(self, dialog_id: int, item_id: int) -> DialogItem | None:
        dialog = self.dialog(dialog_id)
        return next((x for x in dialog.items if x.id == item_id), None) if dialog else None

    def dialog(self, dialog_id: int) -> Dialog | None:
        """Return the first dialog with an id, which is the one that the game opens."""
        depend_on(LookupKind.DIALOG, dialog_id)
        dialogs, errors = self._dialogs
        found = next((dialog for dialog in dialogs if dialog.id == dialog_id), None)
        if errors and not found:
            raise copy(errors[0])  # the unreadable dialog may be the one
        return found

    def popups_naming(self, menu_name: str) -> list[Popup]:
        """Return the popups, in all dialogs, that show a menu."""
        depend_on_tag(Dialog.TAG)
        found, (_, errors) = self._popups.get(menu_name, []), self._dialogs
        if errors and not found:
            raise copy(errors[0])
        return found

    @remembered
    def _dialogs(self) -> tuple[list[Dialog], list[OniError]]:
        dialogs: list[Dialog] = []
        errors: list[OniError] = []
        # Callers name what they depend on, so that saving one dialog does not affect all texts.
        with recording(), collecting(errors):
            for instance in self.in_use(Dialog.TAG):
                with collecting(errors):
                    dialogs.append(instance.read(Dialog))
        return dialogs, errors

    @remembered
    def _popups(self) -> dict[str, list[Popup]]:
        popups: dict[str, list[Popup]] = {}
        for dialog in self._dialogs[0]:
            for number, item in enumerate(dialog.items, 1):
                if name := item.menu_name:
                    popups.setdefault(name, []).append((dialog, number, item))
        return popups
