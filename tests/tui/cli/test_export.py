import shutil

import numpy as np
import pytest
from PIL.BdfFontFile import BdfFontFile

from tests.support import EXPECTED, FAULTY, PC, SUBTITLE_FILES, TA, pixels_of
from tests.writer import family, font, glyph, raw_texture, subtitles, write_oni


@pytest.fixture
def exported(run, tmp_path):
    def export(name, *arguments):
        result = run("export", *arguments, "-o", tmp_path / name)
        assert (result.status, result.data) == (0, b""), result.err
        return tmp_path / name

    return export


@pytest.mark.parametrize("name", ["SUBTmessages", "SUBTsubtitles"])
def test_subtitles_come_back_byte_for_byte(exported, name):
    source = (SUBTITLE_FILES / f"{name}.txt").read_bytes()
    assert exported("a.TXT", FAULTY, name).read_bytes() == source


@pytest.mark.parametrize("lines", [{"a=b": "c"}, {"a": "b\nc"}, {"a": "b\rc"}])
def test_subtitles_that_a_txt_cannot_hold_are_refused(run, tmp_path, lines):
    source = write_oni(tmp_path, subtitles("a", lines))
    assert "SUBTa/a" in run("export", source, "SUBTa", "-o", tmp_path / "a.txt").refusal
    assert list(tmp_path.iterdir()) == [source]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["TXMPcard_RGBA"], "textures/TXMPcard_RGBA.png"),
        (["TSFFTahoma", "--size", 14, "--style", 0], "pc-sheet-14-0.png"),
        (["TSFFTahoma/14.0"], "pc-sheet-14-0.png"),
    ],
)
def test_textures_and_fonts_as_png(exported, arguments, expected):
    found = pixels_of(exported("a.png", PC, *arguments))
    assert np.array_equal(found, pixels_of(EXPECTED / expected))


def test_a_glyph_as_png(exported, small_game):
    game = small_game(family("Other", [font(9, 0, {0x41: glyph("#+.")})]))
    found = pixels_of(exported("a.png", game, "TSFFOther/9.0/0x41"))
    assert found[..., 0].tolist() == [[0, 128, 255]]


@pytest.mark.parametrize(
    ("address", "shape"),
    [
        ("TxtClevel_1a/2", (315, 420)),
        ("SUBTmessages/xtip", (130, 344)),
        ("IGHHhud_help_info", (480, 640)),
    ],
)
def test_texts_are_drawn_in_their_boxes(exported, address, shape):
    found = pixels_of(exported("a.png", PC, address))
    assert found.shape[:2] == shape
    assert found[..., :3].any()


@pytest.mark.parametrize(
    "arguments",
    [(PC, "TSFFTahoma", "--size", 10, "--style", 1), (TA / "install", "fonts/ascii.fnt")],
    ids=["Oni", "TA"],
)
def test_a_bdf_is_read_by_pillow_and_said_to_be_one_bit(run, tmp_path, arguments):
    result = run("export", *arguments, "-o", tmp_path / "a.bdf")
    assert result.status == 0
    assert "one bit" in result.err
    with (tmp_path / "a.bdf").open("rb") as file:
        assert all(BdfFontFile(file).glyph[0x21:0x7E])


def test_a_name_from_the_data_never_steers_a_path(exported, tmp_path, small_game):
    game = small_game(raw_texture("/../../x", 1, 1, 7, bytes(4)))
    before = set(tmp_path.rglob("*"))
    target = exported("a.png", game, "level0/0")
    assert set(tmp_path.rglob("*")) - before == {target}


def test_an_input_is_never_written_over(run, tmp_path, small_game):
    messages = tmp_path / "SUBTmessages.txt"
    messages.write_bytes(b"a=1\n")
    game = small_game()
    raw, dat = (game / f"GameDataFolder/level0_Final.{suffix}" for suffix in ("raw", "dat"))
    archive = tmp_path / "mod.ufo"
    shutil.copy(TA / "install/mod.ufo", archive)
    for *arguments, target in (
        ("export", messages, "SUBTmessages", messages),
        ("sheet", game, "--size", 7, raw),
        ("layout", messages, "a", "--game", game, dat),
        ("fnt", "sheet", f"{archive}:fonts/ascii.fnt", archive),
    ):
        before = target.read_bytes()
        assert target.name in run(*arguments, "-o", target, "--force").refusal
        assert target.read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "name", "cause"),
    [
        (["TXMPpump"], "a.jpg", ".png"),
        (["TXMPpump"], "a.bdf", "not a font"),
        (["TXMPpump"], "a.txt", "SUBT"),
        (["TXMPpump"], "nowhere/a.png", "nowhere"),
        (["TSFFTahoma"], "a.bdf", "--size"),
        (["TSFFTahoma", "--size", 11], "a.bdf", "11 plain"),
        (["TSFFTahoma/10.1", "--size", 14], "a.bdf", "--size, --style"),
        (["TSFFTahoma/10.1", "--style", 0], "a.png", "--size, --style"),
        (["SUBTmessages/xtip"], "a.txt", "whole array"),
        (["SUBTmessages"], "a.png", "name one"),
        (["TSFLRoman"], "a.png", "no picture"),
    ],
)
def test_a_refusal_leaves_no_file(run, tmp_path, arguments, name, cause):
    assert cause in run("export", PC, *arguments, "-o", tmp_path / name).refusal
    assert list(tmp_path.iterdir()) == []


@pytest.fixture
def recoded(run, tmp_path):
    """Exports a subtitle source, and gives the result and the file's bytes, if there is one."""

    def export(data, release=None):
        source, target = tmp_path / "SUBTmessages.txt", tmp_path / "out.txt"
        source.write_bytes(data)
        result = run("export", source, "-o", target, *(["--release", release] if release else []))
        return result, target.read_bytes() if target.exists() else None

    return export


@pytest.mark.parametrize(
    ("release", "text", "stored"),
    [
        ("europe", "Café…", b"Caf\x8e\xc9"),
        ("europe", "Cafe\u0301", b"Caf\x8e"),
        ("europe", "E\u0301cole", b"\x83cole"),
        ("europe", "5 Ω", b"5 \xbd"),
        ("russia", "Да, Я", b"\xc4\xe0, \xdf"),
        ("japan", "あ", b"\x82\xa0"),
        ("china", "中", b"\xd6\xd0"),
    ],
)
def test_utf8_is_converted_for_a_stated_release(recoded, release, text, stored):
    result, written = recoded(f"a=plain\nb={text}\n".encode("utf-8-sig"), release)
    assert written == b"a=plain\r\nb=" + stored + b"\r\n"
    assert "converted 1 of 2 lines from UTF-8" in result.err


@pytest.mark.parametrize(
    ("release", "text", "named"),
    [("europe", "są", "'ą'"), ("russia", "Café", "'é'"), ("us", "Cafe\u0301", "'é'")],
)
def test_a_character_that_the_release_lacks_is_refused(recoded, release, text, named):
    result, written = recoded(f"a=plain\n\nb={text}\n".encode(), release)
    assert "line 3" in result.refusal and named in result.refusal
    assert written is None


@pytest.mark.parametrize(
    ("release", "codec", "lines"),
    [
        ("europe", "mac_roman", "a=l’école\r\n"),
        ("europe", "mac_roman", "a=Oui —à toi\r\nb=été\r\n"),
        ("russia", "cp1251", "a=Её\r\n"),
        ("russia", "cp1251", "a=её…\r\n"),
        ("russia", "cp1251", "a=С…\r\nb=Привет\r\n"),
        ("china", "gb2312", "a=模式\r\nb=中文\r\n"),
        (None, "cp1251", "a=её…\r\n"),
    ],
)
def test_text_that_is_utf8_by_chance_is_copied(recoded, release, codec, lines):
    result, written = recoded(lines.encode(codec), release)
    assert (result.status, written) == (0, lines.encode(codec))


@pytest.mark.parametrize(
    "data",
    [b"a=\xc3\xa9\nb=\x8e\n", b"a=\xc3\xa9 \x8e\n", b"a=\xc3\xa9\nb=l\xd5\x8ecole\n"],
    ids=["two lines", "one line", "valid by chance"],
)
def test_a_mixture_of_encodings_is_refused(recoded, data):
    result, written = recoded(data, "europe")
    assert "line 1: holds UTF-8" in result.refusal
    assert written is None


@pytest.mark.parametrize("text", ["Café", "Привет"])
def test_without_a_release_utf8_is_copied_with_a_remark(recoded, text):
    result, written = recoded(data := f"a={text}\r\n".encode())
    assert (result.status, written) == (0, data)
    assert "UTF-8" in result.err and "--release" in result.err
