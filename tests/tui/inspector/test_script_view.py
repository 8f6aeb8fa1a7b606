from oni import DEMO
from tests.support import MODS, PC
from tests.tui.driving import inspector

LAMP = "GameDataFolder/IGMD/EnvWarehouse/lamp.bsl"
ORCHARD, ITS_SCRIPT = MODS / "45000Orchard", "bsl/common/EnvWarehouse/orchard.bsl"


async def test_enter_leads_from_a_call_to_its_text_and_u_leads_back():
    async with inspector(DEMO, at=f"{LAMP}/17") as screen:
        assert "The lamp room is locked" in screen.text
        await screen.press("enter")
        assert screen.address == "level0/SUBTmessages/xdoor"
        await screen.press("u")
        assert "message xdoor" in screen.line_with("asked for by")
        await screen.press("enter")
        assert screen.address == f"{LAMP}/17"


async def test_the_next_fault_is_on_its_line():
    async with inspector(ORCHARD, game=PC, at=ITS_SCRIPT) as screen:
        assert "✗" in screen.line_with("text_console ledger")
        assert "✗" not in screen.line_with("text_console note")
        for line in 6, 9, 11:
            await screen.press("n")
            assert screen.address == f"{ITS_SCRIPT}/{line}"
        assert "objective 5 of 2" in screen.words


async def test_a_packages_info_is_shown_as_text():
    async with inspector(ORCHARD, at="Mod_Info.cfg") as screen:
        assert "2 NameOfMod -> Orchard" in screen.text
