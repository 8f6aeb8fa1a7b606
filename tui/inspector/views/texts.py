"""A list of texts, with the selected one in full and as pixels."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, ClassVar
from zlib import crc32

from textual.geometry import Size

from oni.container.instance import Instance
from oni.container.template import Template
from oni.encoding.code_pages import Encoding
from oni.encoding.releases import Release
from oni.errors import OniError
from oni.query.locate import Target
from oni.query.usage import owner_of
from oni.ta.texts import TaText
from oni.templates.strings import HudHelp
from oni.templates.subtitles import Subtitles
from oni.texts import TEXT_TAGS, OniText, texts_of
from oni.texts.providers import PROVIDERS
from oni.typeset.panels import PANEL_GAP, Block, Panel, set_alone, set_hud
from oni.typeset.state import NoFontError
from tui.drawing.rows import LazyRows, Row, error_rows, fit, muted, row
from tui.drawing.text import coloured, finding_rows, findings_apart, heading
from tui.inspector.model.caching import keep_last
from tui.inspector.model.exports import Export, InitialText, png_export
from tui.inspector.model.session import Session
from tui.inspector.model.viewport import Scene, Spot
from tui.inspector.views.base import InstanceView
from tui.inspector.views.text_details import TextDetails
from tui.inspector.views.text_list import SMALL_PRINT, TextList

if TYPE_CHECKING:
    from oni.typeset.surface import Pixels

_MOST_FINDINGS = 20


def in_context(instance: Instance, text: OniText | None = None) -> tuple[Instance, OniText | None]:
    """Return the instance and the text to show: for an unnamed part, those of its owner."""
    if instance.tag in TEXT_TAGS and (owner := owner_of(instance)) != instance:
        holders = {each.holder for each in ([text] if text else texts_of(instance, []))}
        if found := next((each for each in texts_of(owner, []) if each.holder in holders), None):
            return owner, found
    return instance, text


class TextListView(TextList[OniText], InstanceView):
    """The texts of `owner`, which is the selected `instance` or the one that shows it."""

    SHOWS: ClassVar[tuple[type[Template], ...]] = tuple(PROVIDERS)
    owner: Instance

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.errors: list[OniError] = []
        self._selected = TextDetails(session)

    def size_of(self, text: OniText) -> Size | None:
        if text.place is None:
            return None
        return size_of(set_alone(text.data, text.box(self.session.oni.stage), self.session.release))

    def show(self, subject: Target) -> None:
        super().show(subject)
        assert not isinstance(subject.text, TaText)
        self.owner, text = in_context(self.instance, subject.text)
        self.errors = []
        self.texts = texts_of(self.owner, self.errors)
        if self.errors and not self.texts:
            raise self.errors[0]
        self.select(text)

    def panels(self) -> list[Panel]:
        """Return what the pixels show."""
        if self.text is None or self.text.place is None:
            return []
        return self._selected.panels(self.text)

    @property
    def is_worth_blocks(self) -> bool:
        return self.owner.tag != Subtitles.TAG  # whose details show every line already

    @property
    def pixels_subject(self) -> object:
        return self.listing.index

    def selected_block(self, panels: list[Panel]) -> Block | None:
        return panels[0].blocks[0]

    def enclosing(self) -> list[str]:
        """Return the addresses of what holds the text, whose problems show after its own."""
        return [self.owner.address]

    def label_of(self, text: OniText) -> str:
        return self.session.encoding.show(text.key) if text.key else text.part

    @keep_last
    def _longest_label(self, texts: list[OniText], encoding: Encoding) -> int:
        return max((len(self.label_of(text)) for text in texts[:200]), default=0)

    def text_rows(self, width: int, height: int) -> Sequence[Row]:
        session, label = self.session, self.label_of
        column = min(width // 3, self._longest_label(self.texts, session.encoding))

        def line(index: int) -> Row:
            text = self.texts[index]
            words = coloured(text.data[:400], session.release, session.oni.colours)
            return [self.mark(text), *fit([(label(text), "accent")], column), ("  ", ""), *words]

        return LazyRows(len(self.texts), line) or [row(muted("no texts"))]

    def _detail_rows(self, width: int, height: int) -> list[Row]:
        rows = [line for error in self.errors[:2] for line in error_rows(error, width)]
        own = self._selected.findings(self.text) if self.text else []
        shared = [x for at in self.enclosing() for x in self.findings_at(at) if x not in own]
        shared.sort(key=lambda each: (each != self.session.state.shown.finding, each.severity))
        # Those of what was gone to come first, until the cursor moves on to a text.
        sought = [each for each in shared if each.address == self.address]
        rows += findings_apart(sought[:_MOST_FINDINGS], width)
        if self.text:
            with_lines = self._is_whole or not self.lists_lines
            rows += [heading(self.text.address, width)] if sought else []
            rows += finding_rows(own[:_MOST_FINDINGS], width)
            rows += self._selected.rows(self.text, width, with_lines=with_lines)
        others = [each for each in shared if each.address != self.address]
        return rows + findings_apart(others[:_MOST_FINDINGS], width)

    def scene(self) -> Scene:
        release = self.session.release
        if not ((panels := self.panels()) and release.has_glyphs):
            raise NoFontError(release.doubt or "the game never draws this")
        block = self.selected_block(panels)
        is_small = block is not None and block.layout.font.line_height < SMALL_PRINT
        subject = self.owner, self.pixels_subject, release
        return Scene(subject, self.drawn, block and _spot(block), is_small)

    def drawn(self) -> Pixels:
        from oni.typeset.draw import draw_panels

        if not (panels := self.panels()):
            raise NoFontError("the game never draws this")
        return draw_panels(panels, self.session.oni.colours)

    def metrics(self) -> dict[str, str]:
        own = self._selected.metrics(self.text) if self.text else {}
        whole = super().metrics()
        return {"state": whole.pop("state"), **own, "texts": f"{len(self.texts):,}", **whole}

    def hashes(self) -> dict[str, str]:
        return {"text": f"{crc32(self.text.data):08x}" if self.text else "", **super().hashes()}

    def bytes_address(self) -> str:
        is_on_text = self.text and self.address == self.text.address
        return (self.text.holder if self.text and is_on_text else self.instance).address

    def initial_text(self) -> InitialText:
        return InitialText(self.text)

    def copies(self) -> dict[str, str]:
        return super().copies() | {
            "text": self.session.encoding.show(self.text.data) if self.text else ""
        }

    def exports(self) -> list[Export]:
        from oni.export.subtitles import encoding_note, subtitle_source

        colours = f"code colours: {self.session.oni.colours.origin}"
        exports = [png_export("picture", self.drawn, colours)]
        if self.owner.tag == Subtitles.TAG:
            table = self.owner.read(Subtitles), self.session.release
            data, note = partial(subtitle_source, *table), partial(encoding_note, *table)
            exports.append(Export("subtitles", ".txt", data, note, self.owner.name))
        return exports


def size_of(panels: list[Panel]) -> Size:
    """Return the size of the picture of some panels."""
    height = sum(max(x.box.height, x.height) + PANEL_GAP for x in panels) - PANEL_GAP
    return Size(panels[0].box.width, height)


def _spot(block: Block) -> Spot:
    layout = block.layout
    x = block.x + min((run.x for run in layout.runs), default=0)
    width = max((line.width for line in layout.lines), default=1)
    return x, block.baseline - layout.font.ascent, width, max(1, layout.height)


class HudView(TextListView):
    """The labels of the HUD's help, with a picture of the whole screen."""

    SHOWS = (HudHelp,)

    def panels(self) -> list[Panel]:
        return self._set(self.owner, self.session.release)

    @keep_last
    def _set(self, owner: Instance, release: Release) -> list[Panel]:
        return [set_hud(owner.read(HudHelp), self.session.oni.stage, release)]

    def picture_size(self) -> Size:
        return size_of(self.panels())

    @property
    def pixels_subject(self) -> object:
        return None

    def selected_block(self, panels: list[Panel]) -> Block | None:
        return panels[0].blocks[self.listing.index] if self.texts else None

    def drawn(self) -> Pixels:
        from tui.drawing.hud import with_faults_marked

        return with_faults_marked(super().drawn(), self.panels()[0])
