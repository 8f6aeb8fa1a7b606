"""Gathering the texts of an instance or of many files, past damage and within the limits."""

from collections.abc import Iterator, Sequence
from typing import Any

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


def texts_of(
    owner: Instance, errors: list[OniError] | None = None, tally: limits.Tally | None = None
) -> list[OniText]:
    """The texts under one instance. With `errors`, those past a damaged part too.

    One `tally` for many owners limits how much they may share.
    """
    with collecting(errors):
        return _Walk(errors, tally).texts(owner)
    return []


class _Walk:
    def __init__(self, errors: list[OniError] | None, tally: limits.Tally | None = None) -> None:
        self.errors = errors
        self.reached: set[Instance] = set()
        self._tally = tally or limits.Tally()

    def texts_in(self, file: Container) -> list[OniText]:
        found: list[OniText] = []
        for owner in file.instances_among(TEXT_TAGS):
            if owner not in self.reached:
                found += (texts := self.texts(owner))
                self._tally.add(limits.FILE_TEXTS, len(texts), file.path)
        return found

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
            for text in texts(template, self):
                if text.offset is not None and text.holder.file is owner.file:
                    text.line = owner.file.line_of(text.holder, text.offset)
                yield text

    def _pass_over(self, error: OniError) -> None:
        """Damage costs one part, but an excess ends the walk."""
        with collecting(None if isinstance(error, ExcessError) else self.errors):
            raise error

    def follow(self, links: Sequence[Link[T]]) -> Iterator[tuple[int, T]]:
        self._steps += len(links)
        limits.LINKED_PARTS.check(self._steps, self.owner)
        for number, link in enumerate(links, 1):
            try:
                target = link.follow()
            except OniError as error:
                self._pass_over(error)
                continue
            if target:
                # The owner's file pays, since the link may lie in a sound one that it borrows from.
                self._tally.use_text(target, target.weight, self.owner.file.path)
                self.reached.add(target.origin)
                yield number, target


class _Trailing(_Walk):
    def __init__(self) -> None:
        super().__init__(None)
        self.trail: list[Link[Any]] = []

    def follow(self, links: Sequence[Link[T]]) -> Iterator[tuple[int, T]]:
        for number, target in super().follow(links):
            self.trail.append(links[number - 1])
            yield number, target
            self.trail.pop()


def trails_of(owner: Instance) -> list[tuple[OniText, list[Link[Any]]]]:
    """Each text under an instance, with the links that lead to its holder."""
    walk = _Trailing()
    return [(text, list(walk.trail)) for text in walk.each_text(owner)]


def all_texts(
    files: Sequence[Container],
    errors: list[OniError] | None = None,
    progress: Progress | None = None,
    refused: set[Container] | None = None,
) -> list[OniText]:
    """Each text once under every owner that shows it, or alone if none does.

    A file that is past a limit gives no texts, and is added to `refused`.
    """
    walk = _Walk(errors)
    texts: list[OniText] = []
    for file in stepping(files, progress):
        with collecting(errors):
            try:
                texts += walk.texts_in(file)
            except ExcessError:
                if refused is not None:
                    refused.add(file)
                raise
    return [text for text in texts if text.owner not in walk.reached]


def text_at(owner: Instance, parts: Sequence[str], errors: list[OniError]) -> OniText | None:
    """The first text at or under the parts of an address. A key may be in any case."""
    texts = texts_of(owner, errors)
    wanted = "/".join([owner.address, *parts])
    if owner.tag == Subtitles.TAG and parts and not parts[0].startswith("@"):
        wanted = "/".join([owner.address, segment(bytes_in(parts[0])), *parts[1:]])
    exact = (text for text in texts if is_under(text.address, wanted))
    folded = (text for text in texts if is_under(text.address.lower(), wanted.lower()))
    return next(exact, None) or next(folded, None)
