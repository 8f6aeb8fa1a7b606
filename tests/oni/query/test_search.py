import pytest

from oni import RELEASES
from oni.opening import open_path
from oni.query.search import SearchIndex
from oni.texts import all_texts
from tests.support import PC, RUSSIAN, SPLIT, TA


def found(path, query, release="us", **options):
    source = open_path(path)
    index = SearchIndex.of(source, all_texts(source.oni.files), RELEASES[release])
    return [hit().address for hit in index.search(query, **options)]


@pytest.mark.parametrize(
    ("query", "addresses"),
    [
        ("PRESS THE GREEN LEVER TO", ["level0/SUBTmessages/xtip"]),
        ("friday: seed trays and", ["level1/TxtClevel_1a/2/main/3"]),
        ("XDOOR_", ["level0/SUBTmessages/xdoor_stuck"]),
        ("soil warmth", ["level0/IGHHhud_help_info/2"]),
        ("water_slowly", ["level0/StNAgarden_verbs/5"]),
        ("signs/exit", ["level2/TXMPsigns%2Fexit"]),
        ("xxxx", ["level2/TxtCedges/1/main/2"]),
        ("c.the green", []),
        ("", []),
    ],
)
def test_names_keys_and_texts_are_found_ignoring_case_and_colour_codes(query, addresses):
    assert found(PC, query) == addresses


def test_search_reads_text_in_the_releases_encoding():
    assert found(RUSSIAN, "ЗЕЛЁНЫЙ РЫЧАГ", "russia") == ["level0/SUBTmessages/xtip"]
    assert found(RUSSIAN, "рычаг") == []


def test_loose_files_are_found_by_name():
    assert found(SPLIT, "signs/") == ["TXMPsigns%2Fexit"]


def test_the_number_of_hits_can_be_limited():
    assert len(found(PC, "e", most=3)) == 3


def test_archived_fonts_are_found_by_path():
    index = SearchIndex.of(open_path(TA / "install"), [], RELEASES["us"])
    assert [hit().address for hit in index.search("WESTERN")] == ["totala1.hpi:fonts/Western.FNT"]
