"""Fields beside a hex dump, with the selected field's bytes lit."""

from functools import partial

from oni.container.instance import Instance
from oni.query.describe import Anatomy, Described, anatomy, describe, with_glyph
from oni.query.locate import Subject, target_at
from oni.source import Source
from oni.ta.fnt import Fnt
from tui.drawing.rows import Row, beside, extend, muted, padded, row, rule, wrap
from tui.keys import Key
from tui.views.base import Host, View, error_rows
from tui.views.stored import InstanceView
from tui.widgets.scroller import Picker, Scroller

_SIDE_BY_SIDE = 76


def _dump_width(per_row: int) -> int:
    return 8 + 4 * per_row


class FieldsView(View):
    def __init__(self, host: Host, address: str) -> None:
        super().__init__(host)
        self.address, self.title = address, f"Bytes of {address}"
        self._read: tuple[Source, Anatomy] | None = None
        self._fields = Picker(lambda: len(self._anatomy.spans), self._moved)
        self._dump = Scroller()
        self._follows_field = True

    @property
    def _anatomy(self) -> Anatomy:
        """Read again after a reload."""
        if self._read is None or self._read[0] is not self.session.source:
            target = target_at(self.session.source, self.address)
            parts = anatomy(target.subject)
            if target.font and target.code is not None and target.code in target.font.glyphs:
                parts, index = with_glyph(parts, target.font.glyphs[target.code])
                if self._read is None:
                    self._fields.index = index
            self._read = self.session.source, parts
        return self._read[1]

    def subject(self) -> Subject:
        return target_at(self.session.source, self.address).subject

    def _field(self, index: int) -> Described:
        return describe(self._anatomy.spans[index], self.session.encoding)

    @property
    def _selected(self) -> Described | None:
        return self._field(self._fields.index) if self._anatomy.spans else None

    def _moved(self) -> None:
        self._follows_field = True

    def _scroll_dump(self, screens: int) -> None:
        self._follows_field = False
        self._dump.scroll(screens * self._dump.height)

    def keys(self) -> list[Key]:
        if (field := self._selected) is None:
            return self._dump.keys()
        keys = [
            Key("left h", partial(self._scroll_dump, -1), "scroll the dump up", "scroll the dump"),
            Key(
                "right l", partial(self._scroll_dump, 1), "scroll the dump down", "scroll the dump"
            ),
        ]
        if field.target:
            keys.append(
                Key("enter", partial(self.host.go, field.target), "follow the link", "follow")
            )
        return keys + self._fields.keys()

    def copies(self) -> dict[str, str]:
        field = self._selected
        text = {"text": field.text} if field else {}
        return {**super().copies(), **text, "hash": f"{self._anatomy.crc:08x}"}

    def draw(self, width: int, height: int) -> list[Row]:
        parts, field = self._anatomy, self._selected
        start = "" if parts.position is None else f", from {parts.position:#x} in the file"
        rows = [row(muted(f"{len(parts.data):,} bytes{start}"))]
        if parts.kind == "FNT":  # its header stays in sight, hundreds of fields further down
            header = (f"{span.name} {span.value}" for span in parts.spans if span.offset < Fnt.SIZE)
            rows.append(row(muted("header  "), ", ".join(header)))
        rows += error_rows(parts.error, width) if parts.error else []
        if field is None:
            return rows + self._hex(range(0), width, height - len(rows))
        place = f" {field.type}, {field.size} B at {field.offset:#x}  "
        about = wrap(row((field.name, "title"), muted(place), field.text), width, 2)
        rows += [*padded(about, 2), rule([], width)]
        lit, height = range(field.offset, field.offset + field.size), height - len(rows)
        if width < _SIDE_BY_SIDE:
            fields = self._fields.draw(self._field_row, width, height // 2)
            return [
                *rows,
                *fields,
                rule([], width),
                *self._hex(lit, width, height - len(fields) - 1),
            ]
        dump_width = _dump_width(16 if width >= 120 else 8)
        left = min(width - dump_width - 1, 72)
        fields = self._fields.draw(self._field_row, left, height)
        return rows + beside(fields, left, self._hex(lit, dump_width, height))

    def _field_row(self, index: int, width: int) -> Row:
        field = self._field(index)
        ink = "accent" if field.target else "error" if field.text.startswith("broken") else ""
        return row(
            muted(f"{field.offset:04x} "),
            field.name.ljust(min(24, width // 2 - 2)),
            " ",
            (field.text, ink),
        )

    def _hex(self, lit: range, width: int, height: int) -> list[Row]:
        data, per_row = self._anatomy.data, 16 if width >= _dump_width(16) else 8

        def dump_row(index: int, _: int) -> Row:
            start = index * per_row
            line, letters = row(muted(f"{start:05x} ")), row(" ")
            for at in range(start, start + per_row):
                byte = data[at : at + 1]
                ink = "badge" if at in lit else "rule" if byte == b"\0" else ""
                extend(line, byte.hex() or "  ", ink)
                if at < start + per_row - 1:
                    extend(line, " ", "" if at in lit and at + 1 not in lit else ink)
                letter = byte.decode() if b" " <= byte <= b"~" else "." if byte else " "
                extend(letters, letter, "badge" if at in lit else "muted")
            return line + letters

        if lit and self._follows_field:
            self._dump.reveal(lit[0] // per_row, lit[-1] // per_row, height)
        return self._dump.window(-(-len(data) // per_row), dump_row, width, height)


class BareInstanceView(InstanceView):
    """A tag with no view of its own."""

    def __init__(self, host: Host, instance: Instance) -> None:
        super().__init__(host, instance)
        self._fields = FieldsView(host, instance.address)

    def body(self, width: int, height: int) -> list[Row]:
        return self._fields.draw(width, height)

    def keys(self) -> list[Key]:
        return self._fields.keys()
