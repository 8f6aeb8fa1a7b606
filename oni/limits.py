"""The most that a file can make the library do. Each is far above any known game data."""

from oni.errors import UnsupportedError

MIB = 1 << 20

READ_BYTES = 64 * MIB  # one table, instance, texture or archived file
SUBTITLE_BYTES = 4 * MIB
STRING_BYTES = 16_384  # one subtitle or key
NAME_BYTES = 1024  # of an instance, or of a path in an archive
DESCRIPTORS = 2_000_000
ARRAY_ITEMS = 65_536
OWNED_STRINGS = 16_384  # under one console or page
FILE_TEXTS = 100_000
FAMILY_FONTS = 256
GLYPH_SIDE = 1024
FONT_PIXELS = 64 * MIB
PICTURE_PIXELS = 20 * MIB
STREAM_FIELDS = 1_000_000
STREAM_BYTES = 64 * MIB
FNT_BYTES = 1 * MIB
ARCHIVE_ENTRIES = 200_000


def within(limit: int, amount: int, what: str, place: object) -> None:
    if amount > limit:
        raise UnsupportedError.at(str(place), f"{amount:,} {what} is past the limit of {limit:,}")
