"""The file on disk that each finding is about, for an editor to open."""

from contextlib import suppress
from typing import NamedTuple

from oni.base.address import name_in
from oni.base.trees import Entry, Folder
from oni.errors import OniError
from oni.opening import Source
from oni.verify.lint.findings import Finding


class DiskPlace(NamedTuple):
    """A file, and the line in it. What lies in an archive has the archive, and no line."""

    path: str
    line: int | None = None


class DiskPlaces:
    """Finds the places of one source's findings. The source itself stands in for any it cannot."""

    def __init__(self, source: Source) -> None:
        self._source = source
        plan = source.oni.plan if source.oni else None
        entries = (
            [x for layer in plan.layers if layer.is_listed for x in layer.entries] if plan else []
        )
        entries += (file.entry for file in plan.other_files if file.is_listed) if plan else ()
        self._by_label = {entry.label: entry for entry in entries}

    def of(self, finding: Finding) -> DiskPlace:
        with suppress(OniError):
            if ta := self._ta_place(finding):
                return ta
            if entry := self._entry(finding):
                return DiskPlace(
                    entry.on_disk, finding.line if isinstance(entry.tree, Folder) else None
                )
        return DiskPlace(str(self._source.path))

    def _entry(self, finding: Finding) -> Entry | None:
        oni, owner = self._source.oni, finding.location.owner
        if entry := self._by_label.get(finding.file or name_in(owner)):
            return entry
        if oni is None:
            return None
        oni = oni.on(finding.platform) if finding.platform else oni
        other = oni.other_files.at(owner)
        return other.entry if other else oni.locate(owner)[0].file.entry

    def _ta_place(self, finding: Finding) -> DiskPlace | None:
        source, owner = self._source, finding.file or finding.location.owner
        if not source.ta or (source.oni and not source.ta.may_hold(owner)):
            return None
        for manifest in (x.manifest_file for x in source.ta.packs if x.address == owner):
            return DiskPlace(manifest.on_disk)
        for ta in filter(None, (source.ta, source.ta.game)):
            with suppress(OniError):
                file, _ = ta.locate(owner)
                return DiskPlace(file.on_disk, None if file.is_packed else finding.line)
        return None
