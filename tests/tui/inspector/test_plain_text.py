"""What a file holds, or is called, never becomes markup or an escape."""

import sys

import pytest

from tests.support import PC
from tests.tui.driving import inspector
from tests.writer import subtitles, write_oni

MARKUP, ESCAPE = "[b][@click=app.quit]", "\x1b]0;x\x07"


@pytest.mark.skipif(sys.platform == "win32", reason="no file can have such a name")
async def test_everywhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = tmp_path / f"{MARKUP}{ESCAPE}\x9b"
    lines = {f"{MARKUP}{ESCAPE}": f"{MARKUP}[/x]{ESCAPE}"}
    write_oni(folder, subtitles(f"SUBT{MARKUP}{ESCAPE}", lines))
    async with inspector(folder.name, game=PC, size=(200, 40)) as screen:

        def in_pane(title):
            return lambda: screen.pane(title)

        for keys, place in (
            ([], in_pane("Texts")),
            (["y"], in_pane("Copy")),
            (["t"], lambda: screen.toast),
            (["/", "[", "tab"], lambda: screen.focus),
            (["escape", "p"], in_pane("Text ")),
            (["escape", "t"], in_pane("Live box")),
            (["escape", ":", *MARKUP, "enter"], in_pane("Address")),
            (["escape", "o", "tab"], in_pane("Open")),
            (["x", "enter"], in_pane("Open")),
            (["escape", "?", "end"], in_pane("Help")),
            (["escape", "ctrl+p", *MARKUP, *"[/x]"], lambda: screen.line_with("[/x]")),
            (["escape", "d", "tab", "enter"], lambda: screen.focus),
        ):
            await screen.press(*keys)
            assert all(map(str.isprintable, screen.lines)), keys
            assert MARKUP in place(), keys
