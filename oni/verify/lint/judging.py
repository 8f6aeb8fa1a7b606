"""Running the rules over the texts and instances of some files."""

from collections.abc import Callable, Sequence
from functools import partial

from oni import templates
from oni.base.progress import Progress, stepping
from oni.container.instance import Container, Instance
from oni.container.level import Level
from oni.container.loose import OniFile
from oni.encoding.detection import is_legacy
from oni.encoding.releases import Release
from oni.errors import collecting
from oni.query.usage import LINKING_TAGS
from oni.source.oni import OniSource
from oni.templates.strings import String
from oni.texts import OniText, all_texts
from oni.verify.lint import (
    ascii_rules,
    encoding_rules,
    font_rules,
    instance_rules,
    key_rules,
    screen_rules,
    source_rules,
    stored_rules,
    text_rules,
    title_rules,
)
from oni.verify.lint.encoding_rules import WRONG_RELEASE
from oni.verify.lint.rules import WARNING, Report, Rules
from oni.verify.lint.screen_rules import MENU_TAGS, in_each_place, is_idle_menu, may_be_unseen
from oni.verify.lint.subjects import Item, Whole
from oni.verify.lint.text_rules import Setting

_FOR_ITEMS = instance_rules, key_rules, font_rules, ascii_rules, screen_rules
_FOR_WHOLES = encoding_rules, source_rules
MODULES = text_rules, title_rules, stored_rules, *_FOR_ITEMS, *_FOR_WHOLES
_ITEM_RULES = Rules[Item](*(module.RULES for module in _FOR_ITEMS))
_ITEM_TAGS = "SUBT", "TSFL", *LINKING_TAGS


def judge(
    source: OniSource,
    files: Sequence[Container],
    release: Release,
    progress: Progress | None = None,
    only: Callable[[Instance], bool] = lambda _: True,
) -> Report:
    """`only` picks the instances, and with them the texts that they own."""
    report = Report()

    def is_judged(instance: Instance) -> bool:
        return (
            _is_loaded(source, instance) and only(instance) and not is_idle_menu(instance, source)
        )

    refused: set[Container] = set()
    by_owner: dict[Instance, list[OniText]] = {}
    for text in all_texts(files, report.errors, progress, refused):
        by_owner.setdefault(text.owner, []).append(text)
    by_owner = {owner: texts for owner, texts in by_owner.items() if is_judged(owner)}
    whole = Whole(source, [text for texts in by_owner.values() for text in texts], release)
    for module in _FOR_WHOLES:
        module.RULES.run(whole, "", report)
    foreign = next((each for each in report.findings if each.rule == WRONG_RELEASE), None)
    judged = set(by_owner)

    def judge_instance(instance: Instance) -> None:
        item, rules = Item(instance, source, release), _ITEM_RULES.for_kind(instance.tag)
        with collecting(report.errors):
            if template := item.template:
                template.require_readable()
        if not rules.run(item, instance.address, report):
            report.texts |= {text.address: False for text in by_owner.get(instance, ())}

    for owner, texts in stepping(list(by_owner.items()), progress):
        address = owner.address
        for text in texts:
            # Another release's text would break every rule; wrong-release says so once.
            is_foreign = foreign is not None and text.place is not None and is_legacy(text.data)
            if is_foreign:
                report.not_checked(address, encoding_rules.FOREIGN_TEXT)
            places = in_each_place(text, source.stage)
            verdicts = [_judge_text(whole, each, address, report, is_foreign) for each in places]
            report.texts[text.address] = all(verdicts)
        judge_instance(owner)  # now, while its texts' layouts are still at hand
    for file in stepping([file for file in files if file not in refused], progress):
        with collecting(report.errors):
            templates.require_whole(file)
            for instance in file.instances_among(_ITEM_TAGS):
                if (
                    instance not in by_owner
                    and not _is_plain_part(instance)
                    and is_judged(instance)
                ):
                    judge_instance(instance)
                    judged.add(instance)
    _spare(report, {each.address for each in judged if may_be_unseen(each, source.stage)})
    return report


def _is_plain_part(instance: Instance) -> bool:
    """A string that has been read and links to nothing, as most are: no rule can fault it."""
    string = instance.file.parsed.get(instance.index)
    return isinstance(string, String) and not string.header.family


def _spare(report: Report, unseen: set[str]) -> None:
    """The player may lose nothing at these addresses, or in their items."""
    report.findings = [
        each._replace(severity=WARNING)
        if each.address in unseen or each.address.rpartition("/")[0] in unseen
        else each
        for each in report.findings
    ]


def _judge_text(whole: Whole, text: OniText, owner: str, report: Report, is_foreign: bool) -> bool:
    setting = Setting(text.data, partial(text.box, whole.source.stage), whole.release)
    where = text.address, report, text.line, owner
    is_whole = not is_foreign and (
        not text.place or text_rules.RULES.for_kind(setting.kind).run(setting, *where)
    )
    if text.owner.tag in MENU_TAGS and not is_foreign:
        is_fitted = title_rules.RULES.run(setting, *where)
        if is_fitted and (mount := setting.box.mount) and mount.caveat:
            report.caveats.add(f"in check boxes, popups and lists, {mount.caveat}")
        is_whole &= is_fitted
    return stored_rules.RULES.run(stored_rules.Stored(text, setting), *where) and is_whole


def _is_loaded(source: OniSource, instance: Instance) -> bool:
    """A level file's own copy counts beside a loose one: the game reads it until it is rebuilt."""
    stack, file = source.stack, instance.file
    if stack.is_used(instance) or (file.path == source.path and not stack.loads(file)):
        return True
    if not (isinstance(file, Level) and stack.layer_of[file].is_listed and instance.name):
        return False
    return isinstance(stack.hider(file, instance.name), OniFile)
