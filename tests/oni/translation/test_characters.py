"""Characters that go wrong in a translation. The answers for `characters/` came with the data."""

import pytest

from oni import open_oni
from tests.oni.verify.random_mods import xml_console
from tests.support import CASES, FACE, PC, RUSSIAN, texts_by_address, write_po

SUM = "level0/SUBTmessages/xsum", "2 + 2 = 4, and the second equals sign is kept."


def stored(run, *arguments):
    listed = run("text", *arguments, "--game", PC, "--release", "europe", "--format", "json").json
    return [bytes.fromhex(each["hex"]).decode("mac_roman") for each in listed]


def as_each_draft(folder, text):
    """Returns a PO, an XML file and a subtitle source with this text."""
    (folder / "TxtCa.xml").write_bytes(xml_console([text.replace("<", "&lt;")]))
    (folder / "SUBTsubtitles.txt").write_text(f"01_01_01={text}\n", "utf-8")
    return (
        write_po(folder / "a.po", (*SUM, text)),
        folder / "TxtCa.xml",
        folder / "SUBTsubtitles.txt",
    )


@pytest.mark.parametrize(
    ("name", "release", "rule", "words"),
    [
        ("conflict", "us", "merge-conflict", ["#-#-#-#-#"]),
        ("hebrew", "us-utf8", "right-to-left", ["left to right only"]),
        ("vietnamese", "us-utf8", "unencodable", ["no release can draw this letter"]),
        ("lookalike", "us-utf8", "bad-colour-code", ["Cyrillic с", "Latin c"]),
        (
            "curly",
            "us",
            "swallowed-character",
            ["' for ’", '" for “', '" for ”', "- for –", "... for …"],
        ),
    ],
)
def test_each_case_gets_its_finding(run, name, release, rule, words):
    path = CASES / f"characters/{name}.po"
    result = run("lint", path, "--game", PC, "--release", release, "--json")
    (found,) = [each for each in result.json if each["rule"] == rule]
    assert result.status == 1
    assert [each for each in words if each not in found["message"]] == []
    assert len({each["message"] for each in result.json}) == len(result.json)


def test_invisible_characters_are_dropped_from_every_kind_of_draft(run, tmp_path):
    assert "Gewächshaus\xa0: offen" in stored(run, CASES / "characters/invisible.po")
    for path in as_each_draft(tmp_path, "\u200ea\u200b\u0308\ufeffb\u2060\xad\u202f!\ufe0f"):
        assert "äb\xa0!" in stored(run, path, "--draft")


@pytest.mark.parametrize(
    ("text", "rule"), [("سلام", "right-to-left"), ("<<<<<<< HEAD a", "merge-conflict")]
)
def test_every_kind_of_draft_gets_the_new_errors(run, tmp_path, text, rule):
    for path in as_each_draft(tmp_path, text):
        assert f"error: {rule}" in run("lint", path, "--game", PC, "--draft").out


@pytest.mark.parametrize("odd", "\u2028\u2029\x85\f\v\x1c")
def test_a_po_may_hold_what_unicode_calls_a_line_end(run, tmp_path, odd):
    path = write_po(tmp_path / "a.po", (*SUM, "Vier\t"))
    path.write_text(f"# a{odd}b\n{odd}\n" + path.read_text(), "utf-8")
    (found,) = run("lint", path, "--game", PC, "--json").json
    assert path.read_text("utf-8").split("\n")[found["line"] - 1] == 'msgstr "Vier\\t"'


def test_gits_conflict_marks_are_named(run, tmp_path):
    path = write_po(tmp_path / "a.po", (*SUM, "Vier"))
    path.write_text(path.read_text() + "<<<<<<< HEAD\n")
    assert "merge conflict" in run("lint", path, "--game", PC).refusal


def test_a_po_of_which_nothing_applies_is_an_error(run, tmp_path):
    messages = [(SUM[0], "Older", "Alt"), ("level0/SUBTmessages/xgone", "a", "b")]
    result = run("lint", write_po(tmp_path / "a.po", *messages), "--game", PC)
    assert (result.status, "error: nothing-applies" in result.out) == (1, True)
    po = write_po(tmp_path / "a.po", *messages, (*SUM, "Vier"))
    assert run("lint", po, "--game", PC).status == 0


def test_one_polish_package_has_the_letters_of_another(run, tmp_path):
    options = "--game", PC, "--release", "us-utf8"
    for number, text in enumerate(["żółw", "Ćma gęś «Łódź»"]):
        po = write_po(tmp_path / "a.po", (*SUM, text))
        run("build", po, *options, "--glyphs-from", FACE, "-o", tmp_path / f"7000{number}P")
    first, second = (open_oni(tmp_path / f"7000{n}P").family().best(12, 0).glyphs for n in (0, 1))
    assert first.keys() == second.keys()
    assert int.from_bytes("Ć".encode()) in first and int.from_bytes("Ж".encode()) not in first


def test_a_po_without_its_header_is_read_in_the_given_release(run, tmp_path):
    texts = texts_by_address(RUSSIAN, "--release", "russia")
    address, text = next((at, each) for at, each in texts.items() if not each.isascii())
    po = write_po(tmp_path / "ru.po", (address, text, "Plain"))
    assert texts_by_address(po, "--game", RUSSIAN, "--release", "russia")[address] == "Plain"
    assert "X-Oni-Release: russia" in run("lint", po, "--game", RUSSIAN).out
