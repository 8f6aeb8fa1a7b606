import pytest

from oni import open_oni
from oni.texts.lookup import look_up
from tests.writer import subtitles, write_oni


def answer(folder, keys, name, *, sound):
    lines = [(key, str(position)) for position, key in enumerate(keys)]
    path = write_oni(folder, subtitles("subtitles" if sound else "messages", lines))
    entry = look_up(open_oni(path), name, sound=sound).entry
    return entry and int(entry.text)


@pytest.mark.parametrize(
    ("keys", "name", "position"),
    [
        (["01_01_01"], b"c01_01_01", 0),
        (["01_01_01"], b"x01_01_01b", 0),
        (["01_01_01"], b"01_01_01", None),
        (["01_01_01"], b"c01_01", None),
        (["hello"], b"HELLO_there", 0),
        (["hello"], b"chello", None),
        (["01_02", "01_02_01"], b"c01_02_01", 0),
        (["01_02_01", "01_02"], b"c01_02_02", 1),
        (["", "a"], b"a", 1),
        (["a", ""], b"", 1),
        ([b"\xe0"], b"\xc0", None),  # only a-z are folded
    ],
)
def test_a_sound_gets_the_first_key_that_is_its_prefix(tmp_path, keys, name, position):
    assert answer(tmp_path, keys, name, sound=True) == position


@pytest.mark.parametrize(
    ("keys", "name", "position"),
    [
        (["xdoor", "XDOOR"], b"XDOOR", 0),
        (["xdoor", "xdoor_stuck"], b"xdoor_stuck", 1),
        (["xdoor"], b"xdoo", None),
        (["01"], b"c01", None),
        (["01"], b"01", 0),
        ([b"\xe0"], b"\xc0", None),
    ],
)
def test_a_message_gets_the_first_key_that_equals_it(tmp_path, keys, name, position):
    assert answer(tmp_path, keys, name, sound=False) == position


def test_the_answer_says_where_why_and_what_it_hides(pc):
    found = look_up(pc, b"c01_02_01", sound=True)
    assert found.address == "level0/SUBTsubtitles/01_02"
    assert "first character" in found.why
    assert [entry.key for entry in found.passed_over] == [b"01_02_01"]


def test_a_key_that_misses_only_by_its_spaces_is_named(tmp_path):
    path = write_oni(tmp_path, subtitles("messages", {"xdoor ": "Locked."}))
    found = look_up(open_oni(path), b"xdoor", sound=False)
    assert found.entry is None
    assert "SUBTmessages/xdoor%20 would" in found.why
