"""Rules for one file of Total Annihilation's texts, as the game reads it in one language."""

import re
from bisect import bisect
from codecs import BOM_UTF8
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from functools import cached_property

from oni.encoding.detection import is_likely_utf8
from oni.errors import Remedy
from oni.ta.formats.briefing import CODES
from oni.ta.formats.tdf import TdfField, TdfSection
from oni.ta.game import DEFAULT_OPTIONS, KNOWN_LANGUAGES, LANGUAGE, TextKind, page_with
from oni.ta.install import TaFile
from oni.ta.line import WINDOWS_1252
from oni.ta.tdf_mistakes import Mistake, mistakes_in
from oni.ta.texts import TaText, keyed_texts
from oni.verify.lint.rules import ERROR, WARNING, Fault, Rules, UnjudgedError

_NEAR_MISS = 0.82
_REPLACED = "\ufffd".encode()  # what an editor saves for a byte that it could not read


class TextFile:
    def __init__(self, copy: TaFile, texts: list[TaText], only: str | None) -> None:
        self.copy, self.texts = copy, texts
        self.only = only  # the language, if faults that spare it are to be left out
        self.is_briefing = copy.game_path.text_kind is TextKind.BRIEFING

    @cached_property
    def slips(self) -> list[Mistake]:
        sections = [] if self.is_briefing else self.copy.tdf.sections
        return [slip for section in sections for slip in mistakes_in(section)]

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
    def keyed(self) -> list[tuple[TdfSection, TdfField, str]]:
        return list(keyed_texts(self.copy))

    @cached_property
    def utf8(self) -> list[TaText]:
        return [text for text in self.texts if _is_resaved(text.data)]

    def concerns(self, slip: Mistake) -> bool:
        """Whether it spoils a text of the language. In a unit, other keys are not texts."""
        if self.only is None or not slip.keys:
            return True
        own = self.only.encode()
        if self.copy.game_path.text_kind is TextKind.TRANSLATIONS:
            return any(key.startswith(own) for key in slip.keys)
        ends = b"name", b"description"
        return any(
            key.startswith(own) or key in ends or not key.endswith(ends) for key in slip.keys
        )


def _is_resaved(data: bytes) -> bool:
    return _REPLACED in data or is_likely_utf8(data)


RULES = Rules[TextFile]()


@RULES.rule("swallowed-key", ERROR)
def swallowed_key(file: TextFile) -> Iterator[Fault]:
    at_line = {text.line: text.address for text in file.texts}
    for slip in filter(file.concerns, file.slips):
        message = f"in [{_name(slip.section)}], {slip.message}"
        yield Fault(message, address=at_line.get(slip.line), line=slip.line)
    for line in [] if file.is_briefing else file.copy.tdf.strays:
        unsettled = "this is in no section, and may swallow what follows"
        yield Fault(f"{unsettled}; remove it, or mend the braces", severity=WARNING, line=line)
    yield from _repeated_keys(file)
    if file.copy.game_path.text_kind is TextKind.TRANSLATIONS:
        slipped = {slip.line for slip in file.slips}
        for field in (each for section in file.copy.tdf.sections for each in section.fields):
            word = field.key.lower().decode("latin-1")
            is_wanted = not file.only or file.only in word or _meant(word, [file.only])
            if is_wanted and field.line not in slipped and not LANGUAGE.fullmatch(word):
                key = f"the key '{WINDOWS_1252.show(field.key[:60])}' on line {field.line}"
                raise UnjudgedError(f"{key} is not taken for a language; use one word of ASCII")


def _repeated_keys(file: TextFile) -> Iterator[Fault]:
    """Sections that a slip has joined repeat their keys for that one cause."""
    joined = {id(slip.section) for slip in file.slips if slip.joins_sections}
    last: dict[tuple[int, bytes], TdfField] = {}
    for section, field, language in reversed(file.keyed):
        used = last.setdefault((id(section), field.key.lower()), field)
        is_lost = field.value not in (b"", used.value) and id(section) not in joined
        if is_lost and file.only in (None, language):
            again = f"{WINDOWS_1252.show(field.key)} is given again on line {used.line}"
            message = f"in [{_name(section)}], {again}, so this value is lost; remove one of them"
            yield Fault(message, severity=WARNING, line=field.line)


def _name(section: TdfSection) -> str:
    return WINDOWS_1252.show(section.name.partition(b"\n")[0].strip()[:60])


@RULES.rule("never-read", WARNING)
def misspelt_language(file: TextFile) -> Iterator[Fault]:
    """Once for each spelling. Any word can be a language, so this is no more than likely."""
    fields: dict[str, list[TdfField]] = {}
    for _, field, language in file.keyed:
        fields.setdefault(language, []).append(field)
    for language, (first, *others) in fields.items():
        if meant := _meant(language, [file.only] if file.only else KNOWN_LANGUAGES):
            more = f", like {len(others):,} more," * bool(others)
            key = f"the key {WINDOWS_1252.show(first.key)}{more} is not read in {meant}"
            yield Fault(f"{key}; if that is meant, mend its spelling", line=first.line)


def _meant(word: str, languages: Collection[str]) -> str | None:
    """The language that a word nearly spells. One such as `portuguese-br` is its own."""
    if word in languages or re.split("[-_0-9]", word)[0] in KNOWN_LANGUAGES:
        return None
    return next(iter(get_close_matches(word[:64], languages, 1, _NEAR_MISS)), None)


@RULES.rule("utf8-text", ERROR)
def utf8_text(file: TextFile) -> Iterator[Fault]:
    ruined = [(x.line, x.address) for x in file.texts if _REPLACED in x.data]
    spoilt = [(field, language) for _, field, language in file.keyed if _is_resaved(field.value)]
    lost = [(field, language) for field, language in spoilt if _REPLACED in field.value]
    restore = "no encoding brings them back, so restore the original file"
    if ruined:
        message = f"an editor has replaced letters with U+FFFD, drawn as 'ï¿½'; {restore}"
        yield Fault(message, address=ruined[0][1], line=ruined[0][0])
    elif file.only and lost:
        message = f"an editor has replaced letters of {_languages(lost)} with U+FFFD; {restore}"
        yield Fault(message, severity=WARNING, line=lost[0][0].line)
    elif file.only and spoilt and not file.utf8:
        page = DEFAULT_OPTIONS.page_of(spoilt[0][1]).title
        message = f"the texts in {_languages(spoilt)} are UTF-8, which spoils their accents"
        yield Fault(f"{message}; save the file in {page}", severity=WARNING, line=spoilt[0][0].line)
    if file.utf8 and not ruined:
        first, others = file.utf8[0], len(file.utf8) - 1
        letter = next(each for each in first.data.decode() if not each.isascii())
        what = "its byte order mark" if letter.encode() == BOM_UTF8 else f"'{letter}'"
        more = f", like {others:,} more in this language" * bool(others)
        drawn = f"the game reads {what} as '{first.page.show(letter.encode())}'"
        message = f"this is UTF-8{more}, and {drawn}; save the file in {first.page.title}"
        if first.page.lacking(words := first.data.decode().removeprefix("\ufeff")):
            other = page_with(words) or "one that has its letters"
            message += f", or in {other} and {Remedy.NAME_CODE_PAGE}"
        at = first.data.index(letter.encode())
        yield Fault(message, range(at, at + len(letter.encode())), first.address, line=first.line)
    if not file.is_briefing and file.copy.tdf.has_byte_order_mark:
        message = "UTF-8's byte order mark may spoil the first section; save the file without it"
        yield Fault(message, severity=WARNING, line=1)


def _languages(fields: list[tuple[TdfField, str]]) -> str:
    return ", ".join(sorted({language for _, language in fields})[:8])


@RULES.rule("bad-colour-code", WARNING)
def bad_colour_code(file: TextFile) -> Iterator[Fault]:
    if not (file.is_briefing and file.texts):
        return
    briefing = file.copy.briefing
    starts = [paragraph.offset for paragraph in briefing.paragraphs]
    for start, code, is_closed, is_inside in briefing.meant_runs():
        text = file.texts[index := bisect(starts, start) - 1]
        shown, at = f"'&{text.page.show(code)}'", start - starts[index]
        if is_inside:
            message = "this '&' closes its run early, and the one meant to close it opens another"
            message += "; an '&' cannot be shown, so use a word"
        elif not code or code not in CODES:
            message = f"{shown} is not drawn, and opens a run as '&R' does"
            message += "; the codes are R, Y and G, and an '&' cannot be shown"
        elif not is_closed:
            message = f"the run that {shown} opens is not closed; end it with '&'"
        else:
            continue
        yield Fault(message, range(at, at + 2), text.address, line=text.line)
