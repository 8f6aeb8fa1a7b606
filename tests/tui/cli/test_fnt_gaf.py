"""The commands on a GAF font."""

import re

import pytest

from tests.support import TA, art, pixels_of
from tests.writer import frame, gaf_font, hpi

MENU = TA / "gaf/menu.gaf"
FRAMES = {
    0x41: frame("#o", "#o"),
    0x49: frame("#", "#", "#", "#"),
    0x62: frame("##", x=-1),
    0x67: frame("+", "+", "+", "+", "o", y=1),
    0x7F: frame("#", x=54, y=121),
}


@pytest.fixture
def font(tmp_path):
    (tmp_path / "a.gaf").write_bytes(gaf_font(FRAMES))
    return tmp_path / "a.gaf"


def test_glyphs_share_a_baseline_and_the_space_is_never_drawn(run, font):
    result = run("fnt", "render", font, "--text", "I Ag\x7f\nb")
    assert art(pixels_of(result.data)[..., 3] > 0) == [
        "#..........",
        "#..........",
        "#...##.....",
        "#...###..##",
        *["......#...."] * 4,
    ]
    assert "skips" in result.err
    assert "(0x7F) far from the line" in result.err


def test_colours_are_greys_with_a_note_until_a_palette_is_at_hand(run, font, tmp_path):
    plain = run("fnt", "render", font, "--text", "A")
    assert pixels_of(plain.data)[3, :, :3].tolist() == [[223] * 3, [47] * 3]
    assert "not the game's colours" in plain.err
    assert "not the game's colours" in run("export", font, "-o", tmp_path / "a.png").err
    (tmp_path / "mod.pal").write_bytes(b"".join(bytes([n, 1, 2, 0]) for n in range(256)))
    coloured = run("fnt", "render", font, "--text", "A", "--palette", tmp_path / "mod.pal")
    assert (pixels_of(coloured.data)[3].tolist(), coloured.err) == (
        [[66, 1, 2, 255], [93, 1, 2, 255]],
        "",
    )
    assert (
        "not a Total Annihilation palette" in run("fnt", "sheet", font, "--palette", font).refusal
    )


def test_a_frame_far_from_its_cell_does_not_size_the_sheet(run, font):
    assert pixels_of(run("fnt", "sheet", font).data).shape[:2] == (16 * (8 + 2), 16 * (3 + 2))


def test_describe_counts_the_boxes(run):
    lines = run("fnt", "describe", MENU, "--list").lines
    assert (lines[0], lines[3]) == (f"GAF File: {MENU}", "Height:        11 px")
    assert lines[9].startswith("Placeholders:  120 (only a box: 0x7F-0xC3, 0xC5-0xD5,")
    assert any(line.startswith("  0x61 'a'  width=8  height=7  x=0  y=6  ") for line in lines)
    assert run("fnt", "describe", MENU, "--json").json["placeholders"] == 120


def test_a_gaf_is_known_by_its_content_under_any_name(run, tmp_path):
    (tmp_path / "a.fnt").write_bytes(MENU.read_bytes())
    assert run("fnt", "info", tmp_path / "a.fnt", "--json").json[0]["glyphs"] == 256


@pytest.mark.parametrize("command", [["fnt", "info"], ["fnt", "sheet"], ["ls"]], ids=str)
def test_pictures_are_not_called_damaged(run, command):
    message = run(*command, TA / "gaf/sprite.gaf").refusal
    assert "pictures" in message
    assert "damaged" not in message


def test_show_lists_the_fields_of_a_font_in_an_archive(run, font, tmp_path):
    (tmp_path / "a.ufo").write_bytes(hpi({"anims/x.gaf": font.read_bytes()}))
    shown = run("show", tmp_path / "a.ufo", "anims/x.gaf/0x67", "--json").json
    assert shown["glyph"].startswith("0x67: advance 1, box 1x5, origin 0,1")
    assert {"entry.name", "glyphs[0x67].bits"} <= {field["name"] for field in shown["fields"]}


def test_diff_sees_a_change_of_colour_alone(run, font, tmp_path):
    (tmp_path / "b.gaf").write_bytes(gaf_font(FRAMES | {0x41: frame("#o", "+o")}))
    result = run("diff", font, tmp_path / "b.gaf", "--json")
    assert [each["address"] for each in result.json] == ["b.gaf/0x41"]


def bdf_of(run, tmp_path, *arguments):
    assert run("export", *arguments, "-o", tmp_path / "a.bdf", "--force").status == 0
    return (tmp_path / "a.bdf").read_text()


def test_a_bdf_has_the_faces_and_no_boxes(run, font, tmp_path):
    text = bdf_of(run, tmp_path, font)
    assert re.findall(r"^ENCODING (\d+)", text, re.MULTILINE) == ["32", "65", "73", "98", "103"]
    assert "BBX 2 2 0 0\nBITMAP\n80\n80\n" in text
    assert "BBX 3 4 0 0\nBITMAP\n00\n00\n00\n00\n" in text  # the space
    assert "FONT_ASCENT 4\nFONT_DESCENT 3\n" in text
    assert 'FAMILY_NAME "a"\nCHARSET_REGISTRY "microsoft"\nCHARSET_ENCODING "cp1252"\n' in text


@pytest.mark.parametrize(
    ("page", "registry", "encoding"),
    [("1251", "microsoft", "cp1251"), ("437", "ibm", "cp437"), ("latin2", "ISO8859", "2")],
)
def test_a_bdf_names_the_code_page(run, font, tmp_path, page, registry, encoding):
    text = bdf_of(run, tmp_path, font, "--codepage", page)
    assert f'CHARSET_REGISTRY "{registry}"\nCHARSET_ENCODING "{encoding}"\n' in text
    assert "--codepage" in run("export", font, "--codepage", page, "-o", tmp_path / "a.png").refusal
