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
