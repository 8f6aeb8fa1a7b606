"""Limits on the work that a file can cause. Each is far above any known game data."""

from collections.abc import Hashable
from typing import NamedTuple

from oni.errors import ExcessError, UnsupportedError

KIB, MIB = 1 << 10, 1 << 20


class Limit(NamedTuple):
    """A limit on one part of a file. Only the part that exceeds it is refused."""

    most: int
    what: str  # the unit that the error names, with `{}` for a detail

    def check(self, amount: int, place: object, detail: object = "") -> None:
        """Raise if an amount is past the limit. The error names `place`."""
        if amount > self.most:
            problem = f"{amount:,} {self.what.format(detail)} is past the limit of {self.most:,}"
            raise UnsupportedError.at(str(place), problem)


class Total(Limit):
    """A limit on the sum of many parts. Once it is passed, the next part would fail as well."""

    def check(self, amount: int, place: object, detail: object = "") -> None:
        if amount > self.most:
            raise ExcessError.at(str(place), f"past the limit of {self.most:,} {self.what}")


# Sizes that several limits share, and those of files that are read whole.
READ_BYTES = 64 * MIB  # one table, instance, texture or archived file
STREAM_BYTES = 64 * MIB
DIRECTORY_BYTES = 16 * MIB  # of an archive or a zip
SUBTITLE_BYTES = 4 * MIB
TA_TEXT_BYTES = 4 * MIB  # a TDF file or a briefing
FNT_BYTES = 1 * MIB  # of either kind of Total Annihilation font
GAF_BYTES = 16 * MIB  # of a GAF that may turn out to be pictures
GAF_SEARCH_BYTES = 1 * MIB  # of an archive's GAFs, if they are all to be unpacked to find fonts
XML_BYTES = 32 * MIB
PO_BYTES = 16 * MIB
SCRIPT_BYTES = 1 * MIB
GLYPH_FILE_BYTES = 8 * MIB  # a PNG, with whatever its editor puts in
FACE_BYTES = 64 * MIB  # a TrueType or OpenType file
MOD_INFO_BYTES = 256 * KIB
SETTINGS_BYTES = 16 * KIB
STRING_BYTES = 16_384  # one subtitle or key
NAME_BYTES = 1024  # of an instance, or of a path in an archive or a folder
ARRAY_ITEMS = 65_536  # a record in an array counts once for each of its fields

# Past these, only a glyph, a translation or the rest of a report is lost.
GLYPH_SIDE = 1024
FINDINGS = 50_000
STRING_BREAKS = 256  # new strings and pages in one translation

# Files and instances.
ONE_READ = Limit(READ_BYTES, "bytes in {}")
FOLDER_PATH = Limit(NAME_BYTES, "characters in a path")
DESCRIPTORS = Limit(500_000, "descriptors")
BLANK_DESCRIPTORS = Limit(4096, "blank descriptors")  # a sparse file's hole reads as these
FILE_BYTES = Total(128 * MIB, "bytes of instances")  # parsed ones, which stay in memory
FILE_ITEMS = Total(131_072, "links and fields in arrays")

# Texts.
SUBTITLE_TEXT = Limit(SUBTITLE_BYTES, "bytes of text")
SOURCE_LINES = Limit(ARRAY_ITEMS, "lines")
SOURCE_LINE = Limit(STRING_BYTES, "bytes in line {}")
XML_ELEMENTS = Limit(1_000_000, "elements")
XML_DEPTH = Limit(16, "nested elements")
XML_ARRAYS = Limit(READ_BYTES, "bytes of arrays")
XML_LINK = Limit(NAME_BYTES, "characters of a link in line {}")
PO_LINES = Limit(500_000, "lines")
TYPED_TEXT = Limit(8 * STRING_BYTES, "characters in line {}")  # in PO or XML, with its escapes
MARKS = Limit(64, "marks on one letter")
PAGE_STRINGS = Limit(16_384, "strings")
LINKED_PARTS = Total(16_384, "linked parts")  # under one console or page
MENU_POPUPS = Limit(64, "popups that name it")
FILE_TEXTS = Total(100_000, "texts")
TDF_ITEMS = Limit(ARRAY_ITEMS, "sections and keys")
TDF_DEPTH = Limit(32, "sections in one another")
COLOUR_MARKS = Limit(ARRAY_ITEMS, "marks of colour")
LANGUAGES = Limit(32, "languages")

# Fonts and pictures.
FAMILY_FONTS = Limit(256, "fonts")
FONT_PIXELS = Limit(64 * MIB, "pixels of glyphs")
PICTURE_PIXELS = Limit(20 * MIB, "pixels")
BLENDED_PIXELS = Limit(32 * MIB, "pixels of glyphs to draw")
FRAME_SIDE = Limit(GLYPH_SIDE, "pixels on a side")
GAF_WORK = Total(2 * MIB, "pixels and bytes of frames")
DRAWN_PIXELS = Limit(4 * MIB, "pixels of glyphs")  # in a folder to build a font from
BDF_ROWS = Limit(1_000_000, "rows of pixels")

# Check lines and diffs.
HASHED_BYTES = Limit(STREAM_BYTES, "bytes of {} to hash")
HASHED_FIELDS = Limit(4_000_000, "fields of {} to hash")
COMPARED_TEXTURES = Total(512 * MIB, "bytes of textures to compare")

# Archives and zips.
MEMBER_PATH = Limit(NAME_BYTES, "bytes in a path")
ARCHIVE_DIRECTORY = Limit(DIRECTORY_BYTES, "bytes in the directory")
ARCHIVE_ENTRIES = Limit(200_000, "entries")
ARCHIVE_CHUNK = Limit(256 * KIB, "bytes in chunk {}")  # four times what it unpacks to
ARCHIVE_PATHS = Total(DIRECTORY_BYTES, "bytes of paths")
ARCHIVE_FONTS = Total(4 * MIB, "bytes of fonts")
ARCHIVE_TEXTS = Total(16 * MIB, "bytes of texts")
LEAST_TEXT_BYTES = 2 * KIB  # what a smaller file of texts counts as
LEAST_FONT_BYTES = 16 * KIB  # what a smaller font counts as
PACK_FILES = Limit(4096, "files in a language pack")
ZIP_DIRECTORY = Limit(DIRECTORY_BYTES, "bytes in one table or file")
ZIP_READ = Limit(READ_BYTES + MIB, "bytes in one table or file")
ZIP_ENTRIES = Limit(100_000, "entries")
ZIP_MEMBER = Limit(READ_BYTES, "bytes when unpacked")
ZIP_XML = Limit(XML_BYTES, "bytes of XML in all")
ZIP_XML_ELEMENTS = Limit(XML_ELEMENTS.most, "XML elements in all")
ZIP_TEXTS = Limit(PO_BYTES, "bytes of PO files, scripts and subtitle sources in all")
ZIP_INSTANCES = Limit(4 * MIB, "bytes of .oni files with text or fonts, for a zip this small,")
ZIP_RATIO = 100  # unpacked bytes allowed for each byte of a zip; real files reach about 10
ZIP_BYTES = Limit(1024 * MIB, "bytes when unpacked")

# Data that one file uses more than once, which is how a small file can cause much work.
REPEATED_BYTES = Total(256 * KIB, "bytes that instances share")
REPEATED_TEXT = Total(128 * KIB, "bytes of text that is used more than once")
REPEATED_GLYPHS = Total(32_768, "glyphs that are used more than once")
REPEATED_PIXELS = Total(16 * MIB, "pixels that glyphs share")


def check_size(size: int, most: int, place: object) -> None:
    """Raise if a file that is to be read whole has more than `most` bytes."""
    Limit(most, "bytes").check(size, place)


class Tally:
    """Counts how much of each `Total` each file has used.

    A tally lasts as long as an open file, or for one walk, diff or check line.
    """

    def __init__(self) -> None:
        self._used: dict[tuple[Total, Hashable], int] = {}
        self._seen: set[Hashable] = set()

    def add(self, total: Total, amount: int, place: Hashable) -> None:
        """Count an amount against a total, or raise if that would pass it.

        A refused amount is not counted, so that smaller parts still open.
        """
        used = self._used.get((total, place), 0) + amount
        total.check(used, place)
        self._used[total, place] = used

    def use(self, part: Hashable, total: Total, amount: int, place: Hashable) -> bool:
        """Note a use of a part, and return whether it is a repeat. Only repeats count."""
        if part in self._seen:
            self.add(total, amount, place)
            return True
        self._seen.add(part)
        return False

    def use_text(
        self, part: Hashable, size: int, place: Hashable, *, is_repeat: bool = False
    ) -> None:
        """Note a use of a text. A repeat counts even if it is empty, since it takes work."""
        if is_repeat:
            self._seen.add(part)
        self.use(part, REPEATED_TEXT, 16 + size, place)
