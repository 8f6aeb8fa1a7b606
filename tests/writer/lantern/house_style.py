"""How the demo's pages look."""

from ..fonts import BOLD, ITALIC, PLAIN
from ..pages import page, string

FAMILY = "TSFFLantern"
FRAME = "PSpcbrass_frame"
GOLD, FOAM, ROSE, MIST = 0xFFFFC860, 0xFF90D8E8, 0xFFFF9C8C, 0xFFB8C0D8

# An empty string would take no room.
BLANK = " "


def heading(text, colour=GOLD, size=12):
    return string(text, style=BOLD, colour=colour, size=size)


def aside(text):
    return string(text, style=ITALIC, colour=MIST)


def leaf(*main, hint=None, image=None):
    """A page of the pause screen: plain text, with a smaller hint below."""
    hints = hint and [string(hint, colour=FOAM, size=9)]
    return page(list(main), hints, image, family=FAMILY, style=PLAIN)
