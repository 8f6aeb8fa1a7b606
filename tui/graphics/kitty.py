"""kitty's graphics protocol."""

from __future__ import annotations

import zlib
from base64 import b64encode
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from oni.typeset.surface import Pixels

_CHUNK = 4096


def kitty(picture: Pixels, number: int | None = None) -> str:
    """RGB, at the cursor. With a number it replaces that one, and the cursor stays."""
    height, width = picture.shape[:2]
    data = b64encode(zlib.compress(picture.tobytes())).decode()
    keys = f"a=T,f=24,o=z,s={width},v={height}," + (f"i={number},p=1,C=1," if number else "")
    chunks = (
        (int(at + _CHUNK < len(data)), data[at : at + _CHUNK]) for at in range(0, len(data), _CHUNK)
    )
    return "\x1b_G" + keys + "\x1b_G".join(f"q=2,m={more};{chunk}\x1b\\" for more, chunk in chunks)


def deletion(number: int) -> str:
    """Text does not erase these pictures, as it does sixels."""
    return f"\x1b_Ga=d,d=I,i={number},q=2\x1b\\"
