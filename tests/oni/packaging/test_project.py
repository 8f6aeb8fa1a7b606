"""A folder with an `oniscope.toml`. The answers for `shed/` came with the data."""

import json
import re
import shutil
import zipfile

import pytest

from tests.damage.samples import files_under
from tests.oni.verify.random_mods import xml_console
from tests.support import CASES, EXPECTED, MODS, PC, texts_by_address, write_po
from tests.writer import console, write_files, write_oni

TIP = "level0/SUBTmessages/xtip", "Press [c.the green lever] to open the vents."
SCRIPT = "bsl/common/EnvWarehouse/shed.bsl"


@pytest.fixture
def shed(tmp_path):
    folder = shutil.copytree(CASES / "shed", tmp_path / "shed")
    settings = folder / "oniscope.toml"
    settings.write_text(settings.read_text().replace("../../pc", PC.as_posix()))
    return folder


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_the_shed_becomes_a_whole_zip_with_the_same_bytes_each_time(run, tmp_path):
    first, second = (tmp_path / each / "70020Shed.zip" for each in "ab")
    for path in first, second:
        result = run("build", CASES / "shed", "-o", path)
        assert (result.status, "not part of" in result.err) == (0, False)
    assert first.read_bytes() == second.read_bytes()
    found = {name.removeprefix("70020Shed/"): data for name, data in members(first).items()}
    assert sorted(found) == [
        ".oniscope-build.json",
        "Mod_Info.cfg",
        SCRIPT,
        "oni/common/level0_Final/SUBTmessages.oni",
        "oni/common/level1_Final/TxtCshed.oni",
        "readme.txt",
    ]
    assert found["Mod_Info.cfg"].decode().splitlines()[1:] == [
        "NameOfMod -> The shed, in German",
        "ModVersion -> 1.2",
        "Creator -> Example",
        "HasBsl -> Addon",
    ]
    assert texts_by_address(first)["level1/TxtCshed/1/main/1"] == "Birnen & Quitten <süß>."
    assert run("lint", first, "--game", PC)[:2] == (0, b"")


def test_an_option_beats_the_file_and_the_file_beats_the_variable(run, shed, monkeypatch):
    monkeypatch.setenv("ONISCOPE_GAME", "nowhere")
    result = run("lint", shed)
    assert (result.status, "with oniscope.toml" in result.err) == (0, True)
    assert run("lint", shed / "messages.po").status == 0
    assert run("lint", shed, "--release", "us").status == 1
    assert "elsewhere" in run("lint", shed, "--game", "elsewhere").refusal


def test_a_setting_with_no_use_is_ignored(run, tmp_path):
    game = shutil.copytree(PC, tmp_path / "game")
    settings = 'game = "."\nlanguage = "german"\nplatform = "mac"\nglyphs-from = "no.ttf"'
    (game / "oniscope.toml").write_text(settings)
    assert run("check", game) == run("check", PC)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('relase = "us"', "unknown key relase; did you mean release?"),
        ('output = "a.zip"', "unknown key output"),
        ('release = "mars"', "release: mars is none of"),
        ('release = "us"\ncodepage = 1250', "codepage: the us release"),
        ("[package]\nversion = 1.10", "package: version: must be text"),
        ('[package]\nname = "a\\nHasBsl -> Yes"', "name: holds a control character"),
        ('[lint]\nignore = ["not-checked"]', "cannot be ignored"),
        ("strict = true", "put it under [lint]"),
        ("[lint]\nstrict = 1", "strict: must be true or false"),
        ('game = "C:\\Users\\me"', "single quotes"),
        ('game = "gone"', "oniscope.toml names it"),
    ],
)
def test_a_bad_setting_is_named(run, shed, text, cause):
    (shed / "oniscope.toml").write_text(text)
    assert cause in run("lint", shed).refusal


def test_a_project_passes_over_its_game_and_its_builds(run, shed, monkeypatch):
    before = run("lint", shed)
    shutil.copytree(PC, shed / "lent/Oni")
    (shed / "oniscope.toml").write_text("game = 'lent\\Oni'\nrelease = 'europe'", "utf-8-sig")
    monkeypatch.chdir(shed)
    for name in "70020Shed", "out/70020Shed.zip":
        assert run("build", ".", "-o", name).status == 0
    after = run("lint", ".")
    assert (after.status, after.out, after.err.splitlines()[-1]) == (
        0,
        "",
        before.err.splitlines()[-1],
    )


def test_a_package_is_read_in_its_own_release_whatever_lies_beside_it(run, shed):
    built = shed / "70020Shed.zip"
    assert run("build", shed, "--release", "us-utf8", "-o", built).status == 0
    assert texts_by_address(built)[TIP[0]] == "Zieh [c.den grünen Hebel.]"
    assert run("lint", built)[:2] == (0, b"")


def test_a_package_remembers_its_code_page(run, tmp_path):
    po = write_po(tmp_path / "a.po", (*TIP, "[c.a]"))
    run(
        "build",
        po,
        "--game",
        PC,
        "--release",
        "europe",
        "--codepage",
        1250,
        "-o",
        tmp_path / "70000A",
    )
    assert (
        json.loads((tmp_path / "70000A/.oniscope-build.json").read_bytes())["codepage"] == "cp1250"
    )
    assert "X-Oni-Codepage: cp1250" in run("text", tmp_path / "70000A", "--format", "po").out


def test_a_po_is_applied_over_the_mods_own_files(run, tmp_path):
    (tmp_path / "oniscope.toml").write_text(f"game = '{PC}'")
    (tmp_path / "TxtCnew.xml").write_bytes(xml_console(["One", "Two\tthree"]))
    (tmp_path / "SUBTmessages.txt").write_text("xtip=Tip\nno key here\n")
    write_po(
        tmp_path / "a.po", ("TxtCnew/1/main/1", "One", "Eins\nZwei"), (TIP[0], "Tip", "[c.Tipp]")
    )
    found = texts_by_address(tmp_path)
    assert (found["TxtCnew/1/main/2"], found["SUBTmessages/xtip"]) == ("Zwei", "[c.Tipp]")
    errors = [x for x in run("lint", tmp_path, "--json").json if x["severity"] == "error"]
    assert {(x["rule"], x["file"]) for x in errors} == {
        ("missing-glyph", "TxtCnew.xml"),
        ("bad-line", "SUBTmessages.txt"),
    }


def test_each_platforms_file_gets_the_translation(run, tmp_path):
    for step, second in ("win_only", "Windows"), ("mac_only", "Mac"):
        write_oni(tmp_path / f"mod/oni/{step}/level1_Final", console("new", ["One", second]))
    write_po(tmp_path / "mod/a.po", ("level1/TxtCnew/1/main/1", "One", "Eins"))
    assert run("build", tmp_path / "mod", "--game", PC, "-o", tmp_path / "70000A").status == 0
    for platform in "Windows", "Mac":
        found = texts_by_address(tmp_path / "70000A", "--platform", platform.lower())
        assert list(found.values()) == ["Eins", platform]


def test_pos_of_two_languages_are_named(run, shed):
    write_po(shed / "fr.po", Language="fr")
    assert run("lint", shed).status == 3
    assert "fr.po has fr, messages.po has de" in run("build", shed, "-o", shed / "70000A").refusal


@pytest.mark.parametrize(("number", "warns"), [("70000", False), ("11000", True)])
def test_a_package_over_a_mod_depends_on_it(run, tmp_path, number, warns):
    po = write_po(tmp_path / "a.po", ("level0/IGHHhud_help_info/1", "Water level", "Wasser"))
    out = tmp_path / f"{number}A"
    result = run("build", po, "--game", PC, "--game", MODS / "45000Orchard", "-o", out)
    assert (result.status, "lower number than 45000Orchard" in result.out) == (0, warns)
    assert b"DependsOn -> 45000\r\n" in (out / "Mod_Info.cfg").read_bytes()


def test_a_rebuild_follows_the_scripts_and_keeps_the_edited_info(run, shed, tmp_path):
    out = tmp_path / "70020Shed"
    build = "build", shed, "-o", out, "--force"
    run(*build)
    (out / "Mod_Info.cfg").write_bytes(b"Readme -> Mine\nmodversion->0.1\nHasBSL -> Yes")
    (shed / SCRIPT).rename((shed / SCRIPT).with_name("other.bsl"))
    assert run(*build).status == 0
    assert [name for name in files_under(out) if "bsl" in name] == [SCRIPT.replace("shed", "other")]
    assert (out / "Mod_Info.cfg").read_text().splitlines() == [
        "Readme -> Mine",
        "modversion-> 1.2",
        "HasBSL -> Yes",
        "NameOfMod -> The shed, in German",
        "Creator -> Example",
    ]
    (shed / SCRIPT).write_text("message xnone")
    assert "missing-text" in run(*build).out


def test_force_replaces_only_a_zip_that_is_a_build_and_keeps_what_was_added(run, shed, tmp_path):
    out = tmp_path / "70020Shed.zip"
    build = "build", shed, "-o", out
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("letter.txt", "mine")
    assert "no zip that oniscope has built" in run(*build, "--force").refusal
    out.unlink()
    run(*build)
    with zipfile.ZipFile(out, "a") as archive:
        archive.writestr("70020Shed/letter.txt", "mine")
    (shed / "readme.txt").write_text("New")
    assert "--force" in run(*build).refusal
    assert run(*build, "--force").status == 0
    assert [members(out)[f"70020Shed/{x}.txt"] for x in ("letter", "readme")] == [b"mine", b"New"]


def test_a_tilde_is_expanded_where_the_shell_has_not(run, shed, monkeypatch):
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(shed.parent))
    assert run("build", "~/shed", "--output=~/70020Shed.zip").status == 0
    assert (shed.parent / "70020Shed.zip").is_file()


def test_check_lines_may_be_as_powershell_saves_them(run, tmp_path):
    lines = (EXPECTED / "pc-check.txt").read_text().replace("\n", "\r\n")
    (tmp_path / "lines.txt").write_bytes(lines.encode("utf-16"))
    assert run("check", PC, "--expect", tmp_path / "lines.txt").status == 0


@pytest.mark.parametrize("marker", ["Mod_Info.cfg", "oni/common/level1_Final/TxtCother.xml"])
def test_drafts_and_scripts_count_whatever_else_the_folder_has(run, tmp_path, marker):
    files = {"TxtCnew.xml": xml_console(["A"]), "EnvWarehouse/a.bsl": b"text_console new"}
    files[marker] = xml_console(["B"]) if "xml" in marker else b"NameOfMod -> Mine"
    write_files(tmp_path / "mod", files)
    assert run("build", tmp_path / "mod", "--game", PC, "-o", tmp_path / "70000A")[0] == 0
    built = set(files_under(tmp_path / "70000A"))
    assert {"bsl/common/EnvWarehouse/a.bsl", "oni/common/level0_Final/TxtCnew.oni"} < built


def test_a_text_that_differs_between_platforms_takes_an_entry_for_each(run, tmp_path):
    orchard, address = MODS / "45000Orchard", "level0/SUBTmessages/xnotice"
    olds = [texts_by_address(orchard, "--platform", x)[address] for x in ("windows", "mac")]
    options = (
        write_po(tmp_path / "a.po", (address, olds[0], "Eins")),
        "--game",
        PC,
        "--game",
        orchard,
    )
    (found,) = [x for x in run("lint", *options, "--json").json if x["rule"] == "outdated"]
    assert (found["platform"], "add a second entry" in found["message"]) == ("mac", True)
    write_po(options[0], (address, olds[0], "Eins"), (address, olds[1], "Zwei"))
    run("text", *options, "-o", options[0], "--update")
    assert "outdated" not in run("lint", *options).out
    assert [texts_by_address(*options, "--platform", x)[address] for x in ("windows", "mac")] == [
        "Eins",
        "Zwei",
    ]


def test_a_misspelt_game_inside_the_project_is_named(run, shed):
    shutil.copytree(PC, shed / "oni-game")
    (shed / "oniscope.toml").write_text("game = 'oni-gmae'")
    assert "oni-gmae: no such file" in run("lint", shed).refusal


def test_diff_follows_the_strings_that_a_translation_has_moved(run, tmp_path):
    def untranslated(*sources):
        records = run("diff", *sources, "--untranslated", "--json", "--release", "europe").json
        return sorted(record["after"] for record in records)

    room = (CASES / "room.po").read_text("utf-8")
    (flat := tmp_path / "flat.po").write_text(re.sub(r'\\[nf](?!"\n)', " ", room), "utf-8")
    built = tmp_path / "70000Room.zip"
    run("build", CASES / "room.po", "--game", PC, "--release", "europe", "-o", built)
    wanted = untranslated(PC, flat)
    assert untranslated(PC, CASES / "room.po") == untranslated(PC, built) == wanted
    assert untranslated(built, PC) == wanted


def test_diff_reads_each_package_in_its_own_release(run, tmp_path):
    for release in "europe", "us-utf8":
        po = write_po(tmp_path / f"{release}.po", (*TIP, "Tür"))
        run("build", po, "--game", PC, "--release", release, "-o", tmp_path / release / "70000A")
    result = run("diff", tmp_path / "europe/70000A", tmp_path / "us-utf8/70000A", "--game", PC)
    assert result.lines[1:3] == ["  - Tür", "  + Tür"]
