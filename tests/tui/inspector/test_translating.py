"""Translating in the live box."""

import polib
import pytest

from oni import DEMO
from tests.support import PC
from tests.tui.driving import inspector

HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n'
TIP, ORIGINAL = "level0/SUBTmessages/xtip", "Press [c.the green lever] to open the vents."
OPTIONS = {"game": PC, "release": "europe", "at": TIP, "size": (120, 40)}


def write_po(path, msgstr="Alt", msgid=ORIGINAL, flags=()):
    entry = polib.POEntry(msgctxt=TIP, msgid=msgid, msgstr=msgstr, flags=list(flags))
    path.write_text(f"{HEADER}\n{entry}", "utf-8")
    return path


@pytest.fixture
def po(tmp_path):
    return write_po(tmp_path / "de.po")


async def test_a_console_goes_from_an_empty_po_to_a_clean_build(tmp_path, run):
    (po := tmp_path / "de.po").write_text(HEADER)
    console, options = "level1/TxtClamp_room", ("--game", DEMO, "--release", "europe")
    texts = [
        x for x in run("text", DEMO, "--format", "json").json if x["address"].startswith(console)
    ]
    wanted = {x["address"]: x["text"].replace("e", "é") for x in texts if x["text"].strip()}
    async with inspector(po, game=DEMO, release="europe", at=next(iter(wanted))) as screen:
        await screen.write("t" + "".join(f"{each}\x0e" for each in wanted.values()))
    assert {x.msgctxt: x.msgstr for x in polib.pofile(po)} == wanted
    built = run("build", po, *options, "-o", tmp_path / "70000German")
    assert (built.status, "0 errors, 0 warnings" in built.err) == (0, True)


@pytest.mark.parametrize(
    ("entry", "mark"), [({"flags": ["fuzzy"]}, "fuzzy"), ({"msgid": "Older"}, "outdated")]
)
async def test_it_holds_what_is_not_applied_and_saving_confirms_that(po, entry, mark):
    write_po(po, "Drücke\u0301 → [c.hier]", **entry)
    async with inspector(po, **OPTIONS) as screen:
        await screen.press("t")
        assert mark in screen.focus
        assert f"original {ORIGINAL}" in screen.words
        await screen.press("ctrl+s")
        assert mark not in screen.focus
    (saved,) = polib.pofile(po)
    assert (saved.msgid, saved.msgstr, saved.flags) == (ORIGINAL, "Drücke\u0301 → [c.hier]", [])


async def test_a_save_shows_its_verdict_and_undo_stays_within_the_text(po):
    async with inspector(po, **OPTIONS) as screen:
        await screen.press("t", *r"\x09", "ctrl+s")
        assert "✗ 1" in screen.lines[0]
        await screen.press("ctrl+n", "ctrl+z", "ctrl+z")
        assert screen.address != TIP
        assert "edited" not in screen.focus


async def test_next_to_do_comes_back_to_a_text_with_a_problem(tmp_path, run):
    file = polib.pofile(run("text", PC, "--format", "po").out)
    for entry in file:
        entry.msgstr = entry.msgid + "\t" * (entry.msgctxt == TIP)
    file.save(po := tmp_path / "de.po")
    async with inspector(po, **OPTIONS | {"at": "level1/TxtClevel_1a/1/main/1"}) as screen:
        await screen.press("t", "ctrl+n")
        assert screen.address == TIP


async def test_a_reload_keeps_what_is_typed_and_a_changed_entry_is_not_overwritten(po):
    async with inspector(po, **OPTIONS) as screen:
        await screen.press("t")
        write_po(po, "First")
        await screen.wait_for("First")
        await screen.type(" and mine")
        write_po(po, "Theirs\t")
        await screen.wait_for("✗ 1")
        await screen.press("ctrl+s")
        assert "overwrite it Theirs" in screen.pane("Not saved")
        await screen.press(*"o1 ", "escape")
        assert "First and mine" in screen.text
        assert polib.pofile(po)[0].msgstr == "Theirs\t"
        await screen.press("ctrl+s", "down", "enter")
    assert polib.pofile(po)[0].msgstr == "First and mine"


async def test_discarding_brings_back_what_the_file_has(po):
    async with inspector(po, **OPTIONS) as screen:
        await screen.press("t", "!", "escape", "d", "t")
        assert "┃ Alt " in screen.text


async def test_a_po_is_opened_over_the_open_game(po):
    async with inspector(PC) as screen:
        await screen.answer("o", po)
        assert screen.address == "de.po"


async def test_next_to_do_says_if_it_leaves_a_problem_behind(po):
    async with inspector(po, **OPTIONS) as screen:
        await screen.press("t", *r"\x09", "ctrl+n")
        assert f"{TIP} still has a problem" in screen.toast


@pytest.mark.parametrize(
    "keys", [["escape"], ["ctrl+c"], ["tab", "q"], ["tab", "o"], ["tab", "home", "t"]]
)
async def test_leaving_an_unsaved_translation_asks_first(po, keys):
    async with inspector(po, **OPTIONS) as screen:
        await screen.press("t", "!", *keys)
        assert "keep editing" in screen.pane("The translation is not saved")
        await screen.press("k", "?", *keys, "s")
    assert polib.pofile(po)[0].msgstr == "Alt!?"


async def test_any_other_source_is_told_how_to_keep_the_text():
    async with inspector(PC, at=TIP) as screen:
        await screen.press("t", "ctrl+s")
        assert "copy it with F3, or press Esc and then E" in screen.toast


async def test_enter_and_ctrl_l_break_a_page_and_the_box_shows_what_is_stored(tmp_path):
    (po := tmp_path / "de.po").write_text(HEADER)
    first = "level1/TxtClevel_1a/2/main/1"
    async with inspector(po, **OPTIONS | {"at": first}) as screen:
        await screen.press("t", *"Plan", "enter", *"Neun", "ctrl+l", *"Frei")
        assert "stored as 3 strings" in screen.words and "── new page" in screen.words
        await screen.press("ctrl+s")
        assert "stored as 3 strings" in screen.words
        await screen.press("ctrl+n")
        assert screen.address == "level1/TxtClevel_1a/3/main/2"
        assert "original Monday" in screen.words
    assert [(x.msgctxt, x.msgstr) for x in polib.pofile(po)] == [(first, "Plan\nNeun\fFrei")]


async def test_enter_in_a_message_says_why_it_types_nothing(po):
    async with inspector(po, **OPTIONS) as screen:
        await screen.press("t", "enter")
        assert "only on a page" in screen.words and "edited" not in screen.focus


async def test_the_help_names_the_settings(po):
    (settings := po.with_name("oniscope.toml")).write_text(f"game = '{PC}'\nrelease = 'europe'")
    async with inspector(po.parent, size=(200, 80)) as screen:
        assert screen.app.session.release.name == "europe"
        await screen.press("question_mark")
        assert settings.name in screen.words
