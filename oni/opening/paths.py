"""Telling which game's files a path holds, and opening them."""

import os
import time
from collections.abc import Sequence
from contextlib import suppress
from os import PathLike
from pathlib import Path

from oni.base.address import path_segments
from oni.base.files import DiskFile
from oni.base.trees import Folder
from oni.encoding.code_pages import require_one_byte
from oni.errors import NotFoundError, OniError, UnsupportedError
from oni.opening.settings import Settings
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
from oni.ta.packs import MANIFEST, PACK_SUFFIX, LanguagePack, packs_in, zipped_pack

DEMO = Path(__file__).parent / "demo"

AnyPath = str | PathLike[str]

TA_SUFFIXES = *FONT_SUFFIXES, *TEXT_SUFFIXES, *ARCHIVE_SUFFIXES, PACK_SUFFIX
_NO_SETTINGS = Settings()


def open_path(path: AnyPath, settings: Settings = _NO_SETTINGS) -> Source:
    """Open whatever a path holds, over any game that the settings name. Files are read lazily."""
    started, options = time.time_ns(), settings.ta_options
    game, mods = next(iter(settings.game), None), settings.game[1:]
    plan, ta, is_project = Plan(), _member_of(path), False
    if ta is None:
        path = Path(path)
        if os.path.isdir(path):
            plan, ta = _folder(path, settings)
            is_project = bool(settings.file and game)  # which may be empty so far
        elif (
            ta := _in_pack(path) or open_single_text(path, options, lambda: _ta_game(game))
        ) is None:
            plan, ta = _file(path)
    if ta and options.code_page and any(file.pack is None for file in ta.copies([])):
        require_one_byte(options.code_page)
    if ta and not _has_content(plan):
        if mods:
            raise UnsupportedError.at(mods[0], "only Oni's mods can be lent along with a game")
        return Source(ta.path, None, ta.derive(options, _ta_game(game)), started, settings)
    if not (_has_content(plan := with_strays(plan)) or is_project):
        wanted = "level file, .oni, SUBT*.txt, script, package, or TA font, text or archive"
        raise NotFoundError.at(path, f"holds no {wanted}")
    path = Path(path)
    oni = OniSource(path, over_game(plan, path, game, mods), settings.platform)
    return Source(path, oni, ta.derive(options) if ta else None, started, settings)


def open_source(
    path: AnyPath, game: AnyPath | None = None, platform: Platform | None = None
) -> AnySource:
    """Return what `open_oni` or `open_ta` would, or the pair for a folder of both games."""
    source = open_path(path, Settings((Path(game),) if game else (), platform))
    return source if source.oni and source.ta else source.ta or source.require_oni()


def open_oni(
    path: AnyPath, game: AnyPath | None = None, platform: Platform | None = None
) -> OniSource:
    """Open Oni's files, with a mod laid over `game`."""
    return Source.of(open_source(path, game, platform)).require_oni()


def open_ta(path: AnyPath, options: TaOptions = DEFAULT_OPTIONS) -> TaSource:
    """Open Total Annihilation's files. Any file that is no archive is taken as a font."""
    path = Path(path)
    if os.path.isfile(path) and path.suffix.lower() not in (*ARCHIVE_SUFFIXES, PACK_SUFFIX):
        return TaSource(path, path.parent, [path.name], []).derive(options)
    if (source := open_path(path).ta) is None:
        raise UnsupportedError.at(path, "Oni data, where Total Annihilation's is needed")
    return source.derive(options)


def _ta_game(game: Path | None) -> TaSource | None:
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


def _in_pack(path: Path) -> TaSource | None:
    """Open one file of a language pack, which alone would pass for one of the game's."""
    if not (path.suffix.lower() in TEXT_SUFFIXES and os.path.isfile(path)):
        return None
    # A briefing lies three folders down.
    for folder in (whole := path.absolute()).parents[:4:3]:
        if os.path.isfile(folder / MANIFEST):
            own = whole.relative_to(folder).as_posix()
            if (pack := LanguagePack(Folder(folder), MANIFEST, [own])).entries:
                return TaSource(path, folder, [], [], packs=[pack], only=path_segments(own))
    return None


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
    if suffix == PACK_SUFFIX:
        return Plan(), TaSource(path, path.parent, [], [], packs=[zipped_pack(path, path.name)])
    if suffix in ONI_SUFFIXES:
        return plan_of_file(path), None
    if suffix in (".raw", ".sep"):
        raise UnsupportedError.at(path, f"only part of a level; open {path.stem}.dat")
    if whole := {INFO_FILE.lower(): "package", MANIFEST: "language pack"}.get(path.name.lower()):
        raise UnsupportedError.at(path, f"only part of a {whole}; open its folder")
    kinds = ", ".join(dict.fromkeys((*ONI_SUFFIXES, *TA_SUFFIXES)))
    raise UnsupportedError.at(path, f"not a kind of file that oniscope reads ({kinds})")


def _folder(folder: Path, settings: Settings) -> tuple[Plan, TaSource | None]:
    tree = folder_tree(folder, (*settings.game, *settings.passed_over))
    paths = tree.paths()
    candidates = [path for path in paths if path.lower().endswith(TA_SUFFIXES)]
    briefings = {path for path in candidates if is_briefing(folder, path)}
    oni_paths = [path for path in paths if path not in briefings]
    plan = plan_of_folder(tree, oni_paths, is_build_source=bool(settings.draft))
    ta = _ta_part(folder, candidates, list(packs_in(tree, paths)), is_oni_game=plan.has_final(0))
    if ta and ta.archives:
        plan = plan._replace(errors=())  # a game's folder may hold any download
    return plan, ta


def _ta_part(
    folder: Path, paths: Sequence[str], packs: Sequence[LanguagePack], *, is_oni_game: bool
) -> TaSource | None:
    in_packs = tuple(x.folder for x in packs if isinstance(x.manifest_file.tree, Folder))
    paths = [path for path in paths if not path.startswith(in_packs)]
    archives = [p for p in paths if "/" not in p and p.lower().endswith(ARCHIVE_SUFFIXES)]
    named_as_fonts = [path for path in paths if path.lower().endswith(FONT_SUFFIXES)]
    candidates = TaSource(folder, folder, named_as_fonts, []).loose
    # The Japanese Oni has font files of its own that are named .fnt.
    fonts = [
        file.path for file in candidates if not file.is_gaf and (not is_oni_game or file.opens)
    ]
    fonts += [file.path for file in candidates if file.is_gaf_font]
    pictures = [file.path for file in candidates if file.is_gaf and not file.is_gaf_font]
    if (files := fonts + loose_texts(folder, paths)) or archives or packs:
        return TaSource(folder, folder, files, archives, pictures=pictures, packs=packs)
    return None
