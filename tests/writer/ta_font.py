"""Total Annihilation's .fnt."""

import struct

from .instance import u16


def fnt(glyphs, *, baseline=1, first=0):
    """The file for {code: rows}, where a row is art such as "#..#". All glyphs have one height."""
    (height,) = {len(rows) for rows in glyphs.values()}
    offsets, records = [0] * (256 - first), b""
    for code, rows in sorted(glyphs.items()):
        offsets[code - first] = 4 + 2 * len(offsets) + len(records)
        bits = "".join(rows).translate(str.maketrans("#.", "10"))
        records += bytes([len(rows[0])])
        records += bytes(int(bits[at : at + 8].ljust(8, "0"), 2) for at in range(0, len(bits), 8))
    return struct.pack("<BxbB", height, baseline, first) + u16(*offsets) + records
