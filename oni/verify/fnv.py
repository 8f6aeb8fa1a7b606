"""32-bit FNV-1a. Long data is hashed in parallel lanes, since a loop over its bytes is slow.

The data is cut into chunks, and one huge integer holds a lane for each, so that one xor and one
multiplication advance every chunk by a byte. Two facts let a chunk start before the last has ended:

- Bytes only meet the hash's low byte. So a chunk turns `h` into `(h - low) * PRIME ** length + f`,
  where `low` is the low byte of `h`, and `f` is what the chunk makes of `low` alone.
- No bit of the hash depends on a higher one, and flipping a bit at a chunk's start flips it at the
  end. So every chunk's `low` can be found from the bottom bit up, in eight passes.
"""

from struct import iter_unpack

FNV_START = 0x811C9DC5
_PRIME, _MASK = 0x01000193, 0xFFFFFFFF
_CHUNK = 256
_FEWEST_CHUNKS = 16  # below this, lanes are slower


def fnv1a(data: bytes, value: int = FNV_START) -> int:
    """Return the hash of some data, continuing from the hash `value`."""
    count = len(data) // _CHUNK
    if count >= _FEWEST_CHUNKS:
        value, data = _in_lanes(data, count, value), data[count * _CHUNK :]
    for byte in data:
        value = (value ^ byte) * _PRIME & _MASK
    return value


def _lanes(values: bytes, width: int) -> int:
    """Return an integer with each value in a lane of `width` bytes, with room for a product."""
    wide = bytearray(len(values) * width)
    wide[::width] = values
    return int.from_bytes(wide, "little")


def _in_lanes(data: bytes, count: int, value: int) -> int:
    """Return the hash after the first `count` chunks of the data, continuing from `value`."""
    columns = [data[at : count * _CHUNK : _CHUNK] for at in range(_CHUNK)]
    lows = _low_bytes(columns, count, value)
    state, mask = _lanes(lows, 8), _lanes(b"\1" * count, 8) * _MASK
    for column in columns:
        state = (state ^ _lanes(column, 8)) * _PRIME & mask
    factor = pow(_PRIME, _CHUNK, _MASK + 1)
    ends = iter_unpack("<Q", state.to_bytes(8 * count, "little"))
    for low, (end,) in zip(lows, ends, strict=True):
        value = ((value - low) * factor + end) & _MASK
    return value


def _low_bytes(columns: list[bytes], count: int, value: int) -> bytes:
    """Return the hash's low byte at the start of each chunk."""
    narrow, ones = [_lanes(column, 2) for column in columns], _lanes(b"\1" * count, 2)
    starts, mask = 0, ones * 0xFF
    for bit in range(8):
        state = starts
        for column in narrow:
            state = (state ^ column) * (_PRIME & 0xFF) & mask
        # A chunk's start has this bit of `value`, flipped by each earlier chunk that flips it.
        flips = (state >> bit & ones) << 16 | value >> bit & 1
        for doubling in range(count.bit_length()):
            flips ^= flips << (16 << doubling)
        starts |= (flips & ones) << bit
    return starts.to_bytes(2 * count, "little")[::2]
