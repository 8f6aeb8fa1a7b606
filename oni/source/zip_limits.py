"""The limits on what the members of a zip add up to, so that a small zip cannot ask for much."""

from collections import Counter
from contextlib import suppress

from oni import templates
from oni.base import limits
from oni.base.files import File
from oni.base.trees import Entry
from oni.base.zips import Zip
from oni.container.template import Trait
from oni.errors import OniError
from oni.source.file_names import holds_instance, suffix_of, tag_of


def check_sums(archive: Zip) -> None:
    """Raise if the members that would be parsed are too much together."""
    sums = Counter[limits.Limit]()

    def add(limit: limits.Limit, amount: int) -> None:
        sums[limit] += amount
        allowance = limits.ZIP_RATIO * archive.file.size if limit is limits.ZIP_INSTANCES else 0
        limit._replace(most=limit.most + allowance).check(sums[limit], archive.root)

    for path in archive.paths():
        entry = Entry(archive, path, path)
        file = entry.open()
        # A member that is too large by itself is refused alone, when it is read.
        if file.size <= limits.ZIP_MEMBER.most and (limit := _limit_for(entry)):
            add(limit, file.size)
            if limit is limits.ZIP_XML:
                add(limits.ZIP_XML_ELEMENTS, _count_elements(file))


def _count_elements(file: File) -> int:
    """Return about how many elements an XML file has, far sooner than a parser could."""
    with suppress(OniError):  # the damage is reported when the file is read
        data = file.fetch(0, file.size).replace(b"\0", b"")  # it may be UTF-16
        return data.count(b"<") - data.count(b"</")
    return 0


def _limit_for(entry: Entry) -> limits.Limit | None:
    """Return the limit that a member counts against, or None if it is never parsed."""
    suffix = suffix_of(entry.path)
    if suffix == "oni":
        template = templates.TEMPLATES.get(tag_of(entry) or "")
        return limits.ZIP_INSTANCES if template and Trait.PICTURE not in template.TRAITS else None
    if holds_instance(entry, suffix):
        return limits.ZIP_XML if suffix == "xml" else limits.ZIP_TEXTS
    return limits.ZIP_TEXTS if suffix in ("po", "pot", "bsl") else None
