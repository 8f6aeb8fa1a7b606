"""In the small game a character is 10 px wide and a line 12 px high.

So a console holds 26 lines of 42 characters, and a subtitle or message 9 lines of 34.
"""

from codecs import BOM_UTF8

import pytest

from oni import BOLD, ITALIC, RELEASES, open_oni, open_source
from oni.encoding.releases import DEFAULT_RELEASE
from oni.verify.lint import RULES, lint
from tests.support import FAULTY, PC, RUSSIAN, SUBTITLE_FILES, TA
from tests.writer import (
    block_font,
    console,
    diary_page,
    dummy,
    family,
    font,
    glyph,
    help_page,
    hud_help,
    item_page,
    language,
    name_array,
    objectives,
    page,
    page_array,
    string,
    subtitles,
    u32,
    weapon_page,
    write_game,
    write_oni,
)

STRING = "TxtCa/1/main/1"
LINE = "a" * 33 + " "


def text(data, **look):
    return console("a", [string(data, **look)])


def messages(*lines):
    return subtitles("messages", lines)


def sounds(*keys):
    return subtitles("subtitles", [(key, "a") for key in keys])


def with_bitmap_words(count):
    stored = font(10, BOLD, {0x41: glyph("####"), 0x42: glyph("####")})
    return family("Other", [stored.patched({0x414: u32(count) + bytes(8)})])


def speaking(breaking):
    return family("Other", [block_font()], language(None, breaking))


def findings(path, release=None, game=None):
    """Without what was not checked, and what a table drops of the game's."""
    report = lint(open_source(path, game), RELEASES.get(release, DEFAULT_RELEASE))
    assert report.errors == []
    return [each for each in report.findings if each.rule not in ("not-checked", "dropped-key")]


def unchecked(report):
    return " ".join(each.message for each in report.findings if each.is_unchecked)


def rules(*arguments):
    return [finding.rule for finding in findings(*arguments)]


# The rule, an instance that breaks it, its nearest sound relation, the address, and the figures.
CASES = [
    ("overflow", console("a", ["a"] * 27), console("a", ["a"] * 26), "TxtCa/1/main", "322 315 7"),
    (
        "overflow",
        item_page("a", 1, page([], ["a"] * 8)),
        help_page("a", 1, page([], ["a"] * 8)),
        "IPgea/1/hint",
        "94 90",
    ),
    ("overflow", messages(("x", LINE * 10)), messages(("x", LINE * 9)), "SUBTmessages/x", "122"),
    (
        "overflow",
        subtitles("subtitles", {"x": LINE * 10}),
        subtitles("subtitles", {"x": LINE * 9}),
        "SUBTsubtitles/x",
        "122 120",
    ),
    ("too-many-runs", text("[r.a]" * 24), text("[r.a]" * 23), STRING, "24"),
    ("too-many-runs", text("[r.a]" * 24 + "tail"), text("[r.a]" * 22 + "tail"), STRING, "tail"),
    ("word-cut", text("a" * 43), text("a" * 42), STRING, "420"),
    ("swallowed-character", text(b"a\x85z"), text("a...z"), STRING, "0x85 ellipsis 'z'"),
    ("swallowed-character", text(b"it\x92s"), text("it's"), STRING, "0x92 quote 's'"),
    ("swallowed-character", text(b"a\x97"), text("a--"), STRING, "0x97 dash"),
    (
        "swallowed-character",
        hud_help([(b"a\x8ez", 0, 0)], []),
        name_array("never_drawn", [b"a\x8ez"]),
        "IGHHhud_help_info/1",
        "0x8e",
    ),
    ("missing-glyph", text("a\tb"), text("a b"), STRING, "0x09 10 bold"),
    ("missing-glyph", text(b"\xff"), console("a", page([], [b"\xff"])), STRING, "0xFF"),
    ("utf8-text", text("it’s".encode()), text("it's"), STRING, "UTF-8 E2 80 99"),
    ("utf8-text", text(b"Caf\xef\xbf\xbd"), text("Cafe"), STRING, "EF BF BD XML"),
    ("utf8-text", sounds(BOM_UTF8 + b"a"), sounds("a"), "SUBTsubtitles/%EF%BB%BFa", "mark"),
    ("bad-colour-code", text("[use]"), text("[u.se]"), STRING, "'u'"),
    ("bad-colour-code", text("[x.a]"), text("[y.a]"), STRING, "'x'"),
    ("bad-colour-code", text("[r.a"), text("[r.a]"), STRING, "open"),
    (
        "hidden-key",
        sounds("01_02", "01_02_01"),
        sounds("01_02_01", "01_02"),
        "SUBTsubtitles/01_02_01",
        "'01_02'",
    ),
    ("hidden-key", sounds("01", "c01_a"), sounds("c01", "01_a"), "SUBTsubtitles/c01_a", "'01'"),
    (
        "hidden-key",
        messages(("x", "a"), ("X", "b")),
        messages(("x", "a"), ("xy", "b")),
        "SUBTmessages/X",
        "'x'",
    ),
    ("empty-key", sounds("", "a"), sounds("b", "a"), "SUBTsubtitles/@1", "1"),
    ("padded-key", sounds("a "), sounds("a b"), "SUBTsubtitles/a%20", "'a '"),
    ("unterminated", text("abc " * 96), text(("abc " * 96)[1:]), STRING, "384"),
    (
        "unterminated",
        hud_help([("a" * 64, -13, 0)], []),
        hud_help([("a" * 63, -13, 0)], []),
        "IGHHhud_help_info/1",
        "64",
    ),
    ("unterminated", name_array("a", ["a" * 128]), name_array("a", ["a" * 127]), "StNAa/1", "128"),
    ("empty-string", text(""), text(" "), STRING, "space"),
    ("font-fallback", text("a", size=11), text("a", size=10), STRING, "11 10"),
    (
        "font-fallback",
        console("a", page(["a", "b"], style=ITALIC)),
        console("a", page(["a", "b"], style=BOLD)),
        "TxtCa/1",
        "italic 7 plain",
    ),
    ("no-breaking-characters", speaking(""), speaking("- "), "TSFFOther", "space"),
    ("bad-glyph", with_bitmap_words(1), with_bitmap_words(2), "TSFFOther/10.1/0x42", "8 4"),
    (
        "broken-link",
        diary_page("a", 1, 1, page_array([["a"]])),
        diary_page("a", 1, 1, ["a"]),
        "DPgea",
        "IGPA IGPG",
    ),
    (
        "broken-link",
        console("a", page([], image=u32(999 << 8 | 1))),
        console("a", page([], image="TXMPin_no_file")),
        "TxtCa",
        "descriptors",
    ),
    ("wrong-level", objectives("a", 2, ["a"]), objectives("a", 1, ["a"]), "OPgea", "2 1"),
]
IDS = [case[0] for case in CASES]
ERRORS = {
    "utf8-text",
    "swallowed-character",
    "missing-glyph",
    "unterminated",
    "hidden-key",
    "broken-link",
}
WARNINGS = {"word-cut", "empty-string", "font-fallback"}


@pytest.fixture
def game_with(small_game):
    """Subtitles belong in level 0; the rest goes in level 1."""
    return lambda each: small_game(each) if each.tag == "SUBT" else small_game(level1=[each])


def test_every_rule_is_tested():
    tested_apart = {"too-many-pages", "bad-line", "wrong-release", "windows-text"}
    tested_apart |= {"bad-cut", "bad-key", "bad-pair", "unreadable-glyph", "wrong-glyph"}
    tested_apart |= {"dropped-key", "lost-colour", "hidden-file", "stale-source", "wrong-case"}
    tested_apart |= {"never-read", "bad-plugin", "bad-package", "not-checked"}
    tested_apart |= {"missing-text", "missing-objective"}
    tested_apart |= {"title-cut", "title-wraps", "missing-menu", "missing-ascii"}
    tested_apart |= {"label-overlap", "label-cut"}
    tested_apart |= {"unencodable", "too-long", "outdated", "unknown-text", "duplicate-text"}
    tested_apart |= {"lost-space", "misplaced-break", "nothing-applies"}
    tested_apart |= {"right-to-left", "merge-conflict", "stage-count", "pack-encoding"}
    tested_apart |= {"placeholder-glyph", "swallowed-key", "text-ends-early", "format-marks"}
    assert set(RULES) == {*IDS, *tested_apart}


@pytest.mark.parametrize(("rule", "faulty", "_", "address", "figures"), CASES, ids=IDS)
def test_a_rule_fires(game_with, rule, faulty, _, address, figures):
    (finding,) = findings(game_with(faulty))
    assert (finding.rule, finding.address.partition("/")[2]) == (rule, address)
    assert [word for word in figures.split() if word not in finding.message] == []
    if rule in ERRORS | WARNINGS:
        assert finding.severity == ("error" if rule in ERRORS else "warning")


@pytest.mark.parametrize("sound", [case[2] for case in CASES], ids=IDS)
def test_a_rule_stays_silent(game_with, sound):
    assert findings(game_with(sound)) == []


@pytest.mark.parametrize("faulty", [case[1] for case in CASES], ids=IDS)
def test_a_findings_address_can_be_pasted_into_show(run, game_with, faulty):
    game = game_with(faulty)
    (finding,) = findings(game)
    shown = run("show", game, finding.address, "--json")
    assert (shown.status, shown.json["address"]) == (0, finding.address)


@pytest.mark.parametrize(
    ("data", "span"), [(b"ab\x85cd", b"\x85c"), (b"a\tb", b"\t"), ("a’b".encode(), "’".encode())]
)
def test_a_finding_marks_the_bytes_at_fault(game_with, data, span):
    (finding,) = findings(game_with(text(data)))
    assert data[finding.span.start : finding.span.stop] == span


@pytest.mark.parametrize(
    ("make", "cap"),
    [
        (lambda name: diary_page(name, 1, 1, ["a"]), 60),
        (lambda name: item_page(name, 1, ["a"]), 10),
        (lambda name: weapon_page(name, None, ["a"]), 15),
        (lambda name: help_page(name, 1, ["a"]), 10),
    ],
    ids=["DPge", "IPge", "WPge", "HPge"],
)
def test_too_many_pages_counts_level_0_with_the_level(small_game, make, cap):
    pages = [make(str(number)) for number in range(cap + 1)]
    assert rules(small_game(*pages[:5], level1=pages[5:cap])) == []
    assert rules(small_game(*pages[:5], level1=pages[5:])) == ["too-many-pages"]


def test_wrong_release_is_one_finding_in_place_of_many():
    (finding,) = findings(RUSSIAN)
    assert finding.rule == "wrong-release"
    assert "name the data's release" in finding.message
    assert rules(RUSSIAN, "russia") == []
    assert "swallowed-character" in rules(RUSSIAN, "us")
    assert "wrong-release" not in rules(RUSSIAN, "us")


def test_a_text_is_judged_in_its_release_and_font(small_game):
    game = small_game(text(b"Caf\x8e!"))
    assert (rules(game), rules(game, "europe")) == (["swallowed-character"], ["missing-glyph"])
    pairs = family("Tahoma", [font(10, BOLD, {0x8141: glyph("#")})])
    assert rules(small_game(text(b"\x81\x41"), pairs)) == []


@pytest.mark.parametrize(
    ("release", "words"),
    [
        ("europe", "Café"),
        ("russia", "Привет"),
        ("japan", "温室"),
        ("europe", "Καλημέρα κόσμε"),
        ("europe", "Cafe\u0301"),
    ],
    ids=["French", "Russian", "Japanese", "Greek", "decomposed"],
)
def test_no_release_reads_utf8(tmp_path, release, words):
    assert rules(write_oni(tmp_path, text(words.encode())), release, PC) == ["utf8-text"]


def test_text_in_its_releases_encoding_is_not_taken_for_utf8(tmp_path):
    valid_utf8_by_chance = "l’école".encode("mac_roman")
    assert rules(write_oni(tmp_path, text(valid_utf8_by_chance)), "europe", PC) == []


@pytest.mark.parametrize(
    ("release", "own", "pasted"),
    [("europe", "déjà ", "Café"), ("europe", "déjà ", "l’eau"), ("russia", "Это ", "Привет")],
    ids=["accent", "quote", "Russian"],
)
def test_utf8_is_found_among_the_releases_own_bytes(tmp_path, release, own, pasted):
    data = RELEASES[release].encoding.encode(own) + pasted.encode()
    assert "utf8-text" in rules(write_oni(tmp_path, text(data)), release, PC)


@pytest.mark.parametrize(("codec", "expected"), [("cp1252", ["windows-text"]), ("mac_roman", [])])
def test_windows_text(tmp_path, codec, expected):
    found = findings(write_oni(tmp_path, text("Café".encode(codec))), "europe", PC)
    assert [finding.rule for finding in found] == expected
    assert all("'é'" in each.message and "'È'" in each.message for each in found)


def test_a_subtitle_source_of_another_name_is_read_and_its_name_is_blamed(tmp_path):
    (tmp_path / "subtmessages.TXT").write_bytes(b"a=it\x92s\n")
    report = lint(open_oni(tmp_path, PC))
    assert {"swallowed-character", "wrong-case"} < {finding.rule for finding in report.findings}
    assert "SUBTmessages have a box" in unchecked(report)


def test_what_is_normal_on_the_cd_is_no_finding_and_no_note(small_game):
    unreachable = family("Other", [font(10, BOLD, {0x8E: glyph("#")})])
    game = small_game(unreachable, dummy("ZZzzodd"), weapon_page("a", "ONWCgone", ["a"]))
    report = lint(open_oni(game))
    assert (report.findings, report.errors) == ([], [])


def test_rules_that_need_a_font_say_that_they_could_not_run():
    report = lint(open_oni(FAULTY))
    needing = {"overflow", "too-many-runs", "word-cut", "missing-glyph", "font-fallback"}
    found, notes = {finding.rule for finding in report.findings}, unchecked(report)
    assert {"utf8-text", "hidden-key", "unterminated", "swallowed-character"} <= found
    assert not found & needing
    assert [word for word in [*needing, "lend the game"] if word not in notes] == []


@pytest.mark.parametrize(
    ("owner", "release"),
    [(item_page("a", 1, ["a"] * 40), "us"), (console("a", ["a"] * 40), "japan")],
    ids=["no dialog", "no glyphs"],
)
def test_an_unknown_fit_is_a_note_and_no_overflow(tmp_path, owner, release):
    game = write_game(tmp_path, {0: [family("Tahoma", [block_font()]), owner]})
    report = lint(open_oni(game), RELEASES[release])
    assert {finding.rule for finding in report.findings} == {"not-checked"}
    assert "overflow" in unchecked(report)


@pytest.mark.parametrize(
    ("data", "lines"),
    [(b"a=1\nb=\n", []), (b"a=1\n\nb=2\n", [2]), (b"a=1\nb\n", [2]), (b"\r\na=1\r\n\r\n", [1, 3])],
)
def test_bad_line(tmp_path, data, lines):
    (tmp_path / "SUBTmessages.txt").write_bytes(data)
    found = findings(tmp_path, None, PC)
    assert [(each.rule, each.severity, each.line) for each in found] == [
        ("bad-line", "error", line) for line in lines
    ]


@pytest.mark.parametrize(
    "saved",
    [
        lambda data: data,
        lambda data: data.replace(b"\r\n", b"\n"),
        lambda data: data.replace(b"\r\n", b"\r"),
        lambda data: BOM_UTF8 + data,
        lambda data: data.removesuffix(b"\r\n"),
    ],
    ids=["CRLF", "LF", "CR", "BOM", "no last end"],
)
def test_subtitle_sources_give_the_same_findings_however_they_are_saved(tmp_path, saved):
    for path in SUBTITLE_FILES.iterdir():
        (tmp_path / path.name).write_bytes(saved(path.read_bytes()))
    found = findings(tmp_path, None, PC)
    assert [(each.address, each.rule, each.line) for each in found] == [
        ("SUBTmessages/XDOOR", "hidden-key", 2),
        ("SUBTmessages/xlong", "overflow", 3),
        ("SUBTsubtitles/03_02_01", "hidden-key", 3),
        ("SUBTsubtitles/03_03_01", "swallowed-character", 4),
    ]
    assert all(f"line {each.line}" in each.message for each in found)


def test_a_bad_glyph_of_total_annihilation_is_a_warning():
    assert findings(TA / "fonts") == []
    (finding,) = findings(TA / "edge/width0.fnt")
    assert (finding.rule, finding.severity) == ("bad-glyph", "warning")
