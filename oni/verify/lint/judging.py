"""Running the checks over one file of instances: over its texts, its instances and itself."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import NamedTuple

from oni import templates
from oni.container.instance import Container, FileKind, Instance
from oni.container.links import LinkTo
from oni.container.template import Template, Trait
from oni.drafts.draft import Draft
from oni.drafts.subtitles import SubtitleSource
from oni.encoding.detection import is_legacy
from oni.errors import Remedy, collecting
from oni.source.oni import OniSource
from oni.texts import TEXT_TAGS, OniText, all_texts
from oni.texts.walk import texts_in
from oni.verify.lint.context import OniContext, PlatformView
from oni.verify.lint.findings import Location
from oni.verify.lint.registry import checks_for
from oni.verify.lint.report import Report
from oni.verify.lint.subjects import (
    BoxedText,
    Replacement,
    SourceLines,
    StoredText,
    TextCensus,
    TextsOfFile,
)
from oni.verify.lint.visibility import in_each_place, is_idle_menu, is_unread_table, may_be_unseen

_OF_ANOTHER_RELEASE = "texts with high bytes are of an unknown release"

PartKey = tuple[str, int]  # the label of a file, and the index of an instance in it


class Premises(NamedTuple):
    """What only all the files together can tell, and what changes how one of them is judged."""

    shown_elsewhere: frozenset[int] = frozenset()  # its parts that another file's instance shows
    is_of_another_release: bool = False  # so that its legacy texts cannot be judged


class FileJudge:
    """Judges one file, and gathers what the engine needs to know of its texts."""

    def __init__(self, view: PlatformView, file: Container, premises: Premises) -> None:
        self.report = Report()
        self.census = TextCensus(0, 0)
        self.first_legacy_text: Location | None = None
        self.shown_parts: set[PartKey] = set()  # in other files
        self.unseen: set[str] = set()  # the addresses of owners that the player may never see
        self.unread: set[str] = set()  # and of tables that the game never reads
        self._source, self._file, self._premises = view.source, file, premises
        self._context = OniContext(view, self.report)

    def judge_content(self, only: Callable[[Instance], bool] = lambda _: True) -> None:
        """Check the file's texts and templates. `only` picks the instances, with their texts."""
        file, source = self._file, self._source

        def is_judged(instance: Instance) -> bool:
            return (
                _is_loaded(instance, source)
                and only(instance)
                and not is_idle_menu(instance, source)
            )

        with collecting(self.report.errors):
            by_owner = self._texts_by_owner(is_judged)
            for owner, texts in by_owner.items():
                self._judge_owner(owner, texts)
            templates.require_whole(file)
            for instance in file.instances_among(_tags_with_checks()):
                if instance not in by_owner and is_judged(instance):
                    self._judge_template(instance)

    def _texts_by_owner(
        self, is_judged: Callable[[Instance], bool]
    ) -> dict[Instance, list[OniText]]:
        found = texts_in(self._file, self.report.errors)
        self.shown_parts = {(part.file.entry.label, part.index) for part in found.shown_parts}
        by_owner = {
            owner: texts
            for owner, texts in found.by_owner.items()
            if owner.index not in self._premises.shown_elsewhere and is_judged(owner)
        }
        texts = [text for each in by_owner.values() for text in each]
        legacy = [text for text in texts if is_legacy(text.data)]
        self.census = TextCensus(len(texts), len(legacy))
        self.first_legacy_text = self._context.locate(legacy[0]) if legacy else None
        self._context.run(TextsOfFile(self._file, texts), self._file)
        return by_owner

    def _judge_owner(self, owner: Instance, texts: list[OniText]) -> None:
        checked = [self._judge_text(text) for text in texts]
        is_owner_checked = self._judge_template(owner)  # now, while the layouts are still cached
        for text, is_checked in zip(texts, checked, strict=True):
            self.report.texts[text.address] = is_checked and is_owner_checked

    def _judge_text(self, text: OniText) -> bool:
        """Check a text in each place where it is drawn, and return whether every check could."""
        context, stage = self._context, self._source.stage
        # A text of another release would break nearly every rule, and `wrong-release` says why.
        is_foreign = self._premises.is_of_another_release and text.place and is_legacy(text.data)
        if is_foreign:
            gap = context.not_checked(_OF_ANOTHER_RELEASE, Remedy.NAME_RELEASE, at=text.owner)
            self.report.add(gap)
        is_checked = not is_foreign
        for placed in in_each_place(text, stage):
            boxed = BoxedText(text.data, partial(placed.box, stage), context.release, text)
            if text.place and not is_foreign:
                is_checked &= context.run(boxed, text)
            is_checked &= context.run(StoredText(text, boxed), text)
        return is_checked

    def _judge_template(self, instance: Instance) -> bool:
        if may_be_unseen(instance, self._source.stage):
            self.unseen.add(instance.address)
        template = None
        with collecting(self.report.errors):
            if template := templates.read(instance):
                template.require_readable()
        return template is not None and self._context.run(template, instance)

    def judge_draft(self) -> None:
        """Check a draft's lines, and report each text that could not be stored as written."""
        file, context = self._file, self._context
        with collecting([]):  # `judge_content` names a file that cannot be read
            if isinstance(file, SubtitleSource):
                context.run(SourceLines(file), file.main)
            if isinstance(file, Draft) and file.encode_problems:
                by_line = {text.line: text for text in all_texts([file], [])}
                for problem in file.encode_problems:
                    where = context.locate(by_line.get(problem.line) or file)
                    context.run(problem, where._replace(line=problem.line))

    def judge_place(self) -> None:
        """Check the file itself and its names: whether the game gets them, and in whose place."""
        file, source, context = self._file, self._source, self._context
        named = list(named_instances(file)) if source.stack.is_in_use(file) else []
        for instance in named:
            context.run(instance, instance)
            if is_unread_table(instance):
                self.unread.add(instance.address)
        context.run(file, file)
        if source.without_mod and source.is_mod(file):
            for instance in (x for x in named if x.tag in TEXT_TAGS and source.stack.is_used(x)):
                with collecting(self.report.errors):
                    context.run(Replacement(instance, source.original_of(instance)), instance)


@cache
def _tags_with_checks() -> list[str]:
    """Return the tags whose templates can have a finding: by a link, or by a check of their own."""
    return [
        tag
        for tag, template in templates.TEMPLATES.items()
        if template.fields_holding(LinkTo) or checks_for(template) != checks_for(Template)
    ]


def named_instances(file: Container) -> Iterator[Instance]:
    """Yield the named instances that hold text or that the game asks for by name."""
    tags = dict.fromkeys((*TEXT_TAGS, *templates.tags_with(Trait.ASKED_FOR_BY_NAME)))
    with collecting([]):  # `judge_content` names a file that cannot be read
        yield from (instance for instance in file.instances_among(tags) if instance.name)


def _is_loaded(instance: Instance, source: OniSource) -> bool:
    """Return whether the game gets an instance of a file that is read."""
    stack, file = source.stack, instance.file
    if file.KIND is not FileKind.LEVEL or not instance.name or not stack.loads(file):
        return True
    if stack.is_used(instance):
        return True
    # The game reads a level's own copy until the level is rebuilt with the loose file beside it.
    hider = stack.hider(file, instance.name)
    return stack.layer_of[file].is_listed and hider is not None and hider.KIND is not FileKind.LEVEL
