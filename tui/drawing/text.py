"""Game text as rows: as it was written, as bytes, and as the lines that the player gets."""

from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

from oni.base.address import readable
from oni.encoding.code_pages import Encoding, escaped
from oni.encoding.detection import is_unread_utf8
from oni.encoding.releases import Character, Release
from oni.fonts.model import Font
from oni.typeset.colours import CodeColours
from oni.typeset.layout import Break, Line, Run, stretches
from oni.typeset.panels import Block, Panel
from oni.verify.lint import Finding
from tui.drawing.marks import mark_of
from tui.drawing.rows import (
    Paint,
    Row,
    Span,
    extend,
    fit,
    labelled,
    meter,
    muted,
    row,
    rule,
    width_of,
    wrap,
)
from tui.remedies import with_keys

UNDRAWN = "▯"
LIT = 0x3A3A3A  # behind the run that the cursor is in
DETAIL_LABEL = 9  # columns
_LAST_SPACE = muted("·")
_PLAIN_TEXT = 0xFFD0D0D0
_UTF_8 = Encoding("utf-8", "UTF-8")
_IN_SHORT = {Break.WORD: ("word wraps", "wraps"), Break.COLOUR: ("run wraps",)}


def detail(label: str, value: Row, width: int) -> list[Row]:
    """Return one labelled entry of a text's details."""
    return labelled(label, value, width, DETAIL_LABEL)


def ink_of(code: str | None, base: int, colours: CodeColours) -> Paint:
    return Paint(colours.of(code, base) & 0xFFFFFF, coded=code is not None)


def coloured(data: bytes, release: Release, colours: CodeColours, base: int = _PLAIN_TEXT) -> Row:
    """Return a text as it was written, with its codes as colours."""
    return [
        (release.encoding.show(data[drawn[0].offset : drawn[-1].end]), ink_of(code, base, colours))
        for drawn, code in stretches(data, release)
    ]


def _pieces(data: bytes, faults: Iterable[range]) -> list[tuple[bytes, str]]:
    spans = [span for span in faults if span]
    edges = sorted({0, len(data), *(at for span in spans for at in (span.start, span.stop))})
    is_marked = bytearray(len(data) + 1)
    for span in spans:
        is_marked[span.start : span.stop] = b"\1" * len(span)
    return [(data[a:b], "mark" if is_marked[a] else "") for a, b in pairwise(edges)]


def written(data: bytes, release: Release, faults: Iterable[range] = ()) -> Row:
    """Return a text as its author wrote it, with the bytes of each problem marked."""
    encoding = _UTF_8 if is_unread_utf8(data, release) else release.encoding
    return [(encoding.show(piece), ink) for piece, ink in _pieces(data, faults)]


def hexed(data: bytes, faults: Iterable[range] = ()) -> Row:
    pieces = _pieces(data, faults)
    return [span for piece, ink in pieces for span in ((piece.hex(" "), ink or "muted"), (" ", ""))]


def _shown(character: Character, data: bytes, font: Font, release: Release) -> str | None:
    if character.code not in font.glyphs:
        return None
    stored = data[character.offset : character.end]
    text = release.encoding.show(stored)
    return text if len(text) == 1 else escaped(stored)


def line_text(
    block: Block, line: Line, release: Release, colours: CodeColours, lit: Run | None = None
) -> Row:
    """Return a line as the player gets it. A last space is shown, as it counts in the width."""
    text: Row = []
    for run in line.runs:
        ink = ink_of(run.code, block.state.colour, colours)
        ink = Paint(ink.foreground, LIT, coded=True) if run is lit else ink
        for character in run.characters:
            shown = _shown(character, block.layout.data, block.layout.font, release)
            if shown == " " and character == line.runs[-1].characters[-1]:
                text.append(_LAST_SPACE)
            else:
                extend(text, shown or UNDRAWN, ink if shown else "mark")
    return text


def _without_last_space(text: Row) -> Row:
    return text[:-1] if text[-1:] == [_LAST_SPACE] else text


def line_table(
    lines: Sequence[tuple[Row, Row, Line]], box_width: int, width: int, *, reasons: bool
) -> list[list[Row]]:
    """Return the rows of each (gutter, text, line).

    The meter gives way first, then the unit of the widths, and only then does the text wrap.
    """
    gutter = max((width_of(each) for each, _, _ in lines), default=0)
    longest = max((width_of(text) for _, text, _ in lines), default=0)
    reason = max((len(line.reason.value) for _, _, line in lines if reasons), default=0)
    room = max(4, width - gutter - len(" 0000 px"))
    digits, unit = 4, " px"
    if any(room < width_of(_without_last_space(text)) <= room + 4 for _, text, _ in lines):
        digits, unit = len(str(max(line.width for _, _, line in lines))), ""
        room = max(4, width - gutter - 1 - digits)
    column = min(longest, room)
    has_meter = room - column >= reason + 14
    table = []
    for label, text, line in lines:
        # The last space may hang in the gap before the width, so it never gets a row to itself.
        words = _without_last_space(text)
        rows = [[*fit([], gutter), *piece] for piece in wrap(words, column)]
        rows[0][0:1] = fit(label, gutter)
        last = fit([*rows[-1], *text[len(words) :]], gutter + column + 1)
        rows[-1] = [*last, (f"{line.width:{digits}}{unit}", "")]
        if has_meter:
            rows[-1] += [("  ", ""), *meter(line.width, box_width)]
        is_fault = line.reason not in (Break.NONE, *_IN_SHORT)
        if is_fault or (reasons and line.reason.value):
            why = line.reason.value, "warning" if is_fault else "muted"
            spare = width - gutter - column - len(" 0000 px  ")
            if reason > spare and (short := _IN_SHORT.get(line.reason)):
                why = next((each for each in short if len(each) <= spare), short[0]), why[1]
            if width_of(rows[-1]) + 2 + len(why[0]) <= width:
                rows[-1] += [("  ", ""), why]
            elif is_fault:
                rows.append([*fit([], gutter), muted("↳ "), why])
        table.append(rows)
    return table


def box_end(panel: Panel, width: int) -> Row:
    return [(f"╌╌ the box ends here, at {panel.box.height} px ".ljust(width, "╌"), "error")]


def first_line_over(panel: Panel) -> tuple[int, int] | None:
    """Return the block's number and the index of the first line that is cut off, if one is."""
    lines = ((block, index) for block in panel.blocks for index in range(len(block.layout.lines)))
    over = ((block.number, index) for block, index in lines if panel.is_past_the_box(block, index))
    return next(over, None)


def verdict(panel: Panel) -> Span:
    if panel.doubt:
        return f"? {with_keys(panel.verdict)}", "warning"
    # A menu's text is measured across, and any other down.
    words = panel.verdict.replace(" px", " px wide", 1) if panel.fit else f"height {panel.verdict}"
    if panel.wraps and not panel.overflow:
        return f"! {words}", "warning"
    return (f"✗ {words}", "error") if panel.overflow else (f"✓ {words}", "good")


def lone_text_rows(panel: Panel, release: Release, colours: CodeColours, width: int) -> list[Row]:
    return [each for rows in lone_text_table(panel, release, colours, width) for each in rows]


def lone_text_table(
    panel: Panel, release: Release, colours: CodeColours, width: int
) -> list[list[Row]]:
    """Return the rows of each numbered line of one text, with its width and why it broke."""
    block = panel.blocks[0]
    if not release.has_glyphs:
        return [wrap(coloured(block.layout.data, release, colours, block.state.colour), width)]
    lines = [
        (row(muted(f"{number:2}  ")), line_text(block, line, release, colours), line)
        for number, line in enumerate(block.layout.lines, 1)
    ]
    table = line_table(lines, panel.box.width, width, reasons=True)
    if not panel.fit and (over := first_line_over(panel)):
        table[over[1]].insert(0, box_end(panel, width))
    return table or [[row(muted("no lines"))]]


def finding_row(finding: Finding) -> Row:
    mark = mark_of(finding)
    return row(mark, (finding.rule, mark[1]), f"  {with_keys(finding.message)}")


def finding_rows(findings: Iterable[Finding], width: int) -> list[Row]:
    return [piece for finding in findings for piece in wrap(finding_row(finding), width, 2)]


def heading(address: str, width: int) -> Row:
    return rule(row(muted("about "), (readable(address), "accent")), width)


def findings_apart(findings: Iterable[Finding], width: int) -> list[Row]:
    """Return problems under their addresses, so that none is taken for the selected text's."""
    rows = []
    for address, found in groupby(findings, lambda finding: finding.address):
        rows += [heading(address, width), *finding_rows(found, width)]
    return rows
