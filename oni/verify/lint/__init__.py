"""What is wrong, where, and what to do. Each rule is one function in a `*_rules` module."""

from collections.abc import Iterable, Sequence
from functools import partial

from oni.base.progress import Progress, stepping
from oni.container.instance import Container, Instance
from oni.errors import BrokenLinkError, OniError, collecting
from oni.font import code_label
from oni.query.usage import LINKING_TAGS
from oni.release import DEFAULT_RELEASE, Release
from oni.source import Source
from oni.source.oni import OniSource
from oni.source.ta import TaSource
from oni.texts import OniText, all_texts
from oni.texts.wrong_encoding import is_legacy
from oni.typeset.boxes import Box
from oni.verify.lint import (
    encoding_rules,
    font_rules,
    instance_rules,
    key_rules,
    source_rules,
    stored_rules,
    text_rules,
)
from oni.verify.lint.encoding_rules import WRONG_RELEASE
from oni.verify.lint.rules import Finding, Report, Severity
from oni.verify.lint.subjects import Item, Whole
from oni.verify.lint.text_rules import Setting

__all__ = ["RULE_NAMES", "WRONG_RELEASE", "Finding", "Report", "Severity", "lint", "lint_typed"]

_FOR_ITEMS = instance_rules, key_rules, font_rules
_FOR_WHOLES = encoding_rules, source_rules
RULE_NAMES = sorted(
    {
        name
        for module in (text_rules, stored_rules, *_FOR_ITEMS, *_FOR_WHOLES)
        for name, _, _ in module.RULES.checks
    }
)


def lint(
    source: Source,
    release: Release = DEFAULT_RELEASE,
    levels: Iterable[int] = (),
    progress: Progress | None = None,
) -> Report:
    report = Report()
    if isinstance(source, TaSource):
        _lint_fonts(source, report)
        return report
    files = source.select(levels)
    refused: set[Container] = set()
    texts = all_texts(files, report.errors, progress, refused)
    for module in _FOR_WHOLES:
        module.RULES.run(Whole(source, texts, release), "", report)
    foreign = any(finding.rule == WRONG_RELEASE for finding in report.findings)
    by_file: dict[Container, list[OniText]] = {}
    for text in texts:
        by_file.setdefault(text.owner.file, []).append(text)
    for file in stepping(files, progress):
        if file in refused:
            continue
        with collecting(report.errors):
            instances = file.instances_among(("SUBT", "TSFL", *LINKING_TAGS))
            _lint(source, instances, by_file.get(file, []), release, report, foreign=foreign)
    return _tidied(report)


def lint_typed(data: bytes, box: Box, release: Release, *, single_line: bool = False) -> Report:
    """A text that is in no file."""
    report = Report()
    text_rules.RULES.run(Setting(data, lambda: box, release, single_line=single_line), "", report)
    return report


def _lint(
    source: OniSource,
    instances: Iterable[Instance],
    texts: Sequence[OniText],
    release: Release,
    report: Report,
    *,
    foreign: bool,
) -> None:
    for text in texts:
        if _is_used(text.owner):
            setting = Setting(text.data, partial(text.box, source.stage), release)
            # Another release's text would break every rule; wrong-release says so once.
            if text.place and not (foreign and is_legacy(text.data)):
                text_rules.RULES.run(setting, text.address, report, text.line)
            stored_rules.RULES.run(stored_rules.Stored(text, setting), text.address, report)
    for instance in filter(_is_used, instances):
        for module in _FOR_ITEMS:
            module.RULES.run(Item(instance, source, release), instance.address, report)


def _is_used(instance: Instance) -> bool:
    """A copy that another hides is never drawn, and neither are a hidden file's parts."""
    try:
        owner = instance if instance.file.level is not None else Instance(instance.file, 0)
        return owner.in_use == owner
    except OniError:
        return True


def _tidied(report: Report) -> Report:
    report.errors = [error for error in report.errors if not isinstance(error, BrokenLinkError)]
    unique = dict.fromkeys(report.findings)
    report.findings = sorted(unique, key=lambda each: (_owner_key(each.address), each.line or 0))
    return report


def _owner_key(address: str) -> tuple[int, str]:
    """Findings stay in the order found within one instance, and levels sort as numbers."""
    first, _, rest = address.partition("/")
    level = first.removeprefix("level")
    return (int(level), rest.partition("/")[0]) if level.isdigit() else (0, first)


def _lint_fonts(source: TaSource, report: Report) -> None:
    for copy in source.copies(report.errors):
        with collecting(report.errors):
            for code, fault in copy.font.bad_glyphs.items() if copy.is_font else ():
                address, message = f"{copy.address}/{code_label(code)}", f"{fault}; redraw it"
                report.findings.append(Finding("bad-glyph", Severity.WARNING, address, message))
