import pytest

from tests.support import FAULTY, PC, SUBTITLE_FILES


@pytest.mark.parametrize(
    ("source", "option", "name", "line"),
    [
        (PC, "--sound", "c01_01_01", "Marta:  Is the boiler meant to hum like that?"),
        (PC, "--sound", "c01_02_01", "Marta:  This short key hides the next one."),
        (PC, "--message", "XWELCOME", "[o.Welcome to the greenhouse.]"),
        (PC, "--message", "xempty", ""),
        (PC / "GameDataFolder/level1_Final.dat", "--message", "xempty", ""),
        (SUBTITLE_FILES / "SUBTmessages.txt", "--message", "XDOOR", "[r.Locked.]"),
    ],
)
def test_the_line_that_the_game_would_find(run, source, option, name, line):
    assert run("lookup", source, option, name) == (0, f"{line}\n".encode(), "")


@pytest.mark.parametrize(
    "arguments",
    [
        (PC, "--sound", "xwelcome"),
        (PC, "--message", "xwelcome2"),
        (PC, "--sound", ""),
        (FAULTY / "TxtCclean.oni", "--message", "xwelcome"),
        (FAULTY, "--game", PC, "--message", "xwelcome"),  # the mod's array replaces the game's
    ],
)
def test_no_line_is_status_1(run, arguments):
    result = run("lookup", *arguments)
    assert (result.status, result.data, len(result.err.splitlines())) == (1, b"", 1)


def test_why_names_the_key_and_the_one_that_it_hides(run):
    _, key, hidden = run("lookup", PC, "--sound", "c01_02_01", "--why").lines
    assert "level0/SUBTsubtitles/01_02:" in key
    assert hidden.endswith("01_02_01")


def test_the_games_lines_do_not_stand_in_for_a_misnamed_file(run, tmp_path):
    (tmp_path / "SUBTmessages_fr.txt").write_bytes(b"xwelcome=Bonjour\n")
    result = run("lookup", tmp_path, "--game", PC, "--message", "xwelcome")
    assert (result.status, result.data) == (1, b"")
    assert "not in SUBTmessages_fr" in result.err


@pytest.mark.parametrize(
    ("data", "cause"), [(b"a=1\nb =2", "spaces"), (b"a=1\n\xef\xbb\xbfb=2", "byte order mark")]
)
def test_a_near_miss_is_explained(run, tmp_path, data, cause):
    (tmp_path / "SUBTmessages.txt").write_bytes(data)
    assert cause in run("lookup", tmp_path, "--message", "b").err
