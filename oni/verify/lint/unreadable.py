"""Errors of reading as findings, so that a list of problems can show them beside the others."""

import os
from collections.abc import Sequence

from oni.errors import OniError
from oni.opening import Source
from oni.verify.lint.findings import ERROR, Finding, Location

UNREADABLE = "unreadable"


def unreadable_findings(errors: Sequence[OniError], source: Source) -> list[Finding]:
    """Return a finding for each error, at the address of its file if the source lists that."""
    addresses = _addresses_by_place(errors, source) if errors else {}
    return [
        Finding(UNREADABLE, ERROR, Location(addresses.get(_file_of(error), "")), str(error))
        for error in errors
    ]


def _file_of(error: OniError) -> str:
    return error.place.partition(": ")[0]  # an instance's name may follow


def _addresses_by_place(errors: Sequence[OniError], source: Source) -> dict[str, str]:
    names = {os.path.basename(_file_of(error)) for error in errors}  # making every path is slow
    files = (file for file in (source.oni.files if source.oni else ()) if file.entry.name in names)
    addresses = {str(file.path): file.path_address for file in files}
    if ta := source.ta:
        addresses |= {copy.place: copy.address for copy in ta.copies([]) if copy.is_listed}
    return addresses
