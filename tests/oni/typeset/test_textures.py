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


def block(c0, c1, rows=(0b11_10_01_00,) * 4):
    return u16(c0, c1) + bytes(rows)


@pytest.mark.parametrize(
    ("c0", "c1", "colours"),
    [
        # 31, 63, 31 and 0: red is 63 / 3 = 21 and 32 / 3 = 10; green is 126 / 3 and 63 / 3.
        (0xFFFF, 0x0000, [(248, 252, 248), (0, 0, 0), (168, 168, 168), (80, 84, 80)]),
        # 1, 1, 1 and 0: (2 + 1) / 3 is 1, but green's 2 / 3 is 0.
        (0x0821, 0x0000, [(8, 4, 8), (0, 0, 0), (8, 0, 8), (0, 0, 0)]),
        # 0, 0, 31 and 31, 63, 0: halves of (31 + 1) / 2 = 16 and 63 / 2 = 31, then black.
        (0x001F, 0xFFE0, [(0, 0, 248), (248, 252, 0), (128, 124, 128), (0, 0, 0)]),
        (0x8410, 0x8410, [(128, 128, 128)] * 3 + [(0, 0, 0)]),
    ],
    ids=["thirds", "rounding", "halves", "equal colours"],
)
def test_dxt1_is_mixed_as_the_game_mixes_it_and_is_opaque(tmp_path, c0, c1, colours):
    row = [[*colour, 255] for colour in colours]
    assert decoded(tmp_path, DXT1, block(c0, c1), (4, 4)) == [row] * 4


def test_dxt1_drops_the_pixels_past_the_edge(tmp_path):
    diagonal = 0b01, 0b01_00, 0b01_00_00, 0b01_00_00_00
    data = b"".join(block(red << 11, (red + 1) << 11, diagonal) for red in (1, 3, 5, 7))
    assert [[pixel[0] for pixel in row] for row in decoded(tmp_path, DXT1, data, (6, 5))] == [
        [16, 8, 8, 8, 32, 24],
        [8, 16, 8, 8, 24, 32],
        [8, 8, 16, 8, 24, 24],
        [8, 8, 8, 16, 24, 24],
        [48, 40, 40, 40, 64, 56],
    ]


def test_another_type_is_unsupported(tmp_path):
    with pytest.raises(UnsupportedError, match=r"TXMPa.*type 3"):
        decoded(tmp_path, 3, bytes(4))
