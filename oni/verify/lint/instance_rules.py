"""Rules for one instance: its pages, keys, links and glyphs."""

from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from oni import templates
from oni.container.instance import Instance, Template
from oni.container.loose import SubtitleSource
from oni.errors import BrokenLinkError
from oni.font import code_label
from oni.query.usage import links_of, owner_of
from oni.release import Release
from oni.source.oni import OniSource
from oni.templates.fonts import Family, Language, StoredFont
from oni.templates.pages import Document, Objectives
from oni.templates.subtitles import Entry, Subtitles
from oni.typeset.panels import OWNER_TAGS, absent_image, set_page
from oni.verify.lint.rules import Fault, Rules, Severity, UnjudgedError

ERROR, WARNING = Severity.ERROR, Severity.WARNING


class Item(NamedTuple):
    instance: Instance
    source: OniSource
    release: Release

    @property
    def template(self) -> Template | None:
        return templates.read(self.instance)

    @property
    def owner(self) -> Instance:
        return owner_of(self.instance)

    @property
    def entries(self) -> Iterable[tuple[int, Entry]]:
        """With their indices; none unless it is an array of subtitles."""
        array = self.template
        return enumerate(array.entries) if isinstance(array, Subtitles) else ()

    def at_entry(self, index: int, entry: Entry, message: str) -> Fault:
        address = f"{self.instance.address}/{entry.part}"
        return Fault(message, address=address, line=self.instance.file.line_of(index))


RULES = Rules[Item]()


@RULES.rule("overflow", ERROR)
def page_overflow(item: Item) -> Iterator[Fault]:
    document, tag, doubt = item.template, item.instance.tag, None
    if not (isinstance(document, Document) and tag in OWNER_TAGS):
        return
    for number, page in enumerate(document.page_list(), 1):
        if page is None:
            continue
        for panel in set_page(page, tag, item.source.stage, item.release):
            # A level that lacks an image is normal; loose files may only have been lent too little.
            doubt = doubt or panel.doubt or (None if item.source.levels else absent_image(page))
            if panel.overflow:
                message = f"{panel.height} px in a box of {panel.box.height}"
                mend = "shorten it, use a smaller font or move text to another page"
                address = f"{item.instance.address}/{number}/{panel.name}"
                yield Fault(f"{message}: {panel.overflow} px are cut off; {mend}", address=address)
    if doubt:
        raise UnjudgedError(doubt)


@RULES.rule("hidden-key", ERROR)
def hidden_key(item: Item) -> Iterator[Fault]:
    if isinstance(array := item.template, Subtitles):
        show = item.release.encoding.show
        for index, entry in enumerate(array.entries):
            if earlier := array.hidden.get(entry.part):
                same = earlier.key.upper() == entry.key.upper()
                mend = "rename or remove one" if same else "move this line above it"
                message = f"never found: the earlier key '{show(earlier.key)}' always answers"
                yield item.at_entry(index, entry, f"{message} for '{show(entry.key)}'; {mend}")


@RULES.rule("empty-key", ERROR)
def empty_key(item: Item) -> Iterator[Fault]:
    for index, entry in item.entries:
        if not entry.key:
            message = f"entry {index + 1} has no key, so no name finds it; give it its key back"
            severity = ERROR if entry.text else WARNING
            yield item.at_entry(index, entry, message)._replace(severity=severity)


@RULES.rule("padded-key", WARNING)
def padded_key(item: Item) -> Iterator[Fault]:
    for index, entry in item.entries:
        if entry.key != entry.key.strip():
            key = item.release.encoding.show(entry.key)
            message = f"the space is part of the key '{key}', so its name will not find it"
            yield item.at_entry(index, entry, f"{message}; write key=text with no spaces")


@RULES.rule("utf8-text", ERROR)
def marked_key(item: Item) -> Iterator[Fault]:
    """Joining two files that Notepad saved leaves the second's mark in front of a key."""
    for index, entry in item.entries:
        if entry.key.startswith(BOM_UTF8):
            message = "a byte order mark (EF BB BF) is part of the key, so its name"
            yield item.at_entry(index, entry, f"{message} will not find it; delete the mark")


@RULES.rule("bad-line", ERROR)
def bad_line(item: Item) -> Iterator[Fault]:
    if isinstance(file := item.instance.file, SubtitleSource):
        if not (file.imported.block or file.imported.bad_lines):
            raise UnjudgedError("the file is empty")
        for number, line in file.imported.bad_lines.items():
            what = (
                f"'{item.release.encoding.show(line[:30])}' has no =" if line.strip() else "blank"
            )
            mend = "write key=text, or join it to the line above" if line.strip() else "delete it"
            yield Fault(f"{what}, and OniSplit hangs on such a line; {mend}", line=number)


@RULES.rule("broken-link", ERROR)
def broken_link(item: Item) -> Iterator[Fault]:
    owner = None
    for field, link in links_of(item.instance):
        try:
            link.template()
        except BrokenLinkError as error:
            where = f"{field} of {item.instance.tag} {item.instance.address}"
            message = f"{where}: {error.problem}, which can crash the game"
            owner = owner or item.owner.address
            yield Fault(f"{message}; link it to a {link.expected}", address=owner)


@RULES.rule("wrong-level", ERROR)
def wrong_level(item: Item) -> Iterator[Fault]:
    objectives, level = item.template, item.instance.file.level
    if isinstance(objectives, Objectives) and level and objectives.level != level:
        message = f"names level {objectives.level} but is in level {level}, so it is never shown"
        yield Fault(f"{message}; set its level to {level}")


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
