"""Rules for font families, their languages and their glyphs."""

from collections.abc import Iterator
from string import ascii_letters, digits
from typing import NamedTuple

from oni.encoding.code_pages import MAC_ROMAN, WINDOWS_1251
from oni.encoding.releases import Release, code_bytes
from oni.fonts import shapes
from oni.fonts.model import Font, code_label
from oni.fonts.recognition import Lettering
from oni.query.usage import owner_of
from oni.templates.fonts import Family, Language, StoredFont
from oni.verify.lint.context import OniContext
from oni.verify.lint.findings import ERROR, WARNING, Finding
from oni.verify.lint.registry import Rule, Topic, check

NO_BREAKING_CHARACTERS = Rule(
    "no-breaking-characters",
    WARNING,
    Topic.FONTS,
    summary="A TSFL whose breaking characters lack the space, or a family without a TSFL",
    why="Lines then break in mid-word. This does not apply under `china`, which has no spaces.",
)
BAD_GLYPH = Rule(
    "bad-glyph",
    ERROR,
    Topic.FONTS,
    summary="A glyph whose bitmap lies outside its font",
    why="The game would read past the font's end. In a font of Total Annihilation,"
    " a glyph that has to be skipped is a warning.",
)
UNREADABLE_GLYPH = Rule(
    "unreadable-glyph",
    ERROR,
    Topic.FONTS,
    summary="A letter or digit that the release can draw, and that is blank, inverted or has no"
    " advance",
    why="The player cannot read it. If most of a font is so, that is one problem."
    " A single inverted glyph is seen only if it has a margin.",
)

_ASCII = ascii_letters + digits
_ACCENTED = "àáâãäåæçèéêëìíîïñòóôõöøœùúûüÿ"
_RUSSIAN = "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"
_LETTERS = {
    MAC_ROMAN: f"{_ACCENTED}{_ACCENTED.upper()}ß",
    WINDOWS_1251: _RUSSIAN + _RUSSIAN.upper(),
}
_FEW = 3  # so many flawed glyphs of a font are always named one by one


class _Flaw(NamedTuple):
    what: str
    advice: str


_INVERTED = _Flaw(
    "ink and background swapped", "invert the pixels, so that 0 is ink and 255 is clear"
)
_BLANK = _Flaw("no ink", "draw the missing shape, with 0 as ink")
_NO_ADVANCE = _Flaw(
    "no advance, so what follows is drawn on top", "set the advance to the glyph's width"
)


@check(NO_BREAKING_CHARACTERS)
def language_breaks_at_spaces(language: Language, context: OniContext) -> Iterator[Finding]:
    if b" " not in language.breaking and not context.release.has_only_pairs:
        problem = "its breaking characters (offset 0x40) lack the space, so lines break in mid-word"
        yield context.finding(problem, "put it back", at=owner_of(language.origin))


@check(NO_BREAKING_CHARACTERS)
def family_has_a_language(family: Family, context: OniContext) -> Iterator[Finding]:
    if not family.language and not context.release.has_only_pairs:
        problem = "links to no TSFL, so lines break in mid-word"
        yield context.finding(problem, "link one whose string at 0x40 is a space")


@check(BAD_GLYPH)
def bitmaps_lie_in_the_font(stored: StoredFont, context: OniContext) -> Iterator[Finding]:
    for code, problem in stored.font.bad_glyphs.items():
        if (owner := owner_of(stored.origin)).tag == Family.TAG:
            where = context.locate(owner, f"{stored.size}.{stored.style}/{code_label(code)}")
        else:
            where = context.locate(stored.origin, code_label(code))
        yield context.finding(problem, "import the font again", at=where)


@check(UNREADABLE_GLYPH)
def letters_can_be_read(family: Family, context: OniContext) -> Iterator[Finding]:
    """Report each flawed letter, or a flaw of most letters once for all the fonts that have it."""
    spoilt: dict[_Flaw, dict[str, str]] = {}  # the fonts' labels, by their parts of the address
    for (size, style), stored in family.members.items():
        part, letters = f"{size}.{style}", _letter_slots(stored.font, context.release)
        for flaw, codes in _flaws(stored.font, letters).items():
            if len(codes) > max(_FEW, len(letters) // 2):
                spoilt.setdefault(flaw, {})[part] = stored.label
                continue
            for code in codes:
                problem = f"'{context.release.encoding.show(code_bytes(code))}' has {flaw.what}"
                where = context.locate(family.origin, f"{part}/{code_label(code)}")
                yield context.finding(problem, flaw.advice, at=where)
    for flaw, fonts in spoilt.items():
        problem = f"most or all letters of {', '.join(fonts.values())} have {flaw.what}"
        where = context.locate(family.origin, next(iter(fonts)) if len(fonts) == 1 else "")
        yield context.finding(problem, flaw.advice, at=where)


def _letter_slots(font: Font, release: Release) -> list[int]:
    """Return the filled slots from which the release draws letters and digits."""
    encoding, lettering = release.encoding, Lettering(font)
    high = (encoding.decode(code_bytes(code)) for code in font.glyphs if code > 0x7F)
    in_font = (each for each in high if len(each) == 1 and each.isalpha())
    letters = _ASCII + (_LETTERS.get(encoding) or "".join(in_font if release.has_glyphs else ()))
    # A letter that is lacking is reported at the texts that need it.
    codes = (release.code_of(each) for each in letters if not lettering.lack(each, release))
    return sorted(set(filter(None, codes)))


def _flaws(font: Font, slots: list[int]) -> dict[_Flaw, list[int]]:
    flaws: dict[_Flaw, list[int]] = {}
    all_inverted = shapes.is_wholly_inverted(font)
    for glyph in (font.glyphs[code] for code in slots):
        if all_inverted or shapes.is_inverted(glyph, font):
            flaws.setdefault(_INVERTED, []).append(glyph.code)
        elif shapes.is_blank(glyph):
            flaws.setdefault(_BLANK, []).append(glyph.code)
        elif glyph.advance <= 0:
            flaws.setdefault(_NO_ADVANCE, []).append(glyph.code)
    return flaws
