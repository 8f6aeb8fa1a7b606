"""Gathering the texts of an instance or of many files, skipping damage and within the limits."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from oni import templates
from oni.base import limits
from oni.base.address import bytes_in, is_under, segment
from oni.base.progress import Progress, stepping
from oni.container.instance import Container, Instance
from oni.container.links import Link, T
from oni.errors import ExcessError, OniError, collecting
from oni.templates.subtitles import Subtitles
from oni.texts.providers import PROVIDERS, TEXT_TAGS
from oni.texts.text import OniText


class FileTexts(NamedTuple):
    """The texts of one file."""

    by_owner: dict[Instance, list[OniText]]  # without the parts that another owner here shows
    shown_parts: set[Instance]  # the parts in other files that its owners show


def texts_of(
    owner: Instance, errors: list[OniError] | None = None, tally: limits.Tally | None = None
) -> list[OniText]:
    """Return the texts under one instance. With `errors`, damaged parts are skipped.

    One `tally` for many owners limits how much they may share.
    """
    with collecting(errors):
        return _Walk(errors, tally).texts(owner)
    return []


def texts_in(file: Container, errors: list[OniError] | None) -> FileTexts:
    """Return the texts of one file. This raises if the file as a whole is past a limit."""
    walk, by_owner = _Walk(errors), {}
    for owner in file.instances_among(TEXT_TAGS):
        if owner not in walk.reached and (texts := walk.texts(owner)):
            walk.tally.add(limits.FILE_TEXTS, len(texts), file.path)
            by_owner[owner] = texts
    alone = {owner: texts for owner, texts in by_owner.items() if owner not in walk.reached}
    return FileTexts(alone, {part for part in walk.reached if part.file is not file})


def all_texts(
    files: Sequence[Container],
    errors: list[OniError] | None = None,
    progress: Progress | None = None,
) -> list[OniText]:
    """Return each text once under every owner that shows it, or alone if none does."""
    by_owner: dict[Instance, list[OniText]] = {}
    shown: set[Instance] = set()
    for file in stepping(files, progress):
        with collecting(errors):
            found = texts_in(file, errors)
            by_owner |= found.by_owner
            shown |= found.shown_parts
    return [text for owner, texts in by_owner.items() if owner not in shown for text in texts]


def text_at(owner: Instance, parts: Sequence[str], errors: list[OniError]) -> OniText | None:
    """Return the first text at or under the parts of an address. A key may be in any case."""
    texts = texts_of(owner, errors)
    wanted = "/".join([owner.address, *parts])
    if owner.tag == Subtitles.TAG and parts and not parts[0].startswith("@"):
        wanted = "/".join([owner.address, segment(bytes_in(parts[0])), *parts[1:]])
    exact = (text for text in texts if is_under(text.address, wanted))
    folded = (text for text in texts if is_under(text.address.lower(), wanted.lower()))
    return next(exact, None) or next(folded, None)


def trails_of(owner: Instance) -> list[tuple[OniText, list[Link[Any]]]]:
    """Return each text under an instance, with the links that lead to its holder."""
    walk = _TrailingWalk()
    return [(text, list(walk.trail)) for text in walk.each_text(owner)]


class _Walk:
    """Follows links for the providers, and keeps count of what it has reached."""

    def __init__(self, errors: list[OniError] | None, tally: limits.Tally | None = None) -> None:
        self.errors = errors
        self.reached: set[Instance] = set()
        self.tally = tally or limits.Tally()

    def texts(self, owner: Instance) -> list[OniText]:
        found: list[OniText] = []
        try:
            found += self.each_text(owner)
        except OniError as error:
            self._pass_over(error)
        return found

    def each_text(self, owner: Instance) -> Iterator[OniText]:
        self.owner, self._steps = owner, 0
        if (template := templates.read(owner)) and (texts := PROVIDERS.get(type(template))):
            start = len(owner.address) + 1
            for text in texts(template, self):
                text.part = text.address[start:]
                if text.offset is not None and text.holder.file is owner.file:
                    text.line = owner.file.line_of(text.holder, text.offset)
                yield text

    def _pass_over(self, error: OniError) -> None:
        """Note a damaged part and carry on. An `ExcessError` is raised, and ends the walk."""
        with collecting(None if isinstance(error, ExcessError) else self.errors):
            raise error

    def follow(self, links: Sequence[Link[T]]) -> Iterator[tuple[int, T]]:
        self._steps += len(links)
        limits.LINKED_PARTS.check(self._steps, self.owner)
        file = self.owner.file
        for number, link in enumerate(links, 1):
            try:
                target = link.follow()
            except OniError as error:
                self._pass_over(error)
                continue
            if target:
                # Any number of files may link to a part of another, so not even one use is free.
                is_in_other_file = target.origin.file is not file
                self.tally.use_text(target, target.weight, file.path, is_repeat=is_in_other_file)
                self.reached.add(target.origin)
                yield number, target


class _TrailingWalk(_Walk):
    """A walk that keeps in `trail` the links that led to the current text."""

    def __init__(self) -> None:
        super().__init__(None)
        self.trail: list[Link[Any]] = []

    def follow(self, links: Sequence[Link[T]]) -> Iterator[tuple[int, T]]:
        for number, target in super().follow(links):
            self.trail.append(links[number - 1])
            yield number, target
            self.trail.pop()
