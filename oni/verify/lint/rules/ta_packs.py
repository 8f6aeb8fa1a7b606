"""Rules for Open Annihilation's language packs."""

import re
from collections.abc import Iterator

from oni.encoding.detection import is_legacy
from oni.ta.game import TextKind
from oni.ta.packs import UNKNOWN_FONTS, LanguagePack
from oni.verify.lint.findings import ERROR, Finding
from oni.verify.lint.registry import NOT_CHECKED, Rule, Topic, check
from oni.verify.lint.rules.characters import MISSING_GLYPH
from oni.verify.lint.rules.files import NEVER_READ
from oni.verify.lint.rules.menus import TITLE_CUT
from oni.verify.lint.rules.ta_texts import FORMAT_MARKS
from oni.verify.lint.ta_subjects import OwnTextInFonts, TaContext, TextFile, location_of

PACK_ENCODING = Rule(
    "pack-encoding",
    ERROR,
    Topic.TOTAL_ANNIHILATION,
    summary="In a language pack, a text that is not UTF-8, or one past ASCII while the manifest"
    " lacks `unicode: true`",
    why="Open Annihilation reads a pack as UTF-8, and garbles all but ASCII unless the manifest"
    " has that or `text: {needs: modern-fonts}`.",
)

_NAMED_MARK = re.compile(rb"\{[^{}\s]+\}")


@check(NOT_CHECKED)
def packs_fonts_are_unknown(pack: LanguagePack, context: TaContext) -> Iterator[Finding]:
    _ = pack.manifest  # which raises if it cannot be read
    yield context.not_checked(UNKNOWN_FONTS, rules=(MISSING_GLYPH, TITLE_CUT))


@check(PACK_ENCODING)
def pack_is_in_utf8(subject: TextFile, context: TaContext) -> Iterator[Finding]:
    """Report only the first text of a file, since one cause has spoilt them all."""
    if (pack := subject.file.pack) is None:
        return
    if legacy := next((text for text in subject.texts if is_legacy(text.data)), None):
        problem = "this is not UTF-8, which a language pack must be"
        yield context.finding(problem, "save the file as UTF-8", at=location_of(legacy))
    first = next((text for text in subject.texts if not text.data.isascii()), None)
    if first and not (pack.manifest.shows_unicode or pack in context.garbled_packs):
        context.garbled_packs.add(pack)
        problem = (
            f"this and all else past ASCII is garbled, since {pack.label} has no unicode: true"
        )
        yield context.finding(problem, "add that line", at=location_of(first))


@check(NEVER_READ)
def pack_uses_its_own_word(subject: TextFile, context: TaContext) -> Iterator[Finding]:
    if (pack := subject.file.pack) is None:
        return
    name = subject.file.game_path.name
    if subject.kind is TextKind.BRIEFING:
        if not name.startswith((folder := f"files/camps/briefs-{pack.manifest.word}/").lower()):
            yield context.finding("the engine does not read it here", f"move it to {folder}")
        return
    with_text = {id(section) for section, _, _ in subject.text_fields}
    if lacking := [x for x in subject.file.tdf.sections if x.fields and id(x) not in with_text]:
        keys = " or ".join(key.decode() for key in pack.manifest.keys_in(name))
        more = f", like {len(lacking) - 1:,} more," if lacking[1:] else ""
        problem = f"this section{more} has no key {keys}, so it translates nothing"
        yield context.finding(problem, "use that key", line=lacking[0].line)


@check(FORMAT_MARKS)
def named_marks_match_the_english(subject: OwnTextInFonts, context: TaContext) -> Iterator[Finding]:
    text = subject.text
    if text.copy.pack and text.english and not subject.is_misfiled:
        own, wanted = (sorted(set(_NAMED_MARK.findall(x))) for x in (subject.words, text.english))
        if own != wanted:
            has, english = (
                text.page.show(b" ".join(each)) or "no name in braces" for each in (own, wanted)
            )
            yield context.finding(
                f"it has {has} where the English has {english}", "use the same marks"
            )
