"""Random input over sound and damaged sources: whatever happens, it is never a crash.

ONISCOPE_SEEDS=50 tries that many seeds for each source, and not one.
"""

import os
import random
import shutil
from unicodedata import category

import pytest
from textual import events

from oni import DEMO
from tests.support import FAULTY, MAC, MODS, PC, SPLIT, SUBTITLE_FILES, TA, overwrite
from tests.tui.driving import inspector
from tui.drawing.inks import Depth
from tui.inspector.model.reloading import reopened, take_reopened

MOVES = ["down"] * 12 + ["enter"] * 8 + ["right"] * 4 + ["escape"] * 10 + ["up", "left", "tab"]
NAMED = ["pageup", "pagedown", "home", "end", "backspace", "ctrl+u", "f1", "f3", "shift+tab"]
NAMED += ["ctrl+z", "ctrl+left", "ctrl+right"]
KEYS = [*MOVES, *NAMED, *"/tpcxyufrmvgdnnNMoaib []+-01?T:é\\"]
SIZES = (80, 24), (160, 56), (120, 36), (52, 20), (20, 4)
SOURCES = {
    "demo": (DEMO, {}),
    "mac": (MAC, {"against": FAULTY}),
    "split": (SPLIT, {}),
    "mod": (FAULTY, {"game": PC}),
    "package": (MODS / "45000Orchard", {"game": PC}),
    "text": (SUBTITLE_FILES, {}),
    "install": (TA / "install", {"against": TA / "hpi"}),
    "fonts": (TA, {}),
}


def damage(folder, rng):
    for path in sorted(each for each in folder.rglob("*") if each.is_file()):
        if size := path.stat().st_size:
            for _ in range(rng.randrange(12)):
                offset = rng.randrange(min(size, rng.choice([2000, 9000, size])))
                overwrite(path, offset, bytes([rng.choice([0, 1, 0x1B, 0x7F, 0xFF])]))
            if rng.random() < 0.1:
                path.write_bytes(path.read_bytes()[: rng.choice([100, rng.randrange(size)])])


async def reload(screen):
    """At a moment that the seed picks, and not the watcher."""
    session = screen.app.session
    request = session.state.request
    take_reopened(session, request, reopened(request, session.sources))
    await screen.settle()


async def act(screen, rng, folder):
    width, height = screen.app.size
    place = rng.randrange(width), rng.randrange(max(1, height - 1))  # the footer can quit
    match rng.choice(["keys"] * 7 + ["click", "click", "wheel", "resize", "reload", "damage"]):
        case "keys":
            await screen.press(*rng.choices(KEYS, k=rng.randint(1, 6)))
        case "click":
            await screen.mouse([events.MouseDown, events.MouseUp] * rng.randint(1, 2), *place)
        case "wheel":
            await screen.mouse([rng.choice([events.MouseScrollDown, events.MouseScrollUp])], *place)
        case "resize":
            await screen.resize(*rng.choice(SIZES))
        case "reload":
            await reload(screen)
        case "damage":  # which no reload has noticed yet
            damage(folder, rng)


@pytest.mark.parametrize("seed", range(int(os.environ.get("ONISCOPE_SEEDS", 1))))
@pytest.mark.parametrize("name", SOURCES)
async def test_every_frame_is_whole(name, seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # keys can export
    monkeypatch.setattr("tui.inspector.model.reloading.Reloader._watch", lambda self: None)
    rng, (source, options) = random.Random(f"{name} {seed}"), SOURCES[name]
    folder = shutil.copytree(source, tmp_path / "copy")
    if rng.random() < 0.4:
        damage(folder, rng)
    async with inspector(folder, depth=rng.choice(list(Depth)), **options) as screen:
        for _ in range(20):
            await act(screen, rng, folder)
            width, height = screen.app.size
            assert [each.cell_length for each in screen.strips] == [width] * height
            assert not {"Cc", "Cf", "Cs"} & set(map(category, set("".join(screen.lines))))
        await screen.resize(80, 24)
        await screen.press(*["escape"] * 6)
        assert screen.focus in ("Levels", "Files")
