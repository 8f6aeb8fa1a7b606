"""The live box under Total Annihilation's rules: one line, no gaps, no colour codes."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from oni.encoding.code_pages import Encoding
from oni.errors import NotFoundError, OniError, Remedy
from oni.fonts.model import Font, FontKind
from oni.fonts.palette import GREYS_NOTE
from oni.opening import Source
from oni.query.locate import font_at
from oni.ta.glyph_check import check_glyphs
from oni.ta.install import TaSource
from oni.ta.text_fonts import preview_font
from oni.ta.texts import TaText
from tui.drawing.rows import muted, row, wrap, wrap_all
from tui.drawing.ta_text import as_drawn
from tui.inspector.live.typesetter import Proof, Setting
from tui.inspector.model.exports import InitialText
from tui.inspector.model.session import Session, stepped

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
    sample = "Commander online"

    def __init__(self, session: Session) -> None:
        self._session = session
        self._colours = {"ink": "white", "paper": "black"}
        self._address = next(iter(self._addresses()), None)

    @property
    def encoding(self) -> Encoding:
        return self._session.code_page

    def _addresses(self) -> list[str]:
        source = self._session.source.ta
        from_game = _font_addresses(source and source.game)
        return list(dict.fromkeys(_font_addresses(source) + from_game))

    def take(self, initial: InitialText) -> None:
        self._address = initial.font or self._address
        if isinstance(initial.text, TaText) and (source := self._session.source.ta):
            self._session.update(code_page=initial.text.page)
            with suppress(OniError):
                self._address = preview_font(source, initial.text).address

    def reread(self) -> None:
        """The font is looked up for each proof."""

    def settings(self) -> list[Setting]:
        is_gaf = (self._address or "").lower().endswith(".gaf")
        return [
            Setting("font", self._address or "none", self._step_font),
            Setting("code page", self._session.code_page.title, self._session.step_code_page),
            *(
                Setting(use, name, partial(self._step_colour, use))
                for use, name in self._colours.items()
                if use != "ink" or not is_gaf  # which has its own colours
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

    def proof(self, data: bytes, caret: int, width: int) -> Proof:
        if self._address is None:
            raise NotFoundError(f"there is no font here; {Remedy.LEND_GAME}")
        font = self._font(self._address)
        verdict = check_glyphs(font, data, self._session.code_page)
        remarks = [row((f"! {each}", "warning")) for each in verdict.complaints]
        if font.kind is FontKind.GAF and not font.palette:
            remarks.append(row(muted(GREYS_NOTE)))
        line, text = verdict.line, [muted(" 1  "), *as_drawn(verdict)]
        text += [(f"  {line.width} px", ""), muted("  never breaks")]
        colours = [_COLOURS[name] for name in self._colours.values()]
        spot = font.width(line.data[:caret]) - width // 3, 0, width // 3 + 2, font.line_height
        picture, subject = partial(_picture, font, line.data, *colours), (font, line.data, colours)
        return Proof(wrap_all(remarks, width, 2), wrap(text, width, 4), picture, subject, spot)


def _font_addresses(source: TaSource | None) -> list[str]:
    return [copy.address for copy in source.copies([]) if copy.is_font] if source else []


def _picture(font: Font, data: bytes, ink: int, paper: int) -> Pixels:
    from oni.ta.sheets import ta_line

    return ta_line(font, data, ink, paper)
