import re

from tests.tui.driving import inspector
from tests.writer import console, write_oni, write_scripts


async def test_the_list_has_scripts_platforms_and_what_was_not_compared(tmp_path):
    a, b = tmp_path / "45000A", tmp_path / "45000B"
    for package, word in (a, "Old"), (b, "New"):
        write_oni(package / "oni/win_only/level1_Final", console("a", ["Same"]))
        write_oni(package / "oni/mac_only/level1_Final", console("a", [f"{word} Mac words"]))
        write_scripts(package, {"bsl/lab/a.bsl": f"message {word}"})
    write_scripts(b, {"patches/level1_Final/TxtCa.oni-patch": "@XML_TOOLS"})
    async with inspector(a, against=b, size=(120, 40)) as screen:
        assert re.search(r"changed +text on the Mac +level1/TxtCa/1/main/1", screen.text)
        assert re.search(r"changed +line +bsl/lab/a.bsl/1 +message New", screen.text)
        assert "not compared: TxtCa.oni-patch" in screen.text
        await screen.click("text on the Mac", times=2)
        assert "mac_only" in screen.lines[0]
