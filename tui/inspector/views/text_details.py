"""One text in full: what is wrong with it, its three forms, and where its state came from."""

from contextlib import suppress

from oni.encoding.releases import Release
from oni.errors import OniError
from oni.fonts.model import size_and_style
from oni.templates.places import Place
from oni.templates.subtitles import Subtitles, TableEntry
from oni.texts import OniText
from oni.translation.translated import Translated
from oni.typeset.boxes import LINE_PLACES
from oni.typeset.layout import MAX_RUNS
from oni.typeset.panels import Panel, set_alone
from oni.typeset.state import NoFontError, TextState
from oni.verify.lint import Finding, lint_typed
from tui.drawing import text as drawing
from tui.drawing.rows import Paint, Row, muted, row, wrap
from tui.drawing.text import DETAIL_LABEL, detail
from tui.inspector.model.caching import keep_last
from tui.inspector.model.session import Session
from tui.remedies import with_keys


class TextDetails:
    """What is shown of the selected text, which is laid out once for all the panes that ask."""

    def __init__(self, session: Session) -> None:
        self._session = session

    def panels(self, text: OniText) -> list[Panel]:
        """Return a text set alone in its box."""
        return self._panels(text, self._session.release)

    # A text belongs to one reading of one source, so it stands for the fonts and boxes too.
    @keep_last
    def _panels(self, text: OniText, release: Release) -> list[Panel]:
        return set_alone(text.data, text.box(self._session.oni.stage), release)

    def findings(self, text: OniText) -> list[Finding]:
        """Return a text's problems, from the whole source's lint as soon as that is done."""
        if problems := self._session.results.problems().result:
            return problems.at(text.address)
        return self._findings_alone(text, self._session.release)

    @keep_last
    def _findings_alone(self, text: OniText, release: Release) -> list[Finding]:
        try:
            box = text.box(self._session.oni.stage)
        except OniError:
            return []
        return lint_typed(text.data, box, release).findings if text.place else []

    def rows(self, text: OniText, width: int, *, with_lines: bool) -> list[Row]:
        """Return a text as the player gets it, as it was written, and as bytes."""
        spans = [finding.span for finding in self.findings(text)]
        return self._rows(text, self._session.release, spans, width, with_lines)

    @keep_last
    def _rows(
        self, text: OniText, release: Release, spans: list[range], width: int, with_lines: bool
    ) -> list[Row]:
        written = detail("written", drawing.written(text.data, release, spans), width)
        player, state = self._as_drawn(text, width)
        player = player if with_lines or not state else []
        # A translator reads the two texts first, and many lines would push them out of sight.
        original = _original(text, width)
        rows = [*original, *written, *player, *state] if original else [*player, *written, *state]
        rows += detail("bytes", drawing.hexed(text.data, spans), width)
        return rows + detail("stored", row(muted(_place(text))), width)

    def metrics(self, text: OniText) -> dict[str, str]:
        """Return a text's figures, as far as it can be measured."""
        room = f" of {text.capacity - 1}" if text.capacity else ""
        facts = {"bytes": f"{len(text.data)}{room}"}
        with suppress(OniError):
            if text.place and self._session.release.has_glyphs:
                panel = self.panels(text)[0]
                layout, box = panel.blocks[0].layout, panel.box
                facts |= {"font": layout.font.name, "lines": str(len(layout.lines))}
                facts["box"] = "unknown" if box.doubt else f"{box.width}x{box.height}"
                facts["runs"] = f"{len(layout.runs)} of {MAX_RUNS}"
        return facts

    def _as_drawn(self, text: OniText, width: int) -> tuple[list[Row], list[Row]]:
        """Return the player's rows and the font's, or else why there are none and nothing."""
        source, release = self._session.oni, self._session.release
        if text.place is None:
            return detail("player", row(muted("the game never draws this")), width), []
        try:
            box = text.box(source.stage)
            panels = self.panels(text)
        except OniError as error:
            ink = "warning" if isinstance(error, NoFontError) else "error"
            return detail("player", row((f"not measured: {with_keys(str(error))}", ink)), width), []
        lines: list[Row] = []
        if hider := _hider(text):
            never = f"✗ never gets this, but the text of '{release.encoding.show(hider.key)}'"
            lines += wrap(row((never, "error")), width - DETAIL_LABEL, 2)
        for panel in () if hider else panels:
            if panel.doubt or panel.fit or box.place in LINE_PLACES:
                lines += wrap(row(drawing.verdict(panel)), width - DETAIL_LABEL, 2)
            lines += drawing.lone_text_rows(panel, release, source.colours, width - DETAIL_LABEL)
        if box.place is Place.SUBTITLE and not (hider or panels[0].doubt):
            wide = source.stage.box(Place.CUTSCENE)
            verdicts = (each.verdict for each in set_alone(text.data, wide, release))
            lines.append(row(muted(f"in a cutscene: {'; '.join(verdicts)}")))
        labels = ["player", *[""] * (len(lines) - 1)]
        player = [
            [muted(label.ljust(DETAIL_LABEL)), *line]
            for label, line in zip(labels, lines, strict=True)
        ]
        state = detail("font", _state_row(box.state, panels[0].blocks[0].layout.font.name), width)
        if b"[" in text.data:
            state += detail("codes", row(muted(f"colours are {source.colours.origin}")), width)
        return player, state


def _original(text: OniText, width: int) -> list[Row]:
    if not isinstance(file := text.owner.file, Translated):
        return []
    edit = file.edit_at(text.part)
    if edit is None or edit.pages is None:
        why = "not applied" if edit and edit.message.text else "not translated"
        return detail("original", row((f"{why}, so this is the game's own text", "warning")), width)
    return detail("original", row(edit.po.msgid_of(edit.original)), width)


def _place(text: OniText) -> str:
    if text.line:
        return f"on line {text.line}"
    if text.key is None:
        return f"in {text.holder.address}"
    subtitles, part = text.owner.read(Subtitles), text.part
    index = next(index for index, entry in enumerate(subtitles.entries) if entry.part == part)
    return f"at raw offset {subtitles.raw_offset + subtitles.offsets[index] + len(text.key) + 1:#x}"


def _hider(text: OniText) -> TableEntry | None:
    """Return the earlier entry that always answers in a text's place, if there is one."""
    if text.key is None or text.owner.tag != Subtitles.TAG:
        return None
    return text.owner.read(Subtitles).hidden.get(text.part)


def _state_row(state: TextState, drawn_in: str) -> Row:
    asked = size_and_style(state.size, state.style)
    size, _, style = asked.partition(" ")
    values = {
        "family": state.family_name,
        "size": size,
        "style": style,
        "colour": f"{state.colour:08x}",
    }
    by_origin: dict[str, Row] = {}
    for field, value in values.items():
        swatch: Row = [("■ ", Paint(state.colour & 0xFFFFFF))] if field == "colour" else []
        by_origin.setdefault(state.origins[field], []).extend([*swatch, (f"{value} ", "")])
    line = [x for origin, spans in by_origin.items() for x in (*spans, muted(f"({origin}) "))]
    return line if asked == drawn_in else [*line, (f"drawn in {drawn_in}", "warning")]
