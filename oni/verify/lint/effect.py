"""What a mod does to the game: the faults that it brings, apart from those that were there."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress

from oni import templates
from oni.base.address import is_under
from oni.base.progress import Progress
from oni.container.instance import Container, Instance
from oni.encoding.releases import Release
from oni.errors import OniError, Remedy, collecting
from oni.source.oni import OniSource
from oni.templates.pages import Document
from oni.templates.strings import HudHelp
from oni.templates.subtitles import TABLES
from oni.texts import texts_of
from oni.translation.applying import Translated
from oni.typeset.boxes import Place
from oni.typeset.panels import OWNER_TAGS
from oni.verify.lint.file_rules import is_unread_table
from oni.verify.lint.judging import judge
from oni.verify.lint.rules import WARNING, Finding, Report
from oni.verify.lint.screen_rules import MENU_TAGS

# The game asks for these itself; nothing links to them.
_SHOWN_TAGS = "SUBT", "IGHH", *OWNER_TAGS, *MENU_TAGS
_PICTURE_TAGS = {"TXMP", "PSpc"}
_SHARED_TAGS = templates.TEMPLATES.keys() - {*_SHOWN_TAGS, "StNA", "TStr", "TXMB"}
_SHARED_TAGS.add("WMDD")  # it has texts of its own, and gives others their boxes


def twin_of(instance: Instance, base: OniSource) -> Instance | None:
    """The game's own instance, which this one replaces."""
    return base.find(instance.name, instance.file.level) if instance.name else None


class Before:
    """The findings that the game has without the mod, worked out a file at a time."""

    def __init__(self, source: OniSource, base: OniSource, release: Release) -> None:
        self._source, self._base = source, base
        self._release = release._replace(stated=True)  # one file alone may look foreign
        self._known: dict[tuple[Container, bool], dict[Hashable, list[Finding]]] = {}
        self._texts: dict[Instance, list[tuple[str, bytes]]] = {}

    def has(self, finding: Finding) -> bool:
        """Whether the game has this fault at that address, in the same bytes, and no smaller."""
        with suppress(OniError):
            owner, parts = self._source.locate(finding.address)
            olds = [old for old in self._at(finding) if old.span == finding.span]
            if olds and (twin := twin_of(owner, self._base)):
                part = "/".join(parts)
                if (texts := self._under(owner, part)) == self._under(twin, part):
                    return any(_is_as_bad(old, finding, by_words=not texts) for old in olds)
        return False

    def has_alike(self, finding: Finding) -> bool:
        """In the same words, whatever the text's bytes are, as for a hidden key."""
        return any(old.problem == finding.problem and not old.span for old in self._at(finding))

    def has_worse(self, finding: Finding) -> bool:
        return any(old.amount >= finding.amount > 0 for old in self._at(finding))

    def _at(self, finding: Finding) -> list[Finding]:
        """The game's findings of the same rule, at the same address."""
        owner, parts = self._source.locate(finding.address)
        if finding.is_unchecked or (twin := twin_of(owner, self._base)) is None:
            return []
        return self._findings(twin).get((finding.rule, "/".join([twin.address, *parts])), [])

    def _findings(self, twin: Instance) -> dict[Hashable, list[Finding]]:
        """Those of its file. Judging every glyph takes longest, and no text needs that."""
        with_fonts = twin.tag not in _SHOWN_TAGS
        if (key := (twin.file, with_fonts)) not in self._known:
            known = self._known[key] = {}
            spared = () if with_fonts else ("TSFF", "TSFT")
            report = judge(
                self._base, [twin.file], self._release, only=lambda x: x.tag not in spared
            )
            for each in report.findings:
                known.setdefault((each.rule, each.address), []).append(each)
        return self._known[key]

    def _under(self, owner: Instance, part: str) -> list[bytes]:
        if owner not in self._texts:
            start = len(owner.address) + 1
            self._texts[owner] = [(text.address[start:], text.data) for text in texts_of(owner)]
        return [data for at, data in self._texts[owner] if not part or is_under(at, part)]


def _is_as_bad(old: Finding, new: Finding, *, by_words: bool) -> bool:
    return old.problem == new.problem if by_words else old.amount >= new.amount


def soften_inherited(source: OniSource, before: Before, findings: list[Finding]) -> list[Finding]:
    """A translation has no say in the game's faults, so it is not told of those."""

    def softened(finding: Finding) -> Finding | None:
        with suppress(OniError):
            file = source.locate(finding.address)[0].file
            is_translated = isinstance(file, Translated)
            if is_translated and (before.has(finding) or before.has_alike(finding)):
                return None
            if (
                before.has_worse(finding)
                if is_translated
                else source.is_mod(file) and before.has(finding)
            ):
                problem = f"the game already has this fault: {finding.problem}"
                return finding._replace(severity=WARNING, problem=problem)
        return finding

    return list(filter(None, map(softened, findings)))


def effect_on_game(
    source: OniSource,
    before: Before,
    release: Release,
    levels: Iterable[int],
    progress: Progress | None,
) -> Report:
    """The game's texts in the mod's fonts, dialogs and pictures. Only what is new is kept."""
    changed: list[Instance] = []
    for file in filter(source.is_mod, source.select()):
        if isinstance(file, Translated):  # it changes no box or font
            continue
        with collecting([]):  # its own lint names a file that cannot be read
            named = (each for each in file.instances_among(_SHARED_TAGS) if each.name)
            changed += filter(source.stack.is_used, named)
    if not changed:
        return Report()
    wanted = set(levels)
    lent = filter(source.stack.is_in_use, source.game_files)
    files = [file for file in lent if not wanted or file.level in (*wanted, None)]
    report = judge(source, files, release, progress, _users_of(changed))
    report.findings = [each for each in report.findings if not before.has(each)]
    return report


def _users_of(changed: list[Instance]) -> Callable[[Instance], bool]:
    """Any text may rest on a font, a language or a dialog, but only some on a picture."""
    pictures = {each.name for each in changed if each.tag in _PICTURE_TAGS}
    reaches_all = any(each.tag not in _PICTURE_TAGS for each in changed)

    def is_user(owner: Instance) -> bool:
        if owner.tag not in _SHOWN_TAGS or reaches_all:
            return owner.tag in _SHOWN_TAGS and not is_unread_table(owner)
        if owner.tag in MENU_TAGS:  # marks and frames take their room
            return any(each.tag == "PSpc" for each in changed)
        with suppress(OniError):
            document = templates.read(owner)
            if isinstance(document, HudHelp):
                links = document.left_texture, document.right_texture
                return not pictures.isdisjoint({"TXMPleft", "TXMPright", *(x.name for x in links)})
            pages = document.page_list() if isinstance(document, Document) else ()
            return any(page and page.image.name in pictures for page in pages)
        return True

    return is_user


def miss_the_game(source: OniSource, files: Sequence[Container], report: Report) -> None:
    """With no game at hand, what a mod does to it is unknown."""
    if source.stack.has_game or _is_split_game(source):
        return
    reason = f"the game's texts are not at hand; {Remedy.LEND_GAME}"
    for file in filter(source.is_mod, files):
        with collecting([]):  # its own lint names a file that cannot be read
            templates.require_whole(file)
            for instance in (each for each in file.instances_among(_SHARED_TAGS) if each.name):
                report.not_checked(instance.address, reason)
            for table in (each for each in file.instances("SUBT") if each.name in TABLES):
                for rule in "dropped-key", "lost-colour", "missing-text":
                    report.not_checked(table.address, reason, rule)


def _is_split_game(source: OniSource) -> bool:
    """Loose files with all that level 0 has of fonts, tables and dialogs stand for a game."""
    with suppress(OniError):
        has_tables = all(map(source.find, TABLES))
        return (
            has_tables and bool(source.default_family()) and not source.stage.box(Place.PAUSE).doubt
        )
    return False
