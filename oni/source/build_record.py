"""The record that `build` leaves in a package: what it wrote, for which release, and what moved."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from oni.base import limits
from oni.base.files import File
from oni.drafts.moves import Moves
from oni.encoding.releases import Release, release_named
from oni.errors import DamagedError, OniError, UnsupportedError

BUILD_RECORD = ".oniscope-build.json"
_VERSION = 1  # a key that earlier readers can pass over needs no new one


def digest(data: bytes) -> str:
    """Return the hash by which the record knows a file's content."""
    from hashlib import sha256  # most commands do without it and json, and start sooner

    return sha256(data).hexdigest()


class BuildRecord(NamedTuple):
    """The content of a record. One that version 0.2.0 wrote has only `files`."""

    files: Mapping[str, str] = {}  # each one's digest, by its path in the package
    release: Release | None = None
    moves: Mapping[str, Moves] = {}  # by the digest of the file whose strings have moved

    @classmethod
    def read(cls, file: File) -> "BuildRecord":
        import json

        data = file.whole(limits.DIRECTORY_BYTES)
        try:
            record = json.loads(data)
            if record["version"] <= _VERSION:
                files = {str(path): str(value) for path, value in dict(record["files"]).items()}
                moves = {key: _moves(each) for key, each in dict(record.get("moves", {})).items()}
                return cls(files, _release(record), moves)
        except (ValueError, LookupError, TypeError, RecursionError, OniError):
            raise DamagedError.at(file.path, "is damaged; build into a new folder") from None
        raise UnsupportedError.at(file.path, "is from a later oniscope; upgrade this one")

    def to_bytes(self) -> bytes:
        import json

        record: dict[str, object] = {"version": _VERSION}
        if release := self.release:
            record["release"] = release.name
            record |= {"codepage": release.encoding.codec} if release.is_one_byte else {}
        record["files"] = self.files
        if self.moves:
            record["moves"] = {key: each._asdict() for key, each in self.moves.items()}
        return json.dumps(record, indent=2).encode() + b"\n"


def _release(record: dict[str, Any]) -> Release | None:
    if "release" not in record:
        return None
    release = release_named(record["release"])
    return release.with_codepage(str(record["codepage"])) if "codepage" in record else release


def _moves(stored: dict[str, Any]) -> Moves:
    tables = (dict(stored[field]).items() for field in Moves._fields)
    return Moves(*({str(key): str(value) for key, value in table} for table in tables))
