"""Opening whatever the user names."""

import os
from collections.abc import Sequence
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Protocol

from oni.base.files import DiskFile
from oni.errors import NotFoundError, OniError, UnsupportedError
from oni.source.layers import Plan
from oni.source.oni import OniSource
from oni.source.other_files import bears_on_text
from oni.source.packages import Platform
from oni.source.planning import ONI_SUFFIXES, borrowing, plan_of_file, plan_of_folder, with_strays
from oni.ta.formats.hpi import SUFFIXES as ARCHIVE_SUFFIXES
from oni.ta.game import DEFAULT_OPTIONS, TaOptions
from oni.ta.install import FONT_SUFFIXES, TaSource
from oni.ta.loose_texts import lone_text, loose_texts

DEMO = Path(__file__).parent / "demo"

AnyPath = str | PathLike[str]


class Source(Protocol):
    """What is open of each game. A folder can hold both."""

    path: Path

    @property
    def oni(self) -> OniSource | None: ...

    @property
    def ta(self) -> TaSource | None: ...

    @property
    def sole_address(self) -> str | None: ...

    def input_files(self) -> list[str]: ...


def open_source(
    path: AnyPath,
    game: AnyPath | None = None,
    platform: Platform | None = None,
    choice: TaOptions = DEFAULT_OPTIONS,
) -> Source:
    """Open any SOURCE. A mod is laid over `game`. Files are read when they are needed."""
    if member := _member_of(path):
        return member.choose(choice, _ta_game(game))
    path = Path(path)
    if os.path.isfile(path) and (text := lone_text(path, choice, lambda: _ta_game(game))):
        return text.choose(choice, _ta_game(game))
    plan, ta = _folder(path) if os.path.isdir(path) else _file(path)
    if ta and not _has_content(plan):
        return ta.choose(choice, _ta_game(game))
    if ta:
        ta.choose(choice)
    if not _has_content(plan := with_strays(plan)):
        wanted = "level file, .oni, SUBT*.txt, script, package, or TA font, text or archive"
        raise NotFoundError.at(path, f"holds no {wanted}")
    return OniSource(path, borrowing(plan, path, Path(game) if game else None), platform, ta)


def open_oni(
    path: AnyPath, game: AnyPath | None = None, platform: Platform | None = None
) -> OniSource:
    return oni_part(open_source(path, game, platform))


def oni_part(source: Source) -> OniSource:
    if source.oni is None:
        problem = "Total Annihilation data, where Oni's is needed; see fnt, text and lint"
        raise UnsupportedError.at(source.path, problem)
    return source.oni


def open_ta(path: AnyPath, choice: TaOptions = DEFAULT_OPTIONS) -> TaSource:
    """A file that is not an archive is taken as a font, whatever it is called."""
    path = Path(path)
    if os.path.isfile(path) and path.suffix.lower() not in ARCHIVE_SUFFIXES:
        return TaSource(path, path.parent, [path.name], []).choose(choice)
    if (source := open_source(path, choice=choice).ta) is None:
        raise UnsupportedError.at(path, "Oni data, where Total Annihilation's is needed")
    return source


def _ta_game(game: AnyPath | None) -> TaSource | None:
    """None if it is not Total Annihilation's, since one setting names the game for both."""
    with suppress(OniError):
        return open_source(game).ta if game else None
    return None


def _member_of(path: AnyPath) -> TaSource | None:
    """For `ARCHIVE:path`, `FOLDER:path` and `FOLDER:ARCHIVE:path`."""
    name, colon, member = os.fspath(path).rpartition(":")
    if not name or os.path.splitdrive(path)[0] == name + colon or os.path.exists(path):
        return None
    holder = Path(name)
    if os.path.isfile(holder):
        source = TaSource(holder, holder.parent, [], [holder.name])
    else:
        source = open_ta(holder)
    source.only = f"{source.only}:{member}" if source.only else member
    return source


def _has_content(plan: Plan) -> bool:
    return bool(plan.layers or plan.packages or plan.errors) or any(
        map(bears_on_text, plan.other_files)
    )


def _file(path: Path) -> tuple[Plan, TaSource | None]:
    DiskFile(path)
    suffix = path.suffix.lower()
    if suffix in FONT_SUFFIXES:
        return Plan(), TaSource(path, path.parent, [path.name], [])
    if suffix in ARCHIVE_SUFFIXES:
        return Plan(), TaSource(path, path.parent, [], [path.name])
    if suffix in ONI_SUFFIXES:
        return plan_of_file(path), None
    if suffix in (".raw", ".sep"):
        raise UnsupportedError.at(path, f"only part of a level; open {path.stem}.dat")
    if path.name.lower() == "mod_info.cfg":
        raise UnsupportedError.at(path, "only part of a package; open its folder")
    kinds = ", ".join((*ONI_SUFFIXES, *FONT_SUFFIXES, ".tdf", ".fbi", *ARCHIVE_SUFFIXES))
    raise UnsupportedError.at(path, f"not a kind of file that oniscope reads ({kinds})")


def _folder(folder: Path) -> tuple[Plan, TaSource | None]:
    plan, paths = plan_of_folder(folder)
    archives = [p for p in paths if "/" not in p and p.lower().endswith(ARCHIVE_SUFFIXES)]
    fonts = [path for path in paths if path.lower().endswith(".fnt")]
    if plan.has_final(0):
        fonts = _of_total_annihilation(folder, fonts)
    fonts += _gaf_fonts(folder, paths)
    files = fonts + loose_texts(folder, paths)
    if archives:
        plan = plan._replace(errors=())  # a game's folder may hold any download
    return plan, TaSource(folder, folder, files, archives) if files or archives else None


def _gaf_fonts(folder: Path, paths: Sequence[str]) -> list[str]:
    gafs = [path for path in paths if path.lower().endswith(".gaf")]
    return [copy.path for copy in TaSource(folder, folder, gafs, []).loose if copy.is_gaf_font]


def _of_total_annihilation(folder: Path, fonts: Sequence[str]) -> list[str]:
    """The Japanese Oni has font files of its own by that extension."""
    return [copy.path for copy in TaSource(folder, folder, list(fonts), []).loose if copy.opens]
