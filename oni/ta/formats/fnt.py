"""`.fnt`: a header, a table of offsets, and one-bit glyphs."""

from collections.abc import Iterator
from functools import cached_property
from struct import unpack_from
from typing import Self

from oni.base.address import base_name
from oni.base.records import FieldValue, Record, s8, u8
from oni.errors import DamagedError, UnsupportedError
from oni.fonts.model import CLEAR, INK, Font, FontKind, Glyph, code_label

# The format has no magic number, so these only name a file that fails the test of structure.
OTHER_FORMATS = {
    b"\0\1": "a Windows 1 font",
    b"\0\2": "a Windows 2 font",
    b"\0\3": "a Windows 3 font",
    b"info ": "a BMFont text file",
    b"<": "a BMFont XML file",
    b"{": "a BMFont JSON file",
    b"BMF": "a BMFont binary file",
}
_BITS_TO_PIXELS = bytes.maketrans(b"01", bytes([CLEAR, INK]))


class Fnt(Record):
    """A .fnt file. After this header comes a 16-bit offset for each code from `first_code` up.

    An offset leads to a glyph's record: a byte for its width, and then a bit for each pixel.
    """

    height = u8(0)
    ignored = u8(1)
    baseline = s8(2)
    first_code = u8(3)

    @classmethod
    def open(cls, data: bytes, place: str) -> Self:
        """Return `data` as a font if its structure is sound, or raise and say what else it is."""
        fnt = cls(data, place)
        fault = fnt._structural_fault()
        if fault is None:
            return fnt
        if other := _other_format(data):
            raise UnsupportedError.at(place, f"{other}, not a Total Annihilation font")
        raise DamagedError.at(place, f"not a Total Annihilation font, or a damaged one: {fault}")

    @property
    def table_end(self) -> int:
        return self.SIZE + 2 * (256 - self.first_code)

    @cached_property
    def offsets(self) -> dict[int, int]:
        """The offset of each code's record, for the codes that have one."""
        table = unpack_from(f"<{256 - self.first_code}H", self.data, self.SIZE)
        return {code: offset for code, offset in enumerate(table, self.first_code) if offset}

    def _record(self, offset: int) -> bytes:
        return self.data[offset : offset + self._record_size(offset)]

    def _record_size(self, offset: int) -> int:
        return 1 + (self.data[offset] * self.height + 7) // 8 if offset < len(self.data) else 1

    def _record_fault(self, offset: int) -> str | None:
        if offset < self.table_end:
            return f"its offset {offset:#06x} is inside the table"
        if offset + self._record_size(offset) > len(self.data):
            return f"its record at {offset:#06x} runs past the end of the file"
        return None

    def _structural_fault(self) -> str | None:
        """Return why the data cannot be a .fnt, or None if it can. A few bad glyphs are allowed."""
        if len(self.data) < self.SIZE or len(self.data) < self.table_end:
            return f"the table of offsets is cut off at {len(self.data)} bytes"
        if self.height == 0:
            return "its height is 0"
        starts = sorted({at for at in self.offsets.values() if not self._record_fault(at)})
        overlapping, reach = set(), 0
        for start, following in zip(starts, [*starts[1:], len(self.data)], strict=False):
            end = start + self._record_size(start)
            if start < reach or end > following:
                overlapping.add(start)
            reach = max(reach, end)
        if not any(self.data[start] for start in starts):
            return "it has no glyph"
        apart = set(starts) - overlapping
        sound, total = sum(at in apart for at in self.offsets.values()), len(self.offsets)
        if 10 * sound < 9 * total:
            return f"only {sound} of its {total} offsets lead to a glyph of their own"
        return None

    def _placeholder_box(self) -> bytes | None:
        """Return the record of the box for missing characters, if the font has one.

        It comes straight after the table, has ink, and no code refers to it.
        """
        record = self._record(self.table_end)
        unreferenced = self.table_end + len(record) <= min(self.offsets.values())
        return record if unreferenced and any(record[1:]) else None

    @cached_property
    def font(self) -> Font:
        glyphs, bad_glyphs, box, height = {}, {}, self._placeholder_box(), self.height
        decoded: dict[int, Glyph] = {}  # by offset, since every code may lead to one record
        for code, offset in self.offsets.items():
            if offset in decoded:
                glyphs[code] = decoded[offset]._replace(code=code)
                continue
            record = self._record(offset)
            if fault := self._record_fault(offset) or (None if record[0] else "its width is 0"):
                bad_glyphs[code] = fault
                continue
            width, packed = record[0], record[1:]
            bits = f"{int.from_bytes(packed, 'big'):0{8 * len(packed)}b}"[: width * height]
            bitmap = bits.encode().translate(_BITS_TO_PIXELS)
            glyph = Glyph(code, width, width, height, 0, height, bitmap, offset, len(packed))
            glyph = glyph._replace(placeholder=record == box, has_origin=False)
            glyphs[code] = decoded[offset] = glyph
        return Font(
            base_name(str(self.origin)),
            glyphs,
            height,
            size=height,
            bad_glyphs=bad_glyphs,
            kind=FontKind.FNT,
            shift=self.baseline,
        )

    def spans(self, prefix: str = "") -> Iterator[FieldValue]:
        """Yield each field with its place in the file, including the table and the glyphs."""
        yield from super().spans(prefix)
        for code, offset in self.offsets.items():
            at = self.SIZE + 2 * (code - self.first_code)
            yield FieldValue(f"offsets[{code_label(code)}]", at, 2, "u16", offset)
        for code, glyph in self.font.glyphs.items():
            name, packed = f"glyphs[{code_label(code)}]", self._record(glyph.offset)[1:]
            yield FieldValue(f"{name}.width", glyph.offset, 1, "u8", glyph.width)
            yield FieldValue(
                f"{name}.bits", glyph.offset + 1, len(packed), "bytes", memoryview(packed)
            )


def _other_format(data: bytes) -> str | None:
    for start, name in OTHER_FORMATS.items():
        if data.startswith(start):
            return name
    if len(data) >= 88:
        # A GEM header has a character range, and its bitmap's size and place add up to the file's.
        for order in "<>":
            first, last = unpack_from(f"{order}2H", data, 36)
            bitmap_at, row_bytes, rows = unpack_from(f"{order}I2H", data, 76)
            if first <= last and rows and bitmap_at + row_bytes * rows == len(data):
                return "a GEM font"
    return None
