"""The colours that a GAF's indices stand for."""

from operator import mul
from typing import NamedTuple, Self

from oni.errors import DamagedError

PATH = "palettes/PALETTE.PAL"
FILE_BYTES = 1024
LUMA = 0.299, 0.587, 0.114  # what red, green and blue add to brightness


class Palette(NamedTuple):
    """Total Annihilation's table of 256 colours."""

    rgb: bytes  # three bytes for each index

    @classmethod
    def parse(cls, data: bytes, place: str) -> Self:
        if len(data) != FILE_BYTES:
            problem = f"not a Total Annihilation palette: {len(data):,} bytes, not {FILE_BYTES:,}"
            raise DamagedError.at(place, problem)
        return cls(b"".join(data[at : at + 3] for at in range(0, FILE_BYTES, 4)))

    def colour(self, index: int) -> bytes:
        return self.rgb[3 * index : 3 * index + 3]

    @property
    def brightness(self) -> bytes:
        """The brightness of each index, from 0 to 255."""
        return bytes(round(sum(map(mul, LUMA, self.colour(index)))) for index in range(256))


# A substitute for the game's palette, in which the fonts' colours lie in runs of 16 indices,
# each from light to dark.
GREYS = Palette(bytes(255 - 16 * (index & 15) for index in range(256) for _ in "rgb"))
GREYS_NOTE = f"no {PATH} is at hand, so these greys are not the game's colours"
