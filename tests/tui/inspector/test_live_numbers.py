"""What the live box explains, and that it agrees with the views and with `layout`."""

import json
import re
import shlex

import numpy as np
import pytest

from oni import DEMO
from oni.typeset.colours import APPROXIMATE
from tests.support import PC, TA, pixels_of
from tests.tui.driving import inspector

SIZE = {"size": (120, 40)}
LANGUAGES = TA / "languages"
BRIEFING = "german.ufo:camps/briefs-German/ridge.txt/3"


async def test_it_opens_on_a_sample_that_shows_breaks_and_colours():
    async with inspector(DEMO, **SIZE) as screen:
        await screen.press("t")
        assert "[c.the green lever]" in screen.text
        assert "breaks after ␣ (TSFLRoman)" in screen.text
        assert "colours, as in [r.red]: b c g l o r u y" in screen.text
        assert len(re.findall("next word does not fit|word won't fit", screen.text)) >= 2
        await screen.press("right", "!")
        assert "closes.!" in screen.text
    async with inspector(DEMO, **SIZE) as screen:
        await screen.type("tso [r.warm] here")
        assert "lever" not in screen.text
        red = APPROXIMATE.argb["r"] & 0xFFFFFF
        assert screen.style_of("warm").color.get_truecolor() == tuple(red.to_bytes(3, "big"))


async def test_a_width_can_be_set_to_the_pixel():
    async with inspector(PC) as screen:
        await screen.press("t", "f4", *"137", "enter")
        assert "width ‹137›" in screen.text


@pytest.mark.parametrize(
    ("at", "keys"),
    [
        (None, []),
        (None, [*r"-a\x85 it's é", "pageup", "f4", *"33", "enter"]),
        ("SUBTmessages/xtip", []),
        ("TxtClevel_1a/2/main/4", ["!"]),
        ("IGHHhud_help_info/1", []),
    ],
)
async def test_the_command_that_it_offers_prints_the_json_and_the_numbers_that_it_shows(
    run, at, keys
):
    async with inspector(PC, at=at, release="europe", **SIZE) as screen:
        await screen.press("t", *keys, "f3", "j")
        offered = json.loads(screen.app.clipboard)
        await screen.press("f3", "c")
        program, *arguments = shlex.split(screen.app.clipboard)
        assert (program, run(*arguments).json) == ("oniscope", offered)
        rows = re.findall(r"┃ +(\d+) +(-?\d+) +\d+ +(\d+) +(\d+)-\d+  ", screen.text)
    firsts = {each["line"]: each for each in reversed(offered["runs"])}
    for number, x, width, start in ([int(each) for each in row] for row in rows):
        runs = [each for each in offered["runs"] if each["line"] == number - 1]
        assert (x, start) == (firsts[number - 1]["x"], firsts[number - 1]["offset"])
        assert width == sum(each["width"] for each in runs)
    assert len(rows) == offered["lines"]


@pytest.mark.parametrize(
    ("source", "at"),
    [
        (PC, "SUBTmessages/xtip"),
        (PC, "TxtClevel_1a/2/main/2"),
        (LANGUAGES, BRIEFING),
    ],
)
async def test_a_text_has_the_pixels_of_its_own_view(source, at):
    async with inspector(source, at=at, **SIZE) as screen:
        own = screen.app.main.workbench.view.drawn()
        await screen.press("t")
        picture = pixels_of(screen.app.main.workbench.dock.exports()[0].data())
        assert np.array_equal(picture[..., :3], own[..., :3])


async def test_a_briefing_wraps_and_keeps_its_codes(tmp_path):
    (path := tmp_path / "long.txt").write_text("Hold &Rthe ridge& until the radar is built. " * 4)
    async with inspector(path, game=LANGUAGES, size=(200, 60)) as screen:
        widths = re.findall(r"(\d+) px", screen.pane("Text "))
        await screen.press("t")
        assert "&R" in screen.text
        assert re.findall(r"┃ +\d+ +0 +\d+ +(\d+) ", screen.text) == widths
        assert len(widths) > 1


async def test_problems_do_not_push_the_lines_out_of_sight():
    async with inspector(PC) as screen:
        await screen.type("t" + "".join(rf"a\x{code:02x} " for code in range(1, 20)))
        assert "missing-glyph" in screen.text
        assert re.search(r"┃ +1 +0 +\d+ +\d+ +0-", screen.text)
