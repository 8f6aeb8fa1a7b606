import doctest
import re

import pytest

from oni.verify.lint import RULE_NAMES
from tests.support import ROOT
from tui.cli import COMMANDS

DOCS = ROOT / "docs"


def test_the_librarys_examples_run(monkeypatch):
    monkeypatch.chdir(ROOT)
    failed, tried = doctest.testfile(
        str(DOCS / "library.md"), module_relative=False, encoding="utf-8"
    )
    assert (failed, tried > 30) == (0, True)


def test_the_table_of_rules_has_every_rule():
    listed = re.findall(
        r"^\| `([a-z0-9-]+)` \|", (DOCS / "lint.md").read_text("utf-8"), re.MULTILINE
    )
    assert sorted(listed) == RULE_NAMES


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_is_in_the_manual(command):
    assert re.search(rf"(`|oniscope ){command}\b", (DOCS / "commands.md").read_text("utf-8"))


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *DOCS.glob("*.md")], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
