"""The record that `build` leaves in a package: the SHA-256 of each file that it wrote."""

from collections.abc import Mapping

from oni.base import limits
from oni.base.files import File
from oni.errors import DamagedError, UnsupportedError

BUILD_RECORD = ".oniscope-build.json"
_VERSION = 1


def digest(data: bytes) -> str:
    """Return the hash by which the record knows a file's content."""
    from hashlib import sha256  # most commands do without it and json, and start sooner

    return sha256(data).hexdigest()


def read_record(file: File) -> dict[str, str]:
    """Return each file's digest, by its path in the package."""
    import json

    try:
        record = json.loads(file.whole(limits.DIRECTORY_BYTES))
        if record["version"] > _VERSION:
            raise UnsupportedError.at(file.path, "is from a later oniscope; upgrade this one")
        return {str(path): str(value) for path, value in dict(record["files"]).items()}
    except (ValueError, LookupError, TypeError, RecursionError):
        raise DamagedError.at(file.path, "is damaged; build into a new folder") from None


def record_bytes(digests: Mapping[str, str]) -> bytes:
    """Return the content of a record of these digests, by their files' paths."""
    import json

    return json.dumps({"version": _VERSION, "files": digests}, indent=2).encode() + b"\n"
