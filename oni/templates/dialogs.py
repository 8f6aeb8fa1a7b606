"""Dialogs, whose items give pages their boxes and starting fonts."""

from oni.base.records import Array, Chars, Nested, Record, argb, s16, u16, u32
from oni.container.instance import Template
from oni.container.links import LinkTo
from oni.templates.fonts import Family


class DialogItem(Record):
    title = Chars(0x000, 256)
    kind = u16(0x100)
    id = u16(0x102)
    x = s16(0x10C)
    y = s16(0x10E)
    width = s16(0x110)
    height = s16(0x112)
    family = LinkTo(0x114, Family)
    style = u32(0x118)  # as OniSplit and the wiki have it; OpenOni says 0x120
    colour = argb(0x11C)
    size = u16(0x122)


class Dialog(Template):
    TAG, TITLE = "WMDD", "Dialogs"
    title = Chars(0x000, 256)
    id = u16(0x100)
    x = s16(0x10C)
    y = s16(0x10E)
    width = s16(0x110)
    height = s16(0x112)
    count = u32(0x114)
    items = Array(0x118, Nested(0, DialogItem), count)

    @property
    def number_asked_for(self) -> int:
        return self.id
