"""Textures as RGBA pixels, widened to 8 bits as the game widens them."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from oni.base import limits
from oni.templates.pictures import BigPicture, NinePart, Texture
from oni.typeset.surface import Pixels, filled


def texture_pixels(texture: Texture) -> Pixels:
    data, width, height = texture.stored_pixels(), texture.width, texture.height
    pixels = filled(width, height, [0, 0, 0, 255])
    if not data:
        return pixels
    match texture.type_name:
        case "DXT1":
            pixels.view(np.uint32)[..., 0] = _dxt1(data, width, height)
        case "RGBA8888":
            pixels[:] = np.frombuffer(data, np.uint8).reshape(height, width, 4)
        case "BGRX8888":
            pixels[..., :3] = np.frombuffer(data, np.uint8).reshape(height, width, 4)[..., 2::-1]
        case sixteen_bits:
            words = np.frombuffer(data, "<u2").reshape(height, width)
            pixels.view(np.uint32)[..., 0] = _widened(sixteen_bits)[words]
    return pixels


def _dxt1(data: bytes, width: int, height: int) -> NDArray[np.uint32]:
    """Return DXT1 data as RGBA words. A block is two colours and a byte of indices for each row."""
    blocks = np.frombuffer(data, [("colours", "<u2", 2), ("rows", "u1", 4)])
    palettes = _dxt1_palettes(*blocks["colours"].T)
    down, across = (height + 3) // 4, (width + 3) // 4
    firsts = np.arange(0, palettes.size, 4)
    pixels = np.empty((down, 4, across, 4), np.uint32)
    for y, x in np.ndindex(4, 4):
        indices = blocks["rows"][:, y] >> 2 * x & 3
        pixels[:, y, :, x] = palettes.take(firsts + indices).reshape(down, across)
    return pixels.reshape(4 * down, 4 * across)[:height, :width]


def _dxt1_palettes(c0: NDArray[np.uint16], c1: NDArray[np.uint16]) -> NDArray[np.uint32]:
    """Return the four colours of each DXT1 block.

    Unlike a standard decoder, the game mixes at 5 or 6 bits, and has no transparent index.
    """
    palettes = np.full((len(c0), 4, 4), 255, np.uint8)
    has_thirds = c0 > c1
    for channel, (shift, bits, rounding) in enumerate([(11, 5, 1), (5, 6, 0), (0, 5, 1)]):
        a, b = ((colour >> shift & (1 << bits) - 1).astype(np.uint8) for colour in (c0, c1))
        third = np.where(has_thirds, (2 * a + b + rounding) // 3, (a + b + rounding) // 2)
        fourth = np.where(has_thirds, (a + 2 * b + rounding) // 3, 0)
        for index, value in enumerate([a, b, third, fourth]):
            palettes[:, index, channel] = value << 8 - bits
    return palettes.view(np.uint32)[..., 0]


@cache
def _widened(type_name: str) -> NDArray[np.uint32]:
    """Return a table of the RGBA word for each 16-bit pixel.

    Looking pixels up avoids large arrays of intermediate values.
    """
    words = np.arange(0x10000, dtype=np.uint16).reshape(-1, 1)
    table = np.full((len(words), 4), 255, np.uint8)
    if type_name == "ARGB4444":
        table[:] = (words >> np.array([8, 4, 0, 12], np.uint16) & 15) * 17
    else:
        fives = words >> np.array([10, 5, 0], np.uint16) & 31
        table[:, :3] = fives << 3
        if type_name == "ARGB1555":
            table[:, :3] = fives << 3 | fives >> 2
            table[:, 3:] = (words >> 15) * 255
    return table.view(np.uint32)[:, 0]


def picture_pixels(picture: Texture | BigPicture | NinePart) -> Pixels:
    if isinstance(picture, NinePart):
        return parts_apart(picture)
    return texture_pixels(picture) if isinstance(picture, Texture) else _tiled(picture)


def _tiled(picture: BigPicture) -> Pixels:
    """Return a large picture put together from its tiles, transparent where one is missing."""
    whole = filled(picture.width, picture.height, [0, 0, 0, 0])
    links = zip(picture.corners, picture.tiles, strict=False)
    tiles = {corner: tile for corner, link in links if (tile := link.follow())}
    limits.PICTURE_PIXELS.check(sum(x.width * x.height for x in tiles.values()), picture.origin)
    for (x, y), tile in tiles.items():
        place = whole[y : y + tile.height, x : x + tile.width]
        place[:] = texture_pixels(tile)[: place.shape[0], : place.shape[1]]
    return whole


def stretched(pixels: Pixels, width: int, height: int) -> Pixels:
    """Return a picture scaled to a size, by nearest neighbour."""
    rows = np.arange(height) * pixels.shape[0] // max(1, height)
    columns = np.arange(width) * pixels.shape[1] // max(1, width)
    sampled: Pixels = pixels[np.ix_(rows, columns)]
    return sampled


def part_pixels(picture: NinePart) -> dict[int, Pixels]:
    """Return the pixels of each used part that lies on the texture, by the part's number."""
    texture = picture.texture.follow()
    if texture is None:
        return {}
    sheet = texture_pixels(texture)
    parts = {}
    for number, corners in picture.parts().items():
        left, top, right, bottom = (max(0, value) for value in corners)
        if (part := sheet[top:bottom, left:right]).size:
            parts[number] = part
    return parts


def top_row(picture: NinePart, width: int, height: int) -> Pixels:
    """Return parts 0, 3 and 6 across a box. Each is stretched over its place, never tiled."""
    parts, row = part_pixels(picture), filled(width, height, [0, 0, 0, 0])
    left, right = (min(width, parts[n].shape[1]) if n in parts else 0 for n in (0, 6))
    for number, start, end in (3, left, width - right), (0, 0, left), (6, width - right, width):
        if number in parts and start < end and height:
            row[:, start:end] = stretched(parts[number], end - start, height)
    return row


def parts_apart(picture: NinePart, gap: int = 4) -> Pixels:
    """Return the nine parts in their columns and rows, with a gap between them."""
    parts = part_pixels(picture)
    height, width = (
        gap + max((p.shape[axis] for p in parts.values()), default=0) for axis in (0, 1)
    )
    sheet = filled(3 * width - gap, 3 * height - gap, [0, 0, 0, 0])
    for number, part in parts.items():
        x, y = number // 3 * width, number % 3 * height
        sheet[y : y + part.shape[0], x : x + part.shape[1]] = part
    return sheet
