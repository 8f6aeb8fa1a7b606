import shutil

import pytest

from oni import DamagedError, NotFoundError, open_ta
from oni.ta.game import TaOptions
from tests.support import TA
from tests.writer import fnt, hpi

PATH = "fonts/a.fnt"
FIRST = "wins; no known use"
FONT = fnt({0x41: ["#"]})


def statuses(folder):
    source = open_ta(folder)
    return {copy.address: source.status(copy) for copy in source.copies()}


def test_the_install_uses_the_font_of_height_19():
    source = open_ta(TA / "install")
    assert source.used("FONTS\\ascii.fnt").font.line_height == 19
    copies = [copy for copy in source.copies() if copy.path.lower() == "fonts/ascii.fnt"]
    assert [source.status(copy) for copy in copies] == [FIRST, *["hidden by rev31.gp3"] * 3]


def test_a_base_name_is_not_an_identity():
    assert statuses(TA / "install")["totala1.hpi:guis/ASCII.FNT"] == FIRST


@pytest.mark.parametrize(
    ("first", "second"),
    [("REV31.GP3", "a.ccx"), ("z.ccx", "a.ufo"), ("z.ufo", "a.hpi"), ("a.ufo", "B.UFO")],
)
def test_load_order(tmp_path, first, second):
    for name in first, second:
        (tmp_path / name).write_bytes(hpi({PATH: FONT}))
    assert statuses(tmp_path) == {
        f"{first}:{PATH}": FIRST,
        f"{second}:{PATH}": f"hidden by {first}",
    }


def test_a_loose_font_hides_every_archived_one(tmp_path):
    (tmp_path / "Fonts").mkdir()
    (tmp_path / "Fonts/A.FNT").write_bytes(FONT)
    (tmp_path / "rev31.gp3").write_bytes(hpi({PATH: FONT}))
    assert statuses(tmp_path) == {
        "Fonts/A.FNT": FIRST,
        f"rev31.gp3:{PATH}": "hidden by a loose file",
    }


def test_only_the_top_level_is_scanned_for_archives(tmp_path):
    (tmp_path / "backup").mkdir()
    for name in "a.hpi", "backup/rev31.gp3":
        (tmp_path / name).write_bytes(hpi({PATH: FONT}))
    assert statuses(tmp_path) == {f"a.hpi:{PATH}": FIRST}


def test_an_archive_with_no_copyright_line_is_read_but_hides_nothing(tmp_path):
    (tmp_path / "a.ufo").write_bytes(hpi({PATH: FONT}, trailer=False))
    (tmp_path / "b.hpi").write_bytes(hpi({PATH: FONT}))
    assert statuses(tmp_path) == {f"a.ufo:{PATH}": "skipped by the game", f"b.hpi:{PATH}": FIRST}


def test_the_other_archives_open_beside_a_damaged_one(tmp_path):
    shutil.copy(TA / "install/mod.ufo", tmp_path)
    (tmp_path / "cut.ccx").write_bytes(hpi({PATH: FONT})[:30])
    errors = []
    assert [copy.archive.path.name for copy in open_ta(tmp_path).copies(errors)] == ["mod.ufo"]
    assert [type(error) for error in errors] == [DamagedError]


@pytest.mark.parametrize(
    ("path", "choice", "address", "height"),
    [
        ("fonts/console.fnt", TaOptions(), "fonts/CONSOLE.FNT", 14),
        ("fonts/console.fnt", TaOptions("portuguese"), "fonts/CONSOLE.FNT", 14),
        ("fonts/console.fnt", TaOptions("german"), "german.ufo:fonts-German/CONSOLE.FNT", 17),
        ("fonts/ascii.fnt", TaOptions(), "ProTA.gp3:fonts/ASCII.FNT", 15),
        ("fonts/ascii.fnt", TaOptions(gp3="REV31.gp3"), "rev31.gp3:Fonts/Ascii.fnt", 19),
    ],
)
def test_the_copy_follows_the_language_and_the_gp3(path, choice, address, height):
    copy = open_ta(TA / "languages", options=choice).used(path)
    assert (copy.address, copy.font.line_height) == (address, height)


def test_a_font_is_in_use_only_if_something_is_drawn_with_it():
    found = statuses(TA / "languages")
    assert found["fonts/CONSOLE.FNT"] == "in use: the battle's counters and the unit panel"
    assert found["totala1.hpi:fonts/ARMFONT.FNT"] == "in use: Arm's briefings"
    assert found["ProTA.gp3:fonts/ASCII.FNT"] == FIRST
    assert found["german.ufo:fonts-German/CONSOLE.FNT"] == "only for german"
    assert found["rev31.gp3:Fonts/Ascii.fnt"] == "skipped by the game"


def test_the_sides_name_their_font(tmp_path):
    sides = b"[SIDE0]{name=ARM;font=A;}"
    files = {PATH: FONT, "fonts/console.fnt": FONT, "gamedata/sidedata.tdf": sides}
    (tmp_path / "a.hpi").write_bytes(hpi(files))
    found = statuses(tmp_path)
    assert found[f"a.hpi:{PATH}"].startswith("in use")
    assert found["a.hpi:fonts/console.fnt"] == FIRST


def test_of_two_big_mods_neither_is_taken(tmp_path):
    for name in "ProTA.gp3", "TAESC.gp3", "rev31.gp3":
        (tmp_path / name).write_bytes(hpi({PATH: FONT}))
    assert open_ta(tmp_path).used(PATH).archive.path.name == "rev31.gp3"
    with pytest.raises(NotFoundError, match=r"holds no mayhem\.gp3"):
        open_ta(tmp_path, options=TaOptions(gp3="mayhem.gp3"))


def test_a_big_mod_reads_its_own_folders(tmp_path):
    (tmp_path / "TAESC.gp3").write_bytes(hpi({"unitsE/a.fbi": b"", "gamedatE/translate.tdf": b""}))
    (tmp_path / "a.hpi").write_bytes(hpi({"units/b.fbi": b"", "gamedata/translate.tdf": b""}))
    assert statuses(tmp_path) == {
        "TAESC.gp3:unitsE/a.fbi": "in use",
        "TAESC.gp3:gamedatE/translate.tdf": "in use",
        "a.hpi:units/b.fbi": "not read: the game looks in unitse/",
        "a.hpi:gamedata/translate.tdf": "hidden by TAESC.gp3:gamedatE/translate.tdf",
    }


def test_the_menus_fonts_have_no_language_folder(tmp_path):
    files = {"anims-German/hattfont12.gaf": b"", "anims/hattfont12.gaf": b""}
    (tmp_path / "a.hpi").write_bytes(hpi(files))
    source = open_ta(tmp_path, options=TaOptions("german"))
    assert source.used("anims/hattfont12.gaf").path == "anims/hattfont12.gaf"
    assert source.status(next(source.copies())) == "not read: the game looks in anims/"
