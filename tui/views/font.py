"""A font of either game: a grid of its characters, the selected glyph, and the sheet."""

from __future__ import annotations

import re
from functools import partial
from typing import TYPE_CHECKING

from rich.cells import cell_len

from oni.container.instance import Instance
from oni.errors import NotFoundError
from oni.font import Font, FontKind, Glyph, code_label
from oni.query.locate import Subject, Target
from oni.release import code_bytes
from oni.source.ta import Copy, TaSource
from tui.drawing.glyph import large_glyph
from tui.drawing.rows import Row, Span, beside, extend, muted, padded, row, rule, width_of, wrap_all
from tui.keys import Key, arrows
from tui.prompts import Ask
from tui.views.base import Export, Host, Seed, View, pixels_key, png_export
from tui.widgets.scroller import Scroller
from tui.widgets.viewport import Viewport

if TYPE_CHECKING:
    from oni.typeset.surface import Pixels

_ROOM_FOR_A_SHEET = 9


class FontView(View):
    def __init__(self, host: Host, target: Target, font: Font) -> None:
        super().__init__(host)
        self._target, self._font, self._crc = target, font, font.crc
        self._codes = sorted({*font.glyphs, *font.bad_glyphs})
        usual = 0x41 if 0x41 in font.glyphs else next(iter(self._codes), 0x41)
        self._code = usual if target.code is None else target.code
        self._grid = Scroller()
        look = self.session.look
        self._sheet, self._peek = Viewport(look), Viewport(look, 1)
        self.address = target.address
        family = target.owner.name if isinstance(target.owner, Instance) else None
        self.title = f"{family.removeprefix('TSFF')} {font.name}" if family else font.name
        self.title += f" · {len(font.glyphs)} glyphs"

    @property
    def _glyph(self) -> Glyph | None:
        return None if self._code in self._font.bad_glyphs else self._font.glyphs.get(self._code)

    @property
    def _row_numbers(self) -> list[int]:
        return sorted({code >> 4 for code in (*self._codes, self._code)})

    def keys(self) -> list[Key]:
        keys = [
            Key("g", self._ask, "go to a character or code", "go to"),
            pixels_key(self, "sheet", "grid"),
        ]
        if self.session.look.pixels_only:
            return keys + self._sheet.keys()
        pages = [
            Key(name, partial(self._move, 0, rows))
            for name, rows in (("pageup", -16), ("pagedown", 16))
        ]
        codes = self._codes or [self._code]
        ends = [
            Key(name, partial(self._select, code))
            for name, code in (("home", codes[0]), ("end", codes[-1]))
        ]
        return keys + arrows(self._move) + pages + ends

    def _select(self, code: int) -> None:
        self._code = code
        self.address = f"{self._target.font_address}/{code_label(code)}"

    def _move(self, across: int, down: int) -> None:
        rows = self._row_numbers
        place = rows.index(self._code >> 4) * 16 + self._code % 16 + across
        index = max(0, min(place // 16 + down, len(rows) - 1))
        if 0 <= place < 16 * len(rows):
            self._select(rows[index] * 16 + place % 16)

    def _ask(self) -> None:
        self.host.prompt = Ask(
            self.host, "Go to", self._go_to, hint="a character, or a code such as 0x41"
        )

    def _go_to(self, typed: str) -> None:
        if match := re.fullmatch(
            r"(?:0x|\\x)([0-9a-f]{1,4})|([0-9a-f]{2,4})", typed, re.IGNORECASE
        ):
            code = int(match[1] or match[2], 16)
        elif len(typed) == 1:
            code = int.from_bytes(self.session.encoding.encode(typed), "big")
        else:
            raise NotFoundError(f"'{typed}' is neither one character nor a hex code such as 0x41")
        if code > (0xFFFF if self.session.is_oni else 0xFF):
            raise NotFoundError(f"this font has no slot {code:#x}")
        self._select(code)
        self.host.focus_detail()

    def draw(self, width: int, height: int) -> list[Row]:
        high = self._code >> 8
        if self.session.look.pixels_only:
            sheet = self._sheet.draw(
                high, self._dark_sheet, width, height - 1, self._cell_in_sheet()
            )
            return [
                rule([muted(f"sheet of array {high:#x}, at {self._sheet.scale}")], width),
                *sheet,
            ]
        is_wide = any(cell_len(self._cell(code)[0]) > 1 for code in self._codes[-16:])
        grid = self._grid_rows(cell=3 if is_wide else 2 if width >= 60 else 1)
        is_roomy = width >= 120 and height >= 30
        rows = (self._roomy if is_roomy else self._compact)(grid, width, height)
        room = height - len(rows) - 1
        # Pixels cost many bytes, so on a smaller screen they wait until the view is entered.
        if room >= _ROOM_FOR_A_SHEET and (is_roomy or self.host.focused is self):
            rows.append(rule([muted("sheet, at 1:1")], width))
            rows += self._peek.draw(high, self._dark_sheet, width, room, self._cell_in_sheet())
        return rows

    def _compact(self, grid: list[Row], width: int, height: int) -> list[Row]:
        """The grid beside the glyph, and the figures under both."""
        facts, left = wrap_all(self._facts(), width, 2), width_of(grid[0]) + 2
        upper = max(1, min(height - len(facts), max(len(grid), 1 + self._font.line_height)))
        glyph = self._large(width - left, upper)
        return padded(beside(self._scrolled(grid, upper), left, glyph, gap=0), upper) + facts

    def _roomy(self, grid: list[Row], width: int, height: int) -> list[Row]:
        """The figures under the grid, and the glyph beside both."""
        left, font = max(width_of(grid[0]) + 2, 50), self._font
        facts = wrap_all(self._facts(), left, 2)
        upper = min(height * 2 // 3, max(len(grid) + len(facts) + 1, 2 * font.line_height))
        rows = [*self._scrolled(grid, upper - len(facts) - 1), [], *facts]
        return padded(beside(rows, left, self._large(width - left - 2, upper), gap=2), upper)

    def _scrolled(self, grid: list[Row], height: int) -> list[Row]:
        cursor_row = self._row_numbers.index(self._code >> 4)
        self._grid.reveal(cursor_row, cursor_row, height - 1)
        return [grid[0], *self._grid.show(grid[1:], width_of(grid[0]) + 2, height - 1)]

    def _large(self, width: int, height: int) -> list[Row]:
        if (glyph := self._glyph) is None:
            return [[], row(muted("no glyph"))]
        look, font = self.session.look, self._font
        baseline = font.shift if font.kind is FontKind.FNT else glyph.y
        zooms, greys = look.glyph_zooms, look.depth.has_greys
        return large_glyph(glyph, width, height, baseline, zooms=zooms, greys=greys)

    def _reaches(self, code: int) -> bool:
        return self.session.release.reaches(code) if self.session.is_oni else code not in b"\0\n"

    def _character(self, code: int) -> str | None:
        shown = self.session.encoding.show(code_bytes(code))
        return shown if len(shown) == 1 and cell_len(shown) else None

    def _cell(self, code: int) -> Span:
        glyph = self._font.glyphs.get(code)
        if code in self._font.bad_glyphs:
            return "✗", "error"
        if glyph is None:
            return "·", "rule"
        if glyph.placeholder:
            return "▯", "warning"
        shown = (self._character(code) or "◦").replace(" ", "␣")
        return shown, "" if self._reaches(code) else "unreachable"

    def _grid_rows(self, cell: int) -> list[Row]:
        numbers = self._row_numbers
        digits = 3 if numbers[-1] > 0xF else 1
        lows = "".join(f"{low:X}".ljust(cell) for low in range(16))
        rows = [row(muted(" " * (digits + 2 + (cell > 1)) + lows))]
        for number in numbers:
            codes = range(16 * number, 16 * number + 16)
            cells = [self._cell(code) for code in codes]
            flag = "×" if any(ink == "unreachable" for _, ink in cells) else " "
            line = row(muted(f"{number:0{digits}X}_{flag}"))
            for code, (shown, ink) in zip(codes, cells, strict=True):
                gap = (
                    "["
                    if code == self._code
                    else "]"
                    if code - 1 == self._code and code % 16
                    else " "
                )
                extend(line, gap * (cell > 1), "" if gap == " " else "cursor")
                extend(line, shown, "cursor" if code == self._code else ink)
                extend(
                    line, " " * (cell - 1 - cell_len(shown)), "cursor" if code == self._code else ""
                )
            rows.append([*line, ("]", "cursor")] if self._code == codes[-1] and cell > 1 else line)
        return rows

    def _facts(self) -> list[Row]:
        font, code, glyph = self._font, self._code, self._glyph
        character = self._character(code)
        name = row((code_label(code), "title"), f" '{character}'  " if character else "  ")
        hashes = row(muted("crc32 of font "), f"{self._crc:08x}")
        if glyph is None:
            fault = font.bad_glyphs.get(code)
            name.append((f"✗ {fault}", "error") if fault else muted("empty slot"))
            return [name, row(font.metrics), hashes, self._remark()]
        stored = muted(f"  {glyph.stored_bytes} B at {glyph.offset:#06x}")
        hashes += row(muted(", of glyph "), f"{glyph.crc:08x}")
        return [name + row(glyph.summary), row(font.metrics, stored), hashes, self._remark()]

    def _remark(self) -> Row:
        glyph, session, source = self._glyph, self.session, self.session.source
        reader = f"release {session.release.name}" if session.is_oni else "the game"
        if glyph and glyph.placeholder:
            return row(("▯ only a copy of the font's placeholder box", "warning"))
        if not self._reaches(self._code):
            return row((f"× unreachable: {reader} never draws it", "warning"))
        if isinstance(source, TaSource) and isinstance(copy := self._target.owner, Copy):
            status = f"{source.status(copy)}; " if source.archives else ""
            return row(muted(f"{status}▁ pen's row; labels guess {session.code_page.title}"))
        return row(muted("▁ baseline  └─┘ origin to advance  × unreachable"))

    def _sheet_pixels(self) -> Pixels:
        from oni.typeset.sheets import sheet_of

        return sheet_of(self._font, self._code >> 8)

    def _dark_sheet(self) -> Pixels:
        """Light on dark, as the rest of the screen's pixels are."""
        sheet = self._sheet_pixels()
        if self._font.kind is FontKind.ONI:
            sheet[..., :3] = 255 - sheet[..., :3]
        return sheet

    def _cell_in_sheet(self) -> tuple[int, int, int, int]:
        from oni.typeset.sheets import cell_size

        width, height = cell_size(self._font, self._code >> 8)
        return self._code % 16 * width, self._code // 16 % 16 * height, width, height

    def subject(self) -> Subject:
        return self._target.subject

    def bytes_address(self) -> str:
        return self.address  # the font's, until a glyph is picked

    def seed(self) -> Seed:
        return Seed(font=self._target.font_address)

    def copies(self) -> dict[str, str]:
        copies = {"address": f"{self._target.font_address}/{code_label(self._code)}"}
        if character := self._character(self._code):
            copies["text"] = character
        if glyph := self._glyph:
            copies["hash"] = f"{glyph.crc:08x}"
        return {**copies, "font hash": f"{self._crc:08x}"}

    def exports(self) -> list[Export]:
        from oni.export.bdf import THRESHOLD_NOTE, bdf
        from oni.typeset.sheets import glyph_picture

        as_bdf = partial(bdf, self._font, self._target.font_address)
        exports = [
            png_export("sheet", self._sheet_pixels),
            Export("bdf", ".bdf", as_bdf, THRESHOLD_NOTE),
        ]
        if glyph := self._glyph:
            exports.append(png_export("glyph", partial(glyph_picture, glyph)))
        return exports
