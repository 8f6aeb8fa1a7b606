import pytest

from oni import open_oni
from tests.support import FAULTY, pixels_of
from tests.writer import executable

COLOURS = {letter: 0xFF102030 + number for number, letter in enumerate("bcgloruy")}


@pytest.fixture
def game(small_game):
    folder = small_game()
    (folder / "ONI.EXE").write_bytes(executable(COLOURS))
    return folder


@pytest.mark.parametrize("path", [".", "GameDataFolder", "GameDataFolder/level0_Final.dat"])
def test_colours_come_from_the_executable_beside_the_data_folder(game, path):
    colours = open_oni(game / path).colours
    assert colours.argb == COLOURS
    assert "Oni.exe" in colours.origin
    assert "approximate" not in colours.origin


def test_a_lending_game_lends_its_colours(game):
    assert open_oni(FAULTY, game).colours.argb == COLOURS


def test_without_the_executable_the_colours_are_called_approximate(pc):
    assert "approximate" in pc.colours.origin
    assert len({pc.colours.argb[letter] for letter in "bcgloruy"}) == 8


@pytest.mark.parametrize(
    "data",
    [b"", b"#!/bin/sh" * 99, executable(COLOURS)[:0x2000], executable({"b": 1})],
    ids=["empty", "no PE", "cut off", "another table"],
)
def test_an_executable_without_the_table_gives_approximate_colours(game, pc, data):
    (game / "ONI.EXE").write_bytes(data)
    colours = open_oni(game).colours
    assert colours.argb == pc.colours.argb
    assert "approximate" in colours.origin


def test_text_is_drawn_in_those_colours(run, game):
    result = run("layout", game, "[c.a]", "-o", "-")
    assert pixels_of(result.data)[0, 0, :3].tolist() == [0x0F, 0x1F, 0x30]  # each x 255 >> 8
    assert "Oni.exe" in result.err
