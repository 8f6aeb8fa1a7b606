"""Text that is kept in tables rather than pages: SUBT and StNA."""

from itertools import accumulate

from .instance import Instance, Raw, chars, encoded, link_array, u16, u32


def subtitles(name, lines):
    """`lines` is a dict, or (key, text) pairs where a key must occur twice."""
    pairs = lines.items() if isinstance(lines, dict) else lines
    entries = [encoded(key) + b"\0" + encoded(text) + b"\0" for key, text in pairs]
    *offsets, _ = accumulate(map(len, entries), initial=0)
    fields = {0x10: Raw(b"".join(entries)), 0x14: u32(len(entries), *offsets)}
    return Instance("SUBT", name, 0x18 + 4 * len(entries), fields)


def name_array(name, names):
    links = [Instance("TStr", None, 128, {0: chars(text, 128)}) for text in names]
    return link_array("StNA", name, links, {0x16: u16(len(links))})
