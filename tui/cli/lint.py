"""Say what is wrong, where, and what to do.

The status is 1 if any finding is an error, and else 3 if something could not be checked.

example:
  oniscope lint MyMod --game ~/Oni --release europe
  oniscope lint Translate.tdf --game ~/TA --language german
"""

from argparse import Namespace

from oni.errors import OniError
from oni.opening.settings import Settings
from oni.translation.drafting import translation_of
from oni.verify.lint import RULES, Counts, Finding, lint
from oni.verify.lint.selection import without_rules
from tui.cli.options import Parser, open_sources
from tui.cli.output import Status, finish, flush, say, say_json, warn
from tui.cli.progress import showing_progress
from tui.cli.remarks import name_earlier_builds, name_ta_choices
from tui.remedies import with_flags
from tui.wording import lint_summary

_ALIKE_SHOWN = 3


def configure(parser: Parser) -> None:
    parser.add_source(reads_ta_text=True)
    parser.add_levels()
    parser.add_argument(
        "--rule",
        action="append",
        choices=sorted(RULES),
        metavar="RULE",
        help="only this rule; oniscope rule lists them",
    )
    parser.add_lint_options()
    parser.add_json()


def run(options: Namespace) -> Status:
    (source,) = open_sources(options, options.source, tries_fonts=True)
    if options.level and not source.oni:
        raise OniError("--level has no effect on Total Annihilation's files; leave it out")
    with showing_progress("checking") as progress:
        report = lint(source, source.release, options.level, progress)
    report = without_rules(report, source.settings.ignore)
    rules = set(options.rule or RULES)
    findings = [each for each in report.findings if _bears_on(each, rules)]
    if report.errors and not (findings or report.texts or report.scripts or report.fonts):
        return finish(report.errors)
    if options.json:
        say_json([_record(finding) for finding in findings])
    else:
        print_findings(findings)
    flush()
    name_ta_choices(source)
    name_earlier_builds(source)
    counts = Counts.of(findings)
    status = finish(report.errors, status_of(counts, source.settings))
    for caveat in sorted(report.caveats) if "title-cut" in rules else ():
        warn(caveat)
    if source.oni and (translation := translation_of(source.oni)):
        warn(translation.summary)
    warn(lint_summary(report, source.settings, counts))
    return status


def status_of(counts: Counts, settings: Settings) -> Status:
    if counts.errors or (settings.strict and counts.warnings):
        return Status.FOUND
    return Status.NOT_CHECKED if counts.unchecked else Status.FINE


def _bears_on(finding: Finding, rules: set[str]) -> bool:
    """Return whether a finding is of these rules, or says that one of them could not run."""
    is_gap = finding.is_unchecked and not (finding.skipped and rules.isdisjoint(finding.skipped))
    return is_gap or finding.rule in rules


def _record(finding: Finding) -> dict[str, object]:
    record: dict[str, object] = {"rule": finding.rule, "severity": finding.severity}
    record |= {"address": finding.cited_address}
    record |= {"message": with_flags(finding.message)}
    return record | {
        key: value for key in ("file", "line", "platform") if (value := getattr(finding, key))
    }


def print_findings(findings: list[Finding]) -> None:
    """Print findings. What was not checked comes last, and is cut short if it repeats."""
    alike: dict[str, list[Finding]] = {}
    for finding in findings:
        if finding.is_unchecked:
            alike.setdefault(finding.explanation, []).append(finding)
        else:
            say(with_flags(str(finding)))
    for group in alike.values():
        more = f" (likewise {len(group) - 1:,} more)" if group[_ALIKE_SHOWN:] else ""
        for finding in group[:1] if more else group:
            say(with_flags(str(finding)) + more)
