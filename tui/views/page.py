"""A page in its box, with keys that turn to the owner's other pages."""

from contextlib import suppress
from functools import partial

from oni.container.instance import Instance
from oni.errors import OniError
from oni.query.locate import page_at, pages_of
from oni.texts import OniText
from oni.typeset.layout import Break, Line
from oni.typeset.panels import PANEL_GAP, Block, Panel, absent_image, set_page
from oni.typeset.state import NoFontError
from tui.drawing import text as drawing
from tui.drawing.rows import Row, muted, row, spread, wrap
from tui.keys import Key
from tui.views.base import Host
from tui.views.texts import TextListView
from tui.widgets.scroller import Scroller

_NO_LINE = Line([], 0, Break.NONE)


class PageView(TextListView):
    lists_lines = True

    def __init__(
        self,
        host: Host,
        instance: Instance,
        owner: Instance,
        text: OniText | None,
        number: int | None,
    ) -> None:
        super().__init__(host, instance, owner, None)
        self._all_texts = self.texts
        self._scroller = Scroller()
        self._set: tuple[object, list[Panel]] = None, []
        self._count = len(pages_of(owner))
        self._turn_to(int(self._parts(text)[0]) if text else number or 1)
        self.select(text)

    def _parts(self, text: OniText) -> list[str]:
        """Its page, part and number."""
        return text.address.rsplit("/", 3)[1:]

    def _turn_to(self, number: int) -> None:
        self._number = max(1, min(number, self._count))
        self.texts = [text for text in self._all_texts if self._parts(text)[0] == str(self._number)]
        self.cursor.index = 0
        self.address = f"{self.owner.address}/{self._number}" if self._count else self.address

    def keys(self) -> list[Key]:
        back, on = ("[", "]") if self.session.look.pixels_only else ("[ left h", "] right l")
        turns = [
            Key(back, partial(self._turn_to, self._number - 1), "turn back a page", "turn"),
            Key(on, partial(self._turn_to, self._number + 1), "turn to the next page", "turn"),
        ]
        return (turns if self._count > 1 else []) + super().keys()

    @property
    def pixels_subject(self) -> object:
        return self._number

    def panels(self) -> list[Panel]:
        release = self.session.release
        if self._set[0] != (self._number, release):
            _, page = page_at(self.owner, str(self._number))
            panels = set_page(page, self.owner.tag, self.session.oni.stage, release)
            self._set = (self._number, release), panels
        return self._set[1]

    def enclosing(self) -> list[str]:
        page = f"{self.owner.address}/{self._number}"
        return [*super().enclosing(), page, f"{page}/main", f"{page}/hint"]

    def select_overflow(self, part: str) -> None:
        """Put the cursor on the part's first string that is cut off, if one is."""
        with suppress(OniError):
            for panel in self.panels():
                if panel.name == part and (over := drawing.first_line_over(panel)):
                    address = f"{self.owner.address}/{self._number}/{part}/{over[0]}"
                    self.select(next((t for t in self.texts if t.address == address), None))

    def selected_block(self, panels: list[Panel]) -> Block | None:
        _, part, number = self._parts(self.text) if self.text else ("", "", "0")
        top = 0
        for panel in panels:
            for block in panel.blocks:
                if (panel.name, block.number) == (part, int(number)):
                    return block._replace(baseline=top + block.baseline)
            top += max(panel.box.height, panel.height) + PANEL_GAP
        return None

    def listing(self, width: int, most_rows: int) -> list[Row]:
        page = row((f"page {self._number} of {self._count}", "title"))
        try:
            panels = self.panels()
            if doubt := self.session.release.doubt:
                raise NoFontError(doubt)
        except OniError as error:
            note = wrap(row((f"? fit unknown: {error}", "warning")), width, 2)
            return [page, *note, *super().listing(width, max(1, most_rows - 1 - len(note)))]
        by_part = {tuple(self._parts(text)[1:]): text for text in self.texts}
        rows: list[tuple[OniText | None, Row]] = []
        for panel in panels:
            rows += self._part_rows(panel, by_part, width - 1)
        for text in self.texts:
            if text.place is None:
                words = self.session.encoding.show(text.data)
                rows.append((text, [*self._gutter(text), muted(f"hint, never drawn: {words}")]))
        own = [index for index, (text, _) in enumerate(rows) if text is self.text] or [0]
        self._scroller.reveal(own[0] if self.cursor.index else 0, own[-1], most_rows - 1)
        worst = max(panels, key=lambda panel: panel.overflow)
        status = [] if worst.doubt else [drawing.verdict(worst)]
        shown = self._scroller.show([line for _, line in rows], width, most_rows - 1)
        return [spread(page, status, width), *shown]

    def _gutter(self, text: OniText) -> Row:
        number = f"{self._parts(text)[2]:>2}"
        return [(number, "cursor" if text is self.text else "muted"), self.mark(text)]

    def _part_rows(
        self, panel: Panel, by_part: dict[tuple[str, ...], OniText], width: int
    ) -> list[tuple[OniText | None, Row]]:
        session, box = self.session, panel.box
        about = row((panel.name, "accent"), muted(f"  box {box.width}x{box.height}"))
        for image in panel.images:
            name = image.picture.origin.name or "an image"
            about.append(muted(f", {name} {'over the text' if image.over_text else 'on top'}"))
        if panel.doubt or panel.name != "main":
            about += [("  ", ""), drawing.verdict(panel)]
        if panel.name == "main" and (
            note := absent_image(page_at(self.owner, str(self._number))[1])
        ):
            about.append((f"  {note}", "warning"))
        places, lines = [], []
        for block in panel.blocks:
            text = by_part.get((panel.name, str(block.number)))
            for index, line in enumerate(block.layout.lines or [_NO_LINE]):
                words = drawing.line_text(block, line, session.release, session.oni.colours)
                gutter = self._gutter(text) if text and not index else row("    ")
                places.append((text, (block.number, index)))
                lines.append((gutter, words or [muted("(empty: takes no room)")], line))
        rows: list[tuple[OniText | None, Row]] = [(None, line) for line in wrap(about, width, 2)]
        over, table = (
            drawing.first_line_over(panel),
            drawing.line_table(lines, box.width, width, reasons=False),
        )
        for (text, place), pieces in zip(places, table, strict=True):
            if place == over:
                rows.append((None, drawing.box_end(panel, width)))
            rows += [(text, piece) for piece in pieces]
        return rows
