from hashlib import sha256

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oni import open_source, open_ta
from oni.errors import DamagedError, UnsupportedError
from oni.ta.formats.gaf import Gaf
from oni.ta.formats.write import gaf_bytes
from oni.ta.line import lay_out_line
from tests.damage.test_properties import SEEDED
from tests.support import GAF_EXPECTED, TA
from tests.writer import Frame, frame, gaf, gaf_font, hpi

FONTS = [name for name in GAF_EXPECTED if GAF_EXPECTED[name]["font"]]
LETTER = frame("o#", "#+")
PALETTE = bytes(range(256)) * 4


def font_of(frames):
    return Gaf.open(gaf_font(frames), "a.gaf").font


def rows_of(glyph):
    pixels = [None if clear else x for x, clear in zip(glyph.colours, glyph.bitmap, strict=True)]
    return [pixels[y * glyph.width :][: glyph.width] for y in range(glyph.height)]


def as_kbot_reads(glyph):
    return [*glyph.metrics[1:], sha256(glyph.colours).hexdigest()[:16]]


@pytest.mark.parametrize("name", FONTS)
def test_a_font_reads_as_in_kbot(ta_file, name):
    expected, copy = GAF_EXPECTED[name], open_ta(ta_file(name)).the_font()
    font = copy.font
    assert list(map(as_kbot_reads, font.glyphs.values())) == expected["frames"]
    assert (font.line_height, font.placeholders) == (
        expected["line_height"],
        expected["placeholders"],
    )
    assert copy.stored.entry.name.decode() == expected["entry"]
    for text, width in expected["text_widths"].items():
        assert lay_out_line(font, text.encode("cp1252")).width == width


@pytest.mark.parametrize("name", sorted(GAF_EXPECTED.keys() - FONTS))
def test_other_gafs_are_pictures_whose_frames_read_as_in_kbot(ta_file, name):
    data = ta_file(name).read_bytes()
    with pytest.raises(UnsupportedError, match="a GAF of pictures, not a font"):
        Gaf.open(data, name)
    glyphs = Gaf.open(data, "anims/HattFont11.GAF").font.glyphs
    assert list(map(as_kbot_reads, glyphs.values())) == GAF_EXPECTED[name]["frames"]


@st.composite
def frames(draw):
    raw, key = draw(st.booleans()), draw(st.integers(0, 255))
    index = st.sampled_from([None, 0, 9, 255]) | st.integers(0, 255)
    runs = st.lists(
        st.tuples(index, st.sampled_from([1, 1, 1, 2, 3, 64, 65, 127, 128])), min_size=1
    )
    width = draw(st.sampled_from([1, 2, 7, 64, 65, 200]))
    rows = []
    for row in draw(st.lists(runs, min_size=1, max_size=3)):
        pixels = [None if raw and x == key else x for x, count in row for _ in range(count)]
        rows.append((pixels * width)[:width])
    origin = st.integers(-32768, 32767)
    return Frame(width, len(rows), rows, draw(origin), draw(origin), raw, key)


@SEEDED
@given(st.dictionaries(st.integers(0, 255), frames(), max_size=2))
def test_any_frame_is_read_as_it_was_written_and_survives_a_rebuild(written):
    dots = dict.fromkeys(range(256), frame("#"))  # quicker to read than the usual boxes
    stored = Gaf.open(gaf_font(dots | written), "a.gaf")
    for font in stored.font, Gaf.open(gaf_bytes(stored, {}), "b.gaf").font:
        assert not font.bad_glyphs
        for code, each in written.items():
            assert font.glyphs[code].metrics == (
                each.width,
                each.width,
                each.height,
                each.x,
                each.y,
            )
            assert rows_of(font.glyphs[code]) == each.rows


def test_a_run_is_cut_at_the_width_and_the_next_row_starts_by_the_length():
    rows = [bytes([0b11110, 5, 0xFF, 0xFF]), b"", bytes([0b11, 0b1100, 1, 2, 3, 4])]
    assert rows_of(font_of({65: Frame(3, 3, rows)}).glyphs[65]) == [
        [5] * 3,
        [None] * 3,
        [None, 1, 2],
    ]


def test_subframes_are_drawn_in_order_and_cut_to_their_parent():
    parts = frame("###", "###", y=2), frame("o.o", x=-1, y=1, raw=True)
    glyph = font_of({65: Frame(3, 2, [], y=2, subframes=parts)}).glyphs[65]
    assert rows_of(glyph) == [[66, 66, 66], [66, 93, 66]]


@pytest.mark.parametrize(
    ("bad", "why"),
    [
        (Frame(3, 1, [bytes([0b10, 5])]), "row 0 ends after 1 of its 3 pixels"),
        (Frame(3, 1, [bytes([0b1000, 5])]), "row 0 ends after 1 of its 3 pixels"),
        (Frame(900, 900, [], raw=True), "runs past the end of the file"),
        (Frame(2000, 1, [b""]), "past the limit of 1,024"),
        (LETTER._replace(subframes=(LETTER._replace(subframes=(LETTER,)),)), "have subframes"),
    ],
)
def test_a_bad_frame_costs_only_its_glyph(bad, why):
    font = font_of({65: bad})
    assert (list(font.bad_glyphs), len(font.glyphs)) == ([65], 255)
    assert why in font.bad_glyphs[65]


@pytest.mark.parametrize("size", [0, 7, 14, 100, -1])
def test_a_file_that_is_cut_off_is_damaged(size):
    with pytest.raises(DamagedError, match="not a GAF, or a damaged one"):
        Gaf.open(gaf_font({})[:size], "a.gaf")


def test_the_fields_of_an_empty_frame_stay_within_the_file():
    data = bytearray(gaf_font({0: Frame(0, 0, [])}))
    data[32:36] = b"\xff" * 4  # its pointer to pixels
    spans = Gaf.open(bytes(data), "a.gaf").spans()
    assert max(span.offset + span.size for span in spans) == len(data)


def test_a_font_without_an_i_says_what_the_game_does():
    font = Gaf.open(gaf([LETTER] * 0x42), "hattfont12.gaf").font
    assert "chance amount" in font.bad_glyphs[0x49]


def test_a_placeholder_is_known_by_its_pixels_and_not_its_record():
    box = "###", "#.#", "#.#", "###"
    font = font_of({65: frame(*box, y=1, raw=True), 66: frame(*box[:3], "##+")})
    assert font.placeholders == [code for code in range(0x21, 0x100) if code != 66]


def test_control_codes_are_skipped_and_only_nul_ends_a_line():
    line = lay_out_line(font_of({65: LETTER}), b"A\n\tA \0A")
    assert (line.data, line.width, line.skipped, line.cut) == (b"AA ", 7, [10, 9], b"\0A")


def write(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def test_a_folder_lists_its_gaf_fonts_and_not_its_pictures(tmp_path):
    files = {"anims/any.gaf": gaf_font({}), "anims/tank.gaf": gaf([LETTER]), "anims/empty.gaf": b""}
    write(tmp_path, files | {"anims/hattfont11.gaf": b"", "a.ufo": hpi(files)})
    fonts = [copy.address for copy in open_source(tmp_path).copies() if copy.is_font]
    assert fonts == ["anims/any.gaf", "anims/hattfont11.gaf", "a.ufo:anims/any.gaf"]


@pytest.mark.parametrize(
    ("holder", "opened"),
    [
        ({"Palettes/palette.pal": PALETTE}, ":anims/a.gaf"),
        ({"Palettes/palette.pal": PALETTE}, "/anims/a.gaf"),
        ({"anims/PALETTE.PAL": PALETTE}, "/anims/a.gaf"),
        ({"totala1.hpi": hpi({"palettes/PALETTE.PAL": PALETTE})}, ":anims/a.gaf"),
        ({"totala1.hpi": hpi({"palettes/PALETTE.PAL": PALETTE})}, "/anims/a.gaf"),
        ({"totala1.hpi": hpi({"palettes/PALETTE.PAL": PALETTE})}, "/mod.ufo:anims/b.gaf"),
    ],
)
def test_the_games_palette_is_found(tmp_path, holder, opened):
    font = gaf_font({})
    write(tmp_path, holder | {"anims/a.gaf": font, "mod.ufo": hpi({"anims/b.gaf": font})})
    assert open_ta(f"{tmp_path}{opened}").the_font().font.palette.colour(1) == bytes([4, 5, 6])


def test_no_other_file_passes_for_the_palette(tmp_path):
    write(tmp_path, {"palettes/GUIPAL.PAL": PALETTE, "palettes/PALETTE.PAL": PALETTE[:768]})
    write(tmp_path, {"a.gaf": (TA / "gaf/menu.gaf").read_bytes()})
    assert open_ta(tmp_path / "a.gaf").the_font().font.palette is None
