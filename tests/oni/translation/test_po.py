import shutil
import subprocess
from unicodedata import normalize

import polib
import pytest

from tests import writer as w
from tests.support import MODS, ONI, PC, RUSSIAN, texts_by_address, write_po

DE = MODS / "translations/de.po"
EUROPE = "--game", PC, "--release", "europe"


def findings(run, *arguments):
    return [(x["rule"], x["address"], x["line"]) for x in run("lint", *arguments, "--json").json]


def test_seven_texts_change_and_the_fuzzy_and_the_empty_stay(run):
    game, german = texts_by_address(PC, "--release", "europe"), texts_by_address(DE, *EUROPE)
    changed = {address: text for address, text in german.items() if game[address] != text}
    assert len(changed) == 7
    assert changed["level1/TxtClevel_1a/1/main/1"] == "GEWÄCHSHAUS, WOCHE 9"
    assert german["level0/IGHHhud_help_info/2"] == "Soil warmth"
    assert german["level1/OPgelevel_1/1/main/1"] == "Restart the irrigation pump."
    assert run("lint", DE, *EUROPE)[:2] == (0, b"")


def test_each_fault_of_a_translation_is_at_the_line_of_its_msgstr(run):
    assert sorted(findings(run, MODS / "translations/de-faults.po", *EUROPE)) == [
        ("lost-colour", "level0/SUBTmessages/xtip", 21),
        ("outdated", "level1/TxtClevel_1a/1/main/1", 34),
        ("overflow", "level0/SUBTmessages/xwelcome", 10),
        ("too-long", "level0/IGHHhud_help_info/1", 25),
        ("unencodable", "level0/SUBTmessages/xdoor_stuck", 30),
        ("unknown-text", "level0/SUBTmessages/xgone", 38),
    ]


def test_text_names_what_it_could_not_apply(run):
    result = run("text", MODS / "translations/de-faults.po", *EUROPE)
    assert "GREENHOUSE LOG, WEEK 9" in result.out
    assert "line 25: takes 73 bytes" in result.err


SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "latin-1": lambda text: text.replace("UTF-8", "ISO-8859-1").encode("latin-1"),
    "bom over a stale charset": lambda text: text.replace("UTF-8", "CP1252").encode("utf-8-sig"),
    "octal": lambda text: text.replace("ü", r"\303\274").encode(),
    "decomposed": lambda text: normalize("NFD", text).encode(),
    "no header": lambda text: text.partition("\n\n")[2].encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "an empty flag at the end": lambda text: f"{text}\n#,\n".encode(),
    "a remnant at the end": lambda text: f'{text}\n#~| msgid "Old"\n'.encode(),
    "an obsolete fuzzy one first": lambda text: text.replace(
        "\n\n", '\n\n#, fuzzy\n#~ msgid "a"\n#~ msgstr "b"\n\n', 1
    ).encode(),
    "indented": lambda text: text.replace("\n", " \n\t").encode(),
    "obsolete": lambda text: (
        f'{text}\n#~| msgid "Old"\n#~ msgctxt "level0/SUBTmessages/xtip"\n#~ msgid "a"\n'
        '#~ msgstr "b"\n'
    ).encode(),
    "comments": lambda text: text.replace(
        "\nmsgctxt", '\n#translator\n#. note\n#: a.c:1\n#| msgid "Old"\nmsgctxt'
    ).encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_po_as_people_save_it_gives_the_same_texts_by_address(tmp_path, way):
    (path := tmp_path / "de.po").write_bytes(SAVED[way](DE.read_text("utf-8")))
    assert texts_by_address(path, *EUROPE) == texts_by_address(DE, *EUROPE)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text.encode("cp1252"), "line 10 is not in UTF-8"),
        (lambda text: text.encode("utf-16"), "UTF-16"),
        (lambda text: text.replace("UTF-8", "CP1252").encode(), "but is saved as UTF-8"),
        (lambda text: text.replace("UTF-8", "rot13").encode(), "charset rot13 is unknown"),
        (lambda text: text.replace('stand"', "stand").encode(), "line 30, msgstr"),
        (lambda text: text.replace("Füll", 'F"ll').encode(), "line 30, msgstr"),
        (lambda text: text.replace("Füll", "F\\ull").encode(), "line 30, msgstr"),
        (lambda text: text.rpartition("msgstr")[0].encode(), "has no msgstr"),
        (lambda text: text.replace('msgid "Water level"\n', "").encode(), "line 29"),
        (lambda text: text.replace("Language:", "X-Oni-Release:").encode(), "X-Oni-Release is de"),
        (lambda text: b"", "holds no PO entry"),
        (lambda text: str(DE).encode(), "is not PO"),
    ],
)
def test_a_spoilt_po_is_refused_with_its_cause(run, tmp_path, spoil, cause):
    (path := tmp_path / "de.po").write_bytes(spoil(DE.read_text("utf-8")))
    assert cause in run("lint", path, *EUROPE).refusal


def test_a_po_needs_the_game(run):
    assert "--game" in run("lint", DE).refusal


def test_two_translations_of_one_text_are_an_error(run, tmp_path):
    messages = [("level0/IGHHhud_help_info/1", "Water level", each) for each in ("A", "A", "B")]
    found = findings(run, write_po(tmp_path / "a.po", *messages), *EUROPE)
    assert found == [("duplicate-text", "level0/IGHHhud_help_info/1", 15)]


def test_originals_are_read_in_the_release_of_the_header(run, tmp_path):
    path = tmp_path / "ru.po"
    run("text", RUSSIAN, "--release", "russia", "-o", path)
    entry = next(each for each in polib.pofile(path) if not each.msgid.isascii())
    message = entry.msgctxt, entry.msgid, "Plain"
    write_po(path, message, **{"X-Oni-Release": "russia"})
    assert texts_by_address(path, "--game", RUSSIAN)[entry.msgctxt] == "Plain"
    write_po(path, message)
    assert "outdated" in [rule for rule, _, _ in findings(run, path, "--game", RUSSIAN)]


def test_the_games_own_faults_are_not_the_translations(run, small_game, tmp_path):
    tall = w.console("tall", ["line"] * 40)
    game = small_game(w.subtitles("subtitles", {"a": "a\tb", "ab": "hidden"}), level1=[tall])
    messages = [("level0/SUBTsubtitles/ab", "hidden", "weg")]
    messages += [("level1/TxtCtall/1/main/1", "line", "Zeile")]
    assert run("lint", write_po(tmp_path / "a.po", *messages), "--game", game)[:2] == (0, b"")
    messages[1] = "level1/TxtCtall/1/main/1", "line", "Zeile " * 20
    found = findings(run, write_po(tmp_path / "a.po", *messages), "--game", game)
    assert found == [("overflow", "level1/TxtCtall/1/main", 11)]


def test_a_string_that_two_places_share_is_translated_apart(run, small_game, tmp_path):
    shared, named = w.string("Open"), w.string("Shut").named("shut")
    game = small_game(level1=[w.console("a", [shared, shared, named, shared]), named])
    messages = [(f"level1/TxtCa/1/main/{n}", old, new) for n, old, new in [
        (1, "Open", "Offen"), (2, "Open", "Auf"), (3, "Shut", "Zu")
    ]]  # fmt: skip
    found = texts_by_address(write_po(tmp_path / "a.po", *messages), "--game", game)
    assert list(found.values()) == ["Offen", "Auf", "Zu", "Open"]


def test_a_kept_po_still_applies_whole(run):
    """The file is never written again: its addresses must hold in every later version."""
    path = ONI / "kept/every-kind.po"
    entries, game = polib.pofile(path), ("--game", ONI / "kept/game")
    assert run("lint", path, *game, "--rule", "outdated", "--rule", "unknown-text").out == ""
    found = texts_by_address(path, *game)
    assert len({entry.msgctxt.split("/")[1][:4] for entry in entries}) == 11
    assert {x.msgctxt: found[x.msgctxt] for x in entries} == {x.msgctxt: x.msgstr for x in entries}


def test_each_drawn_text_is_an_entry_with_its_box_font_and_room(run):
    file = polib.pofile(run("text", PC, "--format", "po").out)
    listed = run("text", PC, "--format", "json").json
    drawn = [(x["address"], x["text"]) for x in listed if x["box"] != "none" and x["text"]]
    assert [(entry.msgctxt, entry.msgid) for entry in file] == drawn
    assert file.find("GREENHOUSE LOG, WEEK 9").comment.startswith("Box: console, 420 x 315 px\n")
    assert "Font: Tahoma 7 plain\nRoom: 63 bytes" in file.find("Water level").comment
    assert file.metadata["X-Oni-Release"] == "us"


def test_a_comment_names_the_script_that_uses_a_text(run):
    file = polib.pofile(run("text", MODS / "45000Orchard", "--game", PC, "--format", "po").out)
    assert any("Used by: bsl/common/EnvWarehouse/orchard.bsl, line" in x.comment for x in file)


def test_a_mod_is_carried_on_with_the_games_text_as_msgid(run):
    result = run("text", MODS / "45000Orchard", "--game", PC, "--format", "po")
    mod, game = texts_by_address(MODS / "45000Orchard"), texts_by_address(PC)
    done = {x.msgctxt: (x.msgid, x.msgstr) for x in polib.pofile(result.out).translated_entries()}
    assert done
    assert done == {at: (game[at], new) for at, new in mod.items() if game.get(at, new) != new}
    new = {x.msgctxt: x.msgid for x in polib.pofile(result.out) if x.msgctxt not in game}
    assert new == {at: text for at, text in mod.items() if at not in game and text} != {}


def test_a_po_in_the_games_folder_is_passed_over(run, tmp_path):
    game = shutil.copytree(PC, tmp_path / "game")
    shutil.copy(DE, game)
    assert run("lint", game) == run("lint", PC)
    assert texts_by_address(game) == texts_by_address(PC)


@pytest.mark.skipif(not shutil.which("msgfmt"), reason="gettext is not installed")
def test_gettext_accepts_the_po(run, tmp_path):
    run("text", PC, "-o", path := tmp_path / "a.po")
    assert subprocess.run(["msgfmt", "-o", tmp_path / "a.mo", path]).returncode == 0


def test_a_translation_typed_over_the_msgid_is_named(run, tmp_path):
    path = write_po(tmp_path / "a.po", ("level0/IGHHhud_help_info/1", "Füllstand", ""))
    assert findings(run, path, *EUROPE) == [("outdated", "level0/IGHHhud_help_info/1", 7)]


def test_what_oniscope_encoded_is_not_taken_for_windows_text(run, tmp_path):
    path = write_po(tmp_path / "a.po", ("level0/IGHHhud_help_info/1", "Water level", "Coborî."))
    assert findings(run, path, *EUROPE) == []


def test_a_misread_mod_is_not_carried_on_without_a_word(run):
    assert "--codepage 1252" in run("text", MODS / "windows-german", *EUROPE, "--format", "po").err


def test_a_po_goes_over_the_game_that_it_is_compared_with(run):
    assert len(run("diff", PC, DE, "--release", "europe", "--json").json) == 7


def test_a_level_has_only_its_own_faults(run):
    found = findings(run, MODS / "translations/de-faults.po", *EUROPE, "--level", 1)
    assert [rule for rule, _, _ in found] == ["outdated"]
