"""Telling which game's files a path holds, and opening them."""

import os
import time
from collections.abc import Sequence
from contextlib import suppress
from os import PathLike
from pathlib import Path

from oni.base.files import DiskFile
from oni.errors import NotFoundError, OniError, UnsupportedError
from oni.opening.source import AnySource, Source
from oni.source.layers import Plan
from oni.source.oni import OniSource
from oni.source.other_files import bears_on_text
from oni.source.packages import INFO_FILE, Platform
from oni.source.planning import (
    ONI_SUFFIXES,
    folder_tree,
    over_game,
    plan_of_file,
    plan_of_folder,
    with_strays,
)
from oni.ta.formats.hpi import SUFFIXES as ARCHIVE_SUFFIXES
from oni.ta.game import DEFAULT_OPTIONS, TEXT_SUFFIXES, TaOptions
from oni.ta.install import FONT_SUFFIXES, TaSource
from oni.ta.loose_texts import is_briefing, loose_texts, open_single_text

DEMO = Path(__file__).parent / "demo"

AnyPath = str | PathLike[str]

TA_SUFFIXES = *FONT_SUFFIXES, *TEXT_SUFFIXES, *ARCHIVE_SUFFIXES


def open_path(
    path: AnyPath,
    game: AnyPath | None = None,
    platform: Platform | None = None,
    options: TaOptions = DEFAULT_OPTIONS,
    *,
    is_build_source: bool = False,
) -> Source:
    """Open whatever a path holds, with a mod laid over `game`. Files are read when needed.

    `is_build_source` says that any build inside the folder is an earlier result, not input.
    """
    started = time.time_ns()
    plan, ta = Plan(), _member_of(path)
    if ta is None:
        path = Path(path)
        if os.path.isdir(path):
            plan, ta = _folder(path, is_build_source=is_build_source)
        elif (ta := open_single_text(path, options, lambda: _ta_game(game))) is None:
            plan, ta = _file(path)
    if ta and not _has_content(plan):
        return Source(ta.path, None, ta.derive(options, _ta_game(game)), started)
    if not _has_content(plan := with_strays(plan)):
        wanted = "level file, .oni, SUBT*.txt, script, package, or TA font, text or archive"
        raise NotFoundError.at(path, f"holds no {wanted}")
    path = Path(path)
    oni = OniSource(path, over_game(plan, path, Path(game) if game else None), platform)
    return Source(path, oni, ta.derive(options) if ta else None, started)


def open_source(
    path: AnyPath, game: AnyPath | None = None, platform: Platform | None = None
) -> AnySource:
    """Return what `open_oni` or `open_ta` would, or the pair for a folder of both games."""
    source = open_path(path, game, platform)
    return source if source.oni and source.ta else source.ta or source.require_oni()


def open_oni(
    path: AnyPath, game: AnyPath | None = None, platform: Platform | None = None
) -> OniSource:
    """Open Oni's files, with a mod laid over `game`."""
    return open_path(path, game, platform).require_oni()


def open_ta(path: AnyPath, options: TaOptions = DEFAULT_OPTIONS) -> TaSource:
    """Open Total Annihilation's files. Any file that is no archive is taken as a font."""
    path = Path(path)
    if os.path.isfile(path) and path.suffix.lower() not in ARCHIVE_SUFFIXES:
        return TaSource(path, path.parent, [path.name], []).derive(options)
    if (source := open_path(path, options=options).ta) is None:
        raise UnsupportedError.at(path, "Oni data, where Total Annihilation's is needed")
    return source


def _ta_game(game: AnyPath | None) -> TaSource | None:
    """Open the game if it is Total Annihilation. One setting names the game for both."""
    with suppress(OniError):
        return open_path(game).ta if game else None
    return None


def _member_of(path: AnyPath) -> TaSource | None:
    """Open a path of the form `ARCHIVE:path`, `FOLDER:path` or `FOLDER:ARCHIVE:path`."""
    name, colon, member = os.fspath(path).rpartition(":")
    if not name or os.path.splitdrive(path)[0] == name + colon or os.path.exists(path):
        return None
    holder = Path(name)
    if os.path.isfile(holder):
        return TaSource(holder, holder.parent, [], [holder.name], only=member)
    outer = open_ta(holder)
    return outer.derive(outer.options, only=f"{outer.only}:{member}" if outer.only else member)


def _has_content(plan: Plan) -> bool:
    has_files = plan.layers or plan.packages or plan.errors
    return bool(has_files) or any(map(bears_on_text, plan.other_files))


def _file(path: Path) -> tuple[Plan, TaSource | None]:
    DiskFile(path)  # raises if the path is missing or is no regular file
    suffix = path.suffix.lower()
    if suffix in FONT_SUFFIXES:
        return Plan(), TaSource(path, path.parent, [path.name], [])
    if suffix in ARCHIVE_SUFFIXES:
        return Plan(), TaSource(path, path.parent, [], [path.name])
    if suffix in ONI_SUFFIXES:
        return plan_of_file(path), None
    if suffix in (".raw", ".sep"):
        raise UnsupportedError.at(path, f"only part of a level; open {path.stem}.dat")
    if path.name.lower() == INFO_FILE.lower():
        raise UnsupportedError.at(path, "only part of a package; open its folder")
    kinds = ", ".join(dict.fromkeys((*ONI_SUFFIXES, *TA_SUFFIXES)))
    raise UnsupportedError.at(path, f"not a kind of file that oniscope reads ({kinds})")


def _folder(folder: Path, *, is_build_source: bool) -> tuple[Plan, TaSource | None]:
    tree = folder_tree(folder)
    paths = tree.paths()
    candidates = [path for path in paths if path.lower().endswith(TA_SUFFIXES)]
    briefings = {path for path in candidates if is_briefing(folder, path)}
    oni_paths = [path for path in paths if path not in briefings]
    plan = plan_of_folder(tree, oni_paths, is_build_source=is_build_source)
    ta = _ta_part(folder, candidates, is_oni_game=plan.has_final(0))
    if ta and ta.archives:
        plan = plan._replace(errors=())  # a game's folder may hold any download
    return plan, ta


def _ta_part(folder: Path, paths: Sequence[str], *, is_oni_game: bool) -> TaSource | None:
    archives = [p for p in paths if "/" not in p and p.lower().endswith(ARCHIVE_SUFFIXES)]
    named_as_fonts = [path for path in paths if path.lower().endswith(FONT_SUFFIXES)]
    candidates = TaSource(folder, folder, named_as_fonts, []).loose
    # The Japanese Oni has font files of its own that are named .fnt.
    fonts = [
        file.path for file in candidates if not file.is_gaf and (not is_oni_game or file.opens)
    ]
    fonts += [file.path for file in candidates if file.is_gaf_font]
    files = fonts + loose_texts(folder, paths)
    return TaSource(folder, folder, files, archives) if files or archives else None
