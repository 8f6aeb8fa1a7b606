from tests.support import TA
from tests.tui.driving import inspector

LANGUAGES = TA / "languages"
WIDE = 120, 45


async def test_a_text_is_shown_in_its_font_with_its_faults():
    at = "totala1.hpi:units/ARMTOAD.FBI/name/portuguese"
    async with inspector(LANGUAGES, size=WIDE, at=at) as screen:
        assert "player Sap▯o" in screen.words
        assert "font fonts/CONSOLE.FNT" in screen.words
        assert "there is no glyph for 'ã'" in screen.pane("Text ")
        assert screen.app.main.workbench.view.drawn().shape[0] == 14  # that font's height


async def test_search_finds_a_briefing_without_its_codes():
    async with inspector(LANGUAGES, size=WIDE) as screen:
        await screen.press("/", *"zuerst ein radar", "enter")
        assert screen.address == "german.ufo:camps/briefs-German/ridge.txt/3"


async def test_a_problem_leads_to_its_text():
    async with inspector(LANGUAGES, size=WIDE) as screen:
        await screen.press("p")
        assert "swallowed-key 1" in screen.text
        await screen.press("enter")
        assert screen.address == "german.ufo:camps/briefs-German/ridge.txt/3"


async def test_the_live_box_takes_a_text_in_a_font_that_is_lent(tmp_path):
    (path := tmp_path / "a.fbi").write_bytes(b"[UNITINFO]{Name=Sap\xe3o;}")
    async with inspector(path, game=LANGUAGES, size=WIDE) as screen:
        await screen.press("t")
        assert "‹fonts/CONSOLE.FNT›" in screen.text
        assert "! no glyph for 'ã'" in screen.words


async def test_the_live_box_says_when_letters_are_wrong():
    async with inspector(TA / "fonts/Western.FNT", size=WIDE) as screen:
        await screen.press("r", "t", *"Zażółć")
        assert "'ż' (0xBF) draws as '¿'" in screen.words
        assert "Za¿ó³æ" in screen.words


async def test_o_lends_a_games_fonts_to_a_loose_text(tmp_path):
    (path := tmp_path / "a.fbi").write_bytes(b"[UNITINFO]{Name=Sap\xe3o;}")
    async with inspector(path, size=WIDE) as screen:
        assert "not measured" in screen.words
        await screen.answer("o", LANGUAGES)
        await screen.press("enter")
        await screen.wait_for("player Sap▯o")


async def test_a_problems_address_is_readable_but_is_copied_as_it_is(tmp_path):
    path = tmp_path / "translate.tdf"
    path.write_bytes(b'[The "%s" \x1b unit]{Portuguese=Sap\xe3o;}')
    async with inspector(path, game=LANGUAGES, size=(160, 45)) as screen:
        await screen.press("p", "down")
        assert 'The "%s" %1B unit/english' in screen.pane("Problems")
        assert 'The "%s" %1B unit/english' in screen.lines[0]
        await screen.press("y", "a")
        assert screen.app.clipboard == "translate.tdf/The%20%22%25s%22%20%1B%20unit/english"


async def test_the_players_line_has_a_briefings_colours():
    at = "german.ufo:camps/briefs-German/ridge.txt/3"
    async with inspector(LANGUAGES, size=WIDE, at=at) as screen:
        line = screen.strips[screen.place_of("player ")[1]]
        red, green, _ = next(x for x in line if "Schützen" in x.text).style.color.get_truecolor()
        assert red > 2 * green  # the file has &R before it


async def test_a_cut_caption_is_shown_as_the_game_cuts_it():
    at = "guis/harbour.gui/GADGET4/german"
    async with inspector(TA / "screens", size=WIDE, at=at) as screen:
        assert "player Tau 59 of 34 px; 'werk' is cut off" in screen.words
        assert screen.app.main.workbench.view.drawn().shape[1] == 34
        await screen.press("t", "end", *["backspace"] * 4)
        assert "✓" in screen.text
        assert "of 34 px" in screen.words


async def test_search_finds_a_features_description():
    async with inspector(TA / "screens", size=WIDE) as screen:
        await screen.press("/", *"ran aground", "enter")
        assert screen.address == "features/all/harbour.tdf/barge/english"


async def test_the_live_box_reads_a_packs_text_as_utf8_and_does_not_judge_it():
    at = "ru.oalang/missions.tdf/Two%20Piers.ota/russian"
    async with inspector(TA / "screens", size=WIDE, at=at) as screen:
        await screen.press("t", "end", "ж", "down", "pagedown", "down", "pageup")
        assert "Два причалаж" in screen.words
        assert "? Open Annihilation may draw" in screen.words
