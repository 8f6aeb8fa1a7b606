"""The report, parsed as a browser would. `make screenshots` opens it in a real one."""

import re
import shutil
from base64 import b64decode, b64encode
from hashlib import sha256
from html.parser import HTMLParser

import numpy as np
import pytest

from oni import DEMO
from tests.support import CASES, FACE, MODS, PC, TA, pixels_of, write_po
from tests.writer import console, subtitles, write_oni

FAULTS = MODS / "translations/de-faults.po", "--game", PC, "--release", "europe"


class Page(HTMLParser):
    """The tags of a page, and each article's attributes, pictures and words."""

    def __init__(self, html):
        super().__init__()
        self.html, self.tags, self.cards, self.words, self._card = html, [], {}, "", None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, own := dict(attributes)))
        if tag == "article":
            self._card = self.cards[own["id"]] = own | {"pictures": [], "words": ""}
        if tag == "img" and self._card:
            self._card["pictures"].append(pixels_of(b64decode(own["src"].partition(",")[2])))

    def handle_endtag(self, tag):
        self._card = None if tag == "article" else self._card

    def handle_data(self, data):
        self.words += data
        if self._card:
            self._card["words"] += data

    def values(self, attribute):
        return [own[attribute] for _, own in self.tags if attribute in own]


@pytest.fixture
def report(run, tmp_path):
    def written(*arguments, status=None):
        result = run("report", *arguments, "-o", tmp_path / "report.html", "--force")
        assert result.status == (result.status if status is None else status), result.err
        return Page((tmp_path / "report.html").read_text("utf-8"))

    return written


def drawn_by_page(run, source, address, *options):
    return pixels_of(run("page", source, address, *options, "-o", "-").data)


def test_every_picture_of_a_game_is_the_one_that_page_draws(report, run):
    page = report(DEMO, status=1)
    kinds = {card["data-kind"] for card in page.cards.values()}
    assert {"console", "subtitle", "message", "dialog", "HUD", "objective"} <= kinds
    for address, card in page.cards.items():
        (picture,) = card["pictures"]
        assert np.array_equal(picture, drawn_by_page(run, DEMO, address)), address
    listed = run("text", DEMO, "--format", "json").json
    worded = {x["address"] for x in listed if x["box"] != "none" and x["text"].strip()}
    assert worded <= set(page.values("id"))


def test_a_mod_stands_beside_the_game_even_where_its_pages_have_moved(report, run):
    room = CASES / "room.po"
    cards = report(room, "--game", PC, status=0).cards
    assert list(cards) == ["level1/TxtClevel_1a/2", "level1/TxtClevel_1a/3"]
    for address, card in cards.items():
        before, after = card["pictures"]
        assert np.array_equal(before, drawn_by_page(run, PC, "level1/TxtClevel_1a/2"))
        assert np.array_equal(after, drawn_by_page(run, room, address, "--game", PC))
    assert all(
        x in cards["level1/TxtClevel_1a/2"]["words"] for x in ("Watering", "room.po, line 10")
    )


def test_it_opens_with_lints_verdict_and_each_problem_leads_to_its_text(report, run):
    page, found = report(*FAULTS, status=1), run("lint", *FAULTS, "--json").json
    assert (
        page.words.index("3 errors, 3 warnings")
        < page.words.index("2 of 22")
        < page.words.index("too-long")
    )
    assert all(each["message"] in page.words for each in found)
    links = {each.removeprefix("#") for each in page.values("href")}
    assert links <= set(page.values("id")) and len(set(page.values("id"))) == len(page.values("id"))
    assert {each["address"] for each in found} - links == {"level0/SUBTmessages/xgone"}
    assert "→" in page.cards["level0/SUBTmessages/xdoor_stuck"]["words"]


def test_all_adds_the_untranslated_texts(report):
    few, every = (report(CASES / "shed", *flag).cards for flag in ([], ["--all"]))
    assert list(few) == ["level0/SUBTmessages/xtip", "level1/TxtCshed/1"]
    assert "shed.bsl, line 3" in few["level1/TxtCshed/1"]["words"]
    assert "data-untranslated" not in every["level0/SUBTmessages/xtip"]
    assert "data-untranslated" in every["level1/TxtClevel_1a/1"]


def test_the_other_platforms_text_is_shown_where_it_differs(report):
    cards = report(MODS / "45000Orchard", "--game", PC, status=1).cards
    assert "data-faulty" in cards["level0/SUBTmessages/xnotice@mac"]
    assert "data-faulty" not in cards["level0/SUBTmessages/xnotice"]


def test_a_changed_font_has_its_added_glyphs_marked(report, tmp_path):
    po = write_po(tmp_path / "a.po", ("level0/IGHHhud_help_info/1", "Water level", "ą"))
    page = report(po, "--game", PC, "--release", "us-utf8", "--glyphs-from", FACE)
    assert "added, in green" in page.words and "level0/TSFFTahoma/7.0" in page.values("id")
    sheet = pixels_of(b64decode(page.values("src")[-1].partition(",")[2]))
    assert (sheet == (0, 0xA0, 0x40, 255)).all(axis=2).any()


def test_total_annihilations_texts_have_the_pictures_that_export_draws(report, run, tmp_path):
    page = report(TA / "languages", status=1)
    listed = run("text", TA / "languages", "--format", "json").json
    assert list(page.cards) == [each["address"] for each in listed]
    for address, card in page.cards.items():
        run("export", TA / "languages", address, "-o", path := tmp_path / "a.png", "--force")
        assert np.array_equal(card["pictures"][-1], pixels_of(path)), address


MARKUP = """<b onclick="x">'&amp;{{7*7}}<!--"""


def test_markup_in_a_text_a_key_or_a_name_stays_text(report, tmp_path):
    (folder := tmp_path / "<i>&'mod").mkdir()
    write_oni(folder, subtitles("messages", {MARKUP: f"</script>{MARKUP}\t"}))
    write_oni(folder, console("<u>", ["a"]))
    write_po(folder / '<img src="x">.po', ("TxtC%3Cu%3E/1/main/1", "a", MARKUP))
    (folder / "oniscope.toml").write_text(f"game = '{PC}'\n[package]\nname = '</title><s>'")
    page = report(folder)
    for words in f"</script>{MARKUP}", f"SUBTmessages/{MARKUP}", '<img src="x">.po', "</title><s>":
        assert words in page.words
    tags = [tag for tag, _ in page.tags]
    assert (
        not {"i", "u", "s"} & set(tags) and not page.values("onclick") and tags.count("script") == 1
    )


def test_it_loads_nothing_and_its_policy_allows_only_its_own_parts(report):
    page = report(*FAULTS)
    assert all(each.startswith("data:image/png") for each in page.values("src"))
    assert all(each.startswith("#") for each in page.values("href"))
    (policy,) = (own["content"] for _, own in page.tags if "http-equiv" in own)
    assert policy.startswith("default-src 'none'") and "unsafe" not in policy
    for tag in "style", "script":
        body = re.search(f"<{tag}>(.*)</{tag}>", page.html, re.S)[1]
        assert f"{tag}-src 'sha256-{b64encode(sha256(body.encode()).digest()).decode()}'" in policy


def test_it_names_no_folder_of_the_machine_even_for_a_damaged_file(report, tmp_path):
    mod = shutil.copytree(MODS / "45000Orchard", tmp_path / "private/45000Orchard")
    next(mod.rglob("TxtCnote.oni")).write_bytes(b"junk")
    page = report(mod, "--game", PC, status=2)
    assert "45000Orchard/oni/common/level1_Final/TxtCnote.oni" in page.words
    assert not any(str(each) in page.html for each in ("private", tmp_path, PC.parent))


def test_it_takes_lints_options_and_replaces_a_file_only_if_told(report, run, tmp_path):
    page = report(*FAULTS, "--level", 1, "--strict", status=1)
    assert list(page.cards) == ["level1/TxtClevel_1a/1"]
    assert "--force" in run("report", *FAULTS, "-o", tmp_path / "report.html").refusal
