import shutil
from itertools import count
from pathlib import Path

import polib
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oni import open_oni
from tests.damage.samples import files_under
from tests.support import FACE, MODS, ONI, PC, overwrite, texts_by_address
from tests.writer import write_files

DE, PL = MODS / "translations/de.po", MODS / "translations/pl.po"
EUROPE, UTF8 = (("--game", PC, "--release", each) for each in ("europe", "us-utf8"))
LEVEL_0, LEVEL_1 = "oni/common/level0_Final/", "oni/common/level1_Final/"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out/45000Mod"


def built(folder):
    return sorted(name for name in files_under(folder) if name.endswith(".oni"))


def test_a_package_has_only_what_changes_and_the_same_bytes_each_time(run, out, tmp_path):
    result = run("build", DE, *EUROPE, "-o", out)
    assert (result.status, "AEInstaller/packages" in result.out) == (0, True)
    names = "IGHHhud_help_info", "SUBTmessages", "SUBTsubtitles"
    assert built(out) == [*(f"{LEVEL_0}{x}.oni" for x in names), f"{LEVEL_1}TxtClevel_1a.oni"]
    assert texts_by_address(out, *EUROPE).items() <= texts_by_address(DE, *EUROPE).items()
    assert run("lint", out, *EUROPE).status == 0
    run("build", DE, *EUROPE, "-o", tmp_path / "45001Other")
    assert files_under(tmp_path / "45001Other") == files_under(out)


def test_an_error_writes_nothing(run, out):
    result = run("build", MODS / "translations/de-faults.po", *EUROPE, "-o", out)
    assert (result.status, "too-long" in result.out, out.parent.exists()) == (1, True, False)


def test_what_is_left_out_is_named_and_the_rest_is_written(run, out, tmp_path):
    (source := tmp_path / "mod").mkdir()
    shutil.copy(DE, source)
    (source / "ONCCkonoko.xml").write_text('<Oni><ONCC id="0"/></Oni>')
    result = run("build", source, *EUROPE, "-o", out)
    assert (result.status, "ONCCkonoko.xml" in result.out, len(built(out))) == (3, True, 4)


def test_utf8_xml_has_onisplits_bytes_and_the_family_gains_its_letters(run, out):
    result = run("build", MODS / "xml/TxtCaccents.xml", *UTF8, "-o", out)
    assert built(out) == [f"{LEVEL_0}TSFFTahoma.oni", f"{LEVEL_0}TxtCaccents.oni"]
    expected = (MODS / "xml-created/TxtCaccents.oni").read_bytes()
    assert (out / LEVEL_0 / "TxtCaccents.oni").read_bytes() == expected
    assert "put in level 0" in result.err
    assert "has not been tried in the game" in result.err
    assert run("lint", out, *UTF8).status == 0


def test_polish_needs_a_face_for_all_but_the_fonts_own_letter(run, out):
    without = run("build", PL, *UTF8, "-o", out)
    assert (without.status, "--glyphs-from" in without.out) == (1, True)
    result = run("build", PL, *UTF8, "--glyphs-from", FACE, "-o", out)
    assert "Mac Roman slots: ó\n" in result.err
    assert f"faces: {' '.join(sorted('ąćęłśźżŃ'))}\n" in result.err
    assert texts_by_address(out, *UTF8)["level1/TxtClevel_1a/1/main/1"].endswith("TYDZIEŃ 9")
    assert run("lint", out, *UTF8).status == 0


def test_each_source_goes_into_its_level(run, out, tmp_path):
    source = tmp_path / "mod"
    plain = (MODS / "xml/TxtCplain.xml").read_bytes()
    files = {"level2_Final/TxtCnew.xml": plain, "TxtClevel_1a.xml": plain, "a%2Fb.xml": plain}
    files["OPgelevel_1.xml"] = (MODS / "xml-exported/OPgelevel_1.xml").read_bytes()
    files["SUBTmessages.txt"] = "xwelcome=\u201cGrüß\u201d dich\u2026\r\n\r\n".encode("utf-8-sig")
    files["SUBTmessages.oni"] = (MODS / "stale/SUBTmessages.oni").read_bytes()
    write_files(source, files)
    result = run("build", source, *UTF8, "-o", out)
    assert built(out) == [
        f"{LEVEL_0}SUBTmessages.oni",
        f"{LEVEL_0}TSFFTahoma.oni",
        f"{LEVEL_0}TxtCa%2Fb.oni",
        f"{LEVEL_1}TxtClevel_1a.oni",
        "oni/common/level2_Final/TxtCnew.oni",
    ]
    assert texts_by_address(out, *UTF8)["level0/SUBTmessages/xwelcome"] == '"Grüß" dich...'
    assert "put in level 0: TxtCa/b\n" in result.err
    assert "ASCII forms" in result.err


def test_fields_that_are_not_known_survive(run, out, tmp_path):
    game = shutil.copytree(PC, tmp_path / "game")
    diary = open_oni(game).locate("level1/DPgelev_01_p01")[0]
    overwrite(diary.file.path, diary.file.position_of(diary) + 8, b"keyicons")
    run("text", game, "-o", path := tmp_path / "a.po")
    file = polib.pofile(path)
    next(each for each in file if "DPgelev_01_p01" in each.msgctxt).msgstr = "Tagebuch"
    file.save()
    assert run("build", path, "--game", game, "-o", out).status == 0
    assert open_oni(out).loose[0].main.body()[8:16] == b"keyicons"


def test_force_keeps_what_the_user_added_or_edited(run, out, tmp_path):
    source = Path(shutil.copy(DE, tmp_path))
    build = "build", source, *EUROPE, "-o", out
    run(*build)
    own = {"Mod_Info.cfg": b"NameOfMod -> Mine\n", f"{LEVEL_0}notes.md": b"mine"}
    for name, data in own.items():
        (out / name).write_bytes(data)
    assert run(*build).status == 0
    source.write_text(DE.read_text("utf-8").partition('msgctxt "level0/SUBTsub')[0], "utf-8")
    assert "--force" in run(*build).err
    assert len(built(out)) == 4
    assert run(*build, "--force").status == 0
    assert built(out) == [f"{LEVEL_0}SUBTmessages.oni"]
    assert own.items() <= files_under(out).items()
    assert list(out.parent.iterdir()) == [out]


def test_force_replaces_nothing_but_an_earlier_build(run, out):
    out.mkdir(parents=True)
    (out / "letter.txt").write_text("mine")
    build = "build", DE, *EUROPE, "-o", out, "--force"
    assert "no earlier build" in run(*build).refusal
    (out / "letter.txt").unlink()
    run(*build)
    (out / LEVEL_0 / "SUBTmessages.oni").write_bytes(b"edited")
    before = files_under(out)
    assert "was changed or added since" in run(*build).refusal
    assert files_under(out) == before


def test_a_build_inside_its_own_source_folder_can_be_repeated(run, tmp_path):
    shutil.copy(DE, tmp_path)
    for flags in EUROPE, UTF8:
        assert run("build", tmp_path, *flags, "-o", tmp_path / "45000Mod", "--force").status == 0
    assert (
        texts_by_address(tmp_path / "45000Mod", *UTF8)["level0/IGHHhud_help_info/1"] == "Füllstand"
    )


def test_what_cannot_be_built_is_refused(run, out):
    assert "is no mod" in run("build", PC, "-o", out).refusal
    assert "--game" in run("build", MODS / "xml", "-o", out).refusal
    assert "de.po has de, pl.po has pl" in run("build", DE.parent, *EUROPE, "-o", out).refusal
    assert "changes nothing" in run("build", MODS / "xml-exported", *EUROPE, "-o", out).err
    assert not out.exists()


SIGNS = " !\"#%&'()*+,-./09:;<=>?@[\\]^_`{|}~"
ALPHABETS = {"us": "abXY", "europe": "abäßÉœ«»…", "us-utf8": "abäßąŁЖяΩ"}


@pytest.mark.parametrize("release", ALPHABETS)
def test_a_text_that_lints_clean_comes_back_unchanged(run, tmp_path, release):
    flags, numbers, clean = ("--game", PC, "--release", release, "--glyphs-from", FACE), count(), []
    addresses = "SUBTmessages/xsum", "IGHHhud_help_info/1", "TxtClevel_1a/1/main/3"
    template = run("text", PC, "--format", "po").out
    words = st.text(ALPHABETS[release] + SIGNS, min_size=1, max_size=12)

    @settings(max_examples=8, derandomize=True, database=None, deadline=None)
    @given(st.tuples(words, words, words))
    def check(typed):
        file, path = polib.pofile(template), tmp_path / f"{next(numbers)}.po"
        entries = [next(x for x in file if x.msgctxt.endswith(each)) for each in addresses]
        for entry, text in zip(entries, typed, strict=True):
            entry.msgstr = text
        file.save(path)
        if run("lint", path, *flags).status == 0:
            assert run("build", path, *flags, "-o", path.with_suffix("")).status == 0
            found = texts_by_address(path.with_suffix(""), "--release", release)
            assert tuple(found[entry.msgctxt] for entry in entries) == typed
            clean.append(typed)

    check()
    assert len(clean) > 3


def test_a_kept_file_may_not_hide_a_built_one(run, out):
    build = "build", DE, *EUROPE, "-o", out, "--force"
    run(*build)
    (folder := out / "oni/win_only/level0_Final").mkdir(parents=True)
    shutil.copy(MODS / "stale/SUBTmessages.oni", folder)
    assert "may hide it" in run(*build).err
    (folder / "SUBTmessages.oni").rename(folder / "SUBTother.oni")
    assert (run(*build).status, "what was kept is not checked" in run(*build).err) == (0, True)


def test_accents_with_no_release_named_write_nothing(run, out):
    result = run("build", DE, "--game", PC, "-o", out)
    assert (result.status, out.exists()) == (1, False)
    assert all("--release" in line for line in result.lines)


def test_nothing_is_left_out_without_a_word(run, out, tmp_path):
    (source := tmp_path / "45000Source").mkdir()
    shutil.copy(DE, source / "de.pot")
    (source / "Mod_Info.cfg").write_text("NameOfMod -> Mine")
    (source / "Untertitel.txt").write_text("a=b")
    result = run("build", source, *EUROPE, "-o", out)
    assert (result.status, len(built(out))) == (0, 4)
    assert "1 more left out as fuzzy" in result.err
    assert "not part of the package: Untertitel.txt\n" in result.err


def test_a_renamed_source_is_told_the_games_name(run, out, tmp_path):
    path = shutil.copy(MODS / "xml/TxtCplain.xml", tmp_path / "TxtClevel_1a_de.xml")
    assert "(the game has TxtClevel_1a)" in run("build", path, *EUROPE, "-o", out).err


def test_a_build_of_version_0_2_is_replaced_except_for_what_was_edited(run, tmp_path):
    """The folder is never written again: its record must be read in every later version."""
    out = shutil.copytree(ONI / "kept/45000De", tmp_path / "45000De")
    (out / LEVEL_0 / "SUBTmessages.oni").write_bytes(b"mine")
    source = tmp_path / "SUBTsubtitles.txt"
    source.write_text("01_01_01=Hello\n")
    run("build", source, "--game", PC, "-o", out, "--force")
    built = {path.name: path.read_bytes() for path in out.rglob("*.oni")}
    assert sorted(built) == ["SUBTmessages.oni", "SUBTsubtitles.oni"]
    assert built["SUBTmessages.oni"] == b"mine"
    assert b"Hello" in built["SUBTsubtitles.oni"]
