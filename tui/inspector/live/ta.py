"""The live box under Total Annihilation's rules. Only a briefing wraps or has colour codes."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from oni.encoding.code_pages import Encoding
from oni.errors import NotFoundError, OniError, Remedy
from oni.fonts.model import Font, FontKind
from oni.fonts.palette import GREYS_NOTE
from oni.opening import Source
from oni.query.locate import font_at
from oni.ta.formats.briefing import BOX_WIDTH, CODES
from oni.ta.game import TextKind
from oni.ta.glyph_check import check_glyphs
from oni.ta.install import TaSource
from oni.ta.line import reach
from oni.ta.packs import UNKNOWN_FONTS
from oni.ta.paragraphs import ColouredLine, draw_lines, set_lines
from oni.ta.text_fonts import preview_font
from oni.ta.texts import TaText
from oni.typeset.layout import Break
from tui.drawing.rows import Ink, Row, muted, row, wrap_all
from tui.drawing.ta_text import as_drawn, colour_ink, measure
from tui.inspector.live.line_table import TableLine, line_table
from tui.inspector.live.typesetter import Proof, Setting
from tui.inspector.model.exports import InitialText
from tui.inspector.model.session import Session, stepped
from tui.inspector.model.viewport import Scene

if TYPE_CHECKING:
    from oni.typeset.surface import Pixels

_COLOURS = {
    "white": 0xFFFFFFFF,
    "green": 0xFF5FD75F,
    "yellow": 0xFFFFFF5F,
    "red": 0xFFFF5F5F,
    "blue": 0xFF00005F,
    "black": 0xFF000000,
    "none": 0,
}


class TaTypesetter:
    """Lays a text out as Total Annihilation does."""

    sample = "Commander online"

    def __init__(self, session: Session) -> None:
        self._session = session
        self._colours = {"ink": "white", "paper": "black"}
        self._text: TaText | None = None  # the game's text that is being changed
        self._address = next(iter(self._addresses()), None)

    @property
    def encoding(self) -> Encoding:
        text = self._text
        return text.page if text and text.copy.pack else self._session.code_page

    def _addresses(self) -> list[str]:
        source = self._session.source.ta
        from_game = _font_addresses(source and source.game)
        return list(dict.fromkeys(_font_addresses(source) + from_game))

    def take(self, initial: InitialText) -> None:
        self._address = initial.font or self._address
        self._text = initial.text if isinstance(initial.text, TaText) else None
        if (text := self._text) and not text.copy.pack and (source := self._session.source.ta):
            self._session.update(code_page=text.page)
            with suppress(OniError):
                self._address = preview_font(source, text).address

    def reread(self) -> None:
        """Do nothing, since the font is looked up for each proof."""

    def settings(self) -> list[Setting]:
        if self._text and self._text.copy.pack:
            return []
        is_gaf = (self._address or "").lower().endswith(".gaf")
        has_own_look = self._is_briefing or (self._text and self._text.mounting)
        return [
            Setting("font", self._address or "none", self._step_font),
            Setting("code page", self._session.code_page.title, self._session.step_code_page),
            *(
                Setting(use, name, partial(self._step_colour, use))
                for use, name in self._colours.items()
                if not (has_own_look or (use == "ink" and is_gaf))  # which has its own colours
            ),
        ]

    def _step_font(self, step: int) -> None:
        if self._address:
            self._address = stepped(self._addresses(), self._address, step)

    def _step_colour(self, use: str, step: int) -> None:
        self._colours[use] = stepped(list(_COLOURS), self._colours[use], step)

    def _font(self, address: str) -> Font:
        source = self._session.source
        if source.ta and source.ta.game and address not in _font_addresses(source.ta):
            source = Source.of(source.ta.game)
        return font_at(source, address)[1]

    @property
    def _is_briefing(self) -> bool:
        return self._text is not None and self._text.place is TextKind.BRIEFING

    def set_width(self, pixels: int) -> None:
        raise NotFoundError("Total Annihilation's widths are fixed")

    def legend(self) -> list[Row]:
        if self._text and (mounting := self._text.mounting) and mounting.rooms:
            more = "; | starts the next stage" if mounting.stages else ""
            more += ", unless it wraps" if mounting.label_height else ""
            return [row(muted(f"a caption loses its last letters until it fits{more}"))]
        if not self._is_briefing:
            return [row(muted("this is one line: it never breaks, and has no colour codes"))]
        letters = [(f" {chr(code)}", colour_ink(code)) for code in CODES]
        example = "&Rred&", colour_ink(CODES[0])
        return [
            row(muted("breaks after "), ("␣", "title"), muted(f" within {BOX_WIDTH} px")),
            row(muted("colours (stand-ins), as in "), example, muted(":"), *letters),
        ]

    def inks(self, typed: str) -> Iterator[tuple[range, Ink]]:
        colours = (
            self._text.reworded(typed.encode("ascii", "replace")).colours if self._text else b""
        )
        for at, colour in enumerate(colours):
            yield range(at, at + 1), colour_ink(colour) if colour else "accent"

    def reproductions(self, data: bytes) -> dict[str, str]:
        return {}

    def proof(self, data: bytes, caret: int, width: int) -> Proof:
        if self._text and self._text.copy.pack:
            return Proof(wrap_all([row(muted(f"? {UNKNOWN_FONTS}"))], width, 2), [], [])
        if self._address is None:
            raise NotFoundError(f"there is no font here; {Remedy.LEND_GAME}")
        font, page = self._font(self._address), self._session.code_page
        text = self._text.reworded(data) if self._text else None
        drawn, colours = (text.drawn, text.colours) if text else (data, b"")
        lines = set_lines(font, drawn, colours, mounting := text.mounting if text else None)
        problems = [row((f"! {x}", "warning")) for x in check_glyphs(font, drawn, page).complaints]
        if text and text.capacity and len(data) >= text.capacity:
            problems.append(row((f"✗ the game keeps {text.capacity - 1} bytes of it", "error")))
        for line in lines if mounting and mounting.rooms else ():
            mark = row(("!", "warning") if line.lost else ("✓", "good"))
            wraps = row(muted("? this label is high enough to wrap, which is not drawn here"))
            problems.append(wraps if line.room is None else [*mark, *measure(line, font, page)])
        if font.kind is FontKind.GAF and not font.palette:
            problems.append(row(muted(GREYS_NOTE)))
        # A briefing's codes are in no line, so its offsets are those of the bytes that are drawn.
        offsets = [at for at in range(len(data)) if not colours or colours[at]]
        listed = list(self._table_lines(font, lines, offsets))
        heading, table = line_table(listed, width)
        at = max([0, *(index for index, line in enumerate(listed) if line.span.start < caret)])
        typed = sum(listed[at].span.start <= offset < caret for offset in offsets)
        height = sum(reach(font))
        spot = font.width(lines[at].data[:typed]) - 2 * height, at * height, 2 * height + 2, height
        ink, paper = (_COLOURS[name] for name in self._colours.values())
        picture = partial(_picture, font, lines, ink, paper, has_own_look=bool(colours or mounting))
        rows = [each for own in table for each in own]
        scene = Scene((font, lines, ink, paper), picture, spot)
        caret_row = sum(map(len, table[: at + 1])) - 1
        return Proof([heading], rows, wrap_all(problems, width, 2), caret_row, picture, scene)

    def _table_lines(
        self, font: Font, lines: list[ColouredLine], offsets: list[int]
    ) -> Iterator[TableLine]:
        start, (above, below) = 0, reach(font)
        is_caption = bool(self._text and self._text.mounting)
        ending = ("a stage ends",) if is_caption else (Break.WORD.value, "word won't fit")
        for index, line in enumerate(lines):
            own = offsets[start : start + len(line.colours)]
            start += len(line.colours) + (len(line.lost) + 1 if is_caption else 0)
            yield TableLine(
                0,
                above + index * (above + below),
                font.width(line.data),
                range(own[0], own[-1] + 1) if own else range(0),
                as_drawn(check_glyphs(font, line.data, self._session.code_page), line.colours),
                ("cut",) if line.lost else ending if lines[index + 1 :] else ("",),
            )


def _font_addresses(source: TaSource | None) -> list[str]:
    return [copy.address for copy in source.copies([]) if copy.is_font] if source else []


def _picture(
    font: Font, lines: list[ColouredLine], ink: int, paper: int, *, has_own_look: bool
) -> Pixels:
    from oni.ta.sheets import ta_line

    return draw_lines(font, lines) if has_own_look else ta_line(font, lines[0].data, ink, paper)
