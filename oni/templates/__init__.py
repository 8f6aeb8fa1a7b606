"""Oni's instances: a class for each tag, with its layout and its traits on top."""

from collections.abc import Iterator
from functools import cache

from oni.container.instance import Container, Instance
from oni.container.tags import ENGINE_NAMES
from oni.container.template import Template, Trait
from oni.templates import dialogs, fonts, pages, pictures, strings, subtitles


def _declared() -> Iterator[type[Template]]:
    """Yield every template that has a title, with the parts after all that can hold them."""
    modules = subtitles, pages, strings, fonts, dialogs, pictures
    found: list[type[Template]] = [
        each
        for module in modules
        for each in vars(module).values()
        if isinstance(each, type) and each.__module__ == module.__name__ and "TITLE" in vars(each)
    ]
    # The inspector opens on the first, and a family is the best thing to show.
    found.sort(key=lambda each: each is not fonts.Family)
    yield from (each for each in found if Trait.PART not in each.TRAITS)
    # A class is declared after those that it links to, so this puts each array before its items.
    yield from (each for each in reversed(found) if Trait.PART in each.TRAITS)


TEMPLATES = {template.TAG: template for template in _declared()}  # in display order
TAG_NAMES = ENGINE_NAMES | {tag: template.TITLE for tag, template in TEMPLATES.items()}


@cache
def tags_with(traits: Trait) -> tuple[str, ...]:
    """Return the tags that have any of these traits."""
    return tuple(tag for tag, template in TEMPLATES.items() if template.TRAITS & traits)


def read(instance: Instance) -> Template | None:
    """Return the instance's fields, or None for a tag that is only listed."""
    template = TEMPLATES.get(instance.tag)
    return instance.read(template) if template else None


def require_whole(file: Container) -> None:
    """Raise if a file ends before bytes that must be read."""
    for instance in file.cut_instances():
        if template := read(instance):
            template.require_readable()
