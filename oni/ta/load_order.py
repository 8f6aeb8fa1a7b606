"""Which copy of a file Total Annihilation uses, given its .gp3 and its language.

Loose files come first, then archives by suffix. The game loads only one .gp3, and a big mod's .gp3
can rename folders. A folder such as `fonts-german` comes before `fonts`.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from oni.errors import Remedy, collecting
from oni.ta import game
from oni.ta.formats.hpi import Archive
from oni.ta.game import MODS, OWN_GP3, GamePath, TaOptions

if TYPE_CHECKING:
    from oni.ta.file import TaFile
    from oni.ta.install import TaSource

_LOAD_ORDER = (".gp3", ".ccx", ".ufo", ".hpi")


def load_rank(name: str) -> tuple[int, str]:
    """Return a sort key that puts archives in load order.

    The game's order among archives with one suffix is unknown. This follows kbot's docs.
    """
    suffix = name[-4:].lower()
    return _LOAD_ORDER.index(suffix) if suffix in _LOAD_ORDER else len(_LOAD_ORDER), name.upper()


class TaLoadOrder:
    """The load order of some sources, as if all their files were in one game folder."""

    def __init__(self, sources: Sequence[TaSource], options: TaOptions) -> None:
        self._sources, self._options = sources, options
        archives = ((archive, source) for source in sources for archive in source.archives)
        self._archives = sorted(archives, key=lambda pair: load_rank(pair[0].path.name))
        names = (archive.path.name for archive, _ in self._archives)
        self._side_fonts: dict[str, dict[str, str]] = {}  # by language
        self._gp3s = {name.lower(): name for name in names if name.lower().endswith(".gp3")}

    @cached_property
    def gp3(self) -> str:
        """The .gp3 that is loaded: the user's choice, else the only big mod's, else the game's."""
        mods = [name for name in self._gp3s if name in MODS]
        name = self._options.gp3 or (mods[0] if len(mods) == 1 else OWN_GP3)
        return self._gp3s.get(name.lower(), name)

    @property
    def has_gp3(self) -> bool:
        """Whether the .gp3 that is loaded is among the archives."""
        return self.gp3.lower() in self._gp3s

    @property
    def gp3_guess(self) -> str | None:
        """A note on which .gp3 was assumed, if the user named none and there was a choice."""
        if self._options.gp3 or self._gp3s.keys() <= {OWN_GP3}:
            return None
        why = "the only big mod's here" if self.gp3.lower() in MODS else "the game's own"
        return f"took {self.gp3}, {why}, as the .gp3 that is loaded; or {Remedy.NAME_GP3}"

    def why_skipped(self, archive: Archive) -> str | None:
        """Return why the game would not load an archive, or None if it would."""
        name = archive.path.name.lower()
        if name in self._gp3s and name != self.gp3.lower():
            return f"the game loads no .gp3 but {self.gp3}"
        if not archive.has_trailer:
            return "the game skips this archive: it lacks Cavedog's copyright line at its end"
        return None

    @cached_property
    def loaded(self) -> dict[GamePath, TaFile]:
        """The file that wins for each path.

        Among loose files, one in the right folder beats one that is only assumed to belong there.
        """
        files: list[TaFile] = []
        for source in self._sources:
            files += sorted(source.loose, key=lambda file: file.path.count("/"))[::-1]
        for archive, source in self._archives:
            with collecting([]):
                files += () if self.why_skipped(archive) else source.packed(archive).values()
        return {file.game_path: file for file in reversed(files)}

    @cached_property
    def _folder_names(self) -> dict[str, list[str | None]]:
        """The names to try for each folder that a mod renames, with None for the usual name.

        If the loaded .gp3 is here, only that mod's names count, and only those that hold a file.
        Otherwise every known mod's name is tried after the usual one.
        """
        present = {path.renamed for path in self.loaded}
        if self.has_gp3:
            own = MODS.get(self.gp3.lower(), {}).items()
            names = {usual: name for usual, name in own if name in present}
            # A mod's versions differ in their names, so the usual folder is a fallback. It is not
            # for units, where a mod's replace all of the game's.
            return {usual: [name, *[None] * (usual != "units")] for usual, name in names.items()}
        folders: dict[str, list[str | None]] = {}
        for usual, name in (pair for mod in MODS.values() for pair in mod.items()):
            folders.setdefault(usual, [None]).append(name)
        return folders

    def _search_paths(self, path: GamePath, language: str) -> Iterator[GamePath]:
        """Yield the paths that the game tries for a file, in order."""
        for renamed in self._folder_names.get(path.folder, [None]):
            if path.plain not in game.MENU_FONTS:
                yield GamePath(path.folder, path.name, language, renamed)
            yield GamePath(path.folder, path.name, None, renamed)

    def used(self, path: GamePath, language: str) -> TaFile | None:
        """Return the file that the game gets for a path.

        A language's folder in any archive beats the plain folder in every archive.
        """
        tried = [path] if path.language or path.renamed else self._search_paths(path, language)
        return next(filter(None, map(self.loaded.get, tried)), None)

    def pictures(self, path: str) -> TaFile | None:
        """Return the GAF that the game gets for a path. Loose ones are no files of a source."""
        wanted = GamePath.of(path)
        loose = (source.loose_pictures.get(wanted) for source in self._sources)
        return next(filter(None, loose), None) or self.loaded.get(wanted)

    def in_place_of(self, file: TaFile, language: str) -> TaFile | None:
        """Return the copy that the game uses of this file's path, which may be the file itself."""
        if file.game_path.pack is not None:
            return file if file.game_path.language == language else None
        return self.used(file.game_path._replace(language=None, renamed=None), language)

    def is_used(self, file: TaFile, language: str) -> bool:
        return self.in_place_of(file, language) is file

    def is_read(self, file: TaFile, language: str) -> bool:
        """Return whether the game may read a file of texts in a language.

        It is unsettled whether a language's copy of a screen is used, so the plain one counts too.
        """
        is_screen = file.game_path.text_kind is game.TextKind.SCREEN
        return self.is_used(file, language) or (is_screen and self.is_used(file, game.ENGLISH))

    def is_misplaced(self, file: TaFile, language: str) -> bool:
        """Return whether a file is in a folder where the game does not look for it."""
        path = file.game_path
        if path.pack is not None:
            return False
        if not (file.archive or file.is_font or path.is_text):
            return True
        return path not in self._search_paths(path, path.language or language)

    def folder_for(self, file: TaFile) -> str:
        """Return the folder in which the game looks for a loose file of this name."""
        folder, _, name = file.path.rpartition("/")
        home = file.game_path if file.game_path.is_text else None
        home = home or game.home_of(folder, name) or file.game_path
        own = self._folder_names.get(home.folder, [None])[0] or home.folder
        is_tried = home.language and home.plain not in game.MENU_FONTS
        return f"{own}-{home.language}" if is_tried else own

    def status(self, file: TaFile, language: str) -> str:
        """Return a few words on whether the game uses a file, and if not, why."""
        if file.archive and self.why_skipped(file.archive):
            return "skipped by the game"
        if self.is_misplaced(file, language):
            return f"not read: the game looks in {self.folder_for(file)}/"
        path = file.game_path
        used = self.in_place_of(file, path.language or language) or file
        if used is not file:
            winner = used.archive.path.name if used.archive else "a loose file"
            return f"hidden by {winner if used.game_path == path else used.address}"
        if path.language not in (None, language):
            return f"only for {path.language}"
        if not file.is_font:
            return "in use"
        draws = self.draws(file)
        return f"in use: {draws}" if draws else "wins; no known use"

    def side_fonts(self, language: str) -> dict[str, str]:
        """Return the path of each side's font, by the side's name in lower case."""
        if language not in self._side_fonts:
            self._side_fonts[language] = fonts_of_sides(
                self.used(GamePath.of(game.SIDES), language)
            )
        return self._side_fonts[language]

    def draws(self, file: TaFile) -> str | None:
        """Return what the game is known to draw with a font."""
        path = file.game_path
        uses = [game.FONT_DRAWS.get(path.plain)]
        with collecting([]):
            language = path.language or self._options.language or game.ENGLISH
            if path.plain in self.side_fonts(language).values():
                uses.append(game.SIDE_FONT_DRAWS)
        return "; ".join(filter(None, uses)) or None


def fonts_of_sides(side_data: TaFile | None) -> dict[str, str]:
    """Return the font that a `sidedata.tdf` gives each side, or else the usual one."""
    fonts = {}
    for side in side_data.tdf.sections if side_data else ():
        if side.name.lower().startswith(b"side") and (font := side.value(b"font")):
            fonts[_lower_text(side.value(b"name") or side.name)] = f"fonts/{_lower_text(font)}.fnt"
    return fonts or dict.fromkeys(game.BRIEFING_FONTS, game.SIDE_FONT)


def _lower_text(data: bytes) -> str:
    return data.lower().decode("cp1252", "replace")
