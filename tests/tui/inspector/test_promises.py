"""Two promises, held to seeded random keys that go through the real input parser.

ONISCOPE_SEEDS=50 tries that many seeds for each source, and not one.
"""

import os
import random
import re

import pytest
from rich.cells import cell_len

from oni import DEMO
from tests.benchmarks.keys import BACKSPACE, DOWN, ENTER, ESCAPE, LEFT, PAGE_DOWN, RIGHT, TAB, UP
from tests.support import FAULTY, MAC, MODS, PC, TA
from tests.tui.driving import inspector
from tui.inspector.app import Oniscope
from tui.inspector.widgets.rows import Rows

F1, F3, PAGE_UP, HOME, END, SHIFT_TAB = "\x1bOP", "\x1bOR", "\x1b[5~", "\x1b[H", "\x1b[F", "\x1b[Z"
MOVES = [DOWN] * 14 + [UP] * 4 + [ENTER] * 6 + [RIGHT] * 4 + [ESCAPE] * 9 + [LEFT, TAB] * 2
NAMED = [F1, F3, PAGE_UP, PAGE_DOWN, PAGE_DOWN, HOME, END, SHIFT_TAB, BACKSPACE, BACKSPACE, "\x15"]
# Not `[` and `O`, which after Esc are an escape sequence, nor those that leave or write a file.
KEYS = [*MOVES, *NAMED, *"//ttppcxyufrmvgnnNMaijk ]+-01?T:é"]
SIZES = (80, 24), (120, 40), (200, 60)
SOURCES = {
    "demo": (DEMO, {}),
    "page": (DEMO, {"at": "level1/TxtCwelcome"}),
    "compared": (MAC, {"against": FAULTY}),
    "package": (MODS / "45000Orchard", {"game": PC}),
    "po": (MODS / "translations/de-faults.po", {"game": PC, "release": "europe"}),
    "ta": (TA / "install", {}),
}
CASES = pytest.mark.parametrize(
    ("name", "seed"),
    [(name, seed) for seed in range(int(os.environ.get("ONISCOPE_SEEDS", 1))) for name in SOURCES],
)
WRITTEN = re.compile(r"\x1b\[(\d+);(\d+)H|\x1b\[([\d;]*)m|(.)", re.DOTALL)


def seen_in_a_space(colours):
    """A space does not show its foreground or its weight, unless it is reversed."""
    is_reversed = "7" in re.sub(r"[34]8;(5;\d+|2;\d+;\d+;\d+)", "", colours).split(";")
    background = re.search(r"48;.*|\b(4|10)[0-79]$|$", colours)[0]
    return colours if is_reversed else background


class Glass:
    """What a terminal shows after all that was written to it: each cell's colours and letter."""

    def __init__(self):
        self.cells = {}

    def take(self, written):
        x, y, colours = 0, 0, ""
        for row, column, codes, letter in WRITTEN.findall(written):
            if row:
                x, y = int(column) - 1, int(row) - 1
            elif letter == "\n":
                x, y = 0, y + 1
            elif letter:
                self.cells[y, x] = seen_in_a_space(colours) if letter == " " else colours, letter
                x += cell_len(letter)
            else:
                colours = "" if codes == "0" else codes

    def rows(self, width, height):
        cells = [[self.cells.get((y, x), ("", " ")) for x in range(width)] for y in range(height)]
        return ["".join(letter for _, letter in row) for row in cells], cells


@pytest.fixture(autouse=True)
def _glass(monkeypatch):
    display = Oniscope._display

    def recording(app, screen, update):
        if update is not None and not app.is_in_batch:
            vars(app).setdefault("glass", Glass()).take(update.render_segments(app.console))
        display(app, screen, update)

    monkeypatch.setattr(Oniscope, "_display", recording)
    monkeypatch.setattr("tui.inspector.model.reloading.Reloader._watch", lambda self: None)
    monkeypatch.setattr("tui.inspector.app._TYPING_SECONDS", 0.01)


def on_the_glass(screen):
    return screen.app.glass.rows(*screen.app.size)


def redrawn(screen):
    """The screen as it is when every pane is asked for its rows and painted again."""
    app, glass = screen.app, Glass()
    for widget in app.widgets_in_sight():
        if isinstance(widget, Rows):
            widget._shown_for = None
        widget._set_dirty()
    update = app.screen._compositor.render_update(full=True, screen_stack=app._background_screens)
    glass.take(update.render_segments(app.console))
    return glass.rows(*app.size)


def assert_same(first, second, keys):
    assert first[0] == second[0], "\n".join([repr(keys), *first[0], *second[0]])
    for y, rows in enumerate(zip(first[1], second[1], strict=True)):
        differing = [(x, a, b) for x, (a, b) in enumerate(zip(*rows, strict=True)) if a != b]
        assert not differing, f"{keys}\n{first[0][y]}\n{differing[:3]}"


def assert_focus_is_in_sight(screen, keys):
    assert screen.app.focused in screen.app.screen._compositor.visible_widgets, keys


@CASES
async def test_a_burst_ends_as_slow_keys_do_and_both_as_a_full_redraw(name, seed):
    rng, (source, options) = random.Random(f"{name} {seed}"), SOURCES[name]
    size, bursts = rng.choice(SIZES), [rng.choices(KEYS, k=rng.randint(2, 12)) for _ in range(4)]
    slow, sent = [], []
    async with inspector(source, size=size, **options) as screen:
        for keys in bursts:
            for key in keys:
                await screen.write(key)
                assert_focus_is_in_sight(screen, sent := [*sent, key])
            slow.append(on_the_glass(screen))
            assert_same(slow[-1], redrawn(screen), sent)
    # The first burst does not wait for the background work, which then ends with no key pressed.
    async with inspector(source, size=size, settled=False, **options) as screen:
        for number, keys in enumerate(bursts):
            await screen.write("".join(keys))
            assert_focus_is_in_sight(screen, bursts[: number + 1])
            assert_same(on_the_glass(screen), slow[number], bursts[: number + 1])
