import tracemalloc

import pytest

from oni import OniError, open_oni
from oni.base.trees import walk
from oni.texts import all_texts
from oni.verify.check import check_lines
from tests.writer import console, hole, subtitles, write_level


def test_only_what_is_asked_for_is_read(tmp_path):
    instances = [hole("M3GM", 40_000_000), subtitles("messages", {"xwelcome": "Hello"})]
    path = write_level(tmp_path, 0, instances, raw_size=40_000_000)
    tracemalloc.start()
    try:
        lines = check_lines(open_oni(path))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert "messages XWELCOME: Hello" in lines
    assert peak < 4_000_000


def test_old_tables_never_meet_new_bytes(tmp_path):
    def write(*pages):
        return write_level(tmp_path, 1, [hole("M3GM", 100_000), console("a", *pages)])

    source = open_oni(write(["old"]))
    assert source.levels[0].tag_counts()["TxtC"] == 1
    write(["new"], ["and longer"])
    with pytest.raises(OniError, match=r"level1_Final\.dat.*changed"):
        all_texts(source.files)


def test_links_to_folders_are_followed_but_never_in_a_circle(tmp_path):
    for name in "mod/own/a.oni", "fonts/b.oni", "unrelated/c.oni":
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).touch()
    links = {"mod/alias": "mod/own", "mod/fonts": "fonts", "mod/up": ".", "fonts/back": "mod"}
    for link, target in links.items():
        (tmp_path / link).symlink_to(tmp_path / target, target_is_directory=True)
    assert list(walk(tmp_path / "mod")) == ["fonts/b.oni", "own/a.oni"]
