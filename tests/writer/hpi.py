"""Total Annihilation's archives: .hpi, .ufo, .ccx and .gp3."""

import struct
import zlib

from .instance import u16, u32

METHODS = {"stored": 0, "lz77": 1, "zlib": 2}
TRAILER = b"Copyright 1997 Cavedog Entertainment"
HEADER_SIZE = 20
CHUNK_SIZE = 65536
RING_SIZE = 4096


def hpi(files, *, method="zlib", seed=0, scrambled=False, trailer=True):
    """The archive of {path: bytes}. A path that ends in a slash is an empty folder."""
    out = bytearray(HEADER_SIZE)
    records = add_folder(out, tree_of(files))
    directory_end = len(out)
    for record, data in records:
        struct.pack_into("<IIB", out, record, len(out), len(data), METHODS[method])
        out += data if method == "stored" else packed(data, method, scrambled)
    header = b"HAPI" + u32(0x00010000, directory_end, seed, HEADER_SIZE)
    return header + enciphered(out, seed)[HEADER_SIZE:] + (TRAILER if trailer else b"")


def tree_of(files):
    root = {}
    for path, data in files.items():
        *folders, name = path.split("/")
        node = root
        for folder in folders:
            node = node.setdefault(folder, {})
        if name:
            node[name] = data
    return root


def add_folder(out, folder):
    """Appends a node and all under it. Returns each file's blank record, with its data."""
    entries = len(out) + 8
    out += u32(len(folder), entries) + bytes(9 * len(folder))
    records = []
    for index, (name, content) in enumerate(folder.items()):
        name_at, is_folder = len(out), isinstance(content, dict)
        out += name.encode("cp1252") + b"\0"
        struct.pack_into("<IIB", out, entries + 9 * index, name_at, len(out), is_folder)
        if is_folder:
            records += add_folder(out, content)
        else:
            records.append((len(out), content))
            out += bytes(9)
    return records


def enciphered(data, seed):
    seed &= 0xFF
    if seed in (0, 0xFF):
        return bytes(data)
    key = seed << 2 | seed >> 6
    return bytes((byte ^ key ^ position) & 0xFF for position, byte in enumerate(data))


def packed(data, method, scrambled):
    pieces = (data[at : at + CHUNK_SIZE] for at in range(0, len(data), CHUNK_SIZE))
    chunks = [chunk(piece, method, scrambled) for piece in pieces]
    return u32(*map(len, chunks)) + b"".join(chunks)


def chunk(data, method, scrambled):
    payload = zlib.compress(data) if method == "zlib" else lz77(data)
    if scrambled:
        payload = bytes(((byte ^ index) + index) & 0xFF for index, byte in enumerate(payload))
    header = b"SQSH" + bytes([2, METHODS[method], scrambled])
    return header + u32(len(payload), len(data), sum(payload)) + payload


def lz77(data):
    items, at = [], 0
    while at < len(data):
        position, length = longest_match(data, at)
        items.append(u16(position << 4 | length - 2) if position else data[at : at + 1])
        at += length
    items.append(u16(0))
    out = bytearray()
    for start in range(0, len(items), 8):
        group = items[start : start + 8]
        out.append(sum(1 << bit for bit, item in enumerate(group) if len(item) == 2))
        out += b"".join(group)
    return bytes(out)


def longest_match(data, at):
    """A ring position and a length, or (0, 1) for a literal. A match may overlap its copy."""
    for length in range(min(17, len(data) - at), 1, -1):
        start = data.rfind(data[at : at + length], max(at - RING_SIZE + 1, 0), at + length - 1)
        # Position 0 is both "not found" and the stream's end mark, so it cannot be used.
        if position := (start + 1) % RING_SIZE:
            return position, length
    return 0, 1
