import numpy as np
import pytest

from tests.support import TA, art, pixels_of
from tests.writer import fnt, hpi

ASCII = TA / "fonts/ASCII.FNT"
WHITE, GREY = [255, 255, 255, 255], [0x22, 0x22, 0x22, 255]
GLYPHS = {
    0x3F: ["#", "."],
    0x41: ["##.", ".##"],
    0x42: ["#.", "#."],
    0x80: ["####", "...."],
    0xC6: [".", "#"],
}


@pytest.fixture
def font(tmp_path, monkeypatch):
    """Its five records take two bytes each, from byte 516."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.fnt").write_bytes(fnt(GLYPHS, baseline=-1))
    return "a.fnt"


def opaque(png):
    return art(pixels_of(png)[..., 3] > 0)


def test_info_takes_many_files_and_prints_their_paths_as_given(run, font):
    assert run("fnt", "info", f"./{font}", TA / "edge/first32.fnt").lines == [
        "./a.fnt: height=2  baseline=-1  first=0x00  glyphs=5",
        f"{TA / 'edge/first32.fnt'}: height=14  baseline=1  first=0x20  glyphs=94",
    ]


def test_info_goes_on_past_a_bad_file(run, font):
    result = run("fnt", "info", "nowhere.fnt", font, "--json")
    assert (result.status, len(result.err.splitlines())) == (2, 1)
    assert result.json == [{"file": font, "height": 2, "baseline": -1, "first": 0, "glyphs": 5}]


def test_describe_has_kbots_shape(run, font):
    described = [
        "FNT File: a.fnt",
        "File Size: 526 bytes",
        "",
        "Height:        2 px",
        "Baseline:      -1 (glyph rows start this many rows above the pen)",
        "First char:    0x00",
        "Glyphs:        5 / 256 defined",
        "Glyph width:   min=1 max=4 mean=2.2",
        "Ranges:        0x3F-0x3F, 0x41-0x42, 0x80-0x80, 0xC6-0xC6",
    ]
    assert run("fnt", "describe", font).lines == described
    assert run("fnt", "describe", font, "--list").lines == [
        *described,
        "",
        "Defined glyphs:",
        "  0x3F '?'  width=1  offset=0x0204  bytes=1",
        "  0x41 'A'  width=3  offset=0x0206  bytes=1",
        "  0x42 'B'  width=2  offset=0x0208  bytes=1",
        "  0x80  width=4  offset=0x020A  bytes=1",
        "  0xC6  width=1  offset=0x020C  bytes=1",
    ]


def test_describe_as_json(run, font):
    found = run("fnt", "describe", font, "--json").json
    assert found["width"] == {"min": 1, "max": 4, "mean": 2.2}
    assert found["ranges"] == [[0x3F, 0x3F], [0x41, 0x42], [0x80, 0x80], [0xC6, 0xC6]]
    assert [each["offset"] for each in found["list"]] == [516, 518, 520, 522, 524]


def test_describe_comix(run, ta_public, monkeypatch):
    monkeypatch.chdir(ta_public)
    lines = run("fnt", "describe", "COMIX.FNT", "--list").lines
    assert lines[:9] == [
        "FNT File: COMIX.FNT",
        "File Size: 1640 bytes",
        "",
        "Height:        14 px",
        "Baseline:      1 (glyph rows start this many rows above the pen)",
        "First char:    0x00",
        "Glyphs:        94 / 256 defined",
        "Glyph width:   min=3 max=13 mean=5.9",
        "Ranges:        0x20-0x7D",
    ]
    assert "  0x20 ' '  width=6  offset=0x0215  bytes=11" in lines
    assert "  0x23 '#'  width=13  offset=0x0236  bytes=23" in lines


def test_the_sheet_of_comix_is_kbots_pixel_for_pixel(run, ta_public):
    sheet = pixels_of(run("fnt", "sheet", ta_public / "COMIX.FNT").data)
    assert np.array_equal(sheet, pixels_of(ta_public / "COMIX-sheet.png"))


@pytest.mark.parametrize("path", sorted((TA / "edge").iterdir()), ids=lambda path: path.stem)
def test_every_edge_font_opens_with_a_warning_for_each_bad_glyph(run, path):
    result = run("fnt", "describe", path)
    assert result.status == 0
    warnings = [line for line in result.lines if line.startswith("Warning:")]
    assert len(warnings) == (path.stem in ("width0", "truncated-last-glyph"))
    assert run("fnt", "sheet", path).data.startswith(b"\x89PNG")


@pytest.mark.parametrize("path", sorted((TA / "not-ta").iterdir()), ids=lambda path: path.stem)
@pytest.mark.parametrize("command", ["info", "describe", "sheet"])
def test_other_formats_are_refused_by_name(run, path, command):
    name = {"bmf": "BMFont", "gdo": "GEM", "win": "Windows"}[path.stem[:3]]
    message = run("fnt", command, path).refusal
    assert path.name in message
    assert name in message


@pytest.mark.parametrize(
    ("spelled", "height"),
    [
        ("install:fonts/ascii.fnt", 19),
        ("install/totala1.hpi:FONTS\\Ascii.fnt", 14),
        ("hpi/stored-keybf.hpi:fonts/western.fnt", 17),
    ],
)
def test_a_font_in_an_archive_or_an_install(run, spelled, height):
    assert run("fnt", "info", f"{TA}/{spelled}", "--json").json[0]["height"] == height


def test_a_path_is_split_at_its_last_colon_and_only_if_it_is_no_file(run, tmp_path):
    (tmp_path / "C:a.hpi").write_bytes(hpi({"x.fnt": fnt({0x41: ["#"]}), "y.fnt": b""}))
    (tmp_path / "C:a.hpi:y.fnt").write_bytes(fnt({0x41: ["#", "#"]}))
    result = run("fnt", "info", tmp_path / "C:a.hpi:x.fnt", tmp_path / "C:a.hpi:y.fnt", "--json")
    assert [each["height"] for each in result.json] == [1, 2]


def test_a_sheet_has_cells_2_px_larger_than_the_widest_glyph(run, font, tmp_path):
    assert run("fnt", "sheet", font, "--target", "a.png") == (0, b"", "")
    expected = np.full((16 * 4, 16 * 6, 4), GREY)
    for code, rows in GLYPHS.items():
        for y, x in np.argwhere([[pixel == "#" for pixel in row] for row in rows]):
            expected[code // 16 * 4 + 1 + y, code % 16 * 6 + 1 + x] = WHITE
    assert np.array_equal(pixels_of(tmp_path / "a.png"), expected)


@pytest.mark.parametrize(
    ("options", "rows", "complaint"),
    [
        (["--text", "AB"], ["##.#.", ".###."], ""),
        (["--text", "€"], ["####", "...."], ""),
        (["--text", "Ж", "--codepage", "1251"], [".", "#"], "may be wrong"),
        (["--text", "\udcc6", "--codepage", "raw"], [".", "#"], ""),
        (["--text", ""], [".", "."], ""),
        (["--text", "Ж"], ["#", "."], "Ж"),
        (["--text", "BzB"], ["#.#.", "#.#."], "'z'"),
        (["--text", "-B"], ["#.", "#."], "'-'"),
        (["--text", "B\nA"], ["#.", "#."], "newline"),
    ],
)
def test_render_draws_one_line_and_names_what_it_could_not(run, font, options, rows, complaint):
    result = run("fnt", "render", font, *options)
    assert (result.status, opaque(result.data)) == (0, rows)
    assert complaint in result.err
    assert bool(result.err) == bool(complaint)


def test_a_missing_space_takes_no_room(run):
    result = run("fnt", "render", TA / "edge/no-space-A10x13.fnt", "--text", "A A")
    assert pixels_of(result.data).shape[:2] == (13, 20)


@pytest.mark.parametrize(
    ("options", "ink", "paper"),
    [
        ("", WHITE, [0, 0, 0, 0]),
        ("--fg #102030 --bg A0b0C0", [16, 32, 48, 255], [160, 176, 192, 255]),
        ("--fg #ff800080 --bg none", [255, 128, 0, 128], [0, 0, 0, 0]),
        ("--bg 20406080", WHITE, [32, 64, 96, 128]),
    ],
)
def test_colours_and_partial_alpha(run, font, options, ink, paper):
    result = run("fnt", "render", font, "--text", "B", *options.split())
    assert pixels_of(result.data)[0].tolist() == [ink, paper]


@pytest.mark.parametrize("flag", ["-t", "--target"])
def test_dump_names_each_glyph_by_its_byte(run, font, tmp_path, flag):
    assert run("fnt", "dump", font, flag, "new/glyphs").status == 0
    dumped = {path.name: opaque(path) for path in (tmp_path / "new/glyphs").iterdir()}
    assert dumped == {f"U+00{code:X}.png": rows for code, rows in GLYPHS.items()}


@pytest.mark.parametrize("arguments", [["sheet"], ["render", "--text", "Hello"]], ids=str)
def test_a_terminal_gets_block_characters_and_no_png(run, arguments):
    result = run("fnt", *arguments, ASCII, terminal=True)
    assert result.status == 0
    assert b"PNG" not in result.data
    assert set(result.out) & set("▀▄█")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["render", ASCII], "--text"),
        (["render", ASCII, "--text", "a", "--codepage", "klingon"], "klingon"),
        (["render", ASCII, "--text", "a", "--codepage", "base64"], "base64"),
        (["sheet", ASCII, "--fg", "#fff"], "#fff"),
        (["dump", ASCII], "--target"),
        (["info", TA / "install"], "name a font"),
        (["info", f"{TA}/install:fonts/none.fnt"], "fonts/none.fnt"),
        (["info", f"{TA}/install:palettes/palette.pal"], "not a Total Annihilation font"),
    ],
)
def test_refusals(run, arguments, cause):
    assert cause in run("fnt", *arguments).refusal


def test_a_bad_sum_gets_one_line(run, tmp_path):
    data = bytearray(hpi({"a.fnt": fnt(GLYPHS)}))
    data[data.index(b"SQSH") + 20] ^= 1
    (tmp_path / "a.hpi").write_bytes(data)
    assert "a.hpi:a.fnt: chunk 1: bad sum" in run("fnt", "info", f"{tmp_path}/a.hpi:a.fnt").refusal


@pytest.mark.parametrize(
    ("page", "status"), [("utf-16", 0), ("iso2022_jp", 0), ("cp424", 0), ("idna", 2), ("hex", 2)]
)
def test_an_odd_codec_gives_a_picture_or_one_line(run, page, status):
    font = TA / "install/mod.ufo:fonts/ascii.fnt"
    assert run("fnt", "render", font, "--text", "aé€温", "--codepage", page).status == status
