"""Setting keys in a `Mod_Info.cfg`, and leaving its other lines as they are."""

import re
from codecs import BOM_UTF8
from collections.abc import Mapping, Set
from typing import NamedTuple

from oni.source.packages import numbers_in, read_info

_LINE_END = re.compile(rb"\r\n|\r|\n")


class InfoChanges(NamedTuple):
    """What a build puts into its `Mod_Info.cfg`, whoever wrote the rest of that."""

    values: Mapping[str, str] = {}  # which replace any that are there
    has_scripts: bool = False
    depends_on: Set[int] = frozenset()

    def applied_to(self, data: bytes) -> bytes:
        """Return a file's content with these changes."""
        present = {key.lower(): value for key, value in read_info(data).items()}
        values = dict(self.values)
        if self.has_scripts and not present.get("hasbsl"):
            values["HasBsl"] = "Addon"
        if not self.depends_on <= (known := numbers_in(present.get("dependson", ""))):
            values["DependsOn"] = ",".join(f"{x:05}" for x in sorted({*known, *self.depends_on}))
        for key, value in values.items():
            if present.get(key.lower()) != value:
                data = _with_value(data, key, value)
        return data


def _with_value(data: bytes, key: str, value: str) -> bytes:
    mark, body = BOM_UTF8 * data.startswith(BOM_UTF8), data.removeprefix(BOM_UTF8)
    own = re.compile(rb"(?i)(?<![^\r\n])([ \t]*%b[ \t]*->)[^\r\n]*" % key.encode())
    body, count = own.subn(lambda found: found[1] + f" {value}".encode(), body)
    if not count:
        end = found[0] if (found := _LINE_END.search(body)) else b"\r\n"
        is_ended = not body or body.endswith((b"\r", b"\n"))
        body += end * (not is_ended) + f"{key} -> {value}".encode() + end
    return mark + body
