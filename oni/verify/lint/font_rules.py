"""Rules for families, their languages and their glyphs."""

from collections.abc import Iterator
from string import ascii_letters, digits

from oni.encoding.releases import MAC_ROMAN, WINDOWS_1251, Release, code_bytes
from oni.fonts import shapes
from oni.fonts.model import Font, code_label
from oni.fonts.recognition import Lettering
from oni.templates.fonts import Family, Language, StoredFont
from oni.verify.lint.rules import ERROR, WARNING, Fault, Rules
from oni.verify.lint.subjects import Item

_ASCII = ascii_letters + digits
_ACCENTED = "àáâãäåæçèéêëìíîïñòóôõöøœùúûüÿ"
_RUSSIAN = "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"
_LETTERS = {
    MAC_ROMAN: f"{_ACCENTED}{_ACCENTED.upper()}ß",
    WINDOWS_1251: _RUSSIAN + _RUSSIAN.upper(),
}
_INVERTED = "ink and background swapped", "invert the pixels, so that 0 is ink and 255 is clear"
_BLANK = "no ink", "draw the missing shape, with 0 as ink"
_NO_ADVANCE = "no advance, so what follows is drawn on top", "set the advance to the glyph's width"
_FEW = 3  # of a font's glyphs, which are always named one by one

RULES = Rules[Item]()


@RULES.rule("no-breaking-characters", WARNING, Language.TAG, Family.TAG)
def no_breaking_characters(item: Item) -> Iterator[Fault]:
    if item.release.has_only_pairs:  # its text has no spaces
        return
    template, result = item.template, "so lines break in mid-word"
    if isinstance(template, Language) and b" " not in template.breaking:
        message = f"its breaking characters (offset 0x40) lack the space, {result}; put it back"
        yield Fault(message, address=item.owner.address)
    elif isinstance(template, Family) and not template.language:
        yield Fault(f"links to no TSFL, {result}; link one whose string at 0x40 is a space")


@RULES.rule("bad-glyph", ERROR, StoredFont.TAG)
def bad_glyph(item: Item) -> Iterator[Fault]:
    if isinstance(stored := item.template, StoredFont) and stored.font.bad_glyphs:
        owner, address = item.owner, item.instance.address
        if owner.tag == Family.TAG:
            address = f"{owner.address}/{stored.size}.{stored.style}"
        for code, fault in stored.font.bad_glyphs.items():
            yield Fault(f"{fault}; import the font again", address=f"{address}/{code_label(code)}")


@RULES.rule("unreadable-glyph", ERROR, Family.TAG)
def unreadable_glyph(item: Item) -> Iterator[Fault]:
    """A flaw of most of a font's letters is one finding, and so is one that such fonts share."""
    if not isinstance(family := item.template, Family):
        return
    spoilt: dict[tuple[str, str], dict[str, str]] = {}
    for (size, style), stored in family.members.items():
        address = f"{item.instance.address}/{size}.{style}"
        letters = _letters(stored.font, item.release)
        for (what, mend), codes in _flaws(stored.font, letters).items():
            if len(codes) > max(_FEW, len(letters) // 2):
                spoilt.setdefault((what, mend), {})[address] = stored.label
                continue
            for code in codes:
                message = f"'{item.release.encoding.show(code_bytes(code))}' has {what}; {mend}"
                yield Fault(message, address=f"{address}/{code_label(code)}")
    for (what, mend), fonts in spoilt.items():
        message = f"most or all letters of {', '.join(fonts.values())} have {what}; {mend}"
        yield Fault(message, address=next(iter(fonts)) if len(fonts) == 1 else None)


def _letters(font: Font, release: Release) -> list[int]:
    """The filled slots from which the release draws letters and digits."""
    encoding, lettering = release.encoding, Lettering(font)
    high = (encoding.decode(code_bytes(code)) for code in font.glyphs if code > 0x7F)
    letters = (each for each in high if len(each) == 1 and each.isalpha())
    own = _LETTERS.get(encoding) or "".join(letters if release.has_glyphs else ())
    # What is lacking is for the rules of texts to report, where it is needed.
    codes = (release.code_of(x) for x in _ASCII + own if not lettering.lack(x, release))
    return sorted(set(filter(None, codes)))


def _flaws(font: Font, letters: list[int]) -> dict[tuple[str, str], list[int]]:
    flaws: dict[tuple[str, str], list[int]] = {}
    all_inverted = shapes.is_wholly_inverted(font)
    for glyph in (font.glyphs[code] for code in letters):
        if all_inverted or shapes.is_inverted(glyph, font):
            flaws.setdefault(_INVERTED, []).append(glyph.code)
        elif shapes.is_blank(glyph):
            flaws.setdefault(_BLANK, []).append(glyph.code)
        elif glyph.advance <= 0:
            flaws.setdefault(_NO_ADVANCE, []).append(glyph.code)
    return flaws
