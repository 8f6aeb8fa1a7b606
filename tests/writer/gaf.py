"""Total Annihilation's GAF."""

import struct
from typing import NamedTuple

from .instance import u16, u32

INDICES = {".": None, "#": 66, "+": 69, "o": 93}


class Frame(NamedTuple):
    width: int
    height: int
    rows: list  # of palette indices, with None for transparent; or a compressed row's own bytes
    x: int = 0
    y: int = 0
    raw: bool = False
    key: int = 9
    subframes: tuple = ()


def frame(*art, **fields):
    """From rows such as "o#+.". It stands on the baseline unless `y` says otherwise."""
    rows = [[INDICES[pixel] for pixel in row] for row in art]
    return Frame(len(art[0]), len(art), rows, **{"y": len(art)} | fields)


BOX = frame("###", "#.#", "#.#", "###")


def gaf_font(frames, **options):
    """The file for {code: frame}, with the box in every other slot."""
    return gaf([frames.get(code, BOX) for code in range(256)], **options)


def gaf(*entries, name=b"Made up", version=0x00010100):
    """Each entry is a list of frames. One frame object is stored once, however often it is used."""
    data, stored = bytearray(u32(version, len(entries), 0) + bytes(4 * len(entries))), {}

    def store(each):
        if id(each) not in stored:
            body = u32(*map(store, each.subframes)) if each.subframes else pixels(each)
            fields = *each[:2], each.x, each.y, each.key, not each.raw, len(each.subframes)
            record = struct.pack("<HHhhBBBx4xII", *fields, len(data), 0xDEADBEEF)
            stored[id(each)] = len(data) + len(body)
            data.extend(body + record)
        return stored[id(each)]

    for number, frames in enumerate(entries):
        slots = b"".join(u32(store(each), 10) for each in frames)
        data[12 + 4 * number : 16 + 4 * number] = u32(len(data))
        data.extend(struct.pack("<HH4x32s", len(frames), 1, name) + slots)
    return bytes(data)


def pixels(each):
    if each.raw:
        return bytes(each.key if index is None else index for row in each.rows for index in row)
    rows = [row if isinstance(row, bytes) else compressed(row) for row in each.rows]
    return b"".join(u16(len(row)) + row for row in rows)


def compressed(row):
    commands, rest = bytearray(), list(row) if set(row) != {None} else []
    while rest:
        same = next((n for n, index in enumerate(rest) if index != rest[0]), len(rest))
        if rest[0] is None:
            count = min(same, 127)
            commands.append(2 * count + 1)
        elif same > 1:
            count = min(same, 64)
            commands.extend([4 * count - 2, rest[0]])
        else:
            count = min([*rest, None].index(None), 64)
            commands.extend([4 * count - 4, *rest[:count]])
        del rest[:count]
    return bytes(commands)
