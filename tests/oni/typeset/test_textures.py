import numpy as np
import pytest

from oni import UnsupportedError, open_oni
from oni.templates.pictures import Texture
from oni.typeset.textures import texture_pixels
from tests.support import EXPECTED, MAC, PC, SPLIT, pixels_of
from tests.writer import (
    ARGB1555,
    ARGB4444,
    BGRX,
    DXT1,
    RGB555,
    RGBA,
    raw_texture,
    u16,
    write_oni,
)


def decoded(folder, kind, data, size=(1, 1), **options):
    path = write_oni(folder, raw_texture("a", *size, kind, data), **options)
    return texture_pixels(open_oni(path).find("TXMPa").read(Texture)).tolist()


@pytest.mark.parametrize("path", [PC, MAC, SPLIT], ids=lambda path: path.name)
@pytest.mark.parametrize("png", sorted((EXPECTED / "textures").iterdir()), ids=lambda png: png.stem)
def test_textures_agree_with_onisplit(path, png):
    pixels = texture_pixels(open_oni(path).locate(png.stem)[0].read(Texture))
    expected = pixels_of(png)
    assert pixels.shape == expected.shape
    if "DXT1" in png.stem:
        assert np.abs(pixels.astype(int) - expected).max() <= 12
    else:
        assert np.array_equal(pixels >> 4, expected >> 4)


@pytest.mark.parametrize(
    ("kind", "data", "pixel"),
    [
        (ARGB4444, u16(0x1F82), [255, 136, 34, 17]),
        (RGB555, u16(0b0_11111_10000_00001), [248, 128, 8, 255]),
        (ARGB1555, u16(0b1_11111_10000_00001), [255, 132, 8, 255]),
        (ARGB1555, u16(0b0_00100_00000_11111), [33, 0, 255, 0]),
        (RGBA, b"\1\2\3\4", [1, 2, 3, 4]),
        (BGRX, b"\1\2\3\0", [3, 2, 1, 255]),
    ],
)
@pytest.mark.parametrize("mac", [False, True], ids=["raw offset", "sep offset"])
def test_channels_are_widened_as_the_game_widens_them(tmp_path, kind, data, pixel, mac):
    assert decoded(tmp_path, kind, data, mac=mac) == [[pixel]]


def test_the_transparent_index_of_dxt1_is_opaque_black(tmp_path):
    # Blue before red, the smaller word first, so that index 3 is the "transparent" one.
    block = u16(0x001F, 0xF800) + bytes([0b11_11_01_00] * 4)
    row = [[0, 0, 255, 255], [255, 0, 0, 255], [0, 0, 0, 255], [0, 0, 0, 255]]
    assert decoded(tmp_path, DXT1, block, (4, 4)) == [row] * 4


def test_another_type_is_unsupported(tmp_path):
    with pytest.raises(UnsupportedError, match=r"TXMPa.*type 3"):
        decoded(tmp_path, 3, bytes(4))
