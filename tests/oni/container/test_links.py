import pytest

from oni import DamagedError, open_oni
from oni.templates.strings import StringArray
from tests.writer import placeholder, string, string_array, u32, write_game, write_oni

ARRAY = string_array(["-"]).patched({0x18: ["IGStshared"]}).named("array")


def shared(text, name="shared"):
    return string(text).named(name)


def link_of(source, address="IGSAarray"):
    return source.locate(address)[0].read(StringArray).strings[0]


def followed(source, **options):
    target = link_of(source).follow(**options)
    return target and target.text


@pytest.mark.parametrize(
    ("levels", "text"),
    [
        pytest.param({0: [shared("zero")], 1: [ARRAY]}, b"zero", id="placeholder"),
        pytest.param({0: [shared("zero")], 1: [ARRAY, shared("one")]}, b"zero", id="level 0 wins"),
        pytest.param(
            {0: [placeholder("IGStshared")], 1: [ARRAY, shared("one")]},
            b"one",
            id="placeholders are passed over",
        ),
        pytest.param({0: [ARRAY], 1: [shared("one")]}, None, id="level 0 sees no other"),
        pytest.param({1: [ARRAY], 2: [shared("two")]}, None, id="nor does level 1"),
        pytest.param({0: [shared("zero", "SHARED")], 1: [ARRAY]}, None, id="case matters"),
        pytest.param({1: [ARRAY]}, None, id="no file holds it"),
    ],
)
def test_named_links_between_levels(tmp_path, levels, text):
    assert followed(open_oni(write_game(tmp_path, levels))) == text


def test_a_lone_level_borrows_from_an_unlisted_level_0_beside_it(tmp_path):
    write_game(tmp_path, {0: [shared("zero")], 1: [ARRAY]})
    source = open_oni(tmp_path / "GameDataFolder/level1_Final.dat")
    assert [level.level for level in source.levels] == [1]
    assert followed(source) == b"zero"


@pytest.mark.parametrize(("id_", "text"), [(0, None), (1, b"first")])
def test_0_is_no_link_and_1_is_instance_0(tmp_path, id_, text):
    levels = {1: [string("first"), ARRAY.patched({0x18: u32(id_)})]}
    assert followed(open_oni(write_game(tmp_path, levels))) == text


@pytest.mark.parametrize("id_", [1, 99 << 8 | 1], ids=["wrong tag", "no descriptor"])
def test_a_broken_link_is_damage(tmp_path, id_):
    source = open_oni(write_game(tmp_path, {1: [ARRAY.patched({0x18: u32(id_)})]}))
    with pytest.raises(DamagedError, match=r"IGSAarray.*0x18.*IGSt"):
        followed(source)


@pytest.mark.parametrize(
    ("folders", "with_game", "text"),
    [
        ([], False, None),
        ([], True, b"game"),
        (["deep/er"], True, b"deep/er"),
        (["b", "a"], False, b"a"),
        (["a", "noimport", "z/_noimport"], False, b"a"),
        (["noimport"], True, b"game"),
    ],
)
def test_loose_links_reach_the_first_loose_file_then_the_game(tmp_path, folders, with_game, text):
    game = write_game(tmp_path / "game", {0: [shared("game")]})
    write_oni(tmp_path / "mod", ARRAY)
    for folder in folders:
        write_oni(tmp_path / "mod" / folder, shared(folder))
    assert followed(open_oni(tmp_path / "mod", game if with_game else None)) == text


def test_a_loose_file_of_no_level_links_into_any_level(tmp_path):
    game = write_game(tmp_path / "game", {0: [string("other")], 1: [shared("one")]})
    assert followed(open_oni(write_oni(tmp_path, ARRAY), game)) == b"one"
    assert followed(open_oni(write_oni(tmp_path / "level1_Final", ARRAY), game)) == b"one"
    assert followed(open_oni(write_oni(tmp_path / "level2_Final", ARRAY), game)) is None
