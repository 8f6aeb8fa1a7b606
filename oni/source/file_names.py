"""What a file's name, or the start of an XML file, says about the instance that it stands for."""

import re
from contextlib import suppress

from oni.base.address import stem_of
from oni.base.files import BLOCK
from oni.base.trees import Entry
from oni.container.loose import with_tag
from oni.container.tags import ENGINE_NAMES
from oni.errors import OniError
from oni.templates.subtitles import TABLES, Subtitles

ARCHIVE_SUFFIXES = "zip", "7z", "rar"
_FOLDED_TABLES = {name.lower() for name in TABLES}
_FIRST_INSTANCE = re.compile(
    rb"<Oni\b[^>]*>(?:\s|<!--.*?-->)*+<(?:Instance\b[^>]*\btype=.)?(\w{4})\b", re.DOTALL
)


def suffix_of(path: str) -> str:
    """Return what follows the last dot, in lower case."""
    return path.rpartition(".")[2].lower()


def is_table_name(file_name: str) -> bool:
    """Return whether a file is named as one of the game's two tables, in any letter case."""
    stem = stem_of(file_name)
    return not _FOLDED_TABLES.isdisjoint((stem.lower(), with_tag(Subtitles.TAG, stem).lower()))


def tag_of(entry: Entry) -> str | None:
    """Return the tag of the instance that a file stands for. An XML file says so itself."""
    name, suffix = entry.name, suffix_of(entry.path)
    if suffix == "xml":
        with suppress(OniError):
            file = entry.open()
            start = file.fetch(0, min(file.size, BLOCK)).replace(b"\0", b"")  # it may be UTF-16
            found = _FIRST_INSTANCE.search(start)
            if found or b"<Oni" in start:
                return found[1].decode() if found else None
    if suffix == "txt":
        return Subtitles.TAG
    return name[:4] if name[:4] in ENGINE_NAMES else None


def holds_instance(entry: Entry, suffix: str) -> bool:
    """Return whether a file is a `.oni`, or a draft of one that oniscope reads."""
    if suffix == "xml":
        from oni.drafts.forms import FORMS

        return entry.name[:4] in FORMS or tag_of(entry) in FORMS
    return suffix == "oni" or (suffix == "txt" and is_table_name(entry.name))
