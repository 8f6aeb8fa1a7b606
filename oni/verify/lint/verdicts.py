"""The verdict on one file: its findings after the steps, in a form that can be kept."""

from contextlib import suppress
from enum import IntEnum, auto
from functools import partial
from typing import NamedTuple

from oni import templates
from oni.base.address import is_under
from oni.container.instance import Container, FileKind, Instance
from oni.container.loose import OniFile
from oni.container.template import Trait
from oni.errors import OniError, collecting
from oni.source.oni import OniSource
from oni.templates.pictures import Texture
from oni.texts import TEXT_TAGS
from oni.verify.lint.baseline import Baseline
from oni.verify.lint.context import PlatformView
from oni.verify.lint.findings import Location
from oni.verify.lint.judging import FileJudge, PartKey, Premises
from oni.verify.lint.report import Report, distinct
from oni.verify.lint.steps import Likeness, compare_with_baseline, downgrade_unseen
from oni.verify.lint.subjects import TextCensus
from oni.verify.lint.visibility import is_unread_table


class Extent(IntEnum):
    """How much of a file is judged."""

    ALL = auto()  # for a file that the user opened
    SHOWN_TEXTS = auto()  # for the game's file, under a mod with a font, a dialog or the like
    TEXTS_BESIDE_PICTURES = auto()  # for the game's file, under a mod that has only pictures


class FileVerdict(NamedTuple):
    """All that lint keeps of one file. Nothing in it refers to the source."""

    report: Report | None  # None for the many files with no text and nothing wrong
    address: str | None  # of a loose file's named instance, which may differ between platforms
    census: TextCensus
    first_legacy_text: Location | None
    shown_parts: set[PartKey]


def judge_file(
    view: PlatformView,
    baseline: Baseline | None,
    file: Container,
    extent: Extent,
    premises: Premises,
) -> FileVerdict:
    """Return the verdict on one file. Only a mod over a game has a `baseline`."""
    source, was_untouched = view.source, file.is_untouched
    judge = FileJudge(view, file, premises)
    if extent is Extent.ALL:
        if source.is_read(file):
            judge.judge_content()
        if file.KIND.is_handwritten and (source.is_read(file) or source.is_translated(file)):
            judge.judge_draft()
        if source.stack.layer_of[file].platform in (None, source.stack.platform):
            judge.judge_place()
    elif source.stack.is_in_use(file):
        judge.judge_content(lambda owner: _may_change(owner, source, extent))
    report = judge.report
    unread = set() if view.has_only_unread_tables else judge.unread
    report.findings = downgrade_unseen(report.findings, judge.unseen, unread)
    report.texts |= {at: True for at in report.texts for table in unread if is_under(at, table)}
    if baseline and report.findings and (source.is_mod(file) or extent is not Extent.ALL):
        likeness_of = partial(baseline.likeness, file=file, moves=source.stack.moves_in(file))
        report.findings = compare_with_baseline(
            report.findings, likeness_of, _dropped(file, extent)
        )
    report.errors = distinct(report.errors)
    verdict = FileVerdict(
        report if report.findings or report.errors or report.texts else None,
        _main_address(file),
        judge.census,
        judge.first_legacy_text,
        judge.shown_parts,
    )
    if was_untouched and file.KIND is not FileKind.LEVEL:
        file.forget()  # nothing else has needed it so far, and thousands of them fill the memory
    return verdict


def _dropped(file: Container, extent: Extent) -> set[Likeness]:
    """Return which of the game's own findings are not even mentioned for a file."""
    if extent is not Extent.ALL:
        return {Likeness.SAME, Likeness.NO_WORSE}
    # A translator has no say in a problem that the translation leaves as it was.
    return {Likeness.SAME} if file.KIND is FileKind.TRANSLATED else set()


def _main_address(file: Container) -> str | None:
    with suppress(OniError):
        return file.main.address if isinstance(file, OniFile) else None
    return None


def extent_for_game(source: OniSource) -> Extent | None:
    """Return how much of the game must be judged under this mod, or None if nothing."""
    shared = [tag for tag in templates.tags_with(Trait.SHARED) if _mod_has(source, tag)]
    if not shared:
        return None
    return Extent.TEXTS_BESIDE_PICTURES if shared == [Texture.TAG] else Extent.SHOWN_TEXTS


def _mod_has(source: OniSource, tag: str) -> bool:
    """Return whether the game gets a named instance of this tag from the mod."""
    stack = source.stack
    for file in filter(source.is_mod, (*source.levels, *stack.files_that_may_be(tag))):
        with collecting([]):  # its own verdict names a file that cannot be read
            is_new = file.KIND is not FileKind.TRANSLATED  # a translation changes no box or font
            if is_new and any(each.name and stack.is_used(each) for each in file.instances(tag)):
                return True
    return False


def _may_change(owner: Instance, source: OniSource, extent: Extent) -> bool:
    """Return whether the mod may change how the texts of one of the game's instances look."""
    traits = templates.TEMPLATES[owner.tag].TRAITS
    if owner.tag not in TEXT_TAGS or traits & (Trait.PART | Trait.NOT_DRAWN):
        return False
    if extent is Extent.SHOWN_TEXTS:
        return not is_unread_table(owner)
    with suppress(OniError):
        names = template.picture_names() if (template := templates.read(owner)) else []
        pictures = (source.find(name, owner.file.level) for name in names)
        return any(picture and source.is_mod(picture.file) for picture in pictures)
    return True
