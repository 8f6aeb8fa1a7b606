"""No translation is lost. The answers for `half-done.po` came with the data."""

import shutil
import subprocess

import polib
import pytest

from tests.support import CASES, MODS, PC, texts_by_address, write_po
from tests.writer import console

MESSAGES = "level0/SUBTmessages/"


@pytest.fixture
def po(tmp_path):
    return shutil.copyfile(CASES / "half-done.po", tmp_path / "de.po")


def entries(po):
    return {x.msgctxt.removeprefix(MESSAGES): x for x in polib.pofile(po)}


def test_an_update_keeps_marks_and_adds(run, po):
    header = polib.pofile(po).metadata
    assert run("text", PC, "-o", po, "--update").status == 0
    found, fresh = entries(po), entries(run("text", PC, "--format", "po").out)
    states = {at: (x.msgstr, x.fuzzy, bool(x.obsolete)) for at, x in found.items() if x.msgstr}
    assert states == {
        "xwelcome": ("[o.Willkommen.]", False, False),
        "xdoor_stuck": ("[r.Die Klappe klemmt.]", True, False),
        "xtip": ("Zieh [c.den Hebel.]", True, False),
        "xgone": ("Weg.", False, True),
    }
    assert found["xwelcome"].tcomment == "Keep this short."
    assert found["xtip"].previous_msgid == "Pull [c.the lever.]"
    assert {at: x.msgid for at, x in found.items() if not x.obsolete} == {
        at: x.msgid for at, x in fresh.items()
    }
    assert polib.pofile(po).metadata == header
    once = po.read_bytes()
    run("text", PC, "-o", po, "--update")
    assert po.read_bytes() == once


@pytest.mark.skipif(not shutil.which("msgmerge"), reason="gettext is not installed")
def test_an_update_agrees_with_msgmerge(run, po, tmp_path):
    run("text", PC, "-o", template := tmp_path / "new.pot")
    theirs = subprocess.run(["msgmerge", "-q", po, template], capture_output=True, text=True).stdout
    run("text", PC, "-o", po, "--update")
    for key in "xwelcome", "xdoor_stuck", "xgone":  # it takes xtip for a new text, being so unlike
        a, b = (entries(each)[key] for each in (theirs, po))
        assert (a.msgid, a.msgstr, a.fuzzy, a.tcomment) == (b.msgid, b.msgstr, b.fuzzy, b.tcomment)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("UTF-8", "ISO-8859-1").encode("latin-1"),
        lambda text: text.encode("utf-8-sig"),
        lambda text: f'{text}#~| msgid "Old"\n#,\n#~\n'.encode(),
        lambda text: text.replace("# Keep", "#Keep").partition("\n\n")[2].encode(),
    ],
)
def test_an_update_loses_nothing_however_the_po_was_saved(run, po, save):
    po.write_bytes(save(po.read_text().replace("Weg.", "Wäg.") + "# The end.\n"))
    assert run("text", PC, "-o", po, "--update").status == 0
    assert entries(po)["xgone"].msgstr == "Wäg."
    assert all(words in po.read_bytes() for words in (b"Keep this short.", b"The end."))


def test_an_update_of_one_level_makes_no_other_obsolete(run, po):
    run("text", PC, "-o", po, "--update", "--level", 1)
    found = entries(po)
    assert not found["xwelcome"].obsolete and "xsum" not in found
    assert "level1/TxtClevel_1a/1/main/1" in found


def test_a_text_that_comes_back_gets_its_translation_back(run, po, small_game):
    run("text", small_game(console("a", ["a"])), "-o", po, "--update")
    assert entries(po)["xwelcome"].obsolete
    run("text", PC, "-o", po, "--update")
    assert not entries(po)["xwelcome"].obsolete and entries(po)["xwelcome"].translated()


@pytest.mark.parametrize("form", ["po", "csv"])
@pytest.mark.parametrize("codec", ["utf-8", "utf-16"])
def test_force_erases_no_translation(run, po, form, codec):
    po.write_bytes(before := po.read_text().encode(codec))
    for force in [], ["--force"]:
        assert "--update" in run("text", PC, "--format", form, "-o", po, *force).refusal
    assert po.read_bytes() == before


def test_force_replaces_a_po_with_nothing_in_it(run, tmp_path):
    run("text", PC, "--level", 1, "-o", path := tmp_path / "a.po")
    assert run("text", PC, "-o", path, "--force").status == 0


def test_converting_a_po_keeps_what_is_not_applied(run, po):
    converted = run("text", po, "--game", PC, "--format", "po").out
    run("text", po, "--game", PC, "-o", po, "--update")
    assert converted == po.read_text("utf-8")
    assert polib.pofile(converted).metadata["Language"] == "de"
    assert entries(converted)["xdoor_stuck"].fuzzy


def test_a_sources_own_po_gets_the_texts_under_it_that_no_other_has(run, tmp_path):
    shed = shutil.copytree(CASES / "shed", tmp_path / "shed")
    assert run("text", shed, "--game", PC, "-o", shed / "pages.po", "--update").status == 0
    found = entries(shed / "pages.po")
    assert "xtip" not in found and found["xsum"].msgstr == ""
    pears = found["level1/TxtCshed/1/main/1"]
    assert (pears.msgid, pears.translated()) == ("Pears & quinces <ripe>.", True)
    assert found["level1/TxtCshed/1/main/3"].msgid == "Pull [c.the rope]."
    assert run("lint", shed, "--game", PC)[:2] == (0, b"")


def test_a_template_has_what_the_player_gets_with_the_mod(run, tmp_path):
    orchard = MODS / "45000Orchard"
    template = polib.pofile(run("text", orchard, "--game", PC, "--template").out)
    own = {at: text for at, text in texts_by_address(orchard).items() if text}
    assert own.items() < {x.msgctxt: x.msgid for x in template}.items()
    assert not template.translated_entries()
    address = next(at for at in own if at not in texts_by_address(PC))
    po = write_po(tmp_path / "de.po", (address, own[address], "Neu"))
    assert texts_by_address(po, "--game", PC, "--game", orchard)[address] == "Neu"
