"""A list of texts, with the selected one in full and as pixels."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING
from zlib import crc32

from oni.container.instance import Instance
from oni.errors import OniError
from oni.templates.strings import HudHelp
from oni.templates.subtitles import Subtitles
from oni.texts import OniText, texts_of
from oni.typeset.panels import Block, Panel, set_alone, set_hud
from oni.typeset.state import NoFontError
from oni.verify.lint import Severity
from tui.drawing.rows import Row, Span, beside, muted, row, rule, wrap
from tui.drawing.text import coloured, finding_rows, severity_mark, verdict
from tui.keys import Key
from tui.views.base import Export, Host, Seed, View, error_rows, pixels_key, png_export
from tui.views.stored import InstanceView
from tui.views.text_details import text_details
from tui.widgets.scroller import Picker, Scroller
from tui.widgets.viewport import Spot, Viewport

if TYPE_CHECKING:
    from oni.typeset.surface import Pixels

_WIDE = 140
_ROOM_FOR_PIXELS = 8


class TextListView(InstanceView):
    """`instance` is what was selected; `owner` is what shows it, which may be the same."""

    lists_lines = False  # whether the listing already shows where lines break

    def __init__(
        self, host: Host, instance: Instance, owner: Instance, text: OniText | None
    ) -> None:
        super().__init__(host, instance)
        self.owner = owner
        self.errors: list[OniError] = []
        self.texts = texts_of(owner, self.errors)
        if self.errors and not self.texts:
            raise self.errors[0]
        self.cursor = Picker(lambda: len(self.texts), self.moved)
        self.select(text)
        self._whole: Scroller | None = None  # while the selected text has the pane to itself
        look = self.session.look
        self._pixels, self._thumbnail = Viewport(look), Viewport(look, "width")
        self._loupe = Viewport(look, 1)

    def select(self, text: OniText | None) -> None:
        addresses = [each.address for each in self.texts]
        self.cursor.index = (
            addresses.index(text.address) if text and text.address in addresses else 0
        )

    @property
    def text(self) -> OniText | None:
        return self.texts[self.cursor.index] if self.texts else None

    def moved(self) -> None:
        self.address = self.text.address if self.text else self.address

    def take_place_of(self, earlier: View) -> None:
        """The same row, since a key that is gone has most likely been renamed."""
        if isinstance(earlier, TextListView):
            self.cursor.index = earlier.cursor.index
            self.moved()

    def keys(self) -> list[Key]:
        if self.session.look.pixels_only:
            return [pixels_key(self), *self._pixels.keys()]
        if self._whole:
            return [
                Key("enter escape", self._toggle_whole, "back to the list", "list"),
                *self._whole.keys(),
            ]
        whole = Key("enter", self._toggle_whole, "show all of this text's details", "details")
        return [pixels_key(self), whole, *self.cursor.keys()]

    def _toggle_whole(self) -> None:
        self._whole = None if self._whole or not self.text else Scroller()

    def panels(self) -> list[Panel]:
        """What the pixels show."""
        if self.text is None or self.text.place is None:
            return []
        return set_alone(
            self.text.data, self.text.box(self.session.oni.stage), self.session.release
        )

    @property
    def pixels_subject(self) -> object:
        return self.cursor.index

    def selected_block(self, panels: list[Panel]) -> Block | None:
        return panels[0].blocks[0]

    def enclosing(self) -> list[str]:
        """The addresses of what holds the listed texts, whose findings show above them."""
        return [self.owner.address]

    def mark(self, text: OniText) -> Span:
        report = self.session.lint().result
        severities = (
            {each.severity for each in report.by_address.get(text.address, [])} if report else ()
        )
        worst = next((severity for severity in Severity if severity in severities), None)
        return severity_mark(worst) if worst else ("  ", "")

    def listing(self, width: int, most_rows: int) -> list[Row]:
        session, prefix = self.session, f"{self.owner.address}/"

        def label(text: OniText) -> str:
            return (
                session.encoding.show(text.key) if text.key else text.address.removeprefix(prefix)
            )

        column = min(width // 3, max((len(label(text)) for text in self.texts[:1000]), default=0))

        def text_row(index: int, _: int) -> Row:
            text = self.texts[index]
            words = coloured(text.data[:400], session.release, session.oni.colours)
            return [self.mark(text), (label(text).ljust(column), "accent"), ("  ", ""), *words]

        return self.cursor.draw(text_row, width, most_rows) or [row(muted("no texts"))]

    def body(self, width: int, height: int) -> list[Row]:
        if self.session.look.pixels_only:
            return self._picture(self._pixels, width, height, explain=True)
        if self._whole and self.text:
            details = text_details(self.session, self.text, width - 1, with_lines=True)
            return self._whole.show([self._rule(width - 1), *details], width, height)
        if width < _WIDE:
            rows = self._lines(width, height)
            # Pixels cost many bytes, so here they wait until the view is entered.
            room = height - len(rows) if self.host.focused is self else 0
            return rows + self._picture(self._thumbnail, width, room)
        left, upper = width * 11 // 20, height * 2 // 3
        thumbnail = self._picture(self._thumbnail, width - left - 2, upper)
        if not thumbnail:
            return self._lines(width, height)
        rows = beside(self._lines(left, upper), left, thumbnail, gap=2)
        return rows + self._picture(self._loupe, width, height - len(rows))

    def _rule(self, width: int) -> Row:
        return rule([muted(self.text.address)] if self.text else [], width)

    def _lines(self, width: int, height: int) -> list[Row]:
        rows = [line for error in self.errors[:2] for line in error_rows(error, width)]
        if report := self.session.lint().result:
            shared = [each for at in self.enclosing() for each in report.by_address.get(at, [])]
            rows += finding_rows(shared[:2], width)
        share = 0.6 if self.lists_lines else 0.4
        rows += self.listing(width, max(3, int((height - len(rows)) * share)))
        if self.text:
            details = text_details(self.session, self.text, width, with_lines=not self.lists_lines)
            rows += [self._rule(width), *details]
        if len(rows) > height:
            rows[height - 1 :] = [row(muted("… "), ("Enter", "key"), muted(" shows the rest"))]
        return rows

    def _picture(
        self, viewport: Viewport, width: int, height: int, *, explain: bool = False
    ) -> list[Row]:
        """With `explain`, the pane holds nothing else, so it says why if there are no pixels."""
        if height < _ROOM_FOR_PIXELS and not explain:
            return []
        release = self.session.release
        try:
            panels = self.panels()
            if not (panels and release.has_glyphs):
                raise NoFontError(release.doubt or "the game never draws this")
            block = self.selected_block(panels)
            subject = self.pixels_subject, release
            pixels = viewport.draw(subject, self._drawn, width, height - 1, block and _spot(block))
        except OniError as error:
            return wrap(row((f"no pixels: {error}", "warning")), width) if explain else []
        caption = row(muted(f"pixels, at {viewport.scale}"))
        if explain and (panels[0].overflow or panels[0].doubt or self.lists_lines):
            caption += [("  ", ""), verdict(panels[0])]
        return [rule(caption, width), *pixels]

    def _drawn(self) -> Pixels:
        from oni.typeset.draw import draw_panels

        if not (panels := self.panels()):
            raise NoFontError("the game never draws this")
        return draw_panels(panels, self.session.oni.colours)

    def subject(self) -> Instance:
        is_on_text = self.text and self.address == self.text.address
        return self.text.holder if self.text and is_on_text else self.instance

    def seed(self) -> Seed:
        return Seed(self.text.data, self.text.box(self.session.oni.stage)) if self.text else Seed()

    def copies(self) -> dict[str, str]:
        if self.text is None:
            return super().copies()
        own = {"text": self.session.encoding.show(self.text.data)}
        if self.address == self.text.address:
            own["hash"] = f"{crc32(self.text.data):08x}"
        return super().copies() | own

    def exports(self) -> list[Export]:
        from oni.export.subtitles import encoding_note, subtitle_source

        exports = [
            png_export("picture", self._drawn, f"code colours: {self.session.oni.colours.origin}")
        ]
        if self.owner.tag == Subtitles.TAG:
            subject = self.owner.read(Subtitles), self.session.release
            as_text, note = partial(subtitle_source, *subject), partial(encoding_note, *subject)
            exports.append(Export("subtitles", ".txt", as_text, note, stem=self.owner.name))
        return exports


def _spot(block: Block) -> Spot:
    layout = block.layout
    x = block.x + min((run.x for run in layout.runs), default=0)
    width = max((line.width for line in layout.lines), default=1)
    return x, block.baseline - layout.font.ascent, width, max(1, layout.height)


class HudView(TextListView):
    def panels(self) -> list[Panel]:
        return [set_hud(self.owner.read(HudHelp), self.session.oni.stage, self.session.release)]

    @property
    def pixels_subject(self) -> object:
        return None

    def selected_block(self, panels: list[Panel]) -> Block | None:
        return panels[0].blocks[self.cursor.index] if self.texts else None
