import os

import pytest

from oni import DEMO


def test_the_demo_is_written_as_a_game_with_its_fonts_licence(run, tmp_path):
    folder = tmp_path / "new/demo"
    assert [run("demo", folder).status for _ in range(2)] == [0, 0]
    assert run("check", folder) == run("check", DEMO)
    assert any("licen" in path.name.lower() for path in folder.rglob("*"))


def test_a_real_game_is_never_written_over(run, small_game):
    game = small_game()
    before = {path: path.read_bytes() for path in game.rglob("*.*")}
    assert "level0_Final" in run("demo", game).refusal
    assert {path: path.read_bytes() for path in game.rglob("*.*")} == before


def test_a_real_game_is_recognised_in_any_letter_case(run, small_game):
    game = small_game()
    (game / "GameDataFolder").rename(game / "gamedatafolder")
    assert "level0_Final" in run("demo", game).refusal
    assert [path.name for path in game.iterdir()] == ["gamedatafolder"]


@pytest.mark.parametrize("options", [[], ["--ta"]])
def test_force_replaces_the_demo_of_another_version(run, tmp_path, options):
    run("demo", tmp_path, *options)
    files = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}
    for path in (each for each in files if each.suffix != ".txt"):
        path.write_bytes(b"of another version")
    assert "--force" in run("demo", tmp_path, *options).refusal
    assert run("demo", tmp_path, "--force", *options).status == 0
    assert {path: path.read_bytes() for path in files} == files


def test_a_real_level_that_was_copied_into_the_demo_is_kept(run, tmp_path):
    run("demo", tmp_path)
    os.truncate(tmp_path / "GameDataFolder/level1_Final.dat", 5_000_000)
    assert "is a game file" in run("demo", tmp_path, "--force").refusal
