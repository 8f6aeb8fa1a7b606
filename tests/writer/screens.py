"""What places text on the screen: dialogs (WMDD) and the HUD help (IGHH)."""

from .fonts import BOLD
from .instance import Instance, chars, s16, u16, u32

TEXT_CLASS = 20
VISIBLE, SHOWS_A_PAGE, CENTRED_ON_SCREEN = 1, 0x800000, 0x10000
ITEM_SIZE = 0x124
LABEL_SIZE = 0x44


def table(start, stride, rows):
    """The fields of records that follow one another."""
    return {
        start + stride * index + offset: value
        for index, row in enumerate(rows)
        for offset, value in row.items()
    }


def dialog_item(
    number,
    box,
    family,
    *,
    style=BOLD,
    colour=0xFFE6E6E6,
    size=10,
    title="",
    kind=TEXT_CLASS,
    look=SHOWS_A_PAGE,
    state=VISIBLE,
):
    """`box` is x, y, width, height."""
    return {
        0x000: chars(title, 256),
        0x100: u16(kind, number),
        0x104: u32(state, look),
        0x10C: s16(*box),
        0x114: family,
        0x118: u32(style, colour),
        0x122: u16(size),
    }


def dialog(name, number, items, *, box=(0, 0, 640, 480), title=""):
    fields = {0x000: chars(title, 256), 0x100: u16(number), 0x10C: s16(*box) + u32(len(items))}
    fields |= {0x104: u32(VISIBLE, CENTRED_ON_SCREEN)} | table(0x118, ITEM_SIZE, items)
    return Instance("WMDD", name, 0x118 + ITEM_SIZE * len(items), fields)


def console_dialog(family="TSFFTahoma", main=(420, 315), **look):
    item = dialog_item(110, (20, 30, *main), family, **look)
    return dialog("text_console", 71, [item], box=(0, 0, 460, 410), title="Console")


def pause_dialog(family="TSFFTahoma", main=(380, 260), hint=(380, 90), **look):
    items = [
        dialog_item(110, (200, 40, *main), family, **look),
        dialog_item(111, (200, 320, *hint), family, **look),
    ]
    return dialog("pause_screen", 70, items, title="Pause")


def hud_help(
    left_labels,
    right_labels,
    *,
    left=None,
    right=None,
    left_at=(0, 0),
    right_at=(0, 0),
    name="hud_help_info",
):
    """Labels are (text, x, y); `left` and `right` link to the help textures."""
    labels = [*left_labels, *right_labels]
    fields = {
        0x1C: [left, right],
        0x24: s16(*left_at, *right_at) + u32(len(left_labels), len(right_labels), len(labels)),
    }
    fields |= table(0x38, LABEL_SIZE, [{0: chars(text, 64), 64: s16(*at)} for text, *at in labels])
    return Instance("IGHH", name, 0x38 + LABEL_SIZE * len(labels), fields)
