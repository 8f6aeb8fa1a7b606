import pytest

from oni import open_oni
from tests.support import FACE, MODS, PC, RUSSIAN, SPLIT
from tests.writer import family, font, glyph, subtitles, write_oni
from tests.writer.fonts import BOX, Glyph

UTF8, CP1250 = ("--release", "us-utf8"), ("--release", "europe", "--codepage", "1250")


def lacks(result):
    """What Tahoma's fonts lack, which must be the same in all."""
    own = (each for each in result.json if "Tahoma" in each["address"])
    (found,) = {(each["missing"], each["boxes"], each["wrong"]) for each in own}
    return found


@pytest.mark.parametrize(
    ("game", "text", "flags", "missing", "wrong"),
    [
        (PC, "Cafe\u0301 Å ą", (), "éÅą", ""),
        (PC, "Café Å ą", ("--release", "europe"), "ą", ""),
        (PC, "“Café”… →", UTF8, "é→", ""),
        (PC, "Привет", ("--release", "russia"), "р", "Пивет"),
        (PC, "Zażółć gęślą đ", CP1250, "đ", "żółćęśą"),
        (RUSSIAN, "Привет é", ("--release", "russia"), "é", ""),
        (RUSSIAN, "ÊÓ", ("--release", "europe"), "", "ÊÓ"),
    ],
)
def test_each_font_names_what_it_lacks(run, game, text, flags, missing, wrong):
    result = run("coverage", game, "--text", text, *flags, "--json")
    assert (result.status, lacks(result)) == (1, (missing, "", wrong))


def test_a_font_that_has_them_all(run):
    result = run("coverage", SPLIT / "level2/TSFFPaired.oni", "--text", "aéЖ", *UTF8, "--json")
    assert result.status == 0
    assert result.json == [{"address": "TSFFPaired/10.0", "missing": "", "boxes": "", "wrong": ""}]


def test_boxes_are_told_from_letters(run, small_game):
    glyphs = {0x41: glyph("#.#"), 0x8E: BOX, 0x97: BOX}
    game = small_game(family("Tahoma", [font(10, 0, glyphs)]))
    result = run("coverage", game, "--text", "Aéü\t", "--release", "europe")
    assert result.lines == ["level0/TSFFTahoma/10.0  missing ü U+0009; boxes é"]
    assert "--glyphs-from" in result.err


def test_a_fan_font_that_replaces_a_few_slots_is_right_in_those(run, small_game):
    own = open_oni(PC).family().member(10, 0).font.glyphs
    glyphs = {code: Glyph(*each.metrics, each.bitmap) for code, each in own.items()}
    game = small_game(family("Tahoma", [font(10, 0, glyphs | {0xF3: glyphs[0x97]})]))
    assert lacks(run("coverage", game, "--text", "óę", *CP1250, "--json")) == ("", "", "ę")


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1250"])
def test_text_files_as_people_save_them(run, tmp_path, codec):
    (path := tmp_path / "words.txt").write_bytes("żal\r\nsąd\n".encode(codec))
    result = run("coverage", PC, "--text-file", path, *CP1250, "--json")
    assert lacks(result) == ("", "", "żą")
    assert ("read as Windows-1250" in result.err) == (codec == "cp1250")


@pytest.mark.parametrize("content", [b"Caf\xe9", b"a\0b\0", b"\r\n"])
def test_a_file_with_no_known_text_is_refused(run, tmp_path, content):
    (path := tmp_path / "words.txt").write_bytes(content)
    assert "words.txt" in run("coverage", PC, "--text-file", path, "--release", "europe").refusal


@pytest.mark.parametrize("flags", [(), UTF8])
def test_with_no_text_a_mod_stands_for_its_own(run, tmp_path, small_game, flags):
    game = small_game(family("Tahoma", [font(12, 0, {0x61: glyph("#")})]))
    write_oni(tmp_path / "mod", subtitles("messages", [("key", "[r.aż]b".encode())]))
    result = run("coverage", tmp_path / "mod", "--game", game, *flags, "--json")
    assert (result.status, lacks(result)) == (1, ("żb", "", ""))


def test_a_game_has_all_that_its_own_texts_need(run):
    assert run("coverage", PC).status == 0
    assert run("coverage", RUSSIAN, "--release", "russia").status == 0
    assert "name the data's release" in run("coverage", RUSSIAN).err


def test_what_cannot_be_judged_is_status_3(run):
    for arguments in (
        (PC, "--text", "a", "--release", "japan"),
        (PC, "--release", "china"),
        (MODS / "russian-text-only", "--text", "a"),
        (MODS / "russian-text-only", "--release", "russia"),
    ):
        result = run("coverage", *arguments, "--json")
        assert (result.status, result.json, "not checked" in result.err) == (3, [], True)
    assert "--text" in run("coverage", MODS / "font-only", "--game", PC).refusal


@pytest.mark.parametrize("flags", [UTF8, ("--release", "europe")], ids=["empty slots", "no bytes"])
def test_a_draft_stands_for_its_texts(run, flags):
    result = run("coverage", MODS / "translations/pl.po", "--game", PC, *flags, "--json")
    assert (result.status, set(lacks(result)[0])) == (1, set("ąćęłśźżŃ"))


def test_a_text_that_cannot_be_stored_counts_with_all_its_characters(run):
    result = run("coverage", MODS / "translations/pl.po", "--game", PC, "--json")
    assert set(lacks(result)[0]) == set("óąćęłśźżŃ")


def test_a_draft_with_a_face_lacks_nothing(run):
    flags = "--game", PC, *UTF8, "--glyphs-from", FACE
    assert run("coverage", MODS / "translations/pl.po", *flags).status == 0
