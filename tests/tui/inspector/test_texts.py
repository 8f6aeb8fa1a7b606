from tests.support import FAULTY, MODS, PC, RUSSIAN
from tests.tui.driving import inspector


async def test_keys_turn_a_consoles_pages():
    async with inspector(PC, at="TxtClevel_1a") as screen:
        for height in 137, 73, 78:
            assert f"{height} of 315 px, {315 - height} px spare" in screen.text
            await screen.press("right")


async def test_a_string_says_where_its_state_came_from():
    async with inspector(PC, at="TxtClevel_1a/1/main/1") as screen:
        assert "Tahoma bold (page) 12 ■ ffffc83c (string)" in screen.words


async def test_a_problem_leads_to_where_the_box_ends_and_backspace_returns():
    async with inspector(FAULTY, game=PC) as screen:
        await screen.press("p")
        for _ in range(20):
            if "‹overflow 2›" not in screen.text:
                await screen.press("right")
        assert "hidden-key  " not in screen.text
        await screen.press("down", "enter")
        assert "378 of 315 px, 63 px over" in screen.text
        marker = screen.lines.index(screen.line_with("the box ends here"))
        assert "Row 17" in screen.lines[marker + 1]
        await screen.press("backspace")
        assert "‹overflow 2›" in screen.text


async def test_a_string_is_shown_three_ways_with_its_fault_marked():
    async with inspector(FAULTY, game=PC, at="SUBTsubtitles/03_03_01") as screen:
        await screen.press("enter")
        assert "Enter back" in screen.text
        assert "57 61 69 74 85 77 68" in screen.line_with("bytes  ")
        assert "WaitÖwhat?" in screen.line_with("written")
        assert "Wait▯hat?" in screen.text
        assert screen.style_of("85 77").reverse


async def test_russian_data_is_never_garbage_without_a_word():
    async with inspector(RUSSIAN, at="SUBTmessages") as screen:
        await screen.wait_for("the key r")
        await screen.press("r", "r")
        assert "Добро пожаловать в теплицу." in screen.text
        assert "the key r" not in screen.text


async def test_a_release_without_glyphs_has_no_known_fit():
    async with inspector(PC, release="japan", at="TxtClevel_1a") as screen:
        assert "fit unknown" in screen.text
        assert "spare" not in screen.text


async def test_each_kind_has_a_view():
    async with inspector(PC, size=(120, 30)) as screen:
        for address, expected in (
            ("IGHHhud_help_info", "Soil warmth"),
            ("StNAgarden_verbs", "Water_Slowly"),
            ("TXMPodd_size", "pixels 22x10"),
            ("TXMPodd_size", "type RGB555"),
            ("PSpcframe", "4 16x16@36,36"),
            ("WMDDdialog_pause", "dialog id"),
            ("level1/TSFFTahoma", "Links to it reach level0/TSFFTahoma"),
            ("WPgesprayer", "Effective against aphids."),
        ):
            await screen.answer(":", address)
            assert expected in screen.words


async def test_v_shows_a_page_as_pixels_that_zoom():
    async with inspector(PC, at="TxtClevel_1a") as screen:
        await screen.press("v")
        assert screen.shows_a_picture
        assert "+ - zoom" in screen.line_with("v back")
        for key in "+", "0", "1", "down", "right", "-":
            before = screen.strips
            await screen.press(key)
            assert screen.strips != before, key
        await screen.press("v")
        assert screen.focus == "Lines"


async def test_search_ignores_case_and_colour_codes_and_takes_keys_typed_ahead():
    async with inspector(PC) as screen:
        await screen.press(*"/PRESS THE GREEN", "enter")
        assert screen.address == "level0/SUBTmessages/xtip"
        await screen.press(*"/odd_SIZE", "enter")
        assert screen.address == "level2/TXMPodd_size"


async def test_a_bare_string_leads_to_its_console():
    async with inspector(PC, at="level1/11") as screen:
        await screen.press("u")
        await screen.press("enter")
        assert screen.address == "level1/TxtClevel_1a"
        assert "tag TxtC" in screen.pane("Metrics")  # which the list had hidden
        await screen.press("backspace", "backspace")
        assert screen.address == "level1/11"


async def test_the_lookup_box_says_why():
    async with inspector(PC) as screen:
        await screen.type("fc01_02_01")
        assert "This short key hides the next one." in screen.text
        assert "these match too, but come later: 01_02_01" in screen.text


async def test_x_lights_the_selected_field_and_follows_links():
    async with inspector(PC, at="level1/8") as screen:
        await screen.press("x", "down", "down")
        assert screen.style_of("b4 dc 78 ff").reverse
        await screen.press("down", "down", "down", "enter")
        assert screen.address == "level1/TXMPpump"


async def test_a_problem_shows_its_fault_even_after_pixels_were_chosen():
    async with inspector(FAULTY, game=PC, at="TxtCclean") as screen:
        await screen.press("v", "p")
        assert "never found: the earlier" in screen.line_with("SUBTmessages/XDOOR")
        await screen.press("enter")
        assert "✗ overflow" in screen.text


async def test_what_was_written_is_read_as_utf8_where_lint_says_that_it_is(tmp_path):
    (tmp_path / "SUBTmessages.txt").write_bytes("x=Привет".encode())
    async with inspector(tmp_path, game=PC, release="russia", size=(120, 40)) as screen:
        assert "utf8-text" in screen.text
        assert "written  Привет" in screen.text


async def test_a_dropped_key_and_a_hidden_one_are_not_shown_as_healthy():
    async with inspector(FAULTY, game=PC, at="SUBTmessages/XDOOR") as screen:
        assert "player ✗ never gets this, but the text of 'xdoor'" in screen.words
        assert "✓" not in screen.pane("Text ")
        await screen.press("u")
        assert screen.focus == "Links of SUBTmessages/XDOOR"
        await screen.press("escape", "p", "right", "right", *["down"] * 4, "enter")
        top = screen.pane("Text ").partition(", and")[0]
        assert top.startswith("─ about SUBTmessages")
        assert top.endswith("lacks the game's key 'xempty'")


async def test_the_lookup_box_leads_with_what_a_script_asks_for():
    async with inspector(MODS / "45000Orchard", game=PC) as screen:
        await screen.type("fxwelcom")
        assert "keys of SUBTmessages equals the name" in screen.words
        assert ".bsl, line" in screen.line_with("asked for by")
