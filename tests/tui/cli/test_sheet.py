import numpy as np
import pytest

from tests.support import EXPECTED, MAC, PC, SPLIT, pixels_of
from tests.writer import BOLD, family, font, glyph


@pytest.mark.parametrize("source", [PC, MAC, SPLIT], ids=lambda path: path.name)
def test_the_sheet_is_the_references_pixel_for_pixel(run, tmp_path, source):
    assert run("sheet", source, "--size", 14, "-o", tmp_path / "a.png") == (0, b"", "")
    assert np.array_equal(pixels_of(tmp_path / "a.png"), pixels_of(EXPECTED / "pc-sheet-14-0.png"))


@pytest.mark.parametrize(
    ("glyphs", "shape"),
    [
        ({}, (33, 33)),
        ({0x41: glyph("###"), 0x42: glyph("#", "#"), 0x8141: glyph("#" * 9)}, (49, 65)),
    ],
)
def test_cells_fit_the_largest_bitmap_of_array_0(run, small_game, glyphs, shape):
    game = small_game(family("Other", [font(9, BOLD, glyphs)]))
    result = run("sheet", game, "--family", "Other", "--size", 9, "--style", 1, "-o", "-")
    assert pixels_of(result.data).shape[:2] == shape


@pytest.mark.parametrize(
    ("options", "cause"),
    [("--size 11", "11 plain"), ("", "--size"), ("--size 14 --family Arial", "Arial")],
)
def test_the_font_must_be_there_exactly(run, options, cause):
    assert cause in run("sheet", PC, *options.split(), "-o", "-").refusal


def test_a_png_is_never_written_to_a_terminal(run):
    assert "terminal" in run("sheet", PC, "--size", 14, "-o", "-", terminal=True).refusal
