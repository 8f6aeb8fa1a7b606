"""Rules for families, their languages and their glyphs."""

from collections.abc import Iterator

from oni.font import code_label
from oni.templates.fonts import Family, Language, StoredFont
from oni.verify.lint.rules import ERROR, WARNING, Fault, Rules
from oni.verify.lint.subjects import Item

RULES = Rules[Item]()


@RULES.rule("no-breaking-characters", WARNING)
def no_breaking_characters(item: Item) -> Iterator[Fault]:
    template, result = item.template, "so lines break in mid-word"
    if isinstance(template, Language) and b" " not in template.breaking:
        message = f"its breaking characters (offset 0x40) lack the space, {result}; put it back"
        yield Fault(message, address=item.owner.address)
    elif isinstance(template, Family) and not template.language:
        yield Fault(f"links to no TSFL, {result}; link one whose string at 0x40 is a space")


@RULES.rule("bad-glyph", ERROR)
def bad_glyph(item: Item) -> Iterator[Fault]:
    if isinstance(stored := item.template, StoredFont) and stored.font.bad_glyphs:
        owner, address = item.owner, item.instance.address
        if owner.tag == Family.TAG:
            address = f"{owner.address}/{stored.size}.{stored.style}"
        for code, fault in stored.font.bad_glyphs.items():
            yield Fault(f"{fault}; import the font again", address=f"{address}/{code_label(code)}")
