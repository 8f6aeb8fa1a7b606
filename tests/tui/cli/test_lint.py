import os
import re

import pytest

from oni import DEMO
from tests.support import FAULTY, PC, RUSSIAN, SPLIT, run_python
from tests.writer import console, write_oni

# The address, the rule, and whether it must be an error.
KNOWN_FAULTS = [
    ("TxtCtoo_tall", "overflow", True),
    ("TxtCcurly", "utf8-text", True),
    ("TxtCbrackets", "bad-colour-code", False),
    ("TxtCrainbow", "too-many-runs", False),
    ("TxtClong_word", "word-cut", False),
    ("TxtCno_end", "unterminated", True),
    ("TxtCtab", "missing-glyph", True),
    ("TxtCodd_size", "font-fallback", False),
    ("TxtCempty_line", "empty-string", False),
    ("SUBTsubtitles/03_02_01", "hidden-key", True),
    ("SUBTsubtitles/03_03_01", "swallowed-character", True),
    ("SUBTmessages/XDOOR", "hidden-key", True),
    ("SUBTmessages/xlong", "overflow", False),
]
CLEAN_LINE = "oniscope: checked 3 texts: 0 errors, 0 warnings\n"
CLEAN = [
    "TxtCclean",
    "TxtCjust_fits",
    "SUBTsubtitles/03_01_01",
    "SUBTsubtitles/03_02",
    "SUBTmessages/xdoor",
]


@pytest.fixture(scope="module")
def faulty(run):
    return run("lint", FAULTY, "--game", PC, "--json")


def under(result, address):
    return [each for each in result.json if f"{each['address']}/".startswith(f"{address}/")]


def test_errors_are_status_1_and_each_finding_has_the_four_keys(faulty):
    assert faulty.status == 1
    assert re.fullmatch(r"oniscope: checked 56 texts: \d+ errors, \d+ warnings\n", faulty.err)
    assert {tuple(each) for each in faulty.json} == {("rule", "severity", "address", "message")}


@pytest.mark.parametrize(("address", "rule", "is_error"), KNOWN_FAULTS)
def test_the_known_faults_are_found(faulty, address, rule, is_error):
    (finding,) = (each for each in under(faulty, address) if each["rule"] == rule)
    assert finding["severity"] in (["error"] if is_error else ["error", "warning"])


@pytest.mark.parametrize("address", CLEAN)
def test_nothing_is_found_in_what_is_clean(faulty, address):
    assert under(faulty, address) == []


def test_a_finding_is_one_line_with_its_figures(run):
    (line,) = run("lint", FAULTY / "TxtCtoo_tall.oni", "--game", PC).lines
    assert re.match(r"TxtCtoo_tall/1/main: error: overflow: 378 px .*315.*63", line)


def test_clean_means_checked(run):
    assert run("lint", FAULTY / "TxtCclean.oni", "--game", PC) == (0, b"", CLEAN_LINE)
    assert run("lint", FAULTY / "TxtCclean.oni", "--game", PC, "--json").json == []
    unchecked = run("lint", FAULTY / "TxtCtoo_tall.oni", "--json")
    assert (unchecked.status, [each["rule"] for each in unchecked.json]) == (3, ["not-checked"])
    assert re.search("overflow.*--game", unchecked.json[0]["message"])
    assert unchecked.err.endswith("checked 0 of 20 texts: 0 errors, 0 warnings, 1 not checked\n")


def test_warnings_alone_are_status_0(run):
    result = run("lint", FAULTY / "TxtCempty_line.oni", "--game", PC)
    assert (result.status, len(result.lines)) == (0, 1)


def test_filters(run):
    by_rule = run("lint", FAULTY, "--game", PC, "--rule", "hidden-key", "--json").json
    assert [each["rule"] for each in by_rule] == ["hidden-key"] * 2
    by_level = run("lint", PC, "--level", 1, "--json").json
    assert [each["address"] for each in by_level] == ["level1/TxtClevel_1a/3/main/1"]


def test_a_game_and_its_split_files_have_the_same_faults(run):
    def found(source):
        listed = run("lint", source, "--json").json
        return sorted((re.sub(r"^level\d+/", "", e["address"]), e["rule"]) for e in listed)

    assert found(SPLIT) == found(PC) != []


def test_an_unreadable_file_is_status_2_and_the_rest_is_still_checked(run, tmp_path):
    write_oni(tmp_path, console("good", ["a\tb"]))
    (tmp_path / "TxtCbad.oni").write_bytes(b"junk")
    result = run("lint", tmp_path, "--game", PC)
    assert (result.status, len(result.err.splitlines())) == (2, 2)
    assert result.err.endswith("1 unreadable\n")
    assert "missing-glyph" in result.out


def test_the_demo_has_a_few_faults_and_all_are_labelled(run):
    found = run("lint", DEMO, "--json").json
    assert len({each["rule"] for each in found}) >= 3
    assert all("fault" in each["address"] for each in found)


def test_a_filter_does_not_hide_that_texts_went_unchecked(run):
    result = run("lint", RUSSIAN, "--rule", "swallowed-character")
    assert (result.status, "--release" in result.out) == (3, True)
    assert run("lint", FAULTY / "TxtCtoo_tall.oni", "--rule", "overflow").status == 3
    assert run("lint", FAULTY / "TxtCtoo_tall.oni", "--rule", "hidden-key").status == 0


@pytest.mark.parametrize(("game", "status"), [(["--game", PC], 1), ([], 3)])
def test_a_closed_pipe_does_not_change_the_status(game, status):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        result = run_python(
            "-u", "-m", "tui", "lint", FAULTY / "TxtCtoo_tall.oni", *game, stdout=pipe
        )
    assert (result.status, len(result.err.splitlines())) == (status, 1)


@pytest.mark.parametrize("level", ["1", "level1", "Level1_Final"])
def test_a_level_is_named_as_listings_name_it(run, level):
    assert run("lint", PC, "--level", level).lines[0].startswith("level1/")
