"""Textures (TXMP) in their six types, and nine-part pictures (PSpc)."""

import struct
from itertools import combinations

import numpy as np

from .instance import Instance, Raw, link_array, s16, u16, u32

ARGB4444, RGB555, ARGB1555, RGBA, BGRX, DXT1 = 0, 1, 2, 7, 8, 9

# Bits of red, green, blue and alpha.
DEPTHS = {ARGB4444: (4, 4, 4, 4), RGB555: (5, 5, 5, 0), ARGB1555: (5, 5, 5, 1)}


def raw_texture(name, width, height, kind, data, *, flags=0):
    fields = {
        0x80: u32(flags) + u16(width, height) + u32(kind, 0, 0),
        0x94: Raw(data, pixels=True),
    }
    return Instance("TXMP", name, 0xA4, fields)


def texture(name, image, kind=RGBA, *, mips=False):
    """`image` is a Pillow image, in any mode."""
    levels = [image.convert("RGBA")]
    while mips and max(levels[-1].size) > 1:
        levels.append(levels[-1].resize([max(side // 2, 1) for side in levels[-1].size]))
    data = b"".join(encode(np.asarray(level), kind) for level in levels)
    return raw_texture(name, *image.size, kind, data, flags=int(mips))


def big_picture(name, image, kind=RGBA):
    """A TXMB as OniSplit writes it, with 0 for the numbers of tiles across and down."""
    width, height = image.size
    tiles = [
        texture(None, image.crop((x, y, min(x + 256, width), min(y + 256, height))), kind)
        for y in range(0, height, 256)
        for x in range(0, width, 256)
    ]
    return link_array("TXMB", name, tiles, {0x08: u16(width, height), 0x10: u32(0, len(tiles))})


def encode(pixels, kind):
    if kind == RGBA:
        return pixels.tobytes()
    if kind == BGRX:
        # The unused byte is 0, to catch a reader that takes it for alpha.
        return (pixels[..., [2, 1, 0, 3]] * np.uint8([1, 1, 1, 0])).tobytes()
    if kind == DXT1:
        return dxt1(pixels[..., :3])
    words = np.zeros(pixels.shape[:2], "<u2")
    for channel in (3, 0, 1, 2):
        bits = DEPTHS[kind][channel]
        words = words << bits | pixels[..., channel].astype("<u2") >> 8 - bits
    return words.tobytes()


def dxt1(pixels):
    height, width, _ = pixels.shape
    padded = np.pad(pixels, [(0, -height % 4), (0, -width % 4), (0, 0)], "edge").astype(int)
    return b"".join(
        dxt1_block(padded[y : y + 4, x : x + 4].reshape(16, 3))
        for y in range(0, height, 4)
        for x in range(0, width, 4)
    )


def dxt1_block(colours):
    """Four colours, evenly spaced between the two that lie furthest apart."""
    ends = max(combinations(colours, 2), key=lambda pair: np.abs(pair[0] - pair[1]).sum())
    # The greater word goes first, or the fourth colour would be black.
    first, second = sorted(ends, key=rgb565, reverse=True)
    palette = np.array([first, second, (2 * first + second) // 3, (first + 2 * second) // 3])
    nearest = ((colours[:, None] - palette) ** 2).sum(axis=2).argmin(axis=1)
    indices = sum(int(index) << 2 * place for place, index in enumerate(nearest))
    words = rgb565(first), rgb565(second)
    return struct.pack("<HHI", *words, indices if words[0] > words[1] else 0)


def rgb565(colour):
    red, green, blue = map(int, colour)
    return red >> 3 << 11 | green >> 2 << 5 | blue >> 3


def nine_part(name, sheet, xs, ys):
    """Cuts the texture at four x and four y edges. With two of each, only part 0 is used."""
    starts, ends = [bytes(4)] * 9, [bytes(4)] * 9
    for column in range(len(xs) - 1):
        for row in range(len(ys) - 1):
            starts[3 * column + row] = s16(xs[column], ys[row])
            ends[3 * column + row] = s16(xs[column + 1], ys[row + 1])
    return Instance("PSpc", name, 0x4C, {0x00: b"".join(starts + ends), 0x48: sheet})
