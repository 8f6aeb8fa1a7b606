"""Finding the game's palette for a GAF font, however much of the game was opened."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from oni.base import limits
from oni.base.files import read_whole
from oni.errors import OniError
from oni.fonts.palette import PATH, Palette

_FOLDER, _NAME = PATH.lower().split("/")


def read_palette(path: Path) -> Palette:
    return Palette.parse(read_whole(path, limits.FNT_BYTES), str(path))


def loose_palette(*folders: Path) -> Palette | None:
    """Return the first readable palette in one of `folders` or in its `palettes/`."""
    for folder in folders:
        for parent in (*children(folder, _FOLDER), folder):
            for path in children(parent, _NAME):
                with suppress(OniError):
                    return read_palette(path)
    return None


def children(folder: Path, *endings: str) -> Iterator[Path]:
    """Yield the folder's entries that have one of these names or suffixes, in any letter case."""
    with suppress(OSError):
        for path in sorted(folder.iterdir()):
            if path.name.lower() in endings or path.suffix.lower() in endings:
                yield path
