"""What diff compares: an instance or a font as facts that do not depend on how it was packed."""

from collections.abc import Iterator

from oni import templates
from oni.base import limits
from oni.container.instance import Instance
from oni.container.links import Link
from oni.container.template import Fact, Template
from oni.fonts.model import Glyph
from oni.texts import texts_of

Value = str | bytes | Glyph


def instance_facts(instance: Instance, tally: limits.Tally) -> Iterator[Fact]:
    """One `tally` for many instances limits how much they may share."""
    template = templates.read(instance)
    if template is None:
        return
    texts = texts_of(instance, tally=tally)  # first, since it is what limits the pages
    template.weigh(tally)
    yield from _field_facts(template, {text.offset for text in texts if text.holder == instance})
    yield from template.facts()
    for text in texts:
        part = text.address.removeprefix(instance.address).lstrip("/")
        yield Fact(part, "text", text.data, is_drawn=text.is_drawn)
        if text.string:
            yield Fact(part, "state", text.string.header.summary)


def _field_facts(template: Template, text_offsets: set[int | None]) -> Iterator[Fact]:
    for name, offset, _, kind, value, is_compared in template.spans():
        if offset in text_offsets or not is_compared:
            continue
        if isinstance(value, Link):
            if value.name:
                yield Fact("", name, value.name)
        elif isinstance(value, int):
            yield Fact("", name, f"{value:08x}" if kind == "argb" else str(value))
        elif isinstance(value, bytes) and value:
            yield Fact("", name, value)
