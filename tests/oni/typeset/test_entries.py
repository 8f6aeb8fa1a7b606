"""At 5 px a character, 501 bytes take 8 lines of 12 px and 2 px more, in a box of 120."""

import pytest

from oni import RELEASES, open_oni
from oni.templates.places import Place
from oni.typeset.draw import draw_panels
from oni.typeset.panels import set_alone
from tests.writer.fonts import tiny_family


@pytest.fixture
def entries(small_game):
    box = open_oni(small_game(tiny_family(advance=5))).stage.box(Place.SUBTITLE)
    return lambda size: set_alone(b"a" * size, box, RELEASES["us"])


def test_an_entry_stands_on_the_later_ones(entries):
    assert [(each.height, each.overflow) for each in entries(502)] == [(112, 0), (14, 0)]
    first, second = entries(570)
    assert (first.verdict, second.overflow) == ("124 of 120 px, 4 px over", 0)
    assert [first.is_past_the_box(first.blocks[0], line) for line in (6, 7)] == [False, True]


def test_entries_are_drawn_in_one_box_with_the_lost_one_on_red(entries):
    assert draw_panels(entries(502)).shape[:2] == (120, 344)
    picture = draw_panels(entries(570))
    assert list(picture[:, -1, 0] > 0) == [True] * 98 + [False] * 26
    assert list(picture[97:100, 0, 1] > 0) == [False, True, True]
