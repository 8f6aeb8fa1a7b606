"""Oni's levels and subtitle sources."""

from itertools import product
from string import ascii_letters

from tests import writer as w
from tests.damage.command import FINE, FOUND, answered, refused
from tests.damage.shapes.registry import MIB, patch, shape
from tests.writer.container import write_sparse
from tests.writer.fonts import GLYPH
from tests.writer.instance import link_array

LONG = "some words " * 34


def level(folder, *instances, family=None, **options):
    return w.write_level(folder, 0, [*instances, family or w.tiny_family()], **options)


def sparse_level(folder, rows, pieces, data_size):
    """A level of unnamed (tag, offset, size) rows, over a data block that is mostly a hole."""
    table = b"".join(tag[::-1] + w.u32(offset, 0, size, 1) for tag, offset, size in rows)
    path, start = level(folder), 0x40 + len(table)
    header = path.read_bytes()[:0x14] + w.u32(len(rows), 0, 0, start, data_size, 0, 0, 0, 0, 0, 0)
    data = {start + offset: piece for offset, piece in pieces.items()}
    write_sparse(path, {0: header + table} | data, start + data_size)
    return path


def font_of(arrays, bitmaps=b"", size=10):
    fields = {0x14: arrays + [None] * (256 - len(arrays)), 0x414: w.u32(len(bitmaps) // 4)}
    font = w.font(size, w.BOLD, {}).patched(fields | {0x418: bitmaps})
    font.size += len(bitmaps)
    return font


def glyph_array(width, height, advance=1):
    slots = b"".join(GLYPH.pack(code, advance, width, height, 0, 0, 0, 0) for code in range(256))
    return w.Instance("TSGA", None, len(slots), {0: slots})


WHOLE = "check SOURCE", "lint SOURCE", "text SOURCE"
DIFF, PAGE = "diff SOUND SOURCE", "page SOURCE TxtCdoor -o OUT.png"
BDF = "export SOURCE TSFFTahoma --size 10 --style 1 -o OUT.bdf"
SHEET = "sheet SOURCE --size 10 --style 1 -o OUT.png"
SHARED_TEXT = "limit of 131,072 bytes of text that is used more than once"
SHARED_GLYPHS = "limit of 32,768 glyphs that are used more than once"
PICTURE = "pixels is past the limit of 20,971,520"


@shape(refused("cut off: the descriptors", "ls SOURCE", "check SOURCE"))
def huge_descriptor_count(folder):
    return patch(level(folder), 0x14, w.u32(0xFFFFFFFF))


@shape(refused("blank descriptors is past the limit of 4,096", "ls SOURCE", "lint SOURCE"))
def descriptors_in_a_hole(folder):
    return patch(patch(level(folder), 0x14, w.u32(450_000)), 10 * MIB, b"\0")


@shape(refused("name block is past the limit of 67,108,864", "ls SOURCE"))
def name_block_in_a_hole(folder):
    return patch(patch(level(folder), 0x2C, w.u32(2000 * MIB)), 2001 * MIB, b"\0")


@shape(answered(FINE, "ls SOURCE"))
def a_tag_for_each_instance(folder):
    tags = ("A" + "".join(letters) for letters in product(ascii_letters[:28], repeat=3))
    return level(folder, *(w.dummy(f"{tag}x", b"x") for tag in tags))


@shape(refused("needs 17,179,869,180 bytes", *WHOLE))
def huge_array_count(folder):
    return level(folder, w.string_array(["a"]).patched({0x14: w.u32(0xFFFFFFFF)}))


@shape(refused("limit of 134,217,728 bytes of instances", *WHOLE))
def huge_instances_in_a_hole(folder):
    rows = [(b"IGSt", 8 + n * 60 * MIB, 60 * MIB) for n in range(30)]
    return sparse_level(folder, rows, {}, 1800 * MIB)


@shape(refused("limit of 131,072 links and fields", *WHOLE, "text SOURCE --raw"))
def long_arrays_in_a_hole(folder):
    starts = range(8, 200 * MIB, MIB // 4)
    rows = [(b"IGSA", start, MIB // 4) for start in starts]
    return sparse_level(folder, rows, {start + 0x14: w.u32(16_000) for start in starts}, 201 * MIB)


@shape(refused("65,000 items is past the limit", "show SOURCE level0/0 --json", "lint SOURCE"))
def long_dialog_in_a_hole(folder):
    return sparse_level(folder, [(b"WMDD", 8, 20 * MIB)], {8 + 0x114: w.u32(65_000)}, 21 * MIB)


@shape(refused("limit of 262,144 bytes that instances share", *WHOLE))
def descriptors_on_one_string(folder):
    rows = [(b"IGSt", 8, 408)] * 20_000
    return sparse_level(folder, rows, {0x18: LONG.encode()}, 416)


@shape(refused("limit of 134,217,728 bytes of instances", *WHOLE))
def descriptors_on_one_large_body(folder):
    rows = [(b"IGSt", 8 + n, 60 * MIB) for n in range(2000)]
    return sparse_level(folder, rows, {}, 61 * MIB)


@shape(refused(SHARED_TEXT, *WHOLE, DIFF, PAGE, "text SOURCE --raw"))
def links_to_one_string(folder):
    return level(folder, w.console("door", [w.string(LONG)] * 16_000))


@shape(answered(FOUND, "lint SOURCE", DIFF), answered(FINE, PAGE))
def links_to_one_string_within_the_limits(folder):
    """320 x 374 bytes is under 128 KiB, and far more than the console's box holds."""
    return level(folder, w.console("door", [w.string(LONG)] * 320))


@shape(
    answered(FINE, "check SOURCE"),
    refused("limit of 16,384 linked parts", "lint SOURCE", "text SOURCE", DIFF),
)
def links_to_one_page(folder):
    """The check lines take each instance once, however many links lead to it."""
    return level(folder, w.console("door", *[w.page([w.string(LONG)] * 100)] * 30_000))


@shape(answered(FINE, "check SOURCE"), refused(SHARED_TEXT, "lint SOURCE", "text SOURCE", DIFF))
def consoles_of_one_page_array(folder):
    first = w.console("door", *[["a line"] * 30] * 30)
    return level(folder, *(first.named(f"door{n}") for n in range(3000)))


@shape(refused(SHARED_TEXT, "lint SOURCE", DIFF))
def consoles_of_one_empty_page_array(folder):
    first = w.console("door", *[None] * 16_000)
    return level(folder, *(first.named(f"door{n}") for n in range(3000)))


@shape(refused("text needs 384 bytes", *WHOLE))
def links_to_one_damaged_string(folder):
    array = w.string_array([w.hole("IGSt", 8)] * 16_000)
    return level(folder, w.console("door", w.page(array)))


@shape(answered(FOUND, "lint SOURCE"))
def a_chain_of_wrong_links(folder):
    chain = [w.string_array([])]
    for _ in range(4000):
        chain.append(w.string_array([chain[-1]]))
    return level(folder, *chain)


@shape(answered(FOUND, "lint SOURCE"))
def an_array_of_itself(folder):
    array = link_array("IGSA", None, [None] * 16_000)
    array.fields[0x18] = [array] * 16_000
    return level(folder, array)


@shape(refused(SHARED_GLYPHS, "check SOURCE", "lint SOURCE", DIFF, BDF))
def links_to_one_glyph_array(folder):
    arrays = [glyph_array(1, 1)] * 256
    fonts = [font_of(arrays, bytes(4), size) for size in range(200)]
    return level(folder, family=w.family("Tahoma", fonts))


@shape(refused("60,000 fonts is past the limit of 256", "check SOURCE", "lint SOURCE", DIFF))
def links_to_one_font(folder):
    return level(folder, family=w.family("Tahoma", [w.block_font()] * 60_000))


@shape(refused(SHARED_GLYPHS, "check SOURCE", DIFF), answered(FOUND, "lint SOURCE"))
def families_of_one_font(folder):
    font = font_of([glyph_array(0, 0) for _ in range(8)])
    return level(folder, *(w.family(f"f{n}", [font] * 10) for n in range(1000)))


@shape(
    refused(
        "limit of 16,777,216 pixels that glyphs share",
        "check SOURCE",
        "lint SOURCE",
        BDF,
        SHEET,
        PAGE,
    )
)
def overlapping_glyphs(folder):
    font = font_of([glyph_array(500, 500, advance=0)], b"\1" * 250_000)
    return level(folder, w.console("door", [LONG] * 20), family=w.family("Tahoma", [font]))


@shape(answered(FINE, "check SOURCE", BDF, SHEET))
def overlapping_glyphs_within_the_limits(folder):
    """255 x 62,500 shared pixels is under 16 Mi."""
    font = font_of([glyph_array(250, 250)], b"\1" * 62_500)
    return level(folder, family=w.family("Tahoma", [font]))


@shape(refused("10,485,760 rows of pixels is past the limit", BDF))
def overlapping_thin_glyphs(folder):
    font = font_of([glyph_array(1, 1024) for _ in range(40)], b"\1" * 1024)
    return level(folder, family=w.family("Tahoma", [font]))


@shape(answered(FINE, "check SOURCE"), answered(FINE, "lint SOURCE"))
def glyphs_in_a_hole(folder):
    """60 Mi pixels in a font of 61 MiB: both are under 64."""
    rows = [(b"TSFF", 8, 40), (b"TSGA", 64, 5128), (b"TSFT", 8192, 61 * MIB)]
    slots = b"".join(GLYPH.pack(n, 1, 1024, 1024, 0, 0, n * MIB // 4, 0) for n in range(60))
    pieces = {8 + 0x14: w.u32(1, 0x201), 64: slots, 8192 + 0x14: w.u32(0x101)}
    return sparse_level(folder, rows, pieces | {8192 + 0x414: w.u32(15 * MIB)}, 62 * MIB)


@shape(
    refused("glyphs to draw is past the limit of 33,554,432", PAGE),
    answered(FINE, "layout SOURCE aaaaaaaaaaaaaaaaaaaaaaaa --width 1 -o OUT.png"),
)
def one_glyph_drawn_over_itself(folder):
    """A million pixels a letter: 24 letters are under 32 Mi, and a page of them is not."""
    letter = w.Glyph(0, 1000, 1000, 0, 0, bytes(1_000_000))
    font = w.font(10, w.BOLD, {ord("a"): letter}, ascent=0, descent=0, leading=0)
    return level(folder, w.console("door", ["a" * 380] * 50), family=w.family("Tahoma", [font]))


@shape(answered(FINE, "lint SOURCE", "export SOURCE SUBTsubtitles/key -o OUT.png"))
def huge_line_height(folder):
    lines = w.subtitles("subtitles", {"key": "a " * 8000})
    return level(folder, lines, family=w.tiny_family(leading=5000))


@shape(answered(FINE, "lint SOURCE"), refused(PICTURE, PAGE))
def huge_dialog_box(folder):
    return level(folder, w.console("door", ["a"]), w.console_dialog(main=(32767, 32767)))


@shape(answered(FINE, PAGE))
def huge_dialog_box_within_the_limits(folder):
    """4,400 x 4,400 is under 20 Mi pixels."""
    return level(folder, w.console("door", ["a"]), w.console_dialog(main=(4400, 4400)))


@shape(refused("title needs 256 bytes", "lint SOURCE", lines=21))
def many_texts_and_many_damaged_dialogs(folder):
    dialogs = [w.hole("WMDD", 8, f"d{n}") for n in range(500)]
    return level(folder, w.console("door", ["a"] * 500), *dialogs)


@shape(refused(PICTURE, "export SOURCE TXMPbig -o OUT.png", DIFF))
def huge_texture(folder):
    return level(folder, w.raw_texture("big", 65535, 65535, w.RGBA, b""), raw_size=2000 * MIB)


@shape(
    answered(FINE, "export SOURCE TXMPbig0 -o OUT.png"),
    refused("limit of 536,870,912 bytes of textures", DIFF),
)
def textures_in_a_hole(folder):
    """Each has 16 Mi pixels, and only their total is too much."""
    textures = [w.raw_texture(f"big{n}", 4096, 4096, w.ARGB1555, b"") for n in range(500)]
    return level(folder, *textures, raw_size=33 * MIB)


@shape(refused(SHARED_TEXT, *WHOLE, DIFF))
def subtitles_on_one_line(folder):
    lines = w.subtitles("subtitles", {"key": LONG}).patched({0x14: w.u32(10_000)})
    lines.fields[0x18] = w.u32(*[n % 4 for n in range(10_000)])
    lines.size += 40_000
    return level(folder, lines)


@shape(answered(FOUND, "lint SOURCE"))
def subtitle_keys_of_every_length(folder):
    keys = [*("k" * length for length in range(1, 500)), *map(str, range(5000))]
    return level(folder, w.subtitles("subtitles", dict.fromkeys(keys, "")))


def subtitle_source(folder, data):
    write_sparse(path := folder / "SUBTsubtitles.txt", data)
    return path


@shape(refused("limit of 50,000 findings", "lint SOURCE"))
def blank_lines(folder):
    return subtitle_source(folder, {0: b"\n" * 65_000})


@shape(refused("limit of 50,000 findings", "lint SOURCE", "lint SOURCE --json"))
def a_finding_for_each_byte(folder):
    return subtitle_source(folder, {0: b"".join(b"k%d=%s\n" % (n, b"]" * 9000) for n in range(99))})


@shape(refused("limit of 4,194,304", "text SOURCE"))
def subtitle_source_in_a_hole(folder):
    return subtitle_source(folder, {2000 * MIB: b"a=b"})
