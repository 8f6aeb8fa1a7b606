"""A font of either game: a grid of its characters, the selected glyph, and the sheet."""

from __future__ import annotations

import re
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.geometry import Size
from textual.widget import Widget

from oni.encoding.code_pages import MAC_ROMAN, PAIRED_UTF8, Encoding
from oni.encoding.releases import code_bytes
from oni.errors import NotFoundError
from oni.fonts.model import Font, FontKind, Glyph, code_label
from oni.fonts.palette import GREYS
from oni.fonts.recognition import Lack, Lettering
from oni.query.coverage import Gaps, gaps, typed_characters
from oni.query.locate import Target
from oni.ta.file import TaFile
from oni.ta.formats.gaf import SPACE
from oni.ta.glyph_check import check_glyphs
from oni.ta.line import is_astray
from tui.drawing.glyph import large_glyph
from tui.drawing.rows import Row, Span, muted, padded, row, width_of, wrap
from tui.inspector.keys import Key
from tui.inspector.model.exports import Export, InitialText, png_export
from tui.inspector.model.session import Session
from tui.inspector.model.state import Focus
from tui.inspector.model.viewport import Scene
from tui.inspector.views.base import HasPixels
from tui.inspector.widgets.containers import Panes
from tui.inspector.widgets.glyph_grid import GlyphGrid
from tui.inspector.widgets.picture import Picture
from tui.inspector.widgets.rows import Rows
from tui.wording import lacks_in_words

if TYPE_CHECKING:
    from oni.typeset.surface import Pixels

_ROOM_FOR_A_SHEET = 30
_GAP_ROWS = 3
_FIRST_CODE = ord("A")


class FontView(HasPixels):
    """A font's characters, the selected glyph in large, and the whole sheet."""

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
        self._grid = GlyphGrid(session.look, self._cell, self._pick)
        self._wanted = _FIRST_CODE  # so that the same glyph is seen from font to font
        self._large = Rows(session.look, self._glyph_rows, "Glyph", id="glyph")
        self._large.has_scrollbar = False
        self._top = Panes(self._grid, self._large, id="grid-and-glyph")
        self._copy_list = Rows(session.look, self._copy_rows, "Copies", id="copies")
        self._lacking = Rows(session.look, self._coverage_rows, "Coverage", id="coverage")
        self._sheet = Picture(session.look, self._scene, "Sheet")

    def compose(self) -> ComposeResult:
        yield from (self._top, self._lacking, self._copy_list, self._sheet)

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
        grid.set_class(bool(grid.codes) and grid.codes[-1] > 0xFF, "-pairs")

    def fit_panes(self, room: Size, *, is_entered: bool) -> None:
        alone, copies = self.session.state.pixels_only, len(self._copies)
        self._top.display = not alone
        found = None if alone else self._gaps
        self._lacking.display = found is not None
        if found:
            whose = "the live box" if self._typed else "the mod's texts"
            self._lacking.set_title(f"Coverage of {whose}")
            self._lacking.styles.height = 2 + min(len(_gap_rows(found, room.width - 4)), _GAP_ROWS)
        self._copy_list.display = not alone and copies > 1
        self._copy_list.styles.height = 2 + min(copies, 5)
        # In block characters it costs many bytes and says little, so there it waits for `v`.
        has_room = self.session.look.mode.is_graphic and room.height >= _ROOM_FOR_A_SHEET
        self._sheet.display = alone or has_room
        self._sheet.can_focus = alone

    @property
    def font_address(self) -> str:
        return self._target.font_address

    @property
    def is_oni(self) -> bool:
        return self.font.kind is FontKind.ONI

    @property
    def is_gaf(self) -> bool:
        return self.font.kind is FontKind.GAF

    @property
    def _encoding(self) -> Encoding:
        return self.session.release.encoding if self.is_oni else self.session.code_page

    @property
    def _glyph(self) -> Glyph | None:
        code = self._grid.code
        return None if code in self.font.bad_glyphs else self.font.glyphs.get(code)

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
            code = int.from_bytes(self._encoding.encode(typed), "big")
        else:
            raise NotFoundError(f"'{typed}' is neither one character nor a hex code such as 0x41")
        if code > (0xFFFF if self.is_oni else 0xFF):
            raise NotFoundError(f"this font has no slot {code:#x}")
        self._grid.pick(code)
        self.session.navigator.focus_on(Focus.VIEW)

    def _reaches(self, code: int) -> bool:
        if self.is_oni:
            return self.session.release.reaches(code)
        return code >= SPACE if self.is_gaf else code not in b"\0\n"

    def _character(self, code: int) -> str | None:
        # No one byte from 0x80 up is UTF-8, and the game's fonts have Mac Roman there.
        is_left_over = self._encoding == PAIRED_UTF8 and code <= 0xFF
        shown = (MAC_ROMAN if is_left_over else self._encoding).show(code_bytes(code))
        return shown if len(shown) == 1 and cell_len(shown) else None

    def _cell(self, code: int) -> Span:
        glyph = self.font.glyphs.get(code)
        if code in self.font.bad_glyphs:
            return "✗", "error"
        if glyph is None:
            return "·", "rule"
        if code in Lettering.of(self.font).boxes:
            return "▯", "warning"
        shown = (self._character(code) or "◦").replace(" ", "␣")
        return shown, "" if self._reaches(code) else "unreachable"

    def _glyph_rows(self, width: int, height: int) -> list[Row]:
        remark = wrap(self._remark(), width, 2) if self._remark() else []
        if (glyph := self._glyph) is None:
            return remark
        baseline = self.font.shift if self.font.kind is FontKind.FNT else glyph.y
        room, greys = height - len(remark), self.session.look.depth.has_greys
        palette = self.font.palette or GREYS
        if self.is_gaf and is_astray(self.font, glyph):
            glyph = glyph._replace(x=0)  # else the way to its origin would fill the pane
        rows = large_glyph(glyph, width, room, baseline, zooms=(2, 1), greys=greys, palette=palette)
        margin = " " * ((width - max(map(width_of, rows))) // 2)
        return padded([[(margin, ""), *line] for line in rows], room) + remark

    def _remark(self) -> Row:
        glyph, code = self._glyph, self._grid.code
        reader = f"release {self.session.release.name}" if self.is_oni else "the game"
        if fault := self.font.bad_glyphs.get(code):
            return row((f"✗ {fault}", "error"))
        if glyph is None:
            return row(muted("an empty slot: it draws nothing, and takes no room"))
        if code in (lettering := Lettering.of(self.font)).boxes:
            return row(("▯ only a copy of the placeholder box", "warning"))
        if not self._reaches(code):
            return row((f"× {reader} never draws it", "warning"))
        character = self._character(code) if self.is_oni else None
        if character and lettering.lack_at(code, character, self._encoding) is Lack.WRONG:
            return row((f"✗ not {self._encoding.title}'s '{character}'", "error"))
        if (
            not self.is_oni
            and (verdict := check_glyphs(self.font, bytes([code]), self._encoding)).wrong
        ):
            return row((f"! {verdict.mistaken(code)}", "warning"))
        return self._gaf_remark(glyph) if self.is_gaf else []

    def _gaf_remark(self, glyph: Glyph) -> Row:
        if glyph.code == SPACE:
            return row(muted("an advance, never drawn"))
        if is_astray(self.font, glyph):
            return row(("! drawn far from the pen", "warning"))
        return [] if self.font.palette else row(muted("no palette: not the game's colours"))

    @property
    def _gaps(self) -> Gaps | None:
        """For the text in the live box, or else for the mod's own."""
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
        font, code, glyph = self.font, self._grid.code, self._glyph
        character = self._character(code)
        facts = {"code": code_label(code) + (f" '{character}'" if character else "")}
        if glyph:
            facts |= {"advance": str(glyph.advance), "box": f"{glyph.width}x{glyph.height}"}
            facts["origin"] = f"{glyph.x},{glyph.y}" if glyph.has_origin else ""
        if self.is_oni:
            facts |= {name: str(getattr(font, name)) for name in ("ascent", "descent", "leading")}
        else:
            facts["height"] = str(font.line_height)
            facts |= {"baseline": str(font.ascent)} if self.is_gaf else {"shift": str(font.shift)}
            facts["labels"] = f"{self._encoding.title}?"
        stored = f"{glyph.stored_bytes} B at {glyph.offset:#x}" if glyph else ""
        return facts | {"glyphs": str(len(font.glyphs)), "stored": stored}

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
        """Light on dark, as the rest of the screen's pixels are."""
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
            "text": self._character(code) or "",
        }

    def exports(self) -> list[Export]:
        from oni.export.bdf import bdf, bdf_note
        from oni.ta.sheets import glyph_picture

        as_bdf = partial(bdf, self.font, self.font_address, self._encoding)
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
