"""A font of either game: a grid of its characters, the selected glyph, and the sheet."""

from __future__ import annotations

import re
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.geometry import Size, clamp
from textual.widget import Widget

from oni.errors import NotFoundError
from oni.fonts.model import Font, FontKind, Glyph, code_label
from oni.fonts.palette import GREYS
from oni.query.coverage import Gaps, gaps, typed_characters
from oni.query.locate import Target
from oni.query.slots import Slots
from oni.ta.file import TaFile
from tui.drawing.glyph import bitmap_rows, joined, large_glyph, shaded_line
from tui.drawing.rows import Row, muted, padded, row, width_of, wrap
from tui.inspector.keys import Key
from tui.inspector.model.caching import keep_last
from tui.inspector.model.exports import Export, InitialText, png_export
from tui.inspector.model.session import Session
from tui.inspector.model.state import Focus
from tui.inspector.model.viewport import Scene
from tui.inspector.views.base import HasPixels
from tui.inspector.views.font_rows import grid_cell, remark_row, slot_metrics, visible_character
from tui.inspector.widgets.containers import Panes
from tui.inspector.widgets.glyph_grid import GlyphGrid
from tui.inspector.widgets.picture import Picture
from tui.inspector.widgets.rows import Rows
from tui.wording import lacks_in_words

if TYPE_CHECKING:
    from oni.typeset.surface import Pixels

_ROOM_FOR_A_SHEET = 30
_GAP_ROWS = 3
_GRID, _TIGHT_GRID, _ROOM_FOR_GAPS = 40, 23, 69  # columns
_GRID_ROWS = 17  # for the codes from 0x20 to 0xFF
_SHEET, _ROOM_FOR_BOTH = (38, 52), 76  # columns: the sheet's fewest and most beside the sample
_SHEET_ROWS = 19
_TALL_BITMAP = 14  # rows; a taller one may have to scroll
_SAMPLE = b"Hamburgefonstiv 0123456789"  # the type designers' word, which can be cut anywhere
_BITMAP_TITLES = {
    FontKind.ONI: "Bitmap: 00 is ink, ff is clear",
    FontKind.FNT: "Bitmap: one bit a pixel",
    FontKind.GAF: "Bitmap: palette indices, decoded",
}
_FIRST_CODE = ord("A")


class FontView(HasPixels):
    """A font's characters, the selected glyph in large and as bytes, a sample, and the sheet."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Key("g", "go_to", "go to", tooltip="go to a character, or to a code such as 0x41"),
        Key(
            "M",
            "mark_font",
            "compare",
            tooltip="mark this font, or compare it with the marked one",
        ),
    ]
    _target: Target
    font: Font

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._grid = GlyphGrid(session.look, lambda code: grid_cell(self._slots, code), self._pick)
        self._wanted = _FIRST_CODE  # so that the same glyph is seen from font to font
        self._large = Rows(session.look, self._glyph_rows, "Glyph", id="glyph")
        self._large.has_scrollbar = False
        self._bitmap = Rows(session.look, self._bitmap_rows, id="bitmap")
        self._left = Panes(self._grid, self._bitmap)
        self._top = Panes(self._left, self._large, id="grid-and-glyph")
        self._copy_list = Rows(session.look, self._copy_rows, "Copies", id="copies")
        self._lacking = Rows(session.look, self._coverage_rows, "Coverage", id="coverage")
        self._sheet = Picture(session.look, self._scene, "Sheet")
        self._sample = Rows(session.look, self._sample_rows, "Sample", id="sample")
        self._sample.has_scrollbar = False
        self._bottom = Panes(self._sample, self._sheet, id="sample-and-sheet")

    def compose(self) -> ComposeResult:
        yield from (self._top, self._lacking, self._copy_list, self._bottom)

    @property
    def default_focus(self) -> Widget:
        return self._sheet if self.session.state.pixels_only else self._grid

    def show(self, subject: Target) -> None:
        assert subject.font is not None
        self._target, self.font, self.address = subject, subject.font, subject.address
        self._crc, grid = f"{self.font.crc:08x}", self._grid
        grid.codes = sorted({*self.font.glyphs, *self.font.bad_glyphs})
        if subject.code is None:
            choices = self._wanted, _FIRST_CODE, *grid.codes[:1]
            grid.code = next((code for code in choices if code in grid.codes), _FIRST_CODE)
        else:
            grid.code = subject.code
            self._wanted = self._wanted if self.session.state.preview else subject.code
        self._bitmap.set_title(_BITMAP_TITLES[self.font.kind])

    # Every size follows from the font and the room, and never from the selected glyph.

    def fit_panes(self, room: Size, *, is_entered: bool) -> None:
        alone = self.session.state.pixels_only
        self._top.display, self._sheet.can_focus = not alone, alone
        rows = room.height - self._fit_lists(room.width, are_wanted=not alone)
        rows -= self._fit_sample_and_sheet(room, rows, is_alone=alone)
        self._fit_grid_and_bitmap(Size(room.width, rows), is_entered=is_entered)

    def _fit_lists(self, width: int, *, are_wanted: bool) -> int:
        """Size the coverage and the copies, and return how many rows they take."""
        found, copies = self._gaps if are_wanted else None, len(self._copies) * are_wanted
        coverage = 2 + min(len(_gap_rows(found, width - 4)), _GAP_ROWS) if found else 0
        listed = 2 + min(copies, 5) if copies > 1 else 0
        whose = "the live box" if self._typed else "the mod's texts"
        self._lacking.set_title(f"Coverage of {whose}")
        for pane, rows in (self._lacking, coverage), (self._copy_list, listed):
            pane.display, pane.styles.height = rows > 0, rows
        return coverage + listed

    def _fit_sample_and_sheet(self, room: Size, rows: int, *, is_alone: bool) -> int:
        """Size the sample and the sheet within `rows`, and return how many they take."""
        spare = rows - _GRID_ROWS
        # In block characters it costs many bytes and says little, so there it waits for `v`.
        has_room = self.session.look.mode.is_graphic and room.height >= _ROOM_FOR_A_SHEET
        has_sheet = is_alone or (has_room and spare > 2)
        sample, columns = 0, clamp(room.width * 3 // 7, *_SHEET)
        if not is_alone and (not has_sheet or room.width >= _ROOM_FOR_BOTH):
            lines = self._sample_rows(room.width - 3 - columns * has_sheet, spare - 2)
            sample = 2 + len(lines) if lines else 0
        sheet = min(spare, _SHEET_ROWS if sample else rows // 2) if has_sheet else 0
        taken = rows if is_alone else max(sample, sheet)
        self._sample.display, self._sheet.display = sample > 0, has_sheet
        self._sheet.styles.width = columns if sample else "1fr"
        self._bottom.display, self._bottom.styles.height = taken > 0, taken
        return taken

    def _fit_grid_and_bitmap(self, room: Size, *, is_entered: bool) -> None:
        grid, (widest, tallest) = self._grid, self._largest_box(self.font)
        columns = _GRID if is_entered or room.width >= _ROOM_FOR_GAPS else _TIGHT_GRID
        columns += 2 * (grid.codes[-1:] > [0xFF])
        grid_rows = min(grid.rows_needed, _GRID_ROWS + 2)
        has_room = room.height - grid_rows - 2 >= min(tallest, _TALL_BITMAP) > 0
        self._bitmap.display = has_bitmap = has_room and columns >= _GRID
        if has_bitmap:
            cells = 2 if self.font.kind is FontKind.FNT else 3
            columns = max(columns, min(3 + cells * widest, room.width // 2))
            grid_rows = max(grid_rows, min(grid.rows_needed, room.height - tallest - 2))
        self._left.styles.width = columns
        grid.styles.height = grid_rows if has_bitmap else "1fr"

    @keep_last
    def _largest_box(self, font: Font) -> Size:
        glyphs = font.glyphs.values()
        widths, heights = (x.width for x in glyphs), (x.height for x in glyphs)
        return Size(max(widths, default=0), max(heights, default=0))

    @property
    def font_address(self) -> str:
        return self._target.font_address

    @property
    def is_oni(self) -> bool:
        return self.font.kind is FontKind.ONI

    @property
    def _slots(self) -> Slots:
        return Slots(self.font, self.session.release, self.session.code_page)

    @property
    def _glyph(self) -> Glyph | None:
        return self._slots.glyph(self._grid.code)

    @property
    def _typed(self) -> str:
        """The text in the live box, if that is open."""
        return "".join(dock.typed for dock in self.session.state.docks)

    def _pick(self) -> None:
        self._wanted = self._grid.code
        self.move_to(f"{self.font_address}/{code_label(self._grid.code)}")

    def action_mark_font(self) -> None:
        from oni.verify.diff import NamedFont
        from tui.inspector.docks.changes import FontChanges

        session, font = self.session, NamedFont(self.font_address, self.font)
        marked = session.state.marked_font
        session.update(marked_font=None if marked else font)
        if marked is None:
            how = "go to another font, or o to open one, and press M"
            session.notify(f"marked {font.address}; {how}")
        elif marked != font:
            session.navigator.open_dock(FontChanges(session, marked, font))

    async def action_go_to(self) -> None:
        from tui.inspector.screens.prompts import Question

        await self.app.push_screen(
            Question("Go to", self._go_to, hint="a character, or a code such as 0x41")
        )

    def _go_to(self, typed: str) -> None:
        if match := re.fullmatch(
            r"(?:0x|\\x)([0-9a-f]{1,4})|([0-9a-f]{2,4})", typed, re.IGNORECASE
        ):
            code = int(match[1] or match[2], 16)
        elif len(typed) == 1:
            code = int.from_bytes(self._slots.encoding.encode(typed), "big")
        else:
            raise NotFoundError(f"'{typed}' is neither one character nor a hex code such as 0x41")
        if code > self._slots.last_code:
            raise NotFoundError(f"this font has no slot {code:#x}")
        self._grid.pick(code)
        self.session.navigator.focus_on(Focus.VIEW)

    def _glyph_rows(self, width: int, height: int) -> list[Row]:
        return self._enlarged(self._slots, self._grid.code, width, height)

    @keep_last
    def _enlarged(self, slots: Slots, code: int, width: int, height: int) -> list[Row]:
        font, said = slots.font, remark_row(slots, code)
        remark = wrap(said, width, 2) if said else []
        if (glyph := slots.glyph(code)) is None:
            return remark
        baseline = font.shift if font.kind is FontKind.FNT else glyph.y
        room, greys = height - len(remark), self.session.look.depth.has_greys
        if slots.is_astray(glyph):
            glyph = glyph._replace(x=0)  # else the way to its origin would fill the pane
        rows = large_glyph(
            glyph,
            width,
            room,
            baseline,
            zooms=(3, 2, 1),
            greys=greys,
            palette=font.palette or GREYS,
        )
        margin = " " * ((width - max(map(width_of, rows))) // 2)
        return padded([[(margin, ""), *line] for line in rows], room) + remark

    def _bitmap_rows(self, width: int, height: int) -> list[Row]:
        return self._in_hex(self._glyph, self.font.kind, width)

    @keep_last
    def _in_hex(self, glyph: Glyph | None, kind: FontKind, width: int) -> list[Row]:
        return bitmap_rows(glyph, kind, width) if glyph else []

    def _sample_rows(self, width: int, height: int) -> list[Row]:
        return shaded_line(self._sample_line(self._slots, width), height) if height > 0 else []

    @keep_last
    def _sample_line(self, slots: Slots, width: int) -> list[bytes]:
        return joined(slots.sample(_SAMPLE), width, slots.font.palette or GREYS)

    @property
    def _gaps(self) -> Gaps | None:
        """What the font lacks for the text in the live box, or else for the mod's texts."""
        release, typed = self.session.release, self._typed
        if not (self.is_oni and release.has_glyphs):
            return None
        if typed:
            characters = typed_characters(typed, release, self.font.glyphs)
            return gaps(self.font_address, self.font, characters, release)
        found = self.session.results.coverage().result or ()
        return next((each for each in found if each.address == self.font_address), None)

    def _coverage_rows(self, width: int, height: int) -> list[Row]:
        found = self._gaps
        return _gap_rows(found, width) if found else []

    @property
    def _copies(self) -> list[TaFile]:
        source, copy = self.session.source.ta, self._target.owner
        return source.copies_of(copy.path) if source and isinstance(copy, TaFile) else []

    def _copy_rows(self, width: int, height: int) -> list[Row]:
        source, rows = self.session.source.ta, []
        for copy in self._copies if source else ():
            sign = ("● ", "good") if source and source.is_used(copy) else muted("○ ")
            own = copy.address, "title" if copy is self._target.owner else ""
            rows.append(row(sign, own, muted(f"  {source and source.status(copy)}")))
        return rows

    def metrics(self) -> dict[str, str]:
        return slot_metrics(self._slots, self._grid.code)

    def hashes(self) -> dict[str, str]:
        return {"glyph": f"{self._glyph.crc:08x}" if self._glyph else "", "font": self._crc}

    def _scene(self) -> Scene:
        from oni.ta.sheets import cell_size

        code = self._grid.code
        width, height = cell_size(self.font, code >> 8)
        cell = code % 16 * width, code // 16 % 16 * height, width, height
        subject = self._crc, self.font.palette, code >> 8
        return Scene(subject, self._dark_sheet, cell, is_small_print=True)

    def _sheet_pixels(self) -> Pixels:
        from oni.export.sheets import sheet_of

        return sheet_of(self.font, self._grid.code >> 8)

    def _dark_sheet(self) -> Pixels:
        """Return the sheet light on dark, as the rest of the screen's pixels are."""
        sheet = self._sheet_pixels()
        if self.is_oni:
            sheet[..., :3] = 255 - sheet[..., :3]
        return sheet

    def initial_text(self) -> InitialText:
        return InitialText(font=self.font_address)

    def copies(self) -> dict[str, str]:
        code = self._grid.code
        return {
            "address": f"{self.font_address}/{code_label(code)}",
            "text": visible_character(self._slots, code),
        }

    def exports(self) -> list[Export]:
        from oni.export.bdf import bdf, bdf_note
        from oni.ta.sheets import glyph_picture

        as_bdf = partial(bdf, self.font, self.font_address, self._slots.encoding)
        exports = [
            png_export("sheet", self._sheet_pixels),
            Export("bdf", ".bdf", as_bdf, partial(bdf_note, self.font)),
        ]
        if glyph := self._glyph:
            exports.append(png_export("glyph", partial(glyph_picture, self.font, glyph)))
        return exports


def _gap_rows(found: Gaps, width: int) -> list[Row]:
    if not found.lacking:
        return [row(("has them all", "good"))]
    return wrap(row((f"✗ {lacks_in_words(found)}", "error")), max(width, 10), 2)
