"""Pictures as block characters, each in the two colours that come nearest to its pixels."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from oni.typeset.surface import Pixels
from tui.drawing.inks import Depth
from tui.drawing.rows import PICTURE, Paint, Row
from tui.graphics.abilities import Mode

CELL = 2, 4  # the pixels that one character stands for, which keeps them square
_CUBE = np.array([0, 95, 135, 175, 215, 255])
_NEAREST_IN_CUBE = _CUBE[np.abs(np.arange(256)[:, None] - _CUBE).argmin(axis=1)]
_GREYS = np.array([0, 38, 78, 128, 178, 228, 255])  # few of the 256, to merge more runs
_NEAREST_GREY = _GREYS[np.abs(np.arange(256)[:, None] - _GREYS).argmin(axis=1)]
_LEAST_CONTRAST = 24
_QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"


def _characters(count: int, first: int, older: dict[int, str]) -> str:
    """Return the character for each pattern of bits, with bit 0 at the top left."""
    codes = iter(range(first, first + count))
    return "".join(older.get(pattern) or chr(next(codes)) for pattern in range(count))


_OLDER_OCTANTS = {(q & 3) * 5 | (q >> 2) * 0x50: shape for q, shape in enumerate(_QUADRANTS)} | {
    0x01: "\U0001cea8",
    0x02: "\U0001ceab",
    0x40: "\U0001cea3",
    0x80: "\U0001cea0",
    0x03: "\U0001fb82",
    0x3F: "\U0001fb85",
    0xC0: "▂",
    0xFC: "▆",
    0x14: "\U0001fbe6",
    0x28: "\U0001fbe7",
}
# For each kind: its characters, and the rows of a cell that each of its own rows takes in.
_KINDS = {
    Mode.BLOCKS: (_QUADRANTS, [(0, 1), (2, 3)]),
    Mode.SEXTANTS: (
        _characters(64, 0x1FB00, {0: " ", 21: "▌", 42: "▐", 63: "█"}),
        [(0, 0), (1, 2), (3, 3)],
    ),
    Mode.OCTANTS: (_characters(256, 0x1CD00, _OLDER_OCTANTS), [(row, row) for row in range(4)]),
}


def blocks(picture: Pixels, mode: Mode, depth: Depth) -> list[Row]:
    """Return an RGB picture in blocks. With few colours, only what is light is drawn."""
    characters, row_pairs = _KINDS[mode]
    height, width = picture.shape[:2]
    whole = np.pad(picture, ((0, -height % CELL[1]), (0, -width % CELL[0]), (0, 0)), "edge")
    cells = whole.reshape(-1, CELL[1], whole.shape[1] // CELL[0], CELL[0], 3).swapaxes(1, 2)
    parts = cells[:, :, row_pairs].mean(axis=3, dtype=np.float32).reshape(*cells.shape[:2], -1, 3)
    light = parts.max(axis=3)
    if not depth.has_greys:
        patterns = (light > 110) @ (1 << np.arange(light.shape[2]))
        return [
            [("".join(characters[each] for each in line), PICTURE)] for line in patterns.tolist()
        ]
    least, most = light.min(axis=2, keepdims=True), light.max(axis=2, keepdims=True)
    is_ink = (light > (least + most) / 2) & (most - least >= _LEAST_CONTRAST)
    ink, paper = (_quantised(_mean(parts, side), depth) for side in (is_ink, ~is_ink))
    patterns = is_ink @ (1 << np.arange(light.shape[2]))
    return [_row(characters, *line) for line in zip(patterns, ink, paper, strict=True)]


def _mean(parts: NDArray[np.float32], chosen: NDArray[np.bool_]) -> NDArray[np.int64]:
    total = (parts * chosen[..., None]).sum(axis=2)
    return np.asarray(total / np.maximum(1, chosen.sum(axis=2))[..., None], np.int64)


def _quantised(rgb: NDArray[np.int64], depth: Depth) -> NDArray[np.int64]:
    """Return each colour as one number, from so few that neighbours often match."""
    if depth is Depth.TRUE:
        rgb = (rgb + 8) // 17 * 17
    else:
        cube, grey = _NEAREST_IN_CUBE[rgb], _NEAREST_GREY[rgb.sum(axis=2, keepdims=True) // 3]
        errors = [np.square(rgb - each).sum(axis=2, keepdims=True) for each in (cube, grey)]
        rgb = np.where(errors[0] < errors[1], cube, grey)
    return rgb[..., 0] << 16 | rgb[..., 1] << 8 | rgb[..., 2]


def _row(
    characters: str, patterns: NDArray[np.int64], ink: NDArray[np.int64], paper: NDArray[np.int64]
) -> Row:
    # A blank takes the ink of what comes before it, and so needs no escape of its own.
    ink = ink[np.maximum.accumulate(np.where(patterns > 0, np.arange(len(patterns)), 0))]
    edges = [0, *(np.flatnonzero(np.diff(ink << 24 | paper)) + 1).tolist(), len(patterns)]
    text, inks, papers = (
        "".join(characters[each] for each in patterns.tolist()),
        ink.tolist(),
        paper.tolist(),
    )
    return [(text[start:end], Paint(inks[start], papers[start])) for start, end in pairwise(edges)]
