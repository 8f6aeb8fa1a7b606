import re

import pytest

from tests.support import FAULTY, MAC, MODS, PC, SPLIT, SUBTITLE_FILES, TA
from tests.writer import fnt


@pytest.fixture
def translation(tmp_path):
    a, b = (tmp_path / folder / "SUBTmessages.txt" for folder in "ab")
    for path, data in (a, b"xa=Open\nxb=Shut\nxc=Gone\n"), (b, b"xb=Ferm\x8e\nxa=Open\nxd=Neuf\n"):
        path.parent.mkdir()
        path.write_bytes(data)
    return a, b


@pytest.fixture
def fonts(tmp_path):
    (tmp_path / "old.fnt").write_bytes(fnt({0x41: ["#.", "#."], 0x42: ["#", "#"]}))
    (tmp_path / "new.fnt").write_bytes(fnt({0x41: ["##", ".."], 0x42: ["#", "#"]}))
    return tmp_path / "old.fnt", tmp_path / "new.fnt"


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (PC, MAC),
        (SPLIT / "level1", PC / "GameDataFolder/level1_Final.dat"),
        (FAULTY / "SUBTmessages.oni", SUBTITLE_FILES / "SUBTmessages.txt"),
        (TA / "hpi/lz77-keybf.hpi", TA / "hpi/zlib-key00.hpi"),
        (TA / "fonts/ASCII.FNT", TA / "edge/first32.fnt"),
    ],
    ids=lambda path: path.name,
)
def test_nothing_is_found_between_forms_of_the_same_data(run, a, b):
    assert run("diff", a, b) == (0, b"", "")
    assert run("diff", a, b, "--json").json == []


def test_json_has_the_change_the_address_and_both_sides(run, translation):
    result = run("diff", *translation, "--json")
    assert result.status == 1
    assert {(e["change"], e["address"], e["before"], e["after"]) for e in result.json} == {
        ("changed", "SUBTmessages/xb", "Shut", "Fermé"),
        ("removed", "SUBTmessages/xc", "Gone", None),
        ("added", "SUBTmessages/xd", None, "Neuf"),
    }


def test_the_listing_shows_before_and_after(run, translation):
    assert "changed text: SUBTmessages/xb\n  - Shut\n  + Fermé\n" in run("diff", *translation).out


def test_untranslated_lists_the_texts_that_are_still_the_same(run, translation):
    listed = run("diff", *translation, "--untranslated", "--json").json
    assert [(each["address"], each["after"]) for each in listed] == [("SUBTmessages/xa", "Open")]


def test_two_fonts_are_compared_whatever_they_are_called(run, fonts):
    (change,) = run("diff", *fonts, "--json").json
    assert (change["change"], change["address"]) == ("changed", "new.fnt/0x41")


def test_a_changed_glyph_is_drawn_before_and_after_side_by_side(run, fonts):
    drawn = [line for line in run("diff", *fonts).lines if "█" in line]
    assert [list(map(len, re.findall("█+", line))) for line in drawn] == [[2, 4], [2]]
    assert "█" not in run("diff", *fonts, "--brief").out


def test_two_fonts_of_one_family(run):
    def compared(other):
        return run("diff", PC, MAC, "--fonts", "TSFFTahoma/10.0", other, "--json")

    assert compared("TSFFTahoma/10.0").json == []
    assert "level0/TSFFTahoma/10.1/0x41" in [e["address"] for e in compared("TSFFTahoma/10.1").json]


def test_an_install_is_compared_by_the_copies_in_use(run):
    changes = run("diff", TA / "install/totala1.hpi", TA / "install", "--json").json
    assert {each["address"].partition(":")[0] for each in changes} == {"rev31.gp3"}
    assert re.search("14.*19", changes[0]["before"] + changes[0]["after"])


def test_what_a_mod_leaves_out_is_mentioned_but_not_listed(run):
    result = run("diff", PC, FAULTY / "TxtCclean.oni", "--json")
    assert {each["change"] for each in result.json} == {"added"}
    assert "--all" in result.err


def test_a_file_that_is_not_compared_is_not_passed_in_silence(run):
    assert "not compared: TXCA" in run("diff", PC, MODS / "short-export/TXCAuv.oni").err
    assert "not compared" not in run("diff", PC, FAULTY / "SUBTmessages.oni").err
