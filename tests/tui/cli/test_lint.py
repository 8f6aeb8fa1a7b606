import re

import pytest

from oni import DEMO
from tests.support import FAULTY, PC, RUSSIAN, SPLIT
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
    assert (faulty.status, faulty.err) == (1, "")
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


def test_silence_means_clean(run):
    assert run("lint", FAULTY / "TxtCclean.oni", "--game", PC) == (0, b"", "")
    assert run("lint", FAULTY / "TxtCclean.oni", "--game", PC, "--json").json == []
    assert re.search("overflow.*--game", run("lint", FAULTY / "TxtCtoo_tall.oni").err)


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
    assert (result.status, len(result.err.splitlines())) == (2, 1)
    assert "missing-glyph" in result.out


def test_the_demo_has_a_few_faults_and_all_are_labelled(run):
    found = run("lint", DEMO, "--json").json
    assert len({each["rule"] for each in found}) >= 3
    assert all("fault" in each["address"] for each in found)


def test_a_filter_does_not_hide_that_texts_went_unchecked(run):
    result = run("lint", RUSSIAN, "--rule", "swallowed-character")
    assert (result.lines, "--release" in result.err) == ([], True)
