"""Every address that a command prints can be pasted into `show`."""

import shlex

import pytest

from tests.support import FAULTY, PC, SPLIT, SUBTITLE_FILES, TA
from tests.writer import console, dummy, fnt, hpi, string, subtitles, write_oni

ODD_KEYS = ["a", "a", "A", "a/2", "", "@4", "a b", "%41", "..", "$(x)", "1", b"\xe9\x1b"]
ODD = [
    subtitles("messages", [(key, str(number)) for number, key in enumerate(ODD_KEYS)]),
    *(console(name, [name]) for name in ("a/b", "a b", "100%", "%41", "a:b", "it's", "é")),
]


@pytest.fixture
def pasted(run):
    """Shows each address of a listing, and returns the pairs of what was listed and shown."""

    def paste(source, records, *options):
        assert records
        pairs = []
        for record in records:
            address = record["address"]
            assert shlex.quote(address) == address
            shown = run("show", source, address, "--json", *options)
            assert shown.status == 0, shown.err
            assert shown.json["address"] == address
            pairs.append((record, shown.json))
        return pairs

    return paste


@pytest.fixture(params=["pc", "split", "sources", "odd level", "odd files"])
def source(request, tmp_path, small_game):
    if request.param == "odd level":
        twins = [console("twin", ["first"]), console("twin", ["second"])]
        return small_game(*ODD, level1=[*twins, ODD[1], string("bare"), dummy("ZZzza")])
    if request.param == "odd files":
        for instance in ODD:
            write_oni(tmp_path / "a hidden", instance)
            write_oni(tmp_path / "b", instance)
        return tmp_path
    return {"pc": PC, "split": SPLIT, "sources": SUBTITLE_FILES}[request.param]


def test_from_ls(run, pasted, source):
    for listed, shown in pasted(source, run("ls", source, "--json").json):
        assert (shown["tag"], shown["index"]) == (listed["tag"], listed["index"])


def test_from_text(run, pasted, source):
    for listed, shown in pasted(source, run("text", source, "--format", "json").json):
        fields = {field["name"]: field["value"] for field in shown["fields"]}
        assert (fields | shown)["text"] == listed["text"]


@pytest.mark.parametrize("source", [PC, FAULTY, SUBTITLE_FILES, TA / "edge"], ids=lambda p: p.name)
def test_from_lint(run, pasted, source):
    game = ("--game", PC) if source.name not in ("pc", "edge") else ()
    assert pasted(source, run("lint", source, *game, "--json").json, *game)


def test_from_diff_in_the_side_that_holds_it(run, pasted):
    changes = run("diff", PC, FAULTY, "--json").json
    assert pasted(PC, [each for each in changes if each["change"] == "removed"])
    assert pasted(FAULTY, [each for each in changes if each["change"] != "removed"])


def test_from_ls_and_diff_of_total_annihilation(run, pasted, tmp_path):
    assert pasted(TA / "install", run("ls", TA / "install", "--json").json)
    for name, rows in ("old.ufo", ["#"]), ("my mod.ufo", ["##"]):
        (tmp_path / name).write_bytes(hpi({"odd folder/50% é.fnt": fnt({0x41: rows})}))
    assert pasted(tmp_path, run("ls", tmp_path, "--json").json)
    new = tmp_path / "my mod.ufo"
    assert pasted(new, run("diff", tmp_path / "old.ufo", new, "--json").json)
