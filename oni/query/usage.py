"""Links read backwards: what uses an instance."""

from collections.abc import Sequence
from typing import Any

from oni import templates
from oni.base.progress import Progress, stepping
from oni.container.instance import Container, Instance
from oni.container.links import Link, LinkTo, links_in
from oni.errors import collecting
from oni.templates.pages import Document, Page

LINKING_TAGS = [
    tag for tag, template in templates.TEMPLATES.items() if template.fields_holding(LinkTo)
]
_DEEPEST = 8  # valid links nest 4 deep, but wrong ones can chain without end


def links_of(instance: Instance) -> list[Link[Any]]:
    """Return the links of an instance that are not empty."""
    template = templates.read(instance)
    return links_in(template) if template else []


Uses = dict[Instance, list[Link[Any]]]  # the links that lead to each instance


def uses(files: Sequence[Container], progress: Progress | None = None) -> Uses:
    """Return the links of these files, by the instance that each leads to.

    Only tags that have a template are read, and damaged instances are skipped.
    """
    found: Uses = {}
    for file in stepping(files, progress):
        with collecting([]):
            for user in file.instances_among(LINKING_TAGS):
                with collecting([]):
                    for link in links_of(user):
                        if target := link.target():
                            found.setdefault(target, []).append(link)
    return found


def _linkers(file: Container) -> dict[int, list[int]]:
    """Return, by the index of each descriptor, the indices of the instances that link to it."""
    if file.linkers is None:
        linkers: dict[int, list[int]] = {}
        with collecting([]):
            for user in file.instances_among(LINKING_TAGS):
                with collecting([]):
                    links = {link.id: link for link in links_of(user)}.values()  # each target once
                    for target in filter(None, (link.descriptor() for link in links)):
                        linkers.setdefault(target.index, []).append(user.index)
        file.linkers = linkers
    return file.linkers


def owner_of(instance: Instance) -> Instance:
    """Return the nearest named instance that leads here, or else the furthest unnamed one."""
    seen = {instance.index}
    while not instance.name and len(seen) <= _DEEPEST:
        linkers = _linkers(instance.file).get(instance.index, [])
        if (index := next((each for each in linkers if each not in seen), None)) is None:
            break
        seen.add(index)
        instance = Instance(instance.file, index)
    return instance


def shown_page(instance: Instance, page: Page) -> tuple[Instance, int]:
    """Return the owner that decides a page's boxes, and the page's number in that owner."""
    for owner in owner_of(instance), instance:
        document = templates.read(owner)
        pages = document.page_list() if isinstance(document, Document) else ()
        for number, each in enumerate(pages, 1):
            if each and each.origin == page.origin:
                return owner, number
    return instance, 1
