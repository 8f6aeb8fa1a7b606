import pytest

from tests.support import PC, TA
from tests.writer import diary_page, dummy, help_page, item_page, string, string_array, u32


def fields(result):
    return {each["name"]: (each["offset"], each["value"]) for each in result.json["fields"]}


@pytest.mark.parametrize(
    ("instance", "expected"),
    [
        (
            string("Hi", style=2, colour=0xFF102030, size=12),
            {
                "header.family": (0x00, 0),
                "header.style": (0x04, 2),
                "header.colour": (0x08, 0xFF102030),
                "header.size": (0x0C, 12),
                "header.flags": (0x0E, 0b1110),
                "text": (0x10, "Hi"),
            },
        ),
        (
            diary_page("a", -1, 2, None, teaches_move=True),
            {"level": (0, -1), "number": (2, 2), "teaches_move": (4, 1), "page": (0x38, 0)},
        ),
        (help_page("a", 40000, None), {"number": (2, 40000), "page": (4, 0)}),
        (item_page("a", -5, None), {"number": (0, -5), "page": (4, 0)}),
        (dummy("ZZzza"), {}),
    ],
    ids=lambda value: getattr(value, "tag", ""),
)
def test_fields_have_the_formats_offsets(run, small_game, instance, expected):
    assert fields(run("show", small_game(instance), "level0/0", "--json")) == expected


def test_the_file_offset_leads_to_the_bytes(run):
    shown = run("show", PC, "TxtClevel_1a/2/main/1", "--json").json
    data = (PC / "GameDataFolder/level1_Final.dat").read_bytes()
    assert data[shown["file_offset"] + 0x10 :].startswith(b"Watering rota\0")


def test_the_table_has_offsets_values_and_where_links_lead(run):
    result = run("show", PC, "WMDDdialog_text_console")
    rows = [line.split() for line in result.lines]
    assert ["0x0100", "u16", "id", "71"] in rows
    assert ["0x022c", "link", "items[0].family", "→", "level0/TSFFTahoma"] in rows


def test_subtitles_show_their_entries(run):
    entries = run("show", PC, "SUBTsubtitles", "--json").json["entries"]
    assert entries[1] == {"key": "01_01_02", "text": "Idris:  Only on Tuesdays."}


def test_a_ta_font_shows_its_header(run):
    shown = fields(run("show", TA / "edge", "negative-baseline.fnt", "--json"))
    assert (shown["height"], shown["first_code"]) == ((0, 14), (3, 0))
    assert shown["baseline"][0] == 2
    assert shown["baseline"][1] < 0


@pytest.mark.parametrize("address", ["TxtCnothing", "TSFFTahoma/10.1/0x09"])
def test_what_is_not_there_is_named(run, address):
    assert address in run("show", PC, address).refusal


def test_a_damaged_instance_is_named(run, small_game):
    game = small_game(string_array([]).patched({0x14: u32(1000)}).named("bad"))
    assert "level0_Final.dat: IGSAbad" in run("show", game, "IGSAbad").refusal
