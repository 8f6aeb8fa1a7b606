"""A stand-in for Oni.exe: a Windows program with no code, only the table of text colours."""

import struct

from .instance import u16, u32

IMAGE_BASE = 0x400000
TABLE_ADDRESS = 0x533DA0
PE_OFFSET = 0x80
# Name, address from the image base, file offset. A reader has to pass the first to find the table.
SECTIONS = [(b".text", 0x1000, 0x1000), (b".data", 0x133000, 0x2000)]
SECTION_SIZE = 0x1000


def executable(colours, *, size=0):
    """The file for {letter: ARGB}, padded with zeros to `size`."""
    _, address, offset = SECTIONS[-1]
    entries = b"".join(struct.pack("<HxxI", ord(code), argb) for code, argb in colours.items())
    image = headers().ljust(offset + TABLE_ADDRESS - IMAGE_BASE - address, b"\0") + entries
    return image.ljust(max(size, offset + SECTION_SIZE), b"\0")


def headers():
    dos = (b"MZ".ljust(0x3C, b"\0") + u32(PE_OFFSET)).ljust(PE_OFFSET, b"\0")
    optional = (u16(0x10B).ljust(28, b"\0") + u32(IMAGE_BASE, 0x1000, 0x1000)).ljust(224, b"\0")
    coff = u16(0x14C, len(SECTIONS)) + bytes(12) + u16(len(optional), 0x10F)
    sections = b"".join(
        struct.pack("<8s4I16x", name, SECTION_SIZE, address, SECTION_SIZE, offset)
        for name, address, offset in SECTIONS
    )
    return dos + b"PE\0\0" + coff + optional + sections
