import doctest
import pkgutil
import re

import pytest

from oni.base import limits
from tests import rule_tables
from tests.support import ROOT
from tui.cli import COMMANDS

DOCS = ROOT / "docs"


def test_the_librarys_examples_run(monkeypatch):
    monkeypatch.chdir(ROOT)
    failed, tried = doctest.testfile(
        str(DOCS / "library.md"), module_relative=False, encoding="utf-8"
    )
    assert (failed, tried > 30) == (0, True)


def test_the_tables_of_rules_are_those_of_the_code():
    assert rule_tables.PAGE.read_text("utf-8") == rule_tables.current_page(), "run make docs"


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_is_in_the_manual(command):
    assert re.search(rf"(`|oniscope ){command}\b", (DOCS / "commands.md").read_text("utf-8"))


def test_the_table_of_limits_has_the_limits():
    units = {"": 1, "Ki": 2**10, "Mi": 2**20, "Gi": 2**30}
    page = (DOCS / "formats.md").read_text("utf-8")
    rows = re.findall(r"\| ([\d,]+) ?([KMG]i)?B? \| `(\w+)` \|", page)
    listed = {name: int(number.replace(",", "")) * units[unit] for number, unit, name in rows}
    actual = {name: getattr(limits, name) for name in listed}
    assert len(listed) > 30
    assert listed == {name: getattr(limit, "most", limit) for name, limit in actual.items()}


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    "page", [*sorted(ROOT.glob("*.md")), *sorted(DOCS.glob("*.md"))], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)", page.read_text("utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors_of(target), link


def test_each_dotted_name_in_the_manual_exists():
    words = " ".join(page.read_text("utf-8") for page in DOCS.glob("*.md"))
    names = set(re.findall(r"`(oni(?:\.\w+)+)", words))
    assert "oni.query.askers.askers" in names
    assert all(map(pkgutil.resolve_name, names))
