"""The real command, in a pseudo-terminal that answers as a sixel or a kitty terminal does."""

import signal
import sys
import time

import pytest

from tests.benchmarks.keys import DOWN, ESCAPE
from tests.support import MODS, PC, TA, pixels_of
from tests.tui.graphics.decoding import error, kitties, kitties_left, sixels
from tests.tui.waiting import read_until, rest
from tests.writer import subtitles

pytest.importorskip("termios")
from tests.benchmarks.terminal import KITTY, SIXEL, Terminal

ONISCOPE = [sys.executable, "-m", "tui"]
AT_A_PAGE = [*ONISCOPE, PC, "--at", "level1/TxtClevel_1a"]
KINDS = pytest.mark.parametrize(
    ("kind", "decode"), [(SIXEL, sixels), (KITTY, kitties)], ids=["sixel", "kitty"]
)


def after(terminal, keys, decode):
    start = len(terminal.output)
    terminal.send(keys)
    rest(terminal)
    return decode(terminal.output[start:])


def until_drawn(terminal, decode):
    terminal.wait_for("\x1bP0" if decode is sixels else "a=T")
    terminal.wait_for("✗")
    rest(terminal)


@KINDS
def test_a_page_is_exact_and_sent_only_when_it_changes(run, kind, decode):
    def page(number):
        return pixels_of(run("page", PC, "TxtClevel_1a", "--page", number, "-o", "-").data)

    with Terminal(AT_A_PAGE, **kind) as terminal:
        until_drawn(terminal, decode)
        assert error(decode(terminal.output)[-1], page(1)) <= 2
        assert after(terminal, DOWN, decode) == []
        assert error(*after(terminal, "]", decode), page(2)) <= 8
        assert after(terminal, "?", decode) == []
        assert kitties_left(terminal.output) == set()
        assert error(*after(terminal, "q", decode), page(2)) <= 8
        assert error(*after(terminal, "v", decode), page(2)) <= 8
        terminal.resize(200, 60)
        terminal.process.send_signal(signal.SIGWINCH)
        rest(terminal)
        assert decode(terminal.output)[-1].shape == (630, 840, 3)
        after(terminal, "v:TSFLRoman\r", decode)
        assert kitties_left(terminal.output) == set()
        after(terminal, "\x7f", decode)
        terminal.send("q")
        terminal.wait_for("\x1b[?1049l")
        assert kitties_left(terminal.output.partition(b"\x1b[?1049l")[0]) == set()


def test_a_held_key_sends_only_the_picture_that_it_stops_on(run, small_game):
    game = small_game(subtitles("messages", {f"x{n}": "a" * n for n in range(1, 40)}))
    with Terminal([*ONISCOPE, game, "--at", "SUBTmessages"], **KITTY) as terminal:
        terminal.wait_for("a=T")
        rest(terminal, 0.8)
        start = len(terminal.output)
        for _ in range(30):
            terminal.send(DOWN)
            until = time.monotonic() + 0.015
            while time.monotonic() < until:
                terminal.drain(0.002)
        rest(terminal)
        *earlier, last = kitties(terminal.output[start:])
    assert len(earlier) <= 2  # none, unless the machine stalls for longer than a key's repeat
    run("export", game, "SUBTmessages/x31", "-o", game / "a.png")
    assert error(last, pixels_of(game / "a.png")) == 0


def test_the_live_box_sends_only_the_lines_that_it_has_and_no_key_is_lost():
    late = {"answers": {}, "cell": (10, 20)}
    with Terminal([*ONISCOPE, PC], **late) as terminal:
        terminal.wait_for("\x1b[c")
        terminal.send("tH\x1b[?62;")
        terminal.drain(0.3)
        terminal.send("4;22ci")
        terminal.wait_for("2 bytes")
        rest(terminal)
        assert sixels(terminal.output)[-1].shape == (21, 420, 3)  # one line of a console's box
        terminal.send(ESCAPE + "m")
        terminal.wait_for("in blocks", 5)


@pytest.mark.parametrize(
    "kind",
    [{"answers": {b"\x1b[c": b"\x1b[?62;22c"}, "cell": (10, 20)}, {}, SIXEL | {"cell": (0, 0)}],
    ids=["plain", "silent", "no cell size"],
)
def test_elsewhere_it_draws_in_quadrants(kind):
    with Terminal(AT_A_PAGE, **kind) as terminal:
        terminal.wait_for("▟")
        rest(terminal)
        assert sixels(terminal.output) == kitties(terminal.output) == []


@KINDS
@pytest.mark.parametrize(
    "command",
    [
        ["page", PC, "TxtClevel_1a"],
        ["layout", PC, "Hello"],
        ["sheet", PC, "--size", "7"],
        ["fnt", "render", TA / "fonts/ASCII.FNT", "--text", "Hi", "--bg", "000000"],
        ["fnt", "sheet", TA / "fonts/ASCII.FNT"],
    ],
    ids=lambda command: " ".join(map(str, command[:2]))[:10],
)
def test_commands_draw_in_place(run, kind, decode, command):
    with Terminal([*ONISCOPE, *command], **kind) as terminal:
        read_until(terminal, lambda: terminal.process.poll() is not None)
        terminal.drain(0.02)
    assert error(*decode(terminal.output), pixels_of(run(*command, "-o", "-").data)) <= 2


def test_json_is_never_drawn_and_asks_nothing():
    with Terminal([*ONISCOPE, "page", PC, "TxtClevel_1a", "--json"], **SIXEL) as terminal:
        terminal.wait_for("overflow")
        terminal.process.wait()
        terminal.drain(0.05)
    assert b"\x1b" not in terminal.output


def test_a_pane_that_a_jump_first_brings_up_gets_its_picture():
    menus = MODS / "menus", "--game", PC
    with Terminal([*ONISCOPE, *menus], **SIXEL) as terminal:
        until_drawn(terminal, sixels)
        after(terminal, "n", sixels)
        terminal.output = b""
        terminal.send("n")
        terminal.wait_for("Drizzle")
        until_drawn(terminal, sixels)
        assert sixels(terminal.output)[-1].shape[1] % 100 == 0  # the popup's width, magnified
