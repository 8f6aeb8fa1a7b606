"""Rules for one instance: its pages and links."""

from collections.abc import Iterator

from oni.drafts.subtitles import SubtitleSource
from oni.errors import BrokenLinkError
from oni.query.usage import links_of
from oni.templates.pages import Document, Objectives
from oni.typeset.panels import OWNER_TAGS, set_page
from oni.verify.lint.rules import ERROR, WARNING, Fault, Rules, UnjudgedError
from oni.verify.lint.subjects import Item

RULES = Rules[Item]()


@RULES.rule("overflow", ERROR, *OWNER_TAGS)
def page_overflow(item: Item) -> Iterator[Fault]:
    document, tag, doubt = item.template, item.instance.tag, None
    if not isinstance(document, Document):
        return
    for number, page in enumerate(document.page_list(), 1):
        if page is None:
            continue
        for panel in set_page(page, tag, item.source.stage, item.release):
            doubt = doubt or panel.doubt
            if panel.overflow:
                message = f"{panel.height} px in a box of {panel.box.height}"
                mend = "shorten it, use a smaller font or move text to another page"
                address = f"{item.instance.address}/{number}/{panel.name}"
                message = f"{message}: {panel.overflow} px are cut off; {mend}"
                yield Fault(message, address=address, amount=panel.overflow)
    if doubt:
        raise UnjudgedError(doubt)


@RULES.rule("bad-line", ERROR, "SUBT")
def bad_line(item: Item) -> Iterator[Fault]:
    if isinstance(file := item.instance.file, SubtitleSource):
        if not file.lines:
            raise UnjudgedError("the file is empty; write key=text on each line")
        for number, text, is_ended in (line for line in file.lines if b"=" not in line.text):
            what, mend = "blank", "delete it"
            if text.strip():
                what = f"'{item.release.encoding.show(text[:30])}' has no ="
                mend = "write key=text, or join it to the line above"
            if file.release:  # `build` stores it, and passes over such a line
                if text.strip():
                    yield Fault(f"{what}, so it is part of no entry; {mend}", line=number)
                continue
            result = "hangs on such a line" if is_ended else "would hang if the line were ended"
            severity = ERROR if is_ended else WARNING
            yield Fault(f"{what}, and OniSplit {result}; {mend}", severity=severity, line=number)


@RULES.rule("empty-key", ERROR, "SUBT")
def keyless_line(item: Item) -> Iterator[Fault]:
    if isinstance(file := item.instance.file, SubtitleSource):
        for number, text, _ in (line for line in file.lines if line.text.startswith(b"=")):
            message = "has no key, so OniSplit drops it; give it its key back"
            yield Fault(message, severity=ERROR if text[1:] else WARNING, line=number)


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


@RULES.rule("wrong-level", ERROR, Objectives.TAG)
def wrong_level(item: Item) -> Iterator[Fault]:
    objectives, level = item.template, item.instance.file.level
    if isinstance(objectives, Objectives) and level and objectives.level != level:
        message = f"names level {objectives.level} but is in level {level}, so it is never shown"
        yield Fault(f"{message}; set its level to {level}")
