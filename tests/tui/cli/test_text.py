import csv
from io import StringIO

import pytest

from tests.support import EXPECTED, FAULTY, MAC, PC, RUSSIAN
from tests.writer import string_array, subtitles, write_oni

DUMP = (EXPECTED / "pc-text.raw").read_bytes()


def records(run, source, form, *options):
    result = run("text", source, "--format", form, *options)
    assert (result.status, result.err) == (0, "")
    if form == "json":
        return result.json
    return list(csv.DictReader(StringIO(result.out), delimiter="," if form == "csv" else "\t"))


@pytest.mark.parametrize("source", [PC, MAC], ids=["pc", "mac"])
def test_raw_is_the_references_dump(run, source):
    assert run("text", source, "--raw") == (0, DUMP, "")


def test_level_can_be_repeated(run):
    lines = [line for line in DUMP.splitlines(keepends=True) if not line.startswith(b"level1")]
    assert run("text", PC, "--raw", "--level", 2, "--level", 0).data == b"".join(lines)
    assert {each["address"][:6] for each in records(run, PC, "json", "--level", 1)} == {"level1"}


def test_raw_skips_empty_links_and_pipes_control_bytes_exactly(run, small_game):
    game = small_game(string_array([None, b"\x1b\r\xff"]))
    assert run("text", game, "--raw").data == b"level0 IGSA 0.1\t\x1b\r\xff\n"


@pytest.mark.parametrize("form", ["tsv", "csv", "json"])
def test_tables_hold_every_text(run, form):
    found = {each["address"]: each for each in records(run, PC, form)}
    assert len(found) == len(DUMP.splitlines())
    tip = found["level0/SUBTmessages/xtip"]
    assert (tip["key"], tip["text"]) == ("xtip", "Press [c.the green lever] to open the vents.")
    assert found["level2/SUBTbytes/mac"]["text"] == "Café…"


def test_the_default_is_tsv(run):
    assert run("text", PC) == run("text", PC, "--format", "tsv")


def test_the_russian_release_prints_russian(run):
    assert "Марта:  Котёл всегда так гудит?" in run("text", RUSSIAN, "--release", "russia").out


def test_loose_files_are_readable_with_no_font(run):
    texts = {each["address"]: each["text"] for each in records(run, FAULTY, "json")}
    assert texts["SUBTmessages/xdoor"] == "[r.Locked.]"


@pytest.mark.parametrize("form", ["tsv", "csv"])
@pytest.mark.parametrize(
    ("stored", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("+1", "'+1"),
        ("-1", "'-1"),
        ("@SUM(A1)", "'@SUM(A1)"),
        (" =1", "' =1"),
        ('"=1", a-b', '"=1", a-b'),
        ("\t=1\r\n\x1b", r"\x09=1\x0d\x0a\x1b"),
    ],
)
def test_a_cell_stays_one_cell_of_text(run, tmp_path, form, stored, cell):
    (record,) = records(run, write_oni(tmp_path, subtitles("a", {stored: stored})), form)
    assert (record["key"], record["text"]) == (cell, cell)


def test_json_is_not_guarded_against_spreadsheets_and_has_the_bytes(run, tmp_path):
    (record,) = records(run, write_oni(tmp_path, subtitles("a", {"k": b"=\x01"})), "json")
    assert (record["text"], record["hex"]) == (r"=\x01", "3d01")


def test_what_can_be_read_is_printed_beside_a_damaged_file(run, tmp_path):
    write_oni(tmp_path, subtitles("good", {"k": "sound"}))
    (tmp_path / "SUBTbad.oni").write_bytes(b"junk")
    result = run("text", tmp_path)
    assert (result.status, len(result.err.splitlines())) == (2, 1)
    assert "sound" in result.out
    assert "SUBTbad.oni" in result.err
