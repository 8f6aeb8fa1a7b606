import pytest

from oni import RELEASES, OniError

US = RELEASES["us"]
MIXED = b"a\x81\x41b"  # three characters in four bytes


@pytest.mark.parametrize(
    ("release", "data", "codes"),
    [
        ("us", b"a\x7f", [0x61, 0x7F]),
        ("us", b"\x80a\xfeb", [0x8061, 0xFE62]),
        ("us", b"\xffa", [0xFF, 0x61]),
        ("us", b"\x81\x81a", [0x8181, 0x61]),
        ("us", b"\x85\na", [0x850A, 0x61]),
        ("us", b"a\0b", [0x61]),
        ("us", b"a\x85\0b", [0x61, 0x8500]),
        ("europe", b"\x8ea\x85", [0x8E, 0x61, 0x85]),
        ("russia", b"\xcf\xee", [0xCF, 0xEE]),
        ("japan", b"a\x89\xb7", [0x61, 0x89B7]),
        ("china", b"ab\xce\xc2", [0x6162, 0xCEC2]),
    ],
)
def test_character_rule(release, data, codes):
    assert [character.code for character in RELEASES[release].characters(data)] == codes


def test_a_lead_byte_before_the_terminator_is_one_byte_long():
    assert US.characters(b"\x81\x41\x85") == [(0x8141, 0, 2), (0x8500, 2, 1)]


def test_length_and_indexing_count_characters():
    assert US.length(MIXED) == 3
    assert RELEASES["europe"].length(MIXED) == 4
    assert [US.character_at(MIXED, index) for index in range(4)] == [0x61, 0x8141, 0x62, 0]


@pytest.mark.parametrize(
    ("index", "code", "expected"),
    [(0, 0x58, b"Xa\x81Ab"), (2, 0x58, b"a\x81AXb"), (3, 0x8242, b"a\x81Ab\x82B")],
)
def test_insert_counts_characters(index, code, expected):
    assert US.insert(MIXED, index, code) == expected


@pytest.mark.parametrize(
    ("index", "count", "expected"),
    [(1, 1, b"ab"), (2, 1, b"a\x81A"), (0, 2, b"b"), (1, 9, b"a"), (3, 1, MIXED)],
)
def test_delete_counts_characters(index, count, expected):
    assert US.delete(MIXED, index, count) == expected


def test_the_us_release_cannot_reach_the_slots_of_its_lead_bytes():
    slots = range(1, 256)
    assert [code for code in slots if not US.reaches(code)] == list(range(0x80, 0xFF))
    assert all(map(RELEASES["europe"].reaches, slots))
    assert [US.reaches(code) for code in (0x8141, 0x4141, 0xFF41)] == [True, False, False]
    assert not RELEASES["europe"].reaches(0x8141)


@pytest.mark.parametrize(
    ("release", "data", "text"),
    [
        ("us", b"Caf\x8e\xc9", "Café…"),
        ("europe", b"Caf\x8e\xc9", "Café…"),
        ("russia", b"\xcf\xee\xeb\xe5\xe9", "Полей"),
        ("japan", b"\x89\xb7\x8e\xba", "温室"),
        ("china", b"\xce\xc2\xca\xd2", "温室"),
        ("us", b"\x1b[2J\t", r"\x1b[2J\x09"),
        ("russia", b"\x98", r"\x98"),  # Windows-1251 leaves it undefined
    ],
)
def test_encodings_show_and_type(release, data, text):
    encoding = RELEASES[release].encoding
    assert encoding.show(data) == text
    assert encoding.type(text) == (data, ())


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize("data", [bytes(range(1, 256)), rb"a\x41\\"], ids=["all", "backslash"])
def test_what_is_shown_is_printable_and_types_back(release, data):
    encoding = RELEASES[release].encoding
    shown = encoding.show(data)
    assert shown.isprintable()
    assert encoding.type(shown) == (data, ())


def test_a_character_with_no_byte_is_never_dropped_silently():
    assert US.encoding.type("aЖb") == (b"ab", (1,))
    with pytest.raises(OniError, match=r"Ж.*Mac Roman"):
        US.encoding.encode("aЖb")


def test_the_games_mac_roman_is_older_than_the_euro():
    encoding = RELEASES["europe"].encoding
    assert (encoding.show(b"\xdb"), encoding.encode("¤")) == ("¤", b"\xdb")
    assert encoding.type("€¤") == (b"\xdb", (0,))
    with pytest.raises(OniError, match="'€'"):
        encoding.encode("€")


def test_an_accent_that_is_stored_apart_is_shown_so():
    encoding = RELEASES["us-utf8"].encoding
    assert encoding.show("e\u0301 \u0341é".encode()) == "e\\xcc\\x81 \\xcd\\x81é"


def test_an_unseen_character_with_no_byte_is_named():
    assert "the narrow no-break space (U+202F)" in RELEASES["europe"].encoding.lacks("\u202f")
