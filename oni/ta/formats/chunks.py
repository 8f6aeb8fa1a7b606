"""The SQSH chunks in which archives pack a file: LZ77 or zlib, and perhaps scrambled."""

import zlib

from oni.base.records import Chars, Record, u8, u32
from oni.errors import DamagedError

CHUNK_BYTES = 65_536
LZ77, ZLIB = 1, 2
_RING = 4096


class ChunkHeader(Record):
    """The header before each chunk's payload."""

    magic = Chars(0, 4)
    method = u8(5)
    scrambled = u8(6)
    payload_length = u32(7)
    unpacked_length = u32(11)
    payload_sum = u32(15)


def unpack_chunk(chunk: bytes, expected: int, place: str) -> bytes:
    """Return a chunk's bytes. `expected` is its share of the file's size in the directory."""
    header = ChunkHeader.parse(chunk, place)
    payload = chunk[header.SIZE : header.SIZE + header.payload_length]
    if header.magic != b"SQSH":
        raise DamagedError.at(place, "it does not start with SQSH")
    if len(payload) != header.payload_length:
        problem = f"its payload of {header.payload_length:,} bytes has room for {len(payload):,}"
        raise DamagedError.at(place, problem)
    if sum(payload) != header.payload_sum:
        problem = f"bad sum: its bytes add up to {sum(payload):,}, not {header.payload_sum:,}"
        raise DamagedError.at(place, problem)
    if header.scrambled:
        payload = bytes(((byte - i) ^ i) & 0xFF for i, byte in enumerate(payload))
    # One byte more than is expected shows that the data is too long.
    if header.method == LZ77:
        data = _unpack_lz77(payload, expected + 1)
    elif header.method == ZLIB:
        try:
            data = zlib.decompressobj().decompress(payload, expected + 1)
        except zlib.error as error:
            raise DamagedError.at(place, f"bad zlib data ({error})") from None
    else:
        raise DamagedError.at(place, f"packing method {header.method} is neither LZ77 nor zlib")
    if not len(data) == header.unpacked_length == expected:
        problem = f"wrong size: it should unpack to {expected:,} bytes, and does not"
        raise DamagedError.at(place, problem)
    return data


def _unpack_lz77(payload: bytes, most: int) -> bytes:
    # The output doubles as the ring buffer. It starts with a ring's worth of zeros and one
    # more, as writing starts at position 1. So `len(out) % _RING` is where the next byte goes.
    out = bytearray(_RING + 1)
    start, at, flags = len(out), 0, 1
    while at < len(payload) and len(out) - start < most:
        if flags == 1:
            flags = payload[at] | 0x100  # when only this bit is left, all eight are used
            at += 1
            continue
        if flags & 1:
            position, extra = divmod(int.from_bytes(payload[at : at + 2], "little"), 16)
            if position == 0:
                break
            back = (len(out) - position) % _RING or _RING
            for _ in range(extra + 2):
                out.append(out[-back])
            at += 2
        else:
            out.append(payload[at])
            at += 1
        flags >>= 1
    return bytes(out[start:])
