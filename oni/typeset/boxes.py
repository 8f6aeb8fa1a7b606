"""The boxes in which the game shows text, as the user's own fonts and dialogs define them."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple, Protocol

from oni.base.caching import failing_once
from oni.container.instance import Instance
from oni.errors import OniError, collecting
from oni.font import BOLD, PLAIN
from oni.templates.dialogs import Dialog, DialogItem
from oni.templates.fonts import Family
from oni.templates.subtitles import MESSAGES, SUBTITLES
from oni.typeset.layout import Align
from oni.typeset.state import FIELDS, WHITE, NoFontError, State

GREEN, SHADOW = 0xFF00FF00, 0xFF3F3F3F
SCREEN_SIZE = 640, 480
CONSOLE_SIZE = 420, 315
_CONSOLE_DIALOG, _PAUSE_DIALOG = 71, 70
_MAIN_ITEM, _HINT_ITEM = 110, 111


class Place(StrEnum):
    CONSOLE = "console"
    PAUSE = "pause"
    OBJECTIVE = "objective"
    HINT = "hint"
    SUBTITLE = "subtitle"
    CUTSCENE = "cutscene"
    MESSAGE = "message"
    HUD = "hud"
    UNKNOWN = "unknown"  # nothing at hand says where the game would draw it
    UNREAD = "unread"  # in a table that the game never asks for

    def box(self, stage: "Stage") -> "Box":
        return stage.box(self)


LINE_PLACES = (Place.SUBTITLE, Place.CUTSCENE, Place.MESSAGE)
PRESETS = (Place.CONSOLE, Place.PAUSE, Place.HINT, *LINE_PLACES)


class Box(NamedTuple):
    place: Place
    width: int
    height: int
    state: State
    align: Align = Align.LEFT
    doubt: str | None = None  # why the real size is unknown, if this one is only a preview


class Scenery(Protocol):
    def default_family(self) -> Instance | None: ...
    def in_use(self, tag: str) -> Iterator[Instance]: ...

    def why_absent(self, name: str) -> str: ...


class DefaultFamily(NamedTuple):
    """What the game calls Tahoma."""

    scenery: Scenery

    @property
    def name(self) -> str | None:
        instance = self.scenery.default_family()
        return instance.name if instance else "TSFFTahoma"

    def follow(self) -> Family | None:
        instance = self.scenery.default_family()
        return instance.read(Family) if instance else None

    def why_absent(self) -> str:
        return self.scenery.why_absent("TSFFTahoma")


class Stage:
    def __init__(self, scenery: Scenery) -> None:
        self._scenery = scenery
        self._boxes: dict[Place, Box] = {}
        self._failures: dict[Place, OniError] = {}
        self.family = DefaultFamily(scenery)

    def box(self, place: Place) -> Box:
        if place not in self._boxes:
            self._boxes[place] = failing_once(self._failures, place, lambda: self._build(place))
        return self._boxes[place]

    def _build(self, place: Place) -> Box:
        small = State(self.family, PLAIN, WHITE, 7)
        match place:
            case Place.CONSOLE:
                retail = Box(place, *CONSOLE_SIZE, State(self.family, BOLD, WHITE, 10))
                return self._from_dialog(place, _CONSOLE_DIALOG, _MAIN_ITEM) or retail
            case Place.PAUSE | Place.HINT:
                item = _MAIN_ITEM if place is Place.PAUSE else _HINT_ITEM
                doubt = f"the pause dialog (WMDD id {_PAUSE_DIALOG}, item {item}) is not at hand"
                return self._from_dialog(place, _PAUSE_DIALOG, item) or self._preview(place, doubt)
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
                return self._preview(Place.UNKNOWN, doubt)
            case Place.UNKNOWN:
                return self._preview(place, "nothing here says where the game draws it")

    def _preview(self, place: Place, doubt: str) -> Box:
        return self.box(Place.CONSOLE)._replace(place=place, doubt=doubt)

    def _from_dialog(self, place: Place, dialog_id: int, item_id: int) -> Box | None:
        item = self._item(dialog_id, item_id)
        if item is None:
            return None
        origins = dict.fromkeys(FIELDS, "dialog")
        state = State(item.family, item.style, item.colour, item.size, origins)
        return Box(place, max(0, item.width), max(0, item.height), state)

    def _item(self, dialog_id: int, item_id: int) -> DialogItem | None:
        errors: list[OniError] = []
        for instance in self._scenery.in_use(Dialog.TAG):
            with collecting(errors):
                dialog = instance.read(Dialog)
                if dialog.id == dialog_id:
                    return next((item for item in dialog.items if item.id == item_id), None)
        if errors:
            raise errors[0]  # the unreadable dialog may be the one
        return None
