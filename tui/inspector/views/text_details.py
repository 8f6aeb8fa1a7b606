"""One text in full: what is wrong with it, its three forms, and where its state came from."""

from contextlib import suppress

from oni.errors import OniError
from oni.fonts.model import size_and_style
from oni.templates.places import Place
from oni.templates.subtitles import Subtitles, TableEntry
from oni.texts import OniText
from oni.translation.translated import Translated
from oni.typeset.boxes import LINE_PLACES
from oni.typeset.layout import MAX_RUNS
from oni.typeset.panels import set_alone
from oni.typeset.state import NoFontError, State
from oni.verify.lint import Finding, lint_typed
from tui.drawing import text as drawing
from tui.drawing.rows import Paint, Row, labelled, muted, row, wrap
from tui.inspector.model.session import Session
from tui.remedies import with_keys

_LABEL = 8


def findings_in(session: Session, text: OniText) -> list[Finding]:
    """The whole source's lint knows more, so it answers as soon as it is done."""
    if problems := session.results.problems().result:
        return problems.at(text.address)
    try:
        box = text.box(session.oni.stage)
    except OniError:
        return []
    return lint_typed(text.data, box, session.release).findings if text.place else []


def text_details(
    session: Session, text: OniText, findings: list[Finding], width: int, *, with_lines: bool
) -> list[Row]:
    spans = [finding.span for finding in findings]
    meant = labelled("meant", drawing.meant(text.data, session.release, spans), width)
    player, state = _as_drawn(session, text, width)
    player = player if with_lines or not state else []
    # A translator reads the two texts first, and many lines would push them out of sight.
    original = _original(text, width)
    rows = [*original, *meant, *player, *state] if original else [*player, *meant, *state]
    rows += labelled("bytes", drawing.hexed(text.data, spans), width)
    return rows + labelled("stored", row(muted(_place(text))), width)


def _original(text: OniText, width: int) -> list[Row]:
    if not isinstance(file := text.owner.file, Translated):
        return []
    edit = file.edit_at(text.address)
    if edit is None or edit.data is None:
        why = "not applied" if edit and edit.message.text else "not translated"
        return labelled("game's", row((f"{why}, so this is the game's own text", "warning")), width)
    return labelled(
        "game's", row(file.translation.catalogue.release.encoding.show(edit.original.data)), width
    )


def text_metrics(session: Session, text: OniText) -> dict[str, str]:
    facts = {"bytes": f"{len(text.data)}" + (f" of {text.capacity - 1}" if text.capacity else "")}
    with suppress(OniError):
        if text.place and session.release.has_glyphs:
            panel = set_alone(text.data, text.box(session.oni.stage), session.release)[0]
            layout, box = panel.blocks[0].layout, panel.box
            facts |= {"font": layout.font.name, "lines": str(len(layout.lines))}
            facts["box"] = "unknown" if box.doubt else f"{box.width}x{box.height}"
            facts["runs"] = f"{len(layout.runs)} of {MAX_RUNS}"
    return facts


def _part(text: OniText) -> str:
    return text.address.removeprefix(f"{text.owner.address}/")


def _place(text: OniText) -> str:
    if text.line:
        return f"on line {text.line}"
    if text.key is None:
        return f"in {text.holder.address}"
    subtitles, part = text.owner.read(Subtitles), _part(text)
    index = next(index for index, entry in enumerate(subtitles.entries) if entry.part == part)
    return f"at raw offset {subtitles.raw_offset + subtitles.offsets[index] + len(text.key) + 1:#x}"


def _hider(text: OniText) -> TableEntry | None:
    """The earlier entry that always answers in its place."""
    if text.key is None or text.owner.tag != Subtitles.TAG:
        return None
    return text.owner.read(Subtitles).hidden.get(_part(text))


def _as_drawn(session: Session, text: OniText, width: int) -> tuple[list[Row], list[Row]]:
    """What the player gets, and the state; or why that cannot be said, and nothing."""
    source, release = session.oni, session.release
    if text.place is None:
        return labelled("player", row(muted("the game never draws this")), width), []
    try:
        box = text.box(source.stage)
        panels = set_alone(text.data, box, release)
    except OniError as error:
        ink = "warning" if isinstance(error, NoFontError) else "error"
        return labelled("player", row((f"not measured: {with_keys(str(error))}", ink)), width), []
    lines: list[Row] = []
    if hider := _hider(text):
        never = f"✗ never gets this, but the text of '{release.encoding.show(hider.key)}'"
        lines += wrap(row((never, "error")), width - _LABEL, 2)
    for panel in () if hider else panels:
        if panel.doubt or panel.fit or box.place in LINE_PLACES:
            lines += wrap(row(drawing.verdict(panel)), width - _LABEL, 2)
        lines += drawing.lone_text_rows(panel, release, source.colours, width - _LABEL)
    if box.place is Place.SUBTITLE and not (hider or panels[0].doubt):
        wide = source.stage.box(Place.CUTSCENE)
        verdicts = (each.verdict for each in set_alone(text.data, wide, release))
        lines.append(row(muted(f"in a cutscene: {'; '.join(verdicts)}")))
    labels = ["player", *[""] * (len(lines) - 1)]
    player = [
        [muted(label.ljust(_LABEL)), *line] for label, line in zip(labels, lines, strict=True)
    ]
    state = labelled("font", _state_row(box.state, panels[0].blocks[0].layout.font.name), width)
    if b"[" in text.data:
        state += labelled("codes", row(muted(f"colours are {source.colours.origin}")), width)
    return player, state


def _state_row(state: State, drawn_in: str) -> Row:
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
