"""Rules for one text, in the font, box and release in which the game would draw it."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain, zip_longest
from unicodedata import category

from oni.encoding.detection import (
    accents_advice,
    is_unread_utf8,
    is_utf8,
    saving_advice,
    stray_utf8,
)
from oni.encoding.releases import ASCII_FORMS, WINDOWS_1251, Character, Release, escaped
from oni.errors import OniError, Remedy
from oni.fonts.model import Font, code_label
from oni.fonts.recognition import Lack, Lettering, other_font_advice
from oni.typeset.boxes import LINE_PLACES, Box, Control, Place
from oni.typeset.layout import CODE, CODE_LETTERS, MAX_RUNS, Break, code_letters, stretches
from oni.typeset.panels import ENTRY_BYTES, ENTRY_MARGIN, Panel, set_alone
from oni.verify.lint.rules import ERROR, WARNING, Fault, Rules, UnjudgedError

_REPLACEMENT_CHARACTER = b"\xef\xbf\xbd"
_PREVIEWED_IN_ANY_FONT = Place.UNKNOWN, Control.POPUP, Control.LEVEL_NAME
_HIGH = "with high bytes"
_CHINESE_PAIRS = re.compile(rb"(?:[\xa1-\xfe]{2}|\xa1\xa0)*")  # retail has A1 A0, a blank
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
        self.is_visible = bool(stretches(data, release))  # it has more than colour codes
        self._box = box
        self._single_line = single_line

    @property
    def kind(self) -> str:
        return "ASCII" if self.data.isascii() else _HIGH

    @cached_property
    def box(self) -> Box:
        return self._box()

    @cached_property
    def drawn(self) -> list[Character]:
        found = stretches(self.data, self.release)
        return list(chain.from_iterable(stretch.characters for stretch in found))

    @cached_property
    def font(self) -> Font:
        if doubt := self.release.doubt or (
            self.box.place in _PREVIEWED_IN_ANY_FONT and self.box.doubt
        ):
            raise UnjudgedError(doubt)
        return self.box.state.resolve()[1]

    @cached_property
    def entries(self) -> list[tuple[int, Panel]]:
        """Each piece that is laid out alone, with the offset at which it starts."""
        panels = set_alone(self.data, self.box, self.release, single_line=self._single_line)
        if panels[0].doubt and not (self.box.mount and self.box.mount.may_grow):
            raise UnjudgedError(panels[0].doubt)
        return [(panel.blocks[0].start, panel) for panel in panels]

    @property
    def cuts(self) -> range:
        """The offsets at which the game starts another entry."""
        cuts = range(ENTRY_BYTES, len(self.data), ENTRY_BYTES)
        return (
            cuts if cuts and not self._single_line and self.box.place in LINE_PLACES else range(0)
        )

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
        """Whether it is UTF-8 that the game misreads, which is then its one fault of encoding."""
        if self.release.reads_utf8:
            return stray_utf8(self.data, self.release) is not None
        if self.release.name == "us":  # a font can be made whose pairs are UTF-8
            return is_utf8(self.data) and bool(self.undrawn_pairs)
        return is_unread_utf8(self.data, self.release)

    @cached_property
    def first_utf8(self) -> tuple[int, str] | None:
        """The offset and the character."""
        if self.is_utf8 and not self.release.reads_utf8:
            first = next(each for each in self.data.decode() if not each.isascii())
            return self.data.index(first.encode()), first
        stray = None if self.data.isascii() else stray_utf8(self.data, self.release)
        return (stray.start(), stray[0].decode()[0]) if stray else None

    def letter(self, drawn: Character) -> str | None:
        """The one character that the release's encoding stores so."""
        meant = self.release.encoding.decode(self.data[drawn.offset : drawn.end])
        return meant if len(meant) == 1 and (drawn.length == 2 or drawn.code <= 0xFF) else None

    @property
    def font_name(self) -> str:
        return f"{self.box.state.family_name} {self.font.name}"

    def show(self, start: int, end: int) -> str:
        return self.release.encoding.show(self.data[start:end])


RULES = Rules[Setting]()


@RULES.rule("utf8-text", ERROR, _HIGH)
def utf8_text(text: Setting) -> Iterator[Fault]:
    is_us = text.release.name == "us"
    own = "ASCII" if is_us else text.release.encoding.title
    if (at := text.data.find(_REPLACEMENT_CHARACTER)) >= 0:
        cause = "which OniSplit's XML round trip leaves where an accent was"
        mend = f"retype the letter from the original, in {own}"
        yield Fault(f"EF BF BD at byte {at}, {cause}; {mend}", range(at, at + 3))
    elif text.first_utf8:
        at, first = text.first_utf8
        stored = first.encode()
        what = f"'{first}' ({stored.hex(' ').upper()})" if first.isprintable() else escaped(stored)
        problem = "which this release does not read"
        if is_us:
            problem, mend = "which the font has no pair for", accents_advice(first)
        elif text.release.reads_utf8:
            problem = f"but of {len(stored)} bytes, and the game reads pairs"
            plain = ASCII_FORMS.get(first)
            mend = f"write {plain} instead, or {Remedy.ENCODE}" if plain else "replace it"
        elif text.is_utf8:
            mend = saving_advice(text.data.decode(), text.release)
        elif text.release.encoding.lacking(first):
            mend = f"replace it, as {own} lacks it"
        else:  # converting the whole text would spoil the rest
            mend = f"retype it in {own}"
        message = f"{what} at byte {at} is UTF-8, {problem}; {mend}"
        yield Fault(message, range(at, at + len(stored)))


@RULES.rule("bad-pair", ERROR)
def bad_pair(text: Setting) -> Iterator[Fault]:
    if not text.release.has_only_pairs or text.is_utf8 or _REPLACEMENT_CHARACTER in text.data:
        return
    sound = _CHINESE_PAIRS.match(text.data)
    at = sound.end() if sound else 0
    if not (pair := text.data[at : at + 2]):
        return
    if pair[0] < 0x80:
        pair = pair[:1]
        what, mend = f"'{text.show(at, at + 1)}' at byte {at} is ASCII", _full_width_advice(pair[0])
    elif len(pair) == 1:
        what, mend = f"{pair[0]:#04x} at byte {at} is half a pair", "delete it, or retype the end"
    else:
        what = f"{pair.hex(' ').upper()} at byte {at} is not GB 2312"
        mend = "retype it as a character that GB 2312 has"
    message = f"{what}, and this release reads only pairs of bytes from A1 to FE; {mend}"
    yield Fault(message, range(at, at + len(pair)))


def _full_width_advice(byte: int) -> str:
    if byte in b"[]":
        return "remove the colour codes, and write brackets as the full-width ［ ］"
    if not 0x20 <= byte < 0x7F:
        return "delete it"
    wide = "space (A1 A1)" if byte == 0x20 else f"'{chr(byte + 0xFEE0)}'"
    return f"write the full-width {wide}, and likewise for any other ASCII"


@RULES.rule("swallowed-character", ERROR, _HIGH)
def swallowed_character(text: Setting) -> Iterator[Fault]:
    if text.data.isascii() or text.is_utf8 or _REPLACEMENT_CHARACTER in text.data:
        return
    for pair in () if text.release.has_only_pairs else text.undrawn_pairs:
        if text.release.reads_utf8 and text.letter(pair):
            continue  # it lacks only its glyph
        lead, own = pair.code >> 8, text.show(pair.offset, pair.offset + 1)
        what, mend = f"'{own}' in {text.release.encoding.title}", accents_advice(own)
        mend += f"; if this is for Europe's release, {Remedy.NAME_RELEASE}"
        if text.release.reads_utf8:
            what, mend = "not UTF-8", "save this text as UTF-8"
        elif text.release.name != "us":
            mend = "delete it, or write a full-width character"
        elif lead in _WINDOWS_PUNCTUATION:
            name, plain = _WINDOWS_PUNCTUATION[lead]
            what, mend = f"Windows-1252's {name}; {what}", f"write {plain} instead"
        taken = f"the '{text.show(pair.offset + 1, pair.end)}' after it"
        taken = taken if pair.length == 2 else "the text's end, so the game reads on"
        message = f"{lead:#04x} ({what}) at byte {pair.offset} draws nothing and swallows {taken}"
        yield Fault(f"{message}; {mend}", range(pair.offset, pair.end))


@RULES.rule("missing-glyph", ERROR)
def missing_glyph(text: Setting) -> Iterator[Fault]:
    if not text.is_visible or (text.kind is _HIGH and text.is_utf8):
        return
    glyphs, reads_utf8 = text.font.glyphs, text.release.reads_utf8
    if text.data.isascii() and not text.release.has_only_pairs and glyphs.keys() >= set(text.data):
        return  # as most texts do
    lacking = {c.code: c for c in reversed(text.drawn) if c.code not in glyphs}
    ordered = sorted(lacking.values(), key=lambda character: character.offset)
    # Pairs are one finding, as a whole alphabet may be lacking. Any other pair is swallowed.
    pairs = [each for each in ordered if each.code > 0xFF and reads_utf8 and text.letter(each)]
    for first, *others in filter(None, [*([x] for x in ordered if x.code <= 0xFF), pairs]):
        shown = text.show(first.offset, first.end)
        what = f"'{shown}' ({code_label(first.code)}, byte {first.offset})"
        what += f" or {' '.join(text.show(x.offset, x.end) for x in others)}" if others else ""
        is_control = category(text.letter(first) or "\0") in ("Cc", "Cs")
        mend = "replace it" if is_control else f"replace it, or {Remedy.ADD_GLYPHS}"
        mend = "the game knows no line break, so write a space" if first.code == 0x0A else mend
        message = f"{text.font_name} has no glyph for {what}, so it takes no room; {mend}"
        yield Fault(message, range(first.offset, first.end))


@RULES.rule("wrong-glyph", ERROR, _HIGH)
def wrong_glyph(text: Setting) -> Iterator[Fault]:
    release, encoding = text.release, text.release.encoding
    if text.data.isascii() or text.is_utf8 or not (release.is_one_byte or release.reads_utf8):
        return
    for each in text.drawn:
        if each.code < 0x80 or not (letter := text.letter(each)):
            continue
        lettering = Lettering.of(text.font)
        if (lack := lettering.lack_at(each.code, letter, encoding)) in (Lack.BOX, Lack.WRONG):
            what = f"'{text.show(each.offset, each.end)}' (byte {each.offset})"
            kind = "Cyrillic" if lettering.made_for is WINDOWS_1251 else "Latin"
            problem = f"is a {kind} font with another character in the slot of {what}"
            problem = f"has only a placeholder box for {what}" if lack is Lack.BOX else problem
            message = f"{text.font_name} {problem}, so it comes out wrong"
            yield Fault(f"{message}; {other_font_advice(release)}", range(each.offset, each.end))
            return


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
    for start, panel in text.entries if text.is_visible else ():
        is_alone = panel.box.place in (*LINE_PLACES, Place.HUD, *Control)
        mend = f"use fewer colours, or {'shorten it' if is_alone else 'split it into two strings'}"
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
    for start, panel in text.entries if text.is_visible else ():
        lines = panel.blocks[0].layout.lines
        for number, line in enumerate(lines):
            if line.reason in cuts and not (number and lines[number - 1].reason in cuts):
                run = line.runs[-1]
                span = range(start + run.offset, start + run.offset + run.length)
                word = text.show(span.start, min(span.stop, span.start + 20))
                message = f"the word from '{word}' is wider than the {panel.box.width} px box"
                mend = "add a space"
                if line.reason is Break.TOO_WIDE:
                    mend = "use a smaller font or a wider box"
                elif b" " not in text.box.state.resolve()[0].breaking:
                    mend = "make the space a breaking character in the family's TSFL"
                yield Fault(f"{message} and is cut after line {number + 1}; {mend}", span)


@RULES.rule("overflow", ERROR)
def line_overflow(text: Setting) -> Iterator[Fault]:
    if not text.is_visible or text.box.place not in (Place.SUBTITLE, Place.MESSAGE):
        return
    panels = [panel for _, panel in text.entries]
    first, box = panels[0], text.box
    if not first.overflow:
        return
    lines = [(start, line) for start, p in text.entries for line in p.blocks[0].layout.lines]
    fitting = _fitting_lines(panels)
    kept = next((start for start, panel in text.entries if not panel.overflow), len(text.data))
    taken, lost, span = f"{len(lines)} lines take", "it is not drawn at all", range(kept)
    if panels[1:]:
        taken = f"{len(lines)} lines, cut into {len(panels)} entries that share the box, take"
        lost = f"the first {kept} bytes are not drawn" if kept < len(text.data) else lost
    elif lines[fitting:]:
        span = range(lines[fitting][1].runs[0].offset, kept)
    mend = f"cut it to {fitting} line{'s' * (fitting > 1)}"
    if not fitting:
        mend = f"not one line of {text.font.name} fits, so give that font a lower line height"
    # The data does not say which subtitles play in a cutscene, where they are still drawn.
    sure = box.place is Place.MESSAGE
    yield Fault(
        f"{taken} {first.height} px in a box of {box.height}, {first.overflow} px over,"
        f" so {lost}{'' if sure else ' outside cutscenes'}; {mend}",
        span,
        severity=ERROR if sure else WARNING,
    )


def _fitting_lines(panels: list[Panel]) -> int:
    """How many lines would fit if the text ended after them."""
    room, fitting = panels[0].box.height, 0
    for layout in (panel.blocks[0].layout for panel in panels):
        room -= ENTRY_MARGIN
        fitting += min(len(layout.lines), max(0, room) // max(1, layout.font.line_height))
        room -= layout.height
    return fitting


@RULES.rule("bad-cut", WARNING)
def bad_cut(text: Setting) -> Iterator[Fault]:
    if not text.cuts or text.is_utf8:
        return
    characters = text.release.characters(text.data)
    split = {each.offset + 1: "a two-byte character" for each in characters if each.length == 2}
    codes = list(CODE.finditer(code_letters(text.data, characters)))
    for code, following in zip_longest(codes, codes[1:]):
        if code["letters"]:  # the next entry starts afresh, in the base colour
            end = characters[following.start()].offset if following else len(text.data)
            inside = range(characters[code.start()].end, end)
            split |= dict.fromkeys(inside, "a colour code")
    if at := next((cut for cut in text.cuts if cut in split), None):
        message = f"the game starts a new entry at byte {at}, in the middle of {split[at]}"
        mend = f"shorten the text to {ENTRY_BYTES} bytes or fewer"
        yield Fault(f"{message}; {mend}", range(at - 1, at + 1))
