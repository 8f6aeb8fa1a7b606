"""Textures, and the nine-part pictures that are cut from them."""

from collections.abc import Iterator
from zlib import crc32

from oni.base import limits
from oni.base.records import Array, Nested, Record, s16, u16, u32
from oni.container.links import LinkTo
from oni.container.template import Fact, Template, Trait
from oni.errors import UnsupportedError

# Name and bits a pixel, by type.
TEXTURE_TYPES = {
    0: ("ARGB4444", 16),
    1: ("RGB555", 16),
    2: ("ARGB1555", 16),
    7: ("RGBA8888", 32),
    8: ("BGRX8888", 32),
    9: ("DXT1", 4),
}


class Texture(Template):
    """A texture's size and type. Its pixels are in the raw or the separate data."""

    TAG, TITLE = "TXMP", "Textures"
    TRAITS = Trait.PICTURE | Trait.SHARED
    flags = u32(0x80, is_compared=False)
    width = u16(0x84)
    height = u16(0x86)
    type = u32(0x88)
    raw_offset = u32(0x94, is_compared=False)
    sep_offset = u32(0x98, is_compared=False)

    @property
    def has_mip_levels(self) -> bool:
        return bool(self.flags & 1)

    @property
    def type_name(self) -> str:
        if self.type not in TEXTURE_TYPES:
            problem = f"texture type {self.type} is not supported"
            raise UnsupportedError.at(str(self.origin), problem, Texture.type.offset)
        return TEXTURE_TYPES[self.type][0]

    @property
    def stored_size(self) -> int:
        """The number of bytes in the largest image."""
        width, height = self.width, self.height
        if self.type_name == "DXT1":
            width, height = width + -width % 4, height + -height % 4
        limits.PICTURE_PIXELS.check(width * height, self.origin)
        return width * height * TEXTURE_TYPES[self.type][1] // 8

    def require_readable(self) -> None:
        self.stored_pixels()

    def weigh(self, tally: limits.Tally) -> None:
        tally.add(limits.COMPARED_TEXTURES, self.stored_size, self.origin.file.path)

    def facts(self) -> Iterator[Fact]:
        yield Fact("", "mip levels", "yes" if self.has_mip_levels else "no")
        yield Fact("", "pixels", f"crc32 {crc32(self.stored_pixels()):08x}")

    def stored_pixels(self) -> bytes:
        """Return the bytes of the largest image, without the mip levels."""
        size, what = self.stored_size, f"the image of {self.origin.address}"
        return self.origin.file.pixels(self.raw_offset, self.sep_offset, size, what)


class BigPicture(Template):
    """A large picture made of textures, which tile it row by row.

    OniSplit stores 0 for the numbers of tiles across and down, so they are not relied on.
    """

    TAG, TITLE = "TXMB", "Large pictures"
    TILE_SIDE = 256
    TRAITS = Trait.PICTURE
    width = u16(0x08)
    height = u16(0x0A)
    tiles_across = u16(0x10, is_compared=False)
    tiles_down = u16(0x12, is_compared=False)
    count = u32(0x14)
    tiles = Array(0x18, LinkTo(0, Texture), count)

    @property
    def corners(self) -> list[tuple[int, int]]:
        """The top left corner of each tile, in the tiles' order."""
        across, down = (range(0, side, self.TILE_SIDE) for side in (self.width, self.height))
        return [(x, y) for y in down for x in across]

    def _own_tiles(self) -> dict[int, Texture]:
        """Return the unnamed tiles by index. Diff compares a named tile as its own instance."""
        unnamed = ((at, link) for at, link in enumerate(self.tiles) if not link.name)
        return {at: tile for at, link in unnamed if (tile := link.follow())}

    def weigh(self, tally: limits.Tally) -> None:
        for tile in self._own_tiles().values():
            tile.weigh(tally)

    def facts(self) -> Iterator[Fact]:
        for at, tile in self._own_tiles().items():
            yield Fact("", f"tiles[{at}]", f"crc32 {crc32(tile.stored_pixels()):08x}")


class Point(Record):
    """A position or an offset in pixels."""

    x = s16(0, xml="X")
    y = s16(2, xml="Y")


class NinePart(Template):
    """Art cut from a texture in three columns and three rows, numbered 3 x column + row."""

    TAG, TITLE = "PSpc", "Nine-part art"
    TRAITS = Trait.PICTURE | Trait.SHARED
    top_left = Array(0x00, Nested(0, Point), 9)
    bottom_right = Array(0x24, Nested(0, Point), 9)
    texture = LinkTo(0x48, Texture)

    def parts(self) -> dict[int, tuple[int, int, int, int]]:
        """Return the left, top, right and bottom of each part that is used, by its number."""
        corners = zip(self.top_left, self.bottom_right, strict=True)
        boxes = [(first.x, first.y, second.x, second.y) for first, second in corners]
        return {number: box for number, box in enumerate(boxes) if any(box)}
