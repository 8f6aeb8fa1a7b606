"""What every command shares: help, statuses, one-line errors, and safe output."""

import os
import re
import shlex

import pytest

from oni import __version__
from tests.support import EXPECTED, PC, RUSSIAN, TA, overwrite, run_python
from tests.writer import console, subtitles, write_level, write_oni

COMMANDS = ["demo", "ls", "show", "check", "text", "lookup", "sheet", "layout", "page", "lint"]
COMMANDS += ["diff", "export", "fnt"]
FNT_COMMANDS = [f"fnt {name}" for name in ("info", "describe", "sheet", "render", "dump")]
READERS = [
    "ls {source}",
    "ls {source} --json",
    "show {source} SUBTmessages",
    "check {source}",
    "text {source}",
    "text {source} --raw",
    "lookup {source} --message x",
    "sheet {source} --size 10 -o {folder}/a.png",
    "layout {source} a",
    "page {source} TxtCa",
    "lint {source} --json",
    "diff {source} {source}",
    "export {source} SUBTmessages -o {folder}/a.txt",
    "{source}",
]


def level(folder):
    return write_level(folder, 0, [subtitles("messages", {"x": "a"}), console("a", ["a"])])


def missing(folder):
    return folder / "nowhere", "no such file"


def empty_folder(folder):
    return folder, "holds no"


def saved_game(folder):
    (folder / "persist.dat").write_bytes(bytes(range(256)) * 4)
    return folder / "persist.dat", "saved game"


def cut_off(folder):
    path = level(folder)
    os.truncate(path, path.stat().st_size // 2)
    return path, "cut off"


def empty_level(folder):
    os.truncate(path := level(folder), 0)
    return path, "cut off"


def onix(folder):
    return overwrite(level(folder), 8, b"33RV"), "OniX"


def arguments(template, **paths):
    return [word.format(**paths) for word in template.split()]


@pytest.mark.parametrize("command", ["", *COMMANDS, *FNT_COMMANDS])
def test_each_help_has_an_example(run, command):
    result = run(*command.split(), "--help")
    assert result.status == 0
    assert re.search(rf"examples?:\n +oniscope {command}", result.out)


def test_the_main_help_lists_every_command(run):
    assert set(re.findall(r"^  (\w+)  ", run("--help").out, re.MULTILINE)) >= set(COMMANDS)


@pytest.mark.parametrize("command", [*COMMANDS[1:], *FNT_COMMANDS])
def test_the_examples_are_valid_usage(run, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"^  oniscope (.+)", run(*command.split(), "--help").out, re.MULTILINE)
    assert examples
    for example in examples:
        assert "no such file" in run(*shlex.split(example.partition(" > ")[0])).refusal


def test_version(run):
    assert run("--version") == (0, f"oniscope {__version__}\n".encode(), "")


@pytest.mark.parametrize("template", READERS)
@pytest.mark.parametrize("make", [missing, empty_folder, saved_game, cut_off, empty_level, onix])
def test_bad_input_gets_one_line_with_the_file_and_the_cause(run, tmp_path, make, template):
    source, cause = make(tmp_path)
    before = sorted(tmp_path.iterdir())
    message = run(*arguments(template, source=source, folder=tmp_path)).refusal
    assert source.name in message
    assert cause in message.replace(str(source), "")
    assert sorted(tmp_path.iterdir()) == before


@pytest.mark.parametrize(
    "template", [each for each in READERS if re.match("show|check|text|lookup|diff|export", each)]
)
def test_a_missing_raw_is_named(run, tmp_path, template):
    source = level(tmp_path)
    source.with_suffix(".raw").unlink()
    result = run(*arguments(template, source=source, folder=tmp_path))
    assert (result.status, len(result.err.splitlines())) == (2, 1)
    assert "level0_Final.raw" in result.err


@pytest.mark.parametrize(
    ("template", "cause"),
    [
        ("ls", "SOURCE"),
        ("ls {pc} --bogus", "--bogus"),
        ("ls {pc} --level 9", "level 9"),
        ("ls {pc} --release mars", "mars"),
        ("ls {pc}/GameDataFolder/level0_Final.raw", "level0_Final.dat"),
        ("text {pc} --raw --format csv", "--raw"),
        ("text {ta}/install", "Total Annihilation"),
        ("lookup {pc}", "--sound"),
        ("lint {pc}/../faulty --game {ta}/nowhere", "nowhere"),
        ("lint {pc} --game {pc}", "no effect on a whole game"),
        ("ls {ta}/install --game {pc}", "--game has no effect"),
        ("lint {ta}/install --release europe", "--release has no effect"),
        ("lint {ta}/install --level 1", "--level has no effect"),
        ("ls {pc} --platform mac", "--platform has no effect"),
        ("{pc} --all", "--all has no effect"),
        ("{pc} --codepage 1250", "--codepage has no effect"),
        ("diff {pc} {ta}/install", "different games"),
        ("fnt", "COMMAND"),
    ],
)
def test_bad_usage_gets_one_line(run, template, cause):
    assert cause in run(*arguments(template, pc=PC, ta=TA)).refusal


def test_without_a_terminal_the_inspector_names_the_commands_to_use(run):
    assert re.search("terminal.*ls.*text", run(PC).refusal)


@pytest.mark.parametrize(
    "template",
    ["ls {pc}", "text {pc} --raw", "check {pc}", "fnt sheet {ta}/fonts/ASCII.FNT", "ls --help"],
)
def test_a_closed_pipe_is_quiet(template):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        buffered = {key: value for key, value in os.environ.items() if key != "PYTHONUNBUFFERED"}
        words = arguments(template, pc=PC, ta=TA)
        result = run_python("-m", "tui", *words, stdout=pipe, env=buffered)
    assert (result.status, result.err) == (0, "")


def test_output_is_utf8_in_any_locale():
    locale = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": "ascii"}
    result = run_python("-m", "tui", "check", RUSSIAN, env=locale)
    assert result == (0, (EXPECTED / "russian-check.txt").read_bytes(), "")


@pytest.mark.parametrize(
    "template",
    [
        "ls {game}",
        "ls {game} --json",
        "show {game} SUBTmessages",
        "show {game} level1/0/1/main/1",
        "show {game} level1/0/1/main/1 --json",
        "text {game}",
        "text {game} --format json",
        "text {game} --raw",
        "check {game}",
        "check {game} --expect retail",
        "check {game} --stream SUBT",
        "lookup {game} --message xwelcome --why",
        "page {game} level1/0",
        "layout {game} 1b5d303b07 --hex",
        "lint {game}",
        "diff {game} {mod}",
    ],
)
def test_control_bytes_never_reach_a_terminal(run, tmp_path, small_game, template):
    controls = b"\x1b]0;\x07\r\x7f\x9b"
    game = small_game(
        subtitles("messages", {"xwelcome": controls, controls: "a"}),
        level1=[console(controls.decode("latin-1"), [controls])],
    )
    mod = write_oni(tmp_path, subtitles("messages", {"xwelcome": "a"}))
    result = run(*arguments(template, game=game, mod=mod), terminal=True)
    assert result.status < 2
    assert re.search(r"\\x1b|%1B|\\u001b", result.out)
    assert re.findall("[\0-\x08\x0b-\x1f\x7f-\x9f]", result.out + result.err) == []


@pytest.mark.parametrize(
    "template",
    [
        "text {game}",
        "text {game} --format json",
        "show {game} SUBTmessages",
        "show {game} SUBTmessages/xtip",
        "lookup {game} --message xtip",
        "diff {pc} {game} --brief",
    ],
)
def test_russian_is_never_shown_as_garbage_without_a_word(run, template):
    words = arguments(template, game=RUSSIAN, pc=PC)
    assert run(*words).err.count("--release") == 1
    stated = run(*words, "--release", "russia")
    assert "зелёный рычаг" in stated.out
    assert "--release" not in stated.err


def test_two_dashes_can_be_a_text(run):
    assert run("layout", PC, "--json", "--", "--").json["runs"][0]["length"] == 2
    font = TA / "install/mod.ufo:fonts/ascii.fnt"
    assert run("fnt", "render", font, "--text", "--").data.startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["lnit", PC], "lint"),
        (["--release", "europe", "lint", PC], "comes first"),
        (["layout", PC, "a", "--json", "-o", "-"], "both"),
    ],
)
def test_bad_usage_names_the_mistake(run, arguments, cause):
    assert cause in run(*arguments).refusal


def test_the_environment_lends_a_game_where_one_is_of_use(run, monkeypatch, tmp_path):
    mod = PC.parent / "faulty/TxtCtoo_tall.oni"
    monkeypatch.setenv("ONISCOPE_GAME", str(PC))
    assert run("lint", mod).status == 1
    assert "the game already has" not in run("lint", PC / "GameDataFolder/level2_Final.dat").out
    monkeypatch.setenv("ONISCOPE_GAME", str(tmp_path / "gone"))
    assert "ONISCOPE_GAME" in run("lint", mod).refusal
    assert run("lint", mod, "--game", PC).status == 1
    assert (run("check", PC).status, run("ls", TA / "install").status) == (0, 0)


def test_a_font_in_the_current_folder(run, monkeypatch):
    monkeypatch.chdir(TA / "install")
    assert "height=19" in run("fnt", "info", ".:fonts/ascii.fnt").out
