"""Links read backwards: what uses an instance."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from oni import templates
from oni.base.caching import kept_with
from oni.base.progress import Progress, stepping
from oni.container.instance import Container, Instance
from oni.container.links import Link, LinkTo, links_in
from oni.errors import collecting
from oni.templates.pages import Document, Page

LINKING_TAGS = [
    tag for tag, template in templates.TEMPLATES.items() if template.fields_holding(LinkTo)
]
_DEEPEST = 8  # sound links nest 4 deep, but wrong ones can chain without end


class Use(NamedTuple):
    user: Instance
    field: str


def links_of(instance: Instance) -> Iterator[tuple[str, Link[Any]]]:
    template = templates.read(instance)
    return links_in(template) if template else iter(())


Uses = dict[Instance, list[Use]]


def uses(files: Sequence[Container], progress: Progress | None = None) -> Uses:
    """Among the tags that are read. What is damaged uses nothing."""
    found: Uses = {}
    for file in stepping(files, progress):
        with collecting([]):
            for user in file.instances_among(LINKING_TAGS):
                with collecting([]):
                    for field, link in links_of(user):
                        if target := link.target():
                            found.setdefault(target, []).append(Use(user, field))
    return found


def _uses_within(file: Container) -> Uses:
    return kept_with(file, "uses", lambda: uses([file]))


def owner_of(instance: Instance) -> Instance:
    """The nearest named instance that leads here; failing that, the furthest unnamed one."""
    seen = {instance}
    used_by = {} if instance.name else _uses_within(instance.file)
    while not instance.name and len(seen) <= _DEEPEST:
        user = next((use.user for use in used_by.get(instance, []) if use.user not in seen), None)
        if user is None:
            break
        seen.add(instance := user)
    return instance


def shown_page(instance: Instance, page: Page) -> tuple[Instance, int]:
    """The owner that gives a page of `instance` its boxes, and the page's number there."""
    for owner in owner_of(instance), instance:
        document = templates.read(owner)
        if isinstance(document, Document) and page in (pages := document.page_list()):
            return owner, pages.index(page) + 1
    return instance, 1
