"""Writing a file whole or not at all, and never over an input or a game file."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from oni.errors import OniError, naming
from oni.source import Source
from oni.source.watch import GAME_SUFFIXES


def refuse_game_files(path: Path, sources: Iterable[Source]) -> None:
    with suppress(OSError):
        target = path.stat()
        for name in (name for source in sources for name in source.input_files()):
            with suppress(OSError):
                if os.path.samestat(target, os.stat(name)):
                    raise OniError.at(path, "is one of the files being read; choose another name")
        if path.suffix.lower() in GAME_SUFFIXES:
            raise OniError.at(path, "is a game file, which is only read; choose another name")


def save(path: Path, data: bytes, sources: Iterable[Source] = ()) -> None:
    refuse_game_files(path, sources)
    with naming(path):
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a device or a pipe must not be replaced
            return
        target = Path(os.path.realpath(path))
        partial = target.with_name(f".oniscope-{os.urandom(4).hex()}.part")
        try:
            with partial.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
