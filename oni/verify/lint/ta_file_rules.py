"""Rules for one file of Total Annihilation's texts, as the game reads it in one language."""

from bisect import bisect
from codecs import BOM_UTF8
from collections.abc import Iterator
from functools import cached_property

from oni.errors import Remedy
from oni.source.ta import Copy
from oni.ta.briefing import CODES
from oni.ta.game import LANGUAGE, TextKind
from oni.ta.line import WINDOWS_1252
from oni.texts.ta import TaText
from oni.texts.wrong_encoding import is_likely_utf8
from oni.verify.lint.rules import ERROR, WARNING, Fault, Rules, UnjudgedError
from oni.verify.lint.ta_slips import Slip, slips


class TextFile:
    def __init__(self, copy: Copy, texts: list[TaText], only: str | None) -> None:
        self.copy, self.texts = copy, texts
        self.only = only  # the language, if faults that spare it are to be left out
        self.is_briefing = copy.game_path.text_kind is TextKind.BRIEFING

    @cached_property
    def slips(self) -> list[Slip]:
        sections = [] if self.is_briefing else self.copy.tdf.sections
        return [slip for section in sections for slip in slips(section)]

    @cached_property
    def misplaced(self) -> set[TaText]:
        """Texts that are sound where they stand, but that a slip puts under another name."""
        joined = {id(slip.section): slip.line for slip in self.slips[::-1] if slip.joins_sections}
        return {
            text
            for text in self.texts
            if id(text.section) in joined and (text.line or 0) > joined[id(text.section)]
        }

    @cached_property
    def utf8(self) -> list[TaText]:
        return [text for text in self.texts if is_likely_utf8(text.data)]

    def concerns(self, slip: Slip) -> bool:
        """Whether it spoils a text of the language. In a unit, other keys are not texts."""
        if self.only is None or not slip.keys:
            return True
        own = self.only.encode()
        if self.copy.game_path.text_kind is TextKind.TRANSLATIONS:
            return own in slip.keys
        ends = b"name", b"description"
        return any(
            key.startswith(own) or key in ends or not key.endswith(ends) for key in slip.keys
        )


RULES = Rules[TextFile]()


@RULES.rule("swallowed-key", ERROR)
def swallowed_key(file: TextFile) -> Iterator[Fault]:
    at_line = {text.line: text.address for text in file.texts}
    for slip in filter(file.concerns, file.slips):
        name = WINDOWS_1252.show(slip.section.name.partition(b"\n")[0].strip()[:60])
        message = f"in [{name}], {slip.message}"
        yield Fault(message, address=at_line.get(slip.line), line=slip.line)
    for line in [] if file.is_briefing else file.copy.tdf.strays:
        unsettled = "this is in no section, and may swallow what follows"
        yield Fault(f"{unsettled}; remove it, or mend the braces", severity=WARNING, line=line)
    if file.only is None and file.copy.game_path.text_kind is TextKind.TRANSLATIONS:
        slipped = {slip.line for slip in file.slips}
        for field in (each for section in file.copy.tdf.sections for each in section.fields):
            if field.line not in slipped and not LANGUAGE.fullmatch(field.key.decode("latin-1")):
                key = f"the key '{WINDOWS_1252.show(field.key[:60])}' on line {field.line}"
                raise UnjudgedError(f"{key} is not taken for a language; use one word of ASCII")


@RULES.rule("utf8-text", ERROR)
def utf8_text(file: TextFile) -> Iterator[Fault]:
    if file.utf8:
        first, others = file.utf8[0], len(file.utf8) - 1
        letter = next(each for each in first.data.decode() if not each.isascii())
        what = "its byte order mark" if letter.encode() == BOM_UTF8 else f"'{letter}'"
        more = f", like {others:,} more in this language" * bool(others)
        drawn = f"the game reads {what} as '{first.page.show(letter.encode())}'"
        message = f"this is UTF-8{more}, and {drawn}; save the file in {first.page.title}"
        if first.page.lacking(first.data.decode().removeprefix("\ufeff")):
            message += f", or in one that has its letters and {Remedy.NAME_CODE_PAGE}"
        at = first.data.index(letter.encode())
        yield Fault(message, range(at, at + len(letter.encode())), first.address, line=first.line)
    if not file.is_briefing and file.copy.tdf.has_byte_order_mark:
        message = "UTF-8's byte order mark may spoil the first section; save the file without it"
        yield Fault(message, severity=WARNING, line=1)


@RULES.rule("bad-colour-code", WARNING)
def bad_colour_code(file: TextFile) -> Iterator[Fault]:
    if not (file.is_briefing and file.texts):
        return
    briefing = file.copy.briefing
    starts = [paragraph.offset for paragraph in briefing.paragraphs]
    for start, code, is_closed in briefing.meant_runs():
        text = file.texts[index := bisect(starts, start) - 1]
        shown, at = f"'&{text.page.show(code)}'", start - starts[index]
        if not code or code not in CODES:
            message = f"{shown} is not drawn, and opens a run as '&R' does"
            message += "; the codes are R, Y and G, and an '&' cannot be shown"
        elif not is_closed:
            message = f"the run that {shown} opens is not closed; end it with '&'"
        else:
            continue
        yield Fault(message, range(at, at + 2), text.address, line=text.line)
