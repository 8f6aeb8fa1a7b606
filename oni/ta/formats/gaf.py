"""GAF: entries of frames, each a picture of palette indices. The menus' fonts are GAFs."""

from collections.abc import Iterator
from struct import iter_unpack
from typing import NamedTuple, Self

from oni.base import limits
from oni.base.address import base_name
from oni.base.caching import remembered
from oni.base.files import File
from oni.base.records import Array, Chars, FieldValue, Nested, R, Record, s16, u8, u16, u32
from oni.errors import DamagedError, ExcessError, OniError, UnsupportedError
from oni.fonts.model import CLEAR, INK, Font, FontKind, Glyph, code_label

VERSION = b"\0\1\1\0"
FONT_NAMES = ("hattfont12.gaf", "hattfont11.gaf")
FONT_FRAMES = 256
KEY = 9  # the index that stands for a transparent pixel, in all the game's files
SPACE, CAPITAL_I = 0x20, 0x49
LINE_GAP = 2  # a line is this much higher than the I
_LEAST_FRAME_WORK = 64
_NO_CAPITAL_I = "there is no frame for I, so the game shifts every glyph by a chance amount"


class GafSlot(Record):
    """One item of an entry's table of frames: the frame's offset, and how long it shows."""

    frame = u32(0)
    duration = u32(4)


class GafEntry(Record):
    """The header of a sequence of frames. A `GafSlot` for each frame follows it."""

    frame_count = u16(0)
    loops = u16(2)
    name = Chars(8, 32)


class Frame(Record):
    """The header of one picture. `pixels` is the offset of its pixels or table of subframes."""

    width = u16(0)
    height = u16(2)
    x = s16(4)
    y = s16(6)
    key = u8(8)
    compressed = u8(9)
    subframes = u8(10)
    blend = u8(11)
    pixels = u32(16)
    ignored = u32(20)


class _Picture(NamedTuple):
    bitmap: bytes
    colours: bytes
    stored_bytes: int


class Gaf(Record):
    """A GAF's header, up to the offset of its first entry, which the game takes as the font."""

    version = u32(0)
    entry_count = u32(4)
    first_entry = u32(12)

    @classmethod
    def open(cls, data: bytes, place: str) -> Self:
        """Return `data` as a font, or raise and say what else it is."""
        gaf, is_named = cls(data, place), has_font_name(place)
        if fault := gaf._structural_fault():
            raise DamagedError.at(place, f"not a GAF, or a damaged one: {fault}")
        count = gaf.entry.frame_count if gaf.entry_count else 0
        if count != FONT_FRAMES and not is_named:
            why = f"its first entry has {count} frames, and a font's has {FONT_FRAMES}"
            raise UnsupportedError.at(place, f"a GAF of pictures, not a font: {why}")
        if not count:
            raise DamagedError.at(place, "a GAF font with no frame")
        return gaf

    def _structural_fault(self) -> str | None:
        size = len(self.data)
        if size < Gaf.first_entry.offset + 4 * (size >= 8 and self.entry_count):
            return f"the table of entries is cut off at {size} bytes"
        if not self.entry_count:
            return None
        if not self.SIZE <= self.first_entry <= size - GafEntry.SIZE:
            return f"its first entry cannot be at {self.first_entry:#x}"
        if self.first_entry + GafEntry.SIZE + GafSlot.SIZE * self.entry.frame_count > size:
            return f"the table of frames is cut off at {size} bytes"
        return None

    @property
    def entry(self) -> GafEntry:
        return GafEntry(self.data, self.origin, self.first_entry)

    @property
    def slots(self) -> list[GafSlot]:
        """The first entry's slots, indexed by code. Any past 0xFF are left out."""
        count = min(self.entry.frame_count, FONT_FRAMES)
        return Array(0, Nested(0, GafSlot), count).read(self, self.first_entry + GafEntry.SIZE)

    @remembered
    def font(self) -> Font:
        decoder = _Decoder(self.data, str(self.origin))
        glyphs, bad_glyphs = {}, {}
        for code, slot in enumerate(self.slots):
            try:
                glyphs[code] = decoder.glyph(code, slot.frame)
            except ExcessError:
                raise
            except OniError as error:
                bad_glyphs[code] = error.problem
        if not glyphs:
            problem = f"none of its frames can be read; in the first, {bad_glyphs[0]}"
            raise DamagedError.at(str(self.origin), problem)
        for code, glyph in glyphs.items():
            if code > SPACE and 0 in glyphs and glyph.looks_like(glyphs[0]):
                glyphs[code] = glyph._replace(placeholder=True)
        if CAPITAL_I not in glyphs:
            bad_glyphs.setdefault(CAPITAL_I, _NO_CAPITAL_I)
        ascent = (glyphs.get(CAPITAL_I) or next(iter(glyphs.values()))).height
        return Font(
            base_name(str(self.origin)),
            glyphs,
            ascent,
            descent=LINE_GAP,
            size=ascent + LINE_GAP,
            bad_glyphs=bad_glyphs,
            kind=FontKind.GAF,
        )

    def spans(self, prefix: str = "") -> Iterator[FieldValue]:
        """Yield each field with its place in the file, including the entry and the frames."""
        yield from super().spans(prefix)
        yield from self.entry.spans("entry.")
        for code, slot in enumerate(self.slots):
            yield from slot.spans(f"slots[{code_label(code)}].")
        for code, glyph in self.font.glyphs.items():
            name, frame = f"glyphs[{code_label(code)}]", Frame(self.data, self.origin, glyph.offset)
            yield from frame.spans(f"{name}.")
            at = min(frame.pixels, len(self.data))  # an empty frame may point anywhere
            stored = memoryview(self.data)[at : at + glyph.stored_bytes]
            yield FieldValue(f"{name}.bits", at, len(stored), "bytes", stored)


class _Decoder:
    """Decodes frames. It limits its total work, since many frames can share the same pixels."""

    def __init__(self, data: bytes, place: str) -> None:
        self._data = data
        self._place = place
        self._tally = limits.Tally()

    def glyph(self, code: int, at: int) -> Glyph:
        frame = self._record(Frame, at)
        picture = self._flattened(frame) if frame.subframes else self._picture(frame)
        metrics = frame.width, frame.width, frame.height, frame.x, frame.y
        stored = at, picture.stored_bytes
        return Glyph(code, *metrics, picture.bitmap, *stored, colours=picture.colours)

    def _record(self, kind: type[R], at: int) -> R:
        self._bytes(at, kind.SIZE, f"its {kind.__name__.lower()}")
        return kind(self._data, self._place, at)

    def _bytes(self, at: int, size: int, what: str) -> bytes:
        if at < Gaf.SIZE and size:
            raise self._damage(f"{what} at {at:#06x} is inside the header")
        if at + size > len(self._data) and size:
            raise self._damage(f"{what} at {at:#06x} runs past the end of the file")
        self._tally.add(limits.GAF_WORK, size, self._place)
        return self._data[at : at + size]

    def _damage(self, problem: str) -> DamagedError:
        return DamagedError.at(self._place, problem)

    def _blank(self, frame: Frame) -> tuple[bytearray, bytearray]:
        limits.FRAME_SIDE.check(max(frame.width, frame.height), self._place)
        area = frame.width * frame.height
        self._tally.add(limits.GAF_WORK, max(area, _LEAST_FRAME_WORK), self._place)
        return bytearray([CLEAR]) * area, bytearray([KEY]) * area

    def _picture(self, frame: Frame) -> _Picture:
        (bitmap, colours), width, at = self._blank(frame), frame.width, frame.pixels
        if not frame.compressed:
            raw, key = self._bytes(at, len(bitmap), "its picture"), frame.key
            mask = bytes([INK] * key + [CLEAR] + [INK] * (255 - key))
            keyed = raw.replace(bytes([key]), bytes([KEY]))
            return _Picture(raw.translate(mask), keyed, len(raw))
        for row in range(frame.height if width else 0):
            length = int.from_bytes(self._bytes(at, 2, f"row {row}"), "little")
            for x, run in self._runs(self._bytes(at + 2, length, f"row {row}"), width, row):
                start = row * width + x
                bitmap[start : start + len(run)] = bytes([INK]) * len(run)
                colours[start : start + len(run)] = run
            at += 2 + length
        return _Picture(bytes(bitmap), bytes(colours), at - frame.pixels)

    def _runs(self, commands: bytes, width: int, row: int) -> Iterator[tuple[int, bytes]]:
        """Yield each run of opaque pixels in a compressed row, with the x at which it starts."""
        x = at = 0
        while x < width and at < len(commands):
            command, at = commands[at], at + 1
            if command & 1:
                x += command >> 1
                continue
            count = min((command >> 2) + 1, width - x)
            size = 1 if command & 2 else count
            run = commands[at : at + size] * (count // size)
            yield x, run
            x, at = x + len(run), at + size
        if commands and x < width:
            raise self._damage(f"row {row} ends after {x} of its {width} pixels")

    def _flattened(self, parent: Frame) -> _Picture:
        """Return the subframes drawn in order and clipped to their parent, as kbot does."""
        (bitmap, colours), width, height = self._blank(parent), parent.width, parent.height
        table = self._bytes(parent.pixels, 4 * parent.subframes, "its table of subframes")
        for at in range(0, len(table), 4):
            frame = self._record(Frame, int.from_bytes(table[at : at + 4], "little"))
            if frame.subframes:
                raise UnsupportedError.at(self._place, "its subframes have subframes")
            picture, left, top = self._picture(frame), parent.x - frame.x, parent.y - frame.y
            columns = frame.width
            for position, pixel in enumerate(picture.bitmap):
                x, y = left + position % columns, top + position // columns
                if pixel == INK and 0 <= x < width and 0 <= y < height:
                    bitmap[y * width + x], colours[y * width + x] = INK, picture.colours[position]
        return _Picture(bytes(bitmap), bytes(colours), len(table))


def has_font_name(path: str) -> bool:
    return base_name(path).lower() in FONT_NAMES


def has_font_frames(file: File) -> bool:
    """Return whether the first entry has a frame for each byte, reading only the headers."""
    header = Gaf(file.read(0, Gaf.SIZE, "the header"), "")
    entry = GafEntry(file.read(header.first_entry, GafEntry.SIZE, "the first entry"), "")
    return header.entry_count > 0 and entry.frame_count == FONT_FRAMES


def frame_sizes(file: File) -> dict[bytes, list[tuple[int, int]]]:
    """Return the width and height of each frame of a GAF, by its entry's name in lower case."""
    sizes: dict[bytes, list[tuple[int, int]]] = {}
    place, tally = str(file.path), limits.Tally()
    count = Gaf(file.read(0, Gaf.first_entry.offset, "the header"), place).entry_count
    for (at,) in iter_unpack("<I", file.read(Gaf.first_entry.offset, 4 * count, "the entries")):
        entry = GafEntry(file.read(at, GafEntry.SIZE, "an entry"), place)
        tally.add(limits.GAF_WORK, _LEAST_FRAME_WORK * (1 + entry.frame_count), place)
        table = file.read(at + GafEntry.SIZE, GafSlot.SIZE * entry.frame_count, "its frames")
        slots = (GafSlot(table, place, start) for start in range(0, len(table), GafSlot.SIZE))
        frames = [Frame(file.read(slot.frame, Frame.SIZE, "a frame"), place) for slot in slots]
        sizes.setdefault(entry.name.lower(), [(frame.width, frame.height) for frame in frames])
    return sizes
