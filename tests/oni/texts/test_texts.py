from collections import Counter

import pytest

from oni import open_oni
from oni.texts import all_texts
from tests.support import EXPECTED, MAC, PC, SPLIT
from tests.writer import console, page, string, string_array, u32


def listed(path, errors=None):
    return {text.address: text.data for text in all_texts(open_oni(path).files, errors)}


@pytest.mark.parametrize("path", [PC, MAC, SPLIT], ids=lambda path: path.name)
def test_every_text_of_the_reference_dump_is_listed_once(path):
    dump = (EXPECTED / "pc-text.raw").read_bytes().splitlines()
    assert Counter(listed(path).values()) == Counter(line.partition(b"\t")[2] for line in dump)


def test_addresses_count_pages_and_strings_from_1_with_empty_links(small_game):
    game = small_game(level1=[console("a", None, page([None, "main"], ["hint"]))])
    assert listed(game) == {"level1/TxtCa/2/main/2": b"main", "level1/TxtCa/2/hint/1": b"hint"}


def test_a_text_is_listed_under_each_owner_or_alone_if_it_has_none(small_game):
    shared = string("shared")
    loose = [string("alone"), string_array(["in an array"])]
    game = small_game(level1=[*loose, console("a", [shared]), console("b", [shared])])
    assert listed(game) == {
        "level1/0": b"alone",
        "level1/1/1": b"in an array",
        "level1/TxtCa/1/main/1": b"shared",
        "level1/TxtCb/1/main/1": b"shared",
    }


def test_the_neighbours_of_a_damaged_part_are_still_listed(small_game):
    damaged, errors = string_array([]).patched({0x14: u32(1000)}), []
    game = small_game(level1=[console("a", page(damaged), ["sound"])])
    assert listed(game, errors) == {"level1/TxtCa/2/main/1": b"sound"}
    assert len(errors) == 1
