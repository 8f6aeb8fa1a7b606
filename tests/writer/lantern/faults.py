"""Mistakes made on purpose, so that lint has something to find. Each says so in name and text."""

from ..menus import button, label
from ..pages import console
from ..screens import dialog
from .house_style import BLANK, FAMILY, ROSE, heading

SUBTITLES = {
    "fault_short": "This key is short on purpose, and it hides the next one.",
    "fault_short_hides_this": "Deliberate fault: nobody will ever hear this line.",
}
MESSAGES = {
    "xfault_curly_quote": b"Deliberate fault: the keeper\x92s curly quote swallows a letter.",
    "xfault_too_tall": (
        "Deliberate fault: this message is too tall for its box, so the game would not draw it "
        "at all. That is a pity, because it goes on to explain where the Keeper hides the "
        "biscuits, which is in the tin marked Spare Wicks, behind the tin marked Biscuits, in "
        "which he keeps the spare wicks."
    ),
}


def quit_dialog():
    items = [
        label("Deliberate fault: a title too long", (10, 15, 300, 24), FAMILY, colour=ROSE),
        button("Stay", (20, 60, 130, 30), FAMILY),
        button("Row ashore and leave the lamp to the cat", (170, 60, 130, 30), FAMILY),
    ]
    return dialog("fault_long_title", 153, items, box=(0, 0, 320, 110))


def consoles():
    too_tall = [
        heading("Deliberate fault: a page too tall", ROSE),
        "The stairs go on below the bottom of the box.",
        *(f"Stair {number}. Still going down." for number in range(112, 95, -1)),
    ]
    utf8 = [
        heading("Deliberate fault: UTF-8", ROSE),
        BLANK,
        "This was saved as UTF-8, so the harbour café loses a letter.".encode(),
    ]
    brackets = [
        heading("Deliberate fault: brackets", ROSE),
        BLANK,
        "Press [use] to ring the bell.",
        "The game takes the u for a colour, and eats it.",
    ]
    return [
        console("fault_too_tall", too_tall),
        console("fault_utf8", utf8),
        console("fault_brackets", brackets),
    ]
