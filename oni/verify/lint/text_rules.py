"""Rules for one text, in the font, box and release in which the game would draw it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property

from oni.errors import OniError
from oni.font import Font, code_label
from oni.release import Character, Release, escaped
from oni.texts.wrong_encoding import is_likely_utf8, is_utf8, stray_utf8, windows_accent
from oni.typeset.boxes import Box, Place
from oni.typeset.layout import CODE, CODE_LETTERS, MAX_RUNS, Break, code_letters, stretches
from oni.typeset.panels import Panel, set_alone
from oni.verify.lint.rules import ERROR, WARNING, Fault, Rules, UnjudgedError

_REPLACEMENT_CHARACTER = b"\xef\xbf\xbd"
_WINDOWS_PUNCTUATION = {
    0x85: ("ellipsis", "..."),
    0x91: ("left curly quote", "'"),
    0x92: ("right curly quote", "'"),
    0x93: ("left curly double quote", '"'),
    0x94: ("right curly double quote", '"'),
    0x95: ("bullet", "*"),
    0x96: ("en dash", "-"),
    0x97: ("em dash", "--"),
}


class Setting:
    """A text and its box. What needs a font raises if there is none, so its rule is skipped."""

    def __init__(
        self,
        data: bytes,
        box: Callable[[], Box],
        release: Release,
        *,
        single_line: bool = False,
    ) -> None:
        self.data = data
        self.release = release
        self._box = box
        self._single_line = single_line

    @cached_property
    def box(self) -> Box:
        return self._box()

    @cached_property
    def drawn(self) -> list[Character]:
        return [
            each for stretch in stretches(self.data, self.release) for each in stretch.characters
        ]

    @cached_property
    def font(self) -> Font:
        if doubt := self.release.doubt or (self.box.place is Place.UNKNOWN and self.box.doubt):
            raise UnjudgedError(doubt)
        return self.box.state.resolve()[1]

    @cached_property
    def entries(self) -> list[tuple[int, Panel]]:
        """Each piece that is laid out alone, with the offset at which it starts."""
        panels = set_alone(self.data, self.box, self.release, single_line=self._single_line)
        if panels[0].doubt:
            raise UnjudgedError(panels[0].doubt)
        return [(panel.blocks[0].start, panel) for panel in panels]

    @cached_property
    def undrawn_pairs(self) -> list[Character]:
        """Two-byte characters that no known font draws."""
        pairs = [each for each in self.drawn if each.code > 0xFF]
        if not self.release.has_glyphs:
            return [each for each in pairs if each.length == 1]
        if pairs:
            with suppress(OniError):
                glyphs = self.box.state.resolve()[1].glyphs
                return [each for each in pairs if each.code not in glyphs]
        return pairs

    @cached_property
    def is_utf8(self) -> bool:
        if self.release.name == "us":  # a font can be made whose pairs are UTF-8
            return is_utf8(self.data) and bool(self.undrawn_pairs)
        return is_likely_utf8(self.data)

    @cached_property
    def first_utf8(self) -> tuple[int, str] | None:
        """The offset and the character."""
        if self.is_utf8:
            first = next(each for each in self.data.decode() if not each.isascii())
            return self.data.index(first.encode()), first
        stray = None if self.data.isascii() else stray_utf8(self.data, self.release)
        return (stray.start(), stray[0].decode()[0]) if stray else None

    def show(self, start: int, end: int) -> str:
        return self.release.encoding.show(self.data[start:end])


RULES = Rules[Setting]()


@RULES.rule("utf8-text", ERROR)
def utf8_text(text: Setting) -> Iterator[Fault]:
    encoding = text.release.encoding
    if (at := text.data.find(_REPLACEMENT_CHARACTER)) >= 0:
        cause = "which OniSplit's XML round trip leaves where an accent was"
        mend = f"retype the letter from the original, in {encoding.title}"
        yield Fault(f"EF BF BD at byte {at}, {cause}; {mend}", range(at, at + 3))
    elif text.first_utf8:
        at, first = text.first_utf8
        stored = first.encode()
        what = f"'{first}' ({stored.hex(' ').upper()})" if first.isprintable() else escaped(stored)
        mend = "use ASCII" if text.release.name == "us" else f"save it as {encoding.title}"
        message = f"{what} at byte {at} is UTF-8, which no release reads; {mend}"
        yield Fault(message, range(at, at + len(stored)))


@RULES.rule("windows-text", WARNING)
def windows_text(text: Setting) -> Iterator[Fault]:
    if (accent := windows_accent(text.data, text.release)) and not text.first_utf8:
        at, meant = accent.start(), accent[0].decode("cp1252")
        what = f"{accent[0][0]:#04x} at byte {at} is '{meant}' in Windows-1252"
        message = f"{what}, but '{text.show(at, at + 1)}' in the game's Mac Roman"
        yield Fault(f"{message}; save the text as Mac Roman", range(at, at + 1))


@RULES.rule("swallowed-character", ERROR)
def swallowed_character(text: Setting) -> Iterator[Fault]:
    if text.data.isascii() or text.is_utf8 or _REPLACEMENT_CHARACTER in text.data:
        return
    for pair in text.undrawn_pairs:
        lead, own = pair.code >> 8, text.show(pair.offset, pair.offset + 1)
        what, mend = f"'{own}' in {text.release.encoding.title}", "use ASCII"
        if text.release.name == "us" and lead in _WINDOWS_PUNCTUATION:
            name, plain = _WINDOWS_PUNCTUATION[lead]
            what, mend = f"Windows-1252's {name}; {what}", f"write {plain} instead"
        taken = f"the '{text.show(pair.offset + 1, pair.end)}' after it"
        taken = taken if pair.length == 2 else "the text's end, so the game reads on"
        message = f"{lead:#04x} ({what}) at byte {pair.offset} draws nothing and swallows {taken}"
        yield Fault(f"{message}; {mend}", range(pair.offset, pair.end))


@RULES.rule("missing-glyph", ERROR)
def missing_glyph(text: Setting) -> Iterator[Fault]:
    if text.is_utf8 or not text.drawn:
        return
    glyphs = text.font.glyphs
    lacking = {c.code: c for c in reversed(text.drawn) if c.code not in glyphs and c.code <= 0xFF}
    for code, offset, _ in sorted(lacking.values(), key=lambda character: character.offset):
        font = f"{text.box.state.family_name} {text.font.name}"
        what = f"'{text.show(offset, offset + 1)}' ({code_label(code)}, byte {offset})"
        message = (
            f"{font} has no glyph for {what}, so it takes no room; replace it or add the glyph"
        )
        yield Fault(message, range(offset, offset + 1))


@RULES.rule("bad-colour-code", WARNING)
def bad_colour_code(text: Setting) -> Iterator[Fault]:
    if b"[" not in text.data and b"]" not in text.data:
        return
    characters = text.release.characters(text.data)
    letters = code_letters(text.data, characters)
    opened: range | None = None
    for match in CODE.finditer(letters):
        span = range(characters[match.start()].offset, characters[match.end() - 1].end)
        at = f"at byte {span.start}"
        if match[0] == b"]":
            if opened is None:
                yield Fault(f"the ] {at} closes no code and is never drawn; use ( ) in text", span)
            opened = None
            continue
        opened, eaten = span, match["letters"].decode()
        following = letters[match.end() : match.end() + 2].decode("ascii", "replace")
        if len(eaten) > 1 or (eaten and not match["dot"]):
            message = f"the [ {at} eats '{eaten}' as a colour code"
            yield Fault(f"{message}; write [{eaten[0]}.text] for a colour, or ( ) in text", span)
        elif not eaten and following[1:] == "." and following[0].isalpha():
            message = f"'{following[0]}' {at} is no colour letter, so '{following}' is drawn"
            yield Fault(f"{message}; use one of {CODE_LETTERS}", range(span.start, span.stop + 2))
        elif not eaten:
            yield Fault(f"the [ {at} sets no colour and is never drawn; use ( ) in text", span)
    if opened is not None:
        yield Fault(f"the code at byte {opened.start} is left open; close it with ]", opened)


@RULES.rule("too-many-runs", WARNING)
def too_many_runs(text: Setting) -> Iterator[Fault]:
    mend = "use fewer colours or lines, or split the text"
    for start, panel in text.entries if text.drawn else ():
        layout = panel.blocks[0].layout
        end = start + len(layout.data)
        if layout.lost_from is not None:
            at = start + layout.lost_from
            lost = f"{end - at} bytes are lost, from '{text.show(at, min(end, at + 20))}'"
            yield Fault(f"layout stops after {MAX_RUNS} runs, so {lost}; {mend}", range(at, end))
        elif len(layout.runs) == MAX_RUNS:
            message = f"takes exactly {MAX_RUNS} runs, and the game may stop at {MAX_RUNS - 1}"
            yield Fault(f"{message}; {mend}", range(start + layout.runs[-1].offset, end))


@RULES.rule("word-cut", WARNING)
def word_cut(text: Setting) -> Iterator[Fault]:
    cuts = Break.MID_WORD, Break.TOO_WIDE
    for start, panel in text.entries if text.drawn else ():
        lines = panel.blocks[0].layout.lines
        for number, line in enumerate(lines):
            if line.reason in cuts and not (number and lines[number - 1].reason in cuts):
                run = line.runs[-1]
                span = range(start + run.offset, start + run.offset + run.length)
                word = text.show(span.start, min(span.stop, span.start + 20))
                message = f"the word from '{word}' is wider than the {panel.box.width} px box"
                yield Fault(f"{message} and is cut after line {number + 1}; add a space", span)


@RULES.rule("overflow", ERROR)
def line_overflow(text: Setting) -> Iterator[Fault]:
    if not text.drawn or text.box.place not in (Place.SUBTITLE, Place.MESSAGE):
        return
    for start, panel in text.entries:
        if panel.overflow:
            layout, box = panel.blocks[0].layout, panel.box
            fitting = max(0, (box.height - 2) // max(1, layout.font.line_height))
            first_over = layout.lines[fitting].runs[0].offset if layout.lines[fitting:] else 0
            # The data does not say which subtitles play in a cutscene, where they are still drawn.
            sure = box.place is Place.MESSAGE
            entry = f"from byte {start}, " if text.entries[1:] else ""
            yield Fault(
                f"{entry}{len(layout.lines)} lines take {panel.height} px in a box of {box.height},"
                f" {panel.overflow} px over, so it is not drawn at all"
                f"{'' if sure else ' outside cutscenes'}; cut it to {fitting} lines",
                range(start + first_over, start + len(layout.data)),
                severity=ERROR if sure else WARNING,
            )
