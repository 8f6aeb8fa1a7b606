"""What the files that people edit have in common: they compile to a `.oni`, and have lines."""

import re
from abc import abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple
from unicodedata import combining, normalize

from oni.base import limits
from oni.base.caching import remembered
from oni.base.files import File, MemoryFile
from oni.base.trees import Entry
from oni.container.instance import Instance, Scope
from oni.container.loose import OniFile
from oni.drafts.characters import tidied
from oni.drafts.moves import NO_MOVES, Moves
from oni.drafts.problems import EncodeProblem, unencodable, unusable
from oni.encoding.releases import DEFAULT_RELEASE, Release
from oni.errors import OniError


class Faces(NamedTuple):
    """The TrueType or OpenType files that new glyphs are drawn from.

    The plain one is thickened or slanted if there is no bold or italic one.
    """

    plain: Path | None = None
    bold: Path | None = None
    italic: Path | None = None


class Drafting(NamedTuple):
    """The options with which drafts are compiled."""

    release: Release = DEFAULT_RELEASE
    all_sources: bool = False  # whether XML and subtitle sources are encoded, as a PO always is
    faces: Faces = Faces()


class Compiled(NamedTuple):
    """A draft as `.oni` bytes, with the line of each text and the problems in storing them."""

    data: bytes
    lines: dict[tuple[int, int], int]  # by an instance's index, and a text's position in it
    encode_problems: list[EncodeProblem]
    lost_spaces: Mapping[int, str] = {}  # by line, XML elements of only spaces, stored as empty
    moves: Moves = NO_MOVES


class Draft(OniFile):
    """A text file that is compiled in memory and then read as a `.oni`.

    With a release, its text is stored as `build` stores it. Without one, it is stored as OniSplit
    does.
    """

    def __init__(
        self, entry: Entry, level: int | None, scope: Scope, release: Release | None = None
    ) -> None:
        super().__init__(entry, level, scope)
        self.release = release

    @property
    def written_in(self) -> str:
        return self.entry.label

    @property
    def is_encoded_here(self) -> bool:
        return bool(self.release and self.written)

    @abstractmethod
    def compile(self) -> Compiled: ...

    @remembered
    def compiled(self) -> Compiled:
        return self.compile()

    @remembered
    def stored(self) -> File:
        return MemoryFile(self.path, self.compiled.data)

    @property
    def encode_problems(self) -> list[EncodeProblem]:
        return self.compiled.encode_problems

    @property
    def moves(self) -> Moves:
        """How its strings pair with those of the instance that it replaces."""
        return NO_MOVES

    def position_of(self, instance: Instance) -> None:
        return None

    def line_of(self, instance: Instance, position: int) -> int | None:
        return self.compiled.lines.get((instance.index, position))

    def simplified(self) -> set[str]:
        """Return the characters that are stored in their ASCII forms."""
        return set(self.release.encoding.simplified(self.written)) if self.release else set()

    @remembered
    def written(self) -> str:
        """All of its text, as it was typed."""
        return self._written()

    @abstractmethod
    def _written(self) -> str: ...


def check_marks(text: str, path: Path) -> None:
    """Raise if a letter has too many accents, which Python normalises in quadratic time."""
    if len(text) <= limits.MARKS.most or text.isascii():
        return
    if marks := "".join(sorted(x for x in set(text) if combining(normalize("NFD", x)[0]))):
        limits.MARKS.check(max(map(len, re.findall(f"[{marks}]+", text))), path)


def encoded(text: str, release: Release, line: int, encode_problems: list[EncodeProblem]) -> bytes:
    """Return a text in the release's encoding, with `?` for each character that it lacks.

    A text that cannot be used as it is adds a problem to `encode_problems`.
    """
    problem = unusable(text := tidied(text), line)
    try:
        data = release.encoding.encode(text)
    except OniError:
        lacking = release.encoding.lacking(text)
        problem = problem or unencodable(lacking, release, line)
        data = release.encoding.encode(text.translate(dict.fromkeys(map(ord, lacking), "?")))
    encode_problems += filter(None, [problem])
    return data
