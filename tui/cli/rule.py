"""Explain one of lint's rules, or list them all.

examples:
  oniscope rule
  oniscope rule overflow
"""

from argparse import Namespace
from textwrap import wrap

from oni.base.spelling import closest
from oni.errors import NotFoundError
from oni.verify.lint import RULES, Rule
from oni.verify.lint.registry import rules_by_topic
from tui.cli.options import Parser
from tui.cli.output import Status, say, say_json

_WIDTH = 79


def configure(parser: Parser) -> None:
    parser.add_argument("name", nargs="?", metavar="NAME", help="as lint prints it")
    parser.add_json()


def run(options: Namespace) -> Status:
    rule = None if options.name is None else _rule_named(options.name)
    if options.json:
        say_json(_record(rule) if rule else [_record(RULES[name]) for name in sorted(RULES)])
    elif rule:
        _explain(rule)
    else:
        _list_all()
    return Status.FINE


def _rule_named(name: str) -> Rule:
    if name not in RULES:
        meant = closest(name, RULES)
        advice = f"did you mean {meant}?" if meant else "oniscope rule lists them"
        raise NotFoundError(f"there is no rule {name}; {advice}")
    return RULES[name]


def _record(rule: Rule) -> dict[str, object]:
    return {key: getattr(rule, key) for key in ("name", "severity", "topic", "summary", "why")}


def _explain(rule: Rule) -> None:
    say(f"{rule.name} ({rule.severity})")
    for paragraph in f"{rule.summary}.", rule.why:
        say()
        for line in wrap(paragraph, _WIDTH):
            say(line)


def _list_all() -> None:
    name_width = max(map(len, RULES))
    for topic, rules in rules_by_topic().items():
        say(f"{topic}:")
        for rule in rules:
            start = f"  {rule.name:{name_width}}  {rule.severity:7}  "
            indent = " " * len(start)
            for line in wrap(rule.summary, _WIDTH, initial_indent=start, subsequent_indent=indent):
                say(line)
