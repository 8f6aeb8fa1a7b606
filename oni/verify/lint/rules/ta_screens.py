"""Rules for what `Translate.tdf` makes of Total Annihilation's screens and maps."""

import re
from collections.abc import Iterator

from oni.base.spelling import counted
from oni.encoding.code_pages import CP1252
from oni.ta.captions import STAGE_MARK
from oni.ta.file import TaFile
from oni.ta.game import GamePath, TextKind
from oni.ta.text_fonts import not_at_hand
from oni.verify.lint.context import CannotCheckError
from oni.verify.lint.findings import ERROR, WARNING, Finding, Severity
from oni.verify.lint.registry import NOT_CHECKED, Rule, Topic, check
from oni.verify.lint.rules.files import NEVER_READ
from oni.verify.lint.rules.menus import TITLE_CUT
from oni.verify.lint.ta_subjects import OwnTextInFonts, TaContext, TextFile, TranslatedCaption

STAGE_COUNT = Rule(
    "stage-count",
    ERROR,
    Topic.TOTAL_ANNIHILATION,
    summary="A translation with fewer stages than its button has",
    why="A button's stages are split at each vertical bar, and one that is missing is blank."
    " It is a warning for a translation with more, of which the last are lost, and for one with as"
    " many as the English.",
)

_STARTS_WITH_A_SIZE = re.compile(rb"\d+ *[xX] *\d+\b")  # as a map's description does


@check(NOT_CHECKED)
def screen_is_read(file: TaFile, context: TaContext) -> Iterator[Finding]:
    if file.game_path.text_kind is not TextKind.SCREEN:  # as most of an archive's files are not
        return
    source = context.source
    language = file.game_path.language or source.language
    if (source.is_one_file or source.order.is_read(file, language)) and file.why_unreadable_screen:
        advice = "the game ships such screens too, so mend it only if it is yours"
        yield context.not_checked(file.why_unreadable_screen, advice)


@check(TITLE_CUT)
def caption_fits_its_room(caption: TranslatedCaption, context: TaContext) -> Iterator[Finding]:
    """Check only where the English fits, since the rules are known to be incomplete."""
    text, mounting, source = caption.text, caption.mounting, context.source
    if not (mounting.rooms and text.phrase) or mounting.is_icon:
        return
    if (file := source.over_game.used(GamePath.of(mounting.font), text.shown_in)) is None:
        raise CannotCheckError(not_at_hand(source, [mounting.font.rpartition("/")[2]]))
    if mounting.doubt:
        context.report.caveats.add(mounting.doubt)
    if any(stage.is_cut for stage in mounting.fitted(text.phrase.kept, file.font)):
        return
    for index, stage in enumerate(mounting.fitted(text.data, file.font)):
        if stage.is_cut:
            whole, kept = map(text.page.show, (stage.data, stage.data[: stage.kept]))
            which = f"stage {index + 1} of " if mounting.stages else ""
            size = f"is {stage.width} px wide in a room of {stage.room}"
            yield context.finding(
                f"in {text.shown_in.title()}, '{whole}' of {which}{_gadget(caption)} {size},"
                f" so it is cut to '{kept}'" + (f" ({mounting.doubt})" if mounting.doubt else ""),
                "shorten it",
                at=context.place_of(caption, index),
                severity=WARNING,
                amount=stage.width - (stage.room or 0),
            )


def _gadget(caption: TranslatedCaption) -> str:
    name, screen = caption.text.page.show(caption.mounting.name), caption.text.copy.path
    return f"{name or 'a gadget'} in {screen.rpartition('/')[2]}"


@check(STAGE_COUNT)
def caption_has_every_stage(caption: TranslatedCaption, context: TaContext) -> Iterator[Finding]:
    wording, wanted = caption.rendering.whole, caption.mounting.stages
    if not (wording and wanted) or (wording, wanted) in context.counted_stages:
        return
    context.counted_stages.add((wording, wanted))
    count, language = _stages_in(wording.value), caption.text.shown_in
    where = context.place_of_wording(wording, language)
    for problem, advice, severity in _miscount(count, wanted, _gadget(caption)):
        if count == _stages_in(wording.english):  # so the program may replace the caption
            problem, severity = f"{problem}, as in English", WARNING
        problem = f"in {language.title()}, {problem}"
        yield context.finding(problem, advice, at=where, severity=severity)


@check(STAGE_COUNT)
def pack_keeps_the_stages(subject: OwnTextInFonts, context: TaContext) -> Iterator[Finding]:
    text = subject.text
    if text.copy.pack and text.english and STAGE_MARK in text.english and not subject.is_misfiled:
        counts = _stages_in(subject.words), _stages_in(text.english)
        for problem, advice, severity in _miscount(*counts, "the English"):
            yield context.finding(problem, advice, severity=severity)


def _stages_in(data: bytes) -> int:
    return 1 + data.count(STAGE_MARK)


def _miscount(count: int, wanted: int, holder: str) -> Iterator[tuple[str, str, Severity]]:
    if count != wanted:
        result, severity = ("blank", ERROR) if count < wanted else ("lost", WARNING)
        problem = f"it has {counted(count, 'stage')} where {holder} has {wanted}"
        advice = f"write {wanted}, with | between them"
        yield f"{problem}, so the rest are {result}", advice, severity


@check(NEVER_READ)
def map_texts_can_match(subject: TextFile, context: TaContext) -> Iterator[Finding]:
    """Check the sections that are meant for a map, whose texts the game looks up in lower case."""
    if subject.kind is not TextKind.TRANSLATIONS:
        return
    book, lines = context.source.phrasebook, {}
    for section, _, language in subject.text_fields:
        name = section.name
        if name not in book.uses and subject.only_language in (None, language):
            key = book.map_keys.get(name.lower())
            key = key or (name.lower() if _STARTS_WITH_A_SIZE.match(name) else name)
            if key != name and key not in book.translations(language):
                lines[section.line, name] = key
    for (line, name), key in lines.items():
        why = (
            "in lower case"
            if key == name.lower()
            else f"by its first {len(key)} bytes, in lower case"
        )
        problem = (
            f"[{CP1252.show(name[:80])}] can never match, since a map's text is looked up {why}"
        )
        yield context.finding(problem, f"write [{CP1252.show(key[:80])}]", line=line)
