import re

from tests.support import TA
from tests.tui.driving import inspector
from tests.writer import frame, gaf, gaf_font, hpi

MENU = TA / "gaf/menu.gaf"


async def test_a_packed_font_is_in_the_tree_and_in_the_games_colours(tmp_path):
    files = {"anims/hattfont12.gaf": gaf_font({0x41: frame("#")}), "anims/x.gaf": gaf([frame("#")])}
    files["palettes/PALETTE.PAL"] = b"".join(bytes([200, 100, index, 0]) for index in range(256))
    (tmp_path / "totala1.hpi").write_bytes(hpi(files))
    async with inspector(tmp_path, at="anims/hattfont12.gaf", size=(120, 40)) as screen:
        assert ("hattfont12" in screen.pane("Files"), "x.gaf" in screen.text) == (True, False)
        assert screen.style_of("████").color.triplet == (200, 100, 66)
        assert "no palette" not in screen.text


async def test_the_glyph_view_says_what_the_game_does_with_a_frame():
    async with inspector(MENU, size=(120, 40)) as screen:
        assert "no palette" in screen.pane("Glyph ")
        assert all(fact in screen.pane("Metrics") for fact in ("height 11", "baseline 9"))
        for typed, remark in (
            ("ã", "placeholder"),
            ("0x20", "an advance"),
            ("0x09", "never draws"),
        ):
            await screen.answer("g", typed)
            assert remark in screen.pane("Glyph ")
        await screen.press("x")
        assert re.search(r"glyphs\[0x09\]\.compressed +1", screen.text)


async def test_the_live_box_measures_and_names_the_boxes():
    async with inspector(MENU, size=(120, 40)) as screen:
        await screen.type("tOpções")
        assert " 49 0-5 " in screen.words
        assert "only the placeholder box for 'õ' (0xF5)" in screen.words
        assert ("paper ‹" in screen.text, "ink ‹" in screen.text) == (True, False)
