import re

import pytest

from tests.support import FAULTY, MAC, MODS, PC, SPLIT, SUBTITLE_FILES, TA, write_po
from tests.writer import console, fnt, level_setup, write_level, write_oni, write_scripts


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


def listed(result):
    return [(x["change"], x["what"], x["address"], x.get("platform")) for x in result.json]


def scripted_game(small_game, scripts, *level1):
    game = small_game(level1=[console("a", ["One"]), *level1])
    write_scripts(game / "GameDataFolder/IGMD", scripts)
    return game


def test_two_games_whose_scripts_differ_show_the_lines_as_text(run, small_game):
    a = scripted_game(small_game, {"EnvWarehouse/a.bsl": "one\n\ttwo\nmessage a\nfour\n"})
    b = scripted_game(small_game, {"envwarehouse/A.bsl": b"new\none\n\x1b[2Jtwo\nmessage a"})
    old, new = (f"GameDataFolder/IGMD/{x}.bsl" for x in ("EnvWarehouse/a", "envwarehouse/A"))
    result = run("diff", a, b)
    assert result.status == 1
    assert result.lines == [
        *(f"added line: {new}/1", "  + new"),
        *(f"changed line: {new}/3", "  -     two", r"  + \x1b[2Jtwo"),
        *(f"removed line: {old}/4", "  - four"),
    ]


def test_a_script_that_another_level_runs_is_a_change(run, small_game):
    scripts = {"EnvWarehouse/a.bsl": "one", "manplant/a.bsl": "two"}
    a = scripted_game(small_game, scripts)
    b = scripted_game(small_game, scripts, level_setup("one", "manplant"))
    assert [x[:2] for x in listed(run("diff", a, b, "--json"))] == [
        ("removed", "script"),
        ("changed", "levels"),
    ]


def test_two_single_scripts_are_compared_whatever_they_are_called(run, tmp_path):
    write_scripts(tmp_path, {"a.bsl": "message a", "b.bsl": "message b"})
    result = run("diff", tmp_path / "a.bsl", tmp_path / "b.bsl", "--json")
    assert listed(result) == [("changed", "line", "b.bsl/1", None)]


def test_a_hidden_script_is_no_change(run, tmp_path):
    write_scripts(tmp_path / "a", {"45000A/bsl/lab/a.bsl": "old", "46000B/bsl/lab/b.bsl": "new"})
    write_scripts(tmp_path / "b", {"46000B/bsl/lab/b.bsl": "new"})
    assert run("diff", tmp_path / "a", tmp_path / "b") == (0, b"", "")


def test_two_packages_that_differ_only_on_the_mac(run, tmp_path):
    a, b = tmp_path / "45000A", tmp_path / "45000B"
    for package, word in (a, "Old"), (b, "New"):
        write_oni(package / "oni/win_only/level1_Final", console("a", ["Same"]))
        write_oni(package / "oni/mac_only/level1_Final", console("a", [word]))
    result = run("diff", a, b)
    assert (result.status, result.lines[0]) == (1, "changed text on the Mac: level1/TxtCa/1/main/1")
    assert run("diff", a, b, "--json").json[0]["platform"] == "mac"
    assert run("diff", a, b, "--platform", "windows") == (0, b"", "")
    assert "platform" not in run("diff", a, b, "--platform", "mac", "--json").json[0]
    left = run("diff", a, b, "--untranslated")
    assert left.lines[0] == "unchanged text on Windows: level1/TxtCa/1/main/1"
    assert "on the Mac, 1 of 1" in left.err


def test_a_change_that_both_platforms_have_is_given_once(run, tmp_path):
    write_scripts(tmp_path / "45000A/bsl", {"common/lab/a.bsl": "old"})
    write_scripts(tmp_path / "45000B/bsl", {f"{x}_only/lab/a.bsl": "new" for x in ("win", "mac")})
    result = run("diff", tmp_path / "45000A", tmp_path / "45000B", "--json")
    assert listed(result) == [("changed", "line", "bsl/win_only/lab/a.bsl/1", None)]


def test_a_single_file_is_not_the_same_as_a_mod_that_has_more(run, tmp_path):
    lone = write_oni(tmp_path / "mod", console("a", ["One"]))
    write_scripts(tmp_path / "mod", {"lab/a.bsl": "message a"})
    result = run("diff", tmp_path / "mod", lone)
    assert (result.status, result.out) == (1, "")
    assert "left out 1 difference outside" in result.err
    assert run("diff", tmp_path / "mod", lone, "--all").lines == ["removed script: lab/a.bsl"]


def test_a_level_file_replaces_its_level_whole(run, small_game, tmp_path):
    game = small_game(level1=[console("a", ["One"]), console("b", ["Two"])])
    assert run("diff", game, game / "GameDataFolder/level1_Final.dat").status == 0
    level = write_level(tmp_path / "mod", 1, [console("a", ["One"])])
    assert run("diff", game, level).lines[0] == "removed TxtC: level1/TxtCb"
    assert run("diff", level, game).lines[0] == "added TxtC: level1/TxtCb"


def test_a_level_file_brings_the_game_beside_it(run, small_game):
    a, b = (small_game(console("z", [x]), level1=[console("a", ["One"])]) for x in ("Old", "New"))
    result = run("diff", a, b / "GameDataFolder/level1_Final.dat")
    assert (result.status, result.out) == (1, "")


def test_a_po_that_is_not_applied_gives_status_3_but_not_with_untranslated(run, tmp_path):
    for folder in "ab":
        write_oni(tmp_path / folder, console("a", ["123"]))
    write_scripts(
        tmp_path / "b", {f"{x}.po": f'msgid ""\nmsgstr "Language: {x}"' for x in ("de", "fr")}
    )
    result = run("diff", tmp_path / "a", tmp_path / "b")
    assert (result.status, result.err.count("not compared")) == (3, 2)
    assert run("diff", tmp_path / "a", tmp_path / "b", "--untranslated").status == 0


def test_a_patch_counts_only_for_its_platform_and_if_it_bears_on_text(run, tmp_path):
    a, b = tmp_path / "45000A", tmp_path / "45000B"
    for package in a, b:
        write_oni(package / "oni/level1_Final", console("a", ["One"]))
    patches = ["mac_only/level1_Final/TxtCa.oni-patch", "common/level1_Final/TXMPa.oni-patch"]
    write_scripts(b / "patches", dict.fromkeys(patches, "@XML_TOOLS"))
    result = run("diff", a, b)
    assert result.status == 3
    assert re.fullmatch(r"oniscope: not compared on the Mac: .*TxtCa\.oni-patch: .*\n", result.err)
    assert run("diff", a, b, "--platform", "windows") == (0, b"", "")


def test_a_folder_of_both_games_differs_from_one_of_either(run, tmp_path):
    for folder in "both", "oni":
        write_oni(tmp_path / folder, console("a", ["One"]))
    for folder in "both", "ta":
        write_scripts(tmp_path / folder, {"fonts/a.fnt": fnt({0x41: ["#"]})})
    assert run("diff", tmp_path / "both", tmp_path / "oni").lines == ["removed font: fonts/a.fnt"]
    assert run("diff", tmp_path / "ta", tmp_path / "both").lines[0] == "added TxtC: TxtCa"


def test_two_single_ta_texts_are_compared_in_each_languages_code_page(run, tmp_path):
    files = {"a.tdf": b"[Yes]{german=Ja;russian=\xe4;}", "b.tdf": b"[Yes]{german=Ja;russian=\xc4;}"}
    a, b = (write_scripts(tmp_path, files) / name for name in files)
    assert run("diff", a, b).lines == ["changed text: b.tdf/Yes/russian", "  - д", "  + Д"]
    assert run("diff", a, b, "--codepage", "1252").lines[-1] == "  + Ä"
    assert run("diff", a, b, "--language", "german") == (0, b"", "")


def test_an_archive_that_the_game_skips_is_not_the_same_as_one_that_it_loads(run):
    result = run("diff", TA / "hpi/zlib-key00.hpi", TA / "hpi/zlib-key00-notrailer.hpi")
    assert (result.status, "the game skips" in result.err) == (3, True)


def test_texts_come_first_and_a_fonts_added_glyphs_take_one_line(run, tmp_path):
    po = write_po(tmp_path / "a.po", ("level1/TxtClevel_1a/2/main/1", "Watering rota", "Gießen"))
    arguments = "diff", PC, po, "--release", "us-utf8"
    lines, changes = run(*arguments).lines, run(*arguments, "--json").json
    fonts = {each["address"].rpartition("/")[0] for each in changes if each["what"] == "glyph"}
    assert lines[0] == "changed text: level1/TxtClevel_1a/2/main/1"
    assert [line.split(": ")[1] for line in lines[3:]] == sorted(
        fonts, key=lambda x: float(x.rpartition("/")[2])
    )
    assert sum(int(line.split()[1]) for line in lines[3:]) == len(changes) - 1
