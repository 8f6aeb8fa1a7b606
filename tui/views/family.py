"""A family: its fonts' metrics side by side, its fallbacks and its language strings."""

from functools import cached_property
from itertools import groupby

from oni.errors import OniError
from oni.font import STYLE_NAMES, best_match, size_and_style
from oni.templates.fonts import Family, StoredFont
from tui.drawing.rows import Row, beside, labelled, muted, row, rule, wrap
from tui.keys import Key
from tui.views.base import Host, Seed, error_rows
from tui.views.stored import InstanceView
from tui.widgets.scroller import Picker, Scroller, as_cursor

_LANGUAGE_LABELS = {
    "ellipsis": "ellipsis*",
    "breaking": "breaking",
    "break_after": "break after*",
    "no_line_end": "not at end*",
    "no_line_start": "not at start*",
}
_TABLE_WIDTH = 50


class FamilyView(InstanceView):
    def __init__(self, host: Host, family: Family) -> None:
        super().__init__(host, family.origin)
        self._family = family
        self._fonts = list(family.members.values())
        self._scroller = Scroller()
        self._notes_below = 0
        # Past the last font, Down goes on to scroll to the notes.
        self._cursor = Picker(lambda: len(self._fonts) + self._notes_below)

    @property
    def _selected(self) -> str | None:
        font = self._fonts[min(self._cursor.index, len(self._fonts) - 1)] if self._fonts else None
        return f"{self.instance.address}/{font.size}.{font.style}" if font else None

    def keys(self) -> list[Key]:
        return [Key("enter", self._open, "open the font", "open"), *self._cursor.keys()]

    def _open(self) -> None:
        if self._selected:
            self.host.go(self._selected)

    def seed(self) -> Seed:
        return Seed(font=self._selected)

    def body(self, width: int, height: int) -> list[Row]:
        rows = [row(muted("font       asc desc lead line glyphs  crc32")), *self._font_rows]
        cursor = 1 + self._cursor.index
        if cursor < len(rows):
            rows[cursor] = as_cursor(rows[cursor], min(width - 1, _TABLE_WIDTH - 3))
        for error in self._family.damage:
            rows += error_rows(error, min(width - 1, _TABLE_WIDTH))
        if width >= _TABLE_WIDTH + 45:
            rows = beside(rows, _TABLE_WIDTH, self._notes(width - _TABLE_WIDTH - 2))
        else:
            rows += [[], *self._notes(width - 1)]
        self._notes_below = len(rows) - 1 - len(self._fonts) if len(rows) > height else 0
        self._scroller.reveal(cursor - 1, cursor, height)
        return self._scroller.show(rows, width, height)

    @cached_property
    def _font_rows(self) -> list[Row]:
        return [_font_row(stored) for stored in self._fonts]

    def _notes(self, width: int) -> list[Row]:
        rows = [rule([muted("asked for → drawn in")], width)]
        available = list(self._family.members)
        for style, name in enumerate(STYLE_NAMES):
            choices: Row = []
            for match, sizes in groupby(range(21), lambda size: best_match(available, size, style)):  # noqa: B023
                first, *rest = sizes
                asked = f"{first}-{rest[-1]}" if rest else str(first)
                drawn = "none" if match is None else size_and_style(*match).removesuffix(f" {name}")
                choices += [
                    muted(f"{asked}→"),
                    (drawn, "" if drawn.isdigit() else "warning"),
                    ("  ", ""),
                ]
            rows += labelled(name, choices, width)
        return [*rows, [], *self._language(width)]

    def _language(self, width: int) -> list[Row]:
        link = self._family.language
        try:
            language = link.follow()
        except OniError as error:
            return error_rows(error, width)
        rows = [rule([muted(f"language {link.name or ''}".strip())], width)]
        if language is None:
            why = "not at hand; lend it with --game PATH" if link.name else "none is linked"
            return [*rows, row((f"! {why}", "warning"))]
        for field, label in _LANGUAGE_LABELS.items():
            value = getattr(language, field)
            shown = row(f'"{self.session.encoding.show(value)}"  ', muted(value.hex(" ")))
            rows += labelled(label, shown, width, 14)
        return rows + wrap(row(muted("* inferred: the game has no known reader for it")), width)


def _font_row(stored: StoredFont) -> Row:
    try:
        font = stored.font
    except OniError as error:
        return row((f"{stored.label:10} ✗ {error.problem}", "error"))
    figures = (
        f"{font.ascent:4}{font.descent:5}{font.leading:5}{font.line_height:5}{len(font.glyphs):7}"
    )
    return row(f"{font.name:10}{figures}  ", muted(f"{font.crc:08x}"))
