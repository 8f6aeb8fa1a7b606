"""The live box under Oni's rules."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from oni.container.instance import Instance
from oni.encoding.code_pages import Encoding
from oni.errors import OniError, collecting
from oni.fonts.model import size_and_style
from oni.query.locate import target_at
from oni.query.usage import owner_of
from oni.templates.fonts import Family
from oni.templates.places import Place
from oni.texts import OniText
from oni.typeset.boxes import PRESETS, Box
from oni.typeset.layout import MAX_RUNS, Align
from oni.typeset.panels import Panel, set_alone, set_page
from oni.verify.lint import lint_typed
from tui.drawing import text as drawing
from tui.drawing.rows import Row, muted, row, width_of, wrap, wrap_all
from tui.inspector.live.typesetter import Proof, Setting
from tui.inspector.model.exports import InitialText
from tui.inspector.model.session import Session, stepped
from tui.inspector.model.viewport import Spot
from tui.remedies import with_keys

if TYPE_CHECKING:
    from oni.typeset.surface import Pixels

_WIDEST = 2000


class FamilyByName(NamedTuple):
    """Finds the family anew each time, so that the box follows a reload."""

    session: Session
    name: str | None

    def follow(self) -> Family | None:
        found = self.session.oni.find_anywhere(self.name or "")
        return found.read(Family) if found else None

    def why_absent(self) -> str:
        return self.session.oni.why_absent(self.name or "")


class OniTypesetter:
    sample = "Press [c.the green lever] to open the vents."

    def __init__(self, session: Session) -> None:
        self._session = session
        self._single_line = self._middle = False
        self._origin: tuple[str, Box] | None = None  # the address of the text, and its own box
        self._use(session.oni.stage.box(Place.CONSOLE))

    @property
    def encoding(self) -> Encoding:
        return self._session.release.encoding

    def _use(self, box: Box) -> None:
        family = box.state.family
        family = FamilyByName(self._session, family.name) if family.name else family
        self._box = box._replace(state=box.state._replace(family=family))

    def take(self, initial: InitialText) -> None:
        if isinstance(initial.text, OniText):
            self._use(initial.text.box(self._session.oni.stage))
            self._origin = initial.text.address, self._box
        elif initial.font:
            self._origin = None
            target = target_at(self._session.source, initial.font)
            family = owner_of(target.owner) if isinstance(target.owner, Instance) else None
            if not (family and family.tag == Family.TAG and target.font):
                raise OniError("this font is in no family, so the game cannot set text in it")
            link, font = FamilyByName(self._session, family.name), target.font
            state = self._box.state._replace(family=link, size=font.size, style=font.style)
            self._box = self._box._replace(state=state)

    def reread(self) -> None:
        """The text's own box may have changed, or have become known with a game that was lent."""
        with suppress(OniError):
            if text := self._edited:
                self.take(InitialText(text))

    def settings(self) -> list[Setting]:
        box, state = self._box, self._box.state
        is_middle = self._middle or (box.mount and box.mount.is_middle)
        return [
            Setting("font", size_and_style(state.size, state.style), self._step_font),
            Setting("width", str(box.width), lambda step: self._widen(10 * step)),
            Setting("align", box.align, self._step_align),
            Setting("box", box.place, self._step_preset),
            Setting("family", state.family_name, self._step_family),
            Setting("width by 1", "±", self._widen),
            Setting("lines", "single" if self._single_line else "wrap", self._toggle_single_line),
            Setting("at", "middle" if is_middle else "top", self._toggle_middle),
            Setting("release", self._session.release.title, self._session.step_release),
        ]

    def _step_font(self, step: int) -> None:
        family, font = self._box.state.resolve()
        size, style = stepped(sorted(family.members), (font.size, font.style), step)
        self._box = self._box._replace(state=self._box.state._replace(size=size, style=style))

    def _step_family(self, step: int) -> None:
        names: list[str | None] = []
        with collecting([]):
            names += (each.name for each in self._session.oni.in_use(Family.TAG) if each.name)
        family = FamilyByName(self._session, stepped(names, self._box.state.family.name, step))
        self._box = self._box._replace(state=self._box.state._replace(family=family))

    def _widen(self, pixels: int) -> None:
        self._box = self._box._replace(width=max(1, min(self._box.width + pixels, _WIDEST)))

    def _step_align(self, step: int) -> None:
        self._box = self._box._replace(align=stepped(list(Align), self._box.align, step))

    def _step_preset(self, step: int) -> None:
        own = self._box.place if isinstance(self._box.place, Place) else Place.UNKNOWN
        self._use(self._session.oni.stage.box(stepped(PRESETS, own, step)))

    def _toggle_single_line(self, _: int) -> None:
        self._single_line = not self._single_line

    def _toggle_middle(self, _: int) -> None:
        self._middle = not self._middle

    @property
    def _edited(self) -> OniText | None:
        """The text that is being changed, as long as the settings are still its own."""
        if self._origin and self._origin[1] == self._box and not self._single_line:
            with suppress(OniError):
                text = target_at(self._session.source, self._origin[0]).text
                return text if isinstance(text, OniText) else None
        return None

    def _page(self, text: OniText, data: bytes) -> Panel | None:
        """The part of its page that the text is in, with `data` in its place."""
        if not (text.page and text.string and text.place):
            return None
        stage, release = self._session.oni.stage, self._session.release
        panels = set_page(text.page, text.owner.tag, stage, release, {text.string.origin: data})
        return next(panel for panel in panels if panel.name == text.address.rsplit("/", 2)[1])

    def proof(self, data: bytes, caret: int, width: int) -> Proof:
        release, colours, box = self._session.release, self._session.oni.colours, self._box
        data, end, rest = data.partition(b"\0")
        # What the preview shows is judged, even where the game's own box is unknown.
        judged = box._replace(doubt=None)
        findings = lint_typed(data, judged, release, single_line=self._single_line).findings
        remarks = drawing.finding_rows(findings, width)
        if end:
            remarks.insert(
                0, row((f"✗ \\x00 ends the text; {len(rest)} bytes after it are lost", "error"))
            )
        try:
            panels = set_alone(
                data, box, release, single_line=self._single_line, middle=self._middle
            )
        except OniError as error:
            remarks += wrap(row((f"? not measured: {with_keys(str(error))}", "warning")), width, 2)
            return Proof(remarks, wrap(drawing.coloured(data, release, colours), width), None)
        text = self._edited
        if text and text.capacity and len(data) >= text.capacity:
            mend = "split it" if text.string else "shorten it"
            over = f"✗ {len(data)} bytes, but its field holds {text.capacity - 1}; {mend}"
            remarks.insert(0, row((over, "error")))
        page = self._page(text, data) if text else None
        verdict = self._summary(panels, page, width) + remarks
        lines: list[Row] = []
        caret_row = 0
        for panel in panels:
            start, layout = panel.blocks[0].start, panel.blocks[0].layout
            offsets = [start + line.runs[0].offset for line in layout.lines] or [start]
            table = drawing.lone_text_table(panel, release, colours, width)
            for offset, rows in zip(offsets, table, strict=False):
                lines += rows
                caret_row = len(lines) - 1 if offset <= caret else caret_row
        if not release.has_glyphs:
            return Proof(verdict, lines, None)
        subject = data, box, release, self._single_line, self._middle, self._session.source
        spot = _spot(panels[0], caret, width // 3)
        return Proof(verdict, lines, partial(self._picture, panels), subject, spot, caret_row)

    def _summary(self, panels: list[Panel], page: Panel | None, width: int) -> list[Row]:
        layout = panels[0].blocks[0].layout
        line = (
            row(muted("page: "), drawing.verdict(page)) if page else row(drawing.verdict(panels[0]))
        )
        if not self._session.release.has_glyphs:
            return wrap(line, width, 2)
        size = sum(len(panel.blocks[0].layout.data) for panel in panels)
        counts = row(muted(f"{len(layout.runs)} of {MAX_RUNS} runs · {size} bytes"))
        if (layout.font.size, layout.font.style) != (self._box.state.size, self._box.state.style):
            counts.append((f" · drawn in {layout.font.name}", "warning"))
        joined = [*line, muted(" · "), *counts]
        return [joined] if width_of(joined) <= width else wrap_all([line, counts], width, 2)

    def _picture(self, panels: list[Panel]) -> Pixels:
        from oni.typeset.draw import draw_panels

        picture = draw_panels(panels, self._session.oni.colours)
        is_plain = len(panels) == 1 and not (self._middle or self._box.mount)
        layout = panels[0].blocks[0].layout
        right = max((run.x + run.width for run in layout.runs), default=0)
        # Only the text's own rectangle, with room for its shadow and for ink that overhangs.
        return picture[: max(1, layout.height + 2), : max(1, right + 4)] if is_plain else picture


def _spot(panel: Panel, caret: int, context: int) -> Spot | None:
    """Where the caret is, with `context` pixels of what comes before it."""
    block, spot = panel.blocks[0], None
    font = block.layout.font
    for run in block.layout.runs:
        if spot is None or run.offset < caret:
            x = run.x + font.width(each.code for each in run.characters if each.offset < caret)
            top = block.baseline - font.ascent + run.line * font.line_height
            spot = x - context, top, context + 2, font.line_height
    return spot
