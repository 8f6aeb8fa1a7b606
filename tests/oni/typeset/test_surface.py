import random

import pytest

from oni import Font, Glyph
from oni.typeset.pixel_types import PixelType
from oni.typeset.surface import Rectangle, Surface
from tests.support import art

WHITE = 0xFFFFFFFF
# Each letter is a bar 4 px wide on a row of its own: A at the top, E at the bottom.
BARS = Font("bars", {65 + n: Glyph(65 + n, 4, 4, 1, 0, 5 - n, bytes(4), 0, 4) for n in range(5)}, 5)


def blended(pixel_type, under, colour, byte):
    surface = Surface(1, 1, pixel_type, under)
    surface.draw_glyph(Glyph(65, 1, 1, 1, 0, 1, bytes([byte]), 0, 1), 0, 1, colour)
    return dict(zip(pixel_type.letters, surface.channels[0, 0].tolist(), strict=True))


def inked(surface):
    return art(surface.channels[..., 0] > 0)


# Under is A 224, R 32, G 48, B 97 (mean 59); the colour is A 64, R 255, G 128, B 64 (mean 149).
# With a byte of 128, each channel is (under x 128 + colour x 127) >> 8, at its own width:
#
#          8 bits                    5 bits                4 bits
#   R   32, 255: 36481 -> 142     4, 31: 4449 -> 17     2, 15: 2161 -> 8
#   G   48, 128: 22400 ->  87     6, 16: 2800 -> 10     3,  8: 1400 -> 5
#   B   97,  64: 20544 ->  80    12,  8: 2552 ->  9     6,  4: 1276 -> 4
#   A  224,  64: 36800 -> 143                          14,  4: 2300 -> 8
#   I   59, 149: 26475 -> 103                           3,  9: 1527 -> 5
@pytest.mark.parametrize(
    ("pixel_type", "channels"),
    [
        ("ARGB8888", {"A": 143, "R": 142, "G": 87, "B": 80}),
        ("ARGB4444", {"A": 8, "R": 8, "G": 5, "B": 4}),
        ("RGB555", {"R": 17, "G": 10, "B": 9}),
        ("ARGB1555", {"A": 1, "R": 17, "G": 10, "B": 9}),  # blended, the bit would become 0
        ("I8", {"I": 103}),
        ("A8", {"A": 143}),
        ("A4I4", {"A": 8, "I": 5}),
    ],
)
def test_a_worked_blend(pixel_type, channels):
    assert blended(PixelType[pixel_type], 0xE0203061, 0x40FF8040, 128) == channels


@pytest.mark.parametrize(
    ("under", "colour", "byte"), [(WHITE, 0, 255), (0, WHITE, 0)], ids=["clear", "ink"]
)
def test_the_shift_makes_white_254(under, colour, byte):
    assert blended(PixelType.ARGB8888, under, colour, byte) == dict.fromkeys("ARGB", 254)


def test_a_bitmap_goes_at_the_pen_less_its_origin():
    surface = Surface(4, 3)
    surface.draw_glyph(Glyph(65, 2, 2, 2, 1, 3, b"\0\xff\0\0", 0, 4), 2, 4, WHITE)
    assert inked(surface) == ["....", ".#..", ".##."]


@pytest.mark.parametrize(
    ("pen", "baseline", "rows"),
    [
        (-1, 1, ["#..", "..."]),
        (2, 3, ["...", "..#"]),
        (-9, 2, ["...", "..."]),
        (0, -9, ["...", "..."]),
        (9, 9, ["...", "..."]),
    ],
)
def test_a_glyph_is_clipped_to_the_target(pen, baseline, rows):
    surface = Surface(3, 2)
    surface.draw_glyph(Glyph(65, 2, 2, 2, 0, 2, bytes(4), 0, 4), pen, baseline, WHITE)
    assert inked(surface) == rows


def test_a_missing_glyph_takes_no_room_and_the_right_edge_ends_the_run():
    surface = Surface(10, 5)
    surface.draw_run(BARS, b"A?BCDE", 0, 5, WHITE)
    assert inked(surface) == ["####......", "....####..", "........##", "." * 10, "." * 10]


def test_the_left_clip_fault_shows_the_first_characters_and_loses_the_last():
    # A would end at -6 and then at -2: two steps, which cost D and E. Then it is drawn at -2.
    surface = Surface(16, 5)
    surface.draw_run(BARS, b"ABCDE", -10, 5, WHITE)
    assert inked(surface) == [
        "##..............",
        "..####..........",
        "......####......",
        "................",
        "................",
    ]


def test_the_left_clip_fault_is_judged_by_the_clip_rectangle():
    surface = Surface(16, 3)
    surface.draw_run(BARS, b"ABC", 0, 5, WHITE, Rectangle(6, 0, 16, 3))
    assert inked(surface) == ["......##........", "........####....", "................"]


def blended_by_the_spec(surface, glyphs, pen, baseline, colour):
    """Each glyph and each channel of each pixel in turn, for a run that starts inside the box."""
    pixels, kind = surface.channels.tolist(), surface.pixel_type
    for glyph in glyphs:
        if pen - glyph.x > len(pixels[0]):
            break
        for y, row in enumerate(glyph.rows(), baseline - glyph.y):
            for x, byte in enumerate(row, pen - glyph.x):
                if 0 <= y < len(pixels) and 0 <= x < len(pixels[0]):
                    for at, ink in enumerate(kind.narrow(colour)[: kind.blended]):
                        pixels[y][x][at] = (pixels[y][x][at] * byte + ink * (255 - byte)) >> 8
        pen += glyph.advance
    return pixels


@pytest.mark.parametrize("pixel_type", PixelType)
def test_a_run_has_the_pixels_of_its_glyphs_blended_in_turn(pixel_type):
    rng = random.Random(pixel_type.name)

    def any_glyph(code):
        width, height = rng.randint(0, 9), rng.randint(0, 9)
        advance = rng.choice([0, 0, 1, 3, width, width + 2, 70])
        origin = rng.randint(-3, 3), rng.randint(-2, 12)
        return Glyph(code, advance, width, height, *origin, rng.randbytes(width * height), 0, 0)

    for _ in range(40):
        font = Font("any", {code: any_glyph(code) for code in range(6)}, 8, 3)
        codes, colour = rng.choices(range(6), k=rng.randint(1, 14)), rng.getrandbits(32)
        surface, baseline = Surface(160, 14, pixel_type, rng.getrandbits(32)), rng.randint(0, 16)
        expected = blended_by_the_spec(surface, map(font.glyphs.get, codes), 3, baseline, colour)
        surface.draw_run(font, codes, 3, baseline, colour, Rectangle(0, 0, 160, 14))
        assert surface.channels.tolist() == expected
