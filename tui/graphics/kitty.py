"""kitty's graphics protocol."""

from __future__ import annotations

import os
import zlib
from base64 import b64encode
from collections.abc import Iterator
from itertools import count
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from oni.typeset.surface import Pixels

_CHUNK = 4096


def picture_ids() -> Iterator[int]:
    """Yield ids for pictures. They start anywhere, so that one run replaces none of another's."""
    return count(1 + int.from_bytes(os.urandom(4), "big") % (1 << 30))


def kitty(picture: Pixels, number: int, *, moves_cursor: bool = False) -> str:
    """Return what draws RGB pixels at the cursor, in place of any picture with that id.

    iTerm2 loses a picture of several chunks that has no id, and tells placements apart by their
    own ids alone. So each picture has an id, and its placement has the same.
    """
    height, width = picture.shape[:2]
    data = b64encode(zlib.compress(picture.tobytes())).decode()
    keys = f"a=T,f=24,o=z,s={width},v={height},i={number},p={number},"
    keys += "" if moves_cursor else "C=1,"
    chunks = (
        (int(at + _CHUNK < len(data)), data[at : at + _CHUNK]) for at in range(0, len(data), _CHUNK)
    )
    return "\x1b_G" + keys + "\x1b_G".join(f"q=2,m={more};{chunk}\x1b\\" for more, chunk in chunks)


def deletion(number: int) -> str:
    """Return what removes a picture. Text does not erase it, as it does a sixel."""
    return f"\x1b_Ga=d,d=I,i={number},q=2\x1b\\"
