from oni import RELEASES
from tests.support import MODS, PC
from tests.tui.driving import inspector

SIZE, FONT = (140, 50), "level0/TSFFTahoma/10.1"


async def test_a_font_says_what_it_lacks_of_the_live_boxs_text():
    async with inspector(PC, size=SIZE, at=FONT, release="us-utf8") as screen:
        assert "Coverage" not in screen.text
        await screen.press(*"t[r.Hi]", "tab")
        assert screen.pane("Coverage of the live box") == "has them all"
        await screen.press(*"t żal →", "tab")
        assert screen.pane("Coverage of the live box") == "✗ missing ż →"
        assert "--glyphs-from" in screen.words


async def test_or_else_of_the_mods_own_texts():
    mod = MODS / "russian-text-only"
    async with inspector(mod, game=PC, size=SIZE, at=FONT, release="russia") as screen:
        assert "wrong Э т о" in screen.pane("Coverage of the mod's texts")
        await screen.answer("g", "Ж")
        assert "not Windows-1251's 'Ж'" in screen.pane("Glyph ")


async def test_pairs_are_labelled_as_utf8_and_the_slots_left_over_as_mac_roman():
    async with inspector(PC, size=SIZE, at="TSFFPaired/10.0", release="us-utf8") as screen:
        await screen.answer("g", "Ж")
        assert "0xD096 'Ж'" in screen.pane("Metrics")
        await screen.answer(":", f"{FONT}/0x97")
        assert "0x97 'ó'" in screen.pane("Metrics")
        assert "never draws it" in screen.words


async def test_the_code_page_is_kept_round_the_releases():
    polish = RELEASES["europe"].with_codepage("1250")
    async with inspector(PC, size=SIZE, release=polish) as screen:
        assert "europe cp1250" in screen.lines[0]
        await screen.press(*"r" * 4)
        assert "us-utf8" in screen.lines[0]
        await screen.press("r", "r")
        assert "europe cp1250" in screen.lines[0]
