from codecs import BOM_UTF8
from functools import reduce

import pytest

from tests.support import EXPECTED, MAC, PC, RUSSIAN, SPLIT, run_python
from tests.writer import subtitles

PC_LINES = (EXPECTED / "pc-check.txt").read_bytes()


@pytest.mark.parametrize(
    ("source", "name"),
    [(PC, "pc"), (PC / "GameDataFolder", "pc"), (MAC, "pc"), (RUSSIAN, "russian")],
    ids=["pc", "data folder", "mac", "russian"],
)
@pytest.mark.parametrize("release", [[], ["--release", "russia"]], ids=["", "russia"])
def test_the_lines_are_the_references(run, source, name, release):
    assert run("check", source, *release) == (0, (EXPECTED / f"{name}-check.txt").read_bytes(), "")


def test_the_lines_of_a_full_size_game_are_the_references(run, full_game_script, tmp_path):
    assert run_python(full_game_script, tmp_path / "full").status == 0
    assert run("check", tmp_path / "full") == (0, (EXPECTED / "full-check.txt").read_bytes(), "")


def test_a_pipe_gets_latin_1_as_utf8_unescaped(run, small_game):
    game = small_game(subtitles("messages", {"xwelcome": b"\x1b\x85\xe9"}))
    assert b"\nmessages XWELCOME: \x1b\xc2\x85\xc3\xa9\n" in run("check", game).data


def test_loose_files_have_no_check_lines(run):
    assert "level files" in run("check", SPLIT).refusal


def test_expect_retail_marks_each_line_and_says_why_it_may_differ(run):
    result = run("check", PC, "--expect", "retail")
    assert result.status == 1
    assert [line.split()[1] for line in result.lines if line.startswith("equal")] == ["best:"]
    assert sum(line.startswith("differs") for line in result.lines) == 12
    assert "hash=85c7502f" in result.out
    assert all(words in result.err for words in ("mod", "another release", "missing levels"))


@pytest.mark.parametrize(
    "data", [PC_LINES, BOM_UTF8 + PC_LINES.replace(b"\n", b"\r\n")], ids=["LF", "Notepad"]
)
def test_expect_a_file_that_agrees(run, tmp_path, data):
    (tmp_path / "lines.txt").write_bytes(data)
    result = run("check", MAC, "--expect", tmp_path / "lines.txt")
    assert (result.status, result.err) == (0, "")
    assert [line.split()[0] for line in result.lines] == ["equal"] * 13


def test_expect_a_file_with_high_bytes(run):
    assert run("check", RUSSIAN, "--expect", EXPECTED / "russian-check.txt").status == 0


def test_expect_a_file_that_differs_points_to_the_stream(run, tmp_path):
    (tmp_path / "lines.txt").write_bytes(PC_LINES.replace(b"2c4a2a72", b"00000000"))
    result = run("check", PC, "--expect", tmp_path / "lines.txt")
    assert result.status == 1
    assert [line.split()[1] for line in result.lines if line.startswith("differs")] == ["IGSt:"]
    assert "--stream IGSt" in result.err


@pytest.mark.parametrize("line", PC_LINES.decode().splitlines()[:8], ids=lambda line: line[:4])
def test_a_stream_is_exactly_the_hashed_bytes(run, line):
    data = run("check", PC, "--stream", line[:4]).data
    value = reduce(lambda value, byte: (value ^ byte) * 0x01000193 % 2**32, data, 0x811C9DC5)
    assert line.endswith(f"hash={value:08x}")


@pytest.mark.parametrize(
    ("old", "new", "status", "words"),
    [
        (b"", b"", 0, "hash=5e4f0b62"),
        (b"Tuesdays", b"Mondays", 1, "level0/SUBTsubtitles/01_01_02, field text"),
        (b"xtip", b"XTIP", 1, "level0/SUBTmessages/xtip, field key"),
        (b"2 0 SUBTbytes", b"2 1 SUBTbytes", 1, "level2/SUBTbytes, field index"),
        (b"\n", b"\r\n", 1, "CR LF"),
    ],
)
def test_against_names_where_a_dump_departs(run, tmp_path, old, new, status, words):
    (tmp_path / "dump").write_bytes(run("check", PC, "--stream", "SUBT").data.replace(old, new))
    result = run("check", PC, "--stream", "SUBT", "--against", tmp_path / "dump")
    assert result.status == status
    assert words in result.out


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--against", "dump"], "--stream"),
        (["--stream", "TXMP"], "TXMP"),
        (["--expect", "nowhere.txt"], "nowhere.txt"),
        (["--expect", PC.parent / "DejaVu-LICENSE.txt"], "no check line"),
    ],
)
def test_refusals(run, options, cause):
    assert cause in run("check", PC, *options).refusal


@pytest.mark.parametrize("order", [1, -1], ids=["wrong first", "wrong last"])
def test_a_repeated_line_hides_no_wrong_one(run, tmp_path, order):
    (tmp_path / "lines.txt").write_bytes(b"".join([b"all: hash=00000000\n", PC_LINES][::order]))
    result = run("check", PC, "--expect", tmp_path / "lines.txt")
    assert (result.status, result.lines[-1]) == (1, "  wanted  all: hash=00000000")


def test_lines_may_be_repeated_if_they_agree(run, tmp_path):
    (tmp_path / "lines.txt").write_bytes(PC_LINES * 2)
    assert run("check", PC, "--expect", tmp_path / "lines.txt").status == 0
