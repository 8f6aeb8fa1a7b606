"""What a build changes in an earlier one, which may hold the user's own files by now."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from oni.base import limits
from oni.base.trees import Entry
from oni.errors import OniError
from oni.packaging.mod_info import InfoChanges
from oni.source.build_record import BUILD_RECORD, BuildRecord, digest
from oni.source.packages import INFO_FILE, placement


class Contents(NamedTuple):
    """All that a build makes."""

    files: Mapping[str, bytes]  # by their paths in the package
    record: BuildRecord = BuildRecord()  # whose digests are filled in when it is written
    info: InfoChanges = InfoChanges()


class Update(NamedTuple):
    """The steps from what is in a package's place to the new build. Each file is named by path."""

    written: Mapping[str, bytes]
    removed: list[str]  # the earlier build's files, also those that are written anew
    kept: list[str]  # the user's own
    changed: set[str]  # those that come, go or get other content

    @property
    def changes_the_package(self) -> bool:
        """Whether more changes than the record, which the player's game never gets."""
        return bool(self.changed - {BUILD_RECORD})


def record_among(present: Mapping[str, Entry], place: Path) -> BuildRecord | None:
    """Return the earlier build's record. Raise if there are files that are no build."""
    if BUILD_RECORD in present:
        return BuildRecord.read(present[BUILD_RECORD].open())
    if present:
        problem = "holds files, and is no earlier build of oniscope; choose another name"
        raise OniError.at(place, problem)
    return None


def update_of(present: Mapping[str, Entry], contents: Contents, place: Path) -> Update:
    """Return how to put a build in place of these files. Raise if that would lose any."""
    recorded = (record_among(present, place) or BuildRecord()).files

    def holds(name: str, expected: str | None) -> bool:
        try:
            return digest(_read(present[name])) == expected
        except (KeyError, OniError):  # it is gone, or is no regular file any more
            return False

    ours = [name for name, known in recorded.items() if holds(name, known)]
    theirs = present.keys() - {*ours, BUILD_RECORD}
    own_info = next((name for name in theirs if name.lower() == INFO_FILE.lower()), None)
    written = {at: data for at, data in contents.files.items() if at != INFO_FILE or not own_info}
    digests = {name: digest(data) for name, data in written.items()}
    folded = {name.lower(): value for name, value in digests.items()}
    for name in sorted(theirs):
        if name.lower() in folded and not holds(name, folded[name.lower()]):
            problem = "was changed or added since the last build, which would now replace it"
            raise OniError.at(present[name].location, f"{problem}; move it away")
        if name.lower() not in folded and (built := _hidden_by(name, written)):
            problem = f"has the name of {built}, and may hide it; move it away"
            raise OniError.at(present[name].location, problem)
    kept = sorted(theirs - written.keys())
    if own_info:  # it stays out of the record, so that it is still the user's the next time
        written[own_info] = contents.info.applied_to(_read(present[own_info]))
    written[BUILD_RECORD] = contents.record._replace(files=digests).to_bytes()
    changed = {name for name, data in written.items() if not holds(name, digest(data))}
    return Update(written, ours, kept, changed | (set(ours) - written.keys()))


def _read(entry: Entry) -> bytes:
    return entry.open().whole(limits.READ_BYTES)


def _hidden_by(own: str, built: Iterable[str]) -> str | None:
    """Return a built file that one of the user's may be installed in place of."""
    rival, name = placement(own), own.rpartition("/")[2].lower()
    for path in (each for each in built if each.rpartition("/")[2].lower() == name):
        placed = placement(path)
        if rival.section == placed.section == "oni" and rival.level in (0, placed.level):
            return path
        if rival.section == placed.section == "bsl" and rival.rest.lower() == placed.rest.lower():
            return path
    return None
