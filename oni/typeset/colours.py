"""The colours of the eight code letters: from the user's `Oni.exe`, or approximate."""

from pathlib import Path
from struct import error as StructError
from struct import iter_unpack, unpack_from
from typing import NamedTuple
from zlib import crc32

from oni.base import limits
from oni.base.files import read_whole
from oni.errors import OniError
from oni.typeset.layout import CODE_LETTERS

_TABLE_ADDRESS = 0x533DA0
_US_VERSION_1_CRC = 0xA8223704
_MOST_ENTRIES = 64


class CodeColours(NamedTuple):
    """The colour of each code letter, and a note on where the colours came from."""

    argb: dict[str, int]
    origin: str

    def of(self, code: str | None, base: int) -> int:
        """Return the colour of a code letter, or `base` if there is no code."""
        return self.argb[code] if code else base


APPROXIMATE = CodeColours(
    {
        "b": 0xFF5F87FF,
        "c": 0xFF5FD7FF,
        "g": 0xFF5FD75F,
        "l": 0xFFD7AFFF,
        "o": 0xFFFFAF00,
        "r": 0xFFFF5F5F,
        "u": 0xFFAF875F,
        "y": 0xFFFFFF5F,
    },
    "approximate (no Oni.exe)",
)


def code_colours(executable: Path | None) -> CodeColours:
    """Return the colours from `Oni.exe`, or approximate ones if they cannot be read there."""
    if executable is None:
        return APPROXIMATE
    try:
        image = read_whole(executable, limits.READ_BYTES)
        table = _colour_table(image)
    except (OniError, StructError):
        table = None
    if table is None:
        return APPROXIMATE._replace(origin="approximate (this Oni.exe lacks v1.0's colour table)")
    version = "v1.0" if crc32(image) == _US_VERSION_1_CRC else "(not v1.0, but with its table)"
    return CodeColours(table, f"from Oni.exe {version}")


def _colour_table(image: bytes) -> dict[str, int] | None:
    """Return the executable's colour table, if it has all eight letters and then a 0."""
    start = _file_offset(image, _TABLE_ADDRESS)
    if start is None:
        return None
    entries = image[start : start + 8 * _MOST_ENTRIES]
    table: dict[str, int] = {}
    for letter, colour in iter_unpack("<H2xI", entries[: len(entries) // 8 * 8]):
        if letter == 0:
            return table if table.keys() >= set(CODE_LETTERS) else None
        table.setdefault(chr(letter), colour)
    return None


def _file_offset(image: bytes, address: int) -> int | None:
    """Return the file offset of a virtual address in a Windows executable, or None."""
    (pe,) = unpack_from("<I", image, 0x3C)
    if image[:2] != b"MZ" or image[pe : pe + 4] != b"PE\0\0":
        return None
    sections, optional_header_size = unpack_from("<H12xH", image, pe + 6)
    (image_base,) = unpack_from("<I", image, pe + 52)
    for index in range(sections):
        section = pe + 24 + optional_header_size + 40 * index
        virtual_start, stored_size, stored_start = unpack_from("<3I", image, section + 12)
        if 0 <= (inside := address - image_base - virtual_start) < stored_size:
            return int(stored_start + inside)
    return None
