"""Screens, maps and features. In the made-up mods, every letter is 10 px wide."""

import re
import shutil

import pytest

from oni.opening import open_path
from oni.verify.lint import lint
from tests import writer as w
from tests.support import TA, over, pixels_of, run_command

SCREENS = TA / "screens"
BUTTON, LABEL, FONT = 1, 5, 7
EVEN_FONT = w.gaf([w.frame(*["#" * 10] * 10)] * 256)


def found(source, *rules, game=None, **choice):
    report = lint(open_path(source, over(game, **choice)))
    assert report.errors == []
    return [each for each in report.findings if each.rule in rules]


def cuts(source, **choice):
    """The language, caption, gadget, width and room that each `title-cut` gives."""
    pattern = r"in (\w+), '(.*?)' of (?:stage \d of )?(\w+) in \S+ is (\d+) px .* room of (\d+)"
    findings = found(source, "title-cut", **choice)
    assert {each.severity for each in findings} <= {"warning"}
    parts = (re.search(pattern, each.message).groups() for each in findings)
    return sorted((*words, int(width), int(room)) for *words, width, room in parts)


@pytest.fixture
def mod(tmp_path):
    def write(*gadgets, german, **files):
        table = {english: {"German": text} for english, text in german.items()}
        files |= {"guis/a.gui": w.gui(*gadgets), "gamedata/Translate.tdf": w.translations(table)}
        files |= {f"anims/hattfont{size}.gaf": EVEN_FONT for size in (11, 12)}
        return w.write_files(tmp_path, files)

    return write


def test_the_made_up_captions_that_are_cut():
    assert cuts(SCREENS) == [
        ("French", "Mer parfaitement immobile", "TIDE", 181, 120),
        ("German", "Hafenmeisterei", "TITLE", 103, 70),
        ("German", "Jetzt abfahren", "LEAVE", 96, 90),
        ("German", "Tauwerk", "ANCHOR", 59, 34),
    ]


def test_the_other_made_up_faults_are_each_reported_once_at_their_line():
    rules = "stage-count", "placeholder-glyph", "missing-glyph", "never-read", "too-long"
    assert [(x.rule, x.severity, x.line) for x in found(SCREENS, *rules)] == [
        ("too-long", "warning", 7),
        ("stage-count", "error", 11),
        ("placeholder-glyph", "warning", 27),
        ("never-read", "warning", 29),
        ("placeholder-glyph", "warning", 35),
        ("missing-glyph", "warning", 39),
    ]
    fonts = [x.message.split(",")[0].partition(": ")[2] for x in found(SCREENS, *rules[1:3])]
    assert fonts == ["in anims/hattfont12.gaf", "in anims/hattfont11.gaf", "in fonts/console.fnt"]


def test_the_games_own_captions(ta_public):
    assert cuts(ta_public) == [
        ("French", "Annuler sauvegarde", "CANCEL", 130, 114),
        ("French", "Redémarrer", "RESTART", 76, 74),
        ("German", "Speichern abbrechen", "CANCEL", 136, 114),
        ("Italian", "Annulla il salvataggio", "CANCEL", 146, 114),
        ("Spanish", "Cancelar guardado", "CANCEL", 121, 114),
    ]


def test_the_games_own_map_and_feature(ta_public):
    lines = run_command("text", ta_public, "--language", "german").lines
    name, description = (x.split("\t") for x in lines if x.startswith("maps/The%20Pass.ota/"))
    assert name[-1] == "Der Paß"
    assert description[0].endswith("/description/german")
    (cut,) = found(ta_public, "too-long")
    assert "'Floating Dragon's T'" in cut.message


def test_an_archive_gives_what_loose_files_give(tmp_path):
    paths = (x for x in SCREENS.rglob("*.*") if "lang" not in x.relative_to(SCREENS).as_posix())
    files = {path.relative_to(SCREENS).as_posix(): path.read_bytes() for path in paths}
    (tmp_path / "harbour.ufo").write_bytes(w.hpi(files))
    assert cuts(tmp_path) == cuts(tmp_path / "harbour.ufo") == cuts(SCREENS)


def test_a_translation_is_judged_in_the_screens_of_its_game(tmp_path):
    path = tmp_path / "Translate.tdf"
    path.write_bytes(w.translations({"Stay": {"Dutch": "Blijf nog even hier"}}))
    (finding,) = found(path, "title-cut", game=SCREENS)
    assert (finding.address, finding.line) == ("Translate.tdf/Stay/dutch", 3)
    assert "no screen is at hand" in run_command("lint", path).err
    assert "no screen is at hand" not in run_command("lint", path, "--game", SCREENS).err


def pictures(name, *widths):
    return w.gaf([w.frame(*["#" * width] * 20) for width in widths], name=name)


@pytest.mark.parametrize(
    ("gadget", "files", "room"),
    [
        (w.gadget(BUTTON, "B", "a", width=170), {}, 114),
        (w.gadget(BUTTON, "B", "a", width=104), {}, 90),  # as near to 112, which comes later
        (w.gadget(BUTTON, "B", "a", width=50, attribs=0x802), {}, 44),
        (w.gadget(BUTTON, "B", "a", width=50, gaffile=1), {}, 44),
        (w.gadget(BUTTON, "B", "a", width=50, stages=1), {}, 114),
        (w.gadget(BUTTON, "B", "a"), {"anims/a.gaf": pictures(b"b", 40, 90)}, 34),
        (w.gadget(BUTTON, "B", "a"), {"anims/commongui.gaf": pictures(b"B", 60)}, 54),
        (
            w.gadget(BUTTON, "B", "a", width=100),
            {"anims/commongui.gaf": pictures(b"BUTTONS0", 50, 100, 100, 100, 70)},
            64,
        ),
        (w.gadget(BUTTON, "B", "a", attribs=0), {}, None),  # nothing is drawn
        (w.gadget(BUTTON, "B", "a", attribs=0x82), {}, None),  # a check box
        (w.gadget(BUTTON, "B", "An English too long"), {}, None),
        (w.gadget(LABEL, "B", "a", width=55), {}, 55),
        (w.gadget(LABEL, "B", "a", width=55, height=60), {}, None),  # it wraps
        (w.gadget(3, "B", "a"), {}, None),
    ],
)
def test_a_gadgets_room(mod, gadget, files, room):
    folder = mod(gadget, german={gadget[1]["text"]: "x" * 20}, **files)
    assert [each[3:] for each in cuts(folder)] == ([(200, room)] if room else [])


def test_a_label_in_a_fnt_is_not_cut(mod):
    font = {"fonts/own.fnt": (SCREENS / "fonts/console.fnt").read_bytes()}
    gadgets = w.gadget(FONT, "F", filename="OWN"), w.gadget(LABEL, "B", "a", width=20)
    folder = mod(*gadgets, german={"a": "Tauwerk ã"}, **font)
    (finding,) = found(folder, "title-cut", "missing-glyph")
    assert "in fonts/own.fnt, there is no glyph for 'ã'" in finding.message


def test_each_stage_is_translated_again_and_later_ones_have_the_whole_width(mod):
    german = {"a|b|c": "x|y|z", "x": "x" * 12, "y": "y" * 12, "z": "z" * 13}
    folder = mod(w.gadget(BUTTON, "B", "a|b|c", stages=3), german=german)
    assert [each[3:] for each in cuts(folder)] == [(120, 114), (130, 120)]


@pytest.mark.parametrize(
    ("german", "severities"), [("x", ["error"]), ("x|y", []), ("x|y|z", ["warning"])]
)
def test_the_number_of_stages(mod, german, severities):
    twice = [w.gadget(BUTTON, name, "Off|On") for name in "AB"]
    findings = found(mod(*twice, german={"Off|On": german}), "stage-count")
    assert [each.severity for each in findings] == severities


def test_a_maps_texts_are_looked_up_in_lower_case(mod):
    header = w.section("GlobalHeader", missiondescription="Two Hills.").encode()
    folder = mod(german={"Hills": "Hügel", "two hills.": "Zwei"}, **{"maps/Hills.ota": header})
    (finding,) = found(folder, "never-read")
    assert "[Hills] can never match" in finding.message
    lines = run_command("text", folder, "--language", "german").lines
    assert [x.split("\t")[-1] for x in lines if x.startswith("maps/")] == ["Hills", "Zwei"]


def test_a_feature_is_cut_before_it_is_looked_up_unless_it_is_never_shown(mod):
    shown = w.section("a", description="x" * 19 + "y")
    hidden = w.section("b", description="z" * 30, nodisplayinfo=1)
    folder = mod(german={"x" * 19: "Fels"}, **{"features/all/a.tdf": (shown + hidden).encode()})
    assert [each.address for each in found(folder, "too-long")] == ["features/all/a.tdf/a/english"]
    assert "features/all/a.tdf/a/german\tfeature\ta\tFels" in run_command("text", folder).lines


@pytest.mark.parametrize("damage", [lambda _: bytes(range(256)), lambda sound: sound[:500]])
def test_a_screen_that_cannot_be_read_stops_nothing_else(tmp_path, damage):
    folder = shutil.copytree(SCREENS, tmp_path / "mod")
    (folder / "guis/SCORE.GUI").write_bytes(damage((folder / "guis/harbour.gui").read_bytes()))
    assert "guis/SCORE.GUI" in [each.address for each in found(folder, "not-checked")]
    assert cuts(folder) == cuts(SCREENS)
    assert run_command("lint", folder / "guis/SCORE.GUI").status == 3
    listed = run_command("text", folder)
    assert (listed.status, listed.out) == (0, run_command("text", SCREENS).out)
    assert "guis/SCORE.GUI is left out" in listed.err


def test_a_captions_picture_is_as_wide_as_its_room_and_holds_what_is_kept(mod, tmp_path):
    folder = mod(w.gadget(LABEL, "B", "a", width=55), german={"a": "x" * 20})
    png = tmp_path / "a.png"
    assert run_command("export", folder, "guis/a.gui/GADGET1/german", "-o", png).status == 0
    pixels = pixels_of(png)
    is_paper = (pixels == pixels[0, -1]).all(axis=(0, 2))
    assert is_paper.tolist() == [False] * 50 + [True] * 5


def test_diff_names_a_button_whose_room_changes(tmp_path):
    folder = shutil.copytree(SCREENS, tmp_path / "mod")
    screen = folder / "guis/harbour.gui"
    screen.write_bytes(screen.read_bytes().replace(b"width=100", b"width=112"))
    assert run_command("diff", SCREENS, folder).lines == [
        "changed gadget: guis/harbour.gui/GADGET1/english",
        "  - anims/hattfont12.gaf, 90 px of room",
        "  + anims/hattfont12.gaf, 106 px of room",
    ]


@pytest.mark.parametrize("name", ["utf-8", "utf-16", "shift_jis"])
def test_a_code_page_must_have_one_byte_a_character(name):
    assert "one byte a character" in run_command("lint", SCREENS, "--codepage", name).refusal


def test_too_few_stages_are_only_a_warning_if_the_english_has_as_few(mod):
    folder = mod(w.gadget(BUTTON, "B", "a|b", stages=3), german={"a|b": "x|y"})
    assert [each.severity for each in found(folder, "stage-count")] == ["warning"]


def test_a_misspelt_language_is_not_clean(mod):
    folder = mod(w.gadget(BUTTON, "B", "a"), german={"a": "b"})
    result = run_command("lint", folder, "--language", "germna")
    assert (result.status, "no text in germna" in result.out) == (3, True)


def test_one_file_of_a_mod_says_that_the_rest_is_not_read(mod):
    path = mod(w.gadget(BUTTON, "B", "a"), german={"a": "b"}) / "gamedata/Translate.tdf"
    assert "the rest of its mod" in run_command("lint", path, "--game", SCREENS).err
    assert "the rest of its mod" not in run_command("lint", path, "--game", path.parents[1]).err


def test_coverage_does_not_pass_a_screen_that_it_cannot_read(mod):
    folder = mod(w.gadget(BUTTON, "B", "a"), german={}, **{"guis/b.gui": b"[A]{"})
    result = run_command("coverage", folder)
    assert result.status != 0
    assert "not checked: guis/b.gui" in result.err
