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
from oni.drafts.problems import EncodeProblem, unencodable
from oni.encoding.releases import DEFAULT_RELEASE, Release
from oni.errors import OniError


class Faces(NamedTuple):
    """TrueType or OpenType files. The plain one is thickened or slanted for want of another."""

    plain: Path | None = None
    bold: Path | None = None
    italic: Path | None = None


class Drafting(NamedTuple):
    """How drafts are stored."""

    release: Release = DEFAULT_RELEASE
    all_sources: bool = False  # whether XML and subtitle sources are encoded, as a PO always is
    faces: Faces = Faces()


class Compiled(NamedTuple):
    data: bytes
    lines: dict[tuple[int, int], int]  # by an instance's index, and a text's position in it
    encode_problems: list[EncodeProblem]
    lost_spaces: Mapping[int, str] = {}  # by line, XML elements of only spaces, stored as empty


class Draft(OniFile):
    """With a release, its text is stored as `build` stores it; without, as OniSplit does."""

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

    def position_of(self, instance: Instance) -> None:
        return None

    def line_of(self, instance: Instance, position: int) -> int | None:
        return self.compiled.lines.get((instance.index, position))

    def simplified(self) -> set[str]:
        """The characters that are stored in their ASCII forms."""
        return set(self.release.encoding.simplified(self.written)) if self.release else set()

    @remembered
    def written(self) -> str:
        """All of its text, as it was typed."""
        return self._written()

    @abstractmethod
    def _written(self) -> str: ...


def check_marks(text: str, path: Path) -> None:
    """Python takes quadratic time to put the accents of one letter in order."""
    if len(text) <= limits.MARKS.most or text.isascii():
        return
    if marks := "".join(sorted(x for x in set(text) if combining(normalize("NFD", x)[0]))):
        limits.MARKS.check(max(map(len, re.findall(f"[{marks}]+", text))), path)


def encoded(text: str, release: Release, line: int, encode_problems: list[EncodeProblem]) -> bytes:
    """With `?` for each character that has no byte, which is a slip."""
    try:
        return release.encoding.encode(text)
    except OniError:
        text = normalize("NFC", text)
        lacking = release.encoding.lacking(text)
        encode_problems.append(unencodable(lacking, release, line))
        return release.encoding.encode(text.translate(dict.fromkeys(map(ord, lacking), "?")))
