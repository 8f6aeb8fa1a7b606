"""The boxes outside the menus in which the game draws text."""

from enum import StrEnum


class Place(StrEnum):
    """A box whose size and font are the same for every text that is drawn in it."""

    CONSOLE = "console"
    PAUSE = "pause"
    OBJECTIVE = "objective"
    HINT = "hint"
    SUBTITLE = "subtitle"
    CUTSCENE = "cutscene"
    MESSAGE = "message"
    HUD = "hud"
    UNKNOWN = "unknown"  # nothing at hand says where the game would draw it
    UNREAD = "unread"  # in a table that the game never reads
