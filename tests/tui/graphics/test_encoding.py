import unicodedata

import numpy as np
import pytest

from tests.tui.graphics.decoding import error, kitties, sixels
from tui.drawing.blocks import blocks
from tui.drawing.inks import Depth
from tui.drawing.rows import fit, words
from tui.graphics.abilities import Abilities, Mode
from tui.graphics.kitty import kitty
from tui.graphics.sixel import sixel
from tui.inspector import internals


def noise(height, width, colours):
    random = np.random.default_rng(height * width)
    palette = random.integers(0, 256, (colours, 3), np.uint8)
    return palette[random.integers(0, colours, (height, width // 3 + 1)).repeat(3, 1)[:, :width]]


@pytest.mark.parametrize(
    ("height", "width", "colours"), [(1, 1, 1), (6, 9, 1), (13, 70, 3), (90, 99, 256)]
)
def test_both_protocols_give_the_pixels_back(height, width, colours):
    picture = noise(height, width, colours)
    assert error(*sixels(sixel(picture).encode()), picture) <= 1  # it counts in percent
    assert error(*kitties(kitty(picture, 1).encode()), picture) == 0


def test_past_256_colours_sixel_takes_the_nearest():
    ramps = np.arange(256)[None, :, None] * np.array(
        [[[1, 1, 1]], [[1, 0, 0]], [[0, 1, 1]], [[1, 1, 0]]]
    )
    assert error(*sixels(sixel(ramps.astype(np.uint8)).encode()), ramps) <= 8


@pytest.mark.parametrize("depth", list(Depth))
@pytest.mark.parametrize(
    ("mode", "rows", "character"),
    [
        (Mode.BLOCKS, "#. #. .# .#", unicodedata.lookup("QUADRANT UPPER LEFT AND LOWER RIGHT")),
        (Mode.SEXTANTS, ".# #. #. ##", unicodedata.lookup("BLOCK SEXTANT-2356")),
        (Mode.OCTANTS, ".. #. .. ..", "\U0001cd00"),  # BLOCK OCTANT-3, the first of them
        (Mode.OCTANTS, ".# ## ## ##", "\U0001cde5"),  # BLOCK OCTANT-2345678, the last
        (Mode.OCTANTS, ".. .. .. ##", unicodedata.lookup("LOWER ONE QUARTER BLOCK")),
    ],
)
def test_block_characters(mode, rows, character, depth):
    picture = np.array(
        [[[255 * (each == "#")] * 3 for each in row] for row in rows.split()], np.uint8
    )
    (line,) = blocks(picture, mode, depth)
    assert words(fit(line, 1)) == character


@pytest.mark.parametrize(
    ("replies", "term", "mode"),
    [
        (["\x1b[6;20;10t", "\x1b[?62;4c"], "xterm", Mode.SIXEL),
        (["\x1b_Gi=31;OK\x1b\\", "\x1b[6;20;10t", "\x1b[?62;4c"], "xterm", Mode.KITTY),
        (["\x1b_Gi=31;EINVAL\x1b\\", "\x1b[6;20;10t", "\x1b[?4;22c"], "xterm", Mode.BLOCKS),
        (["\x1b[6;0;0t", "\x1b[?62;4c"], "xterm", Mode.BLOCKS),
        (["\x1b[6;20;10t", "\x1b[?1;2;4c"], "tmux-256color", Mode.BLOCKS),
    ],
    ids=["sixel", "kitty first", "neither", "no cell size", "a tmux that cannot be asked"],
)
def test_what_the_replies_mean(monkeypatch, capfd, replies, term, mode):
    monkeypatch.setenv("TERM", term)
    monkeypatch.delenv("TMUX", raising=False)
    terminal = Abilities()
    for reply in replies:
        terminal.hear(reply)
    assert terminal.mode(None) is mode


@pytest.mark.parametrize("size", [1, 2, 5, 1000])
def test_replies_are_taken_out_of_the_keys_however_they_are_cut(size):
    replies = ["\x1b_Gi=31;OK\x1b\\", "\x1b[6;20;10t", "\x1b[?62;4;22c"]
    data = f"a{replies[0]}\x1b/{replies[1]}\x1b[B\x1b[200~\x1bq\x1b[201~{replies[2]}\x1b\x1bOPz"
    parser = internals.KeyParser()
    got = [x for at in range(0, len(data), size) for x in parser.feed(data[at : at + size])]
    assert [x.text for x in got if isinstance(x, internals.TerminalReply)] == replies
    keys = [getattr(x, "key", "paste") for x in got if not isinstance(x, internals.TerminalReply)]
    assert keys == ["a", "escape", "slash", "down", "paste", "escape", "f1", "z"]


def test_textuals_private_parts_are_where_they_were():
    from textual._compositor import ChopsUpdate
    from textual.app import App

    driver = pytest.importorskip("textual.drivers.linux_driver")
    assert "XTermParser" in driver.LinuxDriver.run_input_thread.__code__.co_names
    assert App._display.__code__.co_varnames[:3] == ("self", "screen", "renderable")
    assert ChopsUpdate([], [(1, 2, 3)], []).spans == [(1, 2, 3)]
