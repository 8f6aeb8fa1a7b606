"""Rules for one text of Total Annihilation, in each font that may draw it."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import cached_property

from oni.errors import Remedy
from oni.ta.formats.briefing import END
from oni.ta.game import TextKind
from oni.ta.glyph_check import GlyphCheck, check_glyphs, without_borrowed_slots
from oni.ta.install import TaFile, TaSource
from oni.ta.tdf_mistakes import meant_value
from oni.ta.text_fonts import TextFonts, not_at_hand
from oni.ta.texts import TaText
from oni.verify.lint.rules import ERROR, WARNING, Fault, Rules, UnjudgedError

_MARK = re.compile(rb"%%|%[-+#]?[0-9]*(?:\.[0-9]+)?[hl]?([sdiucxXfg])")
_NUMBERS = bytes.maketrans(b"iuxXg", b"ddddf")
_LINE_BREAK = re.compile(rb"(?<=[A-Za-z.])%s|%s(?=[A-Za-z])")  # how the English passes a newline
_MOST_NAMED = 12


class Setting:
    def __init__(
        self,
        source: TaSource,
        text: TaText,
        fonts: TextFonts,
        *,
        is_utf8: bool,
        is_misplaced: bool,
        blamed: Collection[TaFile] | None = None,
    ) -> None:
        self.source, self.text, self.fonts = source, text, fonts
        self.is_utf8, self.is_misplaced = is_utf8, is_misplaced
        self.blamed = blamed  # the only fonts whose faults are wanted, if the text is a lent one
        # What a forgotten `;` adds to a text has a rule of its own.
        self.words = meant_value(text.data) if text.section else text.data

    @cached_property
    def verdicts(self) -> dict[TaFile, GlyphCheck]:
        text = self.text
        drawn = text.drawn.replace(bytes([END]), b"") if text.colours else text.drawn
        drawn = drawn[: len(self.words)].translate(None, b"\t\r\n")
        if self.is_utf8:  # every high byte is wrong, for one cause
            drawn = drawn.translate(None, bytes(range(0x80, 0x100)))
        copies = (each.copy for each in self.fonts.all if each.copy)
        return {copy: check_glyphs(copy.font, drawn, text.page) for copy in copies}

    @property
    def wanted(self) -> dict[TaFile, GlyphCheck]:
        return {k: v for k, v in self.verdicts.items() if self.blamed is None or k in self.blamed}

    def failing(self, copy: TaFile | None) -> set[int]:
        """The codes that a font surely does not draw as meant."""
        if copy is None:
            return set()
        verdict = self.verdicts[copy]
        wrong = (code for code, drawn in verdict.wrong.items() if drawn.is_sure)
        return {*verdict.missing, *verdict.boxes, *wrong}

    def glyph_faults(
        self, codes_of: Callable[[GlyphCheck], Collection[int]], fault: str | None = None
    ) -> Iterator[Fault]:
        """One for each font, and an error only if no font that may be the text's would do."""
        for copy, verdict in self.wanted.items():
            if not (codes := list(codes_of(verdict))):
                continue
            failing = [self.failing(each.copy) for each in self.fonts.surely]
            is_own = any(each.copy is copy for each in self.fonts.surely)
            is_lost = is_own and bool(set(codes).intersection(*failing))
            named = map(verdict.named if fault else verdict.mistaken, codes[:_MOST_NAMED])
            what = (fault or "") + ", ".join(named) + " and more" * (len(codes) > _MOST_NAMED)
            guess = "" if is_own and len(failing) == 1 else ", which may draw this"
            mend = "reword the text, or draw the glyph"
            if own := self._language_copy_beside(copy):
                unsettled = f"whether the game takes {own.address} instead is unsettled"
                mend = f"{unsettled}, so draw the glyph in both"
            elif verdict.page.codec != "cp1252" and not self.source.choice.code_page:
                mend += f"; if it is not in {verdict.page.title}, {Remedy.NAME_CODE_PAGE}"
            message = f"in {copy.address}{guess}, {what}; {mend}"
            yield Fault(message, self.span_of(codes[0]), severity=ERROR if is_lost else WARNING)
        absent = [each.name for each in self.fonts.all if each.copy is None]
        if absent and self.blamed is None:
            raise UnjudgedError(not_at_hand(self.source, absent))

    def _language_copy_beside(self, copy: TaFile) -> TaFile | None:
        others = (each.copy for each in self.fonts.surely if each.path == copy.game_path.plain)
        return next((x for x in others if x and x is not copy and x.game_path.language), None)

    def span_of(self, code: int) -> range:
        return range(at := self.text.data.index(code), at + 1)


GLYPH_RULES = Rules[Setting]()


@GLYPH_RULES.rule("missing-glyph", ERROR)
def missing_glyph(setting: Setting) -> Iterator[Fault]:
    return setting.glyph_faults(lambda verdict: verdict.missing, "there is no glyph for ")


@GLYPH_RULES.rule("placeholder-glyph", ERROR)
def placeholder_glyph(setting: Setting) -> Iterator[Fault]:
    return setting.glyph_faults(lambda verdict: verdict.boxes, "a box is drawn for ")


@GLYPH_RULES.rule("wrong-glyph", ERROR)
def wrong_glyph(setting: Setting) -> Iterator[Fault]:
    def unmeant(verdict: GlyphCheck) -> list[int]:
        rest = without_borrowed_slots(verdict.line.data, verdict.page)
        return [code for code in verdict.wrong if code in rest]

    return setting.glyph_faults(unmeant)


RULES = Rules(GLYPH_RULES)


@RULES.rule("text-ends-early", ERROR)
def text_ends_early(setting: Setting) -> Iterator[Fault]:
    text, place = setting.text, setting.text.place
    if END in setting.words and place in (TextKind.BRIEFING, TextKind.TRANSLATIONS):
        is_sure = place is TextKind.BRIEFING
        what = "the whole briefing" if is_sure else "the text, if it is shown in a message box"
        message = f"'{text.page.show(bytes([END]))}' (0xFF) ends {what}; use another letter or slot"
        yield Fault(message, setting.span_of(END), severity=ERROR if is_sure else WARNING)
    if b"\n" in setting.words and text.data != text.key:
        message = "the value goes on in the next line, where a .fnt ends the text; join the lines"
        severity = ERROR if place is TextKind.UNIT else WARNING
        yield Fault(message, setting.span_of(ord("\n")), severity=severity)


@RULES.rule("too-long", ERROR)
def too_long(setting: Setting) -> Iterator[Fault]:
    text, size = setting.text, len(setting.words)
    if text.capacity and size > (room := text.capacity - 1):
        kept = f"the game keeps {room}, so '{text.page.show(setting.words[room:][:40])}' is lost"
        message = f"it has {size} bytes and {kept}; shorten it"
        yield Fault(message, range(room, size), amount=size - room)


@RULES.rule("format-marks", ERROR)
def format_marks(setting: Setting) -> Iterator[Fault]:
    """A mark that is dropped from the end may have stood for a line break, and one in a text
    whose English has none may never be filled in. The rest shows rubbish, or loses a value.
    """
    text, english = setting.text, setting.text.key or b""
    if text.place is not TextKind.TRANSLATIONS:
        return
    own, wanted = _kinds(setting.words), _kinds(english)
    if own != wanted and not setting.is_misplaced:
        dropped = [mark for mark in _MARK.finditer(english) if mark[1]][len(own) :]
        are_breaks = all(_LINE_BREAK.match(english, mark.start()) for mark in dropped)
        is_spared = not wanted or (wanted.startswith(own) and are_breaks)
        marks = f"it has {_listed(setting.words)} where the English has {_listed(english)}"
        message = f"{marks}; use the same marks in the same order"
        yield Fault(message, severity=WARNING if is_spared else ERROR)


def _kinds(data: bytes) -> bytes:
    return b"".join(_MARK.findall(data)).translate(_NUMBERS)


def _listed(data: bytes) -> str:
    marks = [found[0].decode() for found in _MARK.finditer(data) if found[1]]
    return " ".join(marks[:_MOST_NAMED]) or "no mark"
