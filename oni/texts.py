"""Every text of a source, with its address, state and box. Search, lint and diff all read this."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from oni import limits, templates
from oni.address import bytes_in, is_under, segment
from oni.container.instance import Container, Instance
from oni.container.links import Link, T
from oni.errors import ExcessError, OniError, collecting
from oni.release import Release
from oni.source.oni import Progress
from oni.templates.pages import Document, ManyPages, OnePage, Page, PageArray
from oni.templates.strings import HudHelp, HudLabel, Name, NameArray, String, StringArray
from oni.templates.subtitles import MESSAGES, SUBTITLES, Subtitles
from oni.typeset.boxes import Box, Place, Stage
from oni.typeset.layout import stretches
from oni.typeset.panels import OWNER_TAGS, part_places

# Owners come before their parts, so that a part is listed alone only if nothing shows it.
_PART_TAGS = (PageArray.TAG, Page.TAG, StringArray.TAG, String.TAG, Name.TAG)
TEXT_TAGS = (Subtitles.TAG, *OWNER_TAGS, HudHelp.TAG, NameArray.TAG, *_PART_TAGS)
_SUBTITLE_PLACES = {SUBTITLES: Place.SUBTITLE, MESSAGES: Place.MESSAGE}


class Text(NamedTuple):
    address: str
    owner: Instance
    data: bytes
    place: Place | None  # None if the game never draws it
    holder: Instance  # the instance whose bytes, or raw data, hold it
    capacity: int | None = None  # of its field, with the NUL
    key: bytes | None = None
    line: int | None = None  # in a subtitle source
    page: Page | None = None
    string: String | None = None

    @property
    def is_unterminated(self) -> bool:
        return len(self.data) == self.capacity

    def box(self, stage: Stage) -> Box:
        """Where it is drawn, with the state that it starts in. A preview if it is never drawn."""
        box = stage.box(self.place or Place.UNKNOWN)
        if self.key is not None and self.place is Place.UNKNOWN:
            box = box._replace(doubt=f"only the names {SUBTITLES} and {MESSAGES} have a known box")
        state = box.state.under(self.page.header if self.page else None, "page")
        return box._replace(
            state=state.under(self.string.header if self.string else None, "string")
        )

    def plain(self, release: Release) -> str:
        """The words without their colour codes."""
        if b"[" not in self.data and b"]" not in self.data:
            return release.encoding.show(self.data)
        drawn = (stretch.characters for stretch in stretches(self.data, release))
        return release.encoding.show(b"".join(self.data[c[0].offset : c[-1].end] for c in drawn))


def texts_of(
    owner: Instance, errors: list[OniError] | None = None, tally: limits.Tally | None = None
) -> list[Text]:
    """The texts under one instance. With `errors`, those past a damaged part too.

    One `tally` for many owners limits how much they may share.
    """
    with collecting(errors):
        return _Walk(errors, tally or limits.Tally()).texts(owner)
    return []


class _Walk:
    def __init__(self, errors: list[OniError] | None, tally: limits.Tally) -> None:
        self.errors = errors
        self.reached: set[Instance] = set()
        self._tally = tally

    def texts_in(self, file: Container) -> list[Text]:
        found: list[Text] = []
        for owner in file.instances_among(TEXT_TAGS):
            if owner not in self.reached:
                found += (texts := self.texts(owner))
                self._tally.add(limits.FILE_TEXTS, len(texts), "texts", file.path)
        return found

    def texts(self, owner: Instance) -> list[Text]:
        found: list[Text] = []
        self._owner, self._steps = owner, 0
        try:
            found += self._of(owner)
        except OniError as error:
            self._pass_over(error)
        return found

    def _pass_over(self, error: OniError) -> None:
        """Damage costs one part, but an excess ends the walk."""
        with collecting(None if isinstance(error, ExcessError) else self.errors):
            raise error

    def _follow(self, links: Sequence[Link[T]]) -> Iterator[tuple[int, T]]:
        """Each link's number from 1 and what it leads to, passing over the empty and damaged."""
        self._steps += len(links)
        if self._steps > limits.OWNED_STRINGS:
            problem = f"past the limit of {limits.OWNED_STRINGS:,} linked parts"
            raise ExcessError.at(str(self._owner), problem)
        for number, link in enumerate(links, 1):
            try:
                target = link.follow()
            except OniError as error:
                self._pass_over(error)
                continue
            if target:
                if self._tally.is_repeat(target):
                    size = (
                        len(target.text)
                        if isinstance(target, String | Name)
                        else 4 * target.item_count()
                    )
                    self._tally.repeat_text(size, self._owner.file.path)
                self.reached.add(target.origin)
                yield number, target

    def _of(self, owner: Instance) -> Iterator[Text]:
        template, address = templates.read(owner), owner.address
        match template:
            case Subtitles():
                yield from _subtitles(template)
            case HudHelp():
                for number, label in enumerate(template.labels, 1):
                    capacity = HudLabel.text.size
                    yield Text(f"{address}/{number}", owner, label.text, Place.HUD, owner, capacity)
            case NameArray():
                for number, name in self._follow(template.names):
                    yield _name(f"{address}/{number}", owner, name)
            case Name():
                yield _name(address, owner, template)
            case String():
                yield _string(address, owner, template, Place.UNKNOWN, None)
            case StringArray():
                for number, string in self._follow(template.strings):
                    yield _string(f"{address}/{number}", owner, string, Place.UNKNOWN, None)
            case Document():
                for number, page in self._pages(template):
                    yield from self._page(f"{address}/{number}", owner, page)

    def _pages(self, document: Document) -> Iterator[tuple[int, Page]]:
        match document:
            case Page():
                yield 1, document
            case PageArray():
                yield from self._follow(document.pages)
            case ManyPages():
                for _, array in self._follow([document.pages]):
                    yield from self._pages(array)
            case OnePage():
                yield from self._follow([document.page])

    def _page(self, address: str, owner: Instance, page: Page) -> Iterator[Text]:
        places = part_places(owner.tag)
        for part, link in page.parts.items():
            for _, array in self._follow([link]):
                for number, string in self._follow(array.strings):
                    yield _string(
                        f"{address}/{part}/{number}", owner, string, places.get(part), page
                    )


def _subtitles(subtitles: Subtitles) -> Iterator[Text]:
    owner, file = subtitles.origin, subtitles.origin.file
    address, place = owner.address, _SUBTITLE_PLACES.get(owner.name or "", Place.UNKNOWN)
    for index, (key, text, part) in enumerate(subtitles.entries):
        yield Text(
            f"{address}/{part}", owner, text, place, owner, key=key, line=file.line_of(index)
        )


def _name(address: str, owner: Instance, name: Name) -> Text:
    return Text(address, owner, name.text, None, name.origin, Name.text.size)


def _string(
    address: str, owner: Instance, string: String, place: Place | None, page: Page | None
) -> Text:
    capacity = String.text.size
    return Text(
        address, owner, string.text, place, string.origin, capacity, page=page, string=string
    )


def all_texts(
    files: Sequence[Container],
    errors: list[OniError] | None = None,
    progress: Progress | None = None,
    refused: set[Container] | None = None,
) -> list[Text]:
    """Each text once under every owner that shows it, or alone if none does.

    A file that is past a limit gives no texts, and is added to `refused`.
    """
    walk = _Walk(errors, limits.Tally())
    texts: list[Text] = []
    for done, file in enumerate(files):
        if progress:
            progress(done, len(files))
        with collecting(errors):
            try:
                texts += walk.texts_in(file)
            except ExcessError:
                if refused is not None:
                    refused.add(file)
                raise
    return [text for text in texts if text.owner not in walk.reached]


def text_at(owner: Instance, parts: Sequence[str], errors: list[OniError]) -> Text | None:
    """The first text at or under the parts of an address. A key may be in any case."""
    texts = texts_of(owner, errors)
    wanted = "/".join([owner.address, *parts])
    if owner.tag == Subtitles.TAG and parts and not parts[0].startswith("@"):
        wanted = "/".join([owner.address, segment(bytes_in(parts[0])), *parts[1:]])
    exact = (text for text in texts if is_under(text.address, wanted))
    folded = (text for text in texts if is_under(text.address.lower(), wanted.lower()))
    return next(exact, None) or next(folded, None)
