from tests.support import PC
from tests.tui.driving import inspector


async def test_it_selects_opens_and_scrolls():
    async with inspector(PC, size=(120, 24)) as screen:
        await screen.click("SUBT Subtitles")
        await screen.click("  messages")
        assert (screen.address, screen.focus) == ("level0/SUBTmessages", "Levels")
        await screen.click("  subtitles", times=2)
        assert (screen.address, screen.focus) == ("level0/SUBTsubtitles", "Texts")
        await screen.click("01_01_02")
        assert screen.address == "level0/SUBTsubtitles/01_01_02"
        await screen.click("01_01_01", times=2)
        assert screen.focus == "Text"

        await screen.click("TXMP Textures")
        assert "level2" not in screen.pane("Levels")
        await screen.wheel("HPge", times=5)
        assert "level2" in screen.pane("Levels")

        await screen.press("p")
        first = screen.pane("Problems")
        await screen.wheel("! font-fallback")
        assert screen.pane("Problems") != first


async def test_it_picks_a_glyph_and_changes_a_setting():
    async with inspector(PC) as screen:
        await screen.click("ghijk")
        assert screen.address == "level0/TSFFTahoma/10.1/0x67"
        await screen.press("t")
        await screen.click("‹420›", past=4)
        assert "width ‹430›" in screen.text
        await screen.click("‹10 bold›")
        await screen.type("still typing")
        assert "font ‹10 plain›" in screen.text
        assert "┃ still typing" in screen.text
