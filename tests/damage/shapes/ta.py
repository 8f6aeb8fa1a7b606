"""Total Annihilation's fonts and archives."""

import struct

from tests import writer as w
from tests.damage.command import FINE, answered, refused
from tests.damage.shapes.registry import MIB, patch, shape
from tests.writer.container import write_sparse
from tests.writer.hpi import TRAILER, chunk, packed


@shape(refused("limit of 1,048,576", "fnt info SOURCE"))
def fnt_in_a_hole(folder):
    write_sparse(path := folder / "a.fnt", {0: w.fnt({65: ["#"]})}, 2000 * MIB)
    return path


def largest_fnt():
    """Every code leads to one glyph of the greatest size."""
    return bytes([255, 0, 0, 0]) + w.u16(516) * 256 + b"\xff" * (1 + (255 * 255 + 7) // 8)


@shape(
    answered(
        FINE,
        "fnt describe SOURCE --list",
        "fnt sheet SOURCE -o OUT.png",
        "export SOURCE -o OUT.bdf",
    )
)
def fnt_of_one_huge_glyph(folder):
    (path := folder / "a.fnt").write_bytes(largest_fnt())
    return path


def gaf_of(folder, frames):
    (path := folder / "a.gaf").write_bytes(w.gaf(frames))
    return path


@shape(refused("limit of 1,048,576", "fnt info SOURCE"))
def gaf_in_a_hole(folder):
    return patch(gaf_of(folder, [w.frame("#")] * 256), 2000 * MIB, b"\0")


@shape(refused("65,535 pixels on a side is past the limit", "fnt info SOURCE"))
def gaf_of_endless_frames(folder):
    return gaf_of(folder, [w.Frame(0xFFFF, 0xFFFF, [])] * 256)


@shape(refused("limit of 2,097,152 pixels and bytes", "fnt info SOURCE", "lint SOURCE"))
def gaf_of_one_huge_frame(folder):
    return gaf_of(folder, [w.Frame(1024, 1024, [[None] * 1024] * 1024)] * 256)


@shape(refused("limit of 2,097,152 pixels and bytes", "fnt info SOURCE"))
def gaf_of_many_subframes(folder):
    dot = w.frame("#")
    return gaf_of(folder, [dot._replace(subframes=(dot,) * 255)] * 256)


@shape(
    answered(
        FINE,
        "fnt sheet SOURCE -o OUT.png",
        "fnt render SOURCE --text ABCI -o OUT.png",
        "fnt dump SOURCE -t OUT",
        "fnt build SOURCE -o OUT.gaf",
        "export SOURCE -o OUT.bdf",
    )
)
def gaf_of_far_frames(folder):
    return gaf_of(folder, [w.frame("#", x=-32768, y=32767), w.frame("+", y=-32768)] * 128)


def archive(folder, directory, data=b""):
    header = b"HAPI" + w.u32(0x10000, 20 + len(directory), 0, 20)
    (path := folder / "a.hpi").write_bytes(header + directory + data + TRAILER)
    return path


def entry(name, target, flags):
    return struct.pack("<IIB", name, target, flags)


@shape(refused("the directory loops", "ls SOURCE"))
def archive_that_loops(folder):
    return archive(folder, w.u32(1, 28) + entry(37, 20, 1) + b"a\0")


@shape(refused("in a path is past the limit of 1,024", "ls SOURCE"))
def archive_nested_deeply(folder):
    starts = range(20, 20 + 18 * 20_000, 18)
    nodes = b"".join(w.u32(1, at + 8) + entry(at + 17, at + 18, 1) + b"\0" for at in starts)
    return archive(folder, nodes + w.u32(0, 0))


@shape(refused("2,147,483,647 entries lies outside", "ls SOURCE"))
def archive_of_huge_count(folder):
    return archive(folder, w.u32(0x7FFFFFFF, 28) + bytes(9))


@shape(refused("directory is past the limit of 16,777,216", "ls SOURCE"))
def archive_directory_in_a_hole(folder):
    path = patch(archive(folder, w.u32(0, 0)), 8, w.u32(60 * MIB, 0xBF))
    return patch(path, 61 * MIB, b"\0")


@shape(refused("folders share their entries", "ls SOURCE"))
def archive_folders_of_the_same_entries(folder):
    count, name = 440, b"n" * 500 + b"\0"
    names, nodes, files = 28 + 9 * count, 529 + 9 * count, 529 + 17 * count
    directory = w.u32(count, 28) + b"".join(
        entry(names + n, nodes + 8 * n, 1) for n in range(count)
    )
    directory += name + w.u32(count, files) * count
    directory += b"".join(entry(names + n, files + 9 * count, 0) for n in range(count))
    return archive(folder, directory + entry(0, 0, 0))


def archive_of_one_file(folder, count, size, data):
    names, record = 28 + 9 * count, 28 + 19 * count
    directory = w.u32(count, 28) + b"".join(entry(names + 10 * n, record, 0) for n in range(count))
    directory += b"".join(b"%05d.fnt\0" % n for n in range(count)) + entry(record + 9, size, 1)
    return archive(folder, directory, data)


FIRST_FONT = "fnt info SOURCE:00000.fnt"


@shape(refused("limit of 1,048,576", FIRST_FONT, "lint SOURCE"))
def archive_that_lies_about_a_size(folder):
    return archive_of_one_file(folder, 1, 0xFFFFFFFF, packed(bytes(100), "zlib", False))


@shape(refused("should unpack to 100 bytes", FIRST_FONT))
def archive_chunk_that_inflates(folder):
    data = chunk(bytes(100 * MIB), "zlib", False)
    return archive_of_one_file(folder, 1, 100, w.u32(len(data)) + data)


@shape(refused("limit of 4,194,304 bytes of fonts", "lint SOURCE", "diff SOURCE SOURCE"))
def archive_of_one_padded_font(folder):
    font = largest_fnt().ljust(MIB, b"\0")
    return archive_of_one_file(folder, 5000, MIB, packed(font, "zlib", False))


@shape(refused("limit of 4,194,304 bytes of fonts", "lint SOURCE", "diff SOURCE SOURCE"))
def archive_of_one_font(folder):
    font = largest_fnt()
    return archive_of_one_file(folder, 5000, len(font), packed(font, "lz77", False))
