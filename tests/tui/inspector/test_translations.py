import shutil

from tests.support import MODS, PC
from tests.tui.driving import inspector

OPTIONS = {"game": PC, "release": "europe"}


async def test_a_po_shows_its_share_and_the_original_and_follows_saves_and_the_release(tmp_path):
    po = tmp_path / "de.po"
    shutil.copy(MODS / "translations/de.po", po)
    async with inspector(po, **OPTIONS) as screen:
        assert " 2 of " in screen.line_with("level1  ")
        await screen.answer(":", "SUBTmessages/xwelcome")
        assert "original [o.Welcome to the greenhouse.] written [o.Willkommen im" in screen.pane(
            "Text "
        )
        po.write_bytes(po.read_bytes().replace(b"Willkommen im Gew\xc3\xa4chshaus", "Да".encode()))
        await screen.wait_for("unencodable")
        await screen.press("r")
        assert "release russia" in screen.lines[0]
        assert "written [o.Да.]" in screen.words


async def test_n_reaches_every_finding_of_a_po():
    rules = "overflow", "lost-colour", "unencodable", "unknown-text", "too-long", "outdated"
    async with inspector(MODS / "translations/de-faults.po", **OPTIONS) as screen:
        for rule in rules:
            await screen.press("n")
            assert f"{rule} de-faults.po, line" in screen.words
            assert "Cannot be read" not in screen.text
