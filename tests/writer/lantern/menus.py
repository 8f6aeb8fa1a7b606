"""The main menu, the options and the list of levels."""

from ..menus import button, checkbox, image, label, level_name, list_box, menu, popup, skin
from ..pictures import RGB555, big_picture
from ..screens import dialog
from . import art
from .house_style import FAMILY, FOAM, FRAME, GOLD


def instances():
    return [
        main_menu(),
        options(),
        load_game(),
        menu("pm_weather", ["Fair", "Squally", None, "Pea soup"]),
        level_name(1, "01 The lamp"),
        level_name(2, "02 The fog"),
        skin(mark=FRAME, list_frame=FRAME, popup_frame=FRAME),
        big_picture("seascape", art.lighthouse(), RGB555),
    ]


def title(text, box):
    return label(text, box, FAMILY, look=0x120000, colour=GOLD, size=14)


def main_menu():
    choices = ["Begin the watch", "Read the log", "Options", "Go ashore"]
    items = [
        title("Tern Rock Light", (0, 200, 640, 40)),
        *(
            button(text, (230, 255 + 50 * row, 180, 40), FAMILY, number=100 + row, colour=FOAM)
            for row, text in enumerate(choices)
        ),
        image("seascape", (0, 0, 640, 192), FAMILY, look=0x10000),
    ]
    return dialog("main_menu", 150, items)


def options():
    items = [
        title("Options", (0, 10, 320, 30)),
        label("Weather", (20, 55, 90, 24), FAMILY, look=0x110000),
        popup("pm_weather", (120, 55, 180, 24), FAMILY, number=108),
        checkbox("Subtitles for whales", (20, 95, 280, 24), FAMILY),
        button("Done", (200, 140, 100, 30), FAMILY, number=1, colour=FOAM),
    ]
    return dialog("options", 152, items, box=(0, 0, 320, 190))


def load_game():
    items = [
        title("The log", (0, 10, 320, 30)),
        list_box("", (20, 50, 280, 100), FAMILY, number=100),
        button("Open", (200, 165, 100, 30), FAMILY, number=1, colour=FOAM),
    ]
    return dialog("load_game", 151, items, box=(0, 0, 320, 210))
