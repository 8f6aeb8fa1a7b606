"""Small files that ask for much are answered or refused quickly, and large sound ones open."""

import pytest

from oni import OniError, open_oni
from oni.templates.strings import String
from oni.texts import all_texts
from oni.verify.check import check_lines
from oni.verify.diff import diff
from oni.verify.lint import lint
from tests import writer as w
from tests.damage.command import REFUSED
from tests.damage.forking import run
from tests.damage.shapes import SHAPES, level, patch


@pytest.mark.parametrize("name", SHAPES)
def test_a_shape_gets_its_result_or_its_refusal(name, tmp_path):
    build, cases = SHAPES[name]
    source, sound = build(tmp_path), level(tmp_path / "sound")
    for number, case in enumerate(cases):
        done = run(case.command, SOURCE=source, SOUND=sound, OUT=tmp_path / f"out{number}")
        lines = done.stderr.splitlines()
        assert done.returncode == case.status, (case.command, done.stderr)
        assert all(line.startswith("oniscope: ") for line in lines), done.stderr
        if case.status == REFUSED:
            summary = case.command.startswith("lint")  # which may end with one
            assert case.lines <= len(lines) <= case.lines + summary, done.stderr
            assert case.cause in lines[0], case.command


def test_a_family_of_15_fonts_of_7000_glyphs_opens(tmp_path):
    glyphs = dict.fromkeys(range(0x8140, 0x8140 + 7000), w.glyph(*["#+.#"] * 4))
    fonts = [w.font(size, style, glyphs) for size in (7, 9, 10, 12, 14) for style in range(3)]
    source = open_oni(level(tmp_path, family=w.family("Tahoma", fonts)))
    assert "fonts=15 glyphs=105000" in check_lines(source)[0]
    assert [len(each.font.glyphs) for each in source.family().members.values()] == [7000] * 15


def test_ordinary_sharing_is_within_the_limits(tmp_path):
    blank, footer = w.string(" "), w.page(["The same last page"] * 10)
    consoles = [w.console(f"door{n}", ["a", *[blank] * 5], footer) for n in range(100)]
    source = open_oni(level(tmp_path, *consoles))
    for _ in range(3):  # asking again uses up nothing
        assert len(all_texts(source.files)) == 1600
        assert not diff(source, source).errors
    assert not lint(source).errors


def test_one_size_that_runs_over_its_neighbours_spoils_none(tmp_path):
    path = level(tmp_path, *(w.string(f"line {n}") for n in range(2000)))
    patch(path, 0x40 + 12, w.u32(800_000))
    assert len([each.read(String) for each in open_oni(path).instances("IGSt")]) == 2000


def test_a_file_past_a_limit_leaves_the_others_readable(tmp_path):
    endless = w.console("endless", [w.string("a" * 300)] * 10_000)
    game = w.write_game(tmp_path, {0: [w.tiny_family()], 1: [endless], 2: [w.console("b", ["b"])]})
    errors = []
    assert [text.data for text in all_texts(open_oni(game).files, errors)] == [b"b"]
    assert ["level1_Final.dat" in str(error) for error in errors] == [True]


def test_folders_nested_too_deeply_are_refused(tmp_path):
    try:
        tmp_path.joinpath(*["folder" * 5] * 40).mkdir(parents=True)
    except OSError:
        pytest.skip("this system has a lower limit of its own")
    with pytest.raises(OniError, match="characters in a path"):
        open_oni(tmp_path)
