"""New strings and pages in a translation. The answers for `room.po` came with the data."""

import os
import random
import re

import numpy as np
import polib
import pytest

from oni import DEMO, RELEASES, lay_out, open_oni
from oni.templates.pages import Console
from oni.translation.splitting import split
from oni.typeset.draw import draw_layout
from oni.typeset.pixel_types import PixelType
from oni.typeset.surface import Surface
from tests import writer as w
from tests.support import CASES, FACE, MODS, PC, texts_by_address, write_po

SEEDS = int(os.environ.get("ONISCOPE_SEEDS", 1))
ROOM, CONSOLE = CASES / "room.po", "level1/TxtClevel_1a"
WELCOME = "level0/SUBTmessages/xwelcome", "[o.Welcome to the greenhouse.]"


def findings(run, *arguments):
    return run("lint", *arguments, "--json").json


def translations(po):
    return {x.msgctxt: x.msgstr for x in polib.pofile(po).translated_entries()}


def test_room_po_gets_its_strings_and_its_page(run, pc):
    assert run("lint", ROOM, "--game", PC)[:2] == (0, b"")
    found = {at.removeprefix(CONSOLE): x for at, x in texts_by_address(ROOM, "--game", PC).items()}
    assert {at.split("/")[1] for at in found} == set("1234")
    assert [x for at, x in found.items() if at.startswith("/2/main")] == [
        "Plan",
        "Woche 9",
        "Montag: [c.Nordbeete]",
    ]
    first, second = found["/3/main/2"], found["/3/main/3"]
    assert (found["/3/main/1"], found["/3/main/4"][:11]) == ("Dienstag: frei", "Small print")
    assert first.removesuffix("]") + second.removeprefix("[o.") == polib.pofile(ROOM)[2].msgstr


def test_a_new_page_has_the_header_and_neither_image_nor_hint(run, small_game, tmp_path):
    first = w.page(["a", w.string("b", size=7)], ["hint"], image="TXMPx", size=12)
    game = small_game(level1=[w.console("a", first, ["last"])])
    po = write_po(tmp_path / "a.po", ("level1/TxtCa/1/main/1", "a", "A\n\nB\fC\f"))
    assert run("build", po, "--game", game, "-o", tmp_path / "70000A").status in (0, 3)
    pages = open_oni(tmp_path / "70000A").loose[0].main.read(Console).page_list()
    strings = [[link.follow() for link in page.main.follow().strings] for page in pages]
    assert [[x.text for x in each] for each in strings] == [
        [b"A", b" ", b"B"], [b"C"], [b"b"], [b"last"]
    ]  # fmt: skip
    looks = [(x.header.summary, x.image.name, bool(x.hint.target())) for x in pages[:3]]
    assert looks == [("size 12", "TXMPx", True), *[("size 12", None, False)] * 2]
    assert strings[2][0].header.summary == "size 7"


def drawn(strings, font, width, release):
    surface, top = Surface(width, 24 * font.line_height + 40, PixelType.ARGB8888), 0
    for data in strings:
        layout = lay_out(data, font, width, release=release)
        draw_layout(surface, layout, baseline=top + font.ascent)
        top += layout.height
    return surface.to_rgba()


@pytest.mark.parametrize("seed", range(4 * SEEDS))
def test_a_split_string_draws_the_pixels_of_the_whole(pc, seed):
    rng, compared = random.Random(seed), 0
    for _ in range(150):
        font = rng.choice(list(pc.family().members.values())).font
        width, release = rng.randint(300, 640), RELEASES[rng.choice(["us", "europe"])]
        words = [b"i" * 9, b"W" * rng.randint(1, 45), b"lamp", b".", b"\x8a\x5b", b"by", b"r."]
        tokens = [*words, *[b" "] * 6] * 8 + [b"[r.", b"[c.", b"]", b"]", b"[", b"[gy"]
        data = b"".join(rng.choice(tokens) for _ in range(rng.randint(90, 200)))

        def typeset(data, font=font, width=width, release=release):
            return lay_out(data, font, width, release=release)

        if len(data) > 383 and len(typeset(data).runs) < 24:
            strings, compared = split(data, 383, typeset), compared + 1
            assert len(strings) > 1 and max(map(len, strings)) <= 383
            assert np.array_equal(*(drawn(x, font, width, release) for x in (strings, [data])))
    assert compared > 5


def test_a_string_is_split_by_the_widths_of_its_added_letters(run, tmp_path):
    text = "zażółć gęślą jaźń " * 18
    po = write_po(tmp_path / "pl.po", (f"{CONSOLE}/2/main/3", polib.pofile(ROOM)[2].msgid, text))
    options = po, "--game", PC, "--release", "us-utf8", "--glyphs-from", FACE
    first, second = (texts_by_address(*options)[f"{CONSOLE}/2/main/{n}"] for n in (3, 4))
    assert first + second == text
    whole = run("layout", po, text, *options[1:], "--box", "console", "--json").json["runs"]
    assert len(first.encode()) in [each["offset"] for each in whole]


@pytest.mark.parametrize(
    ("entry", "where"),
    [
        ((*WELCOME, "[o.a\nb]"), "only on a page"),
        ((*WELCOME, "[o.a\u2028b]"), "only on a page"),
        ((*WELCOME, "[o.a\fb]"), "only in a console"),
        (("level1/OPgelevel_1/1/main/1", "Restart the irrigation pump.", "a\fb"), "in a console"),
    ],
)
def test_a_break_elsewhere_says_where_it_works(run, tmp_path, entry, where):
    (found,) = findings(run, write_po(tmp_path / "a.po", entry), "--game", PC)
    assert (found["rule"], found["severity"]) == ("misplaced-break", "error")
    assert where in found["message"]


@pytest.fixture
def moved(small_game, tmp_path):
    """A translation that moves a string with a tab, and a page that the game already overfills."""
    console = w.console("a", ["one", "[r.two]", "a\tb"], ["line"] * 40, ["[c.three]"])
    entries = [("1/main/1", "one", "eins\nmehr\fneu"), ("1/main/2", "[r.two]", "zwei\n[r.rot]")]
    entries += [("3/main/1", "[c.three]", "[c.drei " + "lang " * 80 + "]")]
    messages = [(f"level1/TxtCa/{part}", old, new) for part, old, new in entries]
    return write_po(tmp_path / "de.po", *messages), small_game(level1=[console])


def test_the_games_problems_stay_the_games_when_they_move(run, moved, tmp_path):
    po, game = moved
    assert findings(run, po, "--game", game) == []
    for name in "70000A", "70001B.zip":
        assert run("build", po, "--game", game, "-o", tmp_path / name).status == 0
        found = findings(run, tmp_path / name, "--game", game)
        assert [(x["address"][13:], x["severity"]) for x in found] == [
            ("2/main/4", "warning"),
            ("3/main", "warning"),
        ]
        assert all("the game already has" in each["message"] for each in found)


def test_a_finding_names_its_entry_and_line_wherever_the_string_went(run, moved):
    po, game = moved
    po.write_text(po.read_text().replace("[c.drei ", "[c.drei\\t" + "x\\n" * 30))
    line = next(n for n, x in enumerate(po.read_text().splitlines(), 1) if "[c.three]" in x) + 1
    found = {(x["rule"], x["address"], x["line"]): x for x in findings(run, po, "--game", game)}
    assert ("missing-glyph", "level1/TxtCa/3/main/1", line) in found
    advice = found["overflow", "level1/TxtCa/3/main", line]["message"]
    assert "built as 4/main" in advice and advice.endswith("start a new page with \\f")


def test_a_built_package_gives_its_translations_back(run, moved, tmp_path):
    po, game = moved
    run("build", po, "--game", game, "-o", package := tmp_path / "70000A")
    again = run("text", package, "--game", game, "--format", "po").out
    assert translations(again) == translations(po)
    assert len(polib.pofile(again)) == len(polib.pofile(run("text", game, "--format", "po").out))
    (package / ".oniscope-build.json").unlink()
    result = run("text", package, "--game", game, "--format", "po")
    assert (translations(result.out), "marked fuzzy" in result.err) == ({}, True)


def test_too_long_counts_the_users_characters(run, tmp_path):
    po = write_po(tmp_path / "a.po", ("level0/IGHHhud_help_info/1", "Water level", "ż" * 40))
    (found,) = findings(run, po, "--game", PC, "--release", "us-utf8")
    assert "80 bytes (40 characters)" in found["message"]
    assert "17 bytes (9 characters)" in found["message"]


def test_advice_for_a_po_is_only_what_a_po_can_do(run, tmp_path):
    options = "--game", PC, "--game", MODS / "menus"
    file = polib.pofile(run("text", MODS / "menus", "--game", PC, "--template").out)
    for entry in file:
        entry.msgstr = (
            "W" * 50 if "Room: " in entry.comment and "bytes" in entry.comment else "WWWWWW " * 300
        )
    file.save(tmp_path / "a.po")
    found = findings(run, tmp_path / "a.po", *options)
    assert {"overflow", "title-cut", "label-cut"} <= {each["rule"] for each in found}
    advice = " ".join(
        each["message"].rpartition(";")[2] for each in found if each["rule"] != "not-checked"
    )
    assert not re.search("font|enlarge|move|widen|TSFL", advice)


def test_the_room_in_a_comment_is_what_lint_allows(run, small_game, tmp_path):
    """Each character of this font is a block of 10 px, so a line can be filled exactly."""
    tall = w.page(["a"], image=w.raw_texture("x", 8, 100, 1, bytes(1600)))
    table = [w.subtitles(name, {"a": "a"}) for name in ("subtitles", "messages")]
    game = small_game(*table, level1=[w.console("a", ["a"], tall), w.objectives("a", 1, ["a"])])
    entries = polib.pofile(run("text", game, "--format", "po").out)
    assert len(entries) == 5
    for entry in entries:
        lines, width = map(int, re.search(r"(\d+) lines of (\d+) px", entry.comment).groups())
        word, gap = "W" * (width // 10 - 1), "\n" if "Breaks" in entry.comment else " "
        for count, rules in (lines, []), (lines + 1, ["overflow"]):
            po = write_po(tmp_path / "a.po", (entry.msgctxt, "a", gap.join([word] * count)))
            assert [each["rule"] for each in findings(run, po, "--game", game)] == rules


def test_a_check_box_and_a_label_have_their_own_room(run):
    file = polib.pofile(run("text", PC, "--format", "po").out)
    assert "1 line of " in file.find("Water level").comment
    comments = (x.comment for x in polib.pofile(run("text", DEMO, "--format", "po").out))
    assert "1 line of 266 px" in next(x for x in comments if x.startswith("Box: checkbox, 280"))


def test_a_break_before_a_pages_first_word_leaves_no_empty_page(small_game, tmp_path):
    po = write_po(tmp_path / "a.po", ("level1/TxtCa/1/main/1", "a", "\fA\f\f"))
    found = texts_by_address(po, "--game", small_game(level1=[w.console("a", ["a"])]))
    assert found == {"level1/TxtCa/1/main/1": "A"}


def test_page_says_where_an_entry_has_gone_and_refuses_a_string_that_is_not_there(run):
    assert (
        "built as 3/main/2, 3/main/3" in run("page", ROOM, f"{CONSOLE}/2/main/3", "--game", PC).err
    )
    assert "has no part" in run("page", PC, f"{CONSOLE}/2/main/99").refusal
