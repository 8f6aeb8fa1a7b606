"""Say what is wrong, where, and what to do.

The status is 1 if any problem is an error, and else 3 if something could not be checked.

examples:
  oniscope lint MyMod --game ~/Oni --release europe
  oniscope lint MyProject --strict --ignore word-cut --format gnu
  oniscope lint Translate.tdf --game ~/TA --language german
"""

import os
from argparse import Namespace

from oni.errors import OniError
from oni.opening import Source
from oni.opening.settings import Settings
from oni.translation.drafting import translation_of
from oni.verify.lint import RULES, Counts, Report, lint
from oni.verify.lint.rules.menus import TITLE_CUT
from oni.verify.lint.selection import only_rules, without_rules
from tui.cli.findings import FORMATS, diagnostics, of_error, print_findings, record_of
from tui.cli.options import Parser, open_sources
from tui.cli.output import Status, finish, flush, say, say_json, warn
from tui.cli.progress import showing_progress
from tui.cli.remarks import name_earlier_builds, name_ta_choices
from tui.wording import lint_summary


def configure(parser: Parser) -> None:
    add_judging(parser)
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print JSON")
    about = "gnu prints FILE:LINE: for editors, and github annotations for its workflows"
    form.add_argument("--format", choices=FORMATS, help=about)


def add_judging(parser: Parser) -> None:
    """Add the arguments that `judged` takes."""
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


def run(options: Namespace) -> Status:
    try:
        source, report = judged(options)
    except OniError as error:
        # A PO that does not parse is what an editor most needs to jump to.
        if options.format and os.path.isfile(error.place):
            say(FORMATS[options.format](of_error(error, options.source)))
        raise
    if options.format:
        for diagnostic in diagnostics(report, source):
            say(FORMATS[options.format](diagnostic))
    if report.errors and not (report.findings or report.texts or report.scripts or report.fonts):
        return finish(report.errors)
    if options.json:
        say_json([record_of(finding) for finding in report.findings])
    elif not options.format:
        print_findings(report.findings)
    flush()
    return conclude(source, report, options)


def judged(options: Namespace) -> tuple[Source, Report]:
    """Open the source, and return it with those of its findings that the user wants."""
    (source,) = open_sources(options, options.source, tries_fonts=True)
    if options.level and not source.oni:
        raise OniError("--level has no effect on Total Annihilation's files; leave it out")
    with showing_progress("checking") as progress:
        report = lint(source, source.release, options.level, progress)
    report = only_rules(report, set(options.rule or RULES))
    return source, without_rules(report, source.settings.ignore)


def conclude(source: Source, report: Report, options: Namespace) -> Status:
    """Sum the verdict up on standard error, and return its status."""
    name_ta_choices(source)
    name_earlier_builds(source)
    status = finish(report.errors, status_of(report.counts, source.settings))
    for caveat in sorted(report.caveats) if TITLE_CUT.name in (options.rule or RULES) else ():
        warn(caveat)
    if source.oni and (translation := translation_of(source.oni)):
        warn(translation.summary)
    warn(lint_summary(report, source.settings))
    return status


def status_of(counts: Counts, settings: Settings) -> Status:
    if counts.fail(is_strict=bool(settings.strict)):
        return Status.FOUND
    return Status.NOT_CHECKED if counts.unchecked else Status.FINE
