"""What was opened: a pair of an Oni part and a Total Annihilation part."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from oni.encoding.releases import Release
from oni.errors import UnsupportedError
from oni.opening.settings import Settings
from oni.source.oni import OniSource
from oni.ta.install import TaSource


class Source(NamedTuple):
    """The files of each game that one path holds. A folder can hold both, and never neither."""

    path: Path
    oni: OniSource | None = None
    ta: TaSource | None = None
    opened_ns: int = 0  # when its files began to be listed; a later change may not be in it
    settings: Settings = Settings()  # with which it was opened

    @classmethod
    def of(cls, opened: AnySource) -> Source:
        """Return a source as it is, or one that holds a single game's part."""
        if isinstance(opened, OniSource):
            return cls(opened.path, oni=opened)
        if isinstance(opened, TaSource):
            return cls(opened.path, ta=opened)
        return opened

    def require_oni(self) -> OniSource:
        """Return the Oni part, for work that cannot do without it."""
        if self.oni is None:
            problem = "Total Annihilation data, where Oni's is needed; see fnt, text and lint"
            raise UnsupportedError.at(self.path, problem)
        return self.oni

    @property
    def release(self) -> Release:
        """The release that its settings name, or else the default."""
        return self.settings.oni_release

    @property
    def sole_address(self) -> str | None:
        """The address of the one instance or file that was opened, if there is only one."""
        if self.oni:
            return None if self.ta else self.oni.sole_address
        return self.ta.sole_address if self.ta else None

    def input_files(self) -> list[str]:
        """Return the path of every file that it may read."""
        paths = [path for part in (self.oni, self.ta) if part for path in part.input_files()]
        return paths + [str(path) for path in (self.settings.file, *self.settings.faces) if path]


AnySource = Source | OniSource | TaSource
