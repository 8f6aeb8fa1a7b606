"""Rules for one text of Total Annihilation, in each font that may draw it."""

import re
from collections.abc import Callable, Iterator

from oni.errors import Remedy
from oni.ta.file import TaFile
from oni.ta.formats.briefing import END
from oni.ta.game import TextKind
from oni.ta.glyph_check import NO_CODE_PAGE, GlyphCheck, without_borrowed_slots
from oni.ta.install import TaSource
from oni.ta.text_fonts import not_at_hand
from oni.verify.lint.context import CannotCheckError
from oni.verify.lint.findings import ERROR, WARNING, Finding
from oni.verify.lint.registry import Rule, Topic, check
from oni.verify.lint.rules.characters import MISSING_GLYPH, WRONG_GLYPH
from oni.verify.lint.rules.drafts import TOO_LONG
from oni.verify.lint.ta_subjects import (
    DoubtedLetters,
    OwnTextInFonts,
    TaContext,
    TextInFonts,
)

PLACEHOLDER_GLYPH = Rule(
    "placeholder-glyph",
    ERROR,
    Topic.TOTAL_ANNIHILATION,
    summary="A character that draws as the font's box",
    why="Its slot is filled, but only with a copy of the box for missing characters.",
)
TEXT_ENDS_EARLY = Rule(
    "text-ends-early",
    ERROR,
    Topic.TOTAL_ANNIHILATION,
    summary="Byte 0xFF in a briefing, or a line break in a unit's text",
    why="The game draws nothing after it. In the other texts, where that is less sure, it is a"
    " warning.",
)
FORMAT_MARKS = Rule(
    "format-marks",
    ERROR,
    Topic.TOTAL_ANNIHILATION,
    summary="Marks such as `%s`, `%d` or a language pack's `{name}` that differ from those of"
    " the English",
    why="The game fills them in by their order, so the player gets rubbish or loses a value. It is"
    " a warning if the English has none, or if the last ones may stand for line breaks.",
)

_MARK = re.compile(rb"%%|%[-+#]?[0-9]*(?:\.[0-9]+)?[hl]?([sdiucxXfg])")
_SAME_KIND_OF_VALUE = bytes.maketrans(b"iuxXg", b"ddddf")
# A `%s` that touches a word probably stands for a line break.
_LINE_BREAK = re.compile(rb"(?<=[A-Za-z.])%s|%s(?=[A-Za-z])")
_MOST_NAMED = 12


@check(MISSING_GLYPH)
def fonts_have_the_glyphs(subject: TextInFonts, context: TaContext) -> Iterator[Finding]:
    return _glyph_findings(subject, context, lambda each: each.missing, "there is no glyph for ")


@check(PLACEHOLDER_GLYPH)
def glyphs_are_no_boxes(subject: TextInFonts, context: TaContext) -> Iterator[Finding]:
    return _glyph_findings(subject, context, lambda each: each.boxes, "a box is drawn for ")


@check(WRONG_GLYPH)
def glyphs_are_the_letters(subject: TextInFonts, context: TaContext) -> Iterator[Finding]:
    def unintended(checked: GlyphCheck) -> list[int]:
        # A translator may have typed a wrong slot's character on purpose, to get its glyph.
        meant = without_borrowed_slots(checked.line.data, checked.page)
        return [code for code in checked.wrong if code in meant]

    return _glyph_findings(subject, context, unintended)


def _glyph_findings(
    subject: TextInFonts,
    context: TaContext,
    codes_of: Callable[[GlyphCheck], list[int]],
    lead_in: str = "",
) -> Iterator[Finding]:
    """Yield a finding for each font. It is an error only if every font known to draw it fails.

    The message lists the characters after `lead_in`, or without one says what each is drawn as.
    """
    known_fonts = [each.copy for each in subject.fonts.surely]
    for font, checked in subject.reported_checks.items():
        if not (codes := codes_of(checked)):
            continue
        failing = (_failing_codes(subject.checks[each]) if each else set() for each in known_fonts)
        is_lost = font in known_fonts and bool(set(codes).intersection(*failing))
        named = map(checked.named if lead_in else checked.mistaken, codes[:_MOST_NAMED])
        what = lead_in + ", ".join(named) + " and more" * (len(codes) > _MOST_NAMED)
        guess = "" if known_fonts == [font] or subject.text.font_paths else ", which may draw this"
        yield context.finding(
            f"in {font.address}{guess}, {what}",
            _glyph_advice(subject, font, context.source),
            span=subject.span_of(codes[0]),
            severity=ERROR if is_lost else WARNING,
        )
    absent = [each.name for each in subject.fonts.all if each.copy is None]
    if absent and subject.mod_fonts is None:
        raise CannotCheckError(not_at_hand(context.source, absent))


def _failing_codes(checked: GlyphCheck) -> set[int]:
    """Return the codes that a font surely does not draw as meant."""
    wrong = (code for code, drawn in checked.wrong.items() if drawn.is_sure)
    return {*checked.missing, *checked.boxes, *wrong}


def _glyph_advice(subject: TextInFonts, font: TaFile, source: TaSource) -> str:
    copies = (each.copy for each in subject.fonts.surely if each.path == font.game_path.plain)
    if own := next((x for x in copies if x and x is not font and x.game_path.language), None):
        return (
            f"whether the game takes {own.address} instead is unsettled, so draw the glyph in both"
        )
    advice, page = "reword the text, or draw the glyph", subject.text.page
    if page.codec != "cp1252" and not source.options.code_page:  # it was guessed from the language
        advice += f"; if it is not in {page.title}, {Remedy.NAME_CODE_PAGE}"
    return advice


@check(WRONG_GLYPH)
def letters_are_not_in_doubt(doubts: DoubtedLetters, context: TaContext) -> Iterator[Finding]:
    font, page, letters = doubts
    doubt = f"{NO_CODE_PAGE}, so in {font.address} these letters of {page.title} may be wrong"
    problem = f"{doubt}, here and later: {' '.join(sorted(letters))}"
    yield context.finding(problem, "look at its glyphs", severity=WARNING)


@check(TEXT_ENDS_EARLY)
def text_is_drawn_to_its_end(subject: OwnTextInFonts, context: TaContext) -> Iterator[Finding]:
    text, place = subject.text, subject.text.place
    if END in subject.words and place in (TextKind.BRIEFING, TextKind.TRANSLATIONS):
        is_sure = place is TextKind.BRIEFING
        what = "the whole briefing" if is_sure else "the text, if it is shown in a message box"
        yield context.finding(
            f"'{text.page.show(bytes([END]))}' (0xFF) ends {what}",
            "use another letter or slot",
            span=subject.span_of(END),
            severity=ERROR if is_sure else WARNING,
        )
    is_translated = text.data != text.key and not (text.copy.pack or text.mounting)
    if b"\n" in subject.words and is_translated:
        yield context.finding(
            "the value goes on in the next line, where a .fnt ends the text",
            "join the lines",
            span=subject.span_of(ord("\n")),
            severity=ERROR if place is TextKind.UNIT else WARNING,
        )


@check(TOO_LONG)
def text_fits_its_field(subject: OwnTextInFonts, context: TaContext) -> Iterator[Finding]:
    text, size = subject.text, len(subject.words)
    if text.capacity and size > (room := text.capacity - 1):
        lost = text.page.show(subject.words[room:][:40])
        problem = f"it has {size} bytes and the game keeps {room}, so '{lost}' is lost"
        if text.phrase:  # the English is cut before it is looked up
            kept = text.page.show(subject.words[:room][-40:])
            problem = f"it has {size} bytes and the game keeps {room}, so it ends as '{kept}'"
        yield context.finding(
            problem,
            "shorten it",
            span=range(room, size),
            amount=size - room,
            severity=WARNING if text.phrase else ERROR,
        )


@check(FORMAT_MARKS)
def marks_match_the_english(subject: OwnTextInFonts, context: TaContext) -> Iterator[Finding]:
    if (english := subject.text.english) is None or subject.is_misfiled:
        return
    if (own := _kinds_of_value(subject.words)) != (wanted := _kinds_of_value(english)):
        dropped = [mark for mark in _MARK.finditer(english) if mark[1]][len(own) :]
        are_breaks = all(_LINE_BREAK.match(english, mark.start()) for mark in dropped)
        may_be_harmless = not wanted or (wanted.startswith(own) and are_breaks)
        yield context.finding(
            f"it has {_listed(subject.words)} where the English has {_listed(english)}",
            "use the same marks in the same order",
            severity=WARNING if may_be_harmless else ERROR,
        )


def _kinds_of_value(data: bytes) -> bytes:
    """Return a letter for each mark, which says what kind of value the game fills in."""
    return b"".join(_MARK.findall(data)).translate(_SAME_KIND_OF_VALUE)


def _listed(data: bytes) -> str:
    marks = [found[0].decode() for found in _MARK.finditer(data) if found[1]]
    return " ".join(marks[:_MOST_NAMED]) + " and more" * (len(marks) > _MOST_NAMED) or "no mark"
