"""Say what is wrong, where, and what to do. Status 1 if any finding is an error.

example:
  oniscope lint MyMod --game ~/Oni --release europe
"""

from argparse import Namespace

from oni.verify.lint import RULE_NAMES, WRONG_RELEASE, Severity, lint
from tui.cli.options import Parser, any_source
from tui.cli.output import Status, finish, say, say_json, warn


def configure(parser: Parser) -> None:
    parser.add_source()
    parser.add_levels()
    parser.add_argument(
        "--rule",
        action="append",
        choices=RULE_NAMES,
        metavar="RULE",
        help="only this rule: %(choices)s",
    )
    parser.add_json()


def run(options: Namespace) -> Status:
    report = lint(any_source(options), options.release, options.level)
    rules = set(options.rule or RULE_NAMES)
    findings = [each for each in report.findings if each.rule in rules]
    if options.json and (findings or not report.errors):
        keys = "rule", "severity", "address", "message", "line"
        records = ({key: getattr(finding, key) for key in keys} for finding in findings)
        say_json([{k: v for k, v in record.items() if v is not None} for record in records])
    elif not options.json:
        for finding in findings:
            say(str(finding))
    notes = report.notes
    if WRONG_RELEASE not in rules:  # --rule must not hide that texts went unchecked
        notes = [each.message for each in report.findings if each.rule == WRONG_RELEASE] + notes
    for note in () if report.errors else notes:  # unreadable input comes first
        warn(note)
    has_error = any(finding.severity is Severity.ERROR for finding in findings)
    return finish(report.errors, Status.FOUND if has_error else Status.FINE)
