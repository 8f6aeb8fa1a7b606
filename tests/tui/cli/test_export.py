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
        assert target.name in run(*arguments, "-o", target).refusal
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
        (["TSFFTahoma/10.1", "--size", 14], "a.bdf", "leave out --size"),
        (["TSFFTahoma/10.1", "--style", 0], "a.png", "leave out --size"),
        (["SUBTmessages/xtip"], "a.txt", "whole array"),
        (["SUBTmessages"], "a.png", "name one"),
        (["WMDDdialog_pause"], "a.png", "no picture"),
    ],
)
def test_a_refusal_leaves_no_file(run, tmp_path, arguments, name, cause):
    assert cause in run("export", PC, *arguments, "-o", tmp_path / name).refusal
    assert list(tmp_path.iterdir()) == []
