"""Random keys over sound and damaged sources: whatever happens, it is never a crash."""

import random
import shutil
from concurrent.futures import wait

import pytest

from oni import DEMO
from tests.support import FAULTY, MAC, PC, SPLIT, SUBTITLE_FILES, TA, overwrite
from tests.tui.driving import inspector, workspace
from tests.writer import console, string_array, u32
from tui import chrome
from tui.drawing.inks import Depth
from tui.drawing.rows import width_of, words

MOVES = ["down"] * 14 + ["enter"] * 6 + ["right"] * 4 + ["escape"] * 6 + ["up", "left", "tab"]
NAMED = ["pageup", "pagedown", "home", "end", "backspace", "ctrl+p", "ctrl+u", "f1", "f3"]
NAMED += ["ctrl+z", "ctrl+left", "ctrl+right"]
KEYS = [*MOVES, *NAMED, *"/tpcxyufrmvgd[]+-01?T:é\\"]
SOURCES = {
    "demo": (DEMO, {}),
    "mac": (MAC, {"against": FAULTY}),
    "split": (SPLIT, {}),
    "mod": (FAULTY, {"game": PC}),
    "text": (SUBTITLE_FILES, {}),
    "install": (TA / "install", {"against": TA / "hpi"}),
    "fonts": (TA, {}),
}


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    """The palette can export."""
    monkeypatch.chdir(tmp_path)


def damaged_copy(source, folder, rng):
    shutil.copytree(source, folder)
    for path in sorted(each for each in folder.rglob("*") if each.is_file()):
        size = path.stat().st_size
        for _ in range(rng.randrange(12)):
            offset = rng.randrange(min(size, rng.choice([2000, 9000, size])))
            overwrite(path, offset, bytes([rng.choice([0, 1, 0x1B, 0x7F, 0xFF])]))
        if rng.random() < 0.1:
            path.write_bytes(path.read_bytes()[: rng.randrange(size)])
    return folder


def mash(space, rng, count):
    for _ in range(count):
        space.press(rng.choice(KEYS))
        width, height = rng.choice([(80, 22), (160, 56), (52, 20), (12, 4)])
        for view in space.tree, space.current:
            rows = chrome.framed_view(space, view, width, height)
            assert [width_of(each) for each in rows] == [width] * height
            assert all(words(each).replace("\u3000", "").isprintable() for each in rows[1:-1])
        chrome.title_rows(space, width)
        chrome.footer_rows(space, width)
        wait(space.session.jobs.pending)


@pytest.mark.parametrize("damaged", [False, True])
@pytest.mark.parametrize("name", SOURCES)
def test_every_frame_is_whole(name, damaged, tmp_path):
    rng, (source, options) = random.Random(name), SOURCES[name]
    space = workspace(
        damaged_copy(source, tmp_path / "copy", rng) if damaged else source, **options
    )
    space.session.look.depth = rng.choice(list(Depth))
    mash(space, rng, 400)


@pytest.mark.parametrize("name", ["demo", "split", "install"])
def test_files_can_be_cut_before_a_reload_notices(name, tmp_path):
    rng, folder = random.Random(name), shutil.copytree(SOURCES[name][0], tmp_path / "copy")
    space = workspace(folder)
    for path in (each for each in folder.rglob("*") if each.is_file()):
        path.write_bytes(path.read_bytes()[:100])
    mash(space, rng, 200)
    space.reload(space.session.request.open())
    mash(space, rng, 100)


@pytest.mark.parametrize("source", [PC, SPLIT, TA / "install"], ids=lambda path: path.name)
async def test_the_app_survives(source, tmp_path):
    rng = random.Random(source.name)
    async with inspector(damaged_copy(source, tmp_path / "copy", rng)) as screen:
        for _ in range(25):
            keys = rng.choices([key for key in KEYS if key != "ctrl+p"], k=6)
            await screen.press(*keys)
            if rng.random() < 0.2:
                await screen.pilot.resize_terminal(rng.randint(20, 200), rng.randint(8, 60))
        await screen.pilot.resize_terminal(80, 24)
        await screen.press("escape", "escape", "escape")
        assert "oniscope" in screen.lines[0]


async def test_a_damaged_instance_is_a_red_row_and_its_neighbours_open(small_game):
    broken = string_array(["a"]).named("IGSAbroken").patched({0x14: u32(9999)})
    game = small_game(broken, console("TxtCfine", ["Still here"]))
    async with inspector(game, at="IGSAbroken", size=(120, 40)) as screen:
        assert "strings needs 39,996 bytes" in screen.words
        await screen.press("tab", "down")
        colour = screen.style_of("✗ ").color.get_truecolor()
        assert colour.red > 2 * colour.green
        await screen.press(":", *"TxtCfine", "enter")
        assert "Still here" in screen.text
