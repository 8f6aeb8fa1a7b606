"""The small game's lines are 12 px high: ascent 8, descent 2, leading 2."""

import numpy as np
import pytest
from PIL import Image

from oni import BOLD, PLAIN, RELEASES, open_oni
from oni.query.locate import page_at
from oni.templates.places import Place
from oni.templates.strings import HudHelp
from oni.typeset.draw import draw_panel
from oni.typeset.panels import set_alone, set_hud, set_page
from tests.writer import (
    block_font,
    console,
    console_dialog,
    diary_page,
    family,
    help_page,
    hud_help,
    item_page,
    language,
    nine_part,
    objectives,
    page,
    string,
    texture,
    tiny_family,
    weapon_page,
    write_game,
)

US = RELEASES["us"]
RED, BLUE = [255, 0, 0], [0, 0, 255]
BOTH = page(["main"], ["hint"])
TWO_SIZES = family("Tahoma", [block_font(), block_font(14, ascent=20, descent=5, leading=3)])


def picture(name, width, height):
    return texture(name, Image.new("RGB", (width, height), "red"))


def panels_in(game, name):
    source = open_oni(game)
    owner = source.find(name)
    return set_page(page_at(owner, "1")[1], owner.tag, source.stage, US)


@pytest.fixture
def panels(small_game):
    return lambda owner, *others: panels_in(small_game(owner, *others), owner.name)


def extent(pixels, colour):
    """Left, top, right and bottom of what has this colour."""
    rows, columns = np.nonzero((pixels[..., :3] == colour).all(axis=2))
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


@pytest.mark.parametrize(
    ("owner", "parts"),
    [
        (console("a", BOTH), {"main": (420, 315)}),
        (help_page("a", 1, BOTH), {"main": (380, 260)}),
        (objectives("a", 1, BOTH), {"main": (380, 260), "hint": (380, 90)}),
        (diary_page("a", 1, 1, BOTH), {"main": (380, 260), "hint": (380, 90)}),
        (item_page("a", 1, BOTH), {"main": (380, 260), "hint": (380, 90)}),
        (weapon_page("a", "ONWCgun", BOTH), {"main": (380, 260), "hint": (380, 90)}),
    ],
    ids=lambda value: getattr(value, "tag", ""),
)
def test_the_parts_that_the_game_draws_and_their_boxes(panels, owner, parts):
    assert {each.name: (each.box.width, each.box.height) for each in panels(owner)} == parts


@pytest.mark.parametrize(
    ("strings", "baselines", "height"),
    [
        pytest.param([], [], 0, id="nothing"),
        pytest.param(["a", "b"], [8, 20], 22, id="two strings"),
        pytest.param(["a" * 43, "b"], [8, 32], 34, id="a wrapped string"),
        pytest.param(["a", "", "b", ""], [8, 20, 20, 32], 22, id="empty strings take no room"),
        pytest.param(["a", " ", "b"], [8, 20, 32], 34, id="a space is a blank line"),
        pytest.param([string("a", size=14), "b"], [8, 36], 38, id="the page's ascent"),
        pytest.param(["a", string("b", size=14)], [8, 20], 25, id="the last line's descent"),
    ],
)
def test_baselines_and_height(panels, strings, baselines, height):
    (main,) = panels(console("a", strings), TWO_SIZES)
    assert ([block.baseline for block in main.blocks], main.height) == (baselines, height)


@pytest.mark.parametrize(
    ("box_height", "overflow", "words"),
    [(25, 0, "3 px spare"), (22, 0, "0 px spare"), (21, 1, "1 px over")],
)
def test_overflow_is_judged_in_the_users_own_dialog(panels, box_height, overflow, words):
    (main,) = panels(console("a", ["ab"]), console_dialog(main=(10, box_height)))
    assert (main.height, main.overflow) == (22, overflow)
    assert words in main.verdict


def test_state_is_inherited_field_by_field_and_a_string_changes_only_itself(panels):
    strings = [string("a", colour=0xFF0000FF, family="TSFFOther"), "b"]
    (main,) = panels(console("a", page(strings, size=12, style=PLAIN)), tiny_family("Other"))
    first, second = (block.state for block in main.blocks)
    assert (first.label, first.colour) == ("Other 12 plain", 0xFF0000FF)
    assert (second.label, second.colour) == ("Tahoma 12 plain", 0xFFE6E6E6)
    inherited = {"family": "dialog", "style": "page", "colour": "dialog", "size": "page"}
    assert second.origins == inherited
    assert first.origins == inherited | {"family": "string", "colour": "string"}


def test_lines_break_by_the_familys_own_language(panels):
    hyphens = family("Tahoma", [block_font()], language(None, "-"))
    (main,) = panels(console("a", ["a-b cdef"]), hyphens, console_dialog(main=(60, 99)))
    assert [line.width for line in main.blocks[0].layout.lines] == [20, 60]


def test_an_objective_starts_green(panels):
    assert panels(objectives("a", 1, BOTH))[0].blocks[0].state.colour == 0xFF00FF00


def test_without_dialogs_a_console_is_the_cds_and_a_pause_page_is_only_previewed(tmp_path):
    tall = ["a"] * 27  # 8 + 26 x 12 + 2 = 322
    game = write_game(tmp_path, {0: [tiny_family(), console("a", tall), item_page("a", 1, tall)]})
    (known,), (unknown,) = panels_in(game, "TxtCa"), panels_in(game, "IPgea")
    assert (known.box.state.size, known.box.state.style, known.overflow) == (10, BOLD, 7)
    assert (unknown.box.width, unknown.box.height, unknown.overflow) == (420, 315, 0)
    assert "unknown" in unknown.verdict


@pytest.mark.parametrize(("strings", "height"), [([], 30), ([""], 30), (["a"], 30 + 10 + 8 + 2)])
def test_a_texture_is_centred_above_the_text(panels, strings, height):
    (main,) = panels(console("a", page(strings, image=picture("a", 20, 30))))
    assert main.height == height
    assert extent(draw_panel(main), RED) == (200, 0, 220, 30)


def test_a_nine_part_picture_shows_its_top_row_across_the_box(panels):
    sheet = Image.new("RGB", (12, 12), "green")
    sheet.paste("red", (0, 0, 4, 5))
    sheet.paste("blue", (4, 0, 8, 5))
    sheet.paste("white", (8, 0, 12, 5))
    frame = nine_part("frame", texture("sheet", sheet), [0, 4, 8, 12], [0, 5, 9, 12])
    (main,) = panels(console("a", page(["a"], image=frame)))
    pixels = draw_panel(main)
    assert main.blocks[0].baseline == 5 + 10 + 8
    assert extent(pixels, RED) == (0, 0, 4, 5)
    assert extent(pixels, BLUE) == (4, 0, 416, 5)
    assert extent(pixels, [255, 255, 255]) == (416, 0, 420, 5)


def test_a_diary_image_is_centred_over_the_text_and_takes_no_room(panels):
    (main,) = panels(diary_page("a", 1, 1, page(["a" * 38] * 20, image=picture("a", 20, 30))))
    assert (main.blocks[0].baseline, main.height) == (8, 238)
    assert (draw_panel(main)[115:145, 180:200, :3] == RED).all()
    assert extent(draw_panel(main), RED) == (180, 115, 200, 145)


def test_a_page_is_drawn_in_its_colours_with_no_shadow(panels):
    (main,) = panels(console("a", [" ", string("ab", colour=0xFF0000FF)]))
    pixels = draw_panel(main)
    assert pixels.shape[:2] == (315, 420)
    assert extent(pixels, [0, 0, 254]) == (0, 12, 20, 20)
    assert np.count_nonzero(pixels[..., :3].any(axis=2)) == 20 * 8


def test_the_end_of_the_box_is_marked_on_a_page_that_overflows(panels):
    (main,) = panels(console("a", ["a", "b"]), console_dialog(main=(30, 12)))
    margin = draw_panel(main)[:, -1, :3]
    assert margin.any(axis=1).tolist() == [False] * 12 + [True] * 10


@pytest.mark.parametrize(
    ("place", "size", "label", "align"),
    [
        (Place.SUBTITLE, (344, 130), "Tahoma 7 plain", "left"),  # 10 lines of 13 px
        (Place.CUTSCENE, (636, 60), "Tahoma 7 plain", "left"),
        (Place.MESSAGE, (344, 130), "Tahoma 12 plain", "center"),
    ],
)
def test_the_boxes_of_subtitles_and_messages(small_game, place, size, label, align):
    fonts = [block_font(7, PLAIN, ascent=9), block_font(12, PLAIN, ascent=15)]
    box = open_oni(small_game(family("Tahoma", fonts))).stage.box(place)
    assert ((box.width, box.height), box.state.label, box.align) == (size, label, align)
    assert box.state.colour == 0xFFFFFFFF


@pytest.mark.parametrize(("lines", "height", "overflow"), [(1, 14, 0), (9, 110, 0), (10, 122, 2)])
def test_a_subtitle_takes_its_lines_and_2_px(small_game, lines, height, overflow):
    box = open_oni(small_game()).stage.box(Place.SUBTITLE)
    (panel,) = set_alone(b"a" * 34 * lines, box, US)
    assert (panel.height, panel.overflow) == (height, overflow)


@pytest.mark.parametrize(
    ("place", "size", "entries"),
    [
        (Place.SUBTITLE, 501, [501]),
        (Place.SUBTITLE, 502, [501, 1]),
        (Place.MESSAGE, 600, [501, 99]),
        (Place.CONSOLE, 600, [600]),
    ],
)
def test_past_501_bytes_a_subtitle_goes_on_as_a_second_entry(pc, place, size, entries):
    found = set_alone(b"i" * size, pc.stage.box(place), US)
    assert [len(panel.blocks[0].layout.data) for panel in found] == entries


def test_a_message_is_centred_and_has_a_shadow(small_game):
    (panel,) = set_alone(b"a", open_oni(small_game()).stage.box(Place.MESSAGE), US)
    assert extent(draw_panel(panel), [254] * 3) == (167, 0, 177, 8)
    assert extent(draw_panel(panel), [0x3E] * 3) == (168, 1, 178, 9)  # 0x3f x 255 >> 8


# A left label is at (5, 20) and a right one, 20 px wide, at (100, 30). Centred on its y, a label
# has its baseline at y - 6 + 8.
@pytest.mark.parametrize(
    ("others", "options", "left_corner", "right_corner"),
    [
        # Anchors (74, 416) and (566, 416), less half of 128 x 128.
        pytest.param([], {}, (10, 352), (502, 352), id="no pictures"),
        # The same anchors, plus the offsets, less half of 64 x 32.
        pytest.param(
            [picture("help", 64, 32)],
            {"left": "TXMPhelp", "right": "TXMPhelp", "left_at": (55, 1), "right_at": (-43, -2)},
            (97, 401),
            (491, 398),
            id="help textures",
        ),
        # Anchors (42, 464) and (614, 448), less half of each picture.
        pytest.param(
            [picture("left", 64, 32), picture("right", 32, 64)],
            {},
            (10, 448),
            (598, 416),
            id="HUD pictures",
        ),
    ],
)
def test_hud_labels(small_game, others, options, left_corner, right_corner):
    hud = hud_help([("a", 5, 20)], [("ab", 100, 30)], **options)
    hud = hud.patched({0x30: bytes(4)})  # the game ignores the right side's count
    source = open_oni(small_game(hud, *others))
    panel = set_hud(source.find(hud.name).read(HudHelp), source.stage, US)
    left, right = panel.blocks
    assert (left.x, left.baseline) == (left_corner[0] + 5 + 3, left_corner[1] + 22)
    assert (right.x, right.baseline) == (right_corner[0] + 100 - 3 - 20, right_corner[1] + 32)
    assert (left.state.label, left.state.colour) == ("Tahoma 7 plain", 0xFF00FF00)
    pixels = draw_panel(panel)
    assert pixels.shape[:2] == (480, 640)
    assert pixels[left.baseline - 1, left.x, :3].tolist() == [0, 254, 0]
    assert pixels[left.baseline, left.x + 1, :3].tolist() == [0x3E] * 3
