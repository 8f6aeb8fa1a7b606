from oni import open_oni
from oni.query.usage import owner_of, uses
from tests.writer import console, dummy, page, string


def users(source, address):
    return [use.source.address for use in uses(source.files).get(source.locate(address)[0], [])]


def test_a_bare_string_leads_to_its_console(pc):
    string_of_array_13 = pc.locate("level1/12")[0]
    assert users(pc, "level1/12") == ["level1/13"]
    assert owner_of(string_of_array_13).address == "level1/TxtClevel_1a"


def test_uses_are_followed_through_placeholders_into_level_0(small_game):
    game = small_game(level1=[string("a", family="TSFFTahoma")])
    assert set(users(open_oni(game), "TSFFTahoma")) == {
        "level0/WMDDtext_console",
        "level0/WMDDpause_screen",
        "level1/0",
    }


def test_a_shared_page_lists_every_user_and_an_unused_instance_none(small_game):
    shared = page(["a"])
    source = open_oni(
        small_game(level1=[shared, console("a", shared), console("b", shared), dummy("ONWCgun")])
    )
    arrays = uses(source.files)[source.locate("level1/0")[0]]
    assert [owner_of(use.source).name for use in arrays] == ["TxtCa", "TxtCb"]
    assert users(source, "ONWCgun") == []
