"""Writing a .fnt or a GAF with some glyphs changed, laid out as the game's own fonts are."""

import struct
from collections.abc import Iterator, Mapping
from itertools import groupby

from oni.errors import UnsupportedError
from oni.fonts.model import CLEAR, INK, Glyph, code_label
from oni.ta.formats.fnt import Fnt
from oni.ta.formats.gaf import KEY, VERSION, Frame, Gaf

WIDEST_IN_FNT = 255
_LAST_OFFSET = 0xFFFF
_PIXELS_TO_BITS = bytes.maketrans(bytes([CLEAR, INK]), b"01")
_LONGEST_GAP, _LONGEST_RUN = 127, 64
_DURATION = 10
_NO_GLYPH = Glyph(0, 0, 0, 0, 0, 0, b"", 0, 0)


def fnt_bytes(base: Fnt, changed: Mapping[int, Glyph], names: Mapping[int, str]) -> bytes:
    """Return `base` with the `changed` glyphs: its placeholder box, then glyphs by rising code.

    `names` gives each changed glyph's file name, for error messages.
    """
    glyphs = {**base.font.glyphs, **changed}
    first = min(base.first_code, *glyphs)
    box = base.data[base.table_end : min(glyph.offset for glyph in base.font.glyphs.values())]
    table, records = [0] * (256 - first), bytearray(box)
    moved: dict[int, int] = {}  # old offset to new, so that codes that shared a record still do
    for code, glyph in sorted(glyphs.items()):
        offset = end = Fnt.SIZE + 2 * len(table) + len(records)
        if code not in changed:
            offset = moved.setdefault(glyph.offset, end)
        if offset > _LAST_OFFSET:
            last_changed = max((each for each in changed if each <= code), default=-1)
            culprit = names.get(last_changed, str(base.origin))
            problem = f"glyph {code_label(code)} would start at byte {offset:,}"
            advice = f"a .fnt reaches only {_LAST_OFFSET:,}; use fewer or narrower glyphs"
            raise UnsupportedError.at(culprit, f"{problem}, and {advice}")
        table[code - first] = offset
        records += _fnt_record(glyph) if offset == end else b""
    header = base.height, base.ignored, base.baseline, first
    return struct.pack(f"<BBbB{len(table)}H", *header, *table) + records


def _fnt_record(glyph: Glyph) -> bytes:
    size = (len(glyph.bitmap) + 7) // 8
    bits = glyph.bitmap.translate(_PIXELS_TO_BITS).ljust(8 * size, b"0")
    return bytes([glyph.width]) + int(bits, 2).to_bytes(size)


def gaf_bytes(base: Gaf, changed: Mapping[int, Glyph]) -> bytes:
    """Return `base` with the `changed` glyphs: header, pixels, a frame for each code, and entry.

    Every frame is compressed, since the game lightens an uncompressed one differently.
    """
    known = {**base.font.glyphs, **changed}
    glyphs = [known.get(code, _NO_GLYPH) for code in range(max(len(base.slots), max(known) + 1))]
    pixels, records = bytearray(), bytearray()
    for glyph in glyphs:
        metrics = glyph.width, glyph.height, glyph.x, glyph.y
        records += struct.pack("<HHhhBB6xI4x", *metrics, KEY, True, Gaf.SIZE + len(pixels))
        for mask, colours in zip(glyph.rows(), _colour_rows(glyph), strict=True):
            commands = b"".join(_commands(mask, colours))
            pixels += struct.pack("<H", len(commands)) + commands
    start, end = Gaf.SIZE + len(pixels), Gaf.SIZE + len(pixels) + len(records)
    entry = struct.pack("<HH4x32s", len(glyphs), base.entry.loops, base.entry.name)
    slots = b"".join(struct.pack("<II", at, _DURATION) for at in range(start, end, Frame.SIZE))
    return VERSION + struct.pack("<I4xI", 1, end) + pixels + records + entry + slots


def _colour_rows(glyph: Glyph) -> list[bytes]:
    return glyph._replace(bitmap=glyph.colours).rows()


def _commands(mask: bytes, colours: bytes) -> Iterator[bytes]:
    """Yield the commands that compress one row.

    They cover the whole row, since the game reads past the end of one that stops short.
    """
    at = 0
    for pixel, stretch in groupby(mask):
        end = at + len(list(stretch))
        if pixel == CLEAR:
            for start in range(at, end, _LONGEST_GAP):
                yield bytes([min(_LONGEST_GAP, end - start) << 1 | 1])
        else:
            for start in range(at, end, _LONGEST_RUN):
                yield from _opaque_commands(colours[start : min(end, start + _LONGEST_RUN)])
        at = end


def _opaque_commands(colours: bytes) -> Iterator[bytes]:
    """Yield a fill command for three or more pixels of one colour, and a copy for the rest."""
    runs = [bytes(run) for _, run in groupby(colours)]
    for are_fills, alike in groupby(runs, lambda run: len(run) > 2):
        if are_fills:
            yield from (bytes([(len(run) - 1) << 2 | 2, run[0]]) for run in alike)
        else:
            copied = b"".join(alike)
            yield bytes([(len(copied) - 1) << 2]) + copied
