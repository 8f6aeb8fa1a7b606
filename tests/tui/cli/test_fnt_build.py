"""`fnt dump`, an editor, and `fnt build`."""

import re
import shutil
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from oni import open_ta
from tests.support import TA, TA_EXPECTED, art, draw_a_tilde, ink, pixels_of
from tests.writer import Frame, fnt, frame, gaf, gaf_font
from tests.writer.lantern.menu_font import palette

FNT = {0x20: ["..", "..", "..", ".."], 0x41: [".#..", "#.#.", "###.", "...."]}
GAF = {
    0x41: frame("o#o", "#+#", "#.#", x=1),
    0x49: frame(".", "#", "#", "o"),
    0x50: Frame(2, 2, [[9, 0], [None, None]], y=2),  # the key's index and black, both opaque
    0x67: frame("#+", ".o", y=1, raw=True),
    0x7F: frame("#", x=54, y=121),
}
NEW = ["......", "......", "..#...", ".#+#..", "..o...", "......", "......"]
COLOURS = {"#": (223, 190, 112, 255), "+": (175, 149, 88, 255), "o": (47, 47, 47, 255)}
DUMPS = {}  # many tests start from the same font, and a GAF has 256 pictures


class Desk:
    """A font in a folder of its own, and its glyphs dumped beside that."""

    def __init__(self, run, folder, name, data, colours=None):
        self.run, self.font, self.glyphs = run, folder / "game" / name, folder / "glyphs"
        self.out = folder / f"out{self.font.suffix}"
        self.font.parent.mkdir()
        self.font.write_bytes(data)
        if colours:
            self.font.with_name("PALETTE.PAL").write_bytes(colours)
        if pictures := DUMPS.get(key := (name, data, colours)):
            self.glyphs.mkdir()
            for file_name, png in pictures.items():
                (self.glyphs / file_name).write_bytes(png)
        else:
            assert run("fnt", "dump", self.font, "-t", self.glyphs).status == 0
            DUMPS[key] = {path.name: path.read_bytes() for path in self.glyphs.iterdir()}

    def path(self, code):
        return self.glyphs / f"U+{code:04X}.png"

    def draw(self, code, rows, colours=COLOURS):
        pixels = [[colours.get(pixel, (0, 0, 0, 0)) for pixel in row] for row in rows]
        Image.fromarray(np.array(pixels, np.uint8)).save(self.path(code))

    def resave(self, save):
        for path in list(self.glyphs.iterdir()):
            image = Image.fromarray(pixels_of(path))
            path.unlink()  # ext4 waits for the disk when a file is written over
            save(image, path)

    def build(self, *flags):
        return self.run("fnt", "build", self.font, "--glyphs", self.glyphs, "-o", self.out, *flags)

    def changes(self, *flags):
        result = self.build(*flags)
        assert result.status == 0, result.err
        old, new = (open_ta(path).the_font().font.glyphs for path in (self.font, self.out))
        return {code: g for code, g in new.items() if code not in old or g.crc != old[code].crc}


@pytest.fixture
def plain(run, tmp_path):
    return Desk(run, tmp_path, "a.fnt", fnt(FNT))


@pytest.fixture
def menu(run, tmp_path):
    return Desk(run, tmp_path, "a.gaf", gaf_font(GAF), palette())


def on(colour, mode="RGB"):
    def save(image, path):
        Image.alpha_composite(Image.new("RGBA", image.size, colour), image).convert(mode).save(path)

    return save


def reordered(image, path):
    colours, places = np.unique(np.asarray(image).reshape(-1, 4), axis=0, return_inverse=True)
    indexed = Image.fromarray(places.reshape(image.height, image.width).astype(np.uint8))
    indexed.putpalette(colours[:, :3].tobytes())
    indexed.save(path, transparency=colours[:, 3].tobytes())


def sixteen_bits(image, path):
    """Pillow does not write them."""
    rows = b"".join(b"\0" + np.repeat(row, 2).tobytes() for row in np.asarray(image))
    header = b"IHDR" + struct.pack(">IIBBxxx", *image.size, 16, 6)
    chunks = header, b"IDAT" + zlib.compress(rows), b"IEND"
    framed = (struct.pack(f">I{len(x)}sI", len(x) - 4, x, zlib.crc32(x)) for x in chunks)
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(framed))


def sixteen_greys(image, path):
    greys = np.asarray(image.convert("L"), np.uint16) * 257
    Image.fromarray(np.where(np.asarray(image)[..., 3], greys, 1).astype(np.uint16)).save(
        path, transparency=1
    )


def upper_case(image, path):
    image.save(path.with_name(path.name.upper()))


EDITORS = {
    "RGBA": Image.Image.save,
    "grey": lambda image, path: image.convert("LA").save(path),
    "16 bits": sixteen_bits,
    "16 bits of grey": sixteen_greys,
    "reordered": reordered,
    "on magenta": on("magenta"),
    "on black": on("black", "RGBA"),
    "upper case": upper_case,
}


@pytest.mark.parametrize("name", [name for name in TA_EXPECTED["fonts"] if "edge" not in name])
def test_a_fnt_comes_back_byte_for_byte(run, tmp_path, ta_file, name):
    desk = Desk(run, tmp_path, "a.fnt", ta_file(name).read_bytes())
    assert "no glyph has changed" in desk.build().err
    assert desk.out.read_bytes() == desk.font.read_bytes()
    assert run("fnt", "build", desk.font, "-o", "-").data == desk.font.read_bytes()


@pytest.mark.parametrize("editor", [None, Image.Image.save, reordered])
@pytest.mark.parametrize("name", ["made/gaf/menu.gaf", "public/hattfont12.GAF"])
def test_a_gaf_comes_back_pixel_for_pixel(run, tmp_path, ta_file, name, editor):
    desk = Desk(run, tmp_path, "a.gaf", ta_file(name).read_bytes())
    if editor:
        desk.resave(editor)
    assert desk.changes() == {}


def test_a_gaf_is_dumped_indexed_and_on_one_baseline(menu):
    with Image.open(menu.path(0x67)) as image:
        assert (image.mode, np.asarray(image)[4].tolist()) == ("P", [66, 69])
    assert art(pixels_of(menu.path(0x67))[..., 3]) == [*[".."] * 4, "##", ".#", ".."]
    assert art(pixels_of(menu.path(0x50))[..., 3]) == [*[".."] * 3, "##", *[".."] * 3]


def test_every_code_gets_a_compressed_frame_of_its_own(menu):
    menu.build()
    data = menu.out.read_bytes()
    (entry,) = struct.unpack_from("<I", data, 12)
    frames = struct.unpack_from("<512I", data, entry + 40)[::2]
    assert (len(set(frames)), {data[at + 8 : at + 12] for at in frames}) == (256, {b"\x09\1\0\0"})


@pytest.mark.parametrize("editor", EDITORS)
def test_any_editor_gives_the_same_gaf(menu, editor):
    menu.draw(0xE3, NEW)
    menu.resave(EDITORS[editor])
    ((code, glyph),) = menu.changes().items()
    assert (code, glyph.metrics) == (0xE3, (6, 6, 3, 0, 3))
    assert list(glyph.colours) == [9, 9, 66, 9, 9, 9, 9, 66, 69, 66, 9, 9, 9, 9, 93, 9, 9, 9]


@pytest.mark.parametrize("editor", [*EDITORS.values(), on("black", "1"), on("black", "L")])
def test_any_editor_gives_the_same_fnt(plain, editor):
    rows = ["###", "#.#", "###", "..."]
    plain.draw(0xE3, rows, {"#": (255, 255, 255, 255)})
    plain.resave(editor)
    assert plain.build().status == 0
    assert plain.out.read_bytes() == fnt(FNT | {0xE3: rows})


def test_a_lone_glyph_may_be_black_on_white(plain):
    shutil.rmtree(plain.glyphs)
    plain.glyphs.mkdir()
    rows = ["....", ".##.", ".#..", "...."]
    plain.draw(0x10, rows, {"#": (0, 0, 0, 255), ".": (255, 255, 255, 255)})
    assert ink(plain.changes()[0x10]) == rows


def test_a_code_below_the_tables_first_extends_the_table(run, tmp_path):
    desk = Desk(run, tmp_path, "a.fnt", fnt(FNT, first=0x20))
    desk.draw(0x10, ["#."] * 4)
    desk.build()
    assert desk.out.read_bytes() == fnt(FNT | {0x10: ["#."] * 4}, first=0x10)


def test_a_new_colour_becomes_the_nearest_and_a_glyph_keeps_its_overhang(menu):
    menu.draw(
        0x41,
        ["...."] * 4 + ["rkh."] + ["...."] * 2,
        {"r": (250, 200, 90, 255), "k": (40, 40, 60, 200), "h": (9, 9, 9, 60)},
    )
    glyph = menu.changes()[0x41]
    assert (list(glyph.colours), glyph.x) == ([66, 93, 9, 9], 1)
    assert "each of 2 colours becomes the nearest" in menu.build().err


def test_one_note_names_the_colour_that_was_chosen(menu):
    for code in 0x41, 0x42:
        menu.draw(code, ["...."] * 4 + ["r..."] + ["...."] * 2, {"r": (250, 200, 90, 255)})
    (note,) = (line for line in menu.build().err.splitlines() if "nearest" in line)
    assert "in 1 more, #fac85a becomes the nearest that the font uses: #" in note


def test_the_i_keeps_its_height_or_the_user_is_told(menu):
    menu.draw(0x49, ["..", "..", "..", "#.", "#.", "..", ".."])
    assert menu.changes()[0x49].metrics == (2, 2, 4, 0, 4)
    menu.draw(0x49, ["#."] * 5 + [".."] * 2)
    assert "the I grows from 4 to 5 rows" in menu.build("--force").err


def test_pictures_dumped_with_another_palette_than_is_at_hand(menu):
    menu.font.with_name("PALETTE.PAL").rename(moved := menu.out.with_name("moved.pal"))
    menu.draw(0xE3, NEW)
    assert set(menu.changes()[0xE3].colours) == {9, 66, 69, 93}
    menu.resave(Image.Image.save)
    assert "--palette" in menu.build("--force").refusal
    assert list(menu.changes("--palette", moved)) == [0xE3]


def test_stray_files_are_passed_over_but_no_picture_in_silence(plain):
    for name in (
        "Thumbs.db",
        ".DS_Store",
        "._U+0041.png",
        "U+0041.xcf",
        "U+00E3.bmp",
        "U+0041 copy.png",
    ):
        (plain.glyphs / name).write_bytes(b"?")
    result = plain.build()
    assert result.status == 0
    assert re.findall(r"([^/\\]+): left out", result.err) == ["U+0041 copy.png", "U+00E3.bmp"]


@pytest.mark.parametrize(
    ("name", "size", "cause"),
    [
        ("U+00E3.png", (3, 5), "its height is 5 px, and this font's pictures have 4 rows"),
        ("U+00E3.png", (256, 4), "its width is 256 px, and a glyph's is at most 255"),
        ("U+0141.png", (3, 4), "only the bytes up to 0xFF"),
        ("U+41.png", (3, 4), "U+0041.png is glyph 0x41 too"),
    ],
)
def test_a_glyph_that_cannot_be_stored_is_refused_by_name(plain, name, size, cause):
    Image.new("RGBA", size).save(plain.glyphs / name)
    message = plain.build().refusal
    assert (f"{name}: " in message, cause in message, plain.out.exists()) == (True, True, False)


@pytest.mark.parametrize(("size", "cause"), [(0, "not a PNG"), (20, "damaged"), (50, "damaged")])
def test_a_broken_png_is_refused_by_name(plain, size, cause):
    plain.path(0x41).write_bytes(plain.path(0x41).read_bytes()[:size])
    assert re.search(rf"U\+0041\.png: .*{cause}", plain.build().refusal)


def test_glyphs_past_the_reach_of_an_offset_are_refused(run, tmp_path):
    desk = Desk(run, tmp_path, "a.fnt", fnt({0x20: ["."] * 255}))
    for code in range(0x41, 0x4A):
        desk.draw(code, ["#" * 254 + "."] * 255)
    assert "U+0049.png: glyph 0x49 would start at byte 65,589" in desk.build().refusal


def test_letters_lost_in_their_background_are_refused(run, tmp_path):
    desk = Desk(run, tmp_path, "a.fnt", (TA / "fonts/ASCII.FNT").read_bytes())
    desk.resave(on("white"))
    assert "one colour all over" in desk.build().refusal


def test_a_background_in_a_colour_of_the_font_is_refused(menu):
    menu.draw(0xE3, NEW, COLOURS | {".": COLOURS["o"]})
    assert "make its background transparent" in menu.build().refusal


def test_an_empty_or_missing_folder_is_a_mistake(plain):
    shutil.rmtree(plain.glyphs)
    assert "no such file" in plain.build().refusal
    plain.glyphs.mkdir()
    assert "holds no PNG" in plain.build().refusal


def test_only_force_replaces_a_font_and_nothing_replaces_an_input(plain):
    plain.out.write_bytes(b"earlier")
    assert "--force" in plain.build().refusal
    assert plain.build("--force").status == 0
    plain.draw(0x42, ["#."] * 4)
    for target, cause in (plain.font, "being read"), (plain.path(0x41), "is a .fnt"):
        before, plain.out = target.read_bytes(), target
        assert cause in plain.build("--force").refusal
        assert target.read_bytes() == before


def test_entries_that_are_not_kept_are_named(run, tmp_path):
    desk = Desk(run, tmp_path, "a.gaf", gaf([frame("#")] * 256, [frame("o")]))
    assert "its first entry" in desk.build().err


def test_the_games_menu_font_gets_an_a_with_a_tilde(run, tmp_path, ta_public):
    font, colours = ((ta_public / name).read_bytes() for name in ("hattfont12.GAF", "PALETTE.PAL"))
    desk = Desk(run, tmp_path, "hattfont12.gaf", font, colours)
    assert "placeholder box for 'ã'" in run("fnt", "render", desk.font, "--text", "Não").err
    draw_a_tilde(desk.glyphs, 5)
    assert list(desk.changes()) == [0xE3]
    with_palette = "--palette", ta_public / "PALETTE.PAL"
    result = run("fnt", "render", desk.out, "--text", "Não", *with_palette)
    expected = np.hstack([pixels_of(desk.path(code)) for code in "Não".encode("cp1252")])
    assert result.err == ""
    assert np.array_equal(pixels_of(result.data), expected * (expected[..., 3:] > 0))
