"""Rules for how a text or a page fits its box."""

from collections.abc import Iterator
from itertools import zip_longest

from oni.base.spelling import counted
from oni.container.template import Trait
from oni.templates.pages import Console, Document, ManyPages
from oni.templates.places import Place
from oni.typeset.boxes import LINE_PLACES, Control
from oni.typeset.layout import CODE, MAX_RUNS, Break, code_letters
from oni.typeset.panels import ENTRY_BYTES, ENTRY_MARGIN, Panel, set_page
from oni.verify.lint.context import CannotCheckError, Context, OniContext
from oni.verify.lint.findings import ERROR, WARNING, Finding
from oni.verify.lint.registry import Rule, Topic, check
from oni.verify.lint.subjects import BoxedText

OVERFLOW = Rule(
    "overflow",
    ERROR,
    Topic.FIT,
    summary="A part of a page, a message or a subtitle that is taller than its box",
    why="A page is cut off, and a message is not drawn at all. It is a warning for a subtitle,"
    " since one that plays in a cutscene is still drawn.",
)
TOO_MANY_RUNS = Rule(
    "too-many-runs",
    WARNING,
    Topic.FIT,
    summary=f"A text at or past the limit of {MAX_RUNS} runs",
    why="Each line and each change of colour starts a run, and the text after the last is lost."
    " The exact limit is unsettled.",
)
WORD_CUT = Rule(
    "word-cut",
    WARNING,
    Topic.FIT,
    summary="A word that is wider than the box",
    why="The game cuts it wherever the line is full.",
)
BAD_CUT = Rule(
    "bad-cut",
    WARNING,
    Topic.FIT,
    summary=f"A subtitle or message that is cut, after each {ENTRY_BYTES} bytes, in a pair, a"
    " colour code or the words that a code colours",
    why="The game lays each piece out by itself, so the character or the colour is lost.",
)

_SHORTER_WORD = "add a space, or use a shorter word"
_CUT_WORD = Break.MID_WORD, Break.TOO_WIDE


@check(TOO_MANY_RUNS)
def runs_are_within_the_limit(text: BoxedText, context: Context) -> Iterator[Finding]:
    for panel in text.panels if text.is_visible else ():
        layout, start = panel.blocks[0].layout, panel.blocks[0].start
        if len(runs := layout.runs) < MAX_RUNS:
            continue
        is_alone = panel.box.place in (*LINE_PLACES, Place.HUD, *Control)
        advice = (
            f"use fewer colours, or {'shorten it' if is_alone else 'split it into two strings'}"
        )
        in_po = "" if is_alone else r"use fewer colours, or start a new string with \n"
        end = start + len(layout.data)
        if layout.lost_from is None:
            at = start + runs[-1].offset
            problem = f"takes exactly {MAX_RUNS} runs, and the game may stop at {MAX_RUNS - 1}"
        else:
            at = start + layout.lost_from
            lost = f"{end - at} bytes are lost, from '{text.show(at, min(end, at + 20))}'"
            problem = f"layout stops after {MAX_RUNS} runs, so {lost}"
        yield context.finding(problem, advice, in_po=in_po, span=range(at, end))


@check(WORD_CUT)
def words_fit_a_line(text: BoxedText, context: Context) -> Iterator[Finding]:
    for panel in text.panels if text.is_visible else ():
        lines, start = panel.blocks[0].layout.lines, panel.blocks[0].start
        for index, line in enumerate(lines):
            # A word that takes several lines is reported at its first.
            if line.reason in _CUT_WORD and not (index and lines[index - 1].reason in _CUT_WORD):
                run = line.runs[-1]
                span = range(start + run.offset, start + run.offset + run.length)
                word = text.show(span.start, min(span.stop, span.start + 20))
                too_wide = f"the word from '{word}' is wider than the {panel.box.width} px box"
                problem = f"{too_wide} and is cut after line {index + 1}"
                advice = _advice_for_cut(line.reason, text)
                yield context.finding(problem, advice, in_po=_SHORTER_WORD, span=span)


def _advice_for_cut(reason: Break, text: BoxedText) -> str:
    if reason is Break.TOO_WIDE:
        return "use a smaller font or a wider box"
    if b" " not in text.box.state.resolve()[0].breaking:
        return "make the space a breaking character in the family's TSFL"
    return "add a space"


@check(OVERFLOW)
def subtitle_or_message_fits(text: BoxedText, context: Context) -> Iterator[Finding]:
    if not text.is_visible or text.box.place not in (Place.SUBTITLE, Place.MESSAGE):
        return
    panels, box = text.panels, text.box
    if not (first := panels[0]).overflow:
        return
    lines = [line for panel in panels for line in panel.blocks[0].layout.lines]
    fitting = _fitting_lines(panels)
    drawn_from = next((x.blocks[0].start for x in panels if not x.overflow), len(text.data))
    taken, lost, span = f"{len(lines)} lines take", "it is not drawn at all", range(drawn_from)
    if panels[1:]:
        taken = f"{len(lines)} lines, cut into {len(panels)} entries that share the box, take"
        lost = (
            f"the first {drawn_from} bytes are not drawn" if drawn_from < len(text.data) else lost
        )
    elif lines[fitting:]:
        span = range(lines[fitting].runs[0].offset, drawn_from)
    advice = f"cut it to {counted(fitting, 'line')}"
    if not fitting:
        advice = f"not one line of {text.font.name} fits, so give that font a lower line height"
    # The data does not say which subtitles play in a cutscene, where they are still drawn.
    severity, when = (ERROR, "") if box.place is Place.MESSAGE else (WARNING, " outside cutscenes")
    excess = f"{first.height} px in a box of {box.height}, {first.overflow} px over"
    yield context.finding(
        f"{taken} {excess}, so {lost}{when}", advice, span=span, severity=severity
    )


def _fitting_lines(panels: list[Panel]) -> int:
    """Return how many lines would fit if the text ended after them."""
    room, fitting = panels[0].box.height, 0
    for layout in (panel.blocks[0].layout for panel in panels):
        room -= ENTRY_MARGIN
        fitting += min(len(layout.lines), max(0, room) // max(1, layout.font.line_height))
        room -= layout.height
    return fitting


@check(BAD_CUT)
def entries_are_cut_harmlessly(text: BoxedText, context: Context) -> Iterator[Finding]:
    cuts = range(ENTRY_BYTES, len(text.data), ENTRY_BYTES)
    if not cuts or text.single_line or text.box.place not in LINE_PLACES or text.is_misread_utf8:
        return
    characters = text.release.characters(text.data)
    harmed = {each.offset + 1: "a two-byte character" for each in characters if each.length == 2}
    codes = list(CODE.finditer(code_letters(characters)))
    for code, following in zip_longest(codes, codes[1:]):
        if code["letters"]:  # the next entry starts afresh, in the base colour
            end = characters[following.start()].offset if following else len(text.data)
            harmed |= dict.fromkeys(range(characters[code.start()].end, end), "a colour code")
    if at := next((cut for cut in cuts if cut in harmed), None):
        problem = f"the game starts a new entry at byte {at}, in the middle of {harmed[at]}"
        advice = f"shorten the text to {ENTRY_BYTES} bytes or fewer"
        yield context.finding(problem, advice, span=range(at - 1, at + 1))


@check(OVERFLOW)
def pages_fit(document: Document, context: OniContext) -> Iterator[Finding]:
    if Trait.PART in document.TRAITS:
        return  # only its owner says which box a page is drawn in
    doubt = None
    in_po = "shorten it" + r", or start a new page with \f" * isinstance(document, Console)
    advice = "shorten it, or use a smaller font"
    if isinstance(document, ManyPages):
        advice = "shorten it, use a smaller font or move text to another page"
    for number, page in enumerate(document.page_list(), 1):
        for panel in (
            set_page(page, document.TAG, context.source.stage, context.release) if page else ()
        ):
            doubt = doubt or panel.doubt
            if panel.overflow:
                size = f"{panel.height} px in a box of {panel.box.height}"
                yield context.finding(
                    f"{size}: {panel.overflow} px are cut off",
                    advice,
                    in_po=in_po,
                    at=context.locate(document.origin, f"{number}/{panel.name}"),
                    amount=panel.overflow,
                )
    if doubt:
        raise CannotCheckError(doubt)
