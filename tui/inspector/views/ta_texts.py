"""The texts of one of Total Annihilation's files, each in the font that draws it."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING
from zlib import crc32

from textual.geometry import Size

from oni.base.address import readable
from oni.errors import NotFoundError, OniError
from oni.fonts.model import Font
from oni.query.locate import Target
from oni.ta.file import TaFile
from oni.ta.glyph_check import check_glyphs
from oni.ta.install import TaSource
from oni.ta.line import reach
from oni.ta.paragraphs import ColouredLine, draw_lines
from oni.ta.text_fonts import fonts_of, preview_font, set_text
from oni.ta.texts import TaText, texts_of_file, written_at
from tui.drawing.rows import LazyRows, Row, fit, muted, row
from tui.drawing.ta_text import as_drawn, coloured, measure
from tui.drawing.text import detail, finding_rows, findings_apart, hexed
from tui.inspector.model.caching import keep_last
from tui.inspector.model.exports import Export, InitialText, png_export
from tui.inspector.model.viewport import Scene
from tui.inspector.views.text_list import SMALL_PRINT, TextList
from tui.remedies import with_keys

if TYPE_CHECKING:
    from oni.typeset.surface import Pixels


def _stored(source: TaSource, text: TaText) -> str:
    file, line = written_at(source, text)
    place = f"on line {line}" if line else "as the file's name"
    return place if file is text.copy else f"{place} of {readable(file.address)}"


class TaTextView(TextList[TaText]):
    """The texts of one file, such as a unit, a screen or a briefing."""

    _copy: TaFile

    @property
    def _source(self) -> TaSource:
        assert self.session.source.ta is not None
        return self.session.source.ta

    def show(self, subject: Target) -> None:
        assert isinstance(subject.owner, TaFile)
        self._copy, self.address = subject.owner, subject.address
        text = subject.text if isinstance(subject.text, TaText) else None
        self.texts = texts_of_file(self._source, self._copy, self._source.options.language)
        if text and all(each.address != text.address for each in self.texts):
            self.texts = texts_of_file(self._source, self._copy)
        self.select(text)

    def text_rows(self, width: int, height: int) -> Sequence[Row]:
        def label(text: TaText) -> str:
            return text.page.show(text.key) if text.key else str(text.line)

        column = min(width // 3, max((len(label(text)) for text in self.texts[:200]), default=0))
        languages = {text.language for text in self.texts}
        language_column = max(map(len, languages)) + 2 if len(languages) > 1 else 0

        def line(index: int) -> Row:
            text = self.texts[index]
            name = fit([(label(text), "accent")], column)
            language = muted(text.language.ljust(language_column) if language_column else "")
            words = coloured(text.drawn[:400], text.colours.replace(b"\0", b""), text.page)
            return [self.mark(text), *name, ("  ", ""), language, *words]

        return LazyRows(len(self.texts), line) or [
            row(muted(self._copy.why_unreadable_screen or "no texts in this language"))
        ]

    def _set(self) -> tuple[Font, list[ColouredLine]]:
        if self.text is None:
            raise NotFoundError("there is no text")
        return self._set_once(self.text)

    @keep_last
    def _set_once(self, text: TaText) -> tuple[Font, list[ColouredLine]]:
        return set_text(self._source, text)

    def _detail_rows(self, width: int, height: int) -> list[Row]:
        of_file = findings_apart(self.findings_at(self._copy.address)[:8], width)
        if (text := self.text) is None:
            return of_file
        own = self.findings_at(text.address)[:20]
        rows = finding_rows(own, width) + self._player_rows(text, width)
        rows += detail("written", row(text.page.show(text.data)), width)
        with suppress(OniError):
            rows += detail("font", self._font_row(text), width)
        if text.colours.strip(b" "):
            rows += detail("codes", row(muted("the game's own colours are not known")), width)
        rows += detail("bytes", hexed(text.data, [each.span for each in own]), width)
        return rows + detail("stored", row(muted(_stored(self._source, text))), width) + of_file

    def _player_rows(self, text: TaText, width: int) -> list[Row]:
        try:
            font, lines = self._set()
        except OniError as error:
            why = row((f"not measured: {with_keys(str(error))}", "warning"))
            return detail("player", why, width)
        rows = []
        for number, line in enumerate(lines):
            words = as_drawn(check_glyphs(font, line.data, text.page), line.colours)
            rows += detail(
                "" if number else "player", [*words, *measure(line, font, text.page)], width
            )
        return rows

    def _font_row(self, text: TaText) -> Row:
        shown, fonts = preview_font(self._source, text), fonts_of(self._source, text)
        others = ", ".join(each.name for each in fonts.all if each.copy is not shown)
        is_sure = [each.copy for each in fonts.surely] == [shown]
        note = (
            f"; also judged in {others}"
            if is_sure or text.font_paths
            else f", a guess; or {others}"
        )
        return row(readable(shown.address), muted(note if others else ""))

    def size_of(self, text: TaText) -> Size:
        font, lines = set_text(self._source, text)
        return Size(
            max(1, *(max(font.width(x.data), x.room or 0) for x in lines)),
            sum(reach(font)) * len(lines),
        )

    def scene(self) -> Scene:
        font, lines = self._set()
        return Scene((font, lines), self.drawn, None, font.line_height < SMALL_PRINT)

    def drawn(self) -> Pixels:
        return draw_lines(*self._set())

    def metrics(self) -> dict[str, str]:
        facts = {"state": self._source.status(self._copy)}
        if text := self.text:
            facts |= {"gadget": text.page.show(text.mounting.name)} if text.mounting else {}
            room = f" of {text.capacity - 1}" if text.capacity else ""
            facts |= {"language": text.language, "read as": text.page.title}
            facts |= {"bytes": f"{len(text.data)}{room}", "drawn in": str(text.place)}
        return facts | {"texts": f"{len(self.texts):,}"}

    def hashes(self) -> dict[str, str]:
        return {"text": f"{crc32(self.text.data):08x}" if self.text else ""}

    def bytes_address(self) -> str:
        return self._copy.address

    def initial_text(self) -> InitialText:
        return InitialText(self.text)

    def copies(self) -> dict[str, str]:
        return super().copies() | {"text": self.text.page.show(self.text.data) if self.text else ""}

    def exports(self) -> list[Export]:
        return [png_export("picture", self.drawn)]
