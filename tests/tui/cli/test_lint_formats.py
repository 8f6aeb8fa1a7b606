"""Lint for editors and for CI."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support import CASES, FAULTY, MODS, PC, TA, write_po
from tests.writer import console, write_oni

TIP = "level0/SUBTmessages/xtip", "Press [c.the green lever] to open the vents."
GNU = re.compile(r"(.+?)(?::(\d+))?: (error|warning): .+ \[([a-z0-9-]+)\]")


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A project with one warning, in a folder below the current one."""
    monkeypatch.chdir(tmp_path)
    write_po(Path("my mod/po/de.po"), (*TIP, "Zieh."))
    Path("my mod/oniscope.toml").write_text(f"game = '{PC}'\n")
    return Path("my mod")


def places(result):
    return [GNU.fullmatch(line).groups() for line in result.lines]


def test_strict_fails_on_a_warning_but_not_on_what_was_not_checked(run, project):
    assert [run("lint", project, *flag).status for flag in ([], ["--strict"])] == [0, 1]
    assert run("lint", FAULTY / "TxtCclean.oni", "--strict").status == 3


def test_an_ignored_rule_is_counted_and_not_checked_cannot_be(run, project):
    result = run("lint", project, "--strict", "--ignore", "lost-colour")
    assert (result.status, result.out, "1 ignored" in result.err) == (0, "", True)
    assert "cannot be ignored" in run("lint", project, "--ignore", "not-checked").refusal
    assert "did you mean lost-colour" in run("lint", project, "--ignore", "lost-color").refusal


def test_the_settings_hold_for_build_which_never_writes_an_error(run, project):
    settings, build = project / "oniscope.toml", ("build", project, "-o", "70000A")
    settings.write_text(settings.read_text() + "[lint]\nstrict = true\nignore = ['missing-glyph']")
    assert (run(*build).status, run("report", project, "-o", "a.html").status) == (1, 1)
    assert run("lint", project, "--no-strict").status == 0
    write_po(project / "po/de.po", (*TIP, "[c.a\tb]"))
    assert run("lint", project).status == 0
    result = run(*build)
    assert (result.status, "missing-glyph" in result.out, Path("70000A").exists()) == (
        1,
        True,
        False,
    )


def test_gnu_gives_a_path_from_here_and_a_line_only_if_there_is_one(run, project):
    write_oni(project / "level1_Final", console("tall", ["a"] * 40))
    (project / "EnvWarehouse").mkdir()
    (project / "EnvWarehouse/a.bsl").write_text("\nmessage xnone")
    found = {Path(path): rest for path, *rest in places(run("lint", project, "--format", "gnu"))}
    assert found == {
        project / "po/de.po": ["7", "warning", "lost-colour"],
        project / "EnvWarehouse/a.bsl": ["2", "error", "missing-text"],
        project / "level1_Final/TxtCtall.oni": [None, "error", "overflow"],
    }


@pytest.mark.parametrize(
    "source", [MODS / "45000Orchard", MODS / "font-only", CASES / "70010Both", TA / "languages"]
)
def test_gnu_has_every_finding_at_a_file_that_exists(run, source):
    options = source, *(() if source.parent == TA else ("--game", PC))
    result, listed = run("lint", *options, "--format", "gnu"), run("lint", *options, "--json")
    assert [rule for *_, rule in places(result)] == [each["rule"] for each in listed.json]
    assert all(Path(path).is_file() for path, *_ in places(result))
    assert result.status == listed.status


def test_a_line_in_a_zip_is_told_in_words(run, tmp_path):
    archive = shutil.make_archive(tmp_path / "45000Orchard", "zip", MODS / "45000Orchard")
    result = run("lint", archive, "--game", PC, "--format", "gnu")
    assert {(Path(path).name, line) for path, line, *_ in places(result)} == {
        ("45000Orchard.zip", None)
    }
    assert "orchard.bsl: line " in result.out


def test_a_po_that_does_not_parse_is_given_with_its_line(run, project):
    (po := project / "po/de.po").write_text('msgid ""\nmsgstr ""\noops\n')
    result = run("lint", project, "--format", "gnu")
    assert (result.status, places(result)) == (2, [(str(po), "3", "error", "unreadable")])


def test_github_escapes_what_its_format_requires(run, project):
    write_po(project / "a,b:100%.po", (TIP[0].replace("xtip", "x%"), "a", "b"))
    lines = run("lint", project, "--format", "github").lines
    start = "::warning file=my mod/a%2Cb%3A100%25.po,line=7,title=unknown-text::"
    assert any(line.startswith(start + "level0/SUBTmessages/x%2525: not applied") for line in lines)


@pytest.mark.skipif(not shutil.which("vim"), reason="Vim is not installed")
def test_vims_quickfix_jumps_to_the_line_of_a_po(run, project):
    Path("errors").write_text(run("lint", project, "--format", "gnu").out)
    noted = "call writefile([expand('%'), getline('.')], 'where')"
    subprocess.run(
        ["vim", "-Nes", "-u", "NONE", "-i", "NONE", "+cfile errors", f"+{noted}", "+qa"], timeout=20
    )
    assert Path("where").read_text().splitlines() == ["my mod/po/de.po", 'msgstr "Zieh."']
