"""Fields beside a hex dump, with the selected field's bytes lit."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widget import Widget

from oni.query.describe import Anatomy, Described, anatomy, describe, with_glyph
from oni.query.locate import Target
from oni.ta.formats.fnt import Fnt
from tui.drawing.rows import LazyRows, Row, error_rows, extend, muted, padded, row, wrap
from tui.inspector.keys import Key
from tui.inspector.model.session import Session
from tui.inspector.widgets.containers import Panes
from tui.inspector.widgets.rows import Picker, Rows

_ABOUT_ROWS = 3


class Bytes(Panes):
    """The fields of an instance or a file, and its bytes."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Key("enter", "follow", "follow", tooltip="follow the link", priority=True),
        Key("left,h", "scroll_dump(-1)", "scroll the dump", tooltip="scroll the dump up"),
        Key("right,l", "scroll_dump(1)", "scroll the dump", tooltip="scroll the dump down"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.anatomy = Anatomy("", "", b"", [], None)
        self._fields = Picker(
            session.look,
            self._list,
            lambda: len(self.anatomy.spans),
            "Fields",
            chosen=self.action_follow,
        )
        self._dump = _Dump(self, session)
        self._fields.pinned = _ABOUT_ROWS

    def compose(self) -> ComposeResult:
        yield from (self._fields, self._dump)

    @property
    def default_focus(self) -> Widget:
        return self._fields if self.anatomy.spans else self._dump

    def show(self, target: Target) -> None:
        """Show a target's bytes. For a glyph, the cursor starts at its bitmap."""
        parts, index = anatomy(target.subject), 0
        if target.font and target.code is not None and target.code in target.font.glyphs:
            parts, index = with_glyph(parts, target.font.glyphs[target.code])
        if index and not self._fields.index:
            self._fields.index = index
        self.anatomy = parts
        self._fields.display, self._dump.can_focus = bool(parts.spans), not parts.spans
        start = "" if parts.position is None else f", from {parts.position:#x} in the file"
        self._dump.set_title(f"{len(parts.data):,} bytes{start}")

    @property
    def selected(self) -> Described | None:
        return self._field(self._fields.index) if self.anatomy.spans else None

    @property
    def selected_bytes(self) -> bytes:
        field = self.selected
        return self.anatomy.data[field.offset : field.offset + field.size] if field else b""

    def _field(self, index: int) -> Described:
        return describe(self.anatomy.spans[index], self._session.encoding)

    def action_follow(self) -> None:
        if (field := self.selected) and field.target:
            self._session.navigator.go_to(field.target)

    def action_scroll_dump(self, pages: int) -> None:
        self._dump.action_move_pages(pages)

    def _list(self, width: int, height: int) -> Sequence[Row]:
        if (field := self.selected) is None:
            return []
        place = f" {field.type}, {field.size} B at {field.offset:#x}  "
        about = wrap(row((field.name, "title"), muted(place), field.text), width, 2)
        if self.anatomy.kind == "FNT":  # its header stays in sight, hundreds of fields further down
            header = (f"{x.name} {x.value}" for x in self.anatomy.spans if x.offset < Fnt.SIZE)
            about = [*about[:2], row(muted(", ".join(header)))]
        about = padded(about, _ABOUT_ROWS)

        def line(index: int) -> Row:
            if index < _ABOUT_ROWS:
                return about[index]
            own = self._field(index - _ABOUT_ROWS)
            ink = "accent" if own.target else "error" if own.text.startswith("broken") else ""
            name = own.name.ljust(min(24, width // 2 - 2))
            return row(muted(f"{own.offset:04x} "), f"{name} ", (own.text, ink))

        return LazyRows(_ABOUT_ROWS + len(self.anatomy.spans), line)


class _Dump(Rows):
    def __init__(self, owner: Bytes, session: Session) -> None:
        super().__init__(session.look, self._hex)
        self._owner = owner
        self._lit, self._per_row = range(0), 8
        self._followed: object = None

    def rewind(self) -> None:
        super().rewind()
        self._followed = None

    def before_showing(self) -> None:
        if self._lit and self._followed != (now := (self._lit, self.room)):
            self._followed = now
            self.turn_to(range(self._lit[0] // self._per_row, self._lit[-1] // self._per_row + 1))

    def _hex(self, width: int, height: int) -> Sequence[Row]:
        parts, field = self._owner.anatomy, self._owner.selected
        self._lit = lit = range(field.offset, field.offset + field.size) if field else range(0)
        self._per_row = per_row = next((n for n in (16, 8) if 6 + 4 * n <= width), 4)
        above = error_rows(parts.error, width) if parts.error else []

        def line(index: int) -> Row:
            if index < len(above):
                return above[index]
            start = (index - len(above)) * per_row
            digits, letters = row(muted(f"{start:05x} ")), row(" ")
            for at in range(start, start + per_row):
                byte = parts.data[at : at + 1]
                ink = "badge" if at in lit else "rule" if byte == b"\0" else ""
                extend(digits, byte.hex() or "  ", ink)
                if at < start + per_row - 1:
                    extend(digits, " ", "" if at in lit and at + 1 not in lit else ink)
                letter = byte.decode() if b" " <= byte <= b"~" else "." if byte else " "
                extend(letters, letter, "badge" if at in lit else "muted")
            return digits + letters

        return LazyRows(len(above) - (-len(parts.data) // per_row), line)
