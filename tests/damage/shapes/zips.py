"""Zipped packages. They are packed by hand, since `zipfile` writes none that lies or overlaps."""

import struct
import zlib
from typing import NamedTuple

from tests import writer as w
from tests.damage.command import FINE, answered, refused
from tests.damage.shapes.registry import MIB, shape

LOCAL = struct.Struct("<4s5H3I2H")
LISTED = struct.Struct("<4s6H3I5H2I")
END = struct.Struct("<4s4H2IH")
DEFLATED = 8
LAST_BLOCK = b"\3\0"
FOLDER = b"45000A/oni/common/level1_Final/"


class Member(NamedTuple):
    packed: bytes
    size: int
    crc: int

    def header(self, name, extra=0):
        fields = DEFLATED, 0, 0, self.crc, len(self.packed), self.size, len(name), extra
        return LOCAL.pack(b"PK\3\4", 20, 0, *fields) + name

    def listing(self, name, offset):
        fields = DEFLATED, 0, 0, self.crc, len(self.packed), self.size, len(name)
        return LISTED.pack(b"PK\1\2", 20, 20, 0, *fields, 0, 0, 0, 0, 0, offset) + name


def blocks(data):
    """Deflated so that they can be joined to any others."""
    packer = zlib.compressobj(wbits=-15)
    return packer.compress(data) + packer.flush(zlib.Z_FULL_FLUSH)


def padded(data, mebibytes):
    zeros, crc = bytes(MIB), zlib.crc32(data)
    for _ in range(mebibytes):
        crc = zlib.crc32(zeros, crc)
    packed = blocks(data) + blocks(zeros) * mebibytes + LAST_BLOCK
    return Member(packed, len(data) + mebibytes * MIB, crc)


def console(folder):
    return w.write_oni(folder, w.console("door", ["a"])).read_bytes()


def names(count):
    return [FOLDER + b"TxtC%04d.oni" % number for number in range(count)]


def written(folder, data, listings):
    directory, count = b"".join(listings), min(len(listings), 0xFFFF)
    end = END.pack(b"PK\5\6", 0, 0, count, count, len(directory), len(data), 0)
    (path := folder / "a.zip").write_bytes(data + directory + end)
    return path


def copies(folder, member, names):
    data, listings = bytearray(), []
    for name in names:
        listings.append(member.listing(name, len(data)))
        data += member.header(name) + member.packed
    return written(folder, data, listings)


@shape(refused("bytes when unpacked is past the limit of 67,108,864", "text SOURCE"))
def zip_bomb(folder):
    return copies(folder, padded(console(folder), 100), names(1))


@shape(refused("Bad CRC", "text SOURCE"))
def zip_bomb_that_lies_about_its_size(folder):
    """2,000 MiB, which is more than the command has room for."""
    return copies(folder, Member(blocks(bytes(MIB)) * 2000 + LAST_BLOCK, 1000, 0), names(1))


@shape(refused("200,000 entries is past the limit of 100,000", "ls SOURCE"))
def zip_of_200_000_entries(folder):
    return written(folder, b"", [Member(b"", 0, 0).listing(b"a", 0)] * 200_000)


@shape(refused("bytes when unpacked is past the limit of 1,073,741,824", "ls SOURCE"))
def zip_of_many_large_members(folder):
    return copies(folder, padded(console(folder), 60), names(100))


@shape(answered(FINE, "text SOURCE"))
def zip_of_large_members_within_the_limits(folder):
    """Five of 60 MiB are more than stay unpacked at once."""
    path = zip_of_consoles_that_shrink_too_well(folder)
    path.write_bytes(bytes(4 * MIB) + path.read_bytes())  # as a self-extracting zip has its program
    return path


@shape(refused("for a zip this small", "lint SOURCE"))
def zip_of_consoles_that_shrink_too_well(folder):
    return copies(folder, padded(console(folder), 60), names(5))


@shape(refused("its members overlap", "text SOURCE"))
def zip_of_overlapping_members(folder):
    """Each header's extra field skips the later ones, to 10 MB that unpack to one small file."""
    member = padded(console(folder), 0)
    member = member._replace(packed=b"\0\0\0\xff\xff" * 2_000_000 + member.packed)
    step, listed = len(member.header(names(1)[0])), list(enumerate(names(800)))
    headers = b"".join(member.header(name, step * (799 - n)) for n, name in listed)
    listings = [member.listing(name, step * n) for n, name in listed]
    return written(folder, headers + member.packed, listings)
