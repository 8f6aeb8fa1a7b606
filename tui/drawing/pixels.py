"""Pictures as terminal cells: half blocks in colour, or shades that need none."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from oni.typeset.surface import Pixels
from tui.drawing.glyph import SHADES
from tui.drawing.inks import Depth
from tui.drawing.rows import Paint, Row

_BACKDROP = 0x26
_CUBE = np.array([0, 95, 135, 175, 215, 255])
_NEAREST_IN_CUBE = _CUBE[np.abs(np.arange(256)[:, None] - _CUBE).argmin(axis=1)]
_GREYS = np.array([0, *range(18, 239, 20), 255])  # every other one of the 256, to merge more runs
_NEAREST_GREY = _GREYS[np.abs(np.arange(256)[:, None] - _GREYS).argmin(axis=1)]


def flattened(picture: Pixels, *, checkered: bool = False) -> Pixels:
    """RGB, over a dark backdrop or a checkerboard."""
    if picture[..., 3].min() == 255:
        return picture[..., :3]
    backdrop: int | NDArray[np.uint16] = _BACKDROP
    if checkered:
        rows, columns = np.ogrid[: picture.shape[0], : picture.shape[1]]
        backdrop = np.array([_BACKDROP, 0x3A], np.uint16)[(rows // 4 + columns // 4) % 2, None]
    alpha = picture[..., 3:].astype(np.uint16)
    return np.asarray((picture[..., :3] * alpha + backdrop * (255 - alpha)) // 255, np.uint8)


def shrunk(picture: Pixels, factor: int) -> Pixels:
    """Each cell is the root mean square of its pixels, which keeps thin bright strokes visible."""
    if factor == 1:
        return picture
    squares = np.square(picture, dtype=np.float32)
    for axis in 0, 1:
        starts = np.arange(0, squares.shape[axis], factor)
        counts = np.diff(starts, append=squares.shape[axis]).astype(np.float32)
        squares = np.add.reduceat(squares, starts, axis) / counts.reshape(-1, *[1] * (2 - axis))
    return np.sqrt(squares).round().astype(np.uint8)


def magnified(picture: Pixels, factor: int) -> Pixels:
    return picture.repeat(factor, axis=0).repeat(factor, axis=1)


def _quantised(picture: Pixels, depth: Depth) -> NDArray[np.int64]:
    """Each pixel as one number, in few enough colours that neighbours often match."""
    rgb = picture.astype(np.int64)
    if depth is Depth.TRUE:
        rgb = (rgb >> 3) * 255 // 31
    else:
        cube, grey = _NEAREST_IN_CUBE[rgb], _NEAREST_GREY[rgb.sum(axis=2, keepdims=True) // 3]
        errors = [np.square(rgb - each).sum(axis=2, keepdims=True) for each in (cube, grey)]
        rgb = np.where(errors[0] < errors[1], cube, grey)
    return rgb[..., 0] << 16 | rgb[..., 1] << 8 | rgb[..., 2]


def half_blocks(picture: Pixels, depth: Depth) -> list[Row]:
    """Two pixels a cell."""
    colours = _quantised(picture, depth)
    if len(colours) % 2:
        colours = np.vstack([colours, colours[-1:]])
    rows: list[Row] = []
    for cells in colours[::2] << 24 | colours[1::2]:
        edges = [0, *(np.flatnonzero(np.diff(cells)) + 1).tolist(), len(cells)]
        pairs = (divmod(cell, 1 << 24) for cell in cells[edges[:-1]].tolist())
        rows.append(
            [
                (("▀" if top != bottom else " ") * (end - start), Paint(top, bottom))
                for (top, bottom), (start, end) in zip(pairs, pairwise(edges), strict=True)
            ]
        )
    return rows


def shades(picture: Pixels) -> list[Row]:
    """Two cells a pixel, by its brightest channel."""
    levels = (picture.max(axis=2).astype(np.uint16) * (len(SHADES) - 1) + 127) // 255
    return [[("".join(SHADES[level] * 2 for level in line), "")] for line in levels.tolist()]
