"""Sixel: bands of six rows, each painted once for every colour that it has."""

import numpy as np
from numpy.typing import NDArray

from oni.typeset.surface import Pixels

_REGISTERS = 256
_PERCENT = np.round(np.arange(256) / 2.55).astype(np.int32)
_BLANK = ord("?")


def sixel(picture: Pixels) -> str:
    """Return what draws an RGB picture. Past 256 colours, the nearest ones stand in."""
    palette, indices = _indexed(picture)
    height, width = indices.shape
    paper = int(np.bincount(indices.ravel()).argmax())
    parts = [f'\x1bP0;1;0q"1;1;{width};{height}']
    parts += (f"#{n};2;{c >> 16};{c >> 8 & 255};{c & 255}" for n, c in enumerate(palette))
    # The commonest colour goes under each band as one run, and only the rest is painted on it.
    bands = [
        [f"#{paper}{_run(width, _BLANK + (1 << min(6, height - top)) - 1)}"]
        for top in range(0, height, 6)
    ]
    pen, stroke = 0, None
    for band, colour, x, count, bits in _strokes(indices, paper):
        if stroke != (band, colour):
            pen, stroke = 0, (band, colour)
            bands[band].append(f"$#{colour}")
        bands[band].append(_run(x - pen, _BLANK) + _run(count, _BLANK + bits))
        pen = x + count
    return "".join(parts) + "-".join(map("".join, bands)) + "\x1b\\"


def _run(count: int, code: int) -> str:
    return f"!{count}{chr(code)}" if count > 3 else chr(code) * count


def _indexed(picture: Pixels) -> tuple[list[int], NDArray[np.intp]]:
    """Return the colours, as three bytes of percent, and the index of each pixel's."""
    levels = _PERCENT[picture]
    packed = levels[..., 0] << 16 | levels[..., 1] << 8 | levels[..., 2]
    flat = packed.ravel()
    palette = np.unique(flat[np.flatnonzero(np.diff(flat, prepend=-1))])
    if len(palette) > _REGISTERS:
        from PIL import Image

        fewer = Image.fromarray(picture).quantize(
            _REGISTERS, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE
        )
        return _indexed(np.asarray(fewer.convert("RGB")))
    return palette.tolist(), np.searchsorted(palette, packed)


def _strokes(indices: NDArray[np.intp], paper: int) -> list[list[int]]:
    """Return each run of columns that are alike: its band, colour, x, count and six bits."""
    rows, columns = np.nonzero(indices != paper)
    stride = indices.shape[1] + 1  # a spare column, so that no run goes on into the next colour
    keys = (rows // 6 * _REGISTERS + indices[rows, columns]) * stride + columns
    keys, place = np.unique(keys, return_inverse=True)
    bits = np.bincount(place, 1 << rows % 6).astype(np.intp)
    starts = np.flatnonzero((np.diff(keys, prepend=-2) != 1) | (np.diff(bits, prepend=0) != 0))
    counts = np.diff(starts, append=len(keys))
    strokes, x = np.divmod(keys[starts], stride)
    table: list[list[int]] = np.column_stack(
        [*np.divmod(strokes, _REGISTERS), x, counts, bits[starts]]
    ).tolist()
    return table
