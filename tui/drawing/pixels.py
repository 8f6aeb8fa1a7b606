"""Pictures made ready for a terminal: opaque, and at a whole zoom."""

import numpy as np
from numpy.typing import NDArray

from oni.typeset.surface import Pixels

_BACKDROP = 0x26


def flattened(picture: Pixels, *, checkered: bool = False) -> Pixels:
    """Return a picture as RGB, over a dark backdrop or a checkerboard."""
    if picture[..., 3].min() == 255:
        return picture[..., :3]
    backdrop: int | NDArray[np.uint16] = _BACKDROP
    if checkered:
        rows, columns = np.ogrid[: picture.shape[0], : picture.shape[1]]
        backdrop = np.array([_BACKDROP, 0x3A], np.uint16)[(rows // 4 + columns // 4) % 2, None]
    alpha = picture[..., 3:].astype(np.uint16)
    return np.asarray((picture[..., :3] * alpha + backdrop * (255 - alpha)) // 255, np.uint8)


def shrunk(picture: Pixels, factor: int) -> Pixels:
    """Return a smaller picture. Taking the root mean square keeps thin bright strokes."""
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
