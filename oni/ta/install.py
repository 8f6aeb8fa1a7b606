"""The loose files and archives of Total Annihilation that the user opened, and lookups in them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from oni.base import limits
from oni.base.address import is_under, name_in
from oni.errors import NotFoundError, OniError, collecting
from oni.fonts import palette
from oni.fonts.palette import Palette
from oni.ta.file import PackFile, TaFile
from oni.ta.formats.hpi import SUFFIXES, Archive, fold
from oni.ta.game import DEFAULT_OPTIONS, ENGLISH, TEXT_SUFFIXES, GamePath, TaOptions
from oni.ta.load_order import TaLoadOrder, load_rank
from oni.ta.packs import LanguagePack
from oni.ta.palettes import children, loose_palette

if TYPE_CHECKING:
    from oni.ta.phrasebook import Phrasebook

FONT_SUFFIXES = (".fnt", ".gaf")


class TaSource:
    """A game folder, a mod, an archive or a single file. It is not changed once it is made.

    `path` is what the user named. `files` and `archives` are relative to the folder `root`.
    """

    def __init__(
        self,
        path: Path,
        root: Path,
        files: Sequence[str],
        archives: Sequence[str],
        *,
        options: TaOptions = DEFAULT_OPTIONS,
        game: "TaSource | None" = None,
        only: str | None = None,
        stands_for: GamePath | None = None,
        pictures: Sequence[str] = (),
        packs: Sequence[LanguagePack] = (),
    ) -> None:
        self.path = path
        self.root = root
        self._files = files
        self.packs = packs
        self.loose = [TaFile(file, self) for file in files]
        self.loose += (PackFile(entry, self, pack) for pack in packs for entry in pack.entries)
        # These GAFs hold no font or text, but give a screen's buttons their sizes.
        self.loose_pictures = {GamePath.of(path): TaFile(path, self) for path in pictures}
        self.archives = [Archive(root / name) for name in sorted(archives, key=load_rank)]
        self.options = options
        self.game = game  # the install under a mod, which supplies fonts for its texts
        self.only = only  # the address, if the user wrote SOURCE:address
        self.stands_for = stands_for  # the game's path for a single file with an unusual name
        self._packed: dict[Archive, dict[bytes, TaFile]] = {}

    def derive(
        self, options: TaOptions, game: "TaSource | None" = None, only: str | None = None
    ) -> "TaSource":
        """Return the same files under other options, over a game, or narrowed to one address."""
        variant = TaSource(
            self.path,
            self.root,
            self._files,
            [archive.path.name for archive in self.archives],
            options=options,
            game=game or self.game,
            only=only or self.only,
            stands_for=self.stands_for,
            pictures=[file.path for file in self.loose_pictures.values()],
            packs=self.packs,
        )
        if options.gp3 and not variant.over_game.has_gp3:
            raise NotFoundError.at(self.path, f"holds no {options.gp3}")
        return variant

    @property
    def language(self) -> str:
        """The language that the game is assumed to run in."""
        return self.options.language or ENGLISH

    @cached_property
    def is_install(self) -> bool:
        """Whether it has the game's own kinds of archive, and not only a mod's .ufo."""
        return any(archive.path.suffix.lower() != ".ufo" for archive in self.archives)

    @property
    def has_texts(self) -> bool:
        return any(file.game_path.text_kind for file in self.copies([]))

    @cached_property
    def order(self) -> TaLoadOrder:
        """The load order of this source's own files."""
        return TaLoadOrder([self], self.options)

    @cached_property
    def over_game(self) -> TaLoadOrder:
        """The load order of this source's files together with those of `game`."""
        return TaLoadOrder([self, self.game], self.options) if self.game else self.order

    @cached_property
    def phrasebook(self) -> "Phrasebook":
        """The texts of screens, maps and features, here and in the game, and their translations."""
        from oni.ta.phrasebook import Phrasebook  # only a source with texts waits for it

        return Phrasebook(self.over_game, self.options)

    def input_files(self) -> list[str]:
        """Return the path on disk of every file that it or its game may read."""
        loose = [file.on_disk for file in (*self.loose, *self.loose_pictures.values())]
        loose += (pack.manifest_file.on_disk for pack in self.packs)
        from_game = self.game.input_files() if self.game else []
        return loose + [str(archive.path) for archive in self.archives] + from_game

    def packed(self, archive: Archive) -> dict[bytes, TaFile]:
        """Return an archive's files, keyed by `fold(path)`."""
        if archive not in self._packed:
            members = archive.members.items()
            self._packed[archive] = {
                key: TaFile(member.path, self, (archive, member)) for key, member in members
            }
        return self._packed[archive]

    def copies(self, errors: list[OniError] | None = None) -> Iterator[TaFile]:
        """Yield every file, whether the game uses it or not, or just the one that `only` names."""
        if self.only:
            yield self._only_file(errors)
            return
        yield from self.loose
        for archive in self.archives:
            with collecting(errors):
                yield from self.packed(archive).values()

    def why_skipped(self, archive: Archive) -> str | None:
        return self.order.why_skipped(archive)

    def used(self, path: str) -> TaFile | None:
        """Return the file that the game gets when it asks for a path."""
        return self.order.used(GamePath.of(path), self.language)

    def is_used(self, file: TaFile) -> bool:
        return self.order.is_used(file, self.language)

    @cached_property
    def palette(self) -> Palette | None:
        """The game's palette. For a single file, it comes from the game folder around it."""
        own = self._palette_in_use()
        if own or self.path == self.root:
            return own
        folder = self.root.absolute()
        game = folder.parent if folder.name.lower() == "anims" else folder
        archives = [path.name for path in children(game, *SUFFIXES)]
        return TaSource(game, game, [], archives).palette

    def _palette_in_use(self) -> Palette | None:
        loose = loose_palette(self.root) if self.path == self.root else None
        with suppress(OniError):
            if not loose and (file := self.used(palette.PATH)):
                return Palette.parse(file.read(limits.FNT_BYTES), file.place)
        return loose

    def copies_of(self, path: str) -> list[TaFile]:
        """Return every copy of a path, in any language, with the one that the game uses first."""
        plain = GamePath.of(path).plain
        every = list(self.loose)
        for archive in self.archives:
            with collecting([]):
                every += self.packed(archive).values()
        found = (file for file in every if file.path == path or file.game_path.plain == plain)
        return sorted(found, key=lambda file: not self.is_used(file))

    def status(self, file: TaFile) -> str:
        """Return a few words on whether the game uses a file, and if not, why."""
        return self.order.status(file, self.language)

    def draws(self, file: TaFile) -> str | None:
        """Return what the game is known to draw with a font."""
        return self.order.draws(file)

    def lookup(self, path: str, errors: list[OniError] | None = None) -> TaFile:
        """Return the copy of a path that the game uses, or failing that one that it skips.

        Unreadable archives are added to `errors`. If there is no copy, the first of them is raised.
        """
        damaged: list[OniError] = []
        same_path = (file for file in self.loose if fold(file.path) == fold(path))
        found = self.used(path) or next(same_path, None)
        for archive in self.archives:
            with collecting(damaged):
                member = self.packed(archive).get(fold(path))
                found = found or member
        if found is None:
            raise damaged[0] if damaged else NotFoundError.at(self.path, f"holds no {path}")
        if errors is not None:
            errors += damaged
        return found

    @property
    def is_one_file(self) -> bool:
        return bool(self.only or (self.path != self.root and self._files))

    @property
    def is_one_font(self) -> bool:
        return self.is_one_file and not (self.only or self.path.name).lower().endswith(
            TEXT_SUFFIXES
        )

    @property
    def sole_address(self) -> str | None:
        """The address of its file, if it is a single file."""
        return next(self.copies()).address if self.is_one_file else None

    def the_font(self, errors: list[OniError] | None = None) -> TaFile:
        """Return the source's font if it is a single font. Otherwise raise, and suggest one."""
        if self.only:
            return self._only_file(errors)
        if self.is_one_font:
            return self.loose[0]
        example = next((file.path for file in self.copies(errors) if file.is_font), None)
        advice = f"name a font in it, such as {self.path}:{example}" if example else "it holds none"
        raise NotFoundError.at(self.path, f"not one font; {advice}")

    def may_hold(self, address: str) -> bool:
        """Return whether an address could be this source's, in a folder with Oni's files too."""
        if ":" in address or any(suffix in address.lower() for suffix in FONT_SUFFIXES):
            return True
        return any(is_under(address.lower(), file.address.lower()) for file in self.loose)

    def locate(self, address: str) -> tuple[TaFile, list[str]]:
        """Return the file that an address names, and the parts after it, for a glyph or a text."""
        parts = address.split("/")
        texts = (at for at, part in enumerate(parts, 1) if part.lower().endswith(TEXT_SUFFIXES))
        is_glyph = parts[-1].lower().startswith("0x") and "." not in parts[-1]
        end = next(texts, len(parts) - is_glyph)
        path = "/".join(parts[:end])
        return self._file_at(path) if path else self.the_font(), parts[end:]

    def _only_file(self, errors: list[OniError] | None) -> TaFile:
        """Return the file that `only` names.

        A path without an archive is looked up as the game would, so it may give a language's copy.
        """
        assert self.only is not None
        file = self._file_at(self.only, errors)
        used = None if ":" in self.only else self.used(name_in(self.only))
        return used if used and used.game_path != file.game_path else file

    def _file_at(self, address: str, errors: list[OniError] | None = None) -> TaFile:
        archive_name, colon, path = (name_in(part) for part in address.rpartition(":"))
        if not colon:
            exact = (file for file in self.loose if file.path == path)
            return next(exact, None) or self.lookup(path, errors)
        for archive in self.archives:
            if archive.path.name.lower() == archive_name.lower():
                if file := self.packed(archive).get(fold(path)):
                    return file
                raise NotFoundError.at(archive.path, f"holds no {path}")
        raise NotFoundError.at(self.path, f"holds no archive {archive_name}")
