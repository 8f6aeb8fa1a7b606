"""A level: `levelN_Final.dat`, with its `.raw` and, on the Mac and in the demo, its `.sep`."""

import re
from contextlib import suppress
from pathlib import Path

from oni.base.address import segment
from oni.base.files import File, Region, find_in
from oni.container.binary import LEVEL_VERSION, MAC, BinaryContainer
from oni.container.instance import Instance, Scope
from oni.errors import NotFoundError, OniError

_LEVEL_NAME = re.compile(r"level([0-9]{1,3})_final\.dat", re.IGNORECASE)


def level_number(file_name: str) -> int | None:
    """N, if the game would load a file of this name."""
    match = _LEVEL_NAME.fullmatch(file_name)
    return int(match[1]) if match and int(match[1]) < 128 else None


class Level(BinaryContainer):
    VERSION = LEVEL_VERSION
    level: int

    def __init__(self, path: Path, scope: Scope) -> None:
        super().__init__(scope)
        self._path = path
        self._companions: dict[str, Region] = {}
        for suffix in ".raw", ".sep":
            # Seen now, so that one that is replaced before its first read never meets old offsets.
            with suppress(OniError):
                self._companion(suffix)
        number = level_number(path.name)
        self.level = self._stored_number() if number is None else number

    def _stored_number(self) -> int:
        """A renamed file still has its level in each instance's header."""
        first = next(self.instances(), None)
        if first is None:
            return 0
        file_id = self.disk.read(max(0, self.position_of(first) - 4), 4, "an instance header")
        return int.from_bytes(file_id, "little") >> 25

    @property
    def path(self) -> Path:
        return self._path

    @property
    def label(self) -> str:
        return f"level{self.level}"

    @property
    def platform(self) -> str:
        return "Mac or demo" if self.header.checksum == MAC else "Windows"

    def address_of(self, instance: Instance) -> str:
        name = instance.name or ""
        if name.startswith(instance.tag) and self.named(name) in (instance, None):
            return f"{self.label}/{segment(name)}"
        return f"{self.label}/{instance.index}"

    def raw(self) -> Region:
        return self._companion(".raw")

    def pixels(self, raw_offset: int, sep_offset: int, size: int, what: str) -> bytes:
        if self.header.checksum == MAC:
            return self._companion(".sep").read(sep_offset, size, what)
        return self.raw().read(raw_offset, size, what)

    def disk_files(self) -> list[Path]:
        return [self.path, self._companion_path(".raw"), self._companion_path(".sep")]

    def _companion_path(self, suffix: str) -> Path:
        wanted = self.path.with_suffix(suffix)
        return find_in(wanted.parent, wanted.name) or wanted

    def _companion(self, suffix: str) -> Region:
        if suffix not in self._companions:
            path = self._companion_path(suffix)
            if not path.exists():
                raise NotFoundError.at(path, f"missing; {self.path.name} keeps data in it")
            file = File(path)
            self._companions[suffix] = Region(file, 0, file.size)
        return self._companions[suffix]
