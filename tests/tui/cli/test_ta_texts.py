from collections import Counter

import pytest

from tests.support import PC, TA, pixels_of

LANGUAGES = TA / "languages"
TRANSLATE = "totala1.hpi:gamedata/Translate.tdf"


def texts(run, source, *options):
    return run("text", source, "--format", "json", *options).json


def test_a_language_has_its_own_texts_and_falls_back_on_the_english(run):
    assert [each["text"] for each in texts(run, LANGUAGES, "--language", "Portuguese")] == [
        *("Opções", "OPÇÕES", "Light scout", "Sapão"),
        *("HOLD THE RIDGE", "&YFirst& build a radar. &RDo not lose it.&"),
    ]
    german = texts(run, LANGUAGES, "--language", "german")
    assert sum(each["address"].startswith(TRANSLATE) for each in german) == 3
    assert "HÖHE HALTEN" in [each["text"] for each in german]


def test_every_address_leads_back_to_its_text(run):
    every = texts(run, LANGUAGES)
    assert {each["language"] for each in every} == {"english", "german", "portuguese"}
    for each in every:
        assert run("show", LANGUAGES, each["address"], "--json").json["text"] == each["text"]


def test_the_games_texts_by_language(run, ta_public):
    counts = Counter(each["language"] for each in texts(run, ta_public / "Translate.tdf"))
    assert counts == {
        **dict.fromkeys(("english", "german", "spanish"), 1028),
        "french": 1027,
        "italian": 1024,
        "piglatin": 317,
    }


@pytest.mark.parametrize(("language", "height"), [("portuguese", 14), ("german", 17)])
def test_a_text_is_drawn_in_its_languages_font(run, tmp_path, language, height):
    address, out = f"totala1.hpi:units/ARMTOAD.FBI/name/{language}", tmp_path / "a.png"
    assert run("export", LANGUAGES, address, "-o", out).status == 0
    assert pixels_of(out).shape[0] == height


def test_the_gp3_that_was_taken_is_named(run):
    assert "took ProTA.gp3" in run("ls", LANGUAGES).err
    assert "took" not in run("ls", LANGUAGES, "--gp3", "rev31").err
    assert "holds no x.gp3" in run("ls", LANGUAGES, "--gp3", "x.gp3").refusal


def test_a_language_that_nothing_has_is_named(run):
    assert "it has english, german, portuguese" in run("lint", LANGUAGES, "--language", "germn").err


def test_a_loose_text_needs_the_games_fonts(run, tmp_path):
    (folder := tmp_path / "briefs").mkdir()
    (briefing := folder / "a.txt").write_bytes(b"Go.\n")
    alone = run("lint", briefing)
    assert (alone.status, "--game PATH" in alone.out) == (3, True)
    assert run("lint", briefing, "--game", LANGUAGES).status == 0
    assert "Oni data" in run("lint", briefing, "--game", PC).refusal


def test_ta_options_are_refused_for_oni(run):
    assert "--language has no effect" in run("text", PC, "--language", "german").refusal


def test_another_tdf_is_not_taken_for_translations(run, tmp_path):
    (path := tmp_path / "weapons.tdf").write_bytes(b"[LASER]{name=Laser;}")
    assert "no translations" in run("lint", path).refusal


@pytest.mark.parametrize(
    ("font", "options", "height"),
    [
        ("fonts/CONSOLE.FNT", [], 14),
        ("fonts/CONSOLE.FNT", ["--language", "GERMAN"], 17),
        ("fonts/ascii.fnt", [], 15),
        ("fonts/ascii.fnt", ["--gp3", "rev31.gp3"], 19),
    ],
)
def test_fnt_asks_as_the_game_does(run, font, options, height):
    assert run("fnt", "info", f"{LANGUAGES}:{font}", "--json", *options).json[0]["height"] == height


def test_render_says_that_letters_are_wrong(run):
    result = run(
        "fnt", "render", TA / "fonts/Western.FNT", "--codepage", "1250", "--text", "Zażółć"
    )
    assert result.status == 0
    assert "'ż' (0xBF) draws as '¿', 'ł' (0xB3) draws as '³', 'ć' (0xE6) draws as 'æ'" in result.err


def gaps(result):
    return {each.pop("address"): "|".join(each.values()) for each in result.json}


def test_coverage_of_a_folder_takes_the_copies_that_are_used(run):
    result = run("coverage", LANGUAGES, "--text", "Não ç", "--json")
    found = gaps(result)
    assert (result.status, found["fonts/CONSOLE.FNT"]) == (1, "ãç||")
    assert found["totala1.hpi:anims/hattfont12.GAF"] == "|ã|"
    assert found["totala1.hpi:fonts/ARMFONT.FNT"] == "||"
    assert "totala1.hpi:fonts/CONSOLE.FNT" not in found


def test_coverage_of_a_languages_own_texts(run):
    found = gaps(run("coverage", LANGUAGES, "--language", "portuguese", "--json"))
    assert found["totala1.hpi:anims/hattfont12.GAF"] == "|õÇÕã|"
    german = run("coverage", LANGUAGES, "--language", "german", "--json")
    assert (german.status, set(gaps(german).values())) == (3, {"||"})
    assert "no hattfont11.gaf" in german.err


def test_coverage_in_another_code_page(run):
    western, cyrillic = TA / "fonts/Western.FNT", TA / "fonts/cyrillic.fnt"
    polish = run("coverage", western, "--text", "Zażółć", "--codepage", "1250", "--json")
    assert (polish.status, gaps(polish)) == (1, {"Western.FNT": "||żłć"})
    russian = run("coverage", cyrillic, "--text", "Привет", "--codepage", "1251")
    assert (russian.status, "does not record its code page" in russian.err) == (0, True)
    assert "cp1252 has no ż ł ć" in run("coverage", western, "--text", "Zażółć").err


def test_what_is_not_offered_is_refused_as_such(run):
    font = TA / "fonts/Western.FNT"
    assert "Annihilation's files here" in run("diff", font, font, "--codepage", "1250").refusal
    assert "not offered" in run("diff", LANGUAGES, LANGUAGES, "--untranslated").refusal
    assert "use --format tsv" in run("text", LANGUAGES, "--format", "po").refusal


def test_export_names_the_languages_own_copy(run, tmp_path):
    options = "--language", "german", "-o", tmp_path / "a.bdf"
    result = run("export", LANGUAGES, "fonts/CONSOLE.FNT", *options)
    assert "export german.ufo:fonts-German/CONSOLE.FNT" in result.err


def test_a_code_page_that_has_the_letters_is_named(run, tmp_path):
    font = TA / "fonts/Western.FNT"
    assert "cp1250 has them" in run("coverage", font, "--text", "Zażółć").err
    assert "try --codepage cp1250" in run("fnt", "render", font, "--text", "Zażółć").err
    (tmp_path / "U+0142.png").touch()
    result = run("fnt", "build", font, "--glyphs", tmp_path, "-o", tmp_path / "a.fnt")
    assert "'ł' is U+00B3.png in cp1250" in result.refusal


def test_a_mod_of_fonts_is_tried_on_the_lent_games_texts(run, tmp_path):
    (folder := tmp_path / "fonts-German").mkdir()
    options = "--game", LANGUAGES, "--language", "german"
    (folder / "console.fnt").write_bytes((TA / "fonts/Western.FNT").read_bytes())
    sound = run("lint", tmp_path, *options)
    assert (sound.status, sound.out, "texts and 1 font" in sound.err) == (0, "", True)
    (folder / "console.fnt").write_bytes((TA / "fonts/ASCII.FNT").read_bytes())
    findings = run("lint", tmp_path, *options, "--json").json
    assert {each["rule"] for each in findings} == {"missing-glyph"}
    assert all("in fonts-German/console.fnt" in each["message"] for each in findings)
