"""The most that a file can make the library do. Each is far above any known game data."""

from collections.abc import Hashable

from oni.errors import ExcessError, UnsupportedError

KIB, MIB = 1 << 10, 1 << 20

READ_BYTES = 64 * MIB  # one table, instance, texture or archived file
SUBTITLE_BYTES = 4 * MIB
STRING_BYTES = 16_384  # one subtitle or key
NAME_BYTES = 1024  # of an instance, or of a path in an archive or a folder
DESCRIPTORS = 500_000
BLANK_DESCRIPTORS = 4096  # all zeros, which is how a hole in a sparse file reads
ARRAY_ITEMS = 65_536  # a record in an array counts once for each of its fields
OWNED_STRINGS = 16_384  # under one console or page
FAMILY_FONTS = 256
GLYPH_SIDE = 1024
FONT_PIXELS = 64 * MIB
PICTURE_PIXELS = 20 * MIB
BLENDED_PIXELS = 32 * MIB  # of the glyphs in one picture
BDF_ROWS = 1_000_000
STREAM_FIELDS = 4_000_000
STREAM_BYTES = 64 * MIB
FINDINGS = 50_000
MOD_INFO_BYTES = 256 * KIB
FNT_BYTES = 1 * MIB

# Totals for one file.
FILE_BYTES = 128 * MIB  # of the instances that are parsed, and so kept
FILE_ITEMS = 131_072  # in their arrays
FILE_TEXTS = 100_000
FILE_TEXTURE_BYTES = 512 * MIB  # that one diff compares
ARCHIVE_ENTRIES = 200_000
ARCHIVE_DIRECTORY_BYTES = 16 * MIB  # as stored, and again as whole paths
ZIP_ENTRIES = 100_000
ZIP_BYTES = 1024 * MIB  # when unpacked
ARCHIVE_FONT_BYTES = 4 * MIB
LEAST_FONT_BYTES = 16 * KIB  # what a smaller font counts as

# Totals of what one file uses more than once, which is how a small file asks for much.
REPEATED_BYTES = 256 * KIB  # of instances that overlap
REPEATED_TEXT = 128 * KIB
REPEATED_GLYPHS = 32_768
REPEATED_PIXELS = 16 * MIB


def within(limit: int, amount: int, what: str, place: object) -> None:
    if amount > limit:
        raise UnsupportedError.at(str(place), f"{amount:,} {what} is past the limit of {limit:,}")


class Tally:
    """Running totals, for limits that no single part of a file passes."""

    def __init__(self) -> None:
        self._totals: dict[tuple[str, Hashable], int] = {}
        self._seen: set[Hashable] = set()

    def add(self, limit: int, amount: int, what: str, place: Hashable) -> None:
        """What is refused is not counted, so that smaller parts still open."""
        total = self._totals.get((what, place), 0) + amount
        if total > limit:
            raise ExcessError.at(str(place), f"past the limit of {limit:,} {what}")
        self._totals[what, place] = total

    def is_repeat(self, part: Hashable) -> bool:
        if part in self._seen:
            return True
        self._seen.add(part)
        return False

    def repeat_text(self, size: int, place: Hashable) -> None:
        """Even an empty text takes some work."""
        self.add(REPEATED_TEXT, 16 + size, "bytes of text that is used more than once", place)
