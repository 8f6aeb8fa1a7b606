"""Opening whatever the user names."""

import os
from os import PathLike
from pathlib import Path

from oni.base.files import File, find_in, names_in, walk
from oni.container.level import Level, level_number
from oni.container.loose import LooseFile, OniFile, SubtitleSource
from oni.errors import NotFoundError, UnsupportedError, naming
from oni.source.oni import OniSource, Shelf
from oni.source.ta import TaSource
from oni.ta.hpi import SUFFIXES as ARCHIVE_SUFFIXES

DEMO = Path(__file__).parent / "demo"
Source = OniSource | TaSource
AnyPath = str | PathLike[str]


def open_source(path: AnyPath, game: AnyPath | None = None) -> Source:
    """Open any SOURCE. `game` lends its fonts and dialogs. Files are read when needed."""
    holder, colon, member = os.fspath(path).rpartition(":")
    if colon and len(holder) > 1 and not os.path.exists(path):
        return _open_member(Path(holder), member)
    path = Path(path)
    source = _open(path, OniSource(path))
    if game is not None and isinstance(source, OniSource):
        _borrow(source, Path(game))
    return source


def open_oni(path: AnyPath, game: AnyPath | None = None) -> OniSource:
    source = open_source(path, game)
    if not isinstance(source, OniSource):
        raise UnsupportedError.at(path, "Total Annihilation data, where Oni's is needed; see fnt")
    return source


def open_ta(path: AnyPath) -> TaSource:
    """A file that is not an archive is taken as a font, whatever it is called."""
    path = Path(path)
    if os.path.isfile(path) and path.suffix.lower() not in ARCHIVE_SUFFIXES:
        return TaSource(path, path.parent, [path.name], [])
    source = open_source(path)
    if not isinstance(source, TaSource):
        raise UnsupportedError.at(path, "Oni data, where Total Annihilation's is needed")
    return source


def _open_member(holder: Path, member: str) -> TaSource:
    if os.path.isfile(holder):
        source = TaSource(holder, holder.parent, [], [holder.name])
    else:
        source = open_ta(holder)
    source.only = f"{source.only}:{member}" if source.only else member  # FOLDER:ARCHIVE:path
    return source


def _open(path: Path, source: OniSource) -> Source:
    """Fill `source` if the path is Oni's."""
    if os.path.isdir(path):
        return _open_folder(path, source)
    File(path)
    suffix = path.suffix.lower()
    if suffix == ".fnt":
        return TaSource(path, path.parent, [path.name], [])
    if suffix in ARCHIVE_SUFFIXES:
        return TaSource(path, path.parent, [], [path.name])
    if suffix == ".dat":
        source.levels = [Level(path, source)]
        beside = find_in(path.parent, "level0_Final.dat")
        if beside and source.levels[0].level != 0:
            source.lent_level = Level(beside, source)
        source.executable = _executable(path.parent)
    elif suffix in (".oni", ".txt"):
        source.loose = Shelf([_loose_file(path.parent, path.name, source)])
    elif suffix in (".raw", ".sep"):
        raise UnsupportedError.at(path, f"only part of a level; open {path.stem}.dat")
    else:
        kinds = ", ".join((".dat", ".oni", ".txt", ".fnt", *ARCHIVE_SUFFIXES))
        raise UnsupportedError.at(path, f"not a kind of file that oniscope reads ({kinds})")
    return source


def _open_folder(folder: Path, source: OniSource) -> Source:
    data = find_in(folder, "GameDataFolder") or folder
    numbered = {level_number(name): name for name in names_in(data)}
    source.levels = [Level(data / numbered[n], source) for n in range(128) if n in numbered]
    if source.levels:
        source.executable = _executable(data)
        return source
    paths = list(walk(folder))
    loose = list(filter(_is_loose, paths))
    archives = [p for p in paths if "/" not in p and p.lower().endswith(ARCHIVE_SUFFIXES)]
    # Beside TA's archives, a SUBTITLES.txt is just a text file.
    if any(not archives or path.lower().endswith(".oni") for path in loose):
        source.loose = Shelf([_loose_file(folder, path, source) for path in loose])
        return source
    fonts = [path for path in paths if path.lower().endswith(".fnt")]
    if fonts or archives:
        return TaSource(folder, folder, fonts, archives)
    wanted = "levelN_Final.dat, .oni, SUBT*.txt, .fnt or HPI archive"
    raise NotFoundError.at(folder, f"holds no {wanted}")


def _is_loose(path: str) -> bool:
    name = path.rpartition("/")[2].lower()
    return name.endswith(".oni") or (name.endswith(".txt") and name.startswith("subt"))


def _loose_file(root: Path, path: str, source: OniSource) -> LooseFile:
    return (OniFile if path.lower().endswith(".oni") else SubtitleSource)(root, path, source)


def _executable(data_folder: Path) -> Path | None:
    with naming(data_folder):
        data_folder = data_folder.resolve()
    is_install = data_folder.name.lower() == "gamedatafolder"
    return find_in(data_folder.parent, "Oni.exe") if is_install else None


def _borrow(source: OniSource, game: Path) -> None:
    """The lent files link through the borrower, so a mod's font reaches the game's dialogs."""
    lender = open_oni(game)
    if not (lender.level_0 or lender.loose.files):
        raise NotFoundError.at(game, "has no level 0 to lend fonts and dialogs from")
    source.executable = source.executable or lender.executable
    if any(level.level == 0 for level in source.levels):
        return
    source.lent_level, source.lent_loose = lender.level_0 or source.lent_level, lender.loose
    for file in filter(None, (source.lent_level, *source.lent_loose.files)):
        file.scope = source
