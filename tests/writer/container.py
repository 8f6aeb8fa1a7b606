"""Level files and .oni files: numbers the instances, resolves their links, lays out the blocks."""

import struct
from collections import Counter
from pathlib import Path

from . import checksums
from .instance import Instance, Raw, placeholder, u16, u32

HEADER_SIZE = 0x40
DESCRIPTOR_SIZE = 0x14
UNNAMED, PLACEHOLDER = 1, 2


def rounded(size):
    return -(-size // 32) * 32


def gather(roots, follow=lambda target: True):
    """The roots in their order, then what they link to, then placeholders for missing names."""
    found = list(dict.fromkeys(roots))
    seen, wanted = set(found), []
    for instance in found:  # grows as it is walked
        for target in instance.links():
            if isinstance(target, str) or not follow(target):
                wanted.append(getattr(target, "name", target))
            elif target not in seen:
                seen.add(target)
                found.append(target)
    held = {instance.name for instance in found}
    return found + [placeholder(name) for name in dict.fromkeys(wanted) if name not in held]


class Blocks:
    """The blocks of one file. `data` maps offsets to bytes, so that holes cost nothing."""

    def __init__(self, instances, file_id, *, retail, mac, one_raw=False):
        self.instances, self.file_id, self.retail, self.mac = instances, file_id, retail, mac
        self.indices = {each.name: index for index, each in enumerate(instances) if each.name}
        self.indices |= {each: index for index, each in enumerate(instances)}
        self.descriptors, self.names = bytearray(), bytearray()
        self.data, self.data_size = {}, 0
        # An offset of 0 means none, so nothing may start there.
        self.raw = bytearray(32)
        self.sep = self.raw if one_raw else bytearray(32)
        for index, instance in enumerate(instances):
            self.add(index, instance)

    def add(self, index, instance):
        name_offset, flags = 0, UNNAMED
        if instance.name:
            name_offset, flags = len(self.names), 0
            self.names += instance.name.encode("latin-1") + b"\0"
        if instance.size is None:
            offset, size, flags = 0, 0, flags | PLACEHOLDER
        else:
            offset, size = self.data_size + 8, instance.size + 8
            if self.retail:
                size = rounded(size)
            if instance.fields:
                header = u32(index << 8 | 1, self.file_id)
                self.data[self.data_size] = header + self.body(instance, size - 8)
            self.data_size += size
        self.descriptors += instance.tag.encode()[::-1] + u32(offset, name_offset, size, flags)

    def body(self, instance, size):
        body = bytearray((b"\xad\xde" if self.retail else b"\0\0") * (size // 2 + 1))
        for offset, value in instance.fields.items():
            data = self.encode(value)
            body[offset : offset + len(data)] = data
        return body[:size]

    def encode(self, value):
        match value:
            case None:
                return u32(0)
            case list():
                return b"".join(map(self.encode, value))
            case Instance() if value not in self.indices:
                return self.encode(value.name)
            case Instance() | str():
                return u32(self.indices[value] << 8 | 1)
            case Raw(data, pixels=True) if self.mac:
                return u32(0, append(self.sep, data))
            case Raw(data, pixels=True):
                return u32(append(self.raw, data), 0)
            case Raw(data):
                return u32(append(self.raw, data))
        return value

    def name_directory(self):
        named = [(each.name, index) for index, each in enumerate(self.instances) if each.name]
        return [u32(index, 0) for _, index in sorted(named)]

    def template_entries(self):
        known = checksums.MAC if self.mac else checksums.WINDOWS
        counts = Counter(instance.tag for instance in self.instances)
        return [
            struct.pack("<Q4sI", known.get(tag, 0), tag.encode()[::-1], count)
            for tag, count in sorted(counts.items())
        ]

    def header(self, version, *fields):
        checksum = checksums.MAC_SET if self.mac else checksums.WINDOWS_SET
        sizes = u16(HEADER_SIZE, DESCRIPTOR_SIZE, 0x10, 8)
        header = struct.pack("<Q4s", checksum, version) + sizes + u32(len(self.instances), *fields)
        return header.ljust(HEADER_SIZE, b"\0")

    def data_at(self, start):
        return {start + offset: data for offset, data in self.data.items()}


def append(block, data):
    offset = len(block)
    block += data.ljust(rounded(len(data)), b"\0")
    return offset


def level_pieces(number, instances, *, retail=True, mac=False):
    """For each of a level's extensions, the file's pieces by offset."""
    blocks = Blocks(gather(instances), number << 25 | 1, retail=retail, mac=mac)
    directory, templates = blocks.name_directory(), blocks.template_entries()
    tables = blocks.descriptors + b"".join(directory + templates)
    data_at = rounded(HEADER_SIZE + len(tables))
    names_at = rounded(data_at + blocks.data_size)
    counts = len(directory), len(templates)
    header = blocks.header(b"13RV", *counts, data_at, blocks.data_size, names_at, len(blocks.names))
    dat = {0: header + tables} | blocks.data_at(data_at) | {names_at: blocks.names}
    return {"dat": dat, "raw": {0: blocks.raw}} | ({"sep": {0: blocks.sep}} if mac else {})


def write_level(folder, number, instances, *, retail=True, mac=False, raw_size=0):
    """Writes levelN_Final.dat and its companions, and returns the .dat's path.

    The instances given take the first indices, in order. Whatever they link to comes along:
    to link to another level's instance, give its name. `retail=False` writes exact sizes and
    zero fill, as OniSplit does. `raw_size` extends the .raw with a hole.
    """
    stem = Path(folder, f"level{number}_Final")
    stem.parent.mkdir(parents=True, exist_ok=True)
    for extension, pieces in level_pieces(number, instances, retail=retail, mac=mac).items():
        write_sparse(stem.with_suffix(f".{extension}"), pieces, raw_size * (extension == "raw"))
    return stem.with_suffix(".dat")


def write_game(folder, levels, **options):
    """Writes {number: instances} into the folder's GameDataFolder, and returns the folder."""
    for number, instances in levels.items():
        write_level(Path(folder, "GameDataFolder"), number, instances, **options)
    return Path(folder)


def write_oni(folder, instance, *, mac=False, file_name=None):
    """Writes a named instance with its unnamed parts. Other named ones become placeholders."""
    instances = gather([instance], lambda target: target.name is None or target is instance)
    blocks = Blocks(instances, 0, retail=False, mac=mac, one_raw=True)
    names_at = rounded(HEADER_SIZE + len(blocks.descriptors))
    data_at = rounded(names_at + len(blocks.names))
    data_size = rounded(blocks.data_size)
    pieces = {HEADER_SIZE: blocks.descriptors, names_at: blocks.names} | blocks.data_at(data_at)
    raw_extent = 0, 0
    if len(blocks.raw) > 32:
        raw_extent = data_at + data_size, len(blocks.raw)
        pieces[data_at + data_size] = blocks.raw
    extents = data_at, data_size, names_at, len(blocks.names), *raw_extent
    pieces[0] = blocks.header(b"23RV", 0, 0, *extents)
    escaped = "".join(f"%{ord(c):02X}" if c in '%/\\:*?"<>|' else c for c in instance.name)
    path = Path(folder, file_name or f"{escaped}.oni")
    path.parent.mkdir(parents=True, exist_ok=True)
    write_sparse(path, pieces)
    return path


def write_sparse(path, pieces, least_size=0):
    with path.open("wb") as file:
        for offset, data in sorted(pieces.items()):
            file.seek(offset)
            file.write(data)
        file.truncate(max(file.tell(), least_size))
