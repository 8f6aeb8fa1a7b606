"""How the views of texts share out their rows, and what a key costs there."""

import pytest

from oni import DEMO
from oni.typeset.state import TextState
from tests.tui.driving import inspector

SIZE = 120, 40


@pytest.mark.parametrize("at", ["level1/TxtCwelcome", "WMDDoptions"])
async def test_blocks_wait_until_the_view_is_entered_but_v_does_not(at):
    async with inspector(DEMO, at=at, size=SIZE) as screen:
        assert "Pixels, at" in screen.text
        await screen.press("escape")
        assert "Pixels, at" not in screen.text
        await screen.press("v")
        assert screen.shows_a_picture


async def test_blocks_show_only_the_selected_text():
    async with inspector(DEMO, at="WMDDoptions/5", size=SIZE) as screen:
        assert "a part" not in screen.line_with("Pixels, at")  # "Done" fits, the dialog does not
        assert "▀" in screen.pane("Pixels")
        await screen.press("v")
        assert "a part" in screen.line_with("Pixels, at")


async def test_a_page_gets_a_row_for_each_line():
    async with inspector(DEMO, at="level1/TxtCwelcome", size=SIZE) as screen:
        assert "Back on Thursday. The Keeper" in screen.pane("Lines")


@pytest.mark.parametrize("width", range(114, 125, 2))
async def test_the_space_that_ends_a_line_never_has_a_row_to_itself(width):
    async with inspector(DEMO, at="SUBTmessages/xfault_too_tall", size=(width, 40)) as screen:
        assert "to·" in screen.pane("Text ")
        assert " · " not in screen.pane("Text ")


async def test_a_key_lays_a_message_out_once(monkeypatch):
    laid_out, lay_out = [], TextState.lay_out

    def counting(state, data, *rest, **options):
        laid_out.append(data)
        return lay_out(state, data, *rest, **options)

    async with inspector(DEMO, at="SUBTmessages/xoil", size=SIZE) as screen:
        monkeypatch.setattr(TextState, "lay_out", counting)
        await screen.press("down")
        await screen.press("v")
    assert laid_out == [b"That step is asleep."]
