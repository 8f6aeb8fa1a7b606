"""Two sources of Total Annihilation set side by side, as the game loads them in each language."""

from collections.abc import Hashable, Sequence
from pathlib import Path

from oni.errors import OniError, UnsupportedError
from oni.ta.file import TaFile
from oni.ta.formats.hpi import Archive
from oni.ta.game import ENGLISH, GamePath
from oni.ta.install import TaSource
from oni.ta.load_order import TaLoadOrder
from oni.verify.diff.facts import TaTextFile
from oni.verify.diff.pairs import Held, Pair, Pairing, paired


class _LoadOrder(TaLoadOrder):
    """The game's load order, in which an archive that the user opened alone is read anyway."""

    def __init__(self, source: TaSource, layers: Sequence[TaSource]) -> None:
        super().__init__(layers, source.options)
        self._opened = source.path

    def why_skipped(self, archive: Archive) -> str | None:
        return None if archive.path == self._opened else super().why_skipped(archive)


def ta_pairing(a: TaSource | None, b: TaSource | None, errors: list[OniError]) -> Pairing:
    """Return the pairs of fonts and of files of texts. A source without this game has None."""
    if not (a and b):
        return Pairing(paired(*(_files_in(x, None, errors) if x else {} for x in (a, b))))
    if a.is_one_file and b.is_one_file:
        old, new = (_only_file(each, errors) for each in (a, b))
        if old.game_path.text_kind == new.game_path.text_kind and a.is_one_font == b.is_one_font:
            return Pairing([Pair(None, _held(a, old), _held(b, new))])
    pairs = paired(_files_in(a, _game_of(a, b), errors), _files_in(b, _game_of(b, a), errors))
    side = None if _breadth(a) == _breadth(b) else int(_breadth(b) < _breadth(a))
    if side is None or not (a, b)[side].is_one_file:
        return Pairing(pairs, side)
    inside = [pair for pair in pairs if pair.is_own(side)]
    return Pairing(inside, side, [pair for pair in pairs if not pair.is_own(side)])


def _breadth(source: TaSource) -> int:
    """Return 0 for a single file, 1 for a mod, and 2 for the game's own kinds of archive."""
    return 0 if source.is_one_file else 1 + source.is_install


def _game_of(source: TaSource, other: TaSource) -> TaSource | None:
    """Return the game that is lent, or else the other source if that is a game and this a mod."""
    if _breadth(source) == 2 and source.path.is_dir():
        return None
    return source.game or (other if _breadth(source) < _breadth(other) == 2 else None)


def _files_in(
    source: TaSource, game: TaSource | None, errors: list[OniError]
) -> dict[Hashable, Held]:
    """Return each font and file of texts that the game uses, by the path that it asks for."""
    layers = [] if source.is_one_file else [source]
    layers += [_without_archives_of(game, layers)] if game else []
    own = set() if source.is_one_file else set(source.copies(errors))
    for layer in layers:
        list(layer.copies(errors))  # the load order passes over a damaged archive in silence
    order, found = _LoadOrder(source, layers), dict[Hashable, Held]()
    for path, first in reversed(order.loaded.items()):
        if path.is_text or first.is_font:
            place = _place(source, path)
            language = source.options.language or path.language or ENGLISH
            used = first if path.pack else order.used(place._replace(language=None), language)
            if used and _place(source, used.game_path) == place:
                found[place] = _held(source, used, is_own=used in own)
    if source.is_one_file:
        only = _only_file(source, errors)
        found[_place(source, only.game_path)] = _held(source, only)
    return found


def _place(source: TaSource, path: GamePath) -> GamePath:
    """Return what a file is matched by. With a language chosen, its copy is the only one."""
    packs = (*source.packs, *(source.game.packs if source.game else ()))
    if pack := next((each for each in packs if each.label == path.pack), None):
        # A pack is known by its language, whatever its folder or zip is called.
        alike = [each for each in packs if each.language == pack.language]
        return path._replace(pack=str(alike.index(pack)))
    return path._replace(renamed=None, language=None if source.options.language else path.language)


def _without_archives_of(game: TaSource, mods: Sequence[TaSource]) -> TaSource:
    """Return the game less the archives that a mod's own of the same name would overwrite."""
    names = {archive.path.name.lower() for mod in mods for archive in mod.archives}
    kept = [x.path.name for x in game.archives if x.path.name.lower() not in names]
    if len(kept) == len(game.archives):
        return game
    loose = [file.path for file in game.loose if file.game_path.pack is None]
    return TaSource(game.path, game.root, loose, kept)


def _only_file(source: TaSource, errors: list[OniError]) -> TaFile:
    file = next(source.copies(errors))
    if not (source.is_one_font or file.game_path.is_text):
        raise UnsupportedError.at(file.place, "holds no texts that the game shows")
    return file


def _held(source: TaSource, file: TaFile, *, is_own: bool = True) -> Held:
    content = TaTextFile(source, file) if file.game_path.is_text else file
    return Held(content, is_own, Path(file.place))
