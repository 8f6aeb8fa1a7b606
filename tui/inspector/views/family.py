"""A family: its fonts' metrics side by side, its fallbacks and its language strings."""

from itertools import groupby
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.geometry import Size

from oni.errors import OniError
from oni.fonts.model import STYLE_NAMES, best_match, size_and_style
from oni.query.locate import Target
from oni.templates.fonts import Family, StoredFont
from tui.drawing.rows import Row, error_rows, labelled, muted, row, rule, wrap
from tui.inspector.keys import Key
from tui.inspector.model.exports import InitialText
from tui.inspector.model.session import Session
from tui.inspector.views.base import InstanceView
from tui.inspector.views.language import language_rows
from tui.inspector.widgets.rows import Picker, Rows
from tui.remedies import with_keys


class FamilyView(InstanceView):
    """A table of a family's fonts, over notes on which one the game takes."""

    SHOWS = (Family,)
    BINDINGS: ClassVar[list[BindingType]] = [
        Key("enter", "open", "open", tooltip="open the font", priority=True),
        Key("left,h", "scroll_notes(-1)", "scroll the notes", tooltip="scroll the notes up"),
        Key("right,l", "scroll_notes(1)", "scroll the notes", tooltip="scroll the notes down"),
    ]
    _family: Family

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._fonts: list[StoredFont] = []
        self._table = Picker(
            session.look,
            self._rows,
            lambda: len(self._fonts),
            "Fonts",
            moved=lambda: session.navigator.move_cursor(row=self._table.index),
            chosen=self.action_open,
        )
        self._table.pinned = 1
        self._about = Rows(session.look, self._notes, "Asked for → drawn in")

    def compose(self) -> ComposeResult:
        yield from (self._table, self._about)

    def show(self, subject: Target) -> None:
        super().show(subject)
        self._family = self.instance.read(Family)
        self._fonts = list(self._family.members.values())
        self._font_rows = list(map(_font_row, self._fonts))
        self._table.index = self.session.state.shown.row

    def fit_panes(self, room: Size, *, is_entered: bool) -> None:
        table = 2 + len(self._rows(room.width - 4, 0))
        notes = 2 + len(self._notes(room.width - 4, 0))
        # Where both cannot be whole, the table keeps the larger share.
        self._table.styles.height = min(table, max(room.height - notes, room.height * 3 // 5))

    @property
    def _selected(self) -> str | None:
        font = self._fonts[self._table.index] if self._fonts else None
        return f"{self.instance.address}/{font.size}.{font.style}" if font else None

    def action_open(self) -> None:
        if self._selected:
            self.session.navigator.go_to(self._selected)

    def action_scroll_notes(self, pages: int) -> None:
        self._about.action_move_pages(pages)

    def initial_text(self) -> InitialText:
        return InitialText(font=self._selected)

    def metrics(self) -> dict[str, str]:
        return {"fonts": str(len(self._fonts)), **super().metrics()}

    def _rows(self, width: int, height: int) -> list[Row]:
        damage = (line for error in self._family.damage for line in error_rows(error, width))
        return [
            row(muted("font       asc desc lead line glyphs  crc32")),
            *self._font_rows,
            *damage,
        ]

    def _notes(self, width: int, height: int) -> list[Row]:
        rows: list[Row] = []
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
        return [*rows, *self._language(width)]

    def _language(self, width: int) -> list[Row]:
        link = self._family.language
        try:
            language = link.follow()
        except OniError as error:
            return error_rows(error, width)
        rows = [rule([muted(f"language {link.name or ''}".strip())], width)]
        if language is None:
            return rows + wrap(row((f"! {with_keys(link.why_absent())}", "warning")), width, 2)
        return rows + language_rows(language, self.session.encoding, width)


def _font_row(stored: StoredFont) -> Row:
    try:
        font = stored.font
    except OniError as error:
        return row((f"{stored.label:10} ✗ {error.problem}", "error"))
    figures = (
        f"{font.ascent:4}{font.descent:5}{font.leading:5}{font.line_height:5}{len(font.glyphs):7}"
    )
    return row(f"{font.name:10}{figures}  ", muted(f"{font.crc:08x}"))
