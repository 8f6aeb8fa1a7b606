"""The seven pixel types that the game can draw text into."""

from enum import Enum
from functools import cached_property


class PixelType(Enum):
    """A pixel format, whose value lists each channel's letter and bits.

    A channel in capitals is blended, and one in lower case is left as it is.
    """

    ARGB8888 = "R8 G8 B8 A8"
    ARGB4444 = "R4 G4 B4 A4"
    RGB555 = "R5 G5 B5"
    ARGB1555 = "R5 G5 B5 a1"
    I8 = "I8"
    A8 = "A8"
    A4I4 = "I4 A4"

    @cached_property
    def letters(self) -> str:
        return self.value[::3].upper()

    @cached_property
    def bits(self) -> list[int]:
        return [int(digit) for digit in self.value[1::3]]

    @cached_property
    def blended(self) -> int:
        """How many of the channels, from the first, a glyph changes."""
        return sum(letter.isupper() for letter in self.value[::3])

    def narrow(self, argb: int) -> list[int]:
        """Return a 32-bit colour as this type's channels.

        Each channel keeps its top bits, and intensity is the mean of red, green and blue. Whether
        the game does the same is unconfirmed.
        """
        alpha, red, green, blue = argb.to_bytes(4, "big")
        full = {"A": alpha, "R": red, "G": green, "B": blue, "I": (red + green + blue) // 3}
        channels = zip(self.letters, self.bits, strict=True)
        return [full[letter] >> (8 - bits) for letter, bits in channels]
