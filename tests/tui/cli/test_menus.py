"""Menus and large pictures in the commands. A character is a 10x8 block, on a line of 12 px."""

import numpy as np
import pytest
from PIL import Image

from oni import DEMO, open_oni
from oni.texts import all_texts
from tests import writer as w
from tests.support import MODS, PC, pixels_of

RED = 0xFFFF0000


def menus(title="Go", entry="Easy"):
    items = [
        w.popup("pm", (0, 50, 100, 12)),
        w.button(title, (10, 10, 60, 20), colour=RED),
        w.button("Stay", (100, 10, 60, 20)),
    ]
    dialog = w.dialog("quit", 153, items, box=(0, 0, 200, 80))
    return dialog, w.menu("pm", [None, entry]), w.level_name(1, "One")


def test_each_text_knows_the_place_of_its_field():
    texts = [text for text in all_texts(open_oni(DEMO).files) if text.key is None]
    assert {"WMDD", "WMM_", "ONLD", "IGHH", "IGSt", "TStr"} == {text.holder.tag for text in texts}
    for text in texts:
        field = text.holder.body()[text.offset : text.offset + text.capacity]
        assert field.partition(b"\0")[0] == text.data


def test_diff_lists_a_title_once_and_what_is_left_to_translate(run, small_game):
    games = small_game(*menus()), small_game(*menus("Los", "Leicht"))
    changes = run("diff", *games, "--json").json
    assert [(each["address"], each["what"]) for each in changes] == [
        ("level0/WMDDquit/2", "text"),
        ("level0/WMM_pm/2", "text"),
    ]
    left = run("diff", *games, "--untranslated", "--json").json
    assert [each["address"] for each in left] == ["level0/WMDDquit/3", "level0/ONLDLevel_01/name"]


def test_a_dialog_is_drawn_with_its_titles_in_their_places(run, small_game):
    picture = pixels_of(run("page", small_game(*menus()), "WMDDquit", "-o", "-").data)
    rows, columns = np.nonzero((picture[..., 0] > 200) & (picture[..., 1] < 9))
    assert picture.shape[:2] == (80, 200)
    assert (columns.min(), columns.max(), rows.min(), rows.max()) == (30, 49, 14, 21)


def test_a_cut_title_is_clipped_and_its_item_is_marked(run, small_game, tmp_path):
    game = small_game(*menus("Go far away"))
    assert run("export", game, "WMDDquit", "-o", tmp_path / "a.png").status == 0
    picture = pixels_of(tmp_path / "a.png")
    assert picture[10, 10].tolist() == [255, 95, 95, 255]
    assert picture[10, 100, 0] < 128
    assert picture[:10, :, 0].max() < 128
    parts = run("page", game, "WMDDquit", "--json").json["parts"]
    assert [(each["part"], each["cut"], each["overflow"]) for each in parts] == [
        ("level0/WMM_pm/2", False, 0),
        ("level0/WMDDquit/2", True, 8),  # three lines of 12 px, centred in 20
        ("level0/WMDDquit/3", False, 0),
    ]


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("WMDDoptions/4", "checkbox: box 280x24; fits"),
        ("WMDDoptions/3", "Pea soup"),
        ("WMDDload_game", "02 The fog"),
        ("WMM_pm_weather", "Squally"),
        ("WMM_pm_weather/4", "popup: box 180x24; fits"),
        ("ONLDLevel_01", "level name: box 253x"),  # 280 - 3 - 2 x 12
        ("ONLDLevel_01/name", "01 The lamp"),
        ("IGHHhud_help_info/2", "6 of 6 labels are clear"),
        ("SUBTmessages/xcat", "That step is asleep."),
        ("SUBTsubtitles/01_01_03", "subtitle: box 344x"),
    ],
)
def test_page_takes_any_drawn_text_or_owner(run, tmp_path, address, words):
    assert words in run("page", DEMO, address, "-o", tmp_path / "a.png").out
    assert run("export", DEMO, address, "-o", tmp_path / "b.png").status == 0
    assert np.array_equal(pixels_of(tmp_path / "a.png"), pixels_of(tmp_path / "b.png"))


def test_page_says_which_labels_collide(run):
    (screen,) = run("page", MODS / "hud", "IGHHhud_help_info", "--game", PC, "--json").json["parts"]
    assert [(each["overlaps"], each["cut"]) for each in screen["labels"]] == [
        ([], False),
        ([1], False),
        ([], False),
        ([], True),
    ]


def test_a_large_picture_is_put_together_from_its_tiles(run, small_game, tmp_path):
    noise = np.random.default_rng(1).integers(0, 256, (300, 640, 4), np.uint8)
    game = small_game(w.big_picture("splash", Image.fromarray(noise)))
    assert run("export", game, "TXMBsplash", "-o", tmp_path / "a.png").status == 0
    assert np.array_equal(pixels_of(tmp_path / "a.png"), noise)
    noise[299, 639] += 1
    other = small_game(w.big_picture("splash", Image.fromarray(noise)))
    assert [each["what"] for each in run("diff", game, other, "--json").json] == ["tiles[5]"]
