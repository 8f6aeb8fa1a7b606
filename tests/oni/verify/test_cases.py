"""Sources on which two routes once disagreed. The answers for `cases/` came with the data."""

import json
import shutil

import pytest

from tests.oni.verify.random_mods import put, xml_console
from tests.support import MODS, ONI, PC

CASES = ONI / "cases"


@pytest.fixture
def lint(run):
    return lambda source, *options: run("lint", source, "--game", PC, "--json", *options)


def test_a_key_that_the_game_hides_is_no_error_of_a_po_or_of_its_package(run, lint, tmp_path):
    assert run("build", CASES / "inherited.po", "--game", PC, "-o", tmp_path / "70000A").status == 0
    assert lint(CASES / "inherited.po").json == []
    (inherited,) = lint(tmp_path / "70000A").json
    assert (inherited["rule"], inherited["severity"]) == ("hidden-key", "warning")


@pytest.mark.parametrize("options", [[], ["--draft"]])
def test_a_folder_of_both_games_has_both_judged(lint, options):
    result = lint(CASES / "two-games", *options)
    errors = [each["rule"] for each in result.json if each["severity"] == "error"]
    assert (result.status, errors) == (1, ["format-marks"])


def test_a_packages_po_is_applied_on_both_platforms(lint):
    (finding,) = lint(CASES / "70010Both", "--draft").json
    assert (finding["rule"], "platform" in finding) == ("unencodable", False)


def test_a_zip_is_refused_for_the_sum_of_its_members(lint):
    assert "XML elements in all is past the limit" in lint(CASES / "wide.zip").refusal


def test_an_unreadable_draft_hides_nothing_about_the_others(lint, tmp_path):
    folder = tmp_path / "70000A/oni/common/level1_Final"
    for name, data in ("a", b"<Oni><TxtC"), ("b", xml_console(["B"])), ("c", xml_console(["C"])):
        put(folder / f"TxtC{name}.xml", data)
    found = [each["address"] for each in lint(tmp_path).json if each["rule"] == "never-read"]
    assert found == ["oni/common/level1_Final/TxtCa.xml", "level1/TxtCb", "level1/TxtCc"]


@pytest.mark.parametrize("draft", ["TxtCa.xml", "70001Own/oni/level1_Final/TxtCa.xml"])
def test_an_earlier_build_inside_its_source_is_passed_over(run, lint, tmp_path, draft):
    put(tmp_path / draft, xml_console(["Fine"]))
    assert run("build", tmp_path, "--game", PC, "-o", tmp_path / "70002Mod").status == 0
    put(tmp_path / draft, xml_console(["a\tb"]))
    result = lint(tmp_path)
    assert {each["rule"] for each in result.json} - {"never-read", "bad-package"} == {
        "missing-glyph"
    }
    assert "earlier build of this folder: 70002Mod/" in result.err


def test_a_folder_of_packages_keeps_those_that_were_built(run, lint, tmp_path):
    po, packages = MODS / "translations/de.po", tmp_path / "packages"
    run("build", po, "--game", PC, "--release", "europe", "-o", packages / "70000German")
    shutil.copytree(MODS / "45000Orchard", packages / "45000Orchard")
    assert "Willkommen" in run("text", packages, "--release", "europe").out


def test_text_that_build_encoded_is_not_taken_for_another_encoding(run, lint, tmp_path):
    source, package = (
        put(tmp_path / "TxtCa.xml", xml_console(["Un cafÈ fermÈ"])),
        tmp_path / "70000A",
    )
    assert run("build", source, "--game", PC, "--release", "europe", "-o", package).status == 0
    assert lint(package, "--release", "europe").json == []
    (package / ".oniscope-build.json").write_text(json.dumps({"version": 1, "files": {}}))
    assert [each["rule"] for each in lint(package, "--release", "europe").json] == ["windows-text"]


def test_a_folder_for_scripts_does_not_keep_the_drafts_from_being_built(run, lint, tmp_path):
    source, package = tmp_path / "source", tmp_path / "source/70000A"
    put(source / "bsl/common/EnvWarehouse/a.bsl", b"func void a(void) { text_console a }")
    draft = put(source / "level1_Final/TxtCa.xml", xml_console(["a\tb"]))
    assert "missing-glyph" in [each["rule"] for each in lint(source, "--draft").json]
    put(draft, xml_console(["Fine"]))
    assert "not part of" not in run("build", source, "--game", PC, "-o", package).err
    assert (package / "oni/common/level1_Final/TxtCa.oni").is_file()
