import shutil

import pytest

from oni.opening import open_path
from oni.verify.lint import lint
from tests.support import TA, over
from tests.writer import hpi, write_files

LANGUAGES = TA / "languages"
TRANSLATE, UNIT, BRIEFING = "gamedata/Translate.tdf", "units/a.fbi", "camps/briefs/a.txt"


def found(source, game=None, **choice):
    report = lint(open_path(source, over(game, **choice)))
    assert report.errors == []
    return [each for each in report.findings if not each.is_unchecked]


def brief(findings):
    return [(each.rule, each.severity, each.line) for each in findings]


@pytest.fixture(scope="module")
def archive_of_fonts():
    western = (TA / "fonts/Western.FNT").read_bytes()
    menu = open_path(LANGUAGES).ta.used("anims/hattfont12.gaf").read()
    fonts = {f"fonts/{name}.fnt": western for name in ("console", "armfont", "corefont")}
    fonts |= {f"anims/hattfont{size}.gaf": menu for size in (11, 12)}
    return hpi(fonts, method="stored")


@pytest.fixture
def game(tmp_path, archive_of_fonts):
    """Writes a game with these loose files, in which every font is a whole Western one."""

    def write(files):
        (tmp_path / "totala1.hpi").write_bytes(archive_of_fonts)
        return write_files(tmp_path, files)

    return write


def test_the_made_up_folder_in_portuguese():
    findings = found(LANGUAGES, language="portuguese")
    boxes = [x.message for x in findings if x.rule == "placeholder-glyph" and "tdf" in x.address]
    assert [[c for c in "çõÇÕ" if f"'{c}'" in each] for each in boxes] == [["õ"], ["Ç", "Õ"]]
    swallowed, unit = (each for each in findings if each.severity == "error")
    assert (swallowed.rule, swallowed.line) == ("swallowed-key", 14)
    assert (unit.rule, unit.line) == ("missing-glyph", 8)
    assert "fonts/CONSOLE.FNT" in unit.message
    assert "'ã'" in unit.message


def test_the_made_up_folder_in_german_and_in_every_language():
    german = found(LANGUAGES, language="german")
    assert brief(german) == [("bad-colour-code", "warning", 3), ("swallowed-key", "error", 14)]
    assert found(LANGUAGES, language="english") == []
    every = brief(found(LANGUAGES))
    assert len(every) == len(found(LANGUAGES, language="portuguese")) + 1


def test_a_sound_game_is_wholly_checked(game):
    files = {
        TRANSLATE: b"[%d of %s at 100%]{German=%i von %s bei 100%;French=;}[a =]{German=b c =;}",
        UNIT: b"[UNITINFO]{UnitName=A;Name=" + b"n" * 31 + b";GermanDescription=Sp\xe4her;}",
        BRIEFING: b"&YGo& now.\r\n\r\n&RRun,\r\nrun&Go on.\r\n&Gx&",
    }
    report = lint(open_path(game(files)))
    assert (report.findings, report.errors, set(report.texts.values())) == ([], [], {True})


@pytest.mark.parametrize(
    ("data", "line", "words"),
    [
        (b"[a]{\nGerman=x\nFrench=y;}", 2, "swallows the key French"),
        (b"[a]{\nGerman=x French=y;}", 2, "swallows the key French"),
        (b"[a]{\nGerman=http://x;\nFrench=y;}", 2, "starts a comment"),
        (b"[a]{\nGerman=x; y;\nFrench=y;}", 2, "cannot hold a ';'"),
        (b"[a]{\nGerman x;\nFrench=y;}", 2, "needs its '='"),
        (b"[a]{\nGerman=x\n}\n[%s]{\nGerman=%s;\nFrench=%s;}", 2, "the section [%s]"),
        (b"[a]{\nGerman=x;;\n}\n[%s]{\nGerman=%s;\nFrench=%s;}", 2, "the section [%s]"),
        (b"[a]{\nGerman\xa0=x;}", 2, "no-break space"),
        (b"\n[a\n{German=x;}\n[b]{German=y;}", 2, "no ']'"),
    ],
)
def test_one_slip_is_one_finding(game, data, line, words):
    (finding,) = found(game({TRANSLATE: data}))
    assert (finding.rule, finding.severity, finding.line) == ("swallowed-key", "error", line)
    assert words in finding.message


def test_a_key_that_is_no_language_is_not_passed_over(game):
    (finding,) = lint(open_path(game({TRANSLATE: b"[a]{\nPortugu\xeas=x;}"}))).findings
    assert finding.is_unchecked
    assert "'Português' on line 2" in finding.message


@pytest.mark.parametrize(
    "keys",
    [
        b"Portuguese: Dois;\nGerman = X;",
        b"French: Deux;\nPortuguese: Dois;\nGerman = X;",
        b"Portuguese = Um;\n dois;\nGerman = X;",
        b"German = X\nPortuguese: Dois;",
    ],
)
def test_a_slip_is_found_in_the_language_that_it_costs(game, keys):
    folder = game({TRANSLATE: b"[a]{\n%s}" % keys})
    assert [x.rule for x in found(folder, language="portuguese")] == ["swallowed-key"]
    assert brief(found(folder, language="portuguese")) == brief(found(folder))
    assert found(folder, language="italian") == []


@pytest.mark.parametrize(
    ("german", "advice"), [("Grüße", "save the file in cp1252"), ("Gr\ufffde", "restore the orig")]
)
def test_a_file_that_was_saved_again_warns_once_for_other_languages(game, german, advice):
    data = f"[a]{{German={german};Portuguese=Um;}}[b]{{German={german};}}".encode()
    (finding,) = found(game({TRANSLATE: data}), language="portuguese")
    assert (finding.rule, finding.severity) == ("utf8-text", "warning")
    assert advice in finding.message
    assert advice in found(game({}), language="german")[0].message


@pytest.mark.parametrize(
    ("path", "data", "reason"),
    [
        (TRANSLATE, b"[a]{Portugese=x;}", "no text in portuguese, only in english, portugese"),
        *((path, b"", "it holds no text") for path in (TRANSLATE, UNIT, BRIEFING)),
    ],
)
def test_a_file_with_no_text_is_not_clean(game, path, data, reason):
    folder = game({path: data})
    report = lint(open_path(folder / path, over(folder, language="portuguese")))
    (finding,) = (each for each in report.findings if each.is_unchecked)
    assert reason in finding.message


@pytest.mark.parametrize("language", [None, "portuguese"])
def test_a_near_miss_of_a_language_is_named_once(game, language):
    data = b"[a]{Portugese=x;piglatin=y;Portuguese-BR=z;}[b]{Portugese=x;}"
    (finding,) = found(game({TRANSLATE: data}), language=language)
    assert "Portugese, like 1 more, is not read in portuguese" in finding.message


def test_of_two_equal_keys_the_first_is_lost(game):
    folder = game({TRANSLATE: b"[a]{German=x;\nGERMAN=y;French=z;French=z;}"})
    assert brief(found(folder)) == [("swallowed-key", "warning", 1)]
    assert found(folder, language="french") == []


def test_a_briefing_in_a_folder_with_a_mistyped_dash_is_never_read(game):
    (finding,) = found(game({"camps/briefs_portuguese/a.txt": b"Ir."}))
    assert finding.rule == "never-read"
    assert finding.message.endswith("camps/briefs-portuguese/")


@pytest.mark.parametrize("data", [b"&YTom & Jerry& go", b"A Tom & Jerry &Rrun&Go"])
def test_a_stray_ampersand_is_blamed_and_not_a_later_closer(game, data):
    assert [x.span.start for x in found(game({BRIEFING: data}))] == [6]


def test_the_plain_font_is_blamed_with_the_reason(game):
    files = {"camps/briefs-German/ArmCampaign1.txt": b"\xe4"}
    files["fonts/armfont.fnt"] = (TA / "fonts/ASCII.FNT").read_bytes()
    files["fonts-German/armfont.fnt"] = (TA / "fonts/Western.FNT").read_bytes()
    (finding,) = found(game(files))
    assert "takes fonts-German/armfont.fnt instead is unsettled" in finding.message


def test_a_slip_concerns_the_languages_that_it_spoils(game):
    folder = game({TRANSLATE: b"[a]{German=x\nFrench=y;Italian=z;}"})
    counts = [len(found(folder, language=each)) for each in ("german", "french", "italian")]
    assert counts == [1, 1, 0]


@pytest.mark.parametrize(
    ("english", "german", "severity"),
    [
        (b"%s has %d", b"%d hat %s", "error"),
        (b"Reject %s?", b"Ablehnen?", "error"),
        (b"%d left", b"%d %s", "error"),
        (b"%s took%stoo long", b"%s dauerte zu lange", "warning"),
        (b"Gone", b"%s weg", "warning"),
    ],
)
def test_format_marks(game, english, german, severity):
    folder = game({TRANSLATE: b"[%s]{German=%s;}" % (english, german)})
    assert brief(found(folder)) == [("format-marks", severity, 1)]


def test_a_units_name_and_description_are_cut(game):
    unit = b"[UNITINFO]{\nName=%sX;\nDescription=%s;\nGermanDescription=%sYZ;}"
    name, description = found(game({UNIT: unit % (b"n" * 31, b"d" * 63, b"d" * 63)}))
    assert brief([name, description]) == [("too-long", "error", 2), ("too-long", "error", 4)]
    assert "'X' is lost" in name.message
    assert "'YZ' is lost" in description.message


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"a\nTom & Jerry", [("bad-colour-code", "warning", 2)]),
        (b"&rlow&", [("bad-colour-code", "warning", 1)]),
        (b"&Ropen\n&Yshut&\n&Gshut&\n", [("bad-colour-code", "warning", 1)]),
        (b"a\nL'Ha\xff\nb", [("text-ends-early", "error", 2)]),
        ("a\nGrüße\nschön".encode(), [("utf8-text", "error", 2)]),
        ("plain".encode("utf-8-sig"), [("utf8-text", "error", 1)]),
    ],
)
def test_briefings(game, data, expected):
    assert brief(found(game({BRIEFING: data}))) == expected


def test_a_language_brings_its_code_page(game):
    folder = game({"camps/briefs-Polish/a.txt": "Zażółć".encode("cp1250")})
    findings = found(folder)
    assert brief(findings) == [("wrong-glyph", "error", 1)] * 2  # for Arm and for Core
    assert "'ż' (0xBF) draws as '¿'" in findings[0].message


def test_a_briefing_warns_if_one_font_that_it_may_have_would_do(game):
    ascii_only = (TA / "fonts/ASCII.FNT").read_bytes()
    files = {"fonts/corefont.fnt": ascii_only, BRIEFING: b"\xe4"}
    files |= {f"camps/briefs/{side}Campaign1.txt": b"\xe4" for side in ("Arm", "Core")}
    assert {each.address: each.severity for each in found(game(files))} == {
        "camps/briefs/a.txt/1": "warning",
        "camps/briefs/CoreCampaign1.txt/1": "error",
    }


def test_a_text_in_the_wrong_folder_is_not_passed_over(game):
    (finding,) = found(game({"Translate.tdf": b"[a]{German=x;}"}))
    assert (finding.rule, finding.message[-9:]) == ("never-read", "gamedata/")


def test_a_briefing_is_never_subtitles(tmp_path):
    (folder := tmp_path / "briefs-German").mkdir()
    (folder / "messages.txt").write_bytes(b"a=b\n\n&Rc\n")
    shutil.copy(folder / "messages.txt", tmp_path / "moved.txt")
    for source, game in (tmp_path, None), (folder / "messages.txt", None):
        assert brief(found(source, game)) == [("bad-colour-code", "warning", 3)]
    assert brief(found(tmp_path / "moved.txt", LANGUAGES)) == [("bad-colour-code", "warning", 3)]


def test_the_games_translations(ta_public):
    findings = found(ta_public / "Translate.tdf", ta_public / "hattfont12.GAF")
    glyphs = [(x.rule, x.line, x.address.rpartition("/")[2]) for x in findings if "glyph" in x.rule]
    assert glyphs == [
        ("placeholder-glyph", 1277, "italian"),
        ("placeholder-glyph", 4694, "spanish"),
        ("wrong-glyph", 5041, "french"),
        ("wrong-glyph", 6680, "italian"),
        ("wrong-glyph", 7026, "french"),
    ]
    assert {x.severity for x in findings if "glyph" in x.rule} == {"warning"}
    assert [x.line for x in findings if x.rule == "swallowed-key"] == [6582]
    marks = [1865, 1895, 1896, 1897, 2048, 2051, 2097, 2098, 2105, 2106, 2107, 2295, 3602, 7717]
    assert [x.line for x in findings if x.rule == "format-marks"] == marks
    assert len([x for x in findings if x.rule == "never-read"]) == 63  # maps, in capitals
    assert len(findings) == 6 + len(marks) + 63


def test_the_games_briefings(ta_public):
    report = lint(open_path(ta_public / "Briefs-Italian/ArmCampaign1.txt", over(ta_public)))
    assert (report.findings, set(report.texts.values())) == ([], {True})
    german = found(ta_public / "Briefs-German/ArmCampaign22.txt", ta_public)
    assert brief(german) == [("bad-colour-code", "warning", 5)]
