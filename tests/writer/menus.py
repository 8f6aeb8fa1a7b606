"""A dialog's kinds of item, and what they draw on: WMM_, ONLD and PSUI."""

from .instance import Instance, chars, u16, u32
from .screens import dialog_item, table

ENTRY_SIZE = 0x44
SEPARATOR, ENABLED = 1, 2
TAHOMA = "TSFFTahoma"


def _kind(kind, usual_look):
    def item(title, box, family=TAHOMA, *, number=0, look=usual_look, **more):
        return dialog_item(number, box, family, title=title, kind=kind, look=look, **more)

    return item


group_box = _kind(3, 0)
button = _kind(4, 0x30000)
checkbox = _kind(5, 0x10000)
list_box = _kind(8, 0)
image = _kind(11, 0)
popup = _kind(12, 0x10000)
label = _kind(20, 0x10000)


def menu(name, entries, *, title=""):
    """None is a separator."""
    rows = [
        {0: u16(SEPARATOR if text is None else ENABLED, index), 4: chars(text or "", 64)}
        for index, text in enumerate(entries)
    ]
    fields = {0x12: u16(1), 0x14: chars(title, 64), 0x54: u32(len(rows))}
    size = 0x58 + ENTRY_SIZE * len(rows)
    return Instance("WMM_", name, size, fields | table(0x58, ENTRY_SIZE, rows))


def level_name(number, text):
    fields = {0: u16(number, number + 1), 4: chars(text, 64)}
    return Instance("ONLD", f"Level_{number:02}", 0x44, fields)


def skin(*, mark=None, list_frame=None, popup_frame=None):
    links = {0x3C: mark, 0x44: list_frame, 0x58: popup_frame}
    return Instance("PSUI", "psui_oniUI", 0x5C, {0: [links.get(at) for at in range(0, 0x5C, 4)]})
