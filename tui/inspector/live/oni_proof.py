"""One of Oni's texts as the live box shows it: its verdict, its lines and its pixels."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING

from oni.encoding.releases import Release
from oni.errors import OniError
from oni.source.oni import OniSource
from oni.texts import OniText
from oni.typeset.boxes import Box
from oni.typeset.layout import MAX_RUNS, Break, Run
from oni.typeset.panels import Block, Panel, set_alone, set_page
from oni.verify.lint import lint_typed
from tui.drawing import text as drawing
from tui.drawing.rows import Row, muted, row, width_of, wrap, wrap_all
from tui.inspector.live.line_table import TableLine, line_table
from tui.inspector.live.typesetter import Proof
from tui.inspector.model.viewport import Scene, Spot
from tui.remedies import with_keys

if TYPE_CHECKING:
    from oni.typeset.surface import Pixels

_IN_BRIEF = {
    Break.NONE: "",
    Break.WORD: "word won't fit",
    Break.COLOUR: "run won't fit",
    Break.MID_WORD: "word cut",
    Break.TOO_WIDE: "too wide",
    Break.RUN_LENGTH: "run full",
    Break.RUN_LIMIT: "rest lost",
}


@dataclass
class OniProofing:
    """Makes proofs in one box. `text` is the game's text that is being changed, if any is."""

    source: OniSource
    release: Release
    box: Box
    text: OniText | None
    single_line: bool = False
    middle: bool = False
    is_for_po: bool = False
    strings: Sequence[OniText] = ()  # on their pages, if it is a translation of a page's string

    def proof(self, typed: bytes, caret: int, width: int) -> Proof:
        data = typed.partition(b"\0")[0]
        problems = wrap_all(self._problems(typed, data), width, 2)
        try:
            page = self._stored_pages() if self.strings else self._page(data)
            options = {"single_line": self.single_line, "middle": self.middle}
            alone = [] if page else set_alone(data, self.box, self.release, **options)
        except OniError as error:
            why = wrap(row((f"? not measured: {with_keys(str(error))}", "warning")), width, 2)
            return Proof(why, self._unmeasured(data, width), problems)
        placed = page or [(panel, panel.blocks[0]) for panel in alone]
        summary = self._summary(placed, is_on_page=bool(page), width=width)
        if not self.release.has_glyphs:
            return Proof(summary, self._unmeasured(data, width), problems)
        runs = [(block, run) for _, block in placed for run in block.layout.runs]
        before = [pair for pair in runs if pair[0].start + pair[1].offset < caret]
        lit = before[-1] if before else next(iter(runs), None)
        heading, lines, caret_row = self._table(placed, lit[1] if lit else None, width)
        lit_page = (panel for panel, block in page if not lit or block is lit[0])
        panels = [next(lit_page)] if page else alone
        picture = partial(self._picture, panels)
        # The entries of a long subtitle and a title that is cut are drawn away from their places.
        spot = _spot(*lit) if lit and len(panels) == 1 and not _is_moved(panels[0]) else None
        follow = _near(spot, *lit, caret) if spot and lit else None
        scene = Scene((panels, spot), partial(_with_lit, picture, spot), follow)
        return Proof([*summary, heading], lines, problems, caret_row, picture, scene)

    def _unmeasured(self, data: bytes, width: int) -> list[Row]:
        return wrap(drawing.coloured(data, self.release, self.source.colours), width)

    def _problems(self, typed: bytes, data: bytes) -> Iterator[Row]:
        text = self.text
        if text and text.capacity and len(data) >= text.capacity and not self.is_for_po:
            mend = "split it" if text.string else "shorten it"
            yield row(
                (f"✗ {len(data)} bytes, but its field holds {text.capacity - 1}; {mend}", "error")
            )
        if typed != data:
            lost = len(typed) - len(data) - 1
            yield row((f"✗ \\x00 ends the text; {lost} bytes after it are lost", "error"))
        # What the preview shows is judged, even where the game's own box is unknown.
        judged = self.box._replace(doubt=None)
        options = {"single_line": self.single_line, "is_for_po": self.is_for_po}
        for each in [string.data for string in self.strings] or [data]:
            yield from map(
                drawing.finding_row, lint_typed(each, judged, self.release, **options).findings
            )

    def _stored_pages(self) -> list[tuple[Panel, Block]]:
        """Return each of a translation's strings as a block, with the part of its page."""
        placed, start, stage = [], 0, self.source.stage
        for page, group in groupby(self.strings, lambda string: string.page):
            first, *others = group
            if page and first.position:
                _, part, number = first.position
                panels = set_page(page, first.owner.tag, stage, self.release)
                panel = next(each for each in panels if each.name == part)
                for block in [x for x in panel.blocks if x.number >= number][: 1 + len(others)]:
                    placed.append((panel, block._replace(start=start)))
                    start += len(block.layout.data)
        return placed

    def _page(self, data: bytes) -> list[tuple[Panel, Block]]:
        """Return the part of any page that the text is on, with `data` in the text's place."""
        text = self.text
        if not (text and text.page and text.string and text.place and text.position):
            return []
        edits, (_, part, number) = {text.string.origin: data}, text.position
        panels = set_page(text.page, text.owner.tag, self.source.stage, self.release, edits)
        blocks = (
            (panel, block) for panel in panels if panel.name == part for block in panel.blocks
        )
        return [pair for pair in blocks if pair[1].number == number]

    def _summary(
        self, placed: list[tuple[Panel, Block]], *, is_on_page: bool, width: int
    ) -> list[Row]:
        (panel, block), state = placed[0], self.box.state
        line = row(muted("page: " if is_on_page else ""), drawing.verdict(panel))
        if is_on_page and placed[1:]:
            pages = {id(each): each for each, _ in placed}.values()
            for later in list(pages)[1:]:
                line += row(muted(" · new page: "), drawing.verdict(later))
            return wrap([*line, muted(f" · stored as {len(placed)} strings")], width, 2)
        if not self.release.has_glyphs:
            return wrap(line, width, 2)
        font, size = block.layout.font, sum(len(each.layout.data) for _, each in placed)
        room = f" of {self.text.capacity - 1}" if self.text and self.text.capacity else ""
        counts = row(muted(f"{len(block.layout.runs)} of {MAX_RUNS} runs · {size}{room} bytes"))
        if (font.size, font.style) != (state.size, state.style):
            counts.append((f" · drawn in {font.name}", "warning"))
        joined = [*line, muted(" · "), *counts]
        return [joined] if width_of(joined) <= width else wrap_all([line, counts], width, 2)

    def _table(
        self, placed: list[tuple[Panel, Block]], lit: Run | None, width: int
    ) -> tuple[Row, list[Row], int]:
        """Return the table's heading, its rows, and the index of the row with the cursor."""
        places = [
            (panel, block, at) for panel, block in placed for at in range(len(block.layout.lines))
        ]
        heading, table = line_table([self._line(block, at, lit) for _, block, at in places], width)
        rows: list[Row] = []
        caret_row, is_past_the_box, last_panel = 0, False, placed[0][0]
        for (panel, block, at), own in zip(places, table, strict=True):
            if self.strings and panel is not last_panel:
                rows.append(row(muted("── new page ".ljust(width, "─"))))
                last_panel, is_past_the_box = panel, False
            if not (is_past_the_box or panel.fit) and panel.is_past_the_box(block, at):
                is_past_the_box = True
                rows.append(drawing.box_end(panel, width))
            rows += own
            if lit and any(run is lit for run in block.layout.lines[at].runs):
                caret_row = len(rows) - 1
        return heading, rows or [row(muted("no lines"))], caret_row

    def _line(self, block: Block, index: int, lit: Run | None) -> TableLine:
        line = block.layout.lines[index]
        first, last = line.runs[0], line.runs[-1]
        return TableLine(
            block.x + first.x,
            block.baseline + index * block.layout.font.line_height,
            line.width,
            range(block.start + first.offset, block.start + last.offset + last.length),
            drawing.line_text(block, line, self.release, self.source.colours, lit),
            (line.reason.value, _IN_BRIEF[line.reason]),
            line.reason not in (Break.NONE, Break.WORD, Break.COLOUR),
        )

    def _picture(self, panels: list[Panel]) -> Pixels:
        from oni.typeset.draw import draw_panels

        picture = draw_panels(panels, self.source.colours)
        if self.text or self.middle or self.box.mount or panels[1:]:
            return picture
        # A text that is in no file needs no box, only room for its shadow and overhanging ink.
        return picture[: panels[0].blocks[0].layout.height + 2]


def _is_moved(panel: Panel) -> bool:
    return panel.fit is not None and panel.fit.extent[:2] != (0, 0)


def _spot(block: Block, run: Run) -> Spot:
    font = block.layout.font
    top = block.baseline - font.ascent + run.line * font.line_height
    return max(0, block.x + run.x), max(0, top), run.width, font.line_height


def _near(spot: Spot, block: Block, run: Run, caret: int) -> Spot:
    """Return the part of a run's spot that is just before the cursor."""
    (x, y, _, height), font = spot, block.layout.font
    typed = font.width(each.code for each in run.characters if block.start + each.offset < caret)
    return x + typed - 2 * height, y, 2 * height + 2, height


def _with_lit(picture: Callable[[], Pixels], spot: Spot | None) -> Pixels:
    pixels = picture()
    if spot:
        x, y, width, height = spot
        behind = pixels[y : y + height, x : x + width, :3]
        behind[...] = behind.clip(min=drawing.LIT & 0xFF)
    return pixels
