"""A mod is judged as the game will load it. The answers for `mods/` came with the data."""

import shutil
import zipfile

import pytest

from tests.support import FAULTY, MODS, PC, TA, overwrite
from tests.writer import (
    console,
    console_dialog,
    diary_page,
    language,
    page,
    raw_texture,
    string,
    subtitles,
    tiny_family,
    u32,
    write_level,
    write_oni,
)

ORCHARD = MODS / "45000Orchard"
TALL, SHORT = console("a", ["a"] * 40), console("a", ["a"])
MESSAGES = (MODS / "stale/source/SUBTmessages.txt").read_bytes()


@pytest.fixture
def lint(run):
    """The status, and the rule and address of each finding."""

    def found(source, *options, game=PC):
        result = run("lint", source, *(["--game", game] if game else []), "--json", *options)
        return result.status, [(each["rule"], each["address"]) for each in result.json]

    return found


def put(path, data=b""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


def package(folder):
    return put(folder / "Mod_Info.cfg", b"NameOfMod -> A").parent


def zipped(folder, path, prefix=""):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in sorted(each for each in folder.rglob("*") if each.is_file()):
            name = prefix + file.relative_to(folder).as_posix()
            archive.write(file, name)
            archive.writestr(f"__MACOSX/{name}", b"junk")
            archive.writestr(f"{prefix}._{file.name}.{len(archive.filelist)}.oni", b"junk")
    return path


def plugin(folder, suffix, file_id, *instances):
    """A level 0 under another suffix, with that id in its first instance's header."""
    built = write_level(folder / "built", 0, instances)
    overwrite(built, int.from_bytes(built.read_bytes()[0x20:0x24], "little") + 4, u32(file_id))
    for extension in "dat", "raw":
        built.with_suffix(f".{extension}").rename(folder / f"level0_{suffix}.{extension}")
    built.parent.rmdir()
    return folder / f"level0_{suffix}.dat"


def test_a_package_is_judged_in_its_levels_and_on_both_platforms(run):
    found = run("lint", ORCHARD, "--game", PC, "--json").json
    faults = [
        (x["rule"], x["address"], x.get("platform")) for x in found if "bsl" not in x["address"]
    ]
    assert sorted(faults) == [
        ("overflow", "level1/TxtCnote/1/main", None),
        ("overflow", "oni/mac_only/level0_Final/SUBTmessages/xnotice", "mac"),
        ("wrong-level", "level2/OPgelevel_2", None),
    ]
    for finding in found:
        assert run("show", ORCHARD, finding["address"], "--game", PC).status == 0


def test_one_platform_is_picked_elsewhere(run):
    def notice(*platform):
        return run("lookup", ORCHARD, "--message", "xnotice", *platform).out

    assert notice() == notice("--platform", "windows") != notice("--platform", "mac")
    assert run("text", ORCHARD).out.count("xnotice") == 2  # one row: its address and its key
    assert "xnotice" not in run("lint", ORCHARD, "--game", PC, "--platform", "windows").out


def test_ls_shows_a_package_and_why_a_file_is_not_used(run):
    listed = run("ls", ORCHARD, "--json").json
    assert (listed[0]["number"], listed[0]["info"]["NameOfMod"]) == (45000, "Orchard")
    assert "only for the Mac" in [each["status"] for each in listed]
    assert "Notes for the orchard." in run("ls", ORCHARD).out


@pytest.mark.parametrize("prefix", ["", "45000Orchard/", "Downloads/45000Orchard/", "../x/"])
def test_a_package_gives_the_same_findings_zipped(run, tmp_path, prefix):
    archive = zipped(ORCHARD, tmp_path / "45000Orchard.zip", prefix)
    assert run("lint", archive, "--game", PC) == run("lint", ORCHARD, "--game", PC)
    assert run("lint", tmp_path, "--game", PC) == run("lint", ORCHARD, "--game", PC)
    assert list(tmp_path.iterdir()) == [archive]


@pytest.mark.parametrize("folder", ["oni/level1_Final", "ONI/Common/LEVEL1_final/deeper"])
def test_both_layouts_in_any_case(lint, tmp_path, folder):
    write_oni(package(tmp_path / "45000A") / folder, TALL)
    assert lint(tmp_path / "45000A") == (1, [("overflow", "level1/TxtCa/1/main")])


@pytest.mark.parametrize(
    ("tall", "short", "status"), [("11000", "20000", 0), ("20000", "11000", 1)]
)
def test_the_higher_package_wins_without_a_word(lint, run, tmp_path, tall, short, status):
    write_oni(package(tmp_path / f"z/{tall}Tall") / "oni/common/level1_Final", TALL)
    write_oni(package(tmp_path / f"{short}Short") / "oni/level1_Final", SHORT)
    assert lint(tmp_path) == (status, [("overflow", "level1/TxtCa/1/main")] * status)
    assert "hidden by 20000" in run("ls", tmp_path).out


def test_a_package_with_no_number_goes_last_and_twins_are_named(lint, tmp_path):
    write_oni(package(tmp_path / "99999A") / "oni/level1_Final", TALL)
    write_oni(package(tmp_path / "99999B") / "oni/level1_Final", TALL)
    write_oni(tmp_path / "Aaa/oni/level1_Final", SHORT)
    put(tmp_path / "Aaa/mod_info.cfg", b"\xef\xbb\xbfincompatiblewith->99999, 5\rjunk")
    status, found = lint(tmp_path)
    assert status == 0
    assert sorted(at for rule, at in found if rule == "bad-package") == [
        "99999A",
        "99999B",
        *["Aaa"] * 3,
    ]


def test_a_finding_that_both_platforms_have_is_given_once(lint, tmp_path):
    for step in "win_only", "mac_only", "common":
        write_oni(package(tmp_path / "45000A") / f"oni/{step}/level1_Final", TALL)
    _, found = lint(tmp_path / "45000A")
    assert [each for each in found if each[0] == "overflow"] == [
        ("overflow", "level1/TxtCa/1/main")
    ]
    assert {each for each in found if each[0] != "overflow"} == {
        ("hidden-file", "oni/common/level1_Final/TxtCa.oni")
    }


def test_level_0_beats_another_level_whatever_the_numbers(run, tmp_path):
    write_oni(tmp_path / "level3_Final", subtitles("messages", {"x": "a " * 400}))
    result = run("lint", tmp_path, "--game", PC)
    assert (result.status, len(result.lines)) == (0, 1)
    assert "put it in level 0" in result.out


@pytest.mark.parametrize(("own", "old", "status"), [(TALL, SHORT, 1), (SHORT, TALL, 0)])
@pytest.mark.parametrize("backup", ["old", "Backup"])
def test_a_folders_own_file_beats_a_backup(lint, tmp_path, own, old, status, backup):
    write_oni(tmp_path, own)
    write_oni(tmp_path / backup, old)
    found = [("overflow", "TxtCa/1/main")] * status + [("hidden-file", f"{backup}/TxtCa.oni")]
    got_status, got = lint(tmp_path)
    assert (got_status, sorted(got)) == (status, sorted(found))


def test_a_file_that_loses_is_not_read(lint, tmp_path):
    write_oni(tmp_path, SHORT)
    put(tmp_path / "old/TxtCa.oni", b"junk")
    put(tmp_path / "TxtCa.xml", b"<Oni><TxtC/></Oni>")
    found = [("stale-source", "TxtCa.xml"), ("hidden-file", "old/TxtCa.oni")]
    assert lint(tmp_path) == (0, found)


def test_the_game_gets_the_oni_and_not_its_source(lint, run, tmp_path):
    stale = [("overflow", "SUBTmessages/xnotice"), ("stale-source", "source/SUBTmessages.txt")]
    assert lint(MODS / "stale") == (1, stale)
    built = put(package(tmp_path / "45000A") / "oni/level0_Final/SUBTmessages.oni")
    shutil.copy(MODS / "stale/SUBTmessages.oni", built)
    source = put(tmp_path / "45000A/SUBTmessages.txt", MESSAGES)
    assert ("stale-source", "SUBTmessages.txt") in lint(tmp_path)[1]
    run("export", built, "-o", source, "--force")
    assert lint(tmp_path) == (1, [("overflow", "level0/SUBTmessages/xnotice")])


def test_a_plugin_alone_or_in_the_games_folder(lint, run, tmp_path):
    overflow = "overflow", "level0_Orchard/TxtCextra/1/main"
    assert lint(MODS / "plugin") == lint(MODS / "plugin/level0_Orchard.dat") == (1, [overflow])
    game = shutil.copytree(PC, tmp_path / "game")
    shutil.copytree(MODS / "plugin", game / "GameDataFolder", dirs_exist_ok=True)
    assert set(lint(game, game=None)[1]) == {*lint(PC, game=None)[1], overflow}
    for lent in None, game:
        assert lint(game / "GameDataFolder/level0_Orchard.dat", game=lent) == (1, [overflow])
    assert run("check", game) == run("check", PC)


@pytest.mark.parametrize(
    ("suffix", "file_id", "text", "rules"),
    [
        ("Ab", 0xB, "plugin", []),
        ("W", 23 << 1 | 1, "game", ["hidden-file"]),
        ("a", 1 << 1 | 1, "game", ["hidden-file", "bad-plugin"]),
        ("B", 0xB, "game", ["bad-plugin"]),
    ],
    ids=["before Final", "after Final", "after by case alone", "renamed"],
)
def test_the_first_level_file_wins(lint, run, small_game, suffix, file_id, text, rules):
    game = small_game(subtitles("messages", {"x": "game"}))
    plugin(game / "GameDataFolder", suffix, file_id, subtitles("messages", {"x": "plugin"}))
    assert run("lookup", game, "--message", "x").lines == [text]
    assert [rule for rule, _ in lint(game, game=None)[1]] == rules


def test_a_plugins_diary_page_is_shown_beside_the_games(lint, small_game):
    game = small_game(diary_page("a", 1, 1, ["a"]))
    plugin(game / "GameDataFolder", "W", 23 << 1 | 1, diary_page("a", 1, 1, ["a"] * 40))
    assert lint(game, game=None) == (1, [("overflow", "level0_W/DPgea/1/main")])


def test_a_level_file_among_oni_files_hides_none(lint, tmp_path):
    shutil.copytree(MODS / "plugin", tmp_path / "plugins")
    write_level(tmp_path, 5, [TALL.named("b")])
    write_oni(tmp_path / "loose", TALL)
    addresses = {"level0_Orchard/TxtCextra/1/main", "level5/TxtCb/1/main", "TxtCa/1/main"}
    assert {address for _, address in lint(tmp_path)[1]} == addresses


def test_a_games_own_copy_is_judged_though_an_export_lies_beside_it(lint, run, small_game):
    game = small_game(level1=[TALL])
    lines = run("check", game)
    write_oni(game / "GameDataFolder/level1_Final", SHORT)
    write_oni(game / "AE/AEInstaller/packages/45000A/oni/level0_Final", TALL.named("b"))
    found = [("overflow", "GameDataFolder/level1_Final.dat/TxtCa/1/main")]
    assert lint(game, game=None) == (1, found)
    assert run("page", game, found[0][1], "--json").json["parts"][0]["overflow"] > 0
    assert run("check", game) == lines


def test_a_mod_inside_the_games_folder_is_not_taken_for_the_game(lint, small_game):
    game = small_game()
    write_oni(game / "MyMod", TALL)
    assert lint(game / "MyMod", game=game)[0] == 1


def test_fonts_of_total_annihilation_and_a_text_hide_neither(run, tmp_path):
    shutil.copy(TA / "edge/width0.fnt", tmp_path)
    put(tmp_path / "subtitles-readme.txt", b"Read me")
    assert [each["address"] for each in run("ls", tmp_path, "--json").json] == ["width0.fnt"]
    put(tmp_path / "SUBTmessages.txt", b"x=it\x92s\n")
    found = run("lint", tmp_path, "--game", PC, "--json").json
    assert {"bad-glyph", "swallowed-character"} <= {each["rule"] for each in found}
    assert all(run("show", tmp_path, each["address"]).status == 0 for each in found)
    assert run("fnt", "info", f"{tmp_path}:width0.fnt").status == 0


@pytest.mark.parametrize("name", ["SUBTmessages - Copy.txt", "subtitles-readme.txt"])
def test_a_stray_gets_a_warning_and_changes_no_answer(lint, run, tmp_path, name):
    def answers():
        commands = ["text"], ["lookup", "--sound", "c01_01_01"], ["lookup", "--message", "xtip"]
        return [run(name, tmp_path, "--game", PC, *rest) for name, *rest in commands]

    put(tmp_path / "SUBTmessages.txt", MESSAGES)
    before = answers()
    put(tmp_path / name, "Read\n\nme".encode("utf-16"))
    assert lint(tmp_path) == (0, [("never-read", name.replace(" ", "%20"))])
    assert answers() == before


@pytest.mark.parametrize(
    "write",
    [
        lambda folder: put(folder / "SUBTMessages.txt", MESSAGES),
        lambda folder: put(folder / "subtmessages.txt", MESSAGES),
        lambda folder: write_oni(folder, subtitles("Messages", {"x": "a"})),
        lambda folder: write_oni(folder, SHORT.named("Level_1a")),
        lambda folder: write_oni(folder, tiny_family("tahoma")),
    ],
)
def test_a_name_that_misses_by_case_is_an_error(lint, tmp_path, write):
    write(tmp_path)
    status, found = lint(tmp_path)
    assert (status, [rule for rule, _ in found if rule != "not-checked"]) == (1, ["wrong-case"])


@pytest.mark.parametrize(("folder", "status"), [(".", 1), ("oni/common", 1), ("old", 0)])
def test_a_file_that_the_installer_leaves_out(lint, tmp_path, folder, status):
    put(tmp_path / "45000A/Mod_Info.cfg")
    write_oni(package(tmp_path / "45000A") / folder, TALL)
    assert lint(tmp_path)[0] == 1  # the package installs nothing
    write_oni(tmp_path / "45000A/oni/level1_Final", SHORT.named("b"))
    assert lint(tmp_path) == (status, [("never-read", f"{folder}/TxtCa.oni".removeprefix("./"))])


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("patches/common/level0_Final/WMDDdialog_options.oni-patch", 3),
        ("patches/mac_only/level1_Final/TxtCa.oni-patch", 3),
        ("patches/level0_Final/ONCCkonoko.oni-patch", 0),
        ("plain/common/GameDataFolder/level0_A.dat", 3),
        ("plain/common/Tools/tool.exe", 0),
    ],
)
def test_what_bears_on_text_but_is_not_read(lint, run, tmp_path, path, status):
    put(tmp_path / "45000A/Mod_Info.cfg")
    put(tmp_path / "45000A" / path)
    assert lint(tmp_path) == (status, [("not-checked", path)] * bool(status))
    assert path in run("ls", tmp_path).out


def test_a_picture_of_any_level_takes_its_room(lint, run):
    assert lint(MODS / "picture-in-level1") == (1, [("overflow", "TxtCpump/1/main")])
    without = PC / "GameDataFolder/level0_Final.dat"
    assert lint(MODS / "picture-in-level1", game=without)[0] == 1


def test_a_package_may_link_to_what_the_installer_moves_to_level_0(lint, run, tmp_path):
    write_oni(
        package(tmp_path / "45000A") / "oni/level2_Final",
        console("a", page(["a"], image="TXMPpump")),
    )
    assert lint(tmp_path) == (3, [("not-checked", "level2/TxtCa")])
    (part,) = run("page", tmp_path, "TxtCa", "--game", PC, "--json").json["parts"]
    assert part["overflow"] is None


def test_a_font_is_judged_by_the_games_texts(lint, run):
    texts = run("text", PC, "--format", "json").json
    with_w = {each["address"] for each in texts if each["box"] != "none" and "w" in each["text"]}
    status, found = lint(MODS / "font-only")
    found.remove(("missing-ascii", "TSFFTahoma"))  # a cheat's message may have a w too
    assert (status, {rule for rule, _ in found}) == (1, {"missing-glyph"})
    assert {address for _, address in found} <= with_w
    assert "level0/SUBTmessages/xdoor_stuck" in {address for _, address in found}


@pytest.mark.parametrize(
    ("changed", "rule"),
    [
        (tiny_family(leading=9), "overflow"),
        (console_dialog(main=(420, 100)), "overflow"),
        (raw_texture("top", 4, 200, 1, bytes(1600)), "overflow"),
        (language("Roman", "-"), "word-cut"),
    ],
    ids=["font", "dialog", "picture", "language"],
)
def test_only_what_is_new_in_the_game_is_reported(lint, small_game, tmp_path, changed, rule):
    family = tiny_family().patched({0x10: "TSFLRoman"})
    shown = console("a", page(["word " * 10] * 9, image="TXMPtop"), [string("old\tfault")])
    top = raw_texture("top", 4, 4, 1, bytes(32))
    game = small_game(family, language("Roman"), level1=[top, shown])
    write_oni(tmp_path / "mod", changed)
    found = [each for each in lint(tmp_path / "mod", game=game)[1] if "level1" in each[1]]
    assert {each for each, _ in found} == {rule}


def test_an_overflow_that_grows_is_new(lint, small_game, tmp_path):
    game = small_game(level1=[TALL])
    assert lint(write_oni(tmp_path, tiny_family(leading=1)), game=game) == (0, [])
    assert lint(write_oni(tmp_path, tiny_family(leading=3)), game=game)[0] == 1


def test_a_fault_that_the_game_has_in_the_same_bytes_only_warns(run, small_game, tmp_path):
    game = small_game(level1=[console("a", [b"a\x85b", b"c\x85d"])])
    mod = write_oni(tmp_path, console("a", [b"a\x85b", b"C\x85d"]))
    kept, changed = run("lint", mod, "--game", game, "--json").json
    assert (kept["severity"], changed["severity"]) == ("warning", "error")
    assert "the game already has" in kept["message"]


def test_a_dialog_that_the_game_never_comes_to(lint, tmp_path):
    write_oni(tmp_path, console_dialog().named("zzz"))
    assert lint(tmp_path) == (0, [("never-read", "WMDDzzz")])


def test_dropped_keys_and_lost_colours(run):
    result = run("lint", MODS / "dropped-key", "--game", PC, "--json")
    dropped, lost = result.json
    assert (result.status, dropped["rule"], lost["rule"]) == (0, "dropped-key", "lost-colour")
    assert ("'xtip'" in dropped["message"], lost["address"]) == (True, "SUBTmessages/xdoor_stuck")


def test_untranslated_is_what_the_player_still_gets(run):
    result = run("diff", PC, MODS / "dropped-key", "--untranslated", "--json")
    listed = [each["address"] for each in result.json]
    assert {"SUBTmessages/xsum", "level1/TxtClevel_1a/1/main/1"} <= set(listed)
    assert not [each for each in listed if "xwelcome" in each or "StNA" in each]
    assert f"2 of {len(listed) + 2} texts translated" in result.err


def test_diff_pairs_a_packages_files_by_level(run, small_game, tmp_path):
    game = small_game(level1=[SHORT])
    write_oni(tmp_path / "45000A/oni/level1_Final", console("a", ["b"]))
    write_oni(tmp_path / "45000A/oni/level2_Final", SHORT)
    changes = run("diff", game, tmp_path / "45000A", "--json").json
    assert {(each["change"], each["address"][:6]) for each in changes} == {
        ("changed", "level1"),
        ("added", "level2"),
    }


def test_a_misspelt_family_is_named_as_such(run, tmp_path):
    mod = write_oni(tmp_path, console("a", [string("a", family="TSFFTahome")]))
    result = run("lint", mod, "--game", PC)
    assert (result.status, "--game" in result.out) == (3, False)
    assert "TSFFTahome, which looks misspelt; link to TSFFTahoma" in result.out
    assert "--game" not in run("layout", FAULTY, "a", "--game", PC, "--family", "Tahome").refusal


@pytest.mark.parametrize(
    ("data", "rule", "severity"),
    [
        (b"a=1\nb", "bad-line", "warning"),
        (b"a=1\nb\n", "bad-line", "error"),
        (b"a=1\n=b\n", "empty-key", "error"),
    ],
)
def test_lines_that_are_no_entry(run, small_game, tmp_path, data, rule, severity):
    source = put(tmp_path / "SUBTmessages.txt", data)
    (finding,) = run("lint", source, "--game", small_game(), "--json").json
    assert (finding["rule"], finding["severity"], finding["line"]) == (rule, severity, 2)


@pytest.mark.parametrize("mod", ["font-only", "dropped-key"])
def test_without_a_game_the_effect_on_it_is_not_checked(lint, mod):
    assert lint(MODS / mod, game=None)[0] == 3
    assert lint(MODS / mod, "--rule", "dropped-key", game=None)[0] == 3


def test_a_package_beats_its_own_zip_and_backup(lint, tmp_path):
    write_oni(tmp_path / "old/45000A/oni/level1_Final", SHORT)
    zipped(tmp_path / "old/45000A", tmp_path / "45000A.zip")
    write_oni(tmp_path / "45000A/oni/level1_Final", TALL)
    status, found = lint(tmp_path)
    hidden = {at.partition("/oni")[0] for rule, at in found if rule == "hidden-file"}
    assert (status, hidden) == (1, {"old/45000A", "45000A.zip"})


@pytest.mark.parametrize(
    ("name", "data", "expected"),
    [
        ("Orchard.dat", (MODS / "plugin/level0_Orchard.dat").read_bytes(), (0, "never-read")),
        ("TxtCclean (1).oni", (FAULTY / "TxtCclean.oni").read_bytes(), (0, "never-read")),
        ("45000B.7z", b"", (3, "not-checked")),
        ("45000B/Mod_Info.cfg", "NameOfMod -> B".encode("utf-16"), (0, "bad-package")),
        ("45000B/oni/level0_Final/SUBTmessages.txt", MESSAGES, (1, "never-read")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_nothing_is_passed_over_without_a_word(lint, tmp_path, name, data, expected):
    write_oni(tmp_path, SHORT)
    package(tmp_path / "45000B")
    put(tmp_path / name, data)
    status, ((rule, _),) = lint(tmp_path)
    assert (status, rule) == expected


@pytest.mark.parametrize(
    ("name", "has_info", "words"),
    [("70000My Mod", True, "a space in its name"), ("70000Mod", False, "no Mod_Info.cfg")],
)
def test_what_the_installer_needs_of_a_package_is_asked_for(run, tmp_path, name, has_info, words):
    write_oni(tmp_path / name / "oni/common/level1_Final", SHORT)
    source = package(tmp_path / name) if has_info else tmp_path / name
    (found,) = run("lint", source, "--game", PC, "--json").json
    assert (found["rule"], words in found["message"]) == ("bad-package", True)
