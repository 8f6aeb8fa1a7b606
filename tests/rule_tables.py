"""`make docs`: writes the tables of docs/lint.md from the rules' declarations."""

import re

from oni.verify.lint.registry import rules_by_topic
from tests.support import ROOT

PAGE = ROOT / "docs/lint.md"
_TABLES = re.compile(r"(?<=<!-- made by make docs -->\n).*(?=<!-- end -->)", re.DOTALL)


def tables():
    for topic, rules in rules_by_topic().items():
        yield f"\n### {topic}\n\n| Rule | Severity | Finds | Why it matters |\n|---|---|---|---|\n"
        yield from (f"| `{x.name}` | {x.severity} | {x.summary} | {x.why} |\n" for x in rules)
    yield "\n"


def current_page():
    page, count = _TABLES.subn(lambda _: "".join(tables()), PAGE.read_text("utf-8"))
    assert count == 1
    return page


if __name__ == "__main__":
    PAGE.write_text(current_page(), "utf-8")
