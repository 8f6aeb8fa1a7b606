"""Recognising loose files as Total Annihilation's texts, which have no magic number."""

import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from oni.base import limits
from oni.base.files import read_whole
from oni.errors import OniError, UnsupportedError
from oni.source.file_names import is_table_name
from oni.ta.game import KNOWN_LANGUAGES, TEXT_SUFFIXES, TRANSLATIONS, GamePath, TaOptions, home_of
from oni.ta.install import TaSource


def _game_path(root: Path, path: str) -> GamePath | None:
    """Return where the game would have a file, going by its name and folder, if it is a text."""
    folder, _, name = path.rpartition("/")
    if not name.lower().endswith(TEXT_SUFFIXES):
        return None
    return home_of(folder or root.resolve().name, name)


def is_briefing(root: Path, path: str) -> bool:
    return path.lower().endswith(".txt") and _game_path(root, path) is not None


def loose_texts(root: Path, paths: Sequence[str]) -> list[str]:
    """Return the paths that are texts. Misplaced ones count too, so that lint can report them."""
    return [path for path in paths if _game_path(root, path)]


def open_single_text(
    path: Path, options: TaOptions, game: Callable[[], TaSource | None]
) -> TaSource | None:
    """Return a source for a single file if it is a text, even one that was renamed or moved.

    `game` opens the game that the user named, if any. It is called only as a last resort.
    """
    if not os.path.isfile(path):
        return None
    source, suffix = TaSource(path, path.parent, [path.name], []), path.suffix.lower()
    (file,) = source.loose
    if file.game_path.is_text:
        return source
    if suffix == ".tdf":
        keys = {field.key.lower() for section in file.tdf.sections for field in section.fields}
        languages = {name.encode() for name in (*KNOWN_LANGUAGES, options.language) if name}
        if keys.isdisjoint(languages) and "transl" not in path.name.lower():
            if feature := home_of(path.resolve().parent.as_posix(), path.name):
                return TaSource(path, path.parent, [path.name], [], stands_for=feature)
            raise UnsupportedError.at(path, "a TDF file with no translations, unlike Translate.tdf")
        return TaSource(path, path.parent, [path.name], [], stands_for=GamePath.of(TRANSLATIONS))
    # Any other `.txt` is a briefing if it looks like one, or if the options are for this game.
    is_subtitles = is_table_name(path.name) or path.name.lower().startswith("subt")
    if (
        suffix == ".txt"
        and not is_subtitles
        and (options.language or _looks_like_briefing(path) or game())
    ):
        briefing = GamePath("camps/briefs", path.name.lower())
        return TaSource(path, path.parent, [path.name], [], stands_for=briefing)
    return None


def _looks_like_briefing(path: Path) -> bool:
    """Return whether a file has a briefing's colour codes, and no `=` as Oni's subtitles have."""
    with suppress(OniError):
        data = read_whole(path, limits.TA_TEXT_BYTES)
        return b"=" not in data and re.search(rb"&[RYG]", data) is not None
    return False
