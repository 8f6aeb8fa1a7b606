"""After any save, the verdict is that of a fresh lint, though most often less is read."""

import shutil

import pytest
from PIL import Image

from oni import RELEASES
from oni.drafts.draft import Drafting
from oni.verify.lint import lint
from oni.verify.lint.again import Verdict
from tests import writer as w
from tests.support import MODS, PC
from tui.request import Request

EUROPE = RELEASES["europe"]


class Editing:
    def __init__(self, path, release=EUROPE):
        self._request = Request([path], str(PC), drafting=Drafting(release))
        self._open = lambda *since: self._request.open(*since)[0]
        self.verdict = Verdict.of(self._open(), release)

    def saved(self, path):
        """The names of the mod's files that were read again."""
        source, before = (
            self._open([self.verdict.source], {str(path)}),
            self.verdict.report.findings,
        )
        self.verdict = self.verdict.after({str(path)}, source)
        report, fresh = self.verdict.report, lint(self._open(), self.verdict.release)
        assert sorted(map(str, report.findings)) == sorted(map(str, fresh.findings))
        assert (report.texts, report.scripts) == (fresh.texts, fresh.scripts)
        assert sorted(map(str, report.errors)) == sorted(map(str, fresh.errors))
        self.is_changed = before != report.findings or bool(report.errors)
        return {file.name for file in source.loose if file.parsed}


def picture(name, height):
    return w.texture(name, Image.new("RGBA", (8, height)))


def item(name, number):
    return w.item_page(name, number, ["Text"])


@pytest.fixture
def mod(tmp_path):
    tall, pictured = w.console("tall", ["a"] * 40), w.page(["a"] * 9, image="TXMPused")
    others = w.console("pictured", pictured), picture("used", 8), picture("spare", 8)
    for instance in tall, w.console("tall2", ["a\t"]), *others, item("a", 70), item("b", 71):
        w.write_oni(tmp_path, instance)
    return tmp_path


@pytest.mark.parametrize(
    ("instance", "read", "is_changed"),
    [
        (w.console("tall", ["a"]), {"TxtCtall"}, True),
        (picture("spare", 256), set(), False),
        (picture("used", 8), {"TXMPused"}, False),
        (picture("used", 256), None, True),
        (item("a", 71), {"IPgea", "IPgeb"}, True),
    ],
)
def test_a_save_reads_only_what_rests_on_it(mod, instance, read, is_changed):
    editing = Editing(mod)
    found = editing.saved(w.write_oni(mod, instance))
    assert "TxtCtall2" in found if read is None else found == read
    assert editing.is_changed == is_changed


def test_a_font_changes_every_verdict(mod):
    w.write_oni(mod, w.tiny_family(advance=4))
    editing = Editing(mod)
    assert "TxtCtall2" in editing.saved(w.write_oni(mod, w.tiny_family(advance=90)))


@pytest.mark.parametrize("name", ["TxtCtall.oni", "TXMPused.oni", "TXMPspare.oni"])
def test_a_file_may_be_spoilt_and_mended(mod, name):
    editing, whole = Editing(mod), (mod / name).read_bytes()
    for data in whole[:100], b"", whole:
        (mod / name).write_bytes(data)
        editing.saved(mod / name)
    assert not editing.verdict.report.errors


def test_every_file_of_a_package_may_be_saved(tmp_path):
    package = shutil.copytree(MODS / "45000Orchard", tmp_path / "45000Orchard")
    editing = Editing(package)
    for path in sorted(each for each in package.rglob("*") if each.is_file()):
        whole = path.read_bytes()
        for data in whole.replace(b"xwelcom", b"xwalcom").replace(b"e ", b"\t "), whole:
            path.write_bytes(data)
            editing.saved(path)


def test_a_source_goes_stale_when_its_oni_is_saved(mod):
    (mod / "SUBTmessages.txt").write_bytes(b"x=a\n")
    w.write_oni(mod, w.subtitles("messages", {"x": "a"}))
    editing = Editing(mod)
    editing.saved(w.write_oni(mod, w.subtitles("messages", {"x": "b"})))
    assert "stale-source" in {each.rule for each in editing.verdict.report.findings}


def test_a_po_is_judged_where_it_changed_and_its_lines_follow(tmp_path):
    path, text = tmp_path / "de.po", (MODS / "translations/de-faults.po").read_text("utf-8")
    path.write_text(text, "utf-8")
    editing = Editing(path)
    for old, new in ("\n\n", "\n\n\n"), ("WEEK 8", "WEEK 9"), ("→", "-"), ("Der Füll", "\t"):
        path.write_text(text := text.replace(old, new), "utf-8")
        editing.saved(path)
        assert editing.is_changed
    shutil.copyfile(MODS / "translations/de.po", path)
    editing = Editing(path)
    path.write_text(path.read_text("utf-8").replace("Füllstand", "Stand"), "utf-8")
    assert editing.saved(path) == {"IGHHhud_help_info"}
