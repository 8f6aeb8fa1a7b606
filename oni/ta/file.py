"""One file of Total Annihilation, loose or in an archive, and reading it as a font or a text."""

from __future__ import annotations

import os
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from oni.base import limits
from oni.base.address import path_segments, segment
from oni.base.caching import remembered
from oni.base.files import DiskFile, MemoryFile, read_whole
from oni.base.trees import Entry, Folder
from oni.errors import DamagedError, OniError, UnsupportedError
from oni.fonts.model import Font, FontKind
from oni.ta.formats import gaf
from oni.ta.formats.briefing import Briefing
from oni.ta.formats.fnt import Fnt
from oni.ta.formats.gaf import Gaf
from oni.ta.formats.hpi import Archive, Member
from oni.ta.formats.tdf import Tdf
from oni.ta.game import TEXT_SUFFIXES, GamePath, TextKind, home_of
from oni.ta.palettes import loose_palette

if TYPE_CHECKING:
    from oni.ta.install import TaSource
    from oni.ta.packs import LanguagePack


class TaFile:
    """A loose file under a source's root, or a member of one of its archives."""

    def __init__(self, path: str, source: TaSource, packed: tuple[Archive, Member] | None = None):
        self.path = path
        self.archive = packed[0] if packed else None
        self._source = source
        self._root = source.root
        self._packed = packed
        self.pack: LanguagePack | None = None

    @cached_property
    def address(self) -> str:
        """Its name in commands and findings, such as `rev31.gp3:fonts/console.fnt`."""
        archive = f"{segment(self.archive.path.name)}:" if self.archive else ""
        return archive + path_segments(self.path)

    @property
    def place(self) -> str:
        """Its path on disk, for error messages."""
        return f"{self.archive.path}:{self.path}" if self.archive else str(self._root / self.path)

    @property
    def on_disk(self) -> str:
        """The path of the file itself, or of the archive that holds it."""
        return str(self.archive.path) if self.archive else os.path.join(self._root, self.path)

    @property
    def is_packed(self) -> bool:
        return self.archive is not None

    @cached_property
    def game_path(self) -> GamePath:
        """The path that the game knows it by.

        A loose file outside a game's folder is treated as if it were where its name belongs.
        """
        if self._source.stands_for:
            return self._source.stands_for
        folder, _, name = self.path.rpartition("/")
        has_no_game_folder = not folder or (
            folder.lower().startswith("briefs") and "/" not in folder
        )
        if self.archive is None and has_no_game_folder and not self._source.is_install:
            return home_of(folder or self._root.resolve().name, name) or GamePath.of(self.path)
        return GamePath.of(self.path)

    @property
    def is_gaf(self) -> bool:
        return self.path.lower().endswith(".gaf")

    @cached_property
    def is_font(self) -> bool:
        """Whether it should be opened as a font.

        A large archive has too many GAFs to unpack, so there only the two known names count.
        """
        if self.path.lower().endswith(TEXT_SUFFIXES):
            return False
        if self.archive is None or self.path.lower().endswith(".fnt"):
            return True
        return self.is_gaf and (
            gaf.has_font_name(self.path)
            or (self.archive.gaf_bytes <= limits.GAF_SEARCH_BYTES and self.is_gaf_font)
        )

    @property
    def is_listed(self) -> bool:
        """Whether listings show it. Of an archive, they show only the fonts and the texts."""
        return self.game_path.is_text or self.archive is None or self.is_font

    @cached_property
    def is_gaf_font(self) -> bool:
        """Whether it is a GAF with a font's name or a font's number of frames."""
        if self.is_gaf and not gaf.has_font_name(self.path):
            path = self._root / self.path
            with suppress(OniError):
                packed = self.archive and MemoryFile(path, self.read(limits.FNT_BYTES))
                return gaf.has_font_frames(packed or DiskFile(path))
        return gaf.has_font_name(self.path)

    @property
    def size(self) -> int:
        return self._packed[1].size if self._packed else DiskFile(self._root / self.path).size

    def read(self, limit: int = limits.READ_BYTES) -> bytes:
        if self._packed:
            return self._packed[0].read(self._packed[1], limit)
        return read_whole(self._root / self.path, limit)

    @remembered
    def stored(self) -> Fnt | Gaf:
        """The file parsed as a font, in its stored form."""
        if self.archive and self.size <= limits.FNT_BYTES:  # `read` refuses a larger one
            self.archive.admit_font(self.size)
        may_be_pictures = self.is_gaf and not self.is_gaf_font
        data = self.read(limits.GAF_BYTES if may_be_pictures else limits.FNT_BYTES)
        return (Gaf if self.is_gaf or data.startswith(gaf.VERSION) else Fnt).open(data, self.place)

    @remembered
    def frame_sizes(self) -> dict[bytes, list[tuple[int, int]]]:
        return gaf.frame_sizes(MemoryFile(Path(self.place), self.read(limits.GAF_BYTES)))

    @remembered
    def tdf(self) -> Tdf:
        return Tdf.of(self._read_text(), self.place)

    @property
    def why_unreadable_screen(self) -> str | None:
        """Why it is a screen that cannot be read, which is no error: the game ships such files."""
        if self.game_path.text_kind is not TextKind.SCREEN:
            return None
        try:
            return None if self.tdf.sections else "it holds no gadget"
        except DamagedError as error:
            return f"it is cut off or damaged ({error.problem.partition(',')[0]})"
        except UnsupportedError as error:
            return f"it is not read as a screen ({error.problem})"

    @remembered
    def briefing(self) -> Briefing:
        return Briefing.of(self._read_text(), self.place)

    def _read_text(self) -> bytes:
        if self.archive and self.size <= limits.TA_TEXT_BYTES:
            self.archive.admit_text(self.size)
        return self.read(limits.TA_TEXT_BYTES)

    @property
    def opens(self) -> bool:
        """Whether it can be parsed as a font."""
        try:
            return self.stored is not None
        except OniError:
            return False

    @cached_property
    def font(self) -> Font:
        """The font that it holds. A GAF font comes with the game's palette, if that is found."""
        font = self.stored.font
        if font.kind is not FontKind.GAF:
            return font
        beside = None if self.archive else loose_palette((self._root / self.path).parent)
        return font._replace(palette=self._source.palette or beside)


class PackFile(TaFile):
    """A file of texts in a language pack, which may be a folder or a zip."""

    def __init__(self, entry: Entry, source: TaSource, pack: LanguagePack) -> None:
        super().__init__(entry.label, source)
        self._entry, self.pack = entry, pack
        name = entry.path.removeprefix(pack.folder).lower()
        self.game_path = GamePath("", name, pack.language, pack=pack.label)

    @property
    def place(self) -> str:
        return str(self._entry.location)

    @property
    def on_disk(self) -> str:
        return self._entry.on_disk

    @property
    def is_packed(self) -> bool:
        return not isinstance(self._entry.tree, Folder)

    @property
    def size(self) -> int:
        return self._entry.open().size

    def read(self, limit: int = limits.READ_BYTES) -> bytes:
        return self._entry.open().whole(limit)

    def _read_text(self) -> bytes:
        if (data := super()._read_text()).startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
            raise UnsupportedError.at(self.place, "UTF-16; a language pack must be saved as UTF-8")
        return data
