"""Menus and the HUD. In `small_game` a character is a 10x8 block, on a line of 12 px."""

import pytest

from tests import writer as w
from tests.support import MODS, PC

MARK = w.nine_part("mark", None, (0, 15), (0, 15))
SKIN = w.skin(mark="PSpcmark", list_frame="PSpcmark", popup_frame="PSpcmark")


def options(*items, number=152):
    return w.dialog("options", number, items, box=(0, 0, 300, 200))


def load_dialog(width):
    return w.dialog("load", 151, [w.list_box("", (0, 0, width, 100), number=100)])


def tahoma_without(characters, sizes=(7, 10, 12)):
    def font(size, style):
        gone = characters if size in sizes else b""
        codes = (code for code in range(0x20, 0x7F) if code not in gone)
        return w.font(size, style, dict.fromkeys(codes, w.glyph("#")))

    return w.family("Tahoma", [font(7, w.PLAIN), font(10, w.BOLD), font(12, w.PLAIN)])


@pytest.fixture
def lint(run):
    """Each finding as `severity rule address`."""

    def found(source, game=None):
        result = run("lint", source, *(["--game", game] if game else []), "--json")
        lines = ("{severity} {rule} {address}".format(**each) for each in result.json)
        return [line.replace("level0/", "") for line in lines]

    return found


@pytest.fixture
def mod(tmp_path):
    def write(*instances):
        (folder := tmp_path / "mod").mkdir()
        for instance in instances:
            w.write_oni(folder, instance)
        return folder

    return write


def test_the_menus_mod(run, lint):
    assert lint(MODS / "menus", PC) == [
        "warning not-checked ONLDLevel_01",  # this game has no load dialog
        "error title-cut WMDDdialog_shed/2",
        "error title-cut WMM_pm_weather/2",
    ]
    assert "the real room is smaller" in run("lint", MODS / "menus", "--game", PC).err
    assert sorted(run("text", MODS / "menus").lines[1:]) == [
        "ONLDLevel_01/name\tlevel name\t\t01 The glasshouse",
        "WMDDdialog_shed/1\tbutton\t\tLeave",
        "WMDDdialog_shed/2\tbutton\t\tPut everything back on its hook",
        "WMDDdialog_shed/3\tlabel\t\tTools on loan",
        "WMM_pm_weather/1\tpopup\t\tSunny",
        "WMM_pm_weather/2\tpopup\t\tDrizzle, turning to sleet by the evening",
    ]


def test_the_hud_mod(run, lint):
    assert lint(MODS / "hud", PC) == [
        "warning label-overlap IGHHhud_help_info/2",
        "warning label-cut IGHHhud_help_info/4",
    ]
    overlap = run("lint", MODS / "hud", "--game", PC).lines[0]
    assert "'Soil warmth'" in overlap
    assert "label 1, 'Water level'" in overlap


@pytest.mark.parametrize(
    ("item", "rule"),
    [
        (w.label("abcde", (0, 0, 50, 8)), None),  # lower than its line, but whole
        (w.label("abcde", (0, 0, 50, 7)), "error title-cut"),
        (w.label("abc def", (0, 0, 50, 20)), None),
        (w.label("abc def", (0, 0, 50, 19)), "error title-cut"),
        (w.label("abc", (270, 0, 100, 20)), None),
        (w.label("abc", (271, 0, 100, 20)), "error title-cut"),  # by the dialog
        (w.label("abc", (250, 0, 100, 20), look=0x40000), "error title-cut"),
        (w.label("abc", (235, 0, 100, 20), look=0x60000), None),  # centred wins
        (w.label("abc", (0, 0, 50, 11), look=0x100000), "error title-cut"),  # 1 px above
        (w.label("a page goes here", (0, 0, 9, 9), look=0x800000), None),
        (w.button("abc def", (0, 0, 70, 12)), None),
        (w.button("abc def", (0, 0, 69, 24)), "warning title-wraps"),
        (w.button("abc def", (0, 0, 69, 23)), "error title-cut"),
        (w.button("abc def", (0, 0, 69, 23), state=0), "error title-cut"),  # hidden for now
        (w.button("abc def", (0, 0, 9, 9), look=0x10000), None),
        (w.checkbox("abcde", (0, 0, 67, 12)), None),
        (w.checkbox("abcde", (0, 0, 66, 12)), "error title-cut"),  # 15 + 2 + 50
        (w.popup("absent", (0, 0, 99, 12)), "error missing-menu"),
        (w.popup("absent", (0, 0, 99, 12), look=0x30000), None),
        (w.group_box("outline", (0, 0, 9, 9)), None),
    ],
)
def test_an_item_is_judged_by_its_ink(small_game, lint, item, rule):
    found = lint(small_game(options(item), SKIN, MARK))
    assert found == ([f"{rule} WMDDoptions/1"] if rule else [])


def test_nothing_is_an_error_in_a_dialog_that_the_game_may_never_open(small_game, lint):
    items = w.label("a\tb", (0, 0, 50, 7)), w.popup("a", (0, 0, 9, 9)), w.popup("b", (0, 0, 9, 9))
    assert lint(small_game(options(*items, number=9), w.menu("a", ["\t"]))) == [
        "warning missing-glyph WMDDoptions/1",
        "warning title-cut WMDDoptions/1",
        "warning missing-menu WMDDoptions/3",
        "warning missing-glyph WMM_a/1",
    ]


def test_an_entry_is_judged_in_every_popup_that_keeps_its_size(small_game, run):
    popups = [w.popup("a", (0, 0, width, 12)) for width in (99, 51, 52)]
    game = small_game(
        options(*popups, w.popup("a", (0, 0, 9, 9), look=0)), w.menu("a", ["a", None, "abcde"])
    )
    (found,) = run("lint", game, "--json").json
    assert (found["address"], found["rule"]) == ("level0/WMM_a/3", "title-cut")
    assert "popup level0/WMDDoptions/2" in found["message"]


@pytest.mark.parametrize(
    ("width", "art", "is_cut"),
    [(53, (), False), (52, (), True), (83, (SKIN, MARK), False), (82, (SKIN, MARK), True)],
)
def test_a_levels_name_has_the_lists_width_less_its_frame(small_game, lint, width, art, is_cut):
    found = lint(small_game(load_dialog(width), w.level_name(1, "ab cd"), *art))
    assert found == ["error title-cut ONLDLevel_01/name"] * is_cut


@pytest.mark.parametrize(
    "instance",
    [
        w.menu("unnamed", ["a"]),
        w.level_name(1, "a"),
        options(w.button("a", (0, 0, 50, 20), "TSFFAbsent")),
        options(w.group_box("a", (0, 0, 50, 20), look=0x40000)),
    ],
)
def test_what_cannot_be_measured_is_said(small_game, lint, mod, instance):
    assert lint(mod(instance), small_game()) == [f"warning not-checked {instance.name}"]


def test_without_the_game_a_menu_is_not_called_missing(lint, mod):
    found = lint(mod(options(w.popup("pm_difficulty", (0, 0, 99, 12)))))
    assert set(found) == {"warning not-checked WMDDoptions"}


def test_a_menu_of_the_games_that_nothing_shows_is_no_finding(small_game, lint):
    assert lint(small_game(w.menu("tools", ["a"]))) == []


@pytest.mark.parametrize(
    ("change", "cut"),
    [
        (w.tiny_family(advance=11), ["ONLDLevel_01/name", "WMDDoptions/1", "WMM_a/1"]),
        (
            w.nine_part("mark", None, (0, 16), (0, 1)),
            ["ONLDLevel_01/name", "WMDDoptions/1", "WMM_a/1"],
        ),
        (w.skin(mark=w.nine_part(None, None, (0, 16), (0, 1))), ["WMDDoptions/1"]),
        (load_dialog(82), ["ONLDLevel_01/name"]),
        (options(w.popup("a", (0, 0, 66, 12))), ["WMM_a/1"]),
        (w.menu("a", ["abcdef"]), ["WMM_a/1"]),
    ],
)
def test_a_mod_is_blamed_for_what_it_cuts_in_the_games_menus(small_game, lint, mod, change, cut):
    items = w.checkbox("abcde", (0, 0, 67, 12)), w.popup("a", (0, 0, 67, 12))
    game = small_game(
        options(*items, w.label("cut already", (0, 0, 200, 7))),
        *(w.menu("a", ["abcde"]), load_dialog(83), w.level_name(1, "abcde"), SKIN, MARK),
    )
    assert sorted(lint(mod(change), game)) == [f"error title-cut {at}" for at in cut]


def test_a_cut_that_the_game_has_too_is_a_warning(small_game, lint, mod):
    old, box = w.label("old", (0, 0, 50, 7)), (0, 20, 50, 7)
    game = small_game(options(old, w.label("", box)))
    assert lint(mod(options(old, w.label("new", box))), game) == [
        "warning title-cut WMDDoptions/1",
        "error title-cut WMDDoptions/2",
    ]


@pytest.mark.parametrize(
    ("second", "rule"),
    [
        (("b", 10, 20), None),  # in the first one's space
        (("b", 11, 20), "label-overlap"),
        (("b", 0, 28), None),  # their lines overlap, but not their ink
        (("b", 0, 27), "label-overlap"),
        (("b", -13, 60), None),
        (("b", -14, 60), "label-cut"),
        (("b", 0, 126), None),
        (("b", 0, 127), "label-cut"),
    ],
)
def test_labels_are_judged_by_their_ink(small_game, lint, second, rule):
    found = lint(small_game(w.hud_help([("a a", 0, 20), second], [])))
    assert found == ([f"warning {rule} IGHHhud_help_info/2"] if rule else [])


def test_a_mods_gauge_can_push_a_label_off_the_screen(small_game, lint, mod):
    game = small_game(w.hud_help([("a", 0, 100)], []))
    gauge = w.raw_texture("left", 1, 1, w.RGBA, bytes(4))
    assert lint(mod(gauge), game) == ["warning label-cut IGHHhud_help_info/1"]


@pytest.mark.parametrize(
    ("gone", "sizes", "severity"),
    [
        (b"7", (7, 10, 12), "error"),
        (b"W", (10,), "error"),  # the font of the list of levels
        (b"W", (12,), "warning"),
        (b"~", (7, 10, 12), "warning"),
    ],
)
def test_a_font_keeps_the_executables_ascii(small_game, lint, mod, gone, sizes, severity):
    found = lint(mod(tahoma_without(gone, sizes)), small_game(load_dialog(200)))
    assert found == [f"{severity} missing-ascii TSFFTahoma"]
