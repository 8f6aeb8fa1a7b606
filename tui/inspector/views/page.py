"""A page in its box, with keys that turn to the owner's other pages."""

from collections.abc import Sequence
from contextlib import suppress
from typing import ClassVar

from textual.binding import BindingType
from textual.geometry import Size

from oni.container.instance import Instance
from oni.encoding.releases import Release
from oni.errors import OniError
from oni.query.locate import Target, page_at, pages_of
from oni.templates.pages import Document
from oni.texts import OniText
from oni.texts.text import PagePosition
from oni.typeset.layout import Break, Line
from oni.typeset.panels import PANEL_GAP, Block, Panel, absent_image, set_page
from oni.typeset.state import NoFontError
from tui.drawing import text as drawing
from tui.drawing.rows import Row, as_cursor, muted, row, spread, wrap
from tui.inspector.keys import Key
from tui.inspector.model.caching import keep_last
from tui.inspector.views.texts import TextListView, size_of
from tui.inspector.widgets.rows import Picker
from tui.remedies import with_keys

_NO_LINE = Line([], 0, Break.NONE)
_GUTTER = 2
_FRAME = Size(4, 2)  # the list's border, padding and scrollbar
_DETAIL_ROWS = 6  # with their border, which is enough for a short string


def _position(text: OniText) -> PagePosition:
    assert text.position is not None  # every text of a document has one
    return text.position


class _Lines(Picker):
    """A list in which a string takes a row for each line, and only its number is lit."""

    items: Sequence[int | None] = ()  # for each row

    def rows_of(self, index: int) -> range:
        own = [at for at, item in enumerate(self.items) if item == index] or [0]
        return range(own[0] if index else self.pinned, own[-1] + 1)

    def item_in(self, row: int) -> int | None:
        return self.items[row] if row < len(self.items) else None

    def dressed(self, index: int, line: Row, width: int) -> Row:
        if self.item_in(index) != self.index or not line:
            return line
        (first, ink), *rest = line
        return [*as_cursor([(first[:_GUTTER], "")], _GUTTER), (first[_GUTTER:], ink), *rest]


class PageView(TextListView):
    """One page at a time of a console, a diary or another document, line by line."""

    SHOWS = (Document,)
    BINDINGS: ClassVar[list[BindingType]] = [
        Key("[,left,h", "turn(-1)", "turn", tooltip="turn back a page"),
        Key("],right,l", "turn(1)", "turn", tooltip="turn to the next page"),
    ]
    lists_lines = True
    picture_share = 1
    _count = 0

    def make_listing(self) -> Picker:
        self._lines = _Lines(
            self.session.look,
            self.text_rows,
            lambda: len(self.texts),
            "Lines",
            moved=self.moved,
            chosen=self.action_details,
        )
        self._lines.pinned = 1
        return self._lines

    def show(self, subject: Target) -> None:
        super().show(subject)
        text = self.text if subject.text or self.owner != self.instance else None
        self._all_texts, self._count = self.texts, len(pages_of(self.owner))
        self._turn_to(_position(text).page if text else subject.page_number or 1)
        self.select(text)
        self._select_overflow(subject.page_part)
        self.address = subject.address

    def _turn_to(self, number: int) -> None:
        self._number = max(1, min(number, self._count))
        self.texts = [text for text in self._all_texts if _position(text).page == self._number]
        self.select(None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self._count > 1 if action == "turn" else super().check_action(action, parameters)

    def action_turn(self, step: int) -> None:
        self._turn_to(self._number + step)
        self.listing.rewind()
        self._details.rewind()
        self.move_to(f"{self.owner.address}/{self._number}")

    @property
    def pixels_subject(self) -> object:
        return self._number

    def panels(self) -> list[Panel]:
        return self._set(self.owner, self._number, self.session.release)

    @keep_last
    def _set(self, owner: Instance, number: int, release: Release) -> list[Panel]:
        return set_page(page_at(owner, str(number))[1], owner.tag, self.session.oni.stage, release)

    def enclosing(self) -> list[str]:
        page = f"{self.owner.address}/{self._number}"
        return [f"{page}/main", f"{page}/hint", page, *super().enclosing()]

    def _select_overflow(self, part: str | None) -> None:
        """Put the cursor on the part's first string that is cut off, if one is."""
        with suppress(OniError):
            for panel in self.panels():
                if panel.name == part and (over := drawing.first_line_over(panel)):
                    # A blank line that is cut off is pushed out by the words above it.
                    above = (self._text_at(panel, number) for number in range(over[0], 0, -1))
                    self.select(next((x for x in above if x and x.data.strip()), None))

    def _text_at(self, panel: Panel, number: int) -> OniText | None:
        position = PagePosition(self._number, panel.name, number)
        return next((text for text in self.texts if text.position == position), None)

    def selected_block(self, panels: list[Panel]) -> Block | None:
        position, top = self.text and self.text.position, 0
        for panel in panels:
            for block in panel.blocks:
                if position == (self._number, panel.name, block.number):
                    return block._replace(baseline=top + block.baseline)
            top += max(panel.box.height, panel.height) + PANEL_GAP
        return None

    def picture_size(self) -> Size:
        return size_of(self.panels())

    def listing_rows(self, room: Size) -> int:
        """Return as many rows as the page's lines need, if that leaves some for the details."""
        most = max(room.height // 2, room.height - _DETAIL_ROWS)
        with suppress(OniError):
            return min(most, len(self.text_rows(*room - _FRAME)) + _FRAME.height)
        return most

    def text_rows(self, width: int, height: int) -> Sequence[Row]:
        problems = self.session.results.problems().result
        page = self.owner, self._number, self.texts
        self._lines.items, rows = self._table(page, self.session.release, problems, width)
        return rows

    @keep_last
    def _table(
        self, page: object, release: Release, problems: object, width: int
    ) -> tuple[list[int | None], list[Row]]:
        """Return the index of the string in each row, and the rows."""
        title = row((f"page {self._number} of {self._count}", "title"))
        rows: list[tuple[OniText | None, Row]] = []
        try:
            panels = self.panels()
            if doubt := release.doubt:
                raise NoFontError(doubt)
        except OniError as error:
            note = row((f"? fit unknown: {with_keys(str(error))}", "warning"))
            rows += [(None, line) for line in (title, *wrap(note, width, 2))]
            unmeasured = self.texts
        else:
            worst = max(panels, key=lambda panel: panel.overflow)
            rows.append(
                (None, spread(title, [] if worst.doubt else [drawing.verdict(worst)], width))
            )
            for panel in panels:
                rows += self._part_rows(panel, width)
            unmeasured = [text for text in self.texts if text.place is None]
        for text in unmeasured:
            words = self.session.encoding.show(text.data)
            shown = (words, "") if text.place else muted(f"hint, never drawn: {words}")
            rows.append((text, [*self._gutter(text), shown]))
        indices = {text: index for index, text in enumerate(self.texts)}
        items = [indices[text] if text else None for text, _ in rows]
        return items, [line for _, line in rows]

    def _gutter(self, text: OniText) -> Row:
        number = f"{_position(text).number:>2}"
        return [muted(number), self.mark(text)]

    def _part_rows(self, panel: Panel, width: int) -> list[tuple[OniText | None, Row]]:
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
        by_position = {text.position: text for text in self.texts}
        for block in panel.blocks:
            text = by_position.get(PagePosition(self._number, panel.name, block.number))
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
