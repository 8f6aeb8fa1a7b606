import shutil

import pytest

from oni import DamagedError, open_source
from tests.support import TA
from tests.writer import fnt, hpi

PATH = "fonts/a.fnt"
FONT = fnt({0x41: ["#"]})


def statuses(folder):
    source = open_source(folder)
    return {copy.address: source.status(copy) for copy in source.copies()}


def test_the_install_uses_the_font_of_height_19():
    source = open_source(TA / "install")
    assert source.used("FONTS\\ascii.fnt").font.line_height == 19
    copies = [copy for copy in source.copies() if copy.path.lower() == "fonts/ascii.fnt"]
    assert [source.status(copy) for copy in copies] == ["in use", *["hidden by rev31.gp3"] * 3]


def test_a_base_name_is_not_an_identity():
    assert statuses(TA / "install")["totala1.hpi:guis/ASCII.FNT"] == "in use"


@pytest.mark.parametrize(
    ("first", "second"),
    [("REV31.GP3", "a.ccx"), ("z.ccx", "a.ufo"), ("z.ufo", "a.hpi"), ("a.ufo", "B.UFO")],
)
def test_load_order(tmp_path, first, second):
    for name in first, second:
        (tmp_path / name).write_bytes(hpi({PATH: FONT}))
    assert statuses(tmp_path) == {
        f"{first}:{PATH}": "in use",
        f"{second}:{PATH}": f"hidden by {first}",
    }


def test_a_loose_font_hides_every_archived_one(tmp_path):
    (tmp_path / "Fonts").mkdir()
    (tmp_path / "Fonts/A.FNT").write_bytes(FONT)
    (tmp_path / "rev31.gp3").write_bytes(hpi({PATH: FONT}))
    assert statuses(tmp_path) == {
        "Fonts/A.FNT": "in use",
        f"rev31.gp3:{PATH}": "hidden by a loose file",
    }


def test_only_the_top_level_is_scanned_for_archives(tmp_path):
    (tmp_path / "backup").mkdir()
    for name in "a.hpi", "backup/rev31.gp3":
        (tmp_path / name).write_bytes(hpi({PATH: FONT}))
    assert statuses(tmp_path) == {f"a.hpi:{PATH}": "in use"}


def test_an_archive_with_no_copyright_line_is_read_but_hides_nothing(tmp_path):
    (tmp_path / "a.ufo").write_bytes(hpi({PATH: FONT}, trailer=False))
    (tmp_path / "b.hpi").write_bytes(hpi({PATH: FONT}))
    assert statuses(tmp_path) == {f"a.ufo:{PATH}": "skipped by the game", f"b.hpi:{PATH}": "in use"}


def test_the_other_archives_open_beside_a_damaged_one(tmp_path):
    shutil.copy(TA / "install/mod.ufo", tmp_path)
    (tmp_path / "cut.ccx").write_bytes(hpi({PATH: FONT})[:30])
    errors = []
    assert [copy.archive.path.name for copy in open_source(tmp_path).copies(errors)] == ["mod.ufo"]
    assert [type(error) for error in errors] == [DamagedError]
