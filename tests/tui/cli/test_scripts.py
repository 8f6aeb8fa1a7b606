"""Who asks for a text. The answers for `45000Orchard` and the retail scripts came with the data."""

import shutil

import pytest
from PIL import Image

from oni import DEMO, open_oni
from oni.query.askers import ReferenceIndex
from tests.support import MODS, PC
from tests.writer import (
    big_picture,
    bystander,
    console,
    game_settings,
    level_setup,
    neutrals,
    objectives,
    subtitles,
    write_oni,
    write_scripts,
)

ORCHARD, ITS_SCRIPT = MODS / "45000Orchard", "bsl/common/EnvWarehouse/orchard.bsl"
MESSAGES = dict.fromkeys(["xdoor", "xprompt", "xspare", "autosave"], "a")
SUBTITLES = dict.fromkeys(["01_01", "hail", "talk", "spare"], "a")
MAIN = """func void main(void) {
    message XDOOR
    sound_dialog_play c01_01_b
    sound_dialog_play c99_no_subtitle
    text_console door
    objective_set 2
    splash_screen map
}
"""
MAIN_ADDRESS = "GameDataFolder/IGMD/shed/main.bsl"


@pytest.fixture
def game(small_game):
    """Its level 1 names the folder `Shed`."""
    folder = small_game(
        subtitles("messages", MESSAGES),
        subtitles("subtitles", SUBTITLES),
        game_settings(["xprompt", "xspare"], count=1),
        level1=[
            level_setup("one", "Shed"),
            neutrals(bystander("hail"), bystander(lines=["other", "talk_1"])),
            console("door", ["a"]),
            console("spare", ["a"]),
            objectives("goals", 1, ["a"], ["b"], ["c"]),
            big_picture("map", Image.new("RGBA", (2, 2))),
        ],
    )
    write_scripts(folder / "GameDataFolder/IGMD", {"shed/main.bsl": MAIN})
    return folder


@pytest.fixture
def lint(run):
    def found(source, game=None, *options):
        result = run("lint", source, *(["--game", game] if game else []), "--json", *options)
        return result.status, [(each["rule"], each.get("line")) for each in result.json]

    return found


def test_a_packages_script_misses_two_texts_and_an_objective(run):
    found = run("lint", ORCHARD, "--game", PC, "--json").json
    message, console, objective = (each for each in found if each["address"] == ITS_SCRIPT)
    assert [(x["rule"], x["severity"], x["line"]) for x in (message, console, objective)] == [
        ("missing-text", "error", 6),
        ("missing-text", "error", 9),
        ("missing-objective", "warning", 11),
    ]
    assert "'xwelcom'" in message["message"] and "nearest is 'xwelcome'" in message["message"]
    assert "'ledger'" in console["message"] and "5 of 2" in objective["message"]
    assert run("show", ORCHARD, f"{ITS_SCRIPT}/7", "--game", PC, "--json").json["calls"] == [
        {"line": 7, "kind": "console", "name": "note", "text": "level1/TxtCnote"}
    ]


def test_the_retail_scripts_ask_for_what_is_known_of_them(oni_public):
    source, asked = open_oni(oni_public / "IGMD/manplant"), {}
    for script in source.scripts.running:
        assert script.code.unclosed is None
        for ask in ReferenceIndex(source).in_script(script):
            assert ask.level == 2
            asked.setdefault(ask.reference.kind, set()).add(ask.name)
    assert None not in asked.pop("speech")
    assert asked == {
        "console": {f"level_2{letter}" for letter in "abcde"},
        "objective": set("1234"),
        "message": {"autosave"},
    }


def test_the_demos_scripts_have_one_labelled_fault(run):
    (fault,) = (x for x in run("lint", DEMO, "--json").json if x["address"].endswith(".bsl"))
    assert fault["rule"] == "missing-text" and "fault" in fault["address"]


def test_only_scripts_that_run_are_judged(game, lint):
    wrong = dict.fromkeys(["shed/old/a.bsl", "shed/a.bsl-test", "EnvWarehouse/a.bsl"], "message x")
    write_scripts(game / "GameDataFolder/IGMD", wrong)
    assert lint(game) == (0, [])
    write_scripts(game / "GameDataFolder/IGMD", {"global/a.bsl": "text_console door\nmessage x"})
    assert lint(game) == (1, [("missing-text", 2)])


@pytest.mark.parametrize(
    ("path", "script", "status", "found"),
    [
        ("SHED/a.bsl", "text_console Door\nsplash_screen maps", 1, ["missing-text"] * 2),
        ("shed/a.bsl", "message talk_2\nobjective_set 3", 0, []),
        ("shed/a.bsl", "objective_set 4", 0, ["missing-objective"]),
        ("shed/a.bsl", "var string s;\nmessage s", 3, ["not-checked"]),
        ("shed/a.bsl", "func f {\nmessage xdo", 3, ["not-checked"] * 2),
        ("shed/a.bsl", "message xdoor\n\0message x", 0, ["never-read"]),
        ("lab/a.bsl", "text_console other", 3, ["not-checked"]),
        ("drafts/a.bsl", "text_console door", 0, []),
        ("drafts/a.bsl", "text_console other", 1, ["missing-text"]),
        ("drafts/a.bsl", "objective_set 1", 3, ["not-checked"]),
        ("IGMD/cut/a.bsl", "message x", 0, ["never-read"]),
    ],
)
def test_a_script_alone_or_in_a_folder(game, lint, tmp_path, path, script, status, found):
    folder = write_scripts(tmp_path / "mod", {path: script})
    for source in folder, folder / path:
        own_status, findings = lint(source, game)
        assert (own_status, [rule for rule, _ in findings]) == (status, found)


def test_without_a_game_nothing_is_missing(lint):
    assert lint(ORCHARD / ITS_SCRIPT) == (3, [("not-checked", None)])


def test_a_variable_of_the_file_beside_is_no_name(game, lint, tmp_path):
    write_scripts(tmp_path, {"shed/a.bsl": "message s", "shed/b.bsl": "var string s;"})
    assert lint(tmp_path / "shed/a.bsl", game) == (3, [("not-checked", 1)])


def test_a_binary_script_is_one_line(run, tmp_path):
    write_scripts(tmp_path, {"a.bsl": bytes(range(1, 256))})
    assert "a.bsl: binary data" in run("lint", tmp_path / "a.bsl", "--game", PC).refusal


def test_each_platforms_scripts_are_judged(game, run, tmp_path):
    write_scripts(tmp_path / "45000A/bsl", {"mac_only/shed/a.bsl": "message x"})
    (tmp_path / "45000A/Mod_Info.cfg").write_text("NameOfMod -> A")
    (found,) = run("lint", tmp_path / "45000A", "--game", game, "--json").json
    assert (found["address"], found["platform"]) == ("bsl/mac_only/shed/a.bsl", "mac")


@pytest.mark.parametrize(
    ("table", "key", "rule", "asker"),
    [
        ("messages", "xdoor", "missing-text", f"{MAIN_ADDRESS}, line 2"),
        ("messages", "autosave", "missing-text", "the executable"),
        ("messages", "xprompt", "missing-text", "ONGSgame_settings"),
        ("messages", "xspare", "dropped-key", ""),
        ("subtitles", "01_01", "missing-text", f"{MAIN_ADDRESS}, line 3"),
        ("subtitles", "talk", "missing-text", "BINACJBONeutral"),
        ("subtitles", "spare", "dropped-key", ""),
    ],
)
def test_a_dropped_key_is_an_error_if_it_is_asked_for(game, run, tmp_path, table, key, rule, asker):
    lines = MESSAGES if table == "messages" else SUBTITLES
    mod = write_oni(tmp_path / "mod", subtitles(table, {k: "a" for k in lines if k != key}))
    (found,) = run("lint", mod, "--game", game, "--json").json
    assert found["rule"] == rule and f"'{key}'" in found["message"] and asker in found["message"]


def test_a_scenario_may_drop_what_only_the_games_scripts_ask_for(game, lint, tmp_path):
    table = subtitles("messages", {key: "a" for key in MESSAGES if key != "xdoor"})
    write_oni(tmp_path / "45000A/oni/common/level0_Final", table)
    write_scripts(tmp_path / "45000A/bsl/common", {"shed/own.bsl": "message xprompt"})
    (tmp_path / "45000A/Mod_Info.cfg").write_text("NameOfMod -> A")
    assert lint(tmp_path / "45000A", game) == (0, [("dropped-key", None)])


def test_a_mod_answers_only_for_what_it_changes(game, lint, tmp_path):
    write_scripts(game / "GameDataFolder/IGMD", {"shed/b.bsl": "message x\nobjective_set 9"})
    write_oni(tmp_path / "mod/level1_Final", objectives("goals", 1, ["a"]))
    assert lint(tmp_path / "mod", game) == (0, [("missing-objective", 6)])
    write_scripts(tmp_path, {"shed/b.bsl": "message x"})
    assert lint(tmp_path / "shed", game) == (0, [("missing-text", 1)])


def test_lookup_says_who_asks(game, run):
    assert f"{MAIN_ADDRESS}, line 2" in run("lookup", game, "--message", "xdoor", "--why").out
    assert "BINACJBONeutral" in run("lookup", game, "--sound", "hail", "--why").out
    assert "asked" not in run("lookup", game, "--message", "xspare", "--why").out
    missing = run("lookup", DEMO, "--message", "xfery_safe", "--why")
    assert missing.status == 1 and "fault_misspelt.bsl, line 4" in missing.err


def test_unused_texts_are_listed_only_where_all_that_could_ask_is_at_hand(game, run):
    def unused():
        result = run("text", game, "--unused", "--format", "json")
        return sorted(each["address"] for each in result.json), result.err

    tables = ["level0/SUBTmessages/xspare", "level0/SUBTsubtitles/spare"]
    pages = ["level1/OPgegoals/3/main/1", "level1/TxtCspare/1/main/1"]
    assert unused()[0] == tables + pages
    scripts = game / "GameDataFolder/IGMD"
    write_scripts(scripts, {"shed/b.bsl": "func f(string s) { text_console s }"})
    assert "consoles may be too long" in unused()[1]
    write_scripts(scripts, {"shed/b.bsl": "func f {"})
    assert unused()[0] == [] and "cut off" in unused()[1]
    shutil.rmtree(scripts)
    assert unused()[0] == [] and "scripts for level 1 are not at hand" in unused()[1]
