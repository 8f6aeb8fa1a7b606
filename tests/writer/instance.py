"""An instance, described as the format's tables describe it: values at offsets."""

import struct
from dataclasses import dataclass, field, replace


def u16(*values):
    return struct.pack(f"<{len(values)}H", *values)


def s16(*values):
    return struct.pack(f"<{len(values)}h", *values)


def u32(*values):
    return struct.pack(f"<{len(values)}I", *values)


def encoded(text):
    return text.encode("mac_roman") if isinstance(text, str) else text


def chars(text, size):
    """A string field. Text that fills it gets no NUL."""
    data = encoded(text)
    if len(data) > size:
        raise ValueError(f"{len(data)} bytes do not fit a field of {size}: {text!r}")
    return (data + b"\0")[:size]


@dataclass(frozen=True)
class Raw:
    """Bytes kept outside the instance, whose field holds their offset."""

    data: bytes
    # Pixels take two fields, one for the .raw and one for the .sep.
    pixels: bool = False


@dataclass(eq=False)
class Instance:
    """Each field is bytes, a Raw, a link or a list of links. Gaps are left to the file's fill.

    `size` is the body's, without the instance header; None makes a placeholder.
    """

    tag: str
    name: str | None
    size: int | None
    fields: dict = field(default_factory=dict, repr=False)

    def __post_init__(self):
        if self.name is not None:
            self.name = self.tag + self.name.removeprefix(self.tag)

    def named(self, name):
        return replace(self, name=name)

    def patched(self, fields):
        """A copy with these fields written over its own, which is how to damage one."""
        kept = {offset: value for offset, value in self.fields.items() if offset not in fields}
        return replace(self, fields=kept | fields)

    def links(self):
        for value in self.fields.values():
            for item in value if isinstance(value, list) else [value]:
                if isinstance(item, Instance | str):
                    yield item


def link_array(tag, name, links, fields=None):
    """The shape that most arrays share: a count at 0x14, and then the links."""
    links = list(links)
    head = fields or {0x14: u32(len(links))}
    return Instance(tag, name, 0x18 + 4 * len(links), head | {0x18: links})


def placeholder(name):
    return Instance(name[:4], name, None)


def hole(tag, size, name=None):
    """An instance that is never written, not even its header, so that it takes no disk."""
    return Instance(tag, name, size)


def dummy(name, data=bytes(range(56))):
    """An instance of a tag that oniscope does not decode."""
    return Instance(name[:4], name, len(data), {0: data})
