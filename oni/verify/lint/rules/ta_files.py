"""Rules for one file of Total Annihilation's texts, as the game reads it in one language."""

import re
from bisect import bisect
from codecs import BOM_UTF8
from collections.abc import Collection, Iterator

from oni.base.spelling import VERY_LIKELY, closest
from oni.encoding.code_pages import CP1252
from oni.errors import Remedy
from oni.ta.formats.briefing import CODES
from oni.ta.formats.tdf import TdfField, TdfSection
from oni.ta.game import DEFAULT_OPTIONS, KNOWN_LANGUAGES, LANGUAGE, TextKind, page_with
from oni.ta.tdf_mistakes import Mistake
from oni.verify.lint.findings import ERROR, WARNING, Finding
from oni.verify.lint.registry import NOT_CHECKED, Rule, Topic, check
from oni.verify.lint.rules.characters import UTF8_TEXT
from oni.verify.lint.rules.colours import BAD_COLOUR_CODE
from oni.verify.lint.rules.files import NEVER_READ
from oni.verify.lint.ta_subjects import (
    REPLACEMENT_CHARACTER,
    TaContext,
    TextFile,
    is_resaved,
    location_of,
)

SWALLOWED_KEY = Rule(
    "swallowed-key",
    ERROR,
    Topic.TOTAL_ANNIHILATION,
    summary="A key of a TDF file that is lost to a forgotten `;`",
    why="A value runs to the next `;`, across lines. A key that is given twice, and text that is"
    " in no section, are warnings.",
)

_RESTORE = "no encoding brings them back, so restore the original file"


@check(SWALLOWED_KEY)
def no_key_is_swallowed(subject: TextFile, context: TaContext) -> Iterator[Finding]:
    by_line = {text.line: text for text in subject.texts}
    for mistake in (each for each in subject.mistakes if _concerns_the_language(each, subject)):
        text, problem = (
            by_line.get(mistake.line),
            f"in [{_name(mistake.section)}], {mistake.problem}",
        )
        where = location_of(text) if text else None
        severity = WARNING if subject.kind is TextKind.SCREEN else ERROR  # it may never be opened
        yield context.finding(
            problem, mistake.advice, at=where, line=mistake.line, severity=severity
        )
    for line in [] if subject.is_briefing or subject.is_looked_up else subject.file.tdf.strays:
        problem = "this is in no section, and may swallow what follows"
        yield context.finding(problem, "remove it, or mend the braces", line=line, severity=WARNING)


def _concerns_the_language(mistake: Mistake, subject: TextFile) -> bool:
    """Return whether a mistake may harm the chosen language.

    In a unit's file it may, unless it affects only other languages' names and descriptions.
    """
    if (
        subject.only_language is None
        or subject.is_looked_up
        or subject.file.pack
        or not mistake.keys
    ):
        return True
    own, text_keys = subject.only_language.encode(), (b"name", b"description")
    if subject.kind is TextKind.TRANSLATIONS:
        return any(key.startswith(own) for key in mistake.keys)
    return any(
        key.startswith(own) or key in text_keys or not key.endswith(text_keys)
        for key in mistake.keys
    )


@check(SWALLOWED_KEY)
def no_key_is_repeated(subject: TextFile, context: TaContext) -> Iterator[Finding]:
    """Report each value that a later one of the same key replaces.

    Sections that a mistake has joined are passed over, since their keys repeat for that one cause.
    """
    joined = {id(mistake.section) for mistake in subject.mistakes if mistake.joins_sections}
    last: dict[tuple[int, bytes], TdfField] = {}
    for section, field, language in reversed(subject.text_fields):
        used = last.setdefault((id(section), field.key.lower()), field)
        is_lost = field.value not in (b"", used.value) and id(section) not in joined
        if is_lost and subject.only_language in (None, language):
            again = f"{CP1252.show(field.key)} is given again on line {used.line}"
            problem = f"in [{_name(section)}], {again}, so this value is lost"
            yield context.finding(problem, "remove one of them", line=field.line, severity=WARNING)


@check(NOT_CHECKED)
def keys_name_languages(subject: TextFile, context: TaContext) -> Iterator[Finding]:
    if subject.kind is not TextKind.TRANSLATIONS:
        return
    explained, only = {mistake.line for mistake in subject.mistakes}, subject.only_language
    for field in (each for section in subject.file.tdf.sections for each in section.fields):
        word = field.key.lower().decode("latin-1")
        is_odd = field.line not in explained and not LANGUAGE.fullmatch(word)
        if is_odd and (not only or only in word or _language_meant(word, [only])):
            key = f"the key '{CP1252.show(field.key[:60])}' on line {field.line}"
            reason, advice = f"{key} is not taken for a language", "use one word of ASCII"
            yield context.not_checked(reason, advice, rules=(SWALLOWED_KEY,))
            return


def _name(section: TdfSection) -> str:
    return CP1252.show(section.name.partition(b"\n")[0].strip()[:60])


@check(NEVER_READ)
def languages_are_spelt_right(subject: TextFile, context: TaContext) -> Iterator[Finding]:
    """Report each spelling once. Any word can be a language, so this is only a guess."""
    fields: dict[str, list[TdfField]] = {}
    for _, field, language in () if subject.file.pack else subject.text_fields:
        fields.setdefault(language, []).append(field)
    known = [subject.only_language] if subject.only_language else KNOWN_LANGUAGES
    for language, (first, *others) in fields.items():
        if meant := _language_meant(language, known):
            more = f", like {len(others):,} more," * bool(others)
            problem = f"the key {CP1252.show(first.key)}{more} is not read in {meant}"
            yield context.finding(problem, "if that is meant, mend its spelling", line=first.line)


def _language_meant(word: str, languages: Collection[str]) -> str | None:
    """Return the language that a word nearly spells. One such as `portuguese-br` is its own."""
    if word in languages or re.split("[-_0-9]", word)[0] in KNOWN_LANGUAGES:
        return None
    return closest(word, languages, VERY_LIKELY)


@check(UTF8_TEXT)
def texts_are_in_their_code_page(subject: TextFile, context: TaContext) -> Iterator[Finding]:
    """Report only the first text, since one wrong save has spoilt them all."""
    if ruined := next((x for x in subject.texts if REPLACEMENT_CHARACTER in x.data), None):
        problem = "an editor has replaced letters with U+FFFD, drawn as 'ï¿½'"
        yield context.finding(problem, _RESTORE, at=location_of(ruined))
    elif subject.utf8_texts:
        first, others = subject.utf8_texts[0], len(subject.utf8_texts) - 1
        letter = next(each for each in first.data.decode() if not each.isascii()).encode()
        what = "its byte order mark" if letter == BOM_UTF8 else f"'{letter.decode()}'"
        more = f", like {others:,} more in this language" * bool(others)
        problem = f"this is UTF-8{more}, and the game reads {what} as '{first.page.show(letter)}'"
        advice = f"save the file in {first.page.title}"
        if first.page.lacking(words := first.data.decode().removeprefix("\ufeff")):
            other = page_with(words) or "one that has its letters"
            advice += f", or in {other} and {Remedy.NAME_CODE_PAGE}"
        at = first.data.index(letter)
        yield context.finding(
            problem, advice, at=location_of(first), span=range(at, at + len(letter))
        )


@check(UTF8_TEXT)
def other_languages_are_unharmed(subject: TextFile, context: TaContext) -> Iterator[Finding]:
    """Warn if the chosen language looks sound, but the file's others were spoilt by a save."""
    if not subject.only_language or subject.file.pack:
        return
    if any(REPLACEMENT_CHARACTER in text.data for text in subject.texts):
        return
    spoilt = [
        (field, language) for _, field, language in subject.text_fields if is_resaved(field.value)
    ]
    if lost := [pair for pair in spoilt if REPLACEMENT_CHARACTER in pair[0].value]:
        problem = f"an editor has replaced letters of {_languages(lost)} with U+FFFD"
        yield context.finding(problem, _RESTORE, line=lost[0][0].line, severity=WARNING)
    elif spoilt and not subject.utf8_texts:
        (first, language), problem = spoilt[0], f"the texts in {_languages(spoilt)} are UTF-8"
        advice = f"save the file in {DEFAULT_OPTIONS.page_of(language).title}"
        yield context.finding(
            f"{problem}, which spoils their accents", advice, line=first.line, severity=WARNING
        )


def _languages(fields: list[tuple[TdfField, str]]) -> str:
    return ", ".join(sorted({language for _, language in fields})[:8])


@check(UTF8_TEXT)
def file_has_no_byte_order_mark(subject: TextFile, context: TaContext) -> Iterator[Finding]:
    if not (subject.is_briefing or subject.file.pack) and subject.file.tdf.has_byte_order_mark:
        problem = "UTF-8's byte order mark may spoil the first section"
        yield context.finding(problem, "save the file without it", line=1, severity=WARNING)


@check(BAD_COLOUR_CODE)
def briefing_runs_are_well_formed(subject: TextFile, context: TaContext) -> Iterator[Finding]:
    if not (subject.is_briefing and subject.texts):
        return
    briefing = subject.file.briefing
    starts = [paragraph.offset for paragraph in briefing.paragraphs]
    for start, code, is_closed, is_inside in briefing.meant_runs():
        text = subject.texts[index := bisect(starts, start) - 1]
        shown, at = f"'&{text.page.show(code)}'", start - starts[index]
        if is_inside:
            problem = "this '&' closes its run early, and the one meant to close it opens another"
            advice = "an '&' cannot be shown, so use a word"
        elif not code or code not in CODES:
            problem = f"{shown} is not drawn, and opens a run as '&R' does"
            advice = "the codes are R, Y and G, and an '&' cannot be shown"
        elif not is_closed:
            problem, advice = f"the run that {shown} opens is not closed", "end it with '&'"
        else:
            continue
        yield context.finding(
            problem, advice, at=location_of(text), span=range(at, at + 1 + len(code))
        )
