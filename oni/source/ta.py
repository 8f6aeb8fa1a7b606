"""What the user opened of Total Annihilation: loose fonts and archives, in the game's order."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from oni.base import limits
from oni.base.address import code_in, name_in, path_segments, segment
from oni.base.caching import remembered
from oni.base.files import DiskFile, MemoryFile, read_whole
from oni.errors import NotFoundError, OniError, collecting
from oni.font import Font, FontKind
from oni.source.palettes import children, loose_palette
from oni.ta import gaf, palette
from oni.ta.fnt import Fnt
from oni.ta.gaf import Gaf
from oni.ta.hpi import Archive, Member, fold
from oni.ta.palette import Palette

FONT_SUFFIXES = (".fnt", ".gaf")
_LOAD_ORDER = (".gp3", ".ccx", ".ufo", ".hpi")


class Copy:
    """One copy of a path: a loose file under the source's root, or a member of an archive."""

    def __init__(self, path: str, source: "TaSource", packed: tuple[Archive, Member] | None = None):
        self.path = path
        self.archive = packed[0] if packed else None
        self._source = source
        self._root = source.root
        self._packed = packed

    @property
    def address(self) -> str:
        holder = f"{segment(self.archive.path.name)}:" if self.archive else ""
        return holder + path_segments(self.path)

    @property
    def place(self) -> str:
        return f"{self.archive.path}:{self.path}" if self.archive else str(self._root / self.path)

    @property
    def is_gaf(self) -> bool:
        return self.path.lower().endswith(".gaf")

    @cached_property
    def is_font(self) -> bool:
        """A game's archive has too many GAFs to unpack, so there the two names decide."""
        if self.archive is None or self.path.lower().endswith(".fnt"):
            return True
        return self.is_gaf and (
            gaf.has_font_name(self.path)
            or (self.archive.gaf_bytes <= limits.GAF_SEARCH_BYTES and self.is_gaf_font)
        )

    @cached_property
    def is_gaf_font(self) -> bool:
        """By its name or its count of frames."""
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
        if self.archive and self.size <= limits.FNT_BYTES:  # a larger one is refused by name
            self.archive.admit_font(self.size)
        may_be_pictures = self.is_gaf and not self.is_gaf_font
        data = self.read(limits.GAF_BYTES if may_be_pictures else limits.FNT_BYTES)
        return (Gaf if self.is_gaf or data.startswith(gaf.VERSION) else Fnt).open(data, self.place)

    @property
    def opens(self) -> bool:
        try:
            return self.stored is not None
        except OniError:
            return False

    @cached_property
    def font(self) -> Font:
        font = self.stored.font
        if font.kind is not FontKind.GAF:
            return font
        beside = None if self.archive else loose_palette((self._root / self.path).parent)
        return font._replace(palette=self._source.palette or beside)


class TaSource:
    def __init__(self, path: Path, root: Path, fonts: list[str], archives: list[str]) -> None:
        self.path = path
        self.root = root
        self.loose = [Copy(font, self) for font in fonts]
        self.archives = [Archive(root / name) for name in sorted(archives, key=_load_rank)]
        self.only: str | None = None  # the address in SOURCE:address
        self._packed: dict[Archive, dict[bytes, Copy]] = {}

    @property
    def oni(self) -> None:
        return None

    @property
    def ta(self) -> "TaSource":
        return self

    def input_files(self) -> list[str]:
        loose = [os.path.join(self.root, copy.path) for copy in self.loose]
        return loose + [str(archive.path) for archive in self.archives]

    def packed(self, archive: Archive) -> dict[bytes, Copy]:
        """An archive's files, by folded path."""
        if archive not in self._packed:
            members = archive.members.items()
            self._packed[archive] = {
                key: Copy(member.path, self, (archive, member)) for key, member in members
            }
        return self._packed[archive]

    def copies(self, errors: list[OniError] | None = None) -> Iterator[Copy]:
        if self.only:
            yield self._copy_at(self.only, errors)
            return
        yield from self.loose
        for archive in self.archives:
            with collecting(errors):
                yield from self.packed(archive).values()

    def why_skipped(self, archive: Archive) -> str | None:
        """Why the game would not load an archive."""
        if archive.path.suffix.lower() == ".gp3" and archive.path.name.lower() != "rev31.gp3":
            return "the game loads no .gp3 but rev31.gp3"
        if not archive.has_trailer:
            return "the game skips this archive: it lacks Cavedog's copyright line at its end"
        return None

    @cached_property
    def _loaded(self) -> list[dict[bytes, Copy]]:
        loaded = [{fold(copy.path): copy for copy in self.loose}]
        for archive in self.archives:
            with collecting([]):
                if not self.why_skipped(archive):
                    loaded.append(self.packed(archive))
        return loaded

    def used(self, path: str) -> Copy | None:
        """The copy that the game uses."""
        key = fold(path)
        return next((holder[key] for holder in self._loaded if key in holder), None)

    @cached_property
    def palette(self) -> Palette | None:
        """The game's. For one file, that of the game folder that it lies in."""
        own = self._palette_in_use()
        if own or self.path == self.root:
            return own
        folder = self.root.absolute()
        game = folder.parent if folder.name.lower() == "anims" else folder
        archives = [path.name for path in children(game, *_LOAD_ORDER)]
        return TaSource(game, game, [], archives).palette

    def _palette_in_use(self) -> Palette | None:
        loose = loose_palette(self.root) if self.path == self.root else None
        with suppress(OniError):
            if not loose and (copy := self.used(palette.PATH)):
                return Palette.parse(copy.read(limits.FNT_BYTES), copy.place)
        return loose

    def copies_of(self, path: str) -> list[Copy]:
        """In the game's order, whether it loads them or not."""
        found = [copy for copy in self.loose if fold(copy.path) == fold(path)]
        for archive in self.archives:
            with collecting([]):
                found += filter(None, [self.packed(archive).get(fold(path))])
        return found

    def status(self, copy: Copy) -> str:
        if copy.archive and self.why_skipped(copy.archive):
            return "skipped by the game"
        used = self.used(copy.path) or copy
        if used is copy:
            return "in use"
        return f"hidden by {used.archive.path.name if used.archive else 'a loose file'}"

    def lookup(self, path: str, errors: list[OniError] | None = None) -> Copy:
        """The copy in use, else one that the game skips. `errors` gets the unreadable archives."""
        damaged: list[OniError] = []
        found = self.used(path)
        for archive in self.archives:
            with collecting(damaged):
                held = self.packed(archive).get(fold(path))
                found = found or held
        if found is None:
            raise damaged[0] if damaged else NotFoundError.at(self.path, f"holds no {path}")
        if errors is not None:
            errors += damaged
        return found

    @property
    def is_one_font(self) -> bool:
        return bool(self.only or (self.path != self.root and self.loose))

    @property
    def sole_address(self) -> str | None:
        return self.the_font().address if self.is_one_font else None

    def the_font(self, errors: list[OniError] | None = None) -> Copy:
        """The font that the source stands for, if it is one font."""
        if self.only:
            return self._copy_at(self.only, errors)
        if self.is_one_font:
            return self.loose[0]
        example = next((copy.path for copy in self.copies(errors) if copy.is_font), None)
        mend = f"name a font in it, such as {self.path}:{example}" if example else "it holds none"
        raise NotFoundError.at(self.path, f"not one font; {mend}")

    def may_hold(self, address: str) -> bool:
        """Whether an address is for it, in a folder that holds Oni's files too."""
        return ":" in address or any(suffix in address.lower() for suffix in FONT_SUFFIXES)

    def locate(self, address: str) -> tuple[Copy, int | None]:
        """The file that an address names, and the character code after it."""
        path, _, last = address.rpartition("/")
        code = None
        if last.lower().startswith("0x") and "." not in last:
            address, code = path, code_in(last)
        return self._copy_at(address) if address else self.the_font(), code

    def _copy_at(self, address: str, errors: list[OniError] | None = None) -> Copy:
        holder, colon, path = (name_in(part) for part in address.rpartition(":"))
        if not colon:
            exact = (copy for copy in self.loose if copy.path == path)
            return next(exact, None) or self.lookup(path, errors)
        for archive in self.archives:
            if archive.path.name.lower() == holder.lower():
                if copy := self.packed(archive).get(fold(path)):
                    return copy
                raise NotFoundError.at(archive.path, f"holds no {path}")
        raise NotFoundError.at(self.path, f"holds no archive {holder}")


def _load_rank(name: str) -> tuple[int, str]:
    """The order within a group is unsettled; this is the one in kbot's docs."""
    suffix = name[-4:].lower()
    return _LOAD_ORDER.index(suffix) if suffix in _LOAD_ORDER else len(_LOAD_ORDER), name.upper()
