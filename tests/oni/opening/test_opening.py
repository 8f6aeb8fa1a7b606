import pytest

from oni import DEMO, NotFoundError, open_oni
from oni.templates import TEMPLATES
from oni.texts import all_texts
from tests.support import FAULTY, PC, RUSSIAN, SPLIT
from tests.writer import dummy, subtitles, tiny_family, write_game, write_level, write_oni


@pytest.mark.parametrize(
    ("path", "levels"),
    [(".", [0, 1, 2]), ("GameDataFolder", [0, 1, 2]), ("GameDataFolder/level2_Final.dat", [2])],
)
def test_the_forms_of_a_game(path, levels):
    source = open_oni(PC / path)
    assert [level.level for level in source.levels] == levels
    assert len(source.family().members) == 15


@pytest.mark.parametrize("case", [str.lower, str.upper])
def test_file_names_come_in_any_letter_case(tmp_path, case):
    write_game(tmp_path, {0: [subtitles("messages", {"x": "found"})]})
    for path in sorted(tmp_path.rglob("*"), reverse=True):
        path.rename(path.with_name(case(path.name)))
    assert [text.data for text in all_texts(open_oni(tmp_path).files)] == [b"found"]


def test_levels_rise_by_number_and_other_dat_files_are_skipped(tmp_path):
    for number in 10, 2, 127:
        write_level(tmp_path, number, [dummy("ONWCgun")])
    for name in "level0_Tools.dat", "persist.dat", "level128_Final.dat":
        (tmp_path / name).write_bytes(b"not a level")
    assert [level.level for level in open_oni(tmp_path).levels] == [2, 10, 127]


def test_a_renamed_level_keeps_its_number(tmp_path):
    path = write_level(tmp_path, 19, [dummy("ONWCgun")]).rename(tmp_path / "backup.dat")
    assert open_oni(path).levels[0].level == 19


@pytest.mark.parametrize(
    ("names", "used"), [(["First", "Tahoma"], "Tahoma"), (["First", "Second"], "First")]
)
def test_the_games_family_is_tahoma_or_else_the_first_of_level_0(tmp_path, names, used):
    game = write_game(tmp_path, {0: [tiny_family(name) for name in names]})
    assert open_oni(game).family().name == used


def test_no_other_family_stands_in(tmp_path):
    game = write_game(tmp_path / "game", {0: [dummy("ONWCgun")], 1: [tiny_family("Other")]})
    for path in game, write_oni(tmp_path, tiny_family("Other")):
        assert open_oni(path).family("Other").name == "Other"
        with pytest.raises(NotFoundError, match="Tahoma"):
            open_oni(path).family()


def test_a_game_lends_its_fonts_without_being_listed():
    assert len(open_oni(FAULTY, PC).family().members) == 15
    assert list(open_oni(FAULTY, PC).instances("TSFF")) == []
    with pytest.raises(NotFoundError, match="lend the game"):
        open_oni(FAULTY).family()


def test_a_lent_game_comes_before_the_level_0_beside_a_dat():
    source = open_oni(PC / "GameDataFolder/level1_Final.dat", RUSSIAN)
    assert source.family().origin.file.path.is_relative_to(RUSSIAN)


def test_a_tree_of_oni_files_holds_the_games_named_instances(pc):
    def names(source):
        return {instance.name for instance in source.instances()} - {None}

    assert names(open_oni(SPLIT)) == names(pc)


def test_the_demo_has_every_tag_and_a_family_of_its_own():
    demo = open_oni(DEMO)
    assert {instance.tag for instance in demo.instances()} >= set(TEMPLATES)
    assert "tahoma" not in demo.family().name.lower()
    sizes = {size for size, _ in demo.family().members}
    assert len(sizes) == 5
    assert set(demo.family().members) == {(size, style) for size in sizes for style in range(3)}
